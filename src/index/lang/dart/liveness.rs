//! How code is used in Dart without being named.

use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(r"\bdart:mirrors\b"),
    global_lookup: Pattern::new(r"\bdart:mirrors\b"),
    outside_mark: Pattern::new(r"\bexternal\s"),
    lending_mark: Pattern::new(r"\A\s*extension\b"),
    values_run: false,
    attribute_kinds: &["annotation"],
    ..Liveness::base()
};
