//! The project as one build saw it.

use super::Annotations;
use crate::analyse::Analysis;
use crate::base::config::Config;
use crate::base::locale::Locale;
use crate::base::project::Project;
use crate::graph::FileRole;
use crate::index::CodeGraph;
use crate::index::discover::{ContentHash, Skipped, UnreadLanguage};
use crate::write::describe::{Describer, Dictionary, Learned};
use crate::write::wiki::PagePlan;
use std::sync::{Arc, OnceLock};

/// It never changes, so any number of readers can share it while the next build runs.
pub struct Snapshot {
    pub project: Project,
    pub project_name: String,
    pub config: Config,
    pub graph: Arc<CodeGraph>,
    pub analysis: Analysis,
    pub(super) plan: OnceLock<PagePlan>,
    pub(super) annotations: OnceLock<Arc<Annotations>>,
    pub dictionary: Arc<Dictionary>,
    pub(super) learned: Arc<Learned>,
    /// That of the main vault.
    pub locale: Locale,
    /// The SHA-256 of each of the graph's files, in the same order.
    pub hashes: Vec<ContentHash>,
    /// The source files that could not be indexed.
    pub skipped: Vec<Skipped>,
    pub unread_languages: Vec<UnreadLanguage>,
    /// Differs between any two snapshots that could give different answers.
    pub digest: u64,
    /// Covers all that `digest` does, but the text of the graph's files.
    pub(super) surroundings: u64,
}

impl Snapshot {
    /// Never call it from a rayon job: it waits for other jobs while it holds its cell.
    pub fn annotations(&self) -> &Arc<Annotations> {
        self.annotations.get_or_init(|| Arc::new(Annotations::of(self)))
    }

    /// Never call it from a rayon job either.
    pub fn plan(&self) -> &PagePlan {
        self.plan.get_or_init(|| PagePlan::new(&self.graph, &self.analysis, &self.config.wiki))
    }

    pub fn describer(&self, locale: Locale) -> Describer<'_> {
        Describer::new(&self.graph, &self.analysis, &self.dictionary, &self.learned, locale)
    }
}

/// Chinese from three comments in ten: licence headers and tool directives are English in any project.
pub fn language_of_comments(graph: &CodeGraph) -> Locale {
    let files = graph.files.iter().filter(|file| matches!(file.role, FileRole::Source | FileRole::Test));
    let chinese: usize = files.clone().map(|file| file.chinese_comments as usize).sum();
    let total: usize = files.map(|file| file.comments as usize).sum();
    if chinese > 0 && chinese * 10 >= total * 3 { Locale::Zh } else { Locale::En }
}
