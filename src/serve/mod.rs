//! The servers: MCP, the dashboard with its board of records, and the site.
//! It holds no logic that the command line also needs.

pub mod board;
pub mod dashboard;
pub mod loopback;
pub mod mcp;
pub mod site;
