//! How code is used in C and C++ without being named.

use crate::index::facts::{SymbolKind, Visibility};
use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(r"\w\s*##\s*\w|\binvokeMethod\("),
    global_lookup: Pattern::new(r"\w\s*##\s*\w|\b(dlsym|GetProcAddress)\("),
    macro_call: Pattern::new(r"\b[A-Z][A-Z0-9_]{2,}\s*\([^()]*[()]|^[a-z_]\w*\([^()]*\);"),
    outside_mark: Pattern::new(
        r"\b(__attribute__|__declspec|asm|virtual|__[a-z]+)\b|\[\[\s*\w+::|^\s*#\s*pragma\b|\b[A-Z][A-Z_]{3,}\s+(void|int|static)\b|\bvoid\s+[A-Z][A-Z_]{3,}\s+\w",
    ),
    enclosure_mark: Pattern::new(r"^\s*[A-Z][A-Z0-9_]{2,}\s*\("),
    lending_mark: Pattern::new(r"\bfriend\b|\Atypedef\s+(struct|union|enum)\s+\w+\s*\{"),
    plain_decorators: "nodiscard",
    bases_reach: Visibility::Private,
    type_bodies_run: true,
    declarations_construct: true,
    counter: Some("__COUNTER__"),
    attribute_kinds: &["template_parameter_list", "attribute_declaration"],
    escapes_warning: |def| def.signature.contains("inline") || def.kind == SymbolKind::Method,
    ..Liveness::base()
};
