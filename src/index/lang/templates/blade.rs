//! Laravel's Blade. Each directive becomes a statement of its own: PHP's variables outlive their blocks, so nothing
//! has to nest.

use super::html::{self, Tag};
use super::outline::{Outline, enclosed, is_in_name, past_brackets, word_at};
use super::script::{DIRECTIVE, Script};
use crate::base::order::Order;
use std::ops::Range;

/// Their arguments are only evaluated.
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "if", "elseif", "unless", "while", "switch", "case", "isset", "empty", "break", "continue", "php", "unset",
];
/// CSS, which Blade leaves as it is.
const AT_RULES: &[&str] = &["media", "supports", "container", "scope", "import", "layer", "page"];

pub fn translate(_path: &str, text: &str) -> Script {
    let mut reader = Reader { text, outline: Outline::default(), statements: Vec::new() };
    let mut at = 0;
    while let Some(start) = reader.outline.next(text, at, b"{@<") {
        at = reader.read(start).unwrap_or(start + 1);
    }
    if text.contains("<x-") || text.contains("<livewire:") {
        let markup = reader.outline.markup(text);
        html::tags(&markup, 0..markup.len()).iter().for_each(|tag| reader.component(tag));
    }
    reader.statements.order_by(|&(at, _)| at);
    let mut script = Script::default();
    // In a function, its variables are no symbols.
    script.write("<?php function () {\n");
    for (_, statement) in reader.statements {
        script.append(statement);
    }
    script.write("};\n").outline = reader.outline;
    script
}

struct Reader<'t> {
    text: &'t str,
    outline: Outline,
    /// Each with its place in the file.
    statements: Vec<(usize, Script)>,
}

impl Reader<'_> {
    /// Gives where what starts here ends, if it is Blade's.
    fn read(&mut self, start: usize) -> Option<usize> {
        let rest = &self.text[start..];
        if rest.starts_with("{{--") {
            return Some(self.outline.add_comment(self.text, start, "{{--", "--}}"));
        }
        if let Some(escaped) = ["@@", "@{{", "@{!!"].iter().find(|escaped| rest.starts_with(**escaped)) {
            return Some(start + escaped.len());
        }
        if rest.starts_with('@') {
            return self.directive(start);
        }
        let tags = [("{{{", "}}}"), ("{{", "}}"), ("{!!", "!!}"), ("<?php", "?>"), ("<?=", "?>")];
        let (open, close) = tags.into_iter().find(|(open, _)| rest.starts_with(open))?;
        if open == "<?php" && !rest.contains(close) {
            self.outline.code.push(start..self.text.len());
            self.add("", start + open.len()..self.text.len(), "");
            return Some(self.text.len());
        }
        let tag = self.outline.add_code(self.text, start, open, close)?;
        self.add("", tag.inside, "");
        Some(tag.end)
    }

    fn directive(&mut self, start: usize) -> Option<usize> {
        let text = self.text;
        let name = word_at(text, start + 1);
        if name.is_empty() || text[..start].ends_with(is_in_name) || AT_RULES.contains(&name) {
            return None;
        }
        let open = text.len() - text[start + 1 + name.len()..].trim_start_matches([' ', '\t']).len();
        if !text[open..].starts_with('(') {
            return self.block(start, name);
        }
        let Some(end) = past_brackets(text, open) else {
            self.outline.faults.push(start);
            return None;
        };
        self.outline.code.push(start..end);
        let arguments = open + 1..end - 1;
        match name {
            "foreach" | "forelse" => self.add("foreach (", arguments, ") {}"),
            "for" => self.add("for (", arguments, ") {}"),
            "inject" | "use" => self.class_name(name, arguments),
            _ if CONDITIONS.contains(&name) => self.add("[", arguments, "]"),
            _ => self.add(&format!("{DIRECTIVE}{name}("), arguments, ")"),
        }
        Some(end)
    }

    /// A directive with no arguments.
    fn block(&mut self, start: usize, name: &str) -> Option<usize> {
        match name {
            "php" => {
                let tag = self.outline.add_code(self.text, start, "@php", "@endphp")?;
                self.add("", tag.inside, "");
                Some(tag.end)
            }
            "verbatim" => Some(self.outline.add_comment(self.text, start, "@verbatim", "@endverbatim")),
            _ => {
                let end = start + 1 + name.len();
                if name.starts_with("end") || name == "else" {
                    self.outline.code.push(start..end);
                }
                Some(end)
            }
        }
    }

    /// `@inject('cart', 'App\Cart')` and `@use('App\Cart', 'Alias')`.
    fn class_name(&mut self, directive: &str, arguments: Range<usize>) {
        let bare = |word: &str| word.trim().trim_end_matches("::class").trim_matches(['\'', '"']).replace(r"\\", r"\");
        let words: Vec<String> = self.text[arguments.clone()].split(',').map(bare).collect();
        let statement = match (directive, &words[..]) {
            ("inject", [name, class]) if class.contains('\\') || class.starts_with(char::is_uppercase) => {
                format!("${name} = new \\{}", class.trim_start_matches('\\'))
            }
            ("use", [class]) => format!("use {class}"),
            ("use", [class, alias]) => format!("use {class} as {alias}"),
            _ => return,
        };
        self.add(&statement, arguments.start..arguments.start, "");
    }

    /// Writes `<x-alert :type="$type">` as the directive that Blade makes of it.
    fn component(&mut self, tag: &Tag) {
        let call = match (tag.name.strip_prefix("x-"), tag.name.strip_prefix("livewire:")) {
            _ if tag.kind == html::TagKind::End || tag.name.contains(['\'', '\\']) => return,
            (Some(name), _) => format!("{DIRECTIVE}component('components.{name}', ["),
            (_, Some(name)) => format!("{DIRECTIVE}livewire('{name}', ["),
            _ => return,
        };
        let mut statement = Script::default();
        statement.copy(self.text, tag.whole.start..tag.whole.start).write(&call).write("\n");
        for attribute in &tag.attributes {
            let Some(name) = attribute.name.strip_prefix(':') else { continue };
            let key = cruet::to_camel_case(name.trim_start_matches('$'));
            if name.starts_with('$') {
                statement.write(&format!("'{key}' => ${key},\n"));
            } else if !name.starts_with(':') && !attribute.value.is_empty() && !self.holds_tag(attribute.value.clone())
            {
                statement.write(&format!("'{key}' => ")).copy(self.text, attribute.value.clone()).write(",\n");
                self.outline.code.push(attribute.value.clone());
            }
        }
        statement.write("]);\n");
        self.statements.push((tag.whole.start, statement));
    }

    fn holds_tag(&self, range: Range<usize>) -> bool {
        let value = &self.text[range];
        value.find("{{").is_some_and(|start| enclosed(value, start, "{{", "}}").is_some())
    }

    fn add(&mut self, before: &str, code: Range<usize>, after: &str) {
        let mut statement = Script::default();
        // The code may end with a comment.
        statement.write(before).copy(self.text, code.clone()).write("\n").write(after).write(";\n");
        self.statements.push((code.start, statement));
    }
}
