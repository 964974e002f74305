//! Runs the stages in order.

use crate::analyse::Analysis;
use crate::config::Config;
use crate::describe::Dictionary;
use crate::error::Result;
use crate::facts::Name;
use crate::graph::Graph;
use crate::layout::Layout;
use crate::locale::Locale;
use crate::project::{OBS_FOLDER, Project};
use crate::resolve::{Resolver, Unit};
use crate::{discover, extract, lang};
use rayon::prelude::*;
use std::sync::Arc;

/// The stack that a thread needs to run a build.
pub const STACK_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub force: bool,
}

/// The project as one build saw it. It never changes, so readers can share it.
pub struct Snapshot {
    pub project: Project,
    pub config: Config,
    pub graph: Graph,
    pub analysis: Analysis,
    pub dictionary: Arc<Dictionary>,
    pub locale: Locale,
    /// Source files left out of the index, each with its reason.
    pub skipped: Vec<(String, String)>,
}

pub struct Session {
    project: Project,
    options: Options,
}

impl Session {
    pub fn new(project: Project, options: Options) -> Self {
        Self { project, options }
    }

    /// The project as it is now, for a command that only asks questions.
    pub fn load(self) -> Result<Arc<Snapshot>> {
        let Self { project, options } = self;
        if !options.force {
            project.refuse_if_too_wide()?;
        }
        let config = Config::load(&project)?;
        let mut walk = ignore::WalkBuilder::new(&project.root);
        walk.hidden(false)
            .require_git(false)
            .filter_entry(|it| it.file_name() != ".git" && it.file_name() != OBS_FOLDER);
        let files = walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
        let mut paths: Vec<Name> = files.filter_map(|entry| Some(project.relative(entry.path())?.into())).collect();
        paths.sort();
        let read = |path: &str| std::fs::read_to_string(project.root.join(path)).ok();
        let units: Vec<Unit> = (paths.par_iter().filter(|path| lang::is_source(path)))
            .filter_map(|&path| {
                let facts = Arc::new(extract::extract(&path, &read(&path)?).ok()?);
                Some(Unit { path, role: discover::role(&path), facts })
            })
            .collect();
        let manifests = paths.iter().filter(|path| discover::is_manifest(path));
        let manifests = manifests.filter_map(|path| Some((*path, read(path)?))).collect();
        let graph = Resolver::default().resolve(Arc::new(Layout { paths, manifests }), &units);
        let analysis = Analysis::new(&graph, &config);
        let dictionary = Arc::new(Dictionary::load(read(".obs-code/dictionary.yaml").as_deref())?);
        let locale = config.wiki.lang.unwrap_or_default();
        Ok(Arc::new(Snapshot { project, config, graph, analysis, dictionary, locale, skipped: Vec::new() }))
    }
}
