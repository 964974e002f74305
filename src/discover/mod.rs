//! Which files are source, their text and role, and why others were skipped. It knows no syntax.

mod manifests;
mod role;

pub use manifests::is_manifest;
pub use role::role;
