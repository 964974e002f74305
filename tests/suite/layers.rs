//! Holds the layers of `docs/architecture.md`.

use crate::support::files_under;
use regex::Regex;
use std::collections::BTreeSet;
use std::path::Path;

/// A folder of `src/` may import only those before it.
const LAYERS: [&str; 12] =
    ["base", "graph", "index", "analyse", "write", "store", "driver", "query", "change", "integrate", "serve", "cli"];

/// Each Rust file in a folder of `src/`, with its text.
fn sources() -> Vec<(String, String)> {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter();
    let in_layers = files.filter(|(path, _)| path.ends_with(".rs") && path != "lib.rs" && path != "main.rs");
    in_layers.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect()
}

fn layer_of(path: &str) -> &str {
    path.split('/').next().unwrap()
}

#[test]
fn the_source_has_twelve_layers() {
    let sources = sources();
    let found: BTreeSet<&str> = sources.iter().map(|(path, _)| layer_of(path)).collect();
    assert_eq!(found, BTreeSet::from(LAYERS));
}

#[test]
fn a_layer_imports_only_those_before_it() {
    let import = Regex::new(r"\bcrate::(\w+|\{)").unwrap();
    let mut faults = Vec::new();
    for (path, text) in sources() {
        let own = LAYERS.iter().position(|layer| *layer == layer_of(&path)).unwrap();
        for found in import.captures_iter(&text) {
            let is_fuzzing = &found[1] == "fuzzing" && path.ends_with("fuzzing.rs");
            if !LAYERS[..=own].contains(&&found[1]) && !is_fuzzing {
                faults.push(format!("{path} imports {}", &found[0]));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// What differs between languages is a field of `Traits`.
#[test]
fn analysing_and_writing_know_no_language_by_name() {
    let names =
        "python|javascript|typescript|tsx|vue|svelte|go|rust|java|jvm|kotlin|csharp|cpp|swift|php|ruby|dart|lua";
    let named = Regex::new(&format!(r#""({names})"|family [!=]= ""#)).unwrap();
    let mut faults = Vec::new();
    for (path, text) in sources().into_iter().filter(|(path, _)| matches!(layer_of(path), "analyse" | "write")) {
        let without_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        faults.extend(named.find_iter(without_tests).map(|found| format!("{path}: {}", found.as_str())));
    }
    assert_eq!(faults, [""; 0]);
}
