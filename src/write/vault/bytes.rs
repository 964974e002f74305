//! Pages that are not all UTF-8, as an editor with another encoding leaves them.
//!
//! A guess at a few stray bytes may be wrong, so it is only ever shown. What is written back holds
//! the bytes themselves, which meanwhile travel as characters from the end of the private use area.

use crate::base::encoding::{self, Encoding};
use std::borrow::Cow;

/// The character that stands for the byte 0, were that ever stray.
const STAND_INS: u32 = 0x10_ff00;
/// The first byte of every stand-in.
const LEAD: u8 = 0xf4;

pub(super) fn is_stand_in(character: char) -> bool {
    u32::from(character) >= STAND_INS + 0x80
}

fn has_stand_in(text: &str) -> bool {
    memchr::memchr(LEAD, text.as_bytes()).is_some() && text.contains(is_stand_in)
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Text to be changed, from which [`from_text`] gives the same bytes. UTF-16 becomes UTF-8.
pub(super) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    if is_utf16(bytes) {
        return encoding::decode(bytes);
    }
    if let Ok(text) = str::from_utf8(bytes)
        && !has_stand_in(text)
    {
        return Cow::Borrowed(text);
    }
    let stand_in = |&byte: &u8| char::from_u32(STAND_INS + u32::from(byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_stand_in(character) {
                text.extend(character.to_string().as_bytes().iter().filter_map(stand_in));
            } else {
                text.push(character);
            }
        }
        text.extend(chunk.invalid().iter().filter_map(stand_in));
    }
    Cow::Owned(text)
}

pub(super) fn from_text(text: &str) -> Cow<'_, [u8]> {
    if !has_stand_in(text) {
        return Cow::Borrowed(text.as_bytes());
    }
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        if is_stand_in(character) {
            bytes.push((u32::from(character) - STAND_INS) as u8);
        } else {
            bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    Cow::Owned(bytes)
}

/// Text to be shown. We write UTF-8 whatever a person's lines are in, so only theirs are guessed at.
pub fn readable(bytes: &[u8]) -> Cow<'_, str> {
    if is_utf16(bytes) || str::from_utf8(bytes).is_ok() {
        return encoding::decode(bytes);
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let theirs: Vec<u8> = lines().filter(|line| str::from_utf8(line).is_err()).flatten().copied().collect();
    let (_, guess) = Encoding::GUESS.decode(&theirs);
    let text = lines().map(|line| str::from_utf8(line).map_or_else(|_| guess.decode(line).0, Cow::Borrowed));
    Cow::Owned(text.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back() {
        let samples: [&[u8]; 4] = [b"caf\xe9", b"\xe4\xb8\xad\xe4\xb8", "\u{10ffe9}".as_bytes(), b"\xf4\x8f\xbf \xff"];
        for bytes in samples {
            assert_eq!(from_text(&to_text(bytes)), bytes);
        }
    }
}
