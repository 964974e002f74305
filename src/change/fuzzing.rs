//! A diff makes exactly its change, a file keeps its encoding, and no edit leaves the project.

use super::Edit;
use super::draft::Draft;
use super::source_text::SourceText;
use crate::base::encoding::Encoding;
use crate::base::files;
use crate::base::project::Project;
use crate::fuzzing::Input;
use crate::index::discover;

thread_local!(static EMPTY: tempfile::TempDir = tempfile::tempdir().unwrap());

/// The files that the edits give, in a project whose `a.py` holds `old`.
fn edited(old: &str, edits: Vec<Edit>) -> Option<Vec<(String, Vec<u8>)>> {
    let project = EMPTY.with(|folder| Project::at(folder.path())).unwrap();
    let create = Edit { path: Some("a.py".into()), create: Some(old.into()), ..Edit::default() };
    let draft = Draft::new(&project, Encoding::GUESS, None, &[vec![create], edits].concat()).ok()?;
    Some(draft.files.into_iter().filter_map(|(path, file)| Some((path, file.after?.bytes))).collect())
}

/// Fields: a file's text, and either edits to it or its new text.
pub fn edits(input: &Input) {
    if let Some(source) = SourceText::of(input.bytes, Encoding::GUESS) {
        assert_eq!(source.bytes_with(&source.text).unwrap(), input.bytes, "no change changes the file");
    }
    let [old, new] = input.fields();
    for (path, _) in Edit::parse_all(new).ok().and_then(|edits| edited(old, edits)).unwrap_or_default() {
        assert!(
            files::is_plain_relative(&path) && !path.split('/').any(|it| it.eq_ignore_ascii_case(".git")),
            "{path}"
        );
    }

    // The diff is of the text as obs reads it. Stray CRs and BOMs would read otherwise once they have moved.
    let Some(source) = SourceText::of(old.as_bytes(), Encoding::GUESS) else { return };
    let is_plain = |text: &str| !text.contains(|c: char| c == '\u{feff}' || c.is_control() && !"\n\t".contains(c));
    if source.text == new || new.contains(crate::base::secrets::MASK) || !is_plain(&source.text) || !is_plain(new) {
        return;
    }
    let mut options = diffy::DiffOptions::new();
    options.set_original_filename("a/a.py").set_modified_filename("b/a.py").set_context_len(old.len() % 4);
    let diff = options.create_patch(&source.text, new).to_string();
    let files = edited(old, Edit::parse_all(&diff).unwrap()).unwrap_or_else(|| panic!("refused:\n{diff}"));
    assert_eq!(discover::decode(&files[0].1, Encoding::GUESS).as_deref(), Some(new), "{diff}");
}
