//! How code is used in Kotlin without being named.

use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(
        r"\bget(Declared)?Methods?\(|\b(findMethod|findVirtual|findStatic)\(|\b(declared)?[mM]emberFunctions\b|::class\.(members|functions)\b",
    ),
    global_lookup: Pattern::new(
        r"\b(forName|loadClass)\(\s*([A-Za-z_]|\x22[^\x22]*(\$|\x22\s*\+))|\b(getDeclaredClasses\(|nestedClasses\b)",
    ),
    subtype_search: Pattern::new(
        r"\b(getSubTypesOf|getSubclasses|getClassesImplementing|AssignableTypeFilter|sealedSubclasses)\b",
    ),
    outside_mark: Pattern::new(
        r"\b(operator|external|actual|expect)\s+(\w+\s+)*(fun|class|object|val|var|typealias)\b",
    ),
    lending_mark: Pattern::new(r"\A[^{]*\bcompanion\s+object\b"),
    plain_decorators: "Suppress",
    attribute_kinds: &["annotation"],
    ..Liveness::base()
};
