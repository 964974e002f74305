//! The nodes of the graph and the relationships between them.

use super::schema::{CONTAINS, HANDLES, MODELS, Node, READS, USES, WRITES};
use crate::base::order::Order;
use crate::graph::system::{Part, PartTie, Place, Role, Tie};
use crate::graph::{Confidence, EdgeKind};
use crate::query::Catalog;

/// A relationship: all the edges of one kind from one node to another.
pub struct Link {
    pub from: Node,
    pub to: Node,
    /// A position in `TYPES`.
    pub kind: u8,
    /// The first of the surest edges.
    pub at: Place,
    pub confidence: Confidence,
    pub sites: u32,
}

pub struct Links {
    /// The symbols, then the parts; sorted.
    pub nodes: Vec<Node>,
    pub all: Vec<Link>,
    /// By node, positions in `all`.
    outgoing: Vec<Vec<u32>>,
    incoming: Vec<Vec<u32>>,
}

impl Links {
    pub fn of(catalog: &Catalog) -> Self {
        let mut nodes: Vec<Node> = catalog.symbol_ids().map(Node::Symbol).collect();
        nodes.extend(catalog.system.parts().map(Node::Part));
        nodes.sort();
        let mut all = Vec::new();
        for symbol in catalog.symbol_ids() {
            let node = Node::Symbol(symbol);
            if let Some(parent) = catalog[symbol].parent {
                all.push(link(Node::Symbol(parent), node, CONTAINS, catalog.place_of(symbol)));
            }
            let edges = catalog.edges_from(symbol).iter();
            let edges = edges.map(|edge| written(catalog, Tie::of(edge), Node::Symbol(edge.to), edge.kind as u8));
            all.extend(merged(edges.chain(catalog.ties_of(symbol).iter().map(|tie| to_part(catalog, tie))).collect()));
        }
        all.extend(among_parts(catalog));
        let (mut outgoing, mut incoming) = (vec![Vec::new(); nodes.len()], vec![Vec::new(); nodes.len()]);
        for (link, at) in all.iter().zip(0..) {
            outgoing[position(&nodes, link.from)].push(at);
            incoming[position(&nodes, link.to)].push(at);
        }
        Self { nodes, all, outgoing, incoming }
    }

    pub fn outgoing(&self, node: Node) -> &[u32] {
        &self.outgoing[position(&self.nodes, node)]
    }

    pub fn incoming(&self, node: Node) -> &[u32] {
        &self.incoming[position(&self.nodes, node)]
    }
}

fn position(nodes: &[Node], node: Node) -> usize {
    match node {
        Node::Symbol(symbol) => symbol.index(),
        Node::Part(_) => nodes.partition_point(|&other| other < node),
    }
}

fn link(from: Node, to: Node, kind: u8, at: Place) -> Link {
    Link { from, to, kind, at, confidence: Confidence::Exact, sites: 1 }
}

fn written(catalog: &Catalog, by: Tie, to: Node, kind: u8) -> Link {
    Link { confidence: by.confidence, ..link(Node::Symbol(by.symbol), to, kind, by.place(catalog)) }
}

fn to_part(catalog: &Catalog, tie: &PartTie) -> Link {
    let kind = match tie.role {
        Role::Handles => HANDLES,
        Role::Guards => EdgeKind::GuardedBy as u8,
        Role::StandsFor => MODELS,
        Role::Requests => EdgeKind::Requests as u8,
        Role::Fires => EdgeKind::Triggers as u8,
        Role::Accesses(action) if action.is_write() => WRITES,
        Role::Accesses(_) => READS,
        Role::Uses => USES,
    };
    let link = written(catalog, tie.by, Node::Part(tie.part), kind);
    if tie.role == Role::Guards { Link { from: link.to, to: link.from, ..link } } else { link }
}

/// One for each kind and pair of nodes.
fn merged(mut links: Vec<Link>) -> Vec<Link> {
    links.order_by(|link| (link.kind, link.to, link.from, link.confidence, link.at.line));
    links.dedup_by(|next, first| {
        let is_same = (next.kind, next.to, next.from) == (first.kind, first.to, first.from);
        first.sites += u32::from(is_same);
        is_same
    });
    links
}

fn among_parts(catalog: &Catalog) -> Vec<Link> {
    let system = &catalog.system;
    let mut links = Vec::new();
    for part in system.parts() {
        let to = |other: Part, kind: u8| link(Node::Part(part), Node::Part(other), kind, catalog.place_of_part(part));
        match part {
            Part::Route(route) => {
                links.extend(system[route].reads.iter().map(|&table| to(Part::Table(table), READS)));
                links.extend(system[route].writes.iter().map(|&table| to(Part::Table(table), WRITES)));
            }
            Part::Column(table, position) => {
                let column = &system[table].columns[position];
                links.push(link(Node::Part(Part::Table(table)), Node::Part(part), CONTAINS, column.at));
                if let Some(other) = column.references.as_ref().and_then(|name| system.table_named(name)) {
                    let confidence = if column.is_guess { Confidence::Guess } else { Confidence::Exact };
                    links.push(Link { confidence, ..to(Part::Table(other), EdgeKind::References as u8) });
                }
            }
            Part::Service(position) => {
                let used = system.services[position].uses.iter().filter_map(|name| system.deployed_named(name));
                links.extend(used.map(|other| to(other, USES)));
            }
            _ => {}
        }
    }
    links
}
