//! Bytes in any common encoding to UTF-8 with `\n` line ends and no BOM.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file decides whether it is text.
const SAMPLE: usize = 8192;

/// With fewer bytes outside ASCII than this, the detector takes GBK for Korean or Japanese.
const ENOUGH_TO_DETECT: usize = 60;

/// `None` for binary data.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let wide = || unmarked_utf16(&bytes).map(|encoding| (encoding, 0));
    let text = match Encoding::for_bom(&bytes).or_else(wide) {
        Some((encoding, bom)) => encoding.decode_without_bom_handling(&bytes[bom..]).0.into_owned(),
        None => match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) if is_binary(error.as_bytes(), 0) => return None,
            Err(error) => legacy_encoding(error.as_bytes()).decode_without_bom_handling(error.as_bytes()).0.into(),
        },
    };
    // Valid text may hold a stray NUL in a string literal.
    (!is_binary(text.as_bytes(), 2)).then(|| with_plain_line_ends(text))
}

/// The encoding in which [`decode`] reads these bytes, and the length of their BOM.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    let narrow = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { legacy_encoding(bytes) };
    Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_utf16(bytes).unwrap_or_else(narrow), 0))
}

fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE)]
}

fn is_binary(bytes: &[u8], tolerated_nuls: usize) -> bool {
    let sample = sample(bytes);
    let controls = sample.iter().filter(|&&byte| byte < 9 || (14..27).contains(&byte)).count();
    controls * 20 > sample.len() || memchr::memchr_iter(0, sample).count() > tolerated_nuls
}

/// Source code is mostly ASCII, so in UTF-16 every other byte is mostly zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = sample(bytes);
    let (odd, even) = memchr::memchr_iter(0, sample).fold((0, 0), |(odd, even), at| (odd + at % 2, even + 1 - at % 2));
    let is_wide = |zeros: usize, others: usize| zeros * 4 > sample.len() && others * 10 <= zeros;
    is_wide(odd, even).then_some(UTF_16LE).or(is_wide(even, odd).then_some(UTF_16BE))
}

fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let (valid, invalid) = bytes.utf8_chunks().fold((0, 0), |(valid, invalid), chunk| {
        (valid + chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count(), invalid + chunk.invalid().len())
    });
    if valid > invalid * 8 {
        return UTF_8;
    }
    if let Some(declared) = declared_encoding(bytes) {
        return declared;
    }
    if valid + invalid < ENOUGH_TO_DETECT && is_common_chinese(bytes) {
        return GB18030;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// The `coding: gbk` comment of Python, Ruby and editors.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let encoding = sample(bytes).split(|&byte| byte == b'\n').take(2).find_map(|line| {
        let rest = &line[memchr::memmem::find(line, b"coding")? + "coding".len()..];
        let rest = rest.strip_prefix(b":").or(rest.strip_prefix(b"="))?.trim_ascii_start();
        let label = rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"-_".contains(byte)).next()?;
        if label == b"cp936" { Some(GB18030) } else { Encoding::for_label_no_replacement(label) }
    });
    encoding.filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible())
}

/// Whether all bytes outside ASCII pair up as GB2312 does: punctuation or a Chinese character.
fn is_common_chinese(bytes: &[u8]) -> bool {
    let is_character = |pair: &[u8]| matches!(pair, [0xa1..=0xa3 | 0xb0..=0xf7, 0xa1..=0xfe]);
    bytes.split(u8::is_ascii).all(|run| run.chunks(2).all(is_character))
}

fn with_plain_line_ends(text: String) -> String {
    match memchr::memchr(b'\r', text.as_bytes()) {
        None => text,
        Some(_) if text.contains('\n') => text.replace("\r\n", "\n"),
        Some(_) => text.replace('\r', "\n"),
    }
}
