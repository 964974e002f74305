//! Places groups as circles that do not overlap, and their members on a sunflower spiral inside each.
//! What was placed stays put; only a group that outgrows the room around it moves, and then as a whole.

use crate::base::order::Order;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

/// Places on a spiral are at least 1.4 times its pitch apart.
const PITCH: f64 = 46.0;
/// For a large group of members that mostly have no links, which are drawn small.
const TIGHT_PITCH: f64 = 25.0;
const LEAST_TIGHT: usize = 30;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// Between new groups. One that grows may use it up.
const GAP: f64 = 56.0;
const ANGLES: u32 = 24;

pub type Point = (f64, f64);
pub type Members = BTreeMap<String, Vec<&'static str>>;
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
    pitch: f64,
    seats: Vec<Option<&'static str>>,
}

impl Packing {
    pub fn update(&mut self, wanted: &Members, neighbours: &Neighbours) {
        self.groups.retain(|key, _| wanted.contains_key(key));
        for (key, group) in &mut self.groups {
            let members: BTreeSet<&str> = wanted[key].iter().copied().collect();
            group.seats.iter_mut().for_each(|seat| *seat = seat.filter(|it| members.contains(it)));
        }
        let kept: BTreeSet<&str> = self.groups.values().flat_map(|it| it.seats.iter().flatten().copied()).collect();
        self.seats.retain(|member, _| kept.contains(member));

        for key in placing_order(wanted, neighbours) {
            let members = &wanted[key];
            let mut group = self.roomy_group(key, members, neighbours);
            let places: Vec<Point> = (0..members.len()).map(|seat| group.place(seat)).collect();
            let mut waiting: Vec<&'static str> = members.iter().copied().filter(|it| !kept.contains(it)).collect();
            waiting.order_by(|it| std::cmp::Reverse(neighbours[it].len()));
            // The best linked sit innermost, each on the side of its neighbours.
            for member in waiting {
                let pull = self.middle(&[member], neighbours).unwrap_or(group.centre);
                let choices = if group.seats[0].is_none() { 1 } else { 6 };
                let free = (0..members.len()).filter(|&seat| group.seats[seat].is_none()).take(choices);
                let nearest = free.min_by(|&a, &b| distance(places[a], pull).total_cmp(&distance(places[b], pull)));
                if let Some(seat) = nearest {
                    group.seats[seat] = Some(member);
                    self.seats.insert(member, (key.clone(), places[seat]));
                }
            }
            let taken = group.seats.iter().enumerate().filter_map(|(seat, it)| Some(((*it)?, group.place(seat))));
            self.seats.extend(taken.map(|(member, place)| (member, (key.clone(), place))));
            self.groups.insert(key.clone(), group);
        }
    }

