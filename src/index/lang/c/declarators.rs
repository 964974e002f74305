//! Reads declarators, which wrap a name in pointers, arrays and parameter lists.

use super::is_header;
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{DefFlags, Name, SymbolKind, Visibility};

#[derive(Clone, Copy, Default)]
pub struct Declarator<'t> {
    pub name: Option<Node<'t>>,
    /// The node with the parameter list, if it declares a function.
    pub function: Option<Node<'t>>,
    /// The same, if it declares a pointer to a function.
    pub pointee: Option<Node<'t>>,
    /// It is a pointer, a reference or an array.
    pub is_indirect: bool,
    pub value: Option<Node<'t>>,
}

impl<'t> Declarator<'t> {
    pub fn of(node: impl Into<Option<Node<'t>>>) -> Self {
        let (mut found, mut next) = (Self::default(), node.into());
        while let Some(node) = next {
            next = match node.kind() {
                "init_declarator" => {
                    found.value = node.field("value");
                    node.field("declarator")
                }
                "function_declarator" | "abstract_function_declarator" => {
                    found.function = Some(node);
                    node.field("declarator")
                }
                "attributed_declarator" => node.first(),
                "parenthesized_declarator" | "abstract_parenthesized_declarator" | "variadic_declarator" => node.last(),
                "structured_binding_declarator" => return Self { name: Some(node), ..found },
                kind if kind.ends_with("_declarator") => {
                    found.is_indirect = true;
                    found.pointee = found.function.take().or(found.pointee);
                    node.field("declarator").or(node.last().filter(|_| kind.contains("reference")))
                }
                _ => {
                    let cast = node.descendants().find(|it| it.is("operator_cast"));
                    let function = cast.and_then(|cast| Self::of(cast.field("declarator")).function);
                    return Self { name: Some(node), function: function.or(found.function), ..found };
                }
            };
        }
        found
    }
}

/// Whether a declaration is written with this specifier or qualifier.
pub fn has_word(node: Node, word: &str) -> bool {
    node.tokens().any(|token| token.text() == word && token.field_name().is_empty())
}

/// The `template <...>` heads around a declaration, innermost first.
pub fn templates<'t>(node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    std::iter::successors(node.parent(), |it| it.parent()).take_while(|it| it.is("template_declaration"))
}

pub fn type_parameters(x: &mut Extractor, list: Option<Node>) {
    for parameter in list.into_iter().flat_map(Node::children) {
        let declared = Declarator::of(parameter.field("declarator")).name;
        let name = declared.or(parameter.field("name")).or(parameter.last().filter(|it| it.is("type_identifier")));
        // One with no name still has its position.
        x.type_parameter(name.unwrap_or(parameter).name(), &[]);
    }
}

/// A definition with the doc comment of its outermost node, and the visibility that its place gives it.
pub fn definition<'t>(x: &Extractor, node: Node<'t>, name: impl Into<Name>, kind: SymbolKind) -> Definition<'t> {
    let mut around = std::iter::successors(node.parent(), |it| it.parent());
    let is_wrapper = |it: &Node| matches!(it.kind(), "template_declaration" | "linkage_specification");
    let outer = around.clone().take_while(is_wrapper).last().unwrap_or(node);
    let (is_member, is_static) = (x.scope_kind().holds_members(), has_word(node, "static"));
    let is_linked = !is_static && (kind.is_callable() || kind.is_value());
    let is_private = !is_member
        && !is_header(x)
        && (!is_linked || around.any(|it| it.is("namespace_definition") && it.field("name").is_none()));
    let visibility = match () {
        () if is_private => Visibility::Private,
        () if is_static && !is_member => Visibility::Internal,
        () => Visibility::Public,
    };
    let flags = if is_static && is_member { DefFlags::STATIC } else { DefFlags::empty() };
    Definition { outer, visibility, flags, ..Definition::new(node, name, kind) }
}

/// Defines something that its own name does not lead to.
pub fn define_unnamed(x: &mut Extractor, definition: Definition) -> crate::index::facts::DefId {
    let name = definition.name;
    let def = x.define(Definition { name: "(unnamed)".into(), ..definition });
    (x.facts[def].name, x.facts[def].qualified) = (name, x.qualify(&name));
    def
}
