//! The places where a name is written that the graph does not tie to it: all else that a search for the word finds.
//!
//! It reads only the project's listed files, and searches their text after its secrets are hidden, so that not even a
//! match tells what one is.

mod search;
mod wanted;

pub use wanted::Gone;

use super::{Answer, Catalog, Lines};
use crate::base::order::Order;
use crate::base::text::count;
use crate::graph::system::Part;
use crate::graph::{FileId, Name, SymbolId, Visibility};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::collections::BTreeMap;

/// How many files the text names.
const DEFAULT_LIMIT: usize = 12;
/// How many more lines of one file it gives.
const MORE_LINES: usize = 4;

/// Whose names to look for.
#[derive(Clone, Copy, Default)]
pub struct Sought<'a> {
    /// A type stands for its own name, not for those of its members; so does a file.
    pub symbols: &'a [SymbolId],
    pub parts: &'a [Part],
    /// Files that are not source.
    pub paths: &'a [Name],
    pub gone: &'a [Gone],
}

#[derive(Debug, Default, Serialize)]
pub struct Mentions {
    /// One for each file, the likeliest uses first.
    pub mentions: Vec<Mention>,
    pub unsearched: Vec<Unsearched>,
    /// How many the text shows, if the reader said; 0 for all.
    #[serde(skip)]
    limit: Option<usize>,
}

/// The likeliest use in one file.
#[derive(Debug, Serialize)]
pub struct Mention {
    pub path: Name,
    pub line: u32,
    pub name: String,
    pub kind: Kind,
    /// The name is rare, or what stands around it points to the subject.
    pub likely: bool,
    /// The name is that of something that a change removed.
    pub gone: bool,
    pub text: String,
    /// Every line of the file that counts, this one too.
    pub lines: Vec<u32>,
    /// The file is no test, migration, translation or copy.
    #[serde(skip)]
    is_product: bool,
    /// It is not just a common word.
    #[serde(skip)]
    is_worth_reading: bool,
}

/// In the order of their worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Code whose target is unknown.
    Code,
    String,
    Template,
    /// Any file that is neither source nor prose: XML, YAML, SQL, scripts.
    Config,
    /// The method that it overrides, or another override of that.
    Declaration,
    Import,
    Document,
    Comment,
    /// It belongs to something else of the same name.
    Namesake,
}

#[derive(Debug, Serialize)]
pub struct Unsearched {
    pub path: Name,
    pub reason: String,
}

/// `listed` are the files whose ties the answer gives already. A tie in any other is a mention too.
pub fn find(catalog: &Catalog, sought: Sought, listed: &FxHashSet<FileId>, limit: Option<usize>) -> Mentions {
    let (mut mentions, unsearched) = search::all_files(catalog, sought, listed);
    mentions.order_by(|mention| {
        let Mention { likely, gone, is_worth_reading, is_product, kind, path, .. } = *mention;
        (!(likely && gone), !likely, !is_worth_reading, !is_product, kind, path)
    });
    Mentions { mentions, unsearched, limit }
}

/// The symbols, and for each file what other files could name of it.
pub fn with_top_level(catalog: &Catalog, symbols: &[SymbolId]) -> Vec<SymbolId> {
    let files = symbols.iter().filter(|&&symbol| catalog[symbol].def.is_none());
    let top_level = files.flat_map(|&file| catalog.children(file));
    symbols
        .iter()
        .copied()
        .chain(top_level.filter(|&symbol| catalog[symbol].visibility != Visibility::Private))
        .collect()
}

impl Mention {
    /// Whether the product may break here without any tie that shows it.
    pub fn may_break(&self) -> bool {
        self.likely && self.is_product && (self.gone || self.kind <= Kind::Config)
    }
}

impl Mentions {
    /// In how many files the product may use a name unseen.
    pub fn possible_uses(&self) -> usize {
        self.mentions.iter().filter(|mention| mention.may_break()).count()
    }

    fn shown(&self) -> usize {
        match self.limit {
            None => self.mentions.iter().take(DEFAULT_LIMIT).take_while(|mention| mention.is_worth_reading).count(),
            Some(0) => self.mentions.len(),
            Some(limit) => limit.min(self.mentions.len()),
        }
    }
}

impl Answer for Mentions {
    fn write(&self, out: &mut Lines) {
        match self.mentions.len() {
            0 => out.heading("Named nowhere else."),
            files => out.heading(format_args!("Also named in {}", count(files, "file"))),
        }
        let (shown, rest) = self.mentions.split_at(self.shown());
        for Mention { path, line, kind, gone, text, lines, .. } in shown {
            let others: Vec<String> = lines.iter().filter(|other| *other != line).map(u32::to_string).collect();
            let mut marks = vec![kind.to_string()];
            if *gone {
                marks.push("names what is gone".into());
            }
            match others.len() {
                0 => {}
                1..=MORE_LINES => marks.push(format!("also {}", others.join(", "))),
                more => marks.push(format!("{more} more lines")),
            }
            let place = out.place(path, *line);
            out.item(format_args!("{place}  ({})  {text}", marks.join("; ")));
        }
        if !rest.is_empty() {
            let mut by_kind: BTreeMap<Kind, usize> = BTreeMap::new();
            rest.iter().for_each(|mention| *by_kind.entry(mention.kind).or_default() += 1);
            let kinds: Vec<String> = by_kind.iter().map(|(kind, files)| format!("{kind} {files}")).collect();
            out.item(format_args!("{} not listed ({}); a limit of 0 lists all", rest.len(), kinds.join(", ")));
        }
        if let Some(Unsearched { path, reason }) = self.unsearched.first() {
            let more = Some(self.unsearched.len() - 1).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
            out.item(format_args!("Not searched: {path} ({reason}){}", more.unwrap_or_default()));
        }
    }
}
