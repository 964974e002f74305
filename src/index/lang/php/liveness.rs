//! How code is used in PHP without being named.

use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(
        r"(->|::)(\$\w+|\{[^}\n]*\})\(|\b(call_user_func\w*|method_exists|get_class_methods|getMethods?)\(|\[\$this,\s*[$\x22]",
    ),
    global_lookup: Pattern::new(r"\bcall_user_func\w*\(|\bnew \$|\b(class|function)_exists\(\s*[$\x22]|\beval\("),
    subtype_search: Pattern::new(r"\b(get_declared_classes|is_subclass_of|isSubclassOf|implementsInterface)\("),
    outside_mark: Pattern::new(r"\*\s*@([A-Z][\w\\]+|(Given|When|Then|required|api)\b)"),
    attribute_kinds: &["attribute_list"],
    ..Liveness::base()
};
