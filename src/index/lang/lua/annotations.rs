//! The types in language-server comments: `---@class Cart`, `---@param cart Cart`, `---@return Cart[]`.

use crate::index::extract::Extractor;
use crate::index::facts::{Expr, ExprId, Space};

/// The word that follows `words` at the start of a line of `doc`.
pub fn word_after<'d>(doc: &'d str, words: &[&str]) -> Option<&'d str> {
    doc.lines().find_map(|line| {
        let mut found = line.split_whitespace();
        words.iter().all(|&word| found.next().map(|it| it.trim_end_matches('?')) == Some(word)).then(|| found.next())?
    })
}

/// Whether a capitalised word more likely opens a description.
fn starts_sentence(x: &Extractor, word: &str) -> bool {
    const OPENERS: &str =
        "A All An Any Boolean Either Function If List New Number One Optional Some String Table The This True Whether";
    OPENERS.split(' ').any(|opener| opener == word) && x.find_binding(word.into()).is_none()
}

/// The type that follows `words`. Older tools put prose there, so the name must look like a class's.
pub fn written(x: &mut Extractor, doc: &str, words: &[&str]) -> ExprId {
    let word = word_after(doc, words).unwrap_or_default().trim_end_matches("|nil").trim_end_matches('?');
    let name = word.trim_end_matches("[]");
    let is_name = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '.')) && !name.ends_with('.');
    let is_class = name.contains('.') || name.starts_with(char::is_uppercase) && !starts_sentence(x, name);
    if !is_name || !is_class {
        return ExprId::UNKNOWN;
    }
    let class = x.quiet_name(Space::Type, name.into());
    if name == word {
        return class;
    }
    let list = x.add(Expr::Builtin("list".into()));
    x.generic(list, &[class])
}
