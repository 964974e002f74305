//! Learns the project's own Chinese for its English names, from the comments that stand beside them.

use super::doc;
use super::tally::{commonest_first, tally};
use super::terms::{Dictionary, Part, Reading, key_for};
use super::usage::{self, Commented, Usage};
use crate::base::order::Order;
use crate::base::text::{has_chinese, is_chinese};
use crate::graph::{FileId, Name};
use crate::index::CodeGraph;
use crate::index::facts::Comment;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const LONGEST_PHRASE: usize = 10;
const SHOWN_PLACES: usize = 3;
/// Chinese that so many unrelated names are given translates none of them.
const TOO_MANY_NAMES: usize = 3;

/// Words of a comment that translate nothing in particular.
pub const FILLERS: &[&str] = &[
    "根据",
    "通过",
    "获取",
    "查询",
    "得到",
    "返回",
    "设置",
    "是否",
    "判断",
    "接口",
    "方法",
    "函数",
    "信息",
    "指定",
    "当前",
    "一个",
    "用于",
    "进行",
    "管理",
    "实现类",
    "自定义",
    "结构体",
    "相关",
    "封装",
    "的",
    "按",
];

/// Notes on a parameter that are not its meaning.
const REMARKS: &[&str] = &[
    "可选",
    "必填",
    "选填",
    "必须",
    "非必填",
    "默认",
    "同上",
    "废弃",
    "暂",
    "注意",
    "例如",
    "如果",
    "用于",
    "用来",
    "见",
];

/// An English name and the Chinese that the project's comments give it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct LearnedTerm {
    /// As first written in the code.
    pub written: String,
    pub chinese: String,
    /// The first few places that say so, and how many there are.
    pub places: Vec<(FileId, u32)>,
    pub sightings: usize,
    /// Whether other names are translated with it. A phrase that fits only one function or field is not.
    pub is_general: bool,
    pub(super) key: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    /// The whole doc comment of one of these; enough by itself.
    Type,
    Value,
    Function,
    /// Anything looser, which must be seen twice.
    Nearby,
    /// What is left of a name and its comment; like `Nearby`, and other comments must bear it out.
    Leftover,
}

struct Sighting {
    written: String,
    chinese: String,
    source: Source,
    place: (FileId, u32),
}

/// The names that have a Chinese comment, each with the comment, under every word of the name.
#[derive(Default)]
struct Explained<'g>(FxHashMap<&'static str, Vec<(&'static str, &'g str)>>);

impl<'g> Explained<'g> {
    fn add(&mut self, key: &'static str, comment: &'g str) {
        key.split(' ').for_each(|word| self.0.entry(word).or_default().push((key, comment)));
    }

    /// Whether two, and at least half, of the names with these words have the Chinese in their comment. A prefix that many
    /// names share is left over beside whatever word their comments happen to add.
    fn bears_out(&self, key: &str, chinese: &str) -> bool {
        let names = key.split(' ').next().and_then(|word| self.0.get(word)).into_iter().flatten();
        let (with, without): (Vec<_>, Vec<&(&str, &str)>) =
            names.filter(|it| it.0.contains(key)).partition(|it| it.1.contains(chinese));
        // One name that was copied to many files, comment and all, is one witness.
        with.len() >= without.len() && with.iter().any(|name| name.0 != with[0].0)
    }
}

/// Most often seen first.
pub fn learn(graph: &CodeGraph, dictionary: &Dictionary) -> Vec<LearnedTerm> {
    let mut by_name: BTreeMap<&'static str, Vec<Sighting>> = BTreeMap::new();
    let mut explained = Explained::default();
    let mut commented = Vec::new();
    let speaks_chinese = |&file: &FileId| graph.is_own(graph[file].symbol) && graph[file].chinese_comments > 0;
    for file in graph.file_ids().filter(speaks_chinese) {
        let mut note = |written: &str, chinese: &str, source, line| {
            if written.is_ascii() && written.bytes().filter(u8::is_ascii_alphabetic).count() >= 2 {
                let sighting =
                    Sighting { written: written.into(), chinese: chinese.into(), source, place: (file, line) };
                by_name.entry(key_for(written)).or_default().push(sighting);
            }
        };
        let mut documented = Vec::new();
        for symbol in graph.symbols_in(file).filter(|&it| has_chinese(graph.doc(it))) {
            let it = &graph[symbol];
            let text: String = doc::paragraphs(graph.doc(symbol), 2).iter().map(super::Prose::plain).collect();
            // A Go doc comment starts with the name.
            let text = text.strip_prefix(it.name.as_str()).unwrap_or(&text).trim_matches([' ', '。', ':', '：']);
            let source = match it.kind {
                kind if kind.is_type() => Source::Type,
                kind if kind.is_callable() => Source::Function,
                _ => Source::Value,
            };
            documented.push(graph.doc(symbol));
            if it.name.starts_with("__") || it.kind == crate::graph::SymbolKind::Constructor {
                continue;
            }
            explained.add(key_for(&it.name), graph.doc(symbol));
            let clause = first_clause(text).to_owned();
            commented.push(Commented {
                key: key_for(&it.name),
                clause,
                is_type: it.kind.is_type(),
                place: (file, it.line),
            });
            if is_phrase(text) {
                note(&it.name, text, source, it.line);
            }
            if let Some((english, chinese)) = leftovers(dictionary, &it.name, first_clause(text)) {
                note(&english, &chinese, Source::Leftover, it.line);
            }
        }
        documented.sort_unstable();
        for comment in &graph.facts(file).comments.chinese {
            let is_doc = documented.binary_search(&&*comment.text).is_ok();
            read_comment(comment, is_doc, &mut note);
        }
    }
    let mut terms: Vec<LearnedTerm> =
        by_name.into_iter().filter_map(|(key, seen)| settle(dictionary, &explained, key, &seen)).collect();
    drop_shared(&mut terms);
    let usages = usage::find(dictionary, &commented);
    terms.retain(|term| usages.iter().all(|usage| term.key != usage.word));
    terms.extend(usages.into_iter().map(term_of_usage));
    terms.order_by(|term| std::cmp::Reverse(term.sightings));
    terms
}

