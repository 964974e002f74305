//! Edits are written from text in which secrets are hidden, and made on the real text. No mask is ever written back.

use crate::base::error::{Error, Result};
use crate::base::secrets::{self, MASK};
use crate::base::text::without_controls;
use crate::index::shown::{secrets_in, without_secrets};
use diffy::{DiffOptions, Line, Patch};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// Tells whether a mask stands where a secret would.
const PROBE: &str = "q7rk2zp9xw4lm8vt3ns6";
/// A shorter secret may also be an ordinary word.
const SHORTEST_TRACED: usize = 6;

/// A secret of the file before the edit.
struct Hidden<'t> {
    /// Counted from 0.
    line: usize,
    /// The last word before it, with what lies between: `password="`.
    lead: &'t str,
    value: &'t str,
}

/// The real text after a change that fits either it or the text as obs shows it.
pub fn changed(path: &str, real: &str, change: impl Fn(&str) -> Result<String>) -> Result<String> {
    let attempt = change(real);
    if attempt.as_ref().is_ok_and(|after| !after.contains(MASK)) {
        return attempt;
    }
    let found = secrets_in(path, real);
    if found.is_empty() {
        return attempt;
    }
    let (before, after) = match attempt {
        Ok(after) => (Cow::Borrowed(real), after),
        Err(error) => {
            let shown = secrets::masked(real, &found);
            let after = change(&shown).map_err(|_| error)?;
            (shown, after)
        }
    };
    let hidden = found.iter().map(|secret| Hidden {
        line: real[..secret.range.start].matches('\n').count(),
        lead: lead(&real[..secret.range.start]),
        value: &real[secret.range.clone()],
    });
    Ok(restored(real, &before, &after, hidden.collect()))
}

/// `before` has the same lines as `real`. One that stays is taken from there.
fn restored(real: &str, before: &str, after: &str, mut hidden: Vec<Hidden>) -> String {
    let patch = DiffOptions::new().set_context_len(before.len() + after.len()).create_patch(before, after);
    let [hunk] = patch.hunks() else { return real.to_owned() };
    let old_lines: Vec<&Line<str>> = hunk.lines().iter().filter(|line| !matches!(line, Line::Insert(_))).collect();
    hidden.retain(|secret| matches!(old_lines.get(secret.line), Some(Line::Delete(_))));
    let mut real_lines = real.split_inclusive('\n');
    let mut result = String::new();
    for line in hunk.lines() {
        match line {
            Line::Context(_) => result.extend(real_lines.next()),
            Line::Delete(_) => _ = real_lines.next(),
            Line::Insert(text) => {
                let mut pieces = text.split(MASK);
                result.extend(pieces.next());
                for piece in pieces {
                    let value = only_value_after(lead(&result), &hidden).unwrap_or(MASK);
                    result.extend([value, piece]);
                }
            }
        }
    }
    result
}

fn only_value_after<'t>(lead: &str, hidden: &[Hidden<'t>]) -> Option<&'t str> {
    let mut values = hidden.iter().filter(|secret| secret.lead == lead).map(|secret| secret.value);
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

fn lead(before: &str) -> &str {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    &line[line.trim_end_matches(|c| !is_in_word(c)).trim_end_matches(is_in_word).len()..]
}

/// Refuses a new line in which the mask stands for a secret.
pub fn check(path: &str, before: &str, after: &str) -> Result<()> {
    let is_mask = |run: &str| run == MASK;
    let has_mask = |line: &str| line.split(|c| !MASK.contains(c)).any(is_mask);
    if !has_mask(after) {
        return Ok(());
    }
    let old_lines: FxHashSet<&str> = before.lines().collect();
    let had_secrets = !secrets_in(path, before).is_empty();
    let probed = after.replace(MASK, PROBE);
    let shown = without_secrets(path, &probed);
    for ((line, shown), number) in after.lines().zip(shown.lines()).zip(1..) {
        if has_mask(line) && !old_lines.contains(line) && (had_secrets || shown.contains(MASK)) {
            return Err(Error::new(format!("line {number} would hold {MASK}, which obs shows in place of a secret"))
                .help("change only the text around the hidden value, or write the real one"));
        }
    }
    Ok(())
}

/// The diff of the real texts, with each line as obs shows it.
pub fn shown_diff(path: &str, patch: &Patch<str>, before: &str, after: &str) -> String {
    let found = secrets_in(path, before);
    let old = secrets::masked(before, &found);
    let new = without_secrets(path, after);
    let diff = patch.to_string();
    if found.is_empty() && new == after {
        return without_controls(&diff).into_owned();
    }
    let old_lines: Vec<&str> = old.split('\n').collect();
    let new_lines: Vec<&str> = new.split('\n').collect();
    // A secret stays one when the edit takes its name away.
    let values = found.iter().map(|secret| &before[secret.range.clone()]);
    let traced: FxHashSet<&str> = values.filter(|value| value.len() >= SHORTEST_TRACED).collect();
    let mut written = diff.split_inclusive('\n').peekable();
    let mut shown = String::new();
    for hunk in patch.hunks() {
        for header in written.by_ref() {
            shown.push_str(header);
            if header.starts_with("@@") {
                break;
            }
        }
        let mut old = old_lines.iter().skip(hunk.old_range().start().saturating_sub(1));
        let mut new = new_lines.iter().skip(hunk.new_range().start().saturating_sub(1));
        for line in hunk.lines() {
            let (mark, text) = match line {
                Line::Context(_) => (' ', new.next().and(old.next())),
                Line::Delete(_) => ('-', old.next()),
                Line::Insert(_) => ('+', new.next()),
            };
            let mut text = text.copied().unwrap_or_default().to_owned();
            if mark == '+' {
                text = traced.iter().fold(text, |text, value| text.replace(value, MASK));
            }
            shown.push_str(&format!("{mark}{text}\n"));
            written.next();
            // "\ No newline at end of file"
            shown.extend(written.next_if(|line| line.starts_with('\\')));
        }
    }
    without_controls(&shown).into_owned()
}
