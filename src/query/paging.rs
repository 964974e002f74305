//! Long lists come in parts, each with the total and the offset of the next.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Paging {
    /// How many to show; 0 for all
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// How many to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub offset: usize,
}

/// Which part of a list an answer holds. Flatten it into the answer, beside the list.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Window {
    pub total: usize,
    pub offset: usize,
    /// `None` for the last part.
    pub next_offset: Option<usize>,
}

impl Paging {
    /// Cut the cheap items (ids, scores) first, and make records only of those that are left.
    pub fn cut<'i, T>(&self, items: &'i [T], default_limit: usize) -> (&'i [T], Window) {
        let (total, limit) = (items.len(), self.limit.unwrap_or(default_limit));
        let start = self.offset.min(total);
        let end = if limit == 0 { total } else { start.saturating_add(limit).min(total) };
        (&items[start..end], Window { total, offset: self.offset, next_offset: (end < total).then_some(end) })
    }
}
