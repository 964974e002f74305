//! Chooses among the routes that a request fits, and says how sure that is.

use super::address::{Address, Host};
use super::index::{Fit, Index};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::{Route, RouteId, RouteKind};
use crate::graph::{Confidence, FileId, Graph};

/// A request that fits more routes equally well says nothing.
const MAX_GUESSES: usize = 6;

/// A request, as far as the code shows it.
pub struct Wanted<'a> {
    pub address: &'a Address,
    pub method: Method,
    pub file: FileId,
    pub is_test: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Known(&'static str),
    /// Most likely GET.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub route: RouteId,
    pub confidence: Confidence,
    /// The URL has all of the route's words.
    pub is_whole: bool,
    /// It has the common ones too, or an unknown start that can hold them.
    pub is_complete: bool,
    /// Another route has a word where the URL has an unknown segment.
    pub has_rivals: bool,
}

impl Wanted<'_> {
    pub fn is_elsewhere(&self) -> bool {
        self.address.host == Host::Public || self.address.host == Host::Example && !self.is_test
    }

    pub fn choose(&self, graph: &Graph, index: &Index) -> Vec<Choice> {
        if self.is_elsewhere() {
            return Vec::new();
        }
        let mut fits = index.fits(graph, self.address);
        let method_of = |fit: &Fit| index.route(fit.route).method.as_str();
        if let Method::Known(method) = self.method {
            fits.retain(|fit| serves(index.route(fit.route), method));
        }
        let has_rivals = fits.iter().any(Fit::is_loose);
        keep_best(&mut fits, Fit::rank);
        let has_several_methods = fits.iter().any(|fit| method_of(fit) != method_of(&fits[0]));
        let likeliest = if let Method::Known(method) = self.method { method } else { "GET" };
        if !fits.iter().any(Fit::is_loose) || self.method == Method::Unknown {
            keep_best(&mut fits, |fit| method_of(fit) == likeliest);
        }
        let path_of = |fit: &Fit| graph.path(index.route(fit.route).file);
        keep_best(&mut fits, |fit| self.names_service_of(path_of(fit)));
        if self.is_test || self.address.host == Host::Same {
            keep_best(&mut fits, |fit| project_depth(path_of(fit), graph.path(self.file)));
        }
        fits.order_by(|fit| fit.route);
        fits.dedup_by_key(|fit| fit.route);
        if fits.len() > MAX_GUESSES {
            return Vec::new();
        }
        let is_one = fits.iter().all(|fit| are_alike(index.route(fit.route), index.route(fits[0].route)));
        let is_clear = is_one && !(self.method == Method::Unknown && has_several_methods);
        let choice = |fit: &Fit| {
            let is_sure = is_clear && self.is_sure(graph, index, fit);
            let confidence = if is_sure { Confidence::Inferred } else { Confidence::Guess };
            let is_whole = fit.skipped_words == 0 && !fit.is_loose();
            let has_open_start = self.address.host == Host::Unknown && !fit.drops_start() && fit.words() > 1;
            let is_complete = fit.is_whole() && (is_whole || fit.words() > 1) || is_whole && has_open_start;
            Choice { route: fit.route, confidence, is_whole, is_complete, has_rivals }
        };
        fits.iter().filter(|fit| !self.is_unlikely(graph, index, fit)).map(choice).collect()
    }

    fn is_sure(&self, graph: &Graph, index: &Index, fit: &Fit) -> bool {
        let says_enough = fit.words() > 1 || !self.may_be_any_server(graph, index, fit);
        let lacks_start = fit.drops_start() && !index.route(fit.route).is_mounted;
        !fit.is_loose() && !lacks_start && says_enough
    }

    /// A server's code that asks an unknown host for something that only ends like one of its own routes.
    fn is_unlikely(&self, graph: &Graph, index: &Index, fit: &Fit) -> bool {
        (fit.skipped_words > 0 || fit.drops_start() || fit.is_loose()) && self.may_be_any_server(graph, index, fit)
    }

    /// A front end or a test asks its own server, but code beside a route could be asking anyone's.
    fn may_be_any_server(&self, graph: &Graph, index: &Index, fit: &Fit) -> bool {
        let server = index.server(graph, fit.route);
        !self.is_test && self.address.host == Host::Unknown && index.are_together(graph, server, self.file)
    }

    /// `http://orders-service/` goes to the folder `shop-orders-service` or `Orders.Service`.
    fn names_service_of(&self, path: &str) -> bool {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let service = letters(&self.address.service);
        !service.is_empty() && paths::folder(path).split('/').any(|folder| letters(folder).contains(&service))
    }
}

/// Whether it makes no difference which of two routes is meant: versions side by side, or one handler twice.
fn are_alike(one: &Route, other: &Route) -> bool {
    (&one.path, one.file) == (&other.path, other.file) || one.handler.symbol().is_some() && one.handler == other.handler
}

fn serves(route: &Route, method: &str) -> bool {
    let is_like_get = route.kind == RouteKind::Socket && method == "GET" || route.method == "GET" && method == "HEAD";
    route.method == method || route.method == "ANY" || is_like_get
}

/// How far down two files share their folders. Within one program that tells nothing.
fn project_depth(one: &str, other: &str) -> usize {
    const DEEPEST_PROGRAM: usize = 2;
    paths::shared_depth(one, other).min(DEEPEST_PROGRAM)
}

fn keep_best<K: Ord>(fits: &mut Vec<Fit>, key: impl Fn(&Fit) -> K) {
    let best = fits.iter().map(&key).max();
    fits.retain(|fit| Some(key(fit)) == best);
}
