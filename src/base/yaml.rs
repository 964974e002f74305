//! Reads YAML that a person wrote.

use serde::de::{DeserializeOwned, Error as _};

/// The parser refuses far less, but only after a scan that takes quadratic time.
const MAX_OPEN_BRACKETS: usize = 1000;

pub fn parse<T: DeserializeOwned>(text: &str) -> serde_yaml::Result<T> {
    check_depth(text)?;
    serde_yaml::from_str(text)
}

pub fn check_depth(text: &str) -> serde_yaml::Result<()> {
    let deeper = |open: usize, byte: u8| match byte {
        b'[' | b'{' => (open < MAX_OPEN_BRACKETS).then_some(open + 1),
        b']' | b'}' => Some(open.saturating_sub(1)),
        _ => Some(open),
    };
    let refusal = || serde_yaml::Error::custom(format!("more than {MAX_OPEN_BRACKETS} brackets are open"));
    text.bytes().try_fold(0, deeper).map(drop).ok_or_else(refusal)
}
