//! Frontmatter as a list of top-level blocks of text. Only a block whose value changes is written
//! anew, so a person's comments, order and quoting survive, and even YAML that does not parse.

use super::{Property, conflict};
use serde_yaml::Value;
use std::fmt::Write;

/// The YAML between the opening and closing `---`, and the text after it.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let inner = text.strip_prefix("---")?.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n')?;
    let mut start = 0;
    for line in inner.split_inclusive('\n') {
        if line.trim_end() == "---" {
            return Some((&inner[..start], &inner[start + line.len()..]));
        }
        start += line.len();
    }
    None
}

/// One key with its value, or a line between keys.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Block {
    /// Empty for a comment or anything else that is no property.
    pub key: String,
    /// Whole lines, ending with `\n`.
    pub text: String,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Items {
    pub is_list: bool,
    pub items: Vec<String>,
}

impl From<&Property> for Items {
    fn from(property: &Property) -> Self {
        match property {
            Property::Text(text) => Self { is_list: false, items: vec![text.clone()] },
            Property::Number(number) => Self { is_list: false, items: vec![number.to_string()] },
            Property::List(items) => Self { is_list: true, items: items.clone() },
        }
    }
}

pub(super) fn blocks(yaml: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for line in yaml.lines().map(|line| line.trim_end_matches('\r')).filter(|line| !conflict::is_marker(line)) {
        let owner = continues(line).then(|| blocks.iter().rposition(|block| !block.key.is_empty())).flatten();
        match owner {
            // Comments and blank lines within a value belong to it.
            Some(owner) => {
                let between: String = blocks.drain(owner + 1..).map(|block| block.text).collect();
                blocks[owner].text.extend([&between, line, "\n"]);
            }
            None => {
                let key = line.split_once(':').filter(|_| !line.starts_with('#')).map_or("", |(key, _)| key);
                blocks.push(Block { key: key.trim().trim_matches(['"', '\'']).into(), text: format!("{line}\n") });
            }
        }
    }
    blocks
}

/// Whether a line belongs to the key above it, if there is one.
pub(super) fn continues(line: &str) -> bool {
    line.starts_with([' ', '\t', ']', '}']) || line == "-" || line.starts_with("- ")
}

impl Block {
    pub fn new(key: &str, property: &Property) -> Self {
        let text = match property {
            Property::Text(text) => format!("{key}: {}\n", quote(text)),
            Property::Number(number) => format!("{key}: {number}\n"),
            Property::List(items) if items.is_empty() => format!("{key}: []\n"),
            Property::List(items) => {
                items.iter().fold(format!("{key}:\n"), |text, item| text + "  - " + &quote(item) + "\n")
            }
        };
        Self { key: key.into(), text }
    }

    /// `None` if the value is neither a scalar nor a list of scalars, or does not parse.
    pub fn value(&self) -> Option<Items> {
        self.value_as_we_write_it().or_else(|| {
            let scalar = |value: &Value| match value {
                Value::String(text) => Some(text.clone()),
                Value::Number(number) => Some(number.to_string()),
                Value::Bool(truth) => Some(truth.to_string()),
                _ => None,
            };
            let mapping: serde_yaml::Mapping = crate::base::yaml::parse(&self.text).ok()?;
            // A key such as `? x` has no colon, so the block before it has taken its lines.
            Some(match mapping.values().next().filter(|_| mapping.len() == 1)? {
                Value::Null => Items::default(),
                Value::Sequence(items) => {
                    let items = items.iter().filter(|item| !item.is_null()).map(scalar).collect::<Option<_>>()?;
                    Items { is_list: true, items }
                }
                value => Items { is_list: false, items: vec![scalar(value)?] },
            })
        })
    }

    /// Spares the YAML parser for the pages that nobody has touched.
    fn value_as_we_write_it(&self) -> Option<Items> {
        let value = self.text.strip_prefix(&self.key)?.strip_prefix(':')?;
        let string = |text: &str| serde_json::from_str::<String>(text).ok();
        match value.strip_prefix('\n') {
            Some(lines) => {
                let items = lines.lines().map(|line| string(line.strip_prefix("  - ")?)).collect::<Option<_>>()?;
                Some(Items { is_list: true, items })
            }
            None => Some(Items { is_list: false, items: vec![string(value)?] }),
        }
    }

    /// The comments in the block, each as a block of its own.
    pub fn comments(&self) -> Vec<Self> {
        let mut comments = Vec::new();
        let value = self.text.contains('#').then(|| self.value());
        for line in self.text.lines().filter(|_| value.is_some()) {
            let starts = line.match_indices('#').map(|(at, _)| at);
            // It is a comment if the value is the same without it.
            let without = |at: usize| Self { key: self.key.clone(), text: self.text.replacen(line, &line[..at], 1) };
            if let Some(at) = starts.take(64).find(|&at| Some(without(at).value()) == value) {
                comments.push(Self { key: String::new(), text: format!("{}\n", &line[at..]) });
            }
        }
        comments
    }
}

/// A string in double quotes, which is both YAML and JSON and cannot open or close an HTML comment.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    let mut previous = '"';
    for c in text.chars() {
        let is_markup = matches!((previous, c), ('<', '!' | '%') | ('-', '>') | ('%', '%'));
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if is_markup
                || crate::base::text::is_control(c)
                || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
            {
                let _ = write!(quoted, "\\u{:04x}", u32::from(c));
            }
            _ => quoted.push(c),
        }
        previous = c;
    }
    quoted + "\""
}
