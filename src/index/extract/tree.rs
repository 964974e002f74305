//! A syntax tree copied into one vector by a single cursor walk.
//!
//! Tree-sitter finds a node's parent, sibling or field by searching; here each is a step in a
//! vector. Brackets and separators (`( ) { } [ ] , ; . :`) are dropped, and comments are kept apart.

use super::grammar::{Compiled, Kind, Pick};
use super::newer_syntax::NewerSyntax;
use super::parser::parse_within_budget;
use super::{Grammar, MAX_DEPTH, MAX_NODES, Refusal, Role};
use crate::index::facts::Name;
use std::ops::Range;

pub struct Tree<'s> {
    pub(super) text: &'s str,
    /// The byte ranges of the comments, in order.
    pub(super) comments: Vec<Range<usize>>,
    compiled: &'static Compiled,
    /// In pre-order.
    slots: Vec<Slot>,
    line_starts: Vec<u32>,
    first_line: u32,
    /// Where each region that could not be parsed starts.
    errors: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    kind: u16,
    field: u16,
    start: u32,
    end: u32,
    parent: u32,
    /// The slot that follows its last descendant.
    after: u32,
}

impl<'s> Tree<'s> {
    /// Parses `source`; nodes show `text`, which has the same length.
    pub fn parse(grammar: &'static Grammar, source: &str, text: &'s str, first_line: u32) -> Result<Self, Refusal> {
        let compiled = grammar.compiled();
        let parsed = parse_within_budget(&compiled.language, source)?;
        let nodes = parsed.root_node().descendant_count();
        if nodes > MAX_NODES {
            return Err(Refusal::TooManyNodes);
        }
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        let mut tree = Self {
            text,
            comments: Vec::new(),
            compiled,
            slots: Vec::with_capacity(nodes * 3 / 4),
            line_starts: std::iter::once(0).chain(line_ends).collect(),
            first_line,
            errors: Vec::new(),
        };
        tree.copy(&parsed)?;
        Ok(tree)
    }

    /// As [`Self::parse`], and through syntax that is newer than the grammar.
    pub fn parse_file(grammar: &'static Grammar, source: &str, text: &'s str) -> Result<Self, Refusal> {
        let tree = Self::parse(grammar, source, text, 1)?;
        if tree.errors.is_empty() {
            return Ok(tree);
        }
        let newer_syntax = tree.compiled.newer_syntax.get_or_init(|| NewerSyntax::new(grammar.newer_syntax));
        let mended = newer_syntax.rewritten(source).and_then(|source| Self::parse(grammar, &source, text, 1).ok());
        Ok(mended.filter(|mended| mended.errors.len() < tree.errors.len()).unwrap_or(tree))
    }

    fn copy(&mut self, parsed: &tree_sitter::Tree) -> Result<(), Refusal> {
        let has_errors = parsed.root_node().has_error();
        let error_kind = self.compiled.kinds.len() as u16 - 1;
        let (mut cursor, mut open) = (parsed.walk(), Vec::<u32>::new());
        loop {
            let node = cursor.node();
            let id = node.kind_id().min(error_kind);
            let kind = &self.compiled.kinds[id as usize];
            if has_errors && (id == error_kind || node.is_missing()) {
                self.errors.push(node.start_byte() as u32);
            }
            if matches!(kind.role, Some(Role::Comment)) {
                self.comments.push(node.byte_range());
            } else if !kind.is_punctuation {
                let index = self.slots.len() as u32;
                self.slots.push(Slot {
                    kind: id,
                    field: cursor.field_id().map_or(0, |field| field.get()),
                    start: node.start_byte() as u32,
                    end: node.end_byte() as u32,
                    parent: open.last().copied().unwrap_or(0),
                    after: index + 1,
                });
                if cursor.goto_first_child() {
                    open.push(index);
                    if open.len() > MAX_DEPTH {
                        return Err(Refusal::TooDeep);
                    }
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(closed) = open.pop() else { return Ok(()) };
                self.slots[closed as usize].after = self.slots.len() as u32;
                cursor.goto_parent();
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    pub fn error_lines(&self) -> Vec<u32> {
        let mut lines: Vec<u32> = self.errors.iter().map(|&at| self.line_at(at as usize)).collect();
        lines.dedup();
        lines
    }

    pub(super) fn line_at(&self, at: usize) -> u32 {
        self.line_starts.partition_point(|&start| start as usize <= at) as u32 + self.first_line - 1
    }

    pub(super) fn slice(&self, range: Range<usize>) -> &'s str {
        self.text.get(range).unwrap_or("")
    }
}

/// A node of the copied syntax tree.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    pub(super) tree: &'t Tree<'t>,
    index: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    fn slot(self) -> &'t Slot {
        &self.tree.slots[self.index as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    fn info(self) -> &'static Kind {
        &self.tree.compiled.kinds[self.slot().kind as usize]
    }

    pub fn kind(self) -> &'static str {
        self.info().name
    }

    pub fn is(self, kind: &str) -> bool {
        self.kind() == kind
    }

    /// False for keywords and operators.
    pub fn is_named(self) -> bool {
        self.info().is_named
    }

    pub fn role(self) -> Option<&'static Role> {
        self.info().role.as_ref()
    }

