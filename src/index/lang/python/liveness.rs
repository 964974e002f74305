//! How code is used in Python without being named.

use crate::index::facts::Visibility;
use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(
        r#"\bgetattr\(\s*[^,]+,\s*([^"'\s]|["'][^"']*["']\s*[+%.])|\b(dir|vars|getmembers|eval|exec)\(\s*[a-z_]|\b(methodcaller|attrgetter)\(\s*[a-z_]|\b__getattribute__\(|\b__dict__(\[[a-z_]|\.(items|values|get)\()"#,
    ),
    global_lookup: Pattern::new(
        r"\b(globals|locals|vars)\(\)|(^|[^.\w])(eval|exec)\(|\bsys\.modules\b|\bimport __main__",
    ),
    file_loading: Pattern::new(
        r"\b(import_module|__import__|iter_modules|walk_packages|spec_from_file_location|run_path|run_module)\(",
    ),
    subtype_search: Pattern::new(r"\b(__subclasses__|__init_subclass__)\b|^\s*class \w+\((type|(abc\.)?ABCMeta)\)"),
    outside_mark: Pattern::new(r"\bmetaclass\s*="),
    enclosure_mark: Pattern::new(r"\bmetaclass\s*=\s*[^Aa\s]"),
    plain_decorators: "staticmethod classmethod property dataclass",
    bases_reach: Visibility::Private,
    imports_files: true,
    type_bodies_run: true,
    defaults_run: true,
    attribute_kinds: &["decorator"],
    indents_blocks: true,
    ..Liveness::base()
};
