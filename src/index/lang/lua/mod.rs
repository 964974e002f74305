//! Lua.

mod annotations;
mod calls;
mod functions;
mod liveness;
mod locator;
mod statements;
mod tables;
mod variables;

use super::Language;
use super::traits::{Errors, Snippets, Traits};
use crate::base::embedded;
use crate::index::extract::{Grammar, Role};
use crate::index::facts::LiteralKind;
use crate::index::resolve::{Library, Policy, Rules};
use liveness::LIVENESS;

pub static LUA: Language = Language::new("lua", &["lua"], &GRAMMAR, &RULES, &LIVENESS, TRAITS);

static RULES: Rules = Rules::new(
    "lua",
    Policy { infers_results: true, global_namespace: true, ..Policy::BASE },
    embedded!("dictionaries/libraries/lua.yaml" as Library),
    locator::new,
);

static GRAMMAR: Grammar =
    Grammar { assignment_defines_fields: true, ..Grammar::new(|| tree_sitter_lua::LANGUAGE.into(), &[ROLES]) };

const ROLES: &[(&str, Role)] = &[
    ("comment", Role::Comment),
    ("chunk", Role::Statement(statements::chunk)),
    ("function_declaration", Role::Statement(functions::declaration)),
    ("function_definition", Role::Custom(|x, node| functions::lower(x, node, None, false))),
    ("variable_declaration", Role::Statement(variables::declaration)),
    ("assignment_statement", Role::Statement(variables::assignment)),
    ("block", Role::Block),
    ("if_statement", Role::Statement(statements::conditional)),
    ("for_statement", Role::Statement(statements::for_loop)),
    ("while_statement", Role::Loop),
    ("repeat_statement", Role::Loop),
    ("return_statement", Role::Statement(statements::returned)),
    ("break_statement", Role::Exit),
    ("goto_statement", Role::Exit),
    ("label_statement", Role::Skip),
    ("identifier", Role::Name),
    ("dot_index_expression", Role::Member { of: "table", name: "field" }),
    ("method_index_expression", Role::Member { of: "table", name: "method" }),
    ("bracket_index_expression", Role::Index { of: "table", key: "field" }),
    ("function_call", Role::Custom(calls::call)),
    ("parenthesized_expression", Role::Through),
    ("binary_expression", Role::Binary { left: "left", right: "right" }),
    ("unary_expression", Role::Unary),
    ("table_constructor", Role::Custom(tables::constructor)),
    ("string", Role::Custom(|x, node| x.literal(LiteralKind::Text, calls::content(node)))),
    ("number", Role::Literal(LiteralKind::Number)),
    ("true", Role::Literal(LiteralKind::Bool)),
    ("false", Role::Literal(LiteralKind::Bool)),
    ("nil", Role::Literal(LiteralKind::Null)),
];

const TRAITS: Traits = Traits {
    errors: Errors::Raised,
    tests_for_errors: true,
    has_specs: true,
    index_stems: &["init"],
    snippets: Snippets { empty_body: " end", surroundings: &["@\n", "local v = @\n"], ..Snippets::BASE },
    ..Traits::BASE
};
