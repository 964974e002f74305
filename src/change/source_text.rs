//! A file's text for editing, and the way back to its own encoding and line ends.

use crate::base::encoding;
use crate::base::error::{Error, Result};
use crate::index::discover;
use diffy::{DiffOptions, Line};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

pub struct SourceText {
    /// With `\n` line ends and no BOM.
    pub text: String,
    /// With the file's own line ends.
    written: String,
    encoding: &'static Encoding,
    bom: Vec<u8>,
}

impl SourceText {
    /// `None` for binary data, and for text that would not be written back byte for byte.
    pub fn of(bytes: &[u8], named: encoding::Encoding) -> Option<Self> {
        let text = discover::decode(bytes, named)?;
        let (written, encoding) = named.decode(bytes);
        let (bom, rest) = bytes.split_at(Encoding::for_bom(bytes).map_or(0, |(_, length)| length));
        let is_exact = encode(encoding, &written)? == rest;
        is_exact.then(|| Self { text, written: written.into_owned(), encoding, bom: bom.to_vec() })
    }

    /// The file's bytes with `text` in place of its own.
    pub fn bytes_with(&self, text: &str) -> Result<Vec<u8>> {
        let bytes = encode(self.encoding, &self.with_line_ends(text)).ok_or_else(|| {
            Error::new(format!(
                "the new text has a character that the file's encoding, {}, lacks",
                self.encoding.name()
            ))
            .help("use an escape, or convert the file to UTF-8 first")
        })?;
        Ok([&self.bom[..], &bytes].concat())
    }

    /// A line that stays keeps its end, and a new one takes that of the line before it.
    fn with_line_ends(&self, text: &str) -> String {
        match (self.written.matches('\n').count(), self.written.matches("\r\n").count()) {
            (0, _) if self.written.contains('\r') => return text.replace('\n', "\r"),
            (_, 0) => return text.into(),
            (all, long) if all == long => return text.replace('\n', "\r\n"),
            _ if text == self.text => return self.written.clone(),
            _ => {}
        }
        let patch = DiffOptions::new().set_context_len(self.text.len() + text.len()).create_patch(&self.text, text);
        let (mut old, mut end, mut result) = (self.written.split_inclusive('\n'), "\n", String::new());
        for line in patch.hunks().iter().flat_map(|hunk| hunk.lines()) {
            if let Line::Insert(new) = line {
                result.push_str(&new.replace('\n', end));
            } else if let Some(written) = old.next() {
                end = if written.ends_with("\r\n") { "\r\n" } else { "\n" };
                if matches!(line, Line::Context(_)) {
                    result.push_str(written);
                }
            }
        }
        result
    }
}

fn encode(encoding: &'static Encoding, text: &str) -> Option<Vec<u8>> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(bytes).collect());
    }
    let (bytes, _, has_losses) = encoding.encode(text);
    (!has_losses).then(|| bytes.into_owned())
}