    /// Takes out the group, or makes it, with a seat for every member.
    fn roomy_group(&mut self, key: &str, members: &[&'static str], neighbours: &Neighbours) -> Group {
        let Some(mut group) = self.groups.remove(key) else {
            let unlinked = members.iter().filter(|it| neighbours[*it].is_empty()).count();
            let pitch = if unlinked >= LEAST_TIGHT && unlinked * 4 > members.len() * 3 { TIGHT_PITCH } else { PITCH };
            let mut group = Group { centre: (0.0, 0.0), pitch, seats: vec![None; members.len() + members.len() / 20] };
            let (pull, heart) = (self.middle(members, neighbours), self.heart());
            // Screens are wider than they are high.
            let outwards = |point: Point| ((point.0 - heart.0) * 0.7).hypot(point.1 - heart.1);
            group.centre = self.room(&group, |it| outwards(it) + pull.map_or(0.0, |pull| 0.5 * distance(it, pull)));
            return group;
        };
        if group.seats.len() < members.len() {
            group.seats.resize(members.len(), None);
            if !self.is_free(group.centre, group.radius()) {
                group.centre = self.room(&group, |it| distance(it, group.centre));
            }
        }
        group
    }

    /// The mean place of the members' neighbours that have one.
    fn middle(&self, members: &[&'static str], neighbours: &Neighbours) -> Option<Point> {
        mean(members.iter().flat_map(|it| &neighbours[it]).filter_map(|it| Some((self.seats.get(it)?.1, 1.0))))
    }

    fn heart(&self) -> Point {
        mean(self.groups.values().map(|it| (it.centre, it.radius().powi(2)))).unwrap_or_default()
    }

    fn is_free(&self, centre: Point, radius: f64) -> bool {
        self.groups.values().all(|it| distance(centre, it.centre) >= it.radius() + radius)
    }

    /// The cheapest free place beside another group.
    fn room(&self, group: &Group, cost: impl Fn(Point) -> f64) -> Point {
        let (reach, mut best) = (group.radius() + GAP, None);
        for (other, step) in self.groups.values().flat_map(|it| (0..ANGLES).map(move |step| (it, step))) {
            let point = around(other.centre, other.radius() + reach, TAU * f64::from(step) / f64::from(ANGLES));
            if best.is_none_or(|best| cost(point) < cost(best)) && self.is_free(point, reach - 1.0) {
                best = Some(point);
            }
        }
        best.unwrap_or_default()
    }
}

impl Group {
    pub fn radius(&self) -> f64 {
        self.orbit(self.seats.len().saturating_sub(1)) + PITCH
    }

    fn orbit(&self, seat: usize) -> f64 {
        if seat == 0 { 0.0 } else { self.pitch * (seat as f64 + 1.0).sqrt() }
    }

    fn place(&self, seat: usize) -> Point {
        around(self.centre, self.orbit(seat), seat as f64 * GOLDEN_ANGLE)
    }
}

/// Each next is the group with the most links to those before it, so the busiest end up in the middle.
fn placing_order<'w>(wanted: &'w Members, neighbours: &Neighbours) -> Vec<&'w String> {
    let groups: Vec<_> = wanted.iter().collect();
    let homes = groups.iter().enumerate().flat_map(|(at, (_, members))| members.iter().map(move |&it| (it, at)));
    let homes: BTreeMap<&str, usize> = homes.collect();
    let linked = |at: usize| {
        let others = groups[at].1.iter().flat_map(|it| &neighbours[it]).filter_map(|it| homes.get(it).copied());
        others.filter(|&other| other != at).collect()
    };
    let links: Vec<Vec<usize>> = (0..groups.len()).map(linked).collect();
    let (mut waiting, mut ties, mut order) = (Vec::from_iter(0..groups.len()), vec![0; groups.len()], Vec::new());
    while let Some(&next) = waiting.iter().max_by_key(|&&at| (ties[at], links[at].len(), groups[at].1.len())) {
        waiting.retain(|&at| at != next);
        links[next].iter().for_each(|&other| ties[other] += 1);
        order.push(groups[next].0);
    }
    order
}

fn mean(weighted: impl Iterator<Item = (Point, f64)>) -> Option<Point> {
    let add =
        |sum: (f64, f64, f64), ((x, y), weight): (Point, f64)| (sum.0 + x * weight, sum.1 + y * weight, sum.2 + weight);
    let (x, y, total) = weighted.fold((0.0, 0.0, 0.0), add);
    (total > 0.0).then(|| (x / total, y / total))
}

fn around(centre: Point, radius: f64, angle: f64) -> Point {
    (centre.0 + radius * angle.cos(), centre.1 + radius * angle.sin())
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_keep_apart_and_move_only_with_a_group_that_grew() {
        for seed in 0..8 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut wanted, mut neighbours) = (Members::new(), Neighbours::new());
            let [mut packing, mut twin] = <[Packing; 2]>::default();
            for step in 0..12 {
                wanted.values_mut().for_each(|members| members.retain(|_| random.u8(..20) > 0));
                wanted.retain(|_, members| !members.is_empty());
                let mut grown = BTreeSet::new();
                for count in 0..if step == 0 { 120 } else { random.usize(1..12) } {
                    let (member, key) =
                        (ustr::ustr(&format!("{step}.{count}")).as_str(), random.u8(..9).saturating_sub(3));
                    let others = wanted.values().flatten().copied().filter(|_| key > 0 && random.u8(..40) == 0);
                    neighbours.insert(member, others.collect());
                    wanted.entry(key.to_string()).or_default().push(member);
                    grown.insert(key.to_string());
                }
                let before = packing.seats.clone();
                packing.update(&wanted, &neighbours);
                twin.update(&wanted, &neighbours);
                assert_eq!(packing.seats, twin.seats);
                assert_eq!(packing.seats.len(), wanted.values().flatten().count());
                for (member, (key, place)) in &packing.seats {
                    assert!(grown.contains(key) || before[member].1 == *place, "seed {seed}: {member} moved");
                    let mut others = packing.seats.iter().filter(|(other, _)| *other != member);
                    assert!(others.all(|(_, (_, other))| distance(*place, *other) >= 34.0), "seed {seed}: {member}");
                }
            }
        }
    }
}
