//! Turns a `MATCH` pattern into steps: it starts from the most constrained node, and filters as early as it can.

use super::compile::{Compiler, Holds, look_up, refuse};
use super::expressions::label_bits;
use super::plan::{Expr, Hop, Slot, Step};
use super::schema::LINK_PROPERTIES;
use crate::base::error::{Error, Result};
use open_cypher::ast::{self, BinaryOperator, ExprKind, PathFactorKind, QuantifierKind, RelationshipDirection};
use std::collections::BTreeSet;

/// A pattern before its order is chosen.
#[derive(Default)]
struct Shape {
    nodes: Vec<Slot>,
    hops: Vec<Hop>,
    conditions: Vec<Expr>,
}

impl Compiler<'_> {
    pub fn pattern(&mut self, pattern: &ast::Pattern, condition: Option<&ast::Expr>) -> Result<Vec<Step>> {
        let bound = self.slots.len();
        Ok(self.shape(pattern, condition)?.into_steps(bound))
    }

    /// A pattern in `WHERE`. The variables that it brings in are its own.
    pub fn condition(&mut self, pattern: &ast::Pattern) -> Result<Expr> {
        let bound = self.slots.len();
        let shape = self.shape(pattern, None)?;
        let uses = |slot: &Slot| {
            shape.nodes.contains(slot) || shape.conditions.iter().any(|it| !it.needs_only(&|other| other != *slot))
        };
        let outer = (0..bound).filter(uses).collect();
        self.slots[bound..].iter_mut().for_each(|(name, _)| *name = None);
        let mut steps = shape.into_steps(bound);
        ignore_repeats(&mut steps);
        Ok(Expr::Exists(steps, outer))
    }

    fn shape(&mut self, pattern: &ast::Pattern, condition: Option<&ast::Expr>) -> Result<Shape> {
        self.patterns += 1;
        let (number, mut shape, mut written) = (self.patterns, Shape::default(), Vec::from_iter(condition));
        for part in &pattern.parts {
            if let Some(selector) = &part.kind.selector {
                return Err(refuse(self.text(selector.span)));
            }
            let (mut previous, mut pending) = (None, None);
            for factor in &part.kind.path.kind.factors {
                match &factor.kind {
                    PathFactorKind::Node(node) if previous.is_some() == pending.is_some() => {
                        let slot = self.node(node, &mut shape)?;
                        written.extend(node.where_clause.as_deref());
                        if let Some((from, link)) = previous.zip(pending.take()) {
                            shape.hops.push(self.hop(link, from, slot, number)?);
                        }
                        previous = Some(slot);
                    }
                    PathFactorKind::Relationship(link) if pending.is_none() => {
                        written.extend(link.where_clause.as_deref());
                        pending = Some(link);
                    }
                    PathFactorKind::LegacyShortest { all: false, .. } => return Err(refuse("shortestPath")),
                    PathFactorKind::LegacyShortest { .. } => return Err(refuse("allShortestPaths")),
                    _ => return Err(refuse("a path that is not nodes joined by relationships")),
                }
            }
            if pending.is_some() {
                return Err(refuse("a path that ends with a relationship"));
            }
            if let Some(name) = &part.kind.binding {
                return Err(refuse(format_args!("a path variable (`{} =`)", name.kind.text)));
            }
        }
        for condition in written {
            self.expression(condition)?.split_into(&mut shape.conditions);
        }
        Ok(shape)
    }

    fn declare(&mut self, name: Option<&ast::Name>, holds: Holds) -> Result<Slot> {
        let name = name.map(|name| name.kind.text.clone());
        match name.as_ref().and_then(|name| Some((name, self.slot_named(name)?))) {
            Some((_, slot)) if holds == Holds::Node && self.slots[slot].1 == Holds::Node => Ok(slot),
            Some((name, _)) => Err(Error::usage(format!("the variable `{name}` is taken")).help("choose another name")),
            None => {
                self.slots.push((name, holds));
                Ok(self.slots.len() - 1)
            }
        }
    }

    fn node(&mut self, node: &ast::NodePattern, shape: &mut Shape) -> Result<Slot> {
        let slot = self.declare(node.variable.as_ref(), Holds::Node)?;
        shape.nodes.push(slot);
        if let Some(labels) = &node.labels {
            shape.conditions.push(Expr::Is(slot, label_bits(labels, Holds::Node)?));
        }
        for entry in entries(node.properties.as_deref())? {
            let (property, value) = (self.property(slot, &entry.key.kind.text)?, self.expression(&entry.value)?);
            shape.conditions.push(Expr::Binary(BinaryOperator::Equal, Box::new(property), Box::new(value)));
        }
        Ok(slot)
    }

    fn hop(&mut self, link: &ast::RelationshipPattern, from: Slot, to: Slot, pattern: usize) -> Result<Hop> {
        let length = match (&link.legacy_quantifier, &link.graph_quantifier) {
            (Some(_), Some(_)) => return Err(refuse("a relationship with two lengths")),
            (Some(quantifier), None) => Some(length(&quantifier.kind, 1)),
            (None, quantifier) => quantifier.as_ref().map(|quantifier| length(&quantifier.kind, 0)),
        };
        let holds = if length.is_some() { Holds::Links } else { Holds::Link };
        let mut properties = Vec::new();
        for entry in entries(link.properties.as_deref())? {
            let value = self.expression(&entry.value)?;
            if !value.needs_only(&|_| false) {
                return Err(refuse("a variable in a relationship's property map"));
            }
            properties.push((look_up("relationship property", &entry.key.kind.text, LINK_PROPERTIES)?, value));
        }
        Ok(Hop {
            from,
            to,
            is_closing: false,
            link: link.variable.as_ref().map(|name| self.declare(Some(name), holds)).transpose()?,
            types: link.labels.as_ref().map_or(Ok(u32::MAX), |labels| label_bits(labels, holds))?,
            forward: !matches!(link.direction.kind, RelationshipDirection::Left),
            backward: !matches!(link.direction.kind, RelationshipDirection::Right),
            length,
            properties,
            pattern,
            ends_only: false,
        })
    }
}

