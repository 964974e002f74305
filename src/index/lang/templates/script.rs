//! A template's code as a text in the host language, with the place in the file of each piece of it.

use super::outline::{Outline, Source};
use crate::base::order::Order;
use crate::index::extract::Extractor;
use crate::index::facts::{Expr, LiteralKind, Space};
use std::ops::Range;

/// In the host's code, stands for the `@` that starts the name of a directive.
pub(super) const DIRECTIVE: &str = "__at_";

#[derive(Default)]
pub struct Script {
    pub code: String,
    /// In the order of the code.
    pieces: Vec<Piece>,
    pub(super) outline: Outline,
    pub(super) directives: Vec<Directive>,
    /// What the host's extractor cannot tell from the code, given [`Self::directives`].
    pub(super) amend: Option<fn(&mut Extractor, &[Directive])>,
}

/// Text that was copied from the file.
struct Piece {
    in_code: usize,
    in_file: Range<usize>,
}

/// Becomes a call with one literal argument.
pub(super) struct Directive {
    pub name: &'static str,
    pub argument: String,
    pub at: usize,
}

impl Script {
    pub(super) fn write(&mut self, code: &str) -> &mut Self {
        self.code.push_str(code);
        self
    }

    /// An empty range only tells the line that the code around it stands for.
    pub(super) fn copy(&mut self, text: &str, range: Range<usize>) -> &mut Self {
        self.pieces.push(Piece { in_code: self.code.len(), in_file: range.clone() });
        self.write(&text[range])
    }

    /// Takes over the code of another.
    pub(super) fn append(&mut self, other: Self) -> &mut Self {
        let shift = self.code.len();
        self.pieces.extend(other.pieces.into_iter().map(|piece| Piece { in_code: shift + piece.in_code, ..piece }));
        self.write(&other.code)
    }

    /// Where a byte of the code is in the file, unless it was made up.
    pub fn place_of(&self, in_code: usize) -> Option<usize> {
        let piece = self.pieces[..self.pieces.partition_point(|piece| piece.in_code <= in_code)].last()?;
        Some(piece.in_file.start + in_code - piece.in_code).filter(|place| piece.in_file.contains(place))
    }

    /// The parts of the file that are code, with their delimiters, in order.
    pub fn code_in_file(&self) -> Vec<Range<usize>> {
        let mut ranges = self.outline.code.clone();
        ranges.order_by(|range| range.start);
        ranges
    }

    /// For each line of the code, the line of `text` that it stands for.
    pub fn lines_in(&self, text: &str) -> Vec<u32> {
        let source = Source::new(text);
        let mut lines = Vec::new();
        let mut start = 0;
        for line in self.code.split_inclusive('\n') {
            let end = start + line.len();
            let next = self.pieces.get(self.pieces.partition_point(|piece| piece.in_code < start));
            let first_on_line = next.filter(|piece| piece.in_code < end).map(|piece| piece.in_file.start);
            let place = self.place_of(start).or(first_on_line);
            lines.push(place.map_or(lines.last().copied().unwrap_or(1), |place| source.line(place)));
            start = end;
        }
        lines
    }

    /// Turns the facts of the code into those of the template.
    pub(super) fn settle(&self, x: &mut Extractor, source: &Source) {
        let lines = self.lines_in(source.text);
        x.facts.renumber(|line| lines.get(line.saturating_sub(1) as usize).or(lines.last()).copied().unwrap_or(1));
        for expr in &mut x.facts.exprs {
            if let Expr::Name { name, .. } = expr
                && let Some(directive) = name.strip_prefix(DIRECTIVE)
            {
                *name = format!("@{directive}").into();
            }
        }
        for Directive { name, argument, at } in &self.directives {
            let callee = x.quiet_name(Space::Call, (*name).into());
            let argument = x.literal(LiteralKind::Text, argument);
            x.call(callee, &[argument], source.line(*at));
        }
        if let Some(amend) = self.amend {
            amend(x, &self.directives);
        }
    }
}
