//! Reads the lcov, Istanbul and Cobertura reports that test tools leave in their usual places.

use super::Modules;
use crate::base::{files, xml};
use crate::graph::FileId;
use crate::index::discover::RawFile;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

const FOLDERS: [&str; 3] = ["", "coverage/", "target/"];
#[rustfmt::skip]
const NAMES: [&str; 8] = [
    "lcov.info", "coverage.lcov", "coverage-final.json", "coverage-summary.json", "coverage.xml", "cobertura.xml",
    "cobertura-coverage.xml", "coverage.cobertura.xml",
];
const MOST_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Coverage {
    /// Lines, or for Istanbul statements.
    pub covered: u64,
    pub total: u64,
}

type Reports = Vec<(SystemTime, String)>;
type ByFile = Arc<BTreeMap<FileId, Coverage>>;
/// A report's name for a file, and whether each of its lines ran.
type Lines = BTreeMap<String, BTreeMap<String, bool>>;

#[derive(Default)]
pub struct Cache(Mutex<(Reports, ByFile)>);

/// The newest report that has a file decides, unless the file was saved after it.
pub fn of(modules: &Modules) -> ByFile {
    let root = &modules.snapshot.project.root;
    let modified = |path: &str| files::inside(root, path).ok()?.metadata().ok()?.modified().ok();
    let places = FOLDERS.iter().flat_map(|folder| NAMES.iter().map(move |name| format!("{folder}{name}")));
    let mut reports: Reports = places.filter_map(|path| Some((modified(&path)?, path))).collect();
    reports.sort();
    let mut cache = modules.coverage.0.lock().unwrap_or_else(PoisonError::into_inner);
    if cache.0 != reports {
        let mut found = BTreeMap::new();
        for (time, path) in &reports {
            let Ok(raw) = RawFile::read(&root.join(path), MOST_BYTES) else { continue };
            let (bases, entries) = parse(path, &crate::base::encoding::decode(&raw.into_bytes()));
            let located = entries.into_iter().filter_map(|(name, it)| Some((locate(modules, &bases, &name)?, it)));
            let is_current = |file| modified(modules.path(file)).is_some_and(|saved| saved <= *time);
            found.extend(located.filter(|&(file, it)| it.total > 0 && is_current(file)));
        }
        *cache = (reports, Arc::new(found));
    }
    cache.1.clone()
}

/// The folders that names start from, and the files.
fn parse(path: &str, text: &str) -> (Vec<String>, Vec<(String, Coverage)>) {
    let (bases, lines) = match crate::base::paths::extension(path) {
        "json" => return (Vec::new(), istanbul(text)),
        "xml" => cobertura(text),
        _ => (Vec::new(), lcov(text)),
    };
    (bases, lines.into_iter().map(|(name, lines)| (name, tally(lines.into_values()))).collect())
}

fn tally(ran: impl Iterator<Item = bool>) -> Coverage {
    ran.fold(Coverage::default(), |sum, ran| Coverage { covered: sum.covered + u64::from(ran), total: sum.total + 1 })
}

fn lcov(text: &str) -> Lines {
    let (mut lines, mut name) = (Lines::new(), "");
    for line in text.lines() {
        name = line.strip_prefix("SF:").unwrap_or(name);
        if let Some((number, rest)) = line.strip_prefix("DA:").and_then(|it| it.split_once(',')) {
            *lines.entry(name.into()).or_default().entry(number.into()).or_default() |= !rest.starts_with('0');
        }
    }
    lines
}

fn istanbul(text: &str) -> Vec<(String, Coverage)> {
    let files: BTreeMap<String, Value> = serde_json::from_str(text).unwrap_or_default();
    let coverage = |file: &Value| match file["s"].as_object() {
        Some(statements) => Some(tally(statements.values().map(|hits| hits.as_u64() != Some(0)))),
        None => Some(Coverage { covered: file["lines"]["covered"].as_u64()?, total: file["lines"]["total"].as_u64()? }),
    };
    files.into_iter().filter_map(|(name, file)| Some((name, coverage(&file)?))).collect()
}

fn cobertura(text: &str) -> (Vec<String>, Lines) {
    let Ok(report) = xml::parse(text) else { return Default::default() };
    let named = |name: &'static str| report.descendants().filter(move |node| node.has_tag_name(name));
    let bases = named("source").filter_map(|source| source.text()).map(|base| base.trim().to_owned()).collect();
    let mut lines = Lines::new();
    for class in named("class") {
        let file = lines.entry(class.attribute("filename").unwrap_or_default().into()).or_default();
        for line in class.descendants().filter(|node| node.has_tag_name("line")) {
            if let Some((number, hits)) = line.attribute("number").zip(line.attribute("hits")) {
                *file.entry(number.into()).or_default() |= hits != "0";
            }
        }
    }
    (bases, lines)
}

/// A report may come from another checkout, so the longest ending that is a project path decides.
fn locate(modules: &Modules, bases: &[String], name: &str) -> Option<FileId> {
    bases.iter().map(|base| format!("{base}/{name}")).chain([name.to_owned()]).find_map(|path| {
        let path = modules.normal(&path).unwrap_or_else(|_| path.replace('\\', "/"));
        let is_foreign = path.starts_with('/') || path.contains(":/");
        let endings = path.match_indices('/').filter(|_| is_foreign).map(|(at, _)| &path[at + 1..]);
        std::iter::once(path.as_str()).chain(endings).find_map(|ending| modules.graph().file_at(ending))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cobertura_report_is_read_as_xml() {
        let report = r#"<!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage><sources><source>/a&amp;b</source></sources>
            <class filename='cart.py'><lines><line hits='2' number='1'/><!-- <line number="3" hits="0"/> -->
            <line number="2" hits="0"/></lines></class></coverage>"#;
        let (bases, files) = super::parse("coverage.xml", report);
        assert_eq!(bases, ["/a&b"]);
        let (name, coverage) = &files[0];
        assert_eq!((name.as_str(), coverage.covered, coverage.total), ("cart.py", 1, 2));
    }
}
