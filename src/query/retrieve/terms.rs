//! Turns text into terms: hashes of stems, of neighbouring pairs, of whole identifiers and of Chinese characters.

use crate::base::text::{has_chinese, split_identifier};
use crate::query::lexicon::{is_filler, stem};
use crate::write::describe::Dictionary;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Longer runs are data, such as hashes and encoded bytes.
const LONGEST_IDENTIFIER: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub u32);

impl Term {
    pub fn word(word: &str) -> Self {
        Self(xxh3_64(stem(word).as_bytes()) as u32)
    }

    /// Two words side by side, in either order.
    pub fn pair(self, other: Self) -> Self {
        self.min(other).followed_by(self.max(other))
    }

    fn followed_by(self, next: Self) -> Self {
        Self(xxh3_64_with_seed(&next.0.to_le_bytes(), u64::from(self.0)) as u32)
    }

    /// An identifier or phrase as a whole, whatever its case and separators.
    pub fn whole(text: &str) -> Option<Self> {
        Self::joined(split_identifier(text).into_iter().map(Self::word))
    }

    fn joined(words: impl Iterator<Item = Self>) -> Option<Self> {
        words.reduce(Self::pair)
    }

    /// Found only where something of just this name is defined.
    pub fn defined(self) -> Self {
        self.followed_by(Self(0))
    }
}

/// Each two neighbouring characters of Chinese; the character itself if there is only one.
pub fn bigrams(run: &str) -> Vec<&str> {
    let bounds: Vec<usize> = run.char_indices().map(|(at, _)| at).chain([run.len()]).collect();
    if bounds.len() <= 2 { vec![run] } else { bounds.windows(3).map(|it| &run[it[0]..it[2]]).collect() }
}

/// The runs of letters, digits and underscores, each with the text before it.
pub fn identifiers(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_inside = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = text;
    std::iter::from_fn(move || {
        let (gap, from) = rest.split_at(rest.find(is_inside)?);
        let is_chinese = from.starts_with(crate::base::text::is_chinese);
        let end = from.find(|c| !is_inside(c) || crate::base::text::is_chinese(c) != is_chinese).unwrap_or(from.len());
        rest = &from[end..];
        Some((gap, &from[..end]))
    })
}

/// Whether two words with this between them still read as one phrase.
pub fn is_joint(gap: &str) -> bool {
    matches!(gap, "" | " " | "." | "-" | "/" | "::" | "->" | "'")
}

#[derive(Default)]
struct Reading {
    terms: SmallVec<[Term; 4]>,
    /// Its first and last word, which pair with its neighbours.
    ends: Option<(Term, Term)>,
    words: u32,
}

/// Remembers each identifier, since most occur many times.
#[derive(Default)]
pub struct Reader {
    identifiers: FxHashMap<Box<str>, Reading>,
    words: FxHashMap<Box<str>, (Term, SmallVec<[Term; 2]>)>,
    built_in: Dictionary,
}

impl Reader {
    /// Gives each term of a text to `found`, and returns how many words it has.
    pub fn read(&mut self, text: &str, mut found: impl FnMut(Term)) -> u32 {
        let (mut count, mut previous) = (0, None::<Term>);
        for (gap, identifier) in identifiers(text) {
            previous = previous.filter(|_| is_joint(gap));
            if has_chinese(identifier) {
                let characters = identifier.split_inclusive(|_| true);
                characters.chain(bigrams(identifier)).for_each(|it| found(Term::word(it)));
                (count, previous) = (count + identifier.chars().count().div_ceil(2) as u32, None);
            } else if identifier.len() <= LONGEST_IDENTIFIER {
                if !self.identifiers.contains_key(identifier) {
                    let reading = self.identifier(identifier);
                    self.identifiers.insert(identifier.into(), reading);
                }
                let reading = &self.identifiers[identifier];
                reading.terms.iter().copied().for_each(&mut found);
                if let Some((first, last)) = reading.ends {
                    previous.replace(last).into_iter().for_each(|it| found(it.pair(first)));
                }
                count += reading.words;
            }
        }
        count
    }

    fn identifier(&mut self, identifier: &str) -> Reading {
        let (mut reading, mut all) = (Reading::default(), SmallVec::<[Term; 4]>::new());
        for word in split_identifier(identifier) {
            let word = word.to_lowercase();
            let (term, others) = self.word(&word);
            all.push(*term);
            if word.len() > 1 && !is_filler(&word) {
                reading.terms.push(*term);
                reading.terms.extend(others.iter().copied());
                reading.terms.extend(reading.ends.map(|(_, last)| last.pair(*term)));
                reading.ends = Some((reading.ends.map_or(*term, |(first, _)| first), *term));
                reading.words += 1;
            }
        }
        let whole = Term::joined(all.iter().copied()).filter(|it| all.len() > 1 && !reading.terms.contains(it));
        reading.terms.extend(whole);
        reading
    }

    /// Its own term, and those of what it is short for or run together from.
    fn word(&mut self, word: &str) -> &(Term, SmallVec<[Term; 2]>) {
        self.words.entry(word.into()).or_insert_with(|| {
            let own = Term::word(word);
            let mut others: SmallVec<[Term; 2]> =
                self.built_in.spell_out(word).iter().map(|it| Term::word(it)).collect();
            if let [first, second] = others[..] {
                others.push(first.pair(second));
            }
            others.retain(|it| *it != own);
            (own, others)
        })
    }
}
