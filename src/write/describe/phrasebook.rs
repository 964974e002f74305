//! The sentence patterns of one human language, from `dictionaries/sentences`.

use super::{Prose, Span};
use crate::base::embedded;
use crate::base::locale::Locale;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Debug, Default, serde::Deserialize)]
pub struct Phrasebook(FxHashMap<String, String>);

impl Phrasebook {
    pub fn of(locale: Locale) -> &'static Self {
        static EN: LazyLock<Phrasebook> =
            LazyLock::new(|| Phrasebook::read(embedded!("dictionaries/sentences/en.yaml")));
        static ZH: LazyLock<Phrasebook> =
            LazyLock::new(|| Phrasebook::read(embedded!("dictionaries/sentences/zh.yaml")));
        match locale {
            Locale::En => &EN,
            Locale::Zh => &ZH,
        }
    }

    fn read(text: &str) -> Self {
        serde_yaml::from_str(text).unwrap_or_default()
    }

    pub fn text(&self, key: &str) -> &str {
        debug_assert!(self.0.contains_key(key), "no sentence pattern `{key}`");
        self.0.get(key).map_or("", String::as_str)
    }

    /// The pattern with `{0}`, `{1}`... replaced.
    pub fn say<const N: usize>(&self, key: &str, values: [Prose; N]) -> Prose {
        let (mut prose, mut rest) = (Prose::default(), self.text(key));
        while let Some((before, (place, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            prose.push_text(before);
            if let Some(value) = place.parse().ok().and_then(|i: usize| values.get(i)) {
                prose.append(value.clone());
            }
            rest = after;
        }
        prose.push_text(rest);
        prose
    }

    /// As [`Self::say`], but by the pattern `key.one` when `count` is 1 and the language has one.
    pub fn say_for<const N: usize>(&self, key: &str, count: usize, values: [Prose; N]) -> Prose {
        let singular = (count == 1).then(|| format!("{key}.one")).filter(|key| self.0.contains_key(key));
        self.say(singular.as_deref().unwrap_or(key), values)
    }

    /// "3 callers", by the pattern `count.callers`.
    pub fn count(&self, noun: &str, count: usize) -> Prose {
        self.say_for(&format!("count.{noun}"), count, [Prose::text(count.to_string())])
    }

    /// "a, b and c".
    pub fn list(&self, items: impl IntoIterator<Item = Prose>) -> Prose {
        self.join(items, "join.list", "join.and")
    }

    /// The first of `total` items, and how many more there are.
    pub fn some_of(&self, shown: impl IntoIterator<Item = Prose>, total: usize) -> Prose {
        let shown: Vec<Prose> = shown.into_iter().collect();
        let Some(more) = total.checked_sub(shown.len()).filter(|&more| more > 0) else { return self.list(shown) };
        let numbers = [more, total].map(|number| Prose::text(number.to_string()));
        let [more, total] = numbers;
        self.say("join.more", [self.join(shown, "join.list", "join.list"), more, total])
    }

    /// At most `limit` of the items, with their total. One more is shown rather than counted.
    pub fn cut_list<T>(&self, items: &[T], limit: usize, show: impl FnMut(&T) -> Prose) -> Prose {
        let limit = if items.len() == limit + 1 { limit + 1 } else { limit };
        self.some_of(items.iter().take(limit).map(show), items.len())
    }

    /// The items with the pattern `between` between them, and `before_last` before the last.
    pub fn join(&self, items: impl IntoIterator<Item = Prose>, between: &str, before_last: &str) -> Prose {
        let (mut prose, mut items) = (Prose::default(), items.into_iter().filter(|it| !it.is_empty()).peekable());
        while let Some(item) = items.next() {
            if !prose.is_empty() {
                prose.push_text(self.text(if items.peek().is_some() { between } else { before_last }));
            }
            prose.append(item);
        }
        prose
    }

    /// A clause with its capital and full stop.
    pub fn sentence(&self, mut clause: Prose) -> Prose {
        if let Some(Span::Text(text)) = clause.0.first_mut()
            && let Some(first) = text.get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        if !clause.is_empty() {
            clause.push_text(self.text("join.stop"));
        }
        clause
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_every_pattern() {
        let keys = |locale| {
            let mut keys: Vec<_> = Phrasebook::of(locale).0.keys().filter(|key| !key.ends_with(".one")).collect();
            keys.sort();
            keys
        };
        assert!(!keys(Locale::En).is_empty());
        assert_eq!(keys(Locale::En), keys(Locale::Zh));
    }
}
