//! The tools that take a pattern in a query language.

use super::Part;
use crate::base::error::Result;
use crate::query::{cypher, sg};
use crate::serve::mcp::live::Live;
use crate::serve::mcp::table::Call;
use schemars::JsonSchema;
use serde::Deserialize;

/// Find code by its shape with an ast-grep pattern, each match with the symbol around it.
#[derive(Deserialize, JsonSchema)]
pub struct Sg {
    /// Code in which $NAME stands for any one node and $$$ for any number, such as $DB.execute($$$)
    pattern: String,
    /// Only in files of this language
    lang: Option<String>,
    /// Only in this folder or file
    path_prefix: Option<String>,
    #[serde(flatten)]
    part: Part,
}

impl Call for Sg {
    fn call(self, live: &Live) -> Result<String> {
        let Self { pattern, lang: language, path_prefix: folder, part } = self;
        let request = sg::Request { pattern, language, folder, paging: part.paging() };
        live.ask(|codebase| sg::sg(codebase.catalog(), &request))
    }
}

/// Query the graph in read-only Cypher: MATCH, WHERE, RETURN with DISTINCT and count, ORDER BY, SKIP, LIMIT.
/// Labels are kinds of symbol (Function, Method, Class, File...); nodes have name, qualified_name, path and line.
/// Relationships are CALLS, IMPORTS, EXTENDS, IMPLEMENTS, OVERRIDES, REFERENCES and CONTAINS.
#[derive(Deserialize, JsonSchema)]
pub struct Cypher {
    /// Such as MATCH (a)-[:CALLS*1..2]->(f {name: 'total'}) RETURN DISTINCT a
    query: String,
    #[serde(flatten)]
    part: Part,
}

impl Call for Cypher {
    fn call(self, live: &Live) -> Result<String> {
        let request = cypher::Request { query: self.query, budget: None, paging: self.part.paging() };
        live.ask(|codebase| cypher::cypher(codebase.catalog(), &request))
    }
}
