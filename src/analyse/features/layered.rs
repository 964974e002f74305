//! Features of a project laid out by layer: `controllers/PaymentController`, `services/PaymentService`.

use super::{Group, Origin, common_folder};
use crate::analyse::conventions::{is_auxiliary, is_generic, singular, tier_of_word};
use crate::base::paths;
use crate::base::text::split_identifier;
use crate::graph::FileId;
use crate::index::CodeGraph;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// A file in a layer's folder, and what it is about.
struct Member {
    file: FileId,
    layer: String,
    /// As written.
    subject: Vec<&'static str>,
}

impl Member {
    fn key(&self) -> Vec<String> {
        self.subject.iter().map(|word| singular(word)).collect()
    }
}

/// Removes from `free` the files that form such features.
pub(super) fn take(graph: &CodeGraph, free: &mut Vec<FileId>) -> Vec<Group> {
    let members: Vec<Member> = free.iter().filter_map(|&file| member(graph, file)).collect();
    let mut layers: BTreeMap<Vec<String>, BTreeSet<&str>> = BTreeMap::new();
    for member in &members {
        layers.entry(member.key()).or_default().insert(&member.layer);
    }
    layers.retain(|key, layers| layers.len() > 1 && !is_generic(&key.concat()));

    let mut subjects: BTreeMap<Vec<String>, Vec<&Member>> = BTreeMap::new();
    for member in &members {
        // `OrderItem` goes with `Order`.
        let key = member.key();
        if let Some(subject) = (1..=key.len()).map(|words| &key[..words]).find(|&start| layers.contains_key(start)) {
            subjects.entry(subject.to_vec()).or_default().push(member);
        }
    }
    // A few names recur by chance in any large project.
    let taken: FxHashSet<FileId> = subjects.values().flatten().map(|member| member.file).collect();
    if taken.len() * 5 < members.len() * 2 {
        return Vec::new();
    }
    free.retain(|file| !taken.contains(file));
    let groups = subjects.into_iter().filter_map(|(key, members)| {
        let label = members.iter().map(|member| member.subject[..key.len()].join(" ")).min_by_key(String::len)?;
        let files: Vec<FileId> = members.iter().map(|member| member.file).collect();
        Some(Group { origin: Origin::SharedName, label, folder: common_folder(graph, &files)?, files })
    });
    groups.collect()
}

fn member(graph: &CodeGraph, file: FileId) -> Option<Member> {
    let path = graph[file].path.as_str();
    let folders: Vec<&str> = paths::folder(path).split('/').filter(|&folder| folder != "impl").collect();
    let at = folders.iter().rposition(|folder| tier_of_word(folder).is_some()).filter(|_| !is_auxiliary(path))?;
    let mut subject = split_identifier(folders.get(at + 1).copied().unwrap_or(paths::stem(path)));
    while subject.last().is_some_and(|word| tier_of_word(word).is_some() || word.eq_ignore_ascii_case("impl")) {
        subject.pop();
    }
    if subject.first() == Some(&"I") {
        subject.remove(0);
    }
    // `orders/services/order.py` is already in its feature's folder.
    let name = singular(&subject.concat());
    let is_placed = at > 0 && singular(&split_identifier(folders[at - 1]).concat()) == name;
    (!subject.is_empty() && !is_placed).then(|| Member { file, layer: singular(folders[at]), subject })
}
