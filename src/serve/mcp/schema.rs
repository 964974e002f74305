//! A tool's input schema, derived from the type of its arguments, and errors that name the argument at fault.

use crate::base::error::{Error, Result};
use crate::base::text::{one_line, printable, shorten};
use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The argument, common to all tools, that continues a reply which was cut.
pub const CURSOR: &str = "cursor";

pub fn of<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None))
        .with_transform(RecursiveTransform(simplify));
    let mut schema = std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object());
    schema.entry("properties").or_insert(json!({}))[CURSOR] =
        json!({"type": "string", "description": "Continues a cut reply"});
    schema
}

/// Keeps to the part of JSON Schema that every client's model accepts: one type, and no formats.
fn simplify(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.retain(|key, _| !["title", "format", "default"].contains(&key.as_str()));
    if let Some(first) = schema.get("type").and_then(|types| types.get(0)).cloned() {
        schema.insert("type".into(), first);
    }
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = one_line(description);
    }
}

/// The schema of an enum that the command line takes too.
pub fn choices<T: clap::ValueEnum>(_: &mut SchemaGenerator) -> Schema {
    let values = T::value_variants().iter().filter_map(T::to_possible_value);
    let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
    json_schema!({"type": "string", "enum": names})
}

/// An unknown argument is refused, since a misspelt filter would otherwise give a wrong answer in silence.
pub fn parse<T: DeserializeOwned + JsonSchema>(arguments: JsonObject) -> Result<T> {
    let schema = Value::Object(of::<T>());
    let refuse = |fault: String| Error::usage(printable(&shorten(&fault, 300))).help(usage(&schema));
    if let Some(name) = arguments.keys().find(|name| schema["properties"].get(name.as_str()).is_none()) {
        return Err(refuse(format!("there is no argument `{name}`")));
    }
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|cause| {
        refuse(match cause.path().iter().next() {
            Some(_) => format!("`{}`: {}", cause.path(), cause.inner()),
            None => cause.inner().to_string(),
        })
    })
}

fn usage(schema: &Value) -> String {
    let is_required = |name: &str| schema["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name));
    let arguments = schema["properties"].as_object().into_iter().flatten().map(|(name, argument)| {
        let need = if is_required(name) { ", required" } else { "" };
        format!("`{name}` ({}{need})", argument["type"].as_str().unwrap_or("any"))
    });
    format!("this tool takes {}", arguments.collect::<Vec<_>>().join(", "))
}
