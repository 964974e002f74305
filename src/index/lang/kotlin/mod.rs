//! Kotlin.

mod classes;
mod context;
mod expressions;
mod functions;
mod liveness;
mod statements;
mod types;

use super::traits::{Snippets, Traits};
use super::{Language, jvm};
use crate::index::extract::{Grammar, Role, StandIn};
use crate::index::facts::LiteralKind;
use crate::index::resolve::{Policy, Rules};
use liveness::LIVENESS;

pub static KOTLIN: Language = Language::new("kotlin", &["kt", "kts"], &GRAMMAR, &RULES, &LIVENESS, TRAITS);

static RULES: Rules = jvm::rules(Policy {
    closures_take_receivers: true,
    infers_results: true,
    calls_skip_plain_values: true,
    extends_libraries: true,
    extensions_implement_alone: true,
    function_callers: &["invoke"],
    ..jvm::POLICY
});

static GRAMMAR: Grammar = Grammar {
    prepare: context::prepare,
    newer_syntax: NEWER_SYNTAX,
    blocks_have_values: true,
    tests_narrow: true,
    ..Grammar::new(|| tree_sitter_kotlin_sg::LANGUAGE.into(), &[ROLES])
};

const BINARY: Role = Role::Binary { left: "0", right: "1" };

const NEWER_SYNTAX: &[StandIn] = &[
    // An annotation before a function type is taken for one with arguments.
    (r"[:(<,=]\s*(@[A-Z]\w*) +\(", " "),
    // An explicit backing field is read as the property's first value.
    (r"\bval [^=\n{]+\n\s*(field(?::[^=\n]+)?) =", " "),
    // A function without a body needs a line break or a `;` before the end of its interface.
    (r"\bfun [^\n{}=]*( )\}", ";"),
];

const ROLES: &[(&str, Role)] = &[
    ("line_comment", Role::Comment),
    ("multiline_comment", Role::Comment),
    ("source_file", Role::Statement(classes::file)),
    ("ERROR", Role::Statement(classes::file)),
    ("file_annotation", Role::Skip),
    ("package_header", Role::Skip),
    ("import_header", Role::Statement(classes::import)),
    ("class_declaration", Role::Statement(classes::class)),
    ("object_declaration", Role::Statement(classes::class)),
    ("companion_object", Role::Statement(classes::companion)),
    ("enum_entry", Role::Statement(classes::enum_entry)),
    ("object_literal", Role::Custom(classes::object_literal)),
    ("type_alias", Role::Statement(types::alias)),
    ("function_declaration", Role::Statement(functions::function)),
    ("secondary_constructor", Role::Statement(functions::function)),
    ("constructor_delegation_call", Role::Statement(functions::constructor_call)),
    ("property_declaration", Role::Statement(functions::property)),
    ("destructuring_declaration", Role::Statement(functions::property)),
    ("getter", Role::Skip),
    ("setter", Role::Skip),
    ("lambda_literal", Role::Custom(functions::lambda)),
    ("anonymous_function", Role::Custom(functions::anonymous)),
    ("annotated_lambda", Role::Only("-1")),
    ("modifiers", Role::Skip),
    ("annotation", Role::Skip),
    ("statements", Role::Block),
    ("control_structure_body", Role::Through),
    ("assignment", Role::Statement(statements::assignment)),
    ("if_expression", Role::Custom(statements::conditional)),
    ("when_expression", Role::Custom(statements::when)),
    ("for_statement", Role::Statement(statements::each)),
    ("while_statement", Role::Loop),
    ("do_while_statement", Role::Loop),
    ("try_expression", Role::Try),
    ("catch_block", Role::Handler { name: "@simple_identifier", caught: "@user_type" }),
    ("finally_block", Role::Cleanup),
    ("jump_expression", Role::Statement(statements::jump)),
    ("simple_identifier", Role::Name),
    ("interpolated_identifier", Role::Name),
    ("this_expression", Role::Custom(expressions::this)),
    ("super_expression", Role::Custom(expressions::superclass)),
    ("navigation_expression", Role::Custom(expressions::chain)),
    ("indexing_expression", Role::Custom(expressions::chain)),
    ("directly_assignable_expression", Role::Custom(expressions::chain)),
    ("call_expression", Role::Custom(expressions::call)),
    ("infix_expression", Role::Custom(expressions::infix)),
    ("value_argument", Role::Custom(expressions::argument)),
    ("callable_reference", Role::Custom(expressions::callable_reference)),
    ("prefix_expression", Role::Custom(expressions::unary)),
    ("postfix_expression", Role::Custom(expressions::unary)),
    ("check_expression", Role::Custom(expressions::check)),
    ("as_expression", Role::Cast { value: "0", to: "-1" }),
    ("additive_expression", BINARY),
    ("multiplicative_expression", BINARY),
    ("comparison_expression", BINARY),
    ("equality_expression", BINARY),
    ("conjunction_expression", BINARY),
    ("disjunction_expression", BINARY),
    ("elvis_expression", BINARY),
    ("parenthesized_expression", Role::Through),
    ("spread_expression", Role::Through),
    ("when_condition", Role::Through),
    ("collection_literal", Role::List),
    ("string_literal", Role::Literal(LiteralKind::Text)),
    ("character_literal", Role::Custom(super::members::character)),
    ("integer_literal", Role::Literal(LiteralKind::Number)),
    ("long_literal", Role::Literal(LiteralKind::Number)),
    ("hex_literal", Role::Literal(LiteralKind::Number)),
    ("real_literal", Role::Literal(LiteralKind::Number)),
    ("boolean_literal", Role::Literal(LiteralKind::Bool)),
    ("null_literal", Role::Literal(LiteralKind::Null)),
    ("type_identifier", Role::TypeName),
    ("user_type", Role::Custom(types::named)),
    ("function_type", Role::Custom(types::function)),
    ("nullable_type", Role::Only("0")),
    ("not_nullable_type", Role::Only("@user_type")),
    ("parenthesized_type", Role::Only("-1")),
    ("receiver_type", Role::Only("-1")),
    ("type_projection", Role::Only("-1")),
];

const TRAITS: Traits = Traits {
    names_base_constructors: true,
    constructs_by_call: true,
    runs_top_level: false,
    has_specs: true,
    snippets: Snippets { surroundings: &["@\n", "class C {\n@\n}\n", "fun f() {\n@\n}\n"], ..Snippets::BASE },
    ..Traits::BASE
};
