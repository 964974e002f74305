//! Puts features in order of importance, and those past the first few under the chapter that they belong with.

use super::{Feature, FeatureId, Origin, Standing};
use crate::analyse::conventions::{is_generic, is_helper_path};
use crate::analyse::ties::Ties;
use crate::base::order::Order;
use crate::base::paths;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A reader can take in no more at a glance.
const MOST_CHAPTERS: usize = 15;
/// A lesser area lies under the chapter that has one in so many of its ties to chapters.
const TIE_SHARE: u32 = 3;

/// What the user pinned, an application's areas, other code by its size and its users, and last what is no product.
pub(super) fn order(features: &mut [Feature], ties: &Ties) {
    features.order_by(|feature| {
        let is_odds_and_ends = feature.origin == Origin::Rest || is_helper_path(&format!("{}/_", feature.folder));
        let weight = match feature.origin {
            Origin::Area(weight) => weight,
            _ => {
                let users = feature.files.iter().flat_map(|&file| ties.to(file)).map(|tie| tie.from);
                let outside: FxHashSet<_> = users.filter(|user| feature.files.binary_search(user).is_err()).collect();
                // By order of magnitude, so that an edit seldom changes the order.
                (*feature.size + 1).ilog2() * 2 + (outside.len() + 1).ilog2()
            }
        };
        let rank = (feature.origin != Origin::Pinned, !feature.origin.is_area(), is_odds_and_ends);
        (feature.is_auxiliary, rank, Reverse(weight), feature.name.to_lowercase())
    });
}

/// `features` are in their order.
pub(super) fn nest(features: &mut [Feature], of_file: &[Option<FeatureId>], ties: &Ties) {
    if features.len() <= MOST_CHAPTERS {
        return;
    }
    let has_areas = features.iter().any(|feature| feature.origin.is_area());
    let (chapters, others) = features.split_at_mut(MOST_CHAPTERS);
    for feature in others {
        let chapter = match feature.origin {
            _ if feature.is_auxiliary => None,
            Origin::Area(_) => most_tied(feature, of_file, ties),
            _ if has_areas => None,
            _ => nearest(feature, chapters),
        };
        feature.standing = chapter.map_or(Standing::Aside, Standing::Under);
    }
}

fn most_tied(feature: &Feature, of_file: &[Option<FeatureId>], ties: &Ties) -> Option<FeatureId> {
    let mut strengths: BTreeMap<FeatureId, u32> = BTreeMap::new();
    for &file in &feature.files {
        let outward = ties.from(file).iter().map(|tie| (tie.to, tie.strength()));
        for (other, strength) in outward.chain(ties.to(file).iter().map(|tie| (tie.from, tie.strength()))) {
            if let Some(chapter) = of_file[other.index()].filter(|id| id.index() < MOST_CHAPTERS) {
                *strengths.entry(chapter).or_default() += strength;
            }
        }
    }
    let total: u32 = strengths.values().sum();
    let (chapter, strength) = strengths.into_iter().min_by_key(|&(_, strength)| Reverse(strength))?;
    (strength * TIE_SHARE >= total).then_some(chapter)
}

/// The chapter that lies in the same part of the tree, where not all of them do.
fn nearest(feature: &Feature, chapters: &[Feature]) -> Option<FeatureId> {
    let inside = format!("{}/_", feature.folder);
    let shared = |chapter: &Feature| paths::shared_depth(&format!("{}/_", chapter.folder), &inside);
    let chapter = chapters.iter().min_by_key(|chapter| Reverse(shared(chapter)))?;
    let depth = shared(chapter);
    let is_telling = feature.folder.split('/').take(depth).last().is_some_and(|name| !is_generic(name));
    let sharing = chapters.iter().filter(|other| shared(other) == depth).count();
    (is_telling && sharing * 2 < chapters.len()).then_some(chapter.id)
}
