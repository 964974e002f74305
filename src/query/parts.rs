//! From what somebody typed to parts of the system: `GET /cart`, `/cart`, `orders.status`, `table:orders`.

use super::Catalog;
use super::choose::quoted;
use crate::base::error::{Error, Result};
use crate::base::text::one_line;
use crate::graph::SymbolId;
use crate::graph::system::{Part, Place};
use crate::write::describe::shown_part;
use crate::write::wiki;
use serde::Serialize;
use std::fmt::{self, Display};

/// The words that may stand before a colon, each with the kind of part that it asks for.
const KINDS: [(&str, &str); 9] = [
    ("route", "route"),
    ("table", "table"),
    ("column", "column"),
    ("worker", "worker"),
    ("event", "worker"),
    ("job", "worker"),
    ("setting", "setting"),
    ("service", "service"),
    ("outside", "outside"),
];

/// So many words of a sentence are tried as names.
const MAX_WORDS: usize = 60;

#[derive(Clone, Debug, Serialize)]
pub struct PartRef {
    /// Any question that takes a part takes this.
    pub id: String,
    pub kind: &'static str,
    pub name: String,
    #[serde(flatten)]
    pub at: Place,
    /// The page that shows it, relative to the vault; `None` until that page has been written.
    pub page: Option<String>,
    pub comment: String,
}

/// `table orders  db/schema.sql:12`
impl Display for PartRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}  {}:{}", self.kind, self.name, self.at.path, self.at.line)
    }
}

impl PartRef {
    /// With its page: the line that introduces the subject of an answer.
    pub fn title(&self) -> String {
        self.page.as_ref().map_or_else(|| self.to_string(), |page| format!("{self}  [[{page}]]"))
    }
}

/// What a question is about.
pub enum Subject {
    Code(Vec<SymbolId>),
    /// Several if they share a name, as the listeners of one event do.
    Parts(Vec<Part>),
}

/// The kind of part that a word asks for.
pub fn kind_named(word: &str) -> Option<&'static str> {
    KINDS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim())).map(|(_, kind)| kind)
}

impl Catalog {
    /// Code, if `choose` finds some under that very name. Else parts, if any has the name.
    pub fn subject(&self, text: &str, choose: fn(&Self, &str) -> Result<Vec<SymbolId>>) -> Result<Subject> {
        let parts = self.parts_named(text);
        if parts.is_empty() {
            return match with_kind(text) {
                Some((kind, name)) if self.definitions(text).is_empty() => {
                    Err(Error::new(format!("no {kind} `{}` was found", quoted(name))).help("`obs system` lists them"))
                }
                _ => choose(self, text).map(Subject::Code),
            };
        }
        let is_spelt_so = |&symbol: &SymbolId| text.contains(self.name(symbol)) || self[symbol].def.is_none();
        match choose(self, text) {
            Ok(symbols) if with_kind(text).is_none() && symbols.iter().all(is_spelt_so) => Ok(Subject::Code(symbols)),
            _ => Ok(Subject::Parts(parts)),
        }
    }

    /// Those of exactly this name; failing that, in any case. A route may lack its method, its last slash or,
    /// failing all else, its prefix. A column may lack its table if the text says `column:`.
    pub fn parts_named(&self, text: &str) -> Vec<Part> {
        let text = one_line(text.trim().trim_matches('`'));
        let (kind, name) = with_kind(&text).map_or((None, text.as_str()), |(kind, name)| (Some(kind), name));
        let system = &self.system;
        let has_name = |part: Part, same: fn(&str, &str) -> bool| match part {
            Part::Route(route) => {
                let (method, path) = name.split_once(' ').unwrap_or(("", name));
                let answers = ["", &system[route].method].iter().any(|known| known.eq_ignore_ascii_case(method));
                let known = &system[route].path;
                let is_as_shown = || path.strip_prefix('…').is_some_and(|rest| same(known, rest));
                (answers || system[route].method == "ANY") && (same(known, path) || is_as_shown())
            }
            Part::Column(table, position) => {
                let column = &system[table].columns[position].name;
                match name.rsplit_once('.') {
                    Some((table_name, name)) => same(column, name) && same(&system[table].name, table_name),
                    None => kind.is_some() && same(column, name),
                }
            }
            Part::Worker(worker) => same(&system[worker].trigger, name) || same(&system[worker].name, name),
            _ => same(&system.name_of(part), name),
        };
        let candidates = || system.parts().filter(|part| kind.is_none_or(|kind| part.kind() == kind));
        let likenesses: [fn(&str, &str) -> bool; 4] = [
            |known, typed| known == typed,
            str::eq_ignore_ascii_case,
            |known, typed| end_of_path(typed).is_some_and(|end| end_of_path(known) == Some(end)),
            |known, typed| end_of_path(typed).zip(end_of_path(known)).is_some_and(|(end, path)| path.ends_with(end)),
        ];
        let named = likenesses.into_iter().map(|same| candidates().filter(|&part| has_name(part, same)).collect());
        named.filter(|_| !name.is_empty()).find(|parts: &Vec<Part>| !parts.is_empty()).unwrap_or_default()
    }

    /// The parts that a sentence names. A name that is a plain word counts only if it is all of the sentence, has its
    /// kind before it, or is a setting's in capitals.
    pub fn parts_in(&self, sentence: &str) -> Vec<Part> {
        let whole = self.parts_named(sentence);
        if !whole.is_empty() && self.definitions(sentence).is_empty() {
            return whole;
        }
        let is_edge = |c: char| !c.is_ascii_alphanumeric() && !"/_}]>".contains(c);
        let words: Vec<&str> =
            sentence.split_whitespace().take(MAX_WORDS).map(|word| word.trim_matches(is_edge)).collect();
        let mut parts = Vec::new();
        for (position, word) in
            words.iter().enumerate().filter(|(_, word)| word.len() > 1 && word.contains(['/', '_', '.', ':']))
        {
            let with_method =
                position.checked_sub(1).map(|before| self.parts_named(&format!("{} {word}", words[before])));
            parts.extend(with_method.filter(|parts| !parts.is_empty()).unwrap_or_else(|| self.parts_named(word)));
        }
        for word in words.iter().filter(|word| word.len() > 2 && word.chars().all(|c| c.is_ascii_uppercase())) {
            let is_named = |part: &Part| matches!(*part, Part::Setting(at) if self.system.settings[at].name == *word);
            parts.extend(self.system.parts().filter(is_named));
        }
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    pub fn part_reference(&self, part: Part) -> PartRef {
        let page = wiki::system::page_of(&self.system, part);
        PartRef {
            id: format!("{}:{}", part.kind(), self.system.name_of(part)),
            kind: part.kind(),
            name: shown_part(&self.system, part),
            at: self.place_of_part(part),
            page: self.vault().join(&page).is_file().then_some(page),
            comment: self.system.comment_on(part).into(),
        }
    }
}

/// `/orders` of `/orders/`; `None` for the root, and for what is no path.
fn end_of_path(text: &str) -> Option<&str> {
    Some(text.trim_end_matches('/')).filter(|path| path.starts_with('/'))
}

/// The kind and the name in `table:orders`.
fn with_kind(text: &str) -> Option<(&'static str, &str)> {
    let (word, name) = text.split_once(':').filter(|(_, name)| !name.starts_with(':'))?;
    Some((kind_named(word)?, name.trim()))
}
