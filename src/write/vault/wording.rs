//! The few sentences that the writer itself puts into the vault, in each language.

use super::Subject;
use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::locale::Locale;
use crate::base::paths;
use crate::base::phrases::Phrases;

static PHRASES: &Data<Phrases> = embedded!("dictionaries/phrases/vault.yaml" as Phrases);

/// A name or path as inline code, whatever it holds.
fn code(text: &str) -> String {
    format!("`{}`", crate::base::text::one_line(text).replace('`', "'").replace("<%", "<\u{200b}%"))
}

fn name(subject: &Subject) -> String {
    code(if subject.qualified_name.is_empty() { &subject.path } else { &subject.qualified_name })
}

pub(super) fn guest_title(locale: Locale, subject: &Subject) -> String {
    PHRASES.wording(locale).say("guest_title", &[("name", &name(subject))])
}

pub(super) fn orphan(locale: Locale, from: &str, subject: Option<&Subject>) -> String {
    let wording = PHRASES.wording(locale);
    let name = subject.map_or_else(|| code(paths::stem(from)), name);
    let placed = match subject.filter(|subject| !subject.qualified_name.is_empty()) {
        Some(symbol) => wording.say("name_in_file", &[("name", &name), ("file", &code(&symbol.path))]),
        None => name.clone(),
    };
    let title = wording.say("orphan_title", &[("name", &name)]);
    let body = wording.say("orphan", &[("page", &code(from)), ("subject", &placed)]);
    format!("{title}\n\n{body}")
}

pub(super) fn redirect(locale: Locale, from: &str, link: &str) -> String {
    let body = PHRASES.wording(locale).say("redirect", &[("link", &link)]);
    format!("# {}\n\n{body}", code(paths::stem(from)))
}

pub(super) fn rescue(locale: Locale, from: &str) -> String {
    let wording = PHRASES.wording(locale);
    let title = wording.say("rescue_title", &[("page", &code(from))]);
    format!("{title}\n\n{}", wording.text("rescue"))
}
