//! Recognises the files of a report, which may lie among a person's own.

use std::fs;
use std::io::Read;
use std::path::Path;

pub const REPORT_DATA: &str = "project-compass.json";
/// Stands in the first line or two of each file, before the hash of the rest.
pub const REPORT_MARK: &str = "obs-code report ";

const NAMES: [&str; 6] =
    ["ONBOARDING.md", "GETTING_STARTED.md", "ARCHITECTURE.md", "MODULE_MAP.md", "KEY_FLOWS.md", REPORT_DATA];

pub fn is_report_file(path: &Path) -> bool {
    let mut head = Vec::new();
    path.file_name().is_some_and(|name| NAMES.iter().any(|it| name == *it))
        && fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file())
        && fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok()
        && memchr::memmem::find(&head, REPORT_MARK.as_bytes()).is_some()
}