fn drop_shared(terms: &mut Vec<LearnedTerm>) {
    let mut unrelated: FxHashMap<String, Vec<&'static str>> = FxHashMap::default();
    for term in terms.iter() {
        let keys = unrelated.entry(term.chinese.clone()).or_default();
        let shares_a_word = |other: &&str| other.split(' ').any(|word| term.key.split(' ').any(|own| own == word));
        if !keys.iter().any(shares_a_word) {
            keys.push(term.key.as_str());
        }
    }
    terms.retain(|term| unrelated[&term.chinese].len() < TOO_MANY_NAMES);
}

/// A prefix is its own translation.
fn term_of_usage(Usage { word, chinese, mut places }: Usage) -> LearnedTerm {
    let written = word[..1].to_uppercase() + &word[1..];
    let sightings = places.len();
    places.truncate(SHOWN_PLACES);
    LearnedTerm {
        chinese: chinese.unwrap_or_else(|| written.clone()),
        written,
        places,
        sightings,
        is_general: true,
        key: word.into(),
    }
}

fn settle(dictionary: &Dictionary, explained: &Explained, key: &'static str, seen: &[Sighting]) -> Option<LearnedTerm> {
    let (chinese, _) = *tally(seen.iter().map(|it| it.chinese.as_str())).first()?;
    let agreeing: Vec<&Sighting> = seen.iter().filter(|it| it.chinese == chinese).collect();
    let places: Vec<(FileId, u32)> = commonest_first(agreeing.iter().map(|sighting| sighting.place));
    let has = |source| agreeing.iter().any(|it| it.source == source);
    let is_sure = places.len() >= 2 || has(Source::Type) || has(Source::Value) || has(Source::Function);
    // A name that comments explain in many different ways has no one meaning.
    if !is_sure || 2 * agreeing.len() < seen.len() {
        return None;
    }
    if agreeing.iter().all(|it| it.source == Source::Leftover) && !explained.bears_out(key, chinese) {
        return None;
    }
    let words = dictionary.words(key);
    let is_new = words.iter().any(|word| word.term.is_none());
    let is_wider = dictionary.chinese_for(key).iter().any(|known| chinese.contains(known));
    // 商品分组 ID is what one `group_id` holds, and not what the words mean.
    let length = |text: &str| text.chars().filter(|&c| is_chinese(c)).count();
    let plain = dictionary.translate(key, Reading::Thing).unwrap_or_default();
    let is_specific = !plain.is_empty() && length(chinese) > length(&plain) + 1;
    // A comment that has nothing in common with a name heads a section of the code, or was copied from elsewhere.
    let is_akin = has(Source::Leftover) || chinese.chars().any(|c| is_chinese(c) && plain.contains(c));
    let is_general = match (key.contains(' '), is_new) {
        _ if chinese.chars().count() > 6 || 2 * agreeing.len() == seen.len() => false,
        (_, true) => true,
        (true, false) => !has(Source::Function) && !is_specific && is_akin,
        (false, false) => has(Source::Type) && !is_wider && chinese.chars().count() <= 3,
    };
    Some(LearnedTerm {
        written: agreeing.first()?.written.clone(),
        chinese: chinese.into(),
        sightings: places.len(),
        places: places.into_iter().take(SHOWN_PLACES).collect(),
        is_general,
        key: key.into(),
    })
}

fn is_phrase(text: &str) -> bool {
    (2..=LONGEST_PHRASE).contains(&text.chars().count())
        && text.chars().filter(|&c| is_chinese(c)).count() >= 2
        && text.chars().all(|c| is_chinese(c) || c.is_ascii_alphanumeric() || c == ' ')
        && !text.ends_with("相关")
        && !REMARKS.iter().any(|remark| text.starts_with(remark))
}

