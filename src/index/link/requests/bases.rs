//! The base URL of a client: given when it is made, assigned later, or set where its class is registered.

use super::frames::{Seen, Settled};
use super::rules::Requesting;
use super::spelling::{Speller, Texts};
use crate::graph::{FileId, SymbolId};
use crate::index::facts::{Expr, ExprId, FileFacts, SiteKind};
use crate::index::frameworks::Words;
use crate::index::link::values::{self, At};
use crate::index::link::{Context, slots};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

/// How far along a chain of calls a base is looked for.
const MAX_CHAIN: usize = 12;

/// The bases that are set away from any one client.
pub struct Registered {
    /// Those that a container gives to the clients of classes.
    of_classes: FxHashMap<SymbolId, At>,
    /// By file and the address of the rules: the only base assigned there. Each request in a file asks for it.
    in_files: Mutex<FxHashMap<(FileId, usize), Option<At>>>,
}

impl Registered {
    pub fn new(context: &Context) -> Self {
        let mut bases = FxHashMap::default();
        for requesting in context.frameworks.iter().filter_map(|framework| framework.requests.as_ref()) {
            for call in requesting.registers.iter().flat_map(|name| context.lookup.calls(name)) {
                let facts = context.graph.facts(call.file);
                let Expr::Call { callee, .. } = facts[call.site.expr] else { continue };
                let Expr::Generic { args, .. } = facts[callee] else { continue };
                let mut inside = assigned(facts, &requesting.bases).filter(|&it| callee < it && it < call.site.expr);
                let Some(base) = inside.next() else { continue };
                for &written in facts.items(args) {
                    let classes = context.types(call.file).written(written);
                    bases
                        .extend(classes.iter().filter_map(|class| class.symbol()).map(|it| (it, call.at().with(base))));
                }
            }
        }
        Self { of_classes: bases, in_files: Mutex::default() }
    }

    fn around(&self, context: &Context, code: SymbolId) -> Option<At> {
        context.graph.lineage(code).find_map(|symbol| self.of_classes.get(&symbol).copied())
    }

    fn only_one_in(&self, context: &Context, file: FileId, rules: &Requesting) -> Option<At> {
        let find = || {
            let mut all = assigned(context.graph.facts(file), &rules.bases);
            all.next().filter(|_| all.next().is_none()).map(|base| At::new(file, base))
        };
        let mut known = self.in_files.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry((file, std::ptr::from_ref(rules).addr())).or_insert_with(find)
    }
}

/// The base of the client on which a call is made, in `code`.
pub fn of(speller: &mut Speller, call: &Seen, code: SymbolId, rules: &Requesting, known: &Registered) -> Option<Texts> {
    let context = speller.follower.context;
    let facts = speller.follower.facts(call);
    let own = rules.bases.iter().find_map(|name| slots::named(facts, call.at.expr, name).next());
    let client = values::receiver(facts, call.at.expr).or_else(|| values::callee(facts, call.at.expr))?;
    let base = (own.map(|base| call.with(base)))
        .or_else(|| when_made(speller, call.with(client), &rules.bases))
        .or_else(|| known.around(context, code).map(Seen::new))
        .or_else(|| known.only_one_in(context, call.at.file, rules).map(Seen::new))?;
    let holder = speller.holder;
    let texts = speller.text(&base);
    speller.holder = holder;
    Some(texts)
}

/// `create({ baseURL })`, or `builder().baseUrl(..).build()`.
fn when_made(speller: &Speller, mut client: Seen, names: &Words) -> Option<Seen> {
    let follower = speller.follower;
    for _ in 0..MAX_CHAIN {
        let Settled::Expr(made) = follower.settle(client) else { return None };
        let facts = follower.facts(&made);
        if let Some(base) = names.iter().find_map(|name| slots::named(facts, made.at.expr, name).next()) {
            return Some(made.with(base));
        }
        if facts.last_name(made.at.expr).is_some_and(|name| names.has(&name)) {
            return facts.arguments(made.at.expr).first().map(|&base| made.with(base));
        }
        client = match follower.results(&made).pop() {
            Some(result) => result,
            None => made.with(values::receiver(facts, made.at.expr)?),
        };
    }
    None
}

/// What a file assigns to the base of some client. A field of its own class is no client's.
fn assigned(facts: &FileFacts, names: &Words) -> impl Iterator<Item = ExprId> {
    facts.sites.iter().filter_map(move |site| match (site.kind, facts[site.expr]) {
        (SiteKind::Write { value }, Expr::Member { of, name, .. }) if names.has(&name) && !facts.is_receiver(of) => {
            value.known()
        }
        _ => None,
    })
}
