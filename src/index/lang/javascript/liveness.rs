//! How code is used in JavaScript without being named.

use crate::index::facts::Visibility;
use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(
        r#"\bthis\[[^"'\d]|[\w)]\[([A-Za-z_$`]|["'][^"'\n]*["']\s*\+)[^\]\n]*\](\?\.)?\(|\[\s*`\w*\$\{|\bgetOwnPropertyNames\(|\bReflect\.(get|ownKeys)\(|\beval\("#,
    ),
    global_lookup: Pattern::new(r#"\beval\(|\b(window|globalThis|global|self|exports)\[[^"'\d]"#),
    file_loading: Pattern::new(
        r#"\bimport\.meta\.glob|\brequire\.context\(|\b(import|require)\(\s*([A-Za-z_$]|`[^`]*\$\{|["'][^"']*["']\s*\+)"#,
    ),
    outside_mark: Pattern::new(
        r"\bexport\s+default\b|\bmodule\.exports\s*=|\bdeclare\s|\b(await\s+)?using\s+\w+\s*=|\(\s*(async\s+)?function\b",
    ),
    enclosure_mark: Pattern::new(r"\bdeclare\s+(global|module|namespace)\b"),
    bases_reach: Visibility::Private,
    imports_files: true,
    type_bodies_run: true,
    attribute_kinds: &["decorator"],
    escapes_warning: |def| def.name.starts_with('_'),
    may_drop_import: Some(|import| {
        !JSX_FACTORIES.contains(&import.name) && (import.loads_nothing || is_built_in(import.module))
    }),
    ..Liveness::base()
};

/// Markup is compiled to uses of these.
const JSX_FACTORIES: [&str; 4] = ["React", "h", "jsx", "Fragment"];

/// Loading one of Node's own modules does nothing.
fn is_built_in(module: &str) -> bool {
    const COMMON: &str =
        "assert buffer child_process crypto events fs fs/promises http https net os path stream url util";
    module.starts_with("node:") || COMMON.split(' ').any(|name| name == module)
}
