//! Fills the phrases of `dictionaries/phrases/sentences.yaml` with prose, which keeps its code spans and links.

use super::{Prose, Span};
use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::locale::Locale;
use crate::base::phrases::{self, Phrases, Piece};

static SENTENCES: &Data<Phrases> = embedded!("dictionaries/phrases/sentences.yaml" as Phrases);

#[derive(Clone, Copy, Debug)]
pub struct Phrasebook(Locale);

impl Phrasebook {
    pub fn of(locale: Locale) -> Self {
        Self(locale)
    }

    pub fn text(&self, key: &str) -> &'static str {
        SENTENCES.wording(self.0).text(key)
    }

    /// The phrase with `{0}`, `{1}`... filled.
    pub fn say<const N: usize>(&self, key: &str, values: [Prose; N]) -> Prose {
        self.say_for(key, 0, values)
    }

    /// As [`Self::say`], with the forms of `{n|file|files}` picked by `count`.
    pub fn say_for<const N: usize>(&self, key: &str, count: usize, values: [Prose; N]) -> Prose {
        let mut prose = Prose::default();
        for piece in phrases::pieces(self.text(key)) {
            match piece {
                Piece::Text(text) => prose.push_text(text),
                Piece::Blank(blank) => {
                    if let Some(form) = blank.form(count == 1) {
                        prose.push_text(form);
                    } else if let Some(value) = blank.name.parse().ok().and_then(|at: usize| values.get(at)) {
                        prose.append(value.clone());
                    }
                }
            }
        }
        prose
    }

    /// "3 callers", by the phrase `count.callers`.
    pub fn count(&self, noun: &str, count: usize) -> Prose {
        self.say_for(&format!("count.{noun}"), count, [Prose::text(count.to_string())])
    }

    /// "a, b and c".
    pub fn list(&self, items: impl IntoIterator<Item = Prose>) -> Prose {
        self.join(items, "join.list", "join.and")
    }

    /// "a, b, c".
    pub fn series(&self, items: impl IntoIterator<Item = Prose>) -> Prose {
        self.join(items, "join.list", "join.list")
    }

    /// "does a, does b, and does c".
    pub fn clauses(&self, clauses: impl IntoIterator<Item = Prose>) -> Prose {
        self.join(clauses, "join.clause", "join.clause_and")
    }

    /// "when a or when b".
    pub fn either(&self, occasions: impl IntoIterator<Item = Prose>) -> Prose {
        self.join(occasions, "join.or_when", "join.or_when")
    }

    /// The first of `total` items, and how many more there are.
    pub fn some_of(&self, shown: impl IntoIterator<Item = Prose>, total: usize) -> Prose {
        let shown: Vec<Prose> = shown.into_iter().collect();
        if total <= shown.len() {
            return self.list(shown);
        }
        let more = Prose::text((total - shown.len()).to_string());
        self.say("join.more", [self.series(shown), more, Prose::text(total.to_string())])
    }

    /// At most `limit` of the items, with their total. One more is shown rather than counted.
    pub fn cut_list<T>(&self, items: &[T], limit: usize, show: impl FnMut(&T) -> Prose) -> Prose {
        let limit = if items.len() == limit + 1 { limit + 1 } else { limit };
        self.some_of(items.iter().take(limit).map(show), items.len())
    }

    /// The items with the phrase `between` between them, and `before_last` before the last.
    pub fn join(&self, items: impl IntoIterator<Item = Prose>, between: &str, before_last: &str) -> Prose {
        let mut prose = Prose::default();
        let mut items = items.into_iter().filter(|item| !item.is_empty()).peekable();
        while let Some(item) = items.next() {
            if !prose.is_empty() {
                prose.push_text(self.text(if items.peek().is_some() { between } else { before_last }));
            }
            prose.append(item);
        }
        prose
    }

    /// A clause with its capital and full stop.
    pub fn sentence(&self, mut clause: Prose) -> Prose {
        if let Some(Span::Text(text)) = clause.0.first_mut()
            && let Some(first) = text.get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        if !clause.is_empty() {
            clause.push_text(self.text("join.stop"));
        }
        clause
    }
}
