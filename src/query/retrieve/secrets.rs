//! Keeps secrets out of the index, of excerpts and of all that is sent to a model.

use regex::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

const KEYS: &str = "(?i-u:password|passwd|passphrase|pwd|secret|token|credentials?|(?:api|access|private|secret|app|signing)[_.-]?key)";

/// What is secret wherever it stands; the group is what to keep.
const SELF_EVIDENT: &str = concat!(
    r"(-----BEGIN [A-Z ]*PRIVATE KEY-----)(?s:.*?)(?:-----END|\z)",
    r"|(://[A-Za-z0-9_.-]*:)[A-Za-z0-9_.%!*+=~-]+@",
    r"|(?-u:\b)(AKIA|gh[pousr]_|github_pat_|sk-|sk_live_|xox[abp]-|AIza)[A-Za-z0-9_-]{16,}",
);

static IN_CODE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(&format!(r#"{SELF_EVIDENT}|({KEYS}["']?\]? *(?::=|=>|=|:) *[bu]?["'])[^"' \n]{{6,}}"#)).ok()
});

/// Here a value needs no quotes. One that starts with `$`, `{`, `<` or `%` only refers to a secret.
static IN_CONFIG: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(&format!(r#"{SELF_EVIDENT}|{KEYS}["']?[ \t]*[=:>][ \t]*["']?(?<value>[^\s"'$<%\[{{#][^\s"']*)"#)).ok()
});

/// Whether a config file gives a password, key or token its value.
pub fn holds_secret(config: &str) -> bool {
    let is_switch = |value: &str| matches!(value.trim_end_matches(','), "true" | "false" | "null" | "read" | "write");
    let is_secret = |found: Captures| found.name("value").is_none_or(|it| !is_switch(it.as_str()));
    IN_CONFIG.as_ref().is_none_or(|pattern| pattern.captures_iter(config).any(is_secret))
}

/// The text with `***` for each secret that is written out in it. Lines keep their numbers.
pub fn masked(text: &str) -> Cow<'_, str> {
    let mask = |found: &Captures| {
        let kept = found.iter().skip(1).flatten().next().map_or("", |it| it.as_str());
        format!("{kept}***{}", "\n".repeat(found[0].matches('\n').count()))
    };
    IN_CODE.as_ref().map_or(Cow::Borrowed(""), |pattern| pattern.replace_all(text, mask))
}
