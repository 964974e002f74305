//! How code is used in Lua without being named.

use crate::index::facts::Visibility;
use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(r#"\bself\[[^"'\d]|\w\[([A-Za-z_]|["'][^"'\n]*["']\s*\.\.)[^\]\n]*\]\("#),
    global_lookup: Pattern::new(r"\b(_G|_ENV)\[|\b(load|loadstring|getfenv)\("),
    file_loading: Pattern::new(r#"\b(require|dofile|loadfile)\s*\(\s*([A-Za-z_]|["'][^"']*["']\s*\.\.)"#),
    bases_reach: Visibility::Private,
    imports_files: true,
    type_bodies_run: true,
    ..Liveness::base()
};
