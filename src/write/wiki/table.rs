//! Ranked lists as tables: the first rows open, the next folded, and the rest counted.

use super::markdown;
use serde::Serialize;

/// Folding fewer rows than this would hide more than it saves.
const MIN_FOLDED: usize = 4;

/// Three cells of Markdown, escaped for a table.
#[derive(Serialize, Hash)]
pub struct Row {
    name: String,
    /// A location, a kind or a size.
    detail: String,
    about: String,
}

impl Row {
    pub fn new(name: String, detail: String, about: String) -> Self {
        let cell = |text: String| if text.contains('|') { markdown::cell(&text) } else { text };
        Self { name: cell(name), detail: cell(detail), about: cell(about) }
    }
}

/// Laid out by the `table` component of `parts.md`.
#[derive(Default, Serialize, Hash)]
pub struct Table {
    pub total: usize,
    rows: Vec<Row>,
    folded: Vec<Row>,
    left_out: usize,
    /// A column with nothing in it is not drawn.
    has_detail: bool,
    has_about: bool,
}

impl Table {
    /// Shows `open` of the items and folds more, up to `limit` in all. `row` runs only for those.
    pub fn new<T>(items: &[T], open: usize, limit: usize, row: impl FnMut(&T) -> Row) -> Self {
        let limit = if items.len() < limit.saturating_add(MIN_FOLDED) { items.len() } else { limit };
        let mut rows: Vec<Row> = items.iter().take(limit).map(row).collect();
        let has_detail = rows.iter().any(|row| !row.detail.is_empty());
        let has_about = rows.iter().any(|row| !row.about.is_empty());
        let folded = if rows.len() >= open.saturating_add(MIN_FOLDED) { rows.split_off(open) } else { Vec::new() };
        Self { total: items.len(), rows, folded, left_out: items.len() - limit, has_detail, has_about }
    }
}
