//! A file's bytes as text with `\n` line ends, unless they are binary data.

use crate::base::encoding::Encoding;

/// How much of a file decides whether it is text.
const SAMPLE: usize = 8192;
/// Text may hold a stray NUL in a string literal.
const TOLERATED_NULS: usize = 2;

/// `None` for binary data.
pub fn decode(bytes: &[u8], encoding: Encoding) -> Option<String> {
    // UTF-16 is full of NULs until its byte-order mark is heeded.
    let (sample, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(SAMPLE)]);
    if is_binary(sample.as_bytes()) {
        return None;
    }
    Some(with_plain_line_ends(&encoding.decode(bytes).0))
}

fn is_binary(sample: &[u8]) -> bool {
    let controls = sample.iter().filter(|&&byte| byte < 9 || (14..27).contains(&byte)).count();
    controls * 20 > sample.len() || memchr::memchr_iter(0, sample).count() > TOLERATED_NULS
}

fn with_plain_line_ends(text: &str) -> String {
    match memchr::memchr(b'\r', text.as_bytes()) {
        None => text.to_owned(),
        Some(_) if text.contains('\n') => text.replace("\r\n", "\n"),
        Some(_) => text.replace('\r', "\n"),
    }
}
