//! The source of a plan's best ranges, as much as fits.

use super::PlannedFile;
use crate::base::order::Order;
use crate::query::{Catalog, Quote};

const QUOTED_FILES: usize = 5;
/// What a line's number, and a quote's heading besides its path, take in the text.
const LINE_OVERHEAD: usize = 6;
const HEADING_OVERHEAD: usize = 16;
/// A range that must be cut shorter than this is left out.
const LEAST_LINES: u32 = 8;

/// The best range of each of the first files, then their second best. No quote takes over half of the bytes.
pub fn quotes(catalog: &Catalog, files: &[PlannedFile], bytes: usize) -> Vec<Quote> {
    let files = &files[..files.len().min(QUOTED_FILES)];
    let sources: Vec<_> = files.iter().map(|file| catalog.source(&file.path).ok()).collect();
    let (mut quotes, mut left) = (Vec::<(usize, Quote)>::new(), bytes);
    for round in 0..super::SYMBOLS_PER_FILE {
        for (position, (file, source)) in files.iter().zip(&sources).enumerate() {
            let Some((range, source)) = file.symbols.get(round).zip(source.as_ref()) else { continue };
            let overlaps = |(other, quote): &(usize, Quote)| {
                *other == position && quote.line <= range.end_line && range.line <= quote.end_line
            };
            let (room, mut size) = (left.min(bytes / 2), file.path.len() + HEADING_OVERHEAD);
            let fitting = (range.line..=range.end_line).take_while(|&line| {
                let longer = size + source.line(line).len() + LINE_OVERHEAD;
                size = if longer <= room { longer } else { size };
                longer <= room
            });
            let last = fitting.last().filter(|&last| last == range.end_line || last + 1 >= range.line + LEAST_LINES);
            if let Some(last) = last.filter(|_| !quotes.iter().any(overlaps)) {
                left -= size;
                quotes.push((position, source.quote(range.line..=last)));
            }
        }
    }
    quotes.order_by(|(position, quote)| (*position, quote.line));
    quotes.into_iter().map(|(_, quote)| quote).collect()
}
