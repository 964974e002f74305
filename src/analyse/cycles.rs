//! Files that import each other in a circle when they are loaded.

use super::ties::Ties;
use crate::base::order::Order;
use crate::graph::{FileId, Graph};
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::VecDeque;

#[derive(Clone, Debug)]
pub struct Cycle {
    /// Each of these reaches all the others. In order of path.
    pub files: Vec<FileId>,
    /// A short circle among them: each file with the line where it imports the next, the last the first.
    pub example: Vec<(FileId, u32)>,
}

/// Largest first.
pub(super) fn find(graph: &Graph, ties: &Ties) -> Vec<Cycle> {
    let imports = ties.all().filter(|tie| tie.import_line.is_some() && !declares_module(graph, tie.from, tie.to));
    let imports = DiGraph::<(), ()>::from_edges(imports.map(|tie| (tie.from.0, tie.to.0)));
    let circles = petgraph::algo::kosaraju_scc(&imports).into_iter().filter(|nodes| nodes.len() > 1);
    let cycles = circles.map(|nodes| {
        let mut files: Vec<FileId> = nodes.into_iter().map(|node| FileId(node.index() as u32)).collect();
        files.sort_unstable();
        let circles = files.iter().take(8).map(|&start| shortest_circle(graph, ties, &files, start));
        Cycle { example: circles.min_by_key(Vec::len).unwrap_or_default(), files }
    });
    let mut cycles: Vec<Cycle> = cycles.collect();
    cycles.order_by(|cycle| (Reverse(cycle.files.len()), cycle.files[0]));
    cycles
}

/// A Rust module must name its children, so that tie is no dependency of its choosing.
fn declares_module(graph: &Graph, parent: FileId, child: FileId) -> bool {
    let Some(module) = graph[parent].path.as_str().strip_suffix(".rs") else { return false };
    let is_root = matches!(crate::base::paths::file_name(module), "mod" | "lib" | "main");
    crate::base::paths::is_within(&graph[child].path, if is_root { crate::base::paths::folder(module) } else { module })
}

fn shortest_circle(graph: &Graph, ties: &Ties, files: &[FileId], start: FileId) -> Vec<(FileId, u32)> {
    let mut importer: FxHashMap<FileId, (FileId, u32)> = FxHashMap::default();
    let mut queue = VecDeque::from([start]);
    while let Some(file) = queue.pop_front().filter(|_| !importer.contains_key(&start)) {
        for tie in ties.from(file).iter().filter(|tie| files.binary_search(&tie.to).is_ok()) {
            if let Some(line) = tie.import_line
                && !importer.contains_key(&tie.to)
                && !declares_module(graph, file, tie.to)
            {
                importer.insert(tie.to, (file, line));
                queue.push_back(tie.to);
            }
        }
    }
    let back = |&(file, _): &(FileId, u32)| importer.get(&file).copied().filter(|_| file != start);
    let mut circle: Vec<(FileId, u32)> = std::iter::successors(importer.get(&start).copied(), back).collect();
    circle.reverse();
    circle
}
