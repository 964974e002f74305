//! The graph for Graphviz, and as GraphML for Gephi, yEd or NetworkX.

use super::Export;
use crate::base::text::printable;
use std::io::{self, Write};

const GRAPHML_KEYS: [(&str, &str, &str); 10] = [
    ("node", "name", "string"),
    ("node", "label", "string"),
    ("node", "kind", "string"),
    ("node", "path", "string"),
    ("node", "line", "int"),
    ("node", "end_line", "int"),
    ("edge", "kind", "string"),
    ("edge", "path", "string"),
    ("edge", "line", "int"),
    ("edge", "confidence", "string"),
];

/// Any text as a string of the DOT language, quotes included.
pub fn dot_string(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

fn xml(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Export<'_> {
    pub fn write_dot(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "digraph obs {{\n  rankdir=LR;\n  node [shape=box];")?;
        for it in &self.symbols {
            let [id, label, path] = [&*it.id, &it.qualified_name, &it.path].map(dot_string);
            writeln!(out, "  {id} [label={label}, kind={}, path={path}, line={}];", it.kind.as_str(), it.line)?;
        }
        for it in &self.edges {
            let [from, to, path] = [&*it.from, &it.to, &it.path].map(dot_string);
            let (kind, line, confidence) = (it.kind, it.line, it.confidence.as_str());
            let style = if !it.confidence.is_sure() { ", style=dashed" } else { "" };
            writeln!(out, "  {from} -> {to} [kind={kind}, path={path}, line={line}, confidence={confidence}{style}];")?;
        }
        writeln!(out, "}}")
    }

    pub fn write_graphml(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        for (of, name, kind) in GRAPHML_KEYS {
            writeln!(out, r#"  <key id="{of}_{name}" for="{of}" attr.name="{name}" attr.type="{kind}"/>"#)?;
        }
        writeln!(out, r#"  <graph id="obs" edgedefault="directed">"#)?;
        for it in &self.symbols {
            let (line, end_line) = (it.line.to_string(), it.end_line.to_string());
            let data = data("node", &[&it.name, &it.qualified_name, it.kind.as_str(), &it.path, &line, &end_line]);
            writeln!(out, r#"    <node id="{}">{data}</node>"#, xml(&it.id))?;
        }
        for it in &self.edges {
            let data = data("edge", &[it.kind, &it.path, &it.line.to_string(), it.confidence.as_str()]);
            writeln!(out, r#"    <edge source="{}" target="{}">{data}</edge>"#, xml(&it.from), xml(&it.to))?;
        }
        writeln!(out, "  </graph>\n</graphml>")
    }
}

/// `values` are in the order of [`GRAPHML_KEYS`].
fn data(of: &str, values: &[&str]) -> String {
    let keys = GRAPHML_KEYS.iter().filter(|key| key.0 == of);
    keys.zip(values).map(|((_, name, _), value)| format!(r#"<data key="{of}_{name}">{}</data>"#, xml(value))).collect()
}