fn entries(properties: Option<&ast::Expr>) -> Result<&[ast::MapEntry]> {
    match properties.map(|it| &it.kind) {
        None => Ok(&[]),
        Some(ExprKind::Map(entries)) => Ok(entries),
        Some(_) => Err(refuse("a parameter")),
    }
}

/// `least` is the lower bound where none is written: 1 inside the brackets, 0 after them.
fn length(quantifier: &QuantifierKind, least: usize) -> (usize, usize) {
    let number = |text: &String| text.parse().unwrap_or(usize::MAX);
    match quantifier {
        QuantifierKind::OneOrMore => (1, usize::MAX),
        QuantifierKind::Optional => (0, 1),
        QuantifierKind::Fixed(count) => (number(count), number(count)),
        QuantifierKind::Range { lower, upper } => {
            (lower.as_ref().map_or(least, number), upper.as_ref().map_or(usize::MAX, number))
        }
        _ => (least, usize::MAX),
    }
}

impl Shape {
    /// The slots below `bound` already have their values.
    fn into_steps(mut self, bound: usize) -> Vec<Step> {
        let (mut steps, mut known) = (Vec::new(), BTreeSet::from_iter(0..bound));
        loop {
            let ready = self.conditions.extract_if(.., |it| it.needs_only(&|slot| known.contains(&slot)));
            steps.extend(ready.map(Step::Filter));
            let known_ends = |hop: &Hop| [hop.from, hop.to].iter().filter(|end| known.contains(end)).count();
            let next = (0..self.hops.len()).rev().max_by_key(|&at| known_ends(&self.hops[at]));
            if let Some(at) = next.filter(|&at| known_ends(&self.hops[at]) > 0) {
                let mut hop = self.hops.remove(at);
                if !known.contains(&hop.from) {
                    (hop.from, hop.to, hop.forward, hop.backward) = (hop.to, hop.from, hop.backward, hop.forward);
                }
                hop.is_closing = !known.insert(hop.to);
                known.extend(hop.link);
                steps.push(Step::Follow(hop));
                continue;
            }
            let open = self.nodes.iter().rev().copied().filter(|slot| !known.contains(slot));
            let Some(start) = open.max_by_key(|&slot| self.narrowness(slot)) else { return steps };
            known.insert(start);
            steps.push(Step::Scan(start));
        }
    }

    /// How much the conditions on this node alone are likely to narrow it down.
    fn narrowness(&self, slot: Slot) -> usize {
        let own = self.conditions.iter().filter(|it| it.needs_only(&|other| other == slot));
        let weight = |condition: &Expr| match condition {
            Expr::Binary(BinaryOperator::Equal | BinaryOperator::In, ..) => 8,
            Expr::Is(..) | Expr::Not(_) => 1,
            _ => 3,
        };
        own.map(weight).sum()
    }
}

/// For when repeated rows change nothing. Visiting each node once then gives the same answer as walking every
/// path, if the relationship has one direction, is alone in its pattern and may be one step long.
pub fn ignore_repeats(steps: &mut [Step]) {
    let mut hops: Vec<&mut Hop> =
        steps.iter_mut().filter_map(|step| if let Step::Follow(hop) = step { Some(hop) } else { None }).collect();
    for same in hops.chunk_by_mut(|a, b| a.pattern == b.pattern) {
        if let [hop] = same {
            let may_be_short = hop.length.is_some_and(|(least, _)| least <= 1);
            hop.ends_only = may_be_short && hop.link.is_none() && hop.forward != hop.backward;
        }
    }
}
