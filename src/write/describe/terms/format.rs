//! Reads term files: ours, and a project's `dictionary.yaml`.

use super::{Part, Term, Terms};
use crate::base::embed::File;
use crate::base::embedded;
use crate::base::error::{Error, Result};
use crate::base::text::split_identifier;
use crate::graph::Name;
use serde_yaml::Value;

static FILES: &[File] = embedded!(
    "dictionaries/terms/",
    [
        "abbreviations.yaml",
        "acronyms.yaml",
        "business.yaml",
        "compiler.yaml",
        "concurrency.yaml",
        "data.yaml",
        "devops.yaml",
        "general.yaml",
        "grammar.yaml",
        "math.yaml",
        "media.yaml",
        "ml.yaml",
        "network.yaml",
        "payments.yaml",
        "phrases.yaml",
        "security.yaml",
        "states.yaml",
        "systems.yaml",
        "testing.yaml",
        "text.yaml",
        "time.yaml",
        "ui.yaml",
        "verbs.yaml",
        "web.yaml"
    ]
);

fn part_named(name: &str) -> Option<Part> {
    Some(match name {
        "noun" => Part::Noun,
        "verb" => Part::Verb,
        "adj" => Part::Adjective,
        "adv" => Part::Adverb,
        "prep" => Part::Preposition,
        "conj" => Part::Conjunction,
        _ => return None,
    })
}

/// Our files keep to one term a line, so they are read without the cost of a YAML parser.
pub fn built_in() -> Terms {
    let lines = FILES.iter().flat_map(|file| file.text.lines()).filter(|line| !line.starts_with('#'));
    lines.filter_map(read_line).collect()
}

fn read_line(line: &'static str) -> Option<(&'static str, Term)> {
    let (key, fields) = line.strip_suffix('}')?.split_once(": {")?;
    let (fields, synonyms) = fields.split_once("synonyms: [").unwrap_or((fields, ""));
    let synonyms = synonyms.trim_end_matches(']').split(", ").filter(|synonym| !synonym.is_empty());
    let mut term = Term { synonyms: synonyms.map(unquote).collect(), ..Term::default() };
    for (name, value) in fields.split(", ").filter_map(|field| field.split_once(": ")) {
        match part_named(name) {
            Some(part) => term.meanings.push((part, unquote(value))),
            None => term.short_for = Some(unquote(value)),
        }
    }
    Some((unquote(key), term))
}

fn unquote(text: &str) -> &str {
    text.trim_matches('"')
}

pub fn project(text: &str) -> Result<Terms> {
    let fail = |cause: String| {
        Error::new(format!("cannot read .obs-code/dictionary.yaml: {cause}"))
            .help("write one term a line, as `sku: 库存单位` or `ship: {verb: 发货, synonyms: [dispatch]}`")
    };
    let entries = match serde_yaml::from_str(text) {
        Ok(Value::Mapping(entries)) => entries,
        Ok(Value::Null) => return Ok(Terms::default()),
        Ok(_) => return Err(fail("it is not a map of terms".into())),
        Err(cause) => return Err(fail(cause.to_string())),
    };
    let read = |(key, value): (&Value, &Value)| {
        let written = scalar(key).ok_or_else(|| fail("a term must be text".into()))?;
        let term = read_value(value).map_err(|cause| fail(format!("`{written}` {cause}")))?;
        Ok((key_for(written), term))
    };
    entries.iter().map(read).collect()
}

/// How any spelling of a term is filed: `TableNum` and `table_num` give `table num`.
pub fn key_for(written: &str) -> &'static str {
    Name::from(&split_identifier(written).join(" ").to_lowercase()).as_str()
}

fn scalar(value: &Value) -> Option<&'static str> {
    let text = match value {
        Value::String(text) => crate::base::text::one_line(text),
        Value::Number(number) => number.to_string(),
        Value::Bool(truth) => truth.to_string(),
        _ => return None,
    };
    (!text.is_empty()).then(|| Name::from(&text).as_str())
}

fn read_value(value: &Value) -> std::result::Result<Term, String> {
    let mut term = Term::default();
    let Value::Mapping(fields) = value else {
        term.meanings.push((Part::Noun, scalar(value).ok_or("has no translation")?));
        return Ok(term);
    };
    for (name, value) in fields {
        let name = scalar(name).unwrap_or_default();
        let text = |value| scalar(value).ok_or_else(|| format!("needs text after `{name}`"));
        match (name, part_named(name), value) {
            (_, Some(part), _) => term.meanings.push((part, text(value)?)),
            ("short_for", ..) => term.short_for = Some(text(value)?),
            ("synonyms", _, Value::Sequence(items)) => {
                term.synonyms = items.iter().map(text).collect::<std::result::Result<_, _>>()?;
            }
            ("synonyms", ..) => term.synonyms.push(text(value)?),
            _ => {
                let known = "noun, verb, adj, adv, prep, conj, synonyms and short_for";
                return Err(format!("has the unknown key `{name}` (the keys are {known})"));
            }
        }
    }
    if term == Term::default() { Err("has no translation".into()) } else { Ok(term) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_agrees_with_yaml_and_no_term_is_listed_twice() {
        let by_yaml: Vec<_> = FILES.iter().flat_map(|file| project(file.text).unwrap()).collect();
        let quick = built_in();
        assert_eq!(quick.len(), by_yaml.len());
        for (key, term) in by_yaml {
            assert_eq!(quick.get(key), Some(&term), "{key}");
        }
    }
}
