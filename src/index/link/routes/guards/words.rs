//! What the words of a name say of whether it guards anything.

use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::text::split_identifier;
use crate::index::frameworks::{Globs, Words};
use serde::Deserialize;

static WORDS: &Data<GuardWords> = embedded!("dictionaries/guards.yaml" as GuardWords);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GuardWords {
    access: Globs,
    incidental: Words,
    plumbing: Globs,
    demands: Words,
    questions: Words,
    demanded: Globs,
    refusals: Words,
    rejections: Words,
    halts: Words,
    redirects: Words,
    entries: Words,
    conditional: Globs,
    secrets: Globs,
    adapters: Words,
}

fn words(name: &str) -> impl Iterator<Item = String> {
    split_identifier(name).into_iter().map(str::to_ascii_lowercase)
}

pub fn is_about_access(name: &str) -> bool {
    words(name).any(|word| WORDS.access.fit(&word)) && !is_incidental(name)
}

fn is_incidental(name: &str) -> bool {
    words(name).any(|word| WORDS.incidental.has(&word))
}

pub fn is_halt(name: &str) -> bool {
    WORDS.halts.has(name) || is_redirect(name)
}

pub fn is_redirect(name: &str) -> bool {
    WORDS.redirects.has(name)
}

pub fn is_plumbing(name: &str) -> bool {
    words(name).any(|word| WORDS.plumbing.fit(&word)) || is_incidental(name)
}

/// Like `checkPermission` or `authorize`, which fail unless they pass.
pub fn is_demand(name: &str) -> bool {
    let mut words = words(name);
    match words.next() {
        Some(verb) if verb == "authorize" || verb == "authorise" => !is_incidental(name),
        Some(verb) => WORDS.demands.has(&verb) && words.any(|word| WORDS.demanded.fit(&word)),
        None => false,
    }
}

/// Like `canEdit` or `is_superuser`.
pub fn is_question(name: &str) -> bool {
    words(name).next().is_some_and(|verb| WORDS.questions.has(&verb)) || is_about_caller(name)
}

/// Like `is_editable_by?` or `isAdmin`: plainly a question of yes or no, and plainly about the caller.
pub fn asks_of_caller(name: &str) -> bool {
    let words: Vec<String> = words(name.trim_end_matches('?')).collect();
    let is_predicate = name.ends_with('?') || words.iter().take(2).any(|word| matches!(&**word, "is" | "has" | "can"));
    let is_for_someone = |pair: &[String]| pair[0].ends_with("ble") && matches!(&*pair[1], "by" | "to");
    // `canParse` may be about anything; `user.can_edit?` is told by what it is asked of.
    is_predicate && words.iter().any(|word| word != "can" && WORDS.demanded.fit(word))
        || words.windows(2).any(is_for_someone)
}

/// Whether a guard that is a class decides in a method of this name.
pub fn is_entry(name: &str) -> bool {
    WORDS.entries.has(name)
}

pub fn is_conditional(mark: &str) -> bool {
    WORDS.conditional.fit(mark)
}

pub fn is_about_caller(text: &str) -> bool {
    words(text).any(|word| WORDS.demanded.fit(&word))
}

/// Every site of every handler is asked, so this does not split names.
pub fn is_refusal(name: &str) -> bool {
    holds_any(name, &WORDS.refusals)
}

/// It turns a request away, and does not say that the caller is the reason.
pub fn is_rejection(name: &str) -> bool {
    holds_any(name, &WORDS.rejections)
}

fn holds_any(name: &str, words: &Words) -> bool {
    let holds = |word: &str| name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()));
    words.iter().any(holds)
}

/// Whether a text that is passed to something of this name may be a credential.
pub fn may_take_secret(name: &str) -> bool {
    words(name).any(|word| WORDS.secrets.fit(&word))
}

/// Like `Depends`, which only makes a guard of its argument.
pub fn is_adapter(name: &str) -> bool {
    WORDS.adapters.has(name)
}
