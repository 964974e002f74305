//! Finds the pages that hold all the words of a query. It reads the files, so it sees a note as
//! soon as it is saved, and it matches inside words, which unspaced Chinese needs.

use super::browse::{self, Note, PageSummary};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use regex::Regex;
use serde::Serialize;
use std::path::Path;
use std::sync::LazyLock;

const EXCERPT_CHARS: usize = 160;

/// A wikilink's target, a link's address, a comment or a diagram: what a reader does not see as words.
static UNSEEN: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\[\[[^\]|\n]*\||\[\[|\]\]|\]\([^)\n]*\)|<!--.*?-->|\\|(?s:```mermaid.*?```)").ok());

#[derive(Clone, Debug, Serialize)]
pub struct Hits {
    pub total: usize,
    pub results: Vec<Hit>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Hit {
    #[serde(flatten)]
    pub page: PageSummary,
    pub score: usize,
    /// The line that matches best, and its number in the file.
    pub excerpt: String,
    pub line: usize,
    /// That line is a person's.
    pub in_notes: bool,
}

/// With `only_notes`, generated text is not searched.
pub fn search(vault: &Path, query: &str, only_notes: bool, limit: usize) -> Result<Hits> {
    let is_gap = |c: char| c.is_whitespace() || "?？，。、,\"".contains(c);
    let words: Vec<String> = query.split(is_gap).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    if words.is_empty() {
        return Err(Error::usage("the query has no words").help("say what to look for, as in `obs wiki search refund`"));
    }
    let mut results = browse::each_page(vault, |note| hit(&note, &words, only_notes))?;
    results.order_by(|hit| std::cmp::Reverse(hit.score));
    let total = results.len();
    results.truncate(limit);
    Ok(Hits { total, results })
}

fn hit(note: &Note, words: &[String], only_notes: bool) -> Option<Hit> {
    let count = |lower: &str| words.iter().filter(|word| lower.contains(word.as_str())).count();
    let name = if only_notes && note.is_generated() {
        String::new()
    } else {
        format!("{} {}", note.title(), note.path).to_lowercase()
    };
    let searched = match (only_notes, &note.document) {
        (false, Some(_)) => note.body(),
        _ => note.personal_text(),
    };
    if count(&(searched.to_lowercase().replace('\\', "") + &name)) < words.len() {
        return None;
    }
    // Keeps the line breaks, so that lines keep their numbers.
    let seen =
        UNSEEN.as_ref()?.replace_all(searched, |found: &regex::Captures| "\n".repeat(found[0].matches('\n').count()));
    let lower = seen.to_lowercase();
    if count(&format!("{lower} {name}")) < words.len() {
        return None;
    }
    let lines_before = |end: &str| note.text.matches('\n').count().saturating_sub(end.matches('\n').count());
    let (first, first_personal) = (lines_before(searched), lines_before(note.personal_text()));
    let is_personal = |index: usize| first + index >= first_personal;
    let lines = lower.lines().enumerate().map(|(index, line)| {
        let matched = count(line);
        (
            matched,
            matched > 0 && is_personal(index),
            !line.is_empty() && !line.starts_with("# "),
            std::cmp::Reverse(index),
        )
    });
    let (matched, in_notes, _, std::cmp::Reverse(index)) = lines.max().unwrap_or_default();
    let title = note.title().to_lowercase();
    let headings = lower.lines().filter(|line| line.starts_with("##")).map(count).max().unwrap_or(0);
    let mentions = words.iter().map(|word| lower.matches(word.as_str()).take(5).count()).sum::<usize>();
    let score = 40 * usize::from(title == words.join(" "))
        + 15 * (count(&title) + usize::from(in_notes))
        + 8 * headings
        + 5 * matched
        + mentions;
    let excerpt = excerpt(seen.lines().nth(index).unwrap_or(""), words);
    Some(Hit { page: note.summary(), score, excerpt, line: first + index + 1, in_notes })
}

/// The part of a line around its first match.
fn excerpt(line: &str, words: &[String]) -> String {
    let (line, lead) = (crate::base::text::one_line(line), EXCERPT_CHARS / 3);
    let lower = line.to_lowercase();
    let before =
        words.iter().filter_map(|word| lower.find(word.as_str())).min().map_or(0, |at| lower[..at].chars().count());
    if before <= 2 * lead {
        return crate::base::text::shorten(&line, EXCERPT_CHARS);
    }
    crate::base::text::shorten(
        &['…'].into_iter().chain(line.chars().skip(before - lead)).collect::<String>(),
        EXCERPT_CHARS,
    )
}
