//! The files that describe a project. Only names on this list are read, so no secret is opened.

use crate::paths;

const NAMES: &[&str] = &[
    ".gitattributes",
    ".gitlab-ci.yml",
    "CMakeLists.txt",
    "Cargo.toml",
    "Containerfile",
    "Dockerfile",
    "GNUmakefile",
    "Gemfile",
    "Justfile",
    "Makefile",
    "Package.swift",
    "composer.json",
    "go.mod",
    "go.work",
    "justfile",
    "makefile",
    "package.json",
    "pnpm-workspace.yaml",
    "pom.xml",
    "pubspec.yaml",
    "pyproject.toml",
    "setup.cfg",
    "setup.py",
];

/// The start and the end of a file's name.
const PATTERNS: &[(&str, &str)] = &[
    ("tsconfig", ".json"),
    ("", ".tsconfig.json"),
    ("jsconfig", ".json"),
    ("requirements", ".txt"),
    ("build.gradle", ""),
    ("settings.gradle", ""),
    ("compose", ".yml"),
    ("compose", ".yaml"),
    ("docker-compose", ".yml"),
    ("docker-compose", ".yaml"),
    ("", ".gemspec"),
    ("", ".rockspec"),
    ("", ".csproj"),
];

pub fn is_manifest(path: &str) -> bool {
    let name = paths::file_name(path);
    match (paths::folder(path), paths::extension(path)) {
        (".github/workflows" | ".circleci", "yml" | "yaml") => true,
        ("", "" | "md" | "markdown" | "rst" | "txt" | "adoc") if paths::stem(path).eq_ignore_ascii_case("readme") => {
            true
        }
        _ => {
            NAMES.contains(&name) || PATTERNS.iter().any(|(start, end)| name.starts_with(start) && name.ends_with(end))
        }
    }
}
