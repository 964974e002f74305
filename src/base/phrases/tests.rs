use super::*;
use crate::base::embed::tests::files_under;
use crate::base::paths;
use regex::Regex;
use std::collections::BTreeSet;

const FILES: [&str; 4] =
    ["templates/text", "templates/site/text.yaml", "templates/dashboard/text.yaml", "dictionaries/phrases"];

/// These hold only names, which are the same in Chinese.
const NAMES: &str = "templates/text/languages.yaml";

/// In these, Chinese gives a total where English gives what is left over, or no number.
const COUNTED_DIFFERENTLY: [&str; 3] = ["cut_list", "join.more", "called_by"];

fn files(path: &str) -> impl Iterator<Item = (String, Phrases)> {
    files_under(path).into_iter().map(|(path, text)| (path, serde_yaml::from_str(&text).unwrap()))
}

/// The blanks that show a value. Chinese has no plurals to pick between.
fn blanks(phrase: &str) -> BTreeSet<&str> {
    let shown = pieces(phrase).filter_map(|piece| match piece {
        Piece::Blank(blank) if blank.forms.is_none() => Some(blank.name),
        _ => None,
    });
    shown.collect()
}

#[test]
fn every_phrase_has_both_languages_with_the_same_blanks() {
    for (path, phrases) in FILES.into_iter().flat_map(files).filter(|(path, _)| path != NAMES) {
        for (key, phrase) in &phrases.0 {
            let (Some(english), Some(chinese)) = (&phrase.en, &phrase.zh) else {
                panic!("{path}: `{key}` lacks a language");
            };
            let (in_english, in_chinese) = (blanks(english), blanks(chinese));
            if COUNTED_DIFFERENTLY.iter().any(|start| key.starts_with(start)) {
                assert!(in_english.difference(&in_chinese).count() <= 1, "{path}: `{key}`");
            } else {
                assert_eq!(in_english, in_chinese, "{path}: `{key}`");
            }
            let words = english.split(' ').filter(|word| word.chars().all(char::is_alphabetic));
            assert!(words.count() <= 2 || chinese != english, "{path}: `{key}` is not translated");
        }
    }
}

/// Holds that all that the group of `pattern` matches in `sources` is among `keys`.
fn check_uses(keys: &BTreeSet<String>, sources: &[&str], pattern: &str) {
    let pattern = Regex::new(pattern).unwrap();
    let mut uses = 0;
    for (path, text) in sources.iter().copied().flat_map(files_under) {
        for found in pattern.captures_iter(&text) {
            let key = &found[1];
            let is_file_name = [".md", ".yaml", ".canvas", ".base"].iter().any(|extension| key.ends_with(extension));
            assert!(is_file_name || keys.contains(key), "{path} uses the phrase `{key}`, which does not exist");
            uses += 1;
        }
    }
    assert!(uses > 0, "{pattern} finds nothing in {sources:?}");
}

fn keys_of(path: &str) -> BTreeSet<String> {
    files(path).flat_map(|(_, phrases)| phrases.0.into_keys()).collect()
}

/// A pattern for a string that starts as one of these dotted keys does.
fn strings_like(keys: &BTreeSet<String>) -> String {
    let groups: BTreeSet<&str> = keys.iter().filter_map(|key| key.split('.').next()).collect();
    format!(r#""((?:{})\.[a-z_.]*[a-z])""#, Vec::from_iter(groups).join("|"))
}

/// A key that is put together as the program runs is checked then, by [`Wording::text`].
#[test]
fn every_key_that_is_written_out_exists() {
    let mut page_keys = BTreeSet::new();
    for (path, phrases) in files("templates/text") {
        page_keys.extend(phrases.0.keys().map(|key| format!("{}.{key}", paths::stem(&path))));
    }
    check_uses(&page_keys, &["src/write/wiki", "src/write/report"], &strings_like(&page_keys));
    check_uses(&page_keys, &["templates"], r"\bt\.(\w+\.\w+)");

    let sentence_keys = keys_of("dictionaries/phrases/sentences.yaml");
    check_uses(&sentence_keys, &["src/write/describe"], &strings_like(&sentence_keys));

    let in_rust = r#"(?:wording|wording\([\w.]*\))\s*\.(?:say|text)\(\s*"(\w+)""#;
    check_uses(&keys_of("dictionaries/phrases/ask.yaml"), &["src/query/ask"], in_rust);
    check_uses(&keys_of("dictionaries/phrases/business.yaml"), &["src/query/business.rs"], in_rust);
    check_uses(&keys_of("dictionaries/phrases/vault.yaml"), &["src/write/vault"], in_rust);

    let in_html = r"\{\{ t\.(\w+)";
    let site_keys = keys_of("templates/site/text.yaml");
    check_uses(&site_keys, &["templates/site"], in_html);
    check_uses(&site_keys, &["src/write/site"], r#"\.say\("(\w+)""#);

    let dashboard_keys = keys_of("templates/dashboard/text.yaml");
    check_uses(&dashboard_keys, &["templates/dashboard"], in_html);
    check_uses(&dashboard_keys, &["templates/dashboard"], r#"(?:\bsay\(|data-text=|data-label=)"(\w+)""#);
    check_uses(&dashboard_keys, &["src/serve/dashboard"], in_rust);
}

#[test]
fn blanks_are_filled_once_and_forms_are_picked() {
    let phrase = "{n} {n|file|files} in {folder} {unknown} {";
    assert_eq!(fill(phrase, &[("n", &1), ("folder", &"{n}")]), "1 file in {n} {unknown} {");
    assert_eq!(fill(phrase, &[("n", &0), ("folder", &"源码")]), "0 files in 源码 {unknown} {");
}

#[test]
fn an_override_changes_only_what_it_gives() {
    let built_in: Phrases = serde_yaml::from_str("home: { en: Home, zh: 首页 }").unwrap();
    let custom = built_in.overridden(Some("home: { en: Start }\nown: { en: Mine }")).unwrap();
    assert_eq!(custom.wording(Locale::En).all(), [("home", "Start"), ("own", "Mine")].into());
    assert_eq!(custom.wording(Locale::Zh).all(), [("home", "首页"), ("own", "Mine")].into());
    assert_eq!(built_in.overridden(Some("# nothing yet\n")).unwrap().wording(Locale::En).text("home"), "Home");
    assert!(built_in.overridden(Some("home: { fr: Accueil }")).is_err());
}
