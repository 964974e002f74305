//! Flowcharts, and state, class and entity diagrams: boxes in ranks, joined by curves.

use super::svg::{self, HEAD_LENGTH, LINE_HEIGHT, Label, MARGIN, Point};
use super::{Drawing, LABEL_ROOMS, Node, fitting};
use crate::base::order::Order;
use dugong::graphlib::{self, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use mermaid_rs_renderer::{self as mermaid, DiagramKind, Direction, EdgeArrowhead, Graph, NodeShape};
use std::fmt::Write;

/// Stands between the compartments of a class.
const RULE: &str = "---";
const LOOP_REACH: f64 = 22.0;
/// Nodes that are packed towards one corner look less even, but take less room.
const ALIGNMENTS: [&str; 4] = ["UL", "UR", "DL", "DR"];

struct Layout {
    direction: Direction,
    /// The width to which labels are wrapped.
    room: f64,
    align: Option<&'static str>,
}

struct Shape<'g> {
    node: &'g mermaid::Node,
    name: String,
    label: Label,
    centre: Point,
    size: Point,
}

/// Whether ranks follow each other sideways. It turns points into (along, across) and back.
#[derive(Clone, Copy)]
struct Axis(bool);

impl Axis {
    fn turn(self, point: Point) -> Point {
        if self.0 { point } else { Point(point.1, point.0) }
    }
}

/// `None` if the diagram has something that is not painted here.
pub fn draw(graph: &Graph) -> Option<Drawing> {
    if !is_plain(graph) {
        return None;
    }
    let across = match graph.direction {
        Direction::TopDown => Direction::LeftRight,
        Direction::LeftRight => Direction::TopDown,
        Direction::BottomTop => Direction::RightLeft,
        Direction::RightLeft => Direction::BottomTop,
    };
    // The charts that obs writes, whose ids it numbers, read as well in either direction.
    let is_ours = graph.nodes.keys().all(|id| id.strip_prefix('n').is_some_and(|rest| rest.parse::<u32>().is_ok()));
    let directions = [Some(graph.direction), is_ours.then_some(across)];
    let layouts =
        |room, align| directions.into_iter().flatten().map(move |direction| Layout { direction, room, align });
    let balanced = LABEL_ROOMS.into_iter().flat_map(|room| layouts(room, None));
    let narrowest = LABEL_ROOMS[LABEL_ROOMS.len() - 1];
    let packed = ALIGNMENTS.map(|align| Layout { direction: graph.direction, room: narrowest, align: Some(align) });
    fitting(balanced.chain(packed).map_while(|layout| draw_as(graph, layout)))
}

fn is_focus(graph: &Graph, id: &str) -> bool {
    graph.node_styles.get(id).is_some_and(|style| style.stroke_width.is_some())
}

