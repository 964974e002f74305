//! How code is used in Rust without being named.

use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(PASTING),
    global_lookup: Pattern::new(PASTING),
    macro_call: Pattern::new(r"^[\w:]+!\s*(\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\])"),
    outside_mark: Pattern::new(r"\bextern\b|^\s*[\w:]+!"),
    enclosure_mark: Pattern::new(r"\bextern\b|\w!\s*[{(\[]|^\s*#\[(\w+::|[^acd\s]|a[^l]|c[^f]|d[^o])\w*"),
    plain_decorators: "inline always never cold must_use derive Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd \
        Serialize Deserialize",
    values_run: false,
    attribute_kinds: &["attribute_item"],
    binding_comments: &["///", "/**"],
    escapes_warning: |def| def.name.starts_with('_'),
    may_drop_import: Some(|import| is_no_trait(import.name)),
    imports_lend_methods: true,
    ..Liveness::base()
};

const PASTING: &str = r"\b(paste|concat_idents|format_ident)!";

/// A module, a function, a macro or a common type.
fn is_no_trait(name: &str) -> bool {
    const COMMON_TYPES: &str = "Arc BTreeMap BTreeSet BinaryHeap BufReader BufWriter Cell Command Cow Duration File HashMap \
        HashSet Instant Mutex Ordering Path PathBuf Range Rc RefCell RwLock SystemTime VecDeque";
    name.starts_with(char::is_lowercase) || COMMON_TYPES.split_whitespace().any(|common| common == name)
}
