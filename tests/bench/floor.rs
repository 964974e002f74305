//! The least that any tree-sitter indexer must do: walk, read and parse on all cores.

use rayon::prelude::*;
use std::path::Path;
use tree_sitter::{Language, Parser};

pub fn parse_all(folder: &Path) {
    let entries = ignore::Walk::new(folder).flatten();
    let files: Vec<_> = entries.filter_map(|entry| Some((grammar(entry.path())?, entry.into_path()))).collect();
    files.par_iter().for_each_init(Parser::new, |parser, (grammar, path)| {
        if let (Ok(()), Ok(source)) = (parser.set_language(grammar), std::fs::read(path)) {
            std::hint::black_box(parser.parse(source, None));
        }
    });
}

fn grammar(path: &Path) -> Option<Language> {
    let grammar = match path.extension()?.to_str()? {
        "c" | "h" => tree_sitter_c::LANGUAGE,
        "cc" | "cpp" | "cxx" | "hh" | "hpp" | "hxx" => tree_sitter_cpp::LANGUAGE,
        "cs" => tree_sitter_c_sharp::LANGUAGE,
        "dart" => tree_sitter_dart::LANGUAGE,
        "go" => tree_sitter_go::LANGUAGE,
        "java" => tree_sitter_java::LANGUAGE,
        "cjs" | "js" | "jsx" | "mjs" => tree_sitter_javascript::LANGUAGE,
        "kt" | "kts" => tree_sitter_kotlin_sg::LANGUAGE,
        "lua" => tree_sitter_lua::LANGUAGE,
        "php" => tree_sitter_php::LANGUAGE_PHP,
        "py" | "pyi" => tree_sitter_python::LANGUAGE,
        "rb" => tree_sitter_ruby::LANGUAGE,
        "rs" => tree_sitter_rust::LANGUAGE,
        "swift" => tree_sitter_swift::LANGUAGE,
        "cts" | "mts" | "ts" => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        "tsx" => tree_sitter_typescript::LANGUAGE_TSX,
        _ => return None,
    };
    Some(grammar.into())
}
