//! Manners that all commands share.

use crate::support::{Project, assert_contains};

#[test]
fn wrong_usage_exits_with_2() {
    assert_eq!(Project::empty().run(&["index", "--no-such-flag"]).code, Some(2));
}

#[test]
fn a_missing_folder_is_named() {
    assert_contains(&Project::empty().fails(&["index", "nowhere"]), "nowhere");
}
