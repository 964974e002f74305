//! Any text as a manifest or a setting, beside source files whose imports it may redirect.

use super::Input;
use crate::analyse::Analysis;
use crate::base::config::Config;
use crate::base::files;
use crate::graph::FileRole;
use crate::index::Inventory;
use crate::index::facts::Name;
use crate::index::resolve::Unit;
use crate::index::{self, Sources};
use crate::index::{discover, lang};
use crate::write::describe::{Dictionary, Reading};
use std::sync::{Arc, LazyLock};

/// In order of path.
const SOURCES: [(&str, &str); 11] = [
    ("Sources/App/main.swift", "import Cart\nfunc main() { total() }"),
    ("cart/cart.go", "package cart\nimport \"example.com/shop/tax\"\nfunc Total() { tax.Rate() }"),
    ("lib/cart.dart", "import 'package:shop/tax.dart';\nvoid total() { rate(); }"),
    ("lib/cart.lua", "local tax = require('shop.tax')\ntax.rate()"),
    ("lib/cart.rb", "require 'shop/tax'\nrate"),
    ("src/Cart.php", "<?php namespace Shop; use Shop\\Tax; Tax::rate();"),
    ("src/cart.ts", "import {a} from '@/tax'; import {b} from 'shop/tax'; import {c} from '#tax'; a(b(c()));"),
    ("src/lib.rs", "mod tax; use other::rate; pub fn total() { rate(); shop::total() }"),
    ("src/shop/cart.py", "from shop.tax import rate\ndef main(): rate()"),
    ("src/tax.ts", "export function a() {} export function b() {} export function c() {}"),
    ("tax/tax.go", "package tax\nfunc Rate() {}"),
];

static UNITS: LazyLock<[Unit; SOURCES.len()]> = LazyLock::new(|| {
    SOURCES.map(|(path, text)| {
        let facts = lang::extract(path, text).unwrap();
        let rules = lang::rules(&facts.language).unwrap();
        Unit { path: path.into(), role: FileRole::Source, supporting: None, rules, facts: facts.into() }
    })
});

/// Fields: a file's path, and its text.
pub fn manifests(input: &Input) {
    let [path, text] = input.fields();
    let Some(text) = discover::decode(text.as_bytes(), Default::default()) else { return };
    match path {
        "config.toml" => {
            let Ok(config) = Config::parse(&text) else { return };
            let Ok(written) = toml::to_string(&config) else { return };
            assert_eq!(Config::parse(&written).unwrap(), config);
            analyse("README.md", "", &config);
        }
        "dictionary.yaml" => {
            let Ok(dictionary) = Dictionary::load(Some(&text)) else { return };
            for name in text.lines().filter_map(|line| line.split(':').next()) {
                dictionary.spell_out(name);
                assert!(dictionary.translate(name, Reading::Either).is_none_or(|chinese| !chinese.contains('\n')));
            }
        }
        _ if files::is_plain_relative(path) && discover::is_manifest(path) => analyse(path, &text, &Config::default()),
        _ => {}
    }
}

/// All that the profile says of the manifest is on one of its lines.
fn analyse(path: &str, text: &str, config: &Config) {
    let mut paths: Vec<Name> = UNITS.iter().map(|unit| unit.path).chain([path.into()]).collect();
    paths.sort();
    let inventory = Inventory { paths, manifests: [(path.into(), text.into())].into(), ..Inventory::default() };
    let graph =
        index::build(Sources { inventory: Arc::new(inventory), units: UNITS.to_vec(), documents: Vec::new() }, None);
    let analysis = Analysis::new(&graph, config);
    let profile = analysis.profile(&graph);
    let places = (profile.commands.iter().map(|it| it.at))
        .chain(profile.requires.iter().map(|it| it.at))
        .chain(profile.stack.iter().chain(&profile.test_frameworks).map(|it| it.at));
    for place in places.filter(|place| place.path == path) {
        assert!((1..=text.split('\n').count()).contains(&(place.line as usize)), "{place:?}");
    }
}
