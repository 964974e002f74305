//! Python.

mod definitions;
mod expressions;
mod fixtures;
mod imports;
mod layout;
mod liveness;
mod locator;
mod models;
mod statements;

use super::Language;
use super::traits::{Errors, Snippets, Start, Traits};
use crate::base::embedded;
use crate::index::extract::{Grammar, Role, StandIn};
use crate::index::facts::LiteralKind;
use crate::index::resolve::{Library, Policy, Rules};
use liveness::LIVENESS;

pub static PYTHON: Language =
    Language::new("python", &["py", "pyi", "pyw", "wsgi"], &GRAMMAR, &RULES, &LIVENESS, TRAITS);

static RULES: Rules = Rules::new(
    "python",
    Policy {
        class_body_sees_members: true,
        sees_later_variables: true,
        assignment_narrows: true,
        infers_results: true,
        iterator_methods: &["__iter__", "__aiter__"],
        ..Policy::BASE
    },
    embedded!("dictionaries/libraries/python.yaml" as Library),
    locator::new,
);

static GRAMMAR: Grammar = Grammar {
    assignment_declares: true,
    assignment_defines_fields: true,
    tests_narrow: true,
    newer_syntax: NEWER_SYNTAX,
    unseen_faults: layout::faults,
    ..Grammar::new(|| tree_sitter_python::LANGUAGE.into(), &[ROLES])
};

const NEWER_SYNTAX: &[StandIn] = &[
    // The default of a type parameter.
    (r"\b(?:type|class|def) \w+\[[^=\n]*?(= *[\w.]+(?:\[[^\[\]]*\])?) *[,\]]", " "),
];

const ROLES: &[(&str, Role)] = &[
    ("comment", Role::Comment),
    ("module", Role::Statement(definitions::module)),
    ("class_definition", Role::Statement(definitions::class)),
    ("function_definition", Role::Statement(definitions::function)),
    ("decorator", Role::Skip),
    ("lambda", Role::Custom(definitions::lambda)),
    ("type_alias_statement", Role::Statement(definitions::type_alias)),
    ("import_statement", Role::Statement(imports::import)),
    ("import_from_statement", Role::Statement(imports::import_from)),
    ("future_import_statement", Role::Skip),
    ("global_statement", Role::Statement(statements::outer_names)),
    ("nonlocal_statement", Role::Statement(statements::outer_names)),
    ("assignment", Role::Custom(statements::assignment)),
    ("augmented_assignment", Role::Assign { left: "left", right: "right" }),
    ("named_expression", Role::Assign { left: "name", right: "value" }),
    ("delete_statement", Role::Update),
    ("if_statement", Role::Statement(statements::conditional)),
    ("assert_statement", Role::Statement(statements::assertion)),
    ("for_statement", Role::Each { target: "left", of: "right", body: "body|alternative" }),
    ("while_statement", Role::Loop),
    ("try_statement", Role::Try),
    ("except_clause", Role::Statement(statements::handler)),
    ("finally_clause", Role::Cleanup),
    ("with_item", Role::Statement(statements::with_item)),
    ("match_statement", Role::Switch { subject: "subject" }),
    ("case_clause", Role::Custom(statements::case)),
    ("return_statement", Role::Return),
    ("raise_statement", Role::Raise),
    ("break_statement", Role::Exit),
    ("continue_statement", Role::Exit),
    ("yield", Role::Statement(statements::yielded)),
    ("identifier", Role::Name),
    ("attribute", Role::Member { of: "object", name: "attribute" }),
    ("dotted_name", Role::Custom(expressions::dotted_name)),
    ("call", Role::Custom(expressions::call)),
    ("keyword_argument", Role::Named { name: "name", value: "value" }),
    ("subscript", Role::Custom(expressions::subscript)),
    ("await", Role::Unwrap),
    ("parenthesized_expression", Role::Through),
    ("as_pattern_target", Role::Through),
    ("interpolation", Role::Only("expression")),
    ("conditional_expression", Role::Choice { condition: "1", then: "0", otherwise: "2" }),
    ("boolean_operator", Role::Binary { left: "left", right: "right" }),
    ("binary_operator", Role::Custom(expressions::binary)),
    ("comparison_operator", Role::Custom(expressions::comparison)),
    ("not_operator", Role::Unary),
    ("string", Role::Custom(expressions::string)),
    ("concatenated_string", Role::Custom(expressions::adjacent_strings)),
    ("integer", Role::Literal(LiteralKind::Number)),
    ("float", Role::Literal(LiteralKind::Number)),
    ("true", Role::Literal(LiteralKind::Bool)),
    ("false", Role::Literal(LiteralKind::Bool)),
    ("none", Role::Literal(LiteralKind::Null)),
    ("list", Role::Custom(expressions::list)),
    ("list_splat", Role::Custom(expressions::splat)),
    ("set", Role::List),
    ("list_pattern", Role::List),
    ("tuple", Role::Tuple),
    ("tuple_pattern", Role::Tuple),
    ("pattern_list", Role::Tuple),
    ("expression_list", Role::Tuple),
    ("dictionary", Role::Table),
    ("pair", Role::Pair { key: "key", value: "value" }),
    ("list_comprehension", Role::Custom(expressions::comprehension)),
    ("set_comprehension", Role::Custom(expressions::comprehension)),
    ("dictionary_comprehension", Role::Custom(expressions::comprehension)),
    ("generator_expression", Role::Custom(expressions::comprehension)),
    ("type", Role::Type),
    ("generic_type", Role::Generic { base: "0", arguments: "@type_parameter" }),
    ("union_type", Role::Either),
    ("member_type", Role::Member { of: "0", name: "-1" }),
];

const TRAITS: Traits = Traits {
    decorators_wrap: true,
    errors: Errors::Raised,
    constructs_by_call: true,
    index_stems: &["__init__"],
    start,
    snippets: Snippets { empty_body: ": pass", ..Snippets::BASE },
    ..Traits::BASE
};

fn start(path: &str, _has_manifest: bool) -> Option<Start> {
    use crate::base::paths;
    match paths::stem(path) {
        "__main__" => {
            let module = paths::folder(path).trim_start_matches("src/").replace('/', ".");
            Some(Start { command: "python -m", argument: Some(module) })
        }
        "main" | "app" => Some(Start { command: "python", argument: Some(path.into()) }),
        _ => None,
    }
}
