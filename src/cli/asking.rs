//! What the commands that ask a question share.

use super::Context;
use super::building::note_time;
use crate::base::error::Result;
use crate::query::{Answer, Catalog, Codebase};
use std::time::Instant;

impl Context {
    /// For a question that needs facts, analysis or descriptions.
    pub fn codebase(&self) -> Result<&'static Codebase> {
        Codebase::open(self.project()?).map(until_exit)
    }

    /// For a question that needs only names and edges.
    pub fn catalog(&self) -> Result<&'static Catalog> {
        Catalog::open(self.project()?).map(until_exit)
    }

    pub fn answer(&self, answer: &impl Answer) -> Result<()> {
        self.print(answer, || answer.text())
    }
}

/// The flag of the questions that are answered from the catalog.
#[derive(clap::Args)]
pub struct Timings {
    /// Print how long opening the index and answering took
    #[arg(long)]
    timings: bool,
}

impl Timings {
    pub fn ask<A>(&self, context: &Context, question: impl FnOnce(&Catalog) -> Result<A>) -> Result<A> {
        let start = Instant::now();
        let catalog = context.catalog()?;
        let opening = start.elapsed();
        let answer = question(catalog);
        if self.timings {
            [("open", opening), ("answer", start.elapsed() - opening)].into_iter().for_each(note_time);
        }
        answer
    }
}

/// The end of the process frees a large graph much faster than dropping it would.
fn until_exit<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