fn draw_as(graph: &Graph, Layout { direction, room, align }: Layout) -> Option<Drawing> {
    let mut nodes: Vec<&mermaid::Node> = graph.nodes.values().collect();
    nodes.order_by(|node| graph.node_order.get(&node.id));
    let label = |edge: &mermaid::Edge| Label::new(edge.label.as_deref().unwrap_or("")).wrapped(room);
    let labels: Vec<Label> = graph.edges.iter().map(label).collect();
    let (rankdir, axis) = match direction {
        Direction::TopDown => (RankDir::TB, Axis(false)),
        Direction::BottomTop => (RankDir::BT, Axis(false)),
        Direction::LeftRight => (RankDir::LR, Axis(true)),
        Direction::RightLeft => (RankDir::RL, Axis(true)),
    };
    let mut shapes: Vec<Shape> = nodes.into_iter().map(|node| Shape::new(node, axis, room)).collect();
    let mut layout = graphlib::Graph::<NodeLabel, EdgeLabel, GraphLabel>::new(GraphOptions {
        multigraph: true,
        compound: true,
        directed: true,
    });
    let has_labels = labels.iter().any(|label| !label.0.is_empty());
    let (ranksep, nodesep) = if axis.0 { (if has_labels { 48.0 } else { 64.0 }, 12.0) } else { (48.0, 20.0) };
    let (marginx, marginy) = (MARGIN, MARGIN);
    let align = align.map(str::to_owned);
    layout.set_graph(GraphLabel {
        rankdir,
        nodesep,
        ranksep,
        edgesep: 12.0,
        marginx,
        marginy,
        align,
        ..Default::default()
    });
    for Shape { node, size: Point(width, height), .. } in &shapes {
        layout.set_node(&node.id, NodeLabel { width: *width, height: *height, ..Default::default() });
    }
    for (index, group) in graph.subgraphs.iter().enumerate() {
        layout.set_node(frame_id(index), NodeLabel::default());
        for node in &group.nodes {
            layout.set_parent(node, frame_id(index));
        }
    }
    for (index, (edge, label)) in graph.edges.iter().zip(&labels).enumerate() {
        let width = if label.0.is_empty() { 0.0 } else { label.width() + 8.0 };
        let label = EdgeLabel { width, height: label.height(), weight: 1.0, ..Default::default() };
        layout.set_edge_named(&edge.from, &edge.to, Some(index.to_string()), Some(label));
    }
    dugong::layout(&mut layout).ok()?;
    for shape in &mut shapes {
        let placed = layout.node(&shape.node.id)?;
        shape.centre = Point(placed.x?, placed.y?);
    }

    let mut extent = Point(layout.graph().width, layout.graph().height);
    let (mut arrows, mut patches) = (String::new(), String::new());
    for (index, group) in graph.subgraphs.iter().enumerate() {
        let placed = layout.node(&frame_id(index))?;
        arrows.push_str(&svg::frame(
            &Label::new(&group.label),
            Point(placed.x?, placed.y?),
            placed.width,
            placed.height,
        ));
    }
    for (index, (edge, label)) in graph.edges.iter().zip(&labels).enumerate() {
        let placed = layout.edge(&edge.from, &edge.to, Some(&index.to_string()))?;
        let shape = |id: &String| shapes.iter().find(|shape| shape.node.id == *id);
        let (from, to) = (shape(&edge.from)?, shape(&edge.to)?);
        let mut bends: Vec<Point> = placed.points.iter().skip(1).map(|point| Point(point.x, point.y)).collect();
        bends.pop();
        let mut centre = placed.x.zip(placed.y).map(|(x, y)| Point(x, y));
        if edge.from == edge.to {
            let (arrow, tip) = self_loop(edge, from, axis);
            let across = axis.turn(Point(0.0, 1.0));
            let half = Point(label.width() / 2.0 + 4.0, label.height() / 2.0);
            let beside = tip.step(across, axis.turn(half).1);
            extent = Point(extent.0.max(beside.0 + half.0 + MARGIN), extent.1.max(beside.1 + half.1 + MARGIN));
            arrows.push_str(&arrow);
            centre = Some(beside);
        } else {
            let joins = |other: &&mermaid::Edge| {
                [&other.from, &other.to].iter().all(|end| [&edge.from, &edge.to].contains(end))
            };
            if bends.len() == 1 && label.0.is_empty() && graph.edges.iter().filter(joins).count() == 1 {
                bends.clear();
            }
            arrows.push_str(&curve(edge, [from, to], &bends, &shapes, axis));
        }
        patches.extend(centre.map(|centre| label.on_patch(centre)));
    }
    let nodes = shapes.iter().map(|shape| shape.paint(graph)).collect();
    Some(Drawing::Inline {
        width: extent.0.ceil() as u32,
        height: extent.1.ceil() as u32,
        background: arrows + &patches,
        nodes,
    })
}

/// No node of a diagram can have this id.
fn frame_id(index: usize) -> String {
    format!(" frame {index}")
}

/// Frames side by side, each around nodes of its own, and no arrow that ends at one.
fn has_plain_frames(graph: &Graph) -> bool {
    let mut framed = rustc_hash::FxHashSet::default();
    graph.subgraphs.iter().all(|group| {
        let is_node = group.id.as_ref().is_some_and(|id| graph.nodes.contains_key(id));
        graph.kind == DiagramKind::Flowchart
            && !is_node
            && !group.nodes.is_empty()
            && group.nodes.iter().all(|node| framed.insert(node))
    })
}

