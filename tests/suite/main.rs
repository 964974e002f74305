//! End-to-end tests: each module drives the `obs` binary on small projects.

mod bad_input;
mod cli;
mod cypher;
mod dashboard;
mod descriptions;
mod descriptions_by_language;
mod diff;
mod discovery;
mod edits;
mod example_vault;
mod faults;
mod features;
mod gate;
mod guides;
mod health;
mod install;
mod languages;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod mcp;
mod mcp_client;
mod models;
mod notes;
#[cfg(unix)]
mod ollama;
mod open;
mod page_safety;
mod pages;
mod questions;
mod rebuild;
mod routes;
mod search;
mod sg;
mod ship;
mod site;
mod site_serve;
mod states;
mod support;
mod upkeep;
mod vault_faults;
mod watch;
mod watcher;
mod wiki_tools;
