//! Whose code a file is.

use crate::layout::FileRole;
use crate::paths;

pub fn role(path: &str) -> FileRole {
    let stem = paths::stem(path);
    let in_tests = paths::folder(path).split('/').any(|part| matches!(part, "test" | "tests" | "__tests__"));
    let is_named = stem.starts_with("test_") || ["_test", ".test", ".spec"].iter().any(|end| stem.ends_with(end));
    if in_tests || is_named { FileRole::Test } else { FileRole::Source }
}
