//! Tells our properties and tags from those a person added, with nothing but the page to go by.
//!
//! `obs_marks` holds a short hash of the page's own path, one of each value that we wrote and,
//! after a dot, the sketch of its subject. A value with no mark is a person's.

use super::frontmatter::{self, Block, Items};
use super::privacy::{self, Privacy};
use super::{Property, hash, links};

const PATH_DIGITS: usize = 4;
const MARK_DIGITS: usize = 3;
const BOOKKEEPING: [&str; 4] = ["created", "obs_hash", "obs_marks", "obs_words"];
/// Taken as ours when `obs_marks` has been deleted.
const USUAL_KEYS: [&str; 6] = ["source", "project", "kind", "path", "symbol", "description"];

#[derive(Clone, Debug, Default)]
pub(super) struct Properties {
    blocks: Vec<Block>,
    /// The `obs_marks` of the other side of a conflict.
    other_marks: Vec<String>,
}

/// What we want in a page's frontmatter.
pub(super) struct Wanted<'a> {
    pub path: &'a str,
    pub properties: &'a [(&'static str, Property)],
    pub sketch: &'a str,
    pub hash: String,
    pub word_marks: String,
    pub today: &'a str,
}

fn mark(key: &str, item: &str) -> String {
    hash::short(&format!("{key}:{item}"), MARK_DIGITS)
}

pub(super) fn path_mark(path: &str) -> String {
    hash::short(&links::fold(path), PATH_DIGITS)
}

impl Properties {
    pub fn parse(yaml: &str) -> Self {
        Self { blocks: frontmatter::blocks(yaml), other_marks: Vec::new() }
    }

    pub fn to_yaml(&self) -> String {
        self.blocks.iter().map(|block| block.text.as_str()).collect()
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.blocks.iter().position(|block| block.key == key)
    }

    pub fn items(&self, key: &str) -> Vec<String> {
        self.position(key).and_then(|at| self.blocks[at].value()).unwrap_or_default().items
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.items(key).into_iter().next()
    }

    /// Whether the page was written for this path, and is not a person's copy of one of ours.
    pub fn belong_at(&self, path: &str) -> bool {
        self.text("obs_marks").is_none_or(|marks| marks.starts_with(&path_mark(path)))
    }

    /// Of the path that the page was written for.
    pub fn path_mark(&self) -> Option<String> {
        Some(self.text("obs_marks")?.get(..PATH_DIGITS)?.to_owned())
    }

    /// Makes our hashes readable again after something was typed behind them, and returns that.
    pub fn repair(&mut self) -> String {
        let mut typed = String::new();
        let is_hash = |block: &Block| block.key.starts_with("obs_") && BOOKKEEPING.contains(&block.key.as_str());
        for block in self.blocks.iter_mut().filter(|block| is_hash(block) && block.value().is_none()) {
            if let [_, hash, rest] = block.text.splitn(3, '"').collect::<Vec<_>>()[..] {
                typed.push_str(rest.trim_start());
                *block = Block::new(&block.key, &Property::Text(hash.to_owned()));
            }
        }
        typed
    }

    /// Lets two sides of a conflict know each other's generated values, which git has mixed into both.
    pub fn share_marks(&mut self, other: &mut Self) {
        let all_marks = |side: &Self| [side.items("obs_marks"), side.other_marks.clone()].concat();
        let ours = all_marks(self);
        self.other_marks.extend(all_marks(other));
        other.other_marks.extend(ours);
    }

    /// Takes out what a person removed or changed on the other side of a conflict, and returns the YAML of
    /// what they added or changed there.
    pub fn changes_of(&mut self, other: &Self, base: Option<&Self>) -> String {
        let before = frontmatter::blocks(&base.map(Self::personal).unwrap_or_default());
        let after = frontmatter::blocks(&other.personal());
        self.blocks.retain(|block| !before.contains(block) || after.contains(block));
        after.into_iter().filter(|block| !before.contains(block)).map(|block| block.text).collect()
    }

