//! The questions that were asked in a project.

use crate::base::error::Result;
use crate::base::project::Project;
use crate::query::choose::quoted;
use crate::query::{Answer, Lines};
use crate::store::{AskedQuestion, State};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct History {
    /// The latest first.
    pub questions: Vec<AskedQuestion>,
    pub total: usize,
}

pub fn history(project: &Project, limit: Option<usize>) -> Result<History> {
    let mut questions = if State::exists(project) { State::open(project)?.questions()? } else { Vec::new() };
    let total = questions.len();
    questions.truncate(super::most(limit));
    Ok(History { questions, total })
}

impl Answer for History {
    fn write(&self, out: &mut Lines) {
        if self.total == 0 {
            out.line("No question has been asked here.");
        }
        let line = |it: &AskedQuestion| format!("{}  {:<6}  {}", it.asked_at, it.confidence, quoted(&it.question));
        out.section("Questions", self.total, self.questions.iter().map(line));
    }
}
