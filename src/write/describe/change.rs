//! Who relies on a symbol, and what to expect from changing it. Counts of distant code are rounded,
//! so that one edit rewrites few pages.

use super::routes::shown_label;
use super::tally::tally;
use super::{Describer, Prose};
use crate::analyse::Spread;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{DefFlags, EdgeKind, MOST_TESTS, SymbolId, SymbolKind, Visibility};

/// A count above one of these is "over" it.
const ROUND_NUMBERS: [usize; 6] = [200, 100, 50, 20, 10, 5];
const SHOWN_ROUTES: usize = 3;
const SHOWN_TESTS: usize = 4;

impl Describer<'_> {
    /// "3 files" or "over 20 files". `is_least` says that the true count may be higher.
    pub(super) fn about(&self, noun: &str, count: usize, is_least: bool) -> Prose {
        match ROUND_NUMBERS.into_iter().find(|&round| count > round) {
            Some(round) => self.book.say("count.over", [self.book.count(noun, round)]),
            None if is_least => self.book.say("count.at_least", [self.book.count(noun, count)]),
            None => self.book.count(noun, count),
        }
    }

    /// Where a function's callers are, or a file's importers.
    pub(super) fn reliance(&self, symbol: SymbolId) -> Prose {
        let (graph, book) = (self.graph, self.book);
        let is_file = graph[symbol].kind == SymbolKind::File;
        let edges = graph.edges_to(symbol).filter(|edge| edge.is_sure_call() || edge.kind.is_import());
        let mut users: Vec<SymbolId> =
            edges.map(|edge| edge.from).filter(|&it| it != symbol && graph.is_own(it)).collect();
        users.dedup();
        let files = tally(users.iter().map(|&user| graph[user].file));
        let features = tally(files.iter().filter_map(|&(file, _)| self.analysis.feature_id_of(file))).len();
        let owner = graph.owner(symbol).filter(|&owner| users.iter().all(|&user| graph.owner(user) == Some(owner)));
        let (callers, in_files) = (book.count("callers", users.len()), book.count("files", files.len()));
        book.sentence(match (&files[..], owner) {
            _ if users.len() < 2 || graph[symbol].kind.is_type() || is_file && features < 2 => Prose::default(),
            _ if is_file => book.say("use.imported", [in_files, book.count("features", features)]),
            (_, Some(owner)) => book.say("use.all_in", [callers, self.mention(owner, symbol)]),
            ([(only, _)], _) => book.say("use.all_in", [callers, self.mention(graph[*only].symbol, symbol)]),
            _ if features > 1 => book.say("use.features", [callers, in_files, book.count("features", features)]),
            _ => book.say("use.files", [callers, in_files]),
        })
    }

    /// The paragraphs of "If you change it" on a class or hub page.
    pub fn if_changed(&self, symbol: SymbolId) -> Vec<Prose> {
        let graph = self.graph;
        let spread = Spread::of(graph, symbol);
        let paragraphs = [
            vec![
                self.extent(symbol, &spread),
                self.routes_reached(symbol, &spread),
                self.entries_reached(&spread),
                self.obligations(symbol),
            ],
            vec![self.tests_reaching(symbol), self.blind_spots(symbol), self.library_callers(symbol, &spread)],
        ];
        let paragraph = |clauses: Vec<Prose>| super::joined(clauses.into_iter().map(|it| self.book.sentence(it)));
        paragraphs.into_iter().map(paragraph).filter(|it| !it.is_empty()).collect()
    }

    fn extent(&self, symbol: SymbolId, spread: &Spread) -> Prose {
        let (book, files) = (self.book, self.about("files", spread.files, spread.is_cut));
        match &spread.functions[..] {
            [] if spread.files > 0 => book.say("change.files", [files]),
            [] if self.may_be_used(symbol) => Prose::default(),
            [] if self.graph[symbol].visibility == Visibility::Public => book.say("change.none_public", []),
            [] => book.say("change.none", []),
            few if few.len() <= 3 && !spread.is_cut => {
                book.say("change.few", [book.list(few.iter().map(|&it| self.mention(it, symbol)))])
            }
            all => book.say("change.reaches", [self.about("functions", all.len(), spread.is_cut), files]),
        }
    }

    /// Whether the system runs it, an annotation hands it to a framework, or anything outside tests leads to it, if only by a guess.
    fn may_be_used(&self, symbol: SymbolId) -> bool {
        let graph = self.graph;
        let inside = graph.with_members(&[symbol]);
        let is_user = |user: SymbolId| !graph.is_test(user) && inside.binary_search(&user).is_err();
        let is_reached =
            |&inner: &SymbolId| self.is_program(inner) || graph.edges_to(inner).any(|edge| is_user(edge.from));
        let is_marked = |&inner: &SymbolId| graph[inner].is_decorated;
        self.has_system_role(&inside) || inside.iter().any(is_marked) || inside.iter().any(is_reached)
    }

    fn routes_reached(&self, symbol: SymbolId, spread: &Spread) -> Prose {
        let (book, all) = (self.book, self.analysis.routes());
        let changed = [symbol].into_iter().chain(self.graph.children(symbol));
        let routes = all.served_by(self.graph, changed.chain(spread.functions.iter().copied()));
        let shown = book.list(routes.iter().take(SHOWN_ROUTES).map(|it| Prose::code(shown_label(it))));
        match routes.len() {
            0 => Prose::default(),
            count @ ..=SHOWN_ROUTES => book.say_for("change.routes", count, [shown]),
            count => book.say("change.many_routes", [self.about("routes", count, spread.is_cut), shown]),
        }
    }

    fn entries_reached(&self, spread: &Spread) -> Prose {
        let programs = spread.functions.iter().filter(|&&it| self.is_program(it)).take(2);
        let names = self.book.list(programs.map(|&it| Prose::link(it, self.graph.file_of(it).path.as_str())));
        if names.is_empty() { names } else { self.book.say("change.programs", [names]) }
    }

    /// What must be kept in step with it.
    fn obligations(&self, symbol: SymbolId) -> Prose {
        let (book, heirs) = (self.book, self.heirs(symbol).len());
        let base = self.related(symbol, EdgeKind::is_override).first().copied();
        match base {
            _ if heirs > 0 && self.graph[symbol].kind.is_type() => {
                book.say_for("change.subtypes", heirs, [self.about("types", heirs, false)])
            }
            _ if heirs > 0 => book.say("change.overrides", [self.about("overrides", heirs, false)]),
            Some(base) => book.say("change.base", [self.mention(base, symbol)]),
            None => Prose::default(),
        }
    }

    fn tests_reaching(&self, symbol: SymbolId) -> Prose {
        let (graph, book) = (self.graph, self.book);
        let mut tests = graph.nearest_tests(symbol);
        let stem = paths::stem(&graph.file_of(symbol).path).to_lowercase();
        let is_namesake = |file| paths::stem(&graph.file_of(file).path).to_lowercase().contains(&stem);
        tests.order_by(|test| (test.hops > 1, !is_namesake(graph[test.file].symbol), *test));
        let link = |file| Prose::link(file, graph.file_of(file).path.as_str());
        let shown = tests.iter().take(SHOWN_TESTS).map(|test| link(graph[test.file].symbol));
        match tests.first() {
            None if graph.has_tests() => book.say("change.untested", []),
            None => book.say("change.no_tests", []),
            Some(nearest) => {
                let names = if tests.len() < MOST_TESTS {
                    book.some_of(shown, tests.len())
                } else {
                    book.say(
                        "change.many_tests",
                        [book.join(shown, "join.list", "join.list"), self.about("files", MOST_TESTS, true)],
                    )
                };
                book.say(if nearest.hops == 1 { "change.tests" } else { "change.indirect_tests" }, [names])
            }
        }
    }

    /// A spread that looks small may go on through a library, which calls overrides of its own methods.
    fn library_callers(&self, symbol: SymbolId, spread: &Spread) -> Prose {
        let graph = self.graph;
        let overrides_library = |&it: &SymbolId| {
            graph[it].flags.contains(DefFlags::OVERRIDE) && self.related(it, EdgeKind::is_override).is_empty()
        };
        let mut near = [symbol].into_iter().chain(graph.children(symbol)).chain(spread.functions.iter().copied());
        let found = near.find(overrides_library).filter(|_| spread.functions.len() <= 20);
        found.map(|it| self.book.say("change.library", [self.mention(it, symbol)])).unwrap_or_default()
    }

    fn blind_spots(&self, symbol: SymbolId) -> Prose {
        let (graph, book) = (self.graph, self.book);
        if !graph[symbol].kind.is_type() {
            let count = self.analysis.unresolved_calls(graph, symbol);
            let values = [self.about("calls", count, false), Prose::code(graph[symbol].name.as_str())];
            return if count == 0 { Prose::default() } else { book.say("change.unresolved", values) };
        }
        let may_be_called = |&it: &SymbolId| {
            !graph[it].flags.contains(DefFlags::PROPERTY)
                && !graph[it].name.starts_with('_')
                && graph[it].visibility != Visibility::Private
                && self.analysis.unresolved_calls(graph, it) > 0
        };
        let names = tally(graph.children(symbol).filter(may_be_called).map(|it| graph[it].name));
        let names = book.cut_list(&names, 3, |(name, _)| Prose::code(name.as_str()));
        if names.is_empty() { names } else { book.say("change.unresolved_members", [names]) }
    }
}