fn is_plain(graph: &Graph) -> bool {
    use NodeShape::{Cylinder, Diamond, Rectangle, RoundRect, Stadium};
    let has_plain_shape = |node: &mermaid::Node| {
        matches!(node.shape, Rectangle | RoundRect | Stadium | Diamond | Cylinder) || is_terminal(node)
    };
    let has_plain_ends = |edge: &mermaid::Edge| {
        (graph.kind == DiagramKind::Er || edge.start_decoration.or(edge.end_decoration).is_none())
            && edge.start_label.is_none()
            && edge.end_label.is_none()
    };
    has_plain_frames(graph)
        && graph.state_notes.is_empty()
        && graph.edge_styles.is_empty()
        && graph.node_styles.values().chain(graph.class_defs.values()).all(|style| style.fill.is_none())
        && graph.nodes.values().all(has_plain_shape)
        && graph.edges.iter().all(has_plain_ends)
}

/// The `[*]` of a state diagram.
fn is_terminal(node: &mermaid::Node) -> bool {
    node.id.starts_with("__start_") || node.id.starts_with("__end_")
}

/// Leaves and reaches its nodes squarely, and runs straight while it is beside other nodes of their ranks.
fn curve(edge: &mermaid::Edge, [from, to]: [&Shape; 2], bends: &[Point], all: &[Shape], axis: Axis) -> String {
    let sign = (axis.turn(to.centre).0 - axis.turn(from.centre).0).signum();
    let port = |shape: &Shape, toward: Point, sign: f64| {
        let (centre, size) = (axis.turn(shape.centre), axis.turn(shape.size));
        let is_pointed = matches!(shape.node.shape, NodeShape::Diamond) || is_terminal(shape.node);
        let room = if is_pointed {
            0.0
        } else if axis.0 {
            6.0
        } else {
            (size.1 / 2.0 - 16.0).max(0.0)
        };
        let across = centre.1 + ((axis.turn(toward).1 - centre.1) * if axis.0 { 0.06 } else { 0.2 }).clamp(-room, room);
        let rank = all.iter().filter(|other| (axis.turn(other.centre).0 - centre.0).abs() < 1.0);
        let depth = rank.map(|other| axis.turn(other.size).0).fold(size.0, f64::max);
        [size.0, depth].map(|depth| Point(centre.0 + sign * depth / 2.0, across))
    };
    let [start, clear] = port(from, bends.first().copied().unwrap_or(to.centre), sign);
    let [end, near] = port(to, bends.last().copied().unwrap_or(from.centre), -sign);
    let (along, forward) = (Point(sign, 0.0), axis.turn(Point(sign, 0.0)));
    let room_for_head = |has_head: bool| if has_head { HEAD_LENGTH } else { 0.0 };
    let (before, after) = (room_for_head(edge.arrow_start), room_for_head(edge.arrow_end));
    let mut last = clear.step(along, before);
    let mut path = format!("M{}L{}", axis.turn(start.step(along, before)), axis.turn(last));
    for next in bends.iter().map(|&bend| axis.turn(bend)).chain([near.step(along, -after)]) {
        let middle = (last.0 + next.0) / 2.0;
        let [a, b, c] = [Point(middle, last.1), Point(middle, next.1), next].map(|point| axis.turn(point));
        let _ = write!(path, "C{a} {b} {c}");
        last = next;
    }
    let _ = write!(path, "L{}", axis.turn(end.step(along, -after)));
    let is_hollow = |kind| kind == Some(EdgeArrowhead::OpenTriangle);
    let backward = Point(-forward.0, -forward.1);
    let heads = [
        edge.arrow_start.then(|| svg::head(axis.turn(start), backward, is_hollow(edge.arrow_start_kind))),
        edge.arrow_end.then(|| svg::head(axis.turn(end), forward, is_hollow(edge.arrow_end_kind))),
        edge.start_decoration.map(|mark| svg::cardinality(axis.turn(start), forward, mark)),
        edge.end_decoration.map(|mark| svg::cardinality(axis.turn(end), backward, mark)),
    ];
    svg::arrow(edge.style, &path, &heads.into_iter().flatten().collect::<String>())
}

