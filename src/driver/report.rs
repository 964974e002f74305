//! `obs report`: the guides as ordinary files, written only over those that obs wrote and nobody edited.

use super::settings::{Loaded, Settings};
use super::{Snapshot, outputs};
use crate::base::config::{SourceLinks, WikiConfig};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::locale::Locale;
use crate::index::discover::{self, REPORT_DATA, REPORT_MARK};
use crate::write::report::{self, ProfileRecord, Remark, RouteRecord};
use crate::write::wiki::{Inputs, Wiki};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// Holds the place of the hash while the text is hashed.
const NO_HASH: &str = "0000000000000000";

#[derive(Debug, Default, Serialize)]
pub struct WrittenReport {
    pub path: PathBuf,
    pub language: Locale,
    pub written: Vec<&'static str>,
    pub unchanged: Vec<&'static str>,
    /// A person wrote or edited these.
    pub left_alone: Vec<&'static str>,
}

/// Without `lang`, a report keeps the language that it has. `remarks` is asked for some in that language.
pub fn write(
    snapshot: &Snapshot,
    folder: &Path,
    lang: Option<Locale>,
    remarks: impl FnOnce(Locale) -> Result<Vec<Remark>>,
) -> Result<WrittenReport> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::new(format!("{} is not a folder", folder.display())).help("give --out a folder"));
    }
    let data = Some(folder.join(REPORT_DATA)).filter(|path| discover::is_report_file(path));
    let earlier: Value =
        data.and_then(|it| serde_json::from_str(&discover::read_text(&it).ok()?).ok()).unwrap_or_default();
    let remembered = serde_json::from_value(earlier["language"].clone()).ok();
    let language = lang.or(snapshot.config.wiki.lang).or(remembered).unwrap_or(snapshot.locale);
    // The name of the checkout's folder must not show in a report that is committed.
    let name =
        snapshot.config.wiki.name.as_deref().or(earlier["profile"]["name"].as_str()).unwrap_or(&snapshot.project_name);

    let mut report = WrittenReport { path: folder.to_owned(), language, ..WrittenReport::default() };
    for (name, text) in contents(snapshot, folder, name, language, &remarks(language)?)? {
        let (path, text) = (folder.join(name), text.replacen(NO_HASH, &hash(&text), 1));
        let is_free = std::fs::symlink_metadata(&path).is_err_and(|cause| files::is_absent(&cause));
        let old = discover::is_report_file(&path).then(|| discover::read_text(&path).ok()).flatten();
        match old.filter(|old| is_unedited(old)) {
            Some(old) if old.lines().eq(text.lines()) => report.unchanged.push(name),
            None if !is_free => report.left_alone.push(name),
            _ => {
                files::write_atomic(&path, text)?;
                report.written.push(name);
            }
        }
    }
    outputs::record_report(&snapshot.project, folder, snapshot.digest)?;
    Ok(report)
}

fn contents(
    snapshot: &Snapshot,
    folder: &Path,
    name: &str,
    locale: Locale,
    remarks: &[Remark],
) -> Result<Vec<(&'static str, String)>> {
    let Snapshot { project, graph, analysis, .. } = snapshot;
    let templates = Loaded::default().templates(&Settings::read(project)?)?;
    let root = project.relative(folder).map(super::pages::way_up);
    let source_links = match (&snapshot.config.wiki.source_links, &root) {
        (url @ SourceLinks::Url(_), _) => url.clone(),
        (_, Some(root)) => SourceLinks::Url(format!("{root}/{{path}}#L{{line}}")),
        (_, None) => SourceLinks::None,
    };
    let inputs = Inputs {
        graph,
        analysis,
        plan: snapshot.plan(),
        describer: &snapshot.describer(locale),
        config: &WikiConfig { source_links, ..snapshot.config.wiki.clone() },
        project_name: name,
        locale,
        skipped: &[],
        unread_languages: &[],
        link_prefix: "",
        root: "",
        root_from_vault: root.as_deref(),
        origin: None,
        sources: &super::texts::Texts::of(snapshot),
        surroundings: snapshot.surroundings,
    };
    let notice = format!("<!-- {REPORT_MARK}{NO_HASH}: `obs update` refreshes this file, unless you edit it. -->\n\n");
    let pages = report::files(&Wiki::new(inputs, &templates), remarks)?.into_iter();
    let mut files: Vec<_> = pages.map(|(name, text)| (name, notice.clone() + &text)).collect();
    let features = analysis.features().iter().map(|it| {
        json!({ "name": it.name, "folder": it.folder, "files": Vec::from_iter(it.files.iter().map(|&file| graph[file].path)) })
    });
    let flows = analysis.key_flows(graph).iter().map(|flow| {
        let steps = flow.symbols().map(|it| crate::write::report::Located::of(graph, it));
        json!({ "start": graph[flow.start].qualified_name, "symbols": Vec::from_iter(steps) })
    });
    let data = json!({
        "generator": format!("{REPORT_MARK}{NO_HASH}"),
        "version": 1,
        "language": locale,
        "profile": ProfileRecord::new(name, graph, analysis),
        "features": Vec::from_iter(features),
        "flows": Vec::from_iter(flows),
        "routes": RouteRecord::all(graph, analysis),
    });
    files.push((REPORT_DATA, format!("{data:#}\n")));
    Ok(files)
}

/// White space does not count, since git and formatters change it unasked.
fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.split_whitespace().collect::<String>().as_bytes()))
}

fn is_unedited(text: &str) -> bool {
    let stated = text.split_once(REPORT_MARK).and_then(|(_, rest)| rest.get(..NO_HASH.len()));
    stated.is_some_and(|stated| hash(&text.replacen(stated, NO_HASH, 1)) == stated)
}
