//! Files with no ending: their name or their `#!` line tells their language.

use crate::base::{paths, secrets};

/// Each name with the ending that such a file would otherwise have.
#[rustfmt::skip]
const NAMES: &[(&str, &str)] = &[
    ("Appraisals", "rb"), ("Berksfile", "rb"), ("Capfile", "rb"), ("Dangerfile", "rb"), ("Fastfile", "rb"),
    ("Guardfile", "rb"), ("Rakefile", "rb"), ("Thorfile", "rb"), ("Vagrantfile", "rb"), ("rakefile", "rb"),
    ("SConscript", "py"), ("SConstruct", "py"), ("Jakefile", "js"),
];

/// The ending that stands for a path's language, where the path alone tells.
pub fn ending(path: &str) -> &str {
    match paths::extension(path) {
        "" => NAMES.iter().find(|(name, _)| *name == paths::file_name(path)).map_or("", |(_, ending)| ending),
        // These are manifests, and no part of the program.
        "kts" if matches!(paths::file_name(path), "build.gradle.kts" | "settings.gradle.kts") => "gradle",
        ending => ending,
    }
}

/// Whether only its first line can tell what a file is.
pub fn may_be_script(path: &str) -> bool {
    ending(path).is_empty() && secrets::secret_file(path).is_none()
}

/// The ending of the files that the program on a text's `#!` line runs, whether or not obs reads them.
pub fn ending_by_first_line(text: &str) -> Option<&'static str> {
    let command = text.strip_prefix("#!")?.lines().next()?;
    // The interpreter may follow `env`, its options, or a launcher such as `uv run`.
    let programs = command.split_whitespace().map(paths::file_name);
    programs.map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')).find_map(|program| {
        Some(match program {
            "python" | "pypy" => "py",
            "uv" if command.contains("--script") => "py",
            "node" | "nodejs" | "zx" => "js",
            "bun" | "deno" | "ts-node" | "tsx" => "ts",
            "ruby" | "jruby" => "rb",
            "php" => "php",
            "lua" | "luajit" => "lua",
            "kotlin" => "kts",
            "swift" => "swift",
            "dart" => "dart",
            "sh" | "ash" | "bash" | "dash" | "fish" | "ksh" | "zsh" => "sh",
            "perl" => "pl",
            "pwsh" => "ps1",
            "Rscript" => "r",
            "elixir" => "exs",
            "escript" => "erl",
            "groovy" => "groovy",
            "julia" => "jl",
            "tclsh" | "wish" | "expect" => "tcl",
            "awk" | "gawk" => "awk",
            _ => return None,
        })
    })
}
