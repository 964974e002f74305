//! How code is used in Java without being named.

use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(r"\bget(Declared)?Methods?\(|\b(findMethod|findVirtual|findStatic)\("),
    global_lookup: Pattern::new(
        r"\b(forName|loadClass)\(\s*([A-Za-z_]|\x22[^\x22]*(\$|\x22\s*\+))|\b(getDeclaredClasses\(|nestedClasses\b)",
    ),
    subtype_search: Pattern::new(
        r"\b(getSubTypesOf|getSubclasses|getClassesImplementing|AssignableTypeFilter|getPermittedSubclasses)\b",
    ),
    outside_mark: Pattern::new(r"\bnative\s"),
    plain_decorators: "SuppressWarnings SafeVarargs Nullable NonNull Nonnull NotNull",
    attribute_kinds: &["annotation", "marker_annotation"],
    ..Liveness::base()
};
