//! Small text helpers that several stages share.

use std::borrow::Cow;

pub fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{2fa1f}')
}

/// Whether a word is in a list that spaces separate, whatever its case.
pub fn is_among(word: &str, list: &str) -> bool {
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let Some(first) = word.first() else { return false };
    let starts_there = |at: usize| {
        (at == 0 || list[at - 1] == b' ')
            && list[at..].split(|&byte| byte == b' ').next().is_some_and(|known| known.eq_ignore_ascii_case(word))
    };
    memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), list).any(starts_there)
}

pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn has_chinese(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_chinese)
}

/// At most `limit` characters, the last being `…` if any were dropped.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    match text.char_indices().nth(limit.saturating_sub(1)) {
        Some((end, _)) if text[end..].chars().nth(1).is_some() => format!("{}…", text[..end].trim_end()),
        _ => text.to_owned(),
    }
}

/// The text with each run of white space turned into one space.
pub fn one_line(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// "1 file", "2 files"
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A file's name may hold line breaks or terminal escapes.
pub fn printable(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

/// A character that can steer a terminal, or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its tabs and line ends, a space for other controls that are white space, and `\u{fffd}` for the rest.
pub fn without_controls(text: &str) -> Cow<'_, str> {
    // The first bytes of all such characters. Without a branch, many bytes are tested at once.
    let is_suspect =
        |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2);
    let is_unwanted = |at: usize, c: char| is_control(c) && c != '\n' && c != '\t' && !text[at..].starts_with("\r\n");
    let has_suspect = text.bytes().fold(false, |found, byte| found | is_suspect(byte));
    if !has_suspect || !text.char_indices().any(|(at, c)| is_unwanted(at, c)) {
        return Cow::Borrowed(text);
    }
    let harmless = |(at, c): (usize, char)| match is_unwanted(at, c) {
        true if c.is_whitespace() => ' ',
        true => char::REPLACEMENT_CHARACTER,
        false => c,
    };
    text.char_indices().map(harmless).collect()
}

/// "a, b and 3 more"
pub fn first_of(items: &[String], shown: usize) -> String {
    let more = if items.len() > shown { format!(" and {} more", items.len() - shown) } else { String::new() };
    items[..items.len().min(shown)].join(", ") + &more
}

/// The words of an identifier as written: `parseHTTPHeader_v2` gives `parse`, `HTTP`, `Header`, `v`, `2`.
/// A run of Chinese is one word.
pub fn split_identifier(name: &str) -> Vec<&str> {
    #[derive(Clone, Copy, PartialEq)]
    enum Class {
        Upper,
        Lower,
        Digit,
        Chinese,
        Gap,
    }
    let class = |c: char| match c {
        'a'..='z' => Class::Lower,
        'A'..='Z' => Class::Upper,
        '0'..='9' => Class::Digit,
        '\0'..='\x7f' => Class::Gap,
        _ if c.is_uppercase() => Class::Upper,
        _ if c.is_numeric() => Class::Digit,
        _ if is_chinese(c) => Class::Chinese,
        _ if c.is_alphabetic() => Class::Lower,
        _ => Class::Gap,
    };
    let (mut words, mut start, mut previous) = (Vec::with_capacity(6), 0, Class::Gap);
    for (at, c) in name.char_indices().chain([(name.len(), ' ')]) {
        let current = class(c);
        let starts_word = match (previous, current) {
            (Class::Upper, Class::Lower) => false,
            (Class::Upper, Class::Upper) => {
                let mut rest = name[at..].chars().skip(1);
                let (next, after) = (rest.next(), rest.next());
                let is_plural = next == Some('s') && after.is_none_or(|c| !c.is_lowercase());
                next.is_some_and(char::is_lowercase) && !is_plural
            }
            _ => previous != current,
        };
        if starts_word {
            if previous != Class::Gap {
                words.push(&name[start..at]);
            }
            start = at;
        }
        previous = current;
    }
    words
}

/// In lower case and without an English plural ending; fit for comparing, not for showing.
pub fn singular(word: &str) -> String {
    let word = word.to_lowercase();
    if let Some(root) = word.strip_suffix("ies").filter(|root| root.len() > 2) {
        return format!("{root}y");
    }
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let cut = match () {
        () if ends_with_any(&["sses", "xes", "tches", "shes"]) => 2,
        () if word.len() > 3 && word.ends_with('s') && !ends_with_any(&["ss", "us", "sis"]) => 1,
        () => 0,
    };
    word[..word.len() - cut].to_owned()
}

/// The words of a name, each made [`singular`].
pub fn key_words(name: &str) -> Vec<String> {
    split_identifier(name).into_iter().map(singular).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_is_among_others() {
        let is_listed = |word: &&str| is_among(word, "forget getter Get set");
        let found: Vec<&str> =
            ["get", "SET", "forget", "ge", "et", "get set", ""].into_iter().filter(is_listed).collect();
        assert_eq!(found, ["get", "SET", "forget"]);
    }

    #[test]
    fn identifiers_split_at_case_digits_and_separators() {
        assert_eq!(split_identifier("parseHTTPHeader_v2"), ["parse", "HTTP", "Header", "v", "2"]);
        assert_eq!(split_identifier("__userIDs"), ["user", "IDs"]);
        assert_eq!(split_identifier("get桌号ById"), ["get", "桌号", "By", "Id"]);
    }

    #[test]
    fn shortening_cuts_between_characters() {
        assert_eq!(shorten("计算购物车总价", 4), "计算购…");
        assert_eq!(shorten("计算购物", 4), "计算购物");
    }
}