    /// The field of its parent that it fills; empty if none.
    pub fn field_name(self) -> &'static str {
        self.tree.compiled.fields[self.slot().field as usize]
    }

    pub fn start(self) -> usize {
        self.slot().start as usize
    }

    pub fn end(self) -> usize {
        self.slot().end as usize
    }

    pub fn text(self) -> &'t str {
        self.tree.slice(self.start()..self.end())
    }

    /// Any part of the text that it was parsed from.
    pub fn source(self, range: Range<usize>) -> &'t str {
        self.tree.slice(range)
    }

    /// All the text that it was parsed from.
    pub fn whole_source(self) -> &'t str {
        self.tree.text
    }

    pub fn name(self) -> Name {
        Name::from(self.text())
    }

    pub fn line(self) -> u32 {
        self.tree.line_at(self.start())
    }

    pub fn end_line(self) -> u32 {
        self.tree.line_at(self.start() + self.text().trim_end().len().saturating_sub(1))
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.at(self.slot().parent))
    }

    /// Its children, keywords and operators included.
    pub fn tokens(self) -> impl Iterator<Item = Self> + Clone {
        self.siblings_from(self.index + 1, self.slot().after)
    }

    fn siblings_from(self, mut next: u32, end: u32) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let child = (next < end).then(|| self.at(next))?;
            next = child.slot().after;
            Some(child)
        })
    }

    /// Its named children.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.tokens().filter(|child| child.is_named())
    }

    pub fn first(self) -> Option<Self> {
        self.children().next()
    }

    pub fn last(self) -> Option<Self> {
        self.children().last()
    }

    /// Its first child or token of this kind.
    pub fn child(self, kind: &str) -> Option<Self> {
        self.tokens().find(|child| child.is(kind))
    }

    /// Whether it has a child or token of this kind, such as `async`.
    pub fn has(self, kind: &str) -> bool {
        self.child(kind).is_some()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.tokens().find(|child| child.field_name() == name)
    }

    pub fn fields(self, name: &'static str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.field_name() == name)
    }

    /// The named nodes after it in its parent.
    pub fn following(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.parent().map_or(0, |parent| parent.slot().after);
        self.siblings_from(self.slot().after, end).filter(|node| node.is_named())
    }

    /// The node or token before it in its parent.
    pub fn previous(self) -> Option<Self> {
        let parent = self.parent()?;
        let mut node = self.at(self.index - 1);
        while node != parent && node.slot().parent != parent.index {
            node = node.parent()?;
        }
        (node != parent).then_some(node)
    }

    /// Itself and all below it, in source order.
    pub fn descendants(self) -> impl Iterator<Item = Self> + Clone {
        (self.index..self.slot().after).map(move |index| self.at(index))
    }

    pub fn pick(self, pick: Pick) -> Option<Self> {
        self.picks(pick).next()
    }

    pub fn picks(self, pick: Pick) -> impl Iterator<Item = Self> + Clone {
        let is_field = pick.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        self.children().enumerate().filter_map(move |(position, child)| {
            let matches = |one: &str| match one.as_bytes() {
                [] => false,
                [b'@', ..] => child.is(&one[1..]),
                b"-1" => child.following().next().is_none(),
                [digit @ b'0'..=b'9'] => position == usize::from(digit - b'0'),
                _ => child.field_name() == one,
            };
            let is_picked = if is_field { matches(pick) } else { pick.split('|').any(matches) };
            is_picked.then_some(child)
        })
    }
}
