//! Closes the braces that a half-typed file leaves open, so that what follows keeps its place.

use std::borrow::Cow;

/// Indentation tells where a `}` is missing. A balanced text is unchanged.
pub fn close(text: &str) -> Cow<'_, str> {
    let count = |brace: u8| memchr::memchr_iter(brace, text.as_bytes()).count();
    if count(b'{') <= count(b'}') {
        return text.into();
    }
    let braces = braces(text);
    let mut missing = (2 * braces.iter().filter(|brace| brace.opens).count()).saturating_sub(braces.len());
    let (mut result, mut copied, mut open) = (String::new(), 0, Vec::<usize>::new());
    for brace in braces {
        if brace.opens {
            open.push(brace.indent);
            continue;
        }
        let deeper = open.iter().rev().take(missing).take_while(|&&indent| indent > brace.indent).count();
        if deeper > 0 && open.iter().rev().nth(deeper) == Some(&brace.indent) {
            result.extend([&text[copied..brace.at], &"};".repeat(deeper)]);
            (copied, missing) = (brace.at, missing - deeper);
            open.truncate(open.len() - deeper);
        }
        open.pop();
    }
    [&result, &text[copied..], &"};".repeat(missing)].concat().into()
}

struct Brace {
    at: usize,
    opens: bool,
    /// That of its line.
    indent: usize,
}

/// The braces outside comments and quotes.
fn braces(text: &str) -> Vec<Brace> {
    let (bytes, mut found, mut at, mut indent) = (text.as_bytes(), Vec::new(), 0, 0);
    let past =
        |from: usize, end: &str| memchr::memmem::find(&bytes[from..], end.as_bytes()).map(|it| from + it + end.len());
    while at < bytes.len() {
        let next = match bytes[at..] {
            [b'/', b'/', ..] => past(at, "\n").map(|end| end - 1),
            [b'/', b'*', ..] => past(at + 2, "*/"),
            [b'"', b'"', b'"', ..] => past(at + 3, "\"\"\""),
            [quote @ (b'"' | b'\''), ..] => {
                let mut end = at + 1;
                while let Some(&byte) = bytes.get(end).filter(|&&byte| byte != quote && byte != b'\n') {
                    end += 1 + usize::from(byte == b'\\');
                }
                Some(end + 1)
            }
            [b'\n', ref line @ ..] => {
                indent = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                Some(at + 1)
            }
            [brace @ (b'{' | b'}'), ..] => {
                found.push(Brace { at, opens: brace == b'{', indent });
                Some(at + 1)
            }
            _ => Some(at + 1),
        };
        at = next.unwrap_or(bytes.len());
    }
    found
}
