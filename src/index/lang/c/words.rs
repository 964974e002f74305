//! The classes of words that the shapes of declarations are made of.

use super::tokens::is_capitals;

pub fn is_primitive(word: &str) -> bool {
    matches!(word, "void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed" | "unsigned")
        || matches!(word, "bool" | "_Bool" | "auto")
}

pub fn is_record(word: &str) -> bool {
    matches!(word, "struct" | "class" | "union" | "enum")
}

pub fn is_specifier(word: &str) -> bool {
    matches!(word, "static" | "extern" | "inline" | "const" | "volatile" | "register" | "restrict" | "typedef")
        || matches!(word, "virtual" | "explicit" | "friend" | "mutable" | "typename" | "thread_local")
        || matches!(word, "constexpr" | "consteval" | "constinit")
}

pub fn is_keyword(word: &str) -> bool {
    is_primitive(word)
        || is_record(word)
        || is_specifier(word)
        || matches!(word, "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "default" | "goto")
        || matches!(word, "return" | "break" | "continue" | "try" | "catch" | "throw" | "new" | "delete")
        || matches!(word, "namespace" | "using" | "template" | "operator" | "public" | "protected" | "private")
        || matches!(word, "sizeof" | "alignof" | "decltype" | "typeof" | "offsetof" | "noexcept" | "static_assert")
        || matches!(word, "co_await" | "co_return" | "co_yield" | "concept" | "requires" | "final" | "override")
        || matches!(word, "and" | "or" | "not" | "asm" | "__asm__" | "__asm" | "__try" | "__except" | "__finally")
}

/// A compiler's own annotation.
pub fn is_attribute(word: &str) -> bool {
    matches!(word, "__attribute__" | "__attribute" | "__declspec" | "alignas" | "_Alignas" | "_Pragma")
}

/// Whether a name is spelt as macros and annotations are: `LIB_API`, `__init`, `_In_`.
pub fn is_macro(word: &str) -> bool {
    let is_reserved = matches!(word.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]);
    (is_capitals(word) || is_reserved || is_attribute(word)) && !word.contains(['"', '\'']) && !is_keyword(word)
}
