//! The MCP server, driven as a client drives it.

use crate::support::{Project, assert_contains};
use serde_json::json;

#[test]
fn a_listed_tool_answers() {
    let project = Project::new("//- money.py\ndef cents(x):\n    return x * 100\n");
    let mut client = project.build().mcp();
    assert!(client.tools().contains(&"obs_find".to_owned()));
    assert_contains(&client.ok("obs_find", json!({"query": "cents"})), "money.py");
}
