//! Splits C text into tokens, for the work that the parser cannot do.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Literal,
    Sign,
    /// A whole preprocessor line, without a comment at its end.
    Directive,
}

#[derive(Clone, Copy)]
pub struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub start: usize,
}

impl<'s> Token<'s> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }
}

/// A directive's name and the text after it.
pub fn directive(line: &str) -> (&str, &str) {
    let (name, rest) = split_word(line.trim_start().trim_start_matches('#').trim_start());
    (name, rest.trim())
}

/// The word that `text` starts with, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !is_word_byte(byte)).unwrap_or(text.len()))
}

/// Macros are named in capitals by convention.
pub fn is_capitals(word: &str) -> bool {
    word.len() > 1 && word.bytes().any(|it| it.is_ascii_uppercase()) && !word.bytes().any(|it| it.is_ascii_lowercase())
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// Comments are left out.
pub struct Tokens<'s> {
    text: &'s str,
    at: usize,
    in_directive: bool,
}

impl<'s> Tokens<'s> {
    pub fn of_file(text: &'s str) -> Self {
        Self { text, at: 0, in_directive: false }
    }

    /// Ends with the line; `#` is a sign like any other.
    pub fn of_directive(text: &'s str) -> Self {
        Self { text, at: 0, in_directive: true }
    }

    fn skip_space(&mut self) -> Option<&'s [u8]> {
        loop {
            let rest = self.text.as_bytes().get(self.at..)?;
            self.at += match rest {
                [] => return None,
                [b'\n', ..] if self.in_directive => return None,
                [b'\\', b'\n', ..] => 2,
                [b'/', b'/', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
                [b'/', b'*', inner @ ..] => {
                    memchr::memchr_iter(b'/', inner).find(|&at| at > 0 && inner[at - 1] == b'*')? + 3
                }
                [..=b' ', ..] => 1,
                _ => return Some(rest),
            };
        }
    }
}

impl<'s> Iterator for Tokens<'s> {
    type Item = Token<'s>;

    fn next(&mut self) -> Option<Token<'s>> {
        let (bytes, start) = (self.skip_space()?, self.at);
        let rest = self.text.get(start..)?;
        let (kind, len) = match bytes {
            [b'#', ..] if !self.in_directive => {
                (Kind::Directive, Tokens::of_directive(rest).last().map_or(1, |last| last.end()))
            }
            [b'"' | b'\'', ..] => (Kind::Literal, quoted_len(bytes)),
            [b'0'..=b'9', ..] => {
                let is_part = |&&byte: &&u8| is_word_byte(byte) || matches!(byte, b'.' | b'\'');
                (Kind::Literal, bytes.iter().take_while(is_part).count())
            }
            [b':', b':', ..] | [b'-', b'>', ..] | [b'#', b'#', ..] | [b'=' | b'!', b'=', ..] => (Kind::Sign, 2),
            _ => match split_word(rest) {
                ("", _) => (Kind::Sign, 1),
                (prefix @ ("R" | "LR" | "uR" | "UR" | "u8R"), after) if after.starts_with('"') => {
                    (Kind::Literal, prefix.len() + raw_len(after))
                }
                (word, _) => (Kind::Word, word.len()),
            },
        };
        self.at += len;
        Some(Token { kind, text: rest.get(..len)?, start })
    }
}

/// An unclosed quote ends with its line.
fn quoted_len(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => return at,
            b'\\' => at += 2,
            _ if byte == bytes[0] => return at + 1,
            _ => at += 1,
        }
    }
    bytes.len()
}

/// `"tag( ... )tag"`.
fn raw_len(text: &str) -> usize {
    let Some(open) = text.bytes().take(18).position(|byte| byte == b'(') else { return quoted_len(text.as_bytes()) };
    let close = format!("){}\"", &text[1..open]);
    text.find(&close).map_or(text.len(), |at| at + close.len())
}

/// For each opening bracket, the position of its partner, or the number of tokens if it has none. For
/// any other token, its own position.
pub fn partners(tokens: &[Token]) -> Vec<usize> {
    let (mut partners, mut open) = ((0..tokens.len()).collect::<Vec<_>>(), Vec::<usize>::new());
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Sign) {
        match token.text {
            "(" | "[" | "{" => {
                partners[at] = tokens.len();
                open.push(at);
            }
            ")" | "]" => {
                open.pop_if(|last| tokens[*last].text != "{").into_iter().for_each(|last| partners[last] = at);
            }
            // A brace also ends the brackets that were left open inside it.
            "}" => {
                while let Some(last) = open.pop() {
                    partners[last] = at;
                    if tokens[last].text == "{" {
                        break;
                    }
                }
            }
            _ => {}
        }
    }
    partners
}
