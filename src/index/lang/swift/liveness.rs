//! How code is used in Swift without being named.

use crate::index::facts::Visibility;
use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(r"\b(NSSelectorFromString|Selector)\("),
    global_lookup: Pattern::new(r"\bNSClassFromString\("),
    subtype_search: Pattern::new(r"\bobjc_(get|copy)ClassList\b"),
    outside_mark: Pattern::new(r"\bdynamic\s"),
    enclosure_mark: Pattern::new(r"@objc\w*"),
    plain_decorators: "discardableResult inlinable MainActor Observable ViewBuilder",
    bases_reach: Visibility::Internal,
    attribute_kinds: &["attribute"],
    ..Liveness::base()
};
