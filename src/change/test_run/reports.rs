//! The JUnit reports that a run wrote. Gradle tells its count nowhere else.

use super::count::Count;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const PASSED_OVER: [&str; 2] = [".git", "node_modules"];

/// The reports under a folder, each with the time when it was written.
pub struct Reports {
    folder: PathBuf,
    written: BTreeMap<PathBuf, Option<SystemTime>>,
}

impl Reports {
    pub fn under(folder: &Path) -> Self {
        let mut walk = ignore::WalkBuilder::new(folder);
        walk.standard_filters(false).filter_entry(|entry| PASSED_OVER.iter().all(|name| entry.file_name() != *name));
        let mut written = BTreeMap::new();
        for entry in walk.build().flatten() {
            let name = entry.file_name().to_string_lossy();
            if name.starts_with("TEST-") && name.ends_with(".xml") {
                let time = entry.metadata().ok().and_then(|metadata| metadata.modified().ok());
                written.insert(entry.into_path(), time);
            }
        }
        Self { folder: folder.into(), written }
    }

    /// What the reports written since then count; `None` if there are none.
    pub fn count_since(&self) -> Option<Count> {
        let now = Self::under(&self.folder).written;
        let fresh = now.iter().filter(|&(path, time)| self.written.get(path) != Some(time));
        fresh.filter_map(|(path, _)| passed_in(path)).reduce(|sum, passed| sum + passed).map(Count::tests)
    }
}

fn passed_in(report: &Path) -> Option<u64> {
    let text = crate::index::discover::read_text(report).ok()?;
    let document = roxmltree::Document::parse(&text).ok()?;
    let is_bad_news = |node: roxmltree::Node| matches!(node.tag_name().name(), "skipped" | "failure" | "error");
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    Some(cases.filter(|case| !case.children().any(is_bad_news)).count() as u64)
}
