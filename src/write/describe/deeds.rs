//! Sentences on what code does in an application: the tables that it reads and writes, and what it sends and requests.

use super::fact::{Fact, worth};
use super::tally::{commonest_first, tally};
use super::{Describer, ENTRY_ITEMS, Prose};
use crate::analyse::{Dealing, Effect};
use crate::base::locale::Locale;
use crate::base::order::Order;
use crate::base::text::has_chinese;
use crate::graph::SymbolId;
use crate::graph::system::{Action, Part, Role, WorkerKind};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// What is further away is only said to be possible, and a read or a request there is not told.
const NEAR_HOPS: u8 = 2;
const SHARED_CALLERS: usize = 10;
/// With more ways of writing than this, a sentence only says that it writes.
const MOST_WRITING_VERBS: usize = 2;
/// In characters. A longer comment on a table is more than its name.
const LONGEST_TABLE_TITLE: usize = 10;

/// In the order in which they are told. Each names the phrases `does.<verb>` and `do.<verb>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Verb {
    Insert,
    Update,
    Save,
    Delete,
    Write,
    Queue,
    Delay,
    Publish,
    Send,
    Request,
    TalkTo,
    Read,
    ReadSetting,
}

impl Describer<'_> {
    /// In reading order.
    pub(super) fn deeds(&self, function: SymbolId, limit: usize) -> Vec<Fact> {
        let all = self.analysis.dealings(self.graph).of(function);
        let (own, passed): (Vec<Dealing>, Vec<Dealing>) = all.iter().partition(|dealing| dealing.through.is_none());
        let mut facts = self.direct_deeds(&own, limit, false);
        facts.extend(self.passed_deeds(function, passed, &own, limit));
        facts
    }

    /// Those of the functions in a type or a file, taken together. What only some callee does is told if they do nothing.
    pub(super) fn gathered_deeds(&self, whole: SymbolId, limit: usize) -> Vec<Fact> {
        let dealings = self.analysis.dealings(self.graph);
        let mut all: Vec<Dealing> =
            self.with_contents(whole).iter().flat_map(|&inner| dealings.of(inner)).copied().collect();
        let nearest = all.iter().filter(|dealing| !is_setting(dealing)).map(|dealing| dealing.hops).min().unwrap_or(0);
        all.retain(|dealing| is_setting(dealing) || dealing.hops <= nearest.max(1) && dealing.hops <= NEAR_HOPS);
        all.order_by(|dealing| dealing.hops);
        self.direct_deeds(&all, limit, true)
    }

    /// Whether a sentence on deeds says more exactly what the effect is.
    pub(super) fn is_told_by_deeds(&self, symbols: &[SymbolId], effect: Effect) -> bool {
        let dealings = self.analysis.dealings(self.graph);
        symbols.iter().flat_map(|&symbol| dealings.of(symbol)).any(|dealing| match dealing.part {
            Part::Table(_) => effect == Effect::Database,
            Part::Setting(_) => effect == Effect::ReadsEnvironment,
            Part::Route(_) | Part::Outside(_) => effect == Effect::Network,
            _ => false,
        })
    }

    fn direct_deeds(&self, dealings: &[Dealing], limit: usize, is_gathered: bool) -> Vec<Fact> {
        let (mut settings, others): (Vec<Dealing>, Vec<Dealing>) =
            dealings.iter().partition(|dealing| is_setting(dealing));
        // A field of a type that several sections share stands for a key of each, and the code does not show which.
        let last_key = |part: Part| self.graph.system.name_of(part).rsplit(['.', ':']).next().map(str::to_owned);
        let parts = commonest_first(settings.iter().map(|dealing| dealing.part));
        let sections: FxHashMap<_, usize> = tally(parts.into_iter().map(last_key)).into_iter().collect();
        settings.retain(|dealing| sections[&last_key(dealing.part)] == 1);
        let tell = |worth: u8, dealings: Vec<Dealing>| {
            (!dealings.is_empty()).then(|| self.fact(worth, self.deed_clauses(&dealings, "does", limit, is_gathered)))
        };
        tell(worth::DEED, others).into_iter().chain(tell(worth::MAJOR, settings)).collect()
    }

    /// A sentence for each of the callees that do most: those that change something, and the nearest.
    fn passed_deeds(&self, function: SymbolId, mut passed: Vec<Dealing>, own: &[Dealing], limit: usize) -> Vec<Fact> {
        let is_known = |dealing: &Dealing| own.iter().any(|known| known.part == dealing.part);
        // A handler is there for what it reads, however many layers lie between.
        let furthest_read = if self.has_system_role(&[function]) { NEAR_HOPS } else { 1 };
        passed.retain(|dealing| !is_read(dealing) || dealing.hops <= furthest_read && !is_known(dealing));
        passed.retain(|dealing| dealing.role != Role::Requests || dealing.hops <= NEAR_HOPS);
        let has_own = own.iter().any(|dealing| !is_setting(dealing));
        let does_more = has_own || passed.iter().any(|dealing| !is_read(dealing));
        if does_more {
            passed.retain(|dealing| !is_read(dealing));
        }
        let mut by_callee: BTreeMap<SymbolId, Vec<Dealing>> = BTreeMap::new();
        for dealing in passed {
            by_callee.entry(dealing.through.unwrap_or(function)).or_default().push(dealing);
        }
        let mut callees: Vec<(SymbolId, Vec<Dealing>)> = by_callee.into_iter().collect();
        // A helper that many call is less what this function is about than one of its own.
        let is_shared = |callee: SymbolId| self.analysis.fan_in(callee) >= SHARED_CALLERS;
        if has_own || callees.iter().any(|&(callee, _)| !is_shared(callee)) {
            callees.retain(|(callee, all)| {
                !is_shared(*callee) || all.iter().any(|dealing| self.verb(dealing) < Verb::Request)
            });
        }
        // A message sets more going, which no sentence on a table would hint at.
        let sends =
            |all: &[Dealing]| all.iter().any(|dealing| dealing.role == Role::Fires && dealing.hops <= NEAR_HOPS);
        callees.order_by(|(callee, all)| (!sends(all), all[0].hops, self.analysis.fan_in(*callee).checked_ilog2()));
        callees.truncate(limit.div_ceil(2));
        let tell = |(callee, mut dealings): (SymbolId, Vec<Dealing>)| {
            let is_near = dealings[0].hops <= NEAR_HOPS;
            dealings.retain(|dealing| !is_near || dealing.hops <= NEAR_HOPS);
            // A helper with several requests and several callers may pick one by its arguments.
            let may_choose = dealings.len() > 1
                && dealings.iter().all(|dealing| dealing.role == Role::Requests)
                && self.analysis.fan_in(callee) > 1;
            let is_sure = is_near && !may_choose;
            let deeds = self.deed_clauses(&dealings, if is_sure { "does" } else { "do" }, limit, false);
            let key = if is_sure && dealings[0].hops == 0 {
                "deed.in"
            } else if is_sure {
                "deed.through"
            } else {
                "deed.may"
            };
            let worth = if is_near && (does_more || dealings[0].hops == 0) { worth::DEED } else { worth::MAIN };
            self.state(worth, key, [deeds, self.mention(callee, function)])
        };
        callees.into_iter().map(tell).collect()
    }

    /// "inserts into a, updates b, and reads c"
    fn deed_clauses(&self, dealings: &[Dealing], mood: &str, limit: usize, is_gathered: bool) -> Prose {
        let mut by_verb: BTreeMap<Verb, Vec<Part>> = BTreeMap::new();
        for dealing in dealings {
            by_verb.entry(self.verb(dealing)).or_default().push(dealing.part);
        }
        let writes = dealings.iter().filter(|dealing| self.verb(dealing) < Verb::Write);
        let written = commonest_first(writes.map(|dealing| dealing.part));
        let verbs = by_verb.range(..Verb::Write).count();
        let is_repeated = written.len() < by_verb.range(..Verb::Write).map(|(_, tables)| tables.len()).sum();
        if verbs > MOST_WRITING_VERBS || verbs > 1 && (is_gathered || is_repeated || written.len() > limit) {
            by_verb.retain(|&verb, _| verb > Verb::Write);
            by_verb.insert(Verb::Write, written.clone());
        }
        by_verb.entry(Verb::Read).or_default().retain(|table| !written.contains(table));
        by_verb.retain(|_, parts| !parts.is_empty());
        let clauses = by_verb.into_iter().map(|(verb, parts)| {
            let mut names = self.distinct_parts(commonest_first(parts.iter().copied()).into_iter());
            if let [only] = &mut names[..] {
                only.append(self.table_title(parts[0]));
            }
            let shown = if verb == Verb::Request { limit.min(ENTRY_ITEMS) } else { limit };
            let key = format!("{mood}.{}", <&str>::from(verb));
            self.book.say_for(&key, names.len(), [self.book.cut_list(&names, shown, Prose::clone)])
        });
        self.book.clauses(clauses)
    }

    /// In a Chinese vault, what the authors call a table.
    fn table_title(&self, part: Part) -> Prose {
        let comment = part.table().map_or("", |table| self.graph.system[table].comment.as_str());
        let is_title = has_chinese(comment) && comment.chars().count() <= LONGEST_TABLE_TITLE;
        if is_title && self.locale == Locale::Zh {
            self.book.say("deed.title", [Prose::text(comment)])
        } else {
            Prose::default()
        }
    }

    fn verb(&self, dealing: &Dealing) -> Verb {
        match (dealing.role, dealing.part) {
            (_, Part::Setting(_)) => Verb::ReadSetting,
            (Role::Accesses(Action::Read), _) => Verb::Read,
            (Role::Accesses(Action::Insert), _) => Verb::Insert,
            (Role::Accesses(Action::Update), _) => Verb::Update,
            (Role::Accesses(Action::Save), _) => Verb::Save,
            (Role::Accesses(Action::Delete), _) => Verb::Delete,
            (_, Part::Worker(worker)) => match self.graph.system[worker].kind {
                WorkerKind::Event => Verb::Publish,
                WorkerKind::Queue if self.graph.system[worker].is_delayed() => Verb::Delay,
                WorkerKind::Queue => Verb::Queue,
                _ => Verb::Send,
            },
            (_, Part::Route(_)) => Verb::Request,
            _ => Verb::TalkTo,
        }
    }
}

fn is_setting(dealing: &Dealing) -> bool {
    matches!(dealing.part, Part::Setting(_))
}

fn is_read(dealing: &Dealing) -> bool {
    dealing.role == Role::Accesses(Action::Read)
}
