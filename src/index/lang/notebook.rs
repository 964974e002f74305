//! Jupyter notebooks: the code cells as one Python text, with the place in the file of each of its bytes.

use crate::base::paths;
use crate::index::extract::Refusal;
use jsonc_parser::ast::{Object, StringLit, Value};
use std::ops::Range;

/// A cell that starts with any other `%%` word is no Python.
const PYTHON_CELL_MAGICS: [&str; 4] = ["time", "timeit", "capture", "prun"];

pub fn is_notebook(path: &str) -> bool {
    paths::extension(path) == "ipynb"
}

#[derive(Default)]
pub struct Notebook {
    pub is_python: bool,
    pub code: Excerpt,
    /// The other cells, and the lines that are commands for the kernel or a shell.
    pub prose: Excerpt,
    /// The strings that hold what the cells printed or drew.
    pub outputs: Vec<Range<usize>>,
    /// The settings of the notebook and of each cell.
    pub metadata: Vec<Range<usize>>,
}

/// Text taken out of JSON strings.
#[derive(Default)]
pub struct Excerpt {
    pub text: String,
    /// For each byte, where its character is written in the file.
    places: Vec<Range<usize>>,
}

impl Notebook {
    pub fn read(file: &str) -> Result<Self, Refusal> {
        let parsed = jsonc_parser::parse_to_ast(file, &Default::default(), &Default::default());
        let Some(Value::Object(root)) = parsed.ok().and_then(|parsed| parsed.value) else {
            return Err(Refusal::Malformed);
        };
        let is_python = language(&root).is_none_or(|name| name.to_lowercase().contains("python"));
        let mut notebook = Self { is_python, ..Self::default() };
        notebook.metadata.extend(metadata(&root));
        let cells = root.get_array("cells").ok_or(Refusal::Malformed)?;
        for cell in cells.elements.iter().filter_map(Value::as_object) {
            notebook.add_cell(cell, file);
        }
        Ok(notebook)
    }

    fn add_cell(&mut self, cell: &Object, file: &str) {
        for output in ["outputs", "attachments"].into_iter().filter_map(|key| cell.get(key)) {
            each_string(&output.value, &mut |string| self.outputs.push(content(string)));
        }
        self.metadata.extend(metadata(cell));
        let mut source = Excerpt::default();
        if let Some(written) = cell.get("source") {
            each_string(&written.value, &mut |string| source.add_string(string, file));
        }
        let magic = source.text.trim_start().strip_prefix("%%").and_then(|rest| rest.split_whitespace().next());
        let is_code = self.is_python
            && cell.get_string("cell_type").is_some_and(|kind| kind.value == "code")
            && magic.is_none_or(|magic| PYTHON_CELL_MAGICS.contains(&magic));
        let mut start = 0;
        for line in source.text.split_inclusive('\n') {
            let part = if is_code && !is_command(line) { &mut self.code } else { &mut self.prose };
            part.add_line(line, &source.places[start..start + line.len()]);
            start += line.len();
        }
    }
}

impl Excerpt {
    fn add_string(&mut self, string: &StringLit, file: &str) {
        let mut at = content(string).start;
        for character in string.value.chars() {
            let width = match file.as_bytes().get(at..at + 2) {
                Some(br"\u") => r"\u0000".len() * character.len_utf16(),
                Some([b'\\', _]) => 2,
                _ => character.len_utf8(),
            };
            if character != '\r' {
                self.text.push(character);
                self.places.resize(self.text.len(), at..at + width);
            }
            at += width;
        }
    }

    fn add_line(&mut self, line: &str, places: &[Range<usize>]) {
        self.text.push_str(line);
        self.places.extend_from_slice(places);
        if let Some(last) = places.last().filter(|_| !line.ends_with('\n')) {
            self.text.push('\n');
            self.places.push(last.end..last.end);
        }
    }

    /// Where a part of the text is written: once for each string that it lies in.
    pub fn places_of(&self, part: Range<usize>) -> Vec<Range<usize>> {
        let runs = self.places[part].chunk_by(|place, next| next.start <= place.end);
        runs.map(|run| run[0].start..run[run.len() - 1].end).filter(|run| !run.is_empty()).collect()
    }

    /// For each line of the text, the line of the file on which it starts.
    pub fn lines_in(&self, file: &str) -> Vec<u32> {
        let breaks: Vec<usize> = memchr::memchr_iter(b'\n', file.as_bytes()).collect();
        let starts = std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1));
        let places = starts.filter_map(|start| self.places.get(start));
        places.map(|place| breaks.partition_point(|&at| at < place.start) as u32 + 1).collect()
    }
}

fn metadata(owner: &Object) -> Option<Range<usize>> {
    let settings = owner.get_object("metadata").filter(|settings| !settings.properties.is_empty())?;
    Some(settings.range.start..settings.range.end)
}

fn language<'n>(root: &'n Object) -> Option<&'n str> {
    let metadata = root.get_object("metadata")?;
    let of_kernel = metadata.get_object("kernelspec").and_then(|kernel| kernel.get_string("language"));
    Some(&of_kernel.or_else(|| metadata.get_object("language_info")?.get_string("name"))?.value)
}

/// `%matplotlib inline` or `!pip install x`, but no line that goes on with an operator.
fn is_command(line: &str) -> bool {
    match line.trim_start().as_bytes() {
        [b'%', next, ..] => next.is_ascii_alphabetic() || *next == b'%',
        [b'!', next, ..] => *next != b'=',
        _ => false,
    }
}

/// Without its quotes.
fn content(string: &StringLit) -> Range<usize> {
    string.range.start + 1..string.range.end - 1
}

fn each_string(value: &Value, found: &mut dyn FnMut(&StringLit)) {
    match value {
        Value::StringLit(string) => found(string),
        Value::Array(items) => items.elements.iter().for_each(|item| each_string(item, found)),
        Value::Object(object) => object.properties.iter().for_each(|entry| each_string(&entry.value, found)),
        _ => {}
    }
}