    pub fn is_private(&self) -> bool {
        Privacy::of_properties(&self.to_yaml()) != Privacy::Public
    }

    /// A permission to publish that was there stays as a comment.
    pub fn make_private(&mut self) {
        if Privacy::of_properties(&self.to_yaml()) == Privacy::Private {
            return;
        }
        for block in self.blocks.iter_mut().filter(|block| privacy::is_key(&block.key)) {
            *block = Block { key: String::new(), text: block.text.lines().map(|line| format!("# {line}\n")).collect() };
        }
        self.blocks.extend(frontmatter::blocks(privacy::UNPUBLISHED));
    }

    /// For each block, the items that a person added; `None` if the whole block is theirs.
    fn added_items(&self) -> Vec<Option<Vec<String>>> {
        let texts =
            self.blocks.iter().filter(|block| block.key == "obs_marks").filter_map(|block| block.value()?.items.pop());
        let texts = texts.chain(self.other_marks.iter().cloned());
        let marks =
            texts.filter_map(|text| Some(text.split('.').next()?.get(PATH_DIGITS..)?.to_owned())).reduce(|a, b| a + &b);
        let mut unclaimed: Vec<&[u8]> = marks.as_deref().unwrap_or("").as_bytes().chunks(MARK_DIGITS).collect();
        let mut claim = |key: &str, item: &str| match marks {
            Some(_) => {
                let mark = mark(key, item);
                unclaimed.iter().position(|&known| known == mark.as_bytes()).map(|at| unclaimed.remove(at)).is_some()
            }
            None => USUAL_KEYS.contains(&key) || (key, item) == ("tags", "obs-code"),
        };
        let added = self.blocks.iter().map(|block| {
            if BOOKKEEPING.contains(&block.key.as_str()) {
                return Some(Vec::new());
            }
            let mut items = (!block.key.is_empty()).then(|| block.value())??.items;
            let count = items.len();
            let is_our_empty_list = count == 0 && claim(&block.key, "");
            items.retain(|item| !claim(&block.key, item));
            (items.len() < count || is_our_empty_list).then_some(items)
        });
        added.collect()
    }

    /// What is left of a block without our values.
    fn remainder(block: &Block, added: Option<Vec<String>>) -> Vec<Block> {
        let Some(added) = added else { return vec![block.clone()] };
        let kept = (!added.is_empty()).then(|| Block::new(&block.key, &Property::List(added)));
        block.comments().into_iter().chain(kept).collect()
    }

    /// The YAML of all that a person added; empty if there is none.
    pub fn personal(&self) -> String {
        let blocks =
            self.blocks.iter().zip(self.added_items()).flat_map(|(block, added)| Self::remainder(block, added));
        let yaml: String = blocks.map(|block| block.text).collect();
        if yaml.trim().is_empty() { String::new() } else { yaml }
    }

    /// Puts in what we want and takes out what we no longer do. Returns the YAML of a person's
    /// values that had to give way.
    pub fn update(&mut self, wanted: &Wanted) -> String {
        let mut displaced = self.update_blocks(wanted);
        // Lines that had lost their key may now follow one of ours, as the next build would find.
        if self.blocks.iter().any(|block| block.text.lines().next().is_some_and(frontmatter::continues)) {
            self.blocks = frontmatter::blocks(&self.to_yaml());
            displaced += &self.update_blocks(wanted);
        }
        displaced
    }