fn first_clause(text: &str) -> &str {
    text.split(['，', '。', '；', '（', '：', ',', ';', '(', ':', '\n']).next().unwrap_or("").trim()
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn read_comment(comment: &Comment, is_doc: bool, note: &mut impl FnMut(&str, &str, Source, u32)) {
    for (line, number) in comment.text.lines().zip(comment.line..) {
        if let Some((name, meaning)) = parameter(line) {
            let meaning =
                ["可选，", "必填，", "选填，"].iter().fold(meaning, |it, remark| it.trim_start_matches(remark));
            let is_whole = first_clause(meaning) == meaning.trim_end_matches('。');
            if is_phrase(first_clause(meaning)) {
                note(name, first_clause(meaning), if is_whole { Source::Value } else { Source::Nearby }, number);
            }
        } else if let Some((name, meaning)) = bracketed_pair(line) {
            note(name, meaning, Source::Nearby, number);
        }
    }
    // `table_num = 3  # 桌号`
    let assigned = comment.code.split_once('=').filter(|(_, value)| !value.starts_with('=')).map(|it| it.0);
    let name = assigned.and_then(|left| left.trim_end_matches([' ', ':']).rsplit(|c| !is_name_char(c)).next());
    if let Some(name) = name.filter(|_| !is_doc && is_phrase(comment.text.trim())) {
        note(name, comment.text.trim(), Source::Nearby, comment.line);
    }
}

/// `:param table_num: 桌号`, `@param {int} tableNum 桌号` or `table_num (int): 桌号`.
fn parameter(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let tagged = line.strip_prefix(":param ").or_else(|| line.strip_prefix("@param "));
    let rest = tagged.unwrap_or(line).trim_start();
    let rest = if rest.starts_with('{') { rest.split_once('}')?.1 } else { rest }.trim_start_matches([' ', '$']);
    let (name, rest) = rest.split_at(rest.find(|c| !is_name_char(c))?);
    let rest = if rest.starts_with(" (") { rest.split_once(')')?.1 } else { rest };
    let is_marked = tagged.is_some() || rest.starts_with([':', '：']) && name.starts_with(char::is_lowercase);
    (is_marked && !["return", "returns", "todo", "note"].contains(&name))
        .then(|| (name, rest.trim_start_matches([':', '：', ' ', '-'])))
}

/// `桌号（tableNum）` at the start of a clause.
fn bracketed_pair(line: &str) -> Option<(&str, &str)> {
    let (before, rest) = line.split_once(['（', '('])?;
    let (inside, _) = rest.split_once(['）', ')'])?;
    let before = before.trim_end().rsplit(|c: char| !is_chinese(c) && !is_name_char(c)).next()?;
    let is_name = |text: &str| !text.is_empty() && text.chars().all(is_name_char);
    let fits = |&(name, meaning): &(&str, &str)| is_name(name) && is_phrase(meaning) && meaning.chars().count() <= 6;
    [(inside, before), (before, inside)].into_iter().find(fits)
}

/// What remains of a name and its comment when the words known to match are taken from both:
/// `table num` and 桌号, from `GetOrderByTableNum` and 根据桌号查询订单.
fn leftovers(dictionary: &Dictionary, name: &str, comment: &str) -> Option<(String, String)> {
    let words = dictionary.words(name);
    let mut rest = comment.to_owned();
    let mut unmatched = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let mut candidates = dictionary.chinese_for(&word.english);
        candidates.retain(|it| it.chars().count() >= 2 && rest.contains(it));
        let is_grammar =
            word.part() == Some(Part::Preposition) || ["get", "set", "is"].contains(&word.english.as_str());
        match candidates.into_iter().max_by_key(|it| it.len()) {
            Some(found) => rest = rest.replacen(found, " ", 1),
            None if is_grammar || comment.to_lowercase().contains(&word.written.to_lowercase()) => {}
            None => unmatched.push(at),
        }
    }
    let rest = FILLERS.iter().fold(rest, |rest, filler| rest.replace(filler, " "));
    // Other English in the comment may be what the rest of the name stands for.
    let name_in_lower = name.to_lowercase();
    if rest.split(|c: char| !c.is_ascii_alphabetic()).any(|word| !name_in_lower.contains(&word.to_lowercase())) {
        return None;
    }
    let runs: Vec<&str> = rest.split(|c| !is_chinese(c)).filter(|run| !run.is_empty()).collect();
    let (&first, &last, &[chinese]) = (unmatched.first()?, unmatched.last()?, runs.as_slice()) else { return None };
    let is_abbreviation = words[first..=last].iter().any(|word| !name.contains(&word.written));
    let is_one_run = !is_abbreviation && last - first + 1 == unmatched.len() && unmatched.len() < words.len().min(4);
    let english = words[first..=last].iter().map(|word| word.written.as_str()).collect::<Vec<_>>();
    let english = english.join(if name.contains('_') { "_" } else { "" });
    (is_one_run && (2..=4).contains(&chinese.chars().count())).then(|| (english, chinese.to_owned()))
}
