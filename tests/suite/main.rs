//! End-to-end tests: each module drives the `obs` binary on small projects.

mod cli;
mod languages;
mod support;
