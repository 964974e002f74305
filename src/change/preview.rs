//! What a draft would do: its diff, the symbols that it touches and their impact.

use super::draft::{Content, Draft, FileChange};
use super::report::{Applied, FileRecord, FileStatus};
use crate::base::encoding::Encoding;
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::text::first_of;
use crate::graph::{FileId, Name, SymbolId, Touched};
use crate::query::diff::{Dangling, left_behind_by};
use crate::query::impact::consequences;
use crate::query::suites::Suite;
use crate::query::{Catalog, Codebase, Paging};
use diffy::{DiffOptions, Line, Patch};
use std::collections::BTreeSet;

const DEPENDENTS_SHOWN: usize = 15;
const TESTS_SHOWN: usize = 5;

/// Empty for no file; `None` for binary data.
fn text(content: Option<&Content>, encoding: Encoding) -> Option<String> {
    content.map_or(Some(String::new()), |content| content.text(encoding))
}

fn texts(file: &FileChange, encoding: Encoding) -> Option<(String, String)> {
    text(file.before.as_ref(), encoding).zip(text(file.after.as_ref(), encoding))
}

pub fn of(codebase: &Codebase, draft: &Draft) -> Result<Applied> {
    let (catalog, mut applied, mut touched) = (codebase.catalog(), Applied::default(), BTreeSet::new());
    for (path, file) in &draft.files {
        let (status, from, to) = match (&file.before, &file.after) {
            (None, _) => (FileStatus::Created, "/dev/null".into(), format!("b/{path}")),
            (_, None) => (FileStatus::Deleted, format!("a/{path}"), "/dev/null".into()),
            _ => (FileStatus::Modified, format!("a/{path}"), format!("b/{path}")),
        };
        applied.diff += &header(path, file);
        let mut record = FileRecord { path: path.clone(), status, added: 0, removed: 0 };
        if let Some((before, after)) = texts(file, draft.encoding) {
            let patch =
                DiffOptions::new().set_original_filename(from).set_modified_filename(to).create_patch(&before, &after);
            for line in patch.hunks().iter().flat_map(|hunk| hunk.lines()) {
                record.added += usize::from(matches!(line, Line::Insert(_)));
                record.removed += usize::from(matches!(line, Line::Delete(_)));
            }
            if before != after {
                applied.diff += &super::hidden::shown_diff(path, &patch, &before, &after);
            }
            match catalog.file_at(path) {
                Some(id) if file.after.is_none() => touched.extend(catalog.symbols_in(id).chain([catalog[id].symbol])),
                Some(id) => touched.extend(symbols(catalog, id, &patch)),
                None => {}
            }
        } else {
            applied.diff += "Binary files differ\n";
        }
        applied.files.push(record);
    }
    let (symbols, paging) = (Vec::from_iter(touched), Paging { limit: Some(DEPENDENTS_SHOWN), offset: 0 });
    if !symbols.is_empty() {
        applied.impact = Some(consequences(catalog, Touched::only(&symbols).into(), None, paging)?);
    }
    let after = |(path, file): (&String, &FileChange)| {
        (Name::from(path), file.after.as_ref().and_then(|content| content.text(draft.encoding)))
    };
    applied.dangling = left_behind_by(codebase, &draft.files.iter().map(after).collect())?;
    if let Some(impact) = &mut applied.impact {
        Dangling::raise_risk(&applied.dangling, impact);
    }
    applied.symbols = symbols.into_iter().map(|symbol| catalog.reference(symbol)).collect();
    Ok(applied)
}

fn header(path: &str, file: &FileChange) -> String {
    let mode = |content: &Content| if content.is_executable() { "100755" } else { "100644" };
    let modes = match (file.before.as_ref().map(mode), file.after.as_ref().map(mode)) {
        (None, Some(new)) => format!("new file mode {new}\n"),
        (Some(old), None) => format!("deleted file mode {old}\n"),
        (Some(old), Some(new)) if old != new => format!("old mode {old}\nnew mode {new}\n"),
        _ => String::new(),
    };
    format!("diff --git a/{path} b/{path}\n{modes}")
}

/// Those that lose a line or get one. New code between definitions touches only its file.
fn symbols(catalog: &Catalog, file: FileId, patch: &Patch<str>) -> Vec<SymbolId> {
    let last_line = catalog.symbols_in(file).map(|it| catalog[it].end_line).max().unwrap_or(0) as usize;
    let (mut by_line, mut largest_first) =
        (vec![catalog[file].symbol; last_line + 1], Vec::from_iter(catalog.symbols_in(file)));
    largest_first.order_by(|&it| std::cmp::Reverse(catalog[it].end_line.saturating_sub(catalog[it].line)));
    for symbol in largest_first {
        let lines = catalog[symbol].line as usize..=catalog[symbol].end_line as usize;
        by_line.get_mut(lines).into_iter().for_each(|lines| lines.fill(symbol));
    }
    let at = |line: usize| by_line.get(line).copied().unwrap_or(catalog[file].symbol);
    let mut touched = Vec::new();
    for hunk in patch.hunks() {
        // The last old line that was passed, and how deep the last one with text is indented.
        let (mut passed, mut depth) = (hunk.old_range().start().saturating_sub(1), 0);
        let indent = |text: &str| text.len() - text.trim_start().len();
        let mut is_settled = false;
        for line in hunk.lines() {
            match line {
                Line::Context(text) | Line::Delete(text) => {
                    (passed, depth) = (passed + 1, indent(text));
                    is_settled = matches!(line, Line::Delete(_)) && !text.trim().is_empty();
                    if is_settled {
                        touched.push(at(passed));
                    }
                }
                Line::Insert(text) if !is_settled && !text.trim().is_empty() => {
                    is_settled = true;
                    // Where indentation makes the blocks, a line can join a body after its end.
                    let joins = depth > 0 && indent(text) >= depth && catalog[at(passed)].line as usize != passed;
                    let goes_on = |&it: &SymbolId| joins || catalog[it].end_line as usize > passed;
                    touched.push(catalog.lineage(at(passed)).find(goes_on).unwrap_or(catalog[file].symbol));
                }
                Line::Insert(_) => {}
            }
        }
    }
    touched
}

/// A warning if the change alters tests, or the file that names their command.
pub fn altered_tests(codebase: &Codebase, draft: &Draft, suites: &[Suite]) -> Option<String> {
    let catalog = codebase.catalog();
    let judges = |path: &&String| {
        let is_test = catalog.file_at(path).is_some_and(|file| catalog.is_test(catalog[file].symbol));
        is_test || suites.iter().any(|suite| suite.source == **path)
    };
    let altered: Vec<String> = draft.files.keys().filter(judges).cloned().collect();
    if altered.is_empty() {
        return None;
    }
    Some(format!("the change alters the tests that judge it: {}", first_of(&altered, TESTS_SHOWN)))
}