/// The arrow, and its outermost point.
fn self_loop(edge: &mermaid::Edge, shape: &Shape, axis: Axis) -> (String, Point) {
    let (centre, size) = (axis.turn(shape.centre), axis.turn(shape.size));
    let at = |along: f64, out: f64| axis.turn(Point(centre.0 + along, centre.1 + size.1 / 2.0 + out));
    let path =
        format!("M{}C{} {} {}", at(-8.0, 0.0), at(-12.0, LOOP_REACH), at(8.0, LOOP_REACH + 4.0), at(8.0, HEAD_LENGTH));
    (svg::arrow(edge.style, &path, &svg::head(at(8.0, 0.0), axis.turn(Point(0.0, -1.0)), false)), at(0.0, LOOP_REACH))
}

impl<'g> Shape<'g> {
    fn new(node: &'g mermaid::Node, axis: Axis, room: f64) -> Self {
        let label = if is_terminal(node) { Label::default() } else { Label::new(&node.label) };
        let name = label.0.iter().take_while(|line| *line != RULE).last().cloned().unwrap_or_default();
        // A page has more height to spare than width.
        let label = if axis.0 { label } else { label.folded() };
        let rules = label.0.iter().filter(|line| *line == RULE).count() as f64;
        let label = if rules > 0.0 { label } else { label.wrapped(room) };
        let size = match node.shape {
            _ if is_terminal(node) => Point(14.0, 14.0),
            NodeShape::Cylinder => Point(label.width() + 24.0, label.height() + 30.0),
            NodeShape::Diamond => Point(label.width() * 1.5 + 36.0, label.height() * 2.0 + 20.0),
            _ => Point(label.width() + 24.0, label.height() + 13.0 - rules * LINE_HEIGHT / 2.0),
        };
        Self { node, name, label, centre: Point(0.0, 0.0), size }
    }

    fn paint(&self, graph: &Graph) -> Node {
        let (id, centre, Point(width, height)) = (&self.node.id, self.centre, self.size);
        let is_link = graph.node_classes.get(id).is_some_and(|names| names.iter().any(|name| name == "internal-link"));
        let is_round = self.node.shape == NodeShape::Stadium;
        let class = match () {
            () if id.starts_with("__start_") => "node start",
            () if id.starts_with("__end_") => "node end",
            () if is_focus(graph, id) => "node focus",
            () if is_round => "node aside",
            () => "node",
        };
        let outline = match self.node.shape {
            NodeShape::Diamond => {
                let corners = [(0.0, -height), (width, 0.0), (0.0, height), (-width, 0.0)];
                let [a, b, c, d] = corners.map(|(x, y)| centre.step(Point(x, y), 0.5));
                format!("<polygon points=\"{a} {b} {c} {d}\"/>")
            }
            NodeShape::Cylinder => svg::cylinder(centre, width, height),
            _ if is_round || is_terminal(self.node) => svg::rectangle(centre, width, height, height / 2.0),
            _ => svg::rectangle(centre, width, height, 6.0),
        };
        let has_members =
            matches!(graph.kind, DiagramKind::Class | DiagramKind::Er) && self.label.0.iter().any(|line| line == RULE);
        let inside = if has_members { self.compartments() } else { self.label.centred(centre) };
        let svg = format!("<g class=\"{class}\">{outline}{inside}</g>");
        Node { id: id.clone(), target: is_link.then(|| self.name.clone()), svg }
    }

    fn compartments(&self) -> String {
        let Point(left, top) = self.centre.step(self.size, -0.5);
        let (mut svg, mut y, mut is_member) = (String::new(), top + 6.5, false);
        for line in &self.label.0 {
            let height = if line == RULE { LINE_HEIGHT / 2.0 } else { LINE_HEIGHT };
            let middle = y + height / 2.0;
            is_member |= line == RULE;
            svg.push_str(&match line.as_str() {
                RULE => format!("<path d=\"M{}h{}\"/>", Point(left, middle), svg::whole(self.size.0)),
                _ if is_member => svg::text(line, Point(left + 12.0, middle), "member"),
                _ => svg::text(line, Point(self.centre.0, middle), ""),
            });
            y += height;
        }
        svg
    }
}
