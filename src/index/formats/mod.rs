//! Files that are not code but say something of the project: schemas, service definitions, config and prose.
//!
//! Each is lowered to facts that depend on it alone, so it is cached and watched like source. It has no symbols,
//! and is no file of the graph.

mod crontab;
pub mod mapper;
pub mod prisma;
pub mod prose;
pub mod proto;
pub mod schema;
pub mod sql;
mod timetable;

pub mod config;

use super::facts::FileFacts;
use super::facts::LazyFacts;
use super::lang;
use crate::graph::Name;
use serde::{Deserialize, Serialize};

/// The first that takes a path reads the file.
static FORMATS: &[Format] = &[
    // Schedules
    timetable::FORMAT,
    crontab::FORMAT,
    // Data
    sql::FORMAT,
    prisma::FORMAT,
    mapper::FORMAT,
    // Remote calls
    proto::FORMAT,
    // Settings
    config::FORMAT,
    // Prose
    prose::FORMAT,
];

pub struct Format {
    /// Whether a file at this path may be in the format.
    pub takes: fn(&str) -> bool,
    /// Given the path and the text as it is on disk. What it keeps of the text must pass through `shown` first.
    /// `None` if the file turns out to be something else.
    pub read: fn(&str, String) -> Option<Reading>,
}

pub struct Reading {
    pub content: Content,
    /// The first line of each region that does not parse.
    pub faults: Vec<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Content {
    // Schedules
    Timetable(Vec<timetable::Entry>),
    // Data
    Sql(Vec<schema::Change>),
    Prisma(Vec<prisma::Model>),
    Mapper(mapper::Mapper),
    // Remote calls
    Proto(Vec<proto::Service>),
    // Settings
    Config(config::ConfigFile),
    // Prose
    Prose(prose::Prose),
}

/// One such file of the project.
#[derive(Debug)]
pub struct Document {
    pub path: Name,
    pub facts: LazyFacts,
}

impl Document {
    pub fn content(&self) -> Option<&Content> {
        self.facts.content.as_deref()
    }

    pub fn prose(&self) -> Option<&prose::Prose> {
        match self.content() {
            Some(Content::Prose(prose)) => Some(prose),
            _ => None,
        }
    }
}

pub fn is_document(path: &str) -> bool {
    FORMATS.iter().any(|format| (format.takes)(path)) && !lang::is_source(path)
}

pub fn extract(path: &str, text: String) -> FileFacts {
    let mut facts = FileFacts::default();
    facts.lines = text.lines().count() as u32;
    let format = FORMATS.iter().find(|format| (format.takes)(path));
    if let Some(Reading { content, faults }) = format.and_then(|format| (format.read)(path, text)) {
        facts.content = Some(Box::new(content));
        // A parser may put the end of the text on a line after the last.
        facts.parse_errors = faults.into_iter().map(|line| line.min(facts.lines).max(1)).collect();
    }
    facts
}
