//! End-to-end tests: each module drives the `obs` binary on small projects.

mod bad_input;
mod cli;
mod descriptions;
mod diff;
mod descriptions_by_language;
mod discovery;
mod example_vault;
mod faults;
mod features;
mod guides;
mod health;
mod languages;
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
mod states;
mod support;
mod vault_faults;
mod watch;
mod watcher;
mod wiki_tools;
