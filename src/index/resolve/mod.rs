//! All facts to edges, each with its confidence. It sees no syntax tree, file, SQL or language name:
//! a language takes part through its [`Rules`].
//!
//! `links` builds the few tables that span files. Each file is then resolved by itself (`file`), with
//! the one evaluator (`eval`), unless `memory` still has it. `assemble` turns the results into the graph.

mod assemble;
mod eval;
mod file;
mod guesses;
mod implicit_interfaces;
mod interface;
mod joins;
mod library;
mod links;
mod memory;
mod named_functions;
mod rules;
mod scenes;
mod symbols;
mod types;
mod value;

pub use library::Library;
pub use memory::{Kept, Memory};
pub use rules::{Located, Locator, Policy, Project, Rules};
pub use scenes::{Offered, Passed, Scenes, Shared, Sharer, Taken};
pub use types::{FileTypes, Type, TypeName, Types};

use crate::graph::{FileId, FileRole, Supporting};
use crate::index::facts::{Facts, Name};
use crate::index::{CodeGraph, Inventory};
use eval::Evaluator;
use guesses::Guesses;
use links::Links;
use memory::Answers;
use rayon::prelude::*;
use std::sync::Arc;
use symbols::Symbols;

/// One source file, as the resolver takes it.
#[derive(Clone)]
pub struct Unit {
    pub path: Name,
    pub role: FileRole,
    pub supporting: Option<Supporting>,
    pub facts: Facts,
    pub rules: &'static Rules,
}

/// What a build has to start from, and leaves for the next.
pub struct Reuse<'r> {
    pub memory: &'r mut Memory,
    /// For each unit, a number that differs wherever its facts may.
    pub versions: &'r [u64],
}

/// The graph of `units`, which are sorted by path. `link` finishes it while the evaluator is still at hand.
pub fn resolve(
    inventory: Arc<Inventory>,
    units: &[Unit],
    reuse: Option<Reuse>,
    link: impl FnOnce(CodeGraph, &Types) -> CodeGraph,
) -> CodeGraph {
    let project = Project::new(&inventory, units);
    // The tables that span files go through the facts several times and in any order, so all are loaded for them.
    let whole = project.view();
    (0..units.len() as u32).into_par_iter().for_each(|file| _ = &whole.facts[FileId(file)]);
    let locators = project.locators();
    let links = Links::new(&whole, &locators);
    let (mut forgotten, versions) = (Memory::default(), reuse.as_ref().map(|reuse| reuse.versions));
    let Memory(kept) = reuse.map_or(&mut forgotten, |reuse| reuse.memory);
    kept.resize_with(units.len(), Kept::default);
    let (symbols, answers) = rayon::join(
        || Symbols::new(&whole, &links),
        || versions.map(|versions| Answers::new(&whole, versions, &links, kept)),
    );
    drop(whole);
    let guesses = Guesses::new(units, &symbols.symbols);
    let resolve = |project: &Project, file: FileId, kept: &mut Kept| {
        let anew =
            || file::resolve(Evaluator::new(project, &locators, &links, file).for_whole_file(answers.is_some()), file);
        if let Some(recalled) = answers.as_ref().and_then(|answers| answers.recall(file, kept)) {
            debug_assert!(recalled == anew().0, "{} was kept, but resolves differently", project.path(file));
            return recalled;
        }
        let (resolution, reads) = anew();
        answers.iter().for_each(|answers| *kept = answers.keep(file, &resolution, &reads));
        resolution
    };
    let assemble = |(position, kept)| {
        let (project, file) = (project.view(), FileId(position as u32));
        assemble::file(&project, file, &resolve(&project, file, kept), &symbols, &guesses)
    };
    let files = kept.par_iter_mut().enumerate().map(assemble).collect();
    let graph = assemble::graph(inventory.clone(), &project, symbols, files);
    drop(answers);
    link(graph, &Types { project: &project, locators: &locators, links: &links, guesses: &guesses })
}
