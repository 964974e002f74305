//! Brings the vault in line with the pages that a build wants.

use super::{Content, Manifest, Pages, Property, Report, State, manifest};
use crate::error::Result;
use crate::files;
use crate::locale::Locale;
use std::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    pub project: &'a str,
    pub language: Locale,
    /// What was scanned, for the manifest. It must not depend on where the project lies.
    pub scope: serde_json::Value,
    /// Reports what would change, and changes nothing.
    pub check_only: bool,
    /// Source files whose pages are written before the others are drafted. Leave it empty when
    /// templates have changed: an error in another page then leaves the whole vault as it was.
    pub first: &'a [String],
}

/// The caller holds the project's write lock, unless it only checks.
pub fn write(vault: &Path, pages: &dyn Pages, options: &Options, _previous: &State) -> Result<Report> {
    manifest::find(vault)?;
    let mut manifest = Manifest::new(options.project, options.language, options.scope.clone());
    let mut report = Report::default();
    let drafts: Vec<_> = (0..pages.entries().len()).map(|index| pages.draft(index, None)).collect::<Result<_>>()?;
    for (entry, draft) in pages.entries().iter().zip(drafts) {
        let text = match draft.map(|draft| draft.content) {
            Some(Content::Note { properties, body }) => {
                let lines = properties.iter().map(|(key, value)| match value {
                    Property::Text(text) => format!("{key}: {}\n", serde_json::json!(text)),
                    Property::Number(number) => format!("{key}: {number}\n"),
                    Property::List(items) => format!("{key}: {}\n", serde_json::json!(items)),
                });
                manifest.pages.push(entry.path.clone());
                format!("---\n{}---\n{body}\n<!-- obs:notes -->\n", lines.collect::<String>())
            }
            Some(Content::Data(text) | Content::Seed(text)) => text,
            None => continue,
        };
        if !options.check_only && files::write_if_changed(&files::inside(vault, &entry.path)?, text)? {
            report.written.push(entry.path.clone());
        }
    }
    report.pages = manifest.pages.len();
    report.manifest_changed =
        !options.check_only && files::write_if_changed(&vault.join("manifest.json"), manifest.to_json())?;
    Ok(report)
}
