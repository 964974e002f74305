//! Places groups as circles that do not overlap, and their members on a sunflower spiral inside each.
//! What was placed stays put; only a group that outgrows its circle moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

/// No two places on the spiral are closer than this.
const PITCH: f64 = 46.0;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
const GAP: f64 = 44.0;
const ANGLES: u32 = 24;

pub type Point = (f64, f64);
/// For each member, those that it is linked with in either direction.
pub type Neighbours = BTreeMap<&'static str, Vec<&'static str>>;

#[derive(Default)]
pub struct Packing {
    pub groups: BTreeMap<String, Group>,
    /// The group and the place of each member.
    pub seats: BTreeMap<&'static str, (String, Point)>,
}

pub struct Group {
    pub centre: Point,
    pub radius: f64,
    seats: Vec<Option<&'static str>>,
}

impl Packing {
    pub fn update(&mut self, wanted: &BTreeMap<String, Vec<&'static str>>, neighbours: &Neighbours) {
        self.groups.retain(|key, group| wanted.get(key).is_some_and(|members| members.len() <= group.seats.len()));
        let mut kept = BTreeSet::new();
        for (key, group) in &mut self.groups {
            let members: BTreeSet<&str> = wanted[key].iter().copied().collect();
            group.seats.iter_mut().for_each(|seat| *seat = seat.filter(|it| members.contains(it)));
            kept.extend(group.seats.iter().flatten().copied());
        }
        self.seats.retain(|member, _| kept.contains(member));

        let mut order: Vec<_> = wanted.iter().collect();
        order.sort_by_key(|(_, members)| Reverse(members.len()));
        for (key, members) in order {
            let mut group = self.groups.remove(key).unwrap_or_else(|| self.new_group(members, neighbours));
            let mut waiting: Vec<&'static str> = members.iter().copied().filter(|it| !kept.contains(it)).collect();
            waiting.sort_by_key(|it| Reverse(neighbours.get(it).map_or(0, Vec::len)));
            let places: Vec<Point> = (0..group.seats.len()).map(|seat| place(group.centre, seat)).collect();
            // The best linked sit innermost, each on the side of its neighbours.
            for member in waiting {
                let pull = self.middle(&[member], neighbours).unwrap_or(group.centre);
                let choices = if group.seats[0].is_none() { 1 } else { 6 };
                let free = (0..members.len()).filter(|&seat| group.seats[seat].is_none()).take(choices);
                if let Some(seat) =
                    free.min_by(|&a, &b| distance(places[a], pull).total_cmp(&distance(places[b], pull)))
                {
                    group.seats[seat] = Some(member);
                    self.seats.insert(member, (key.clone(), places[seat]));
                }
            }
            self.groups.insert(key.clone(), group);
        }
    }

    /// The mean place of the members' neighbours that have one.
    fn middle(&self, members: &[&'static str], neighbours: &Neighbours) -> Option<Point> {
        let placed =
            members.iter().filter_map(|it| neighbours.get(it)).flatten().filter_map(|it| Some(self.seats.get(it)?.1));
        let (x, y, count) = placed.fold((0.0, 0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1, sum.2 + 1.0));
        (count > 0.0).then(|| (x / count, y / count))
    }

    fn new_group(&self, members: &[&'static str], neighbours: &Neighbours) -> Group {
        let seats = members.len() + members.len() / 10 + 1;
        let (radius, pull) = (orbit(seats - 1) + PITCH * 0.6, self.middle(members, neighbours).unwrap_or_default());
        // Screens are wider than they are high.
        let cost = |point: Point| 0.4 * distance(point, pull) + (point.0 * 0.6).hypot(point.1);
        let is_free =
            |point| self.groups.values().all(|it| distance(point, it.centre) >= it.radius + radius + GAP - 1.0);
        let mut best: Option<Point> = None;
        for (other, step) in self.groups.values().flat_map(|it| (0..ANGLES).map(move |step| (it, step))) {
            let point = around(other.centre, other.radius + radius + GAP, TAU * f64::from(step) / f64::from(ANGLES));
            if best.is_none_or(|best| cost(point) < cost(best)) && is_free(point) {
                best = Some(point);
            }
        }
        Group { centre: best.unwrap_or_default(), radius, seats: vec![None; seats] }
    }
}

fn orbit(seat: usize) -> f64 {
    if seat == 0 { 0.0 } else { PITCH * (seat as f64 + 1.0).sqrt() }
}

fn place(centre: Point, seat: usize) -> Point {
    around(centre, orbit(seat), seat as f64 * GOLDEN_ANGLE)
}

fn around(centre: Point, radius: f64, angle: f64) -> Point {
    (centre.0 + radius * angle.cos(), centre.1 + radius * angle.sin())
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}