    fn update_blocks(&mut self, wanted: &Wanted) -> String {
        let mut marks = path_mark(wanted.path);
        for (key, property) in wanted.properties {
            let items = Items::from(property).items;
            marks.extend(
                items.is_empty().then(|| mark(key, "")).into_iter().chain(items.iter().map(|item| mark(key, item))),
            );
        }
        let were_same = self.text("obs_marks").is_some_and(|old| old.split('.').next() == Some(&marks));
        if !wanted.sketch.is_empty() {
            marks.extend([".", wanted.sketch]);
        }
        let ours = [
            ("obs_hash", Property::Text(wanted.hash.clone())),
            ("obs_marks", Property::Text(marks)),
            ("obs_words", Property::Text(wanted.word_marks.clone())),
        ];
        let all: Vec<&(&str, Property)> = wanted.properties.iter().chain(&ours).collect();
        let mut displaced = String::new();
        let added = self.added_items();
        self.other_marks.clear();
        for (block, added) in std::mem::take(&mut self.blocks).into_iter().zip(added) {
            match all.iter().find(|(key, _)| *key == block.key) {
                Some((key, _)) if self.position(key).is_some() => {
                    displaced.extend(added.is_none().then_some(block.text))
                }
                Some((_, property)) => self.blocks.extend(merge(block, added, property, were_same, &mut displaced)),
                None if block.key == "created" => {
                    self.blocks.extend(self.position("created").is_none().then_some(block))
                }
                None => self.blocks.extend(Self::remainder(&block, added)),
            }
        }
        let mut next = 0;
        for (key, property) in all {
            if *key == "obs_hash" {
                self.place(&mut next, "created", || Block {
                    key: "created".into(),
                    text: format!("created: {}\n", wanted.today),
                });
            }
            self.place(&mut next, key, || Block::new(key, property));
        }
        displaced
    }

    /// Inserts a missing key at `next`, and moves `next` past the key.
    fn place(&mut self, next: &mut usize, key: &str, block: impl FnOnce() -> Block) {
        let at = self.position(key).unwrap_or_else(|| {
            self.blocks.insert(*next, block());
            *next
        });
        *next = at + 1;
    }

    /// Takes in a person's YAML from another page. Returns the part that clashes with what is here.
    pub fn adopt(&mut self, yaml: &str) -> String {
        let mut clashing = String::new();
        for block in frontmatter::blocks(yaml) {
            if self.blocks.contains(&block) {
                continue;
            }
            let Some(at) = self.position(&block.key).filter(|_| !block.key.is_empty()) else {
                self.blocks.push(block);
                continue;
            };
            match (self.blocks[at].value(), block.value()) {
                (Some(here), Some(new)) if new.items.iter().all(|item| here.items.contains(item)) => {}
                (Some(here), Some(new)) if here.is_list => {
                    let comments = [self.blocks[at].comments(), block.comments()].concat();
                    self.blocks[at] = Block::new(&block.key, &Property::List(union(&here.items, new.items)));
                    self.blocks.splice(at..at, comments);
                }
                _ => clashing.push_str(&block.text),
            }
        }
        clashing
    }
}

/// The block for a key that we want and the page already has.
fn merge(
    block: Block,
    added: Option<Vec<String>>,
    ours: &Property,
    were_same: bool,
    displaced: &mut String,
) -> Vec<Block> {
    let old = block.value();
    let new = match (ours, &old) {
        (Property::List(items), Some(old)) => {
            Property::List(union(items, added.clone().unwrap_or_else(|| old.items.clone())))
        }
        _ => ours.clone(),
    };
    let items = Items::from(&new).items;
    // A person may have sorted the list. Its order is only ours to set while all of it is ours.
    let is_theirs_to_sort = were_same || added.as_ref().is_some_and(|added| !added.is_empty());
    let is_reordered = |old: &Items| {
        is_theirs_to_sort && old.items.len() == items.len() && items.iter().all(|item| old.items.contains(item))
    };
    if old.as_ref().is_some_and(|old| old.items == items || matches!(ours, Property::List(_)) && is_reordered(old)) {
        return vec![block];
    }
    let is_kept = |old: &Items| old.items.is_empty() || matches!(ours, Property::List(_));
    if added.is_none_or(|added| !added.is_empty()) && !old.as_ref().is_some_and(is_kept) {
        displaced.push_str(&block.text);
        return vec![Block::new(&block.key, &new)];
    }
    block.comments().into_iter().chain([Block::new(&block.key, &new)]).collect()
}

fn union(first: &[String], second: Vec<String>) -> Vec<String> {
    first.iter().cloned().chain(second.into_iter().filter(|item| !first.contains(item))).collect()
}
