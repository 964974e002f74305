//! How code is used in C# without being named.

use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(r"\b(Get(Runtime)?Methods?|InvokeMember)\(|\bdynamic\s"),
    global_lookup: Pattern::new(r"\bType\.GetType\(|\bGetNestedTypes?\("),
    subtype_search: Pattern::new(
        r"\b(Get(Exported)?Types\(|(Defined|Exported)Types\b|AssignableTo\b|RegisterAssemblyTypes\b|FromAssembl\w+)",
    ),
    outside_mark: Pattern::new(r"\b(extern\s|partial\s)"),
    lending_mark: Pattern::new(r"[(\]]\s*((ref|in|scoped)\s+)?this\s|\bextension\s*[(<]"),
    attribute_kinds: &["attribute_list"],
    binding_comments: &["///", "/**"],
    escapes_warning: |_| true,
    ..Liveness::base()
};
