//! Graph to documents: sentences, pages, the vault on disk, the site and the report.
//! It knows no syntax tree, and no language or framework by name.

mod bounded;
pub mod describe;
pub mod report;
pub mod site;
pub mod vault;
pub mod wiki;
