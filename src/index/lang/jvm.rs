//! What the languages of the Java virtual machine share.

use crate::base::embedded;
use crate::index::resolve::{Library, Policy, Rules};

pub const POLICY: Policy = Policy {
    implicit_receiver: true,
    types_apart: true,
    functions_are_not_values: true,
    overloads: true,
    checks_arity: true,
    globs_skip_namespaces: true,
    global_namespace: true,
    accessor_prefixes: &["get", "is", "set"],
    iterator_methods: &["iterator"],
    ..Policy::BASE
};

pub const fn rules(policy: Policy) -> Rules {
    Rules::new("jvm", policy, embedded!("dictionaries/libraries/jvm.yaml" as Library), super::packages::locator)
}
