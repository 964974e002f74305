//! What the commands that ask a question share.

use super::Context;
use crate::error::Result;
use crate::query::{Answer, Catalog, Codebase};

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

/// The end of the process frees a large graph much faster than dropping it would.
fn until_exit<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
