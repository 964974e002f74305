//! The services and outside systems that URLs show. Only a scheme or a host is kept of a URL.

use super::outside::known;
use super::picture::{Node, Picture, Use, User};
use crate::base::order::Order;
use crate::base::text::{is_among, split_identifier};
use crate::graph::system::{OutsideKind, Place, SettingKind, System};
use crate::graph::{Confidence, FileId, Graph};
use crate::index::facts::{Expr, Site, SiteKind};
use crate::index::formats::config::Role;
use crate::index::link::requests::{Remote, is_public};
use crate::index::link::settings::config_files;
use crate::index::link::values::{self, At, UNKNOWN};
use crate::index::link::{Context, receivers, slots};
use crate::index::stack::{OutsideRule, describes_deployment};
use crate::index::{CodeGraph, Outcome};

/// Words in the name of a setting whose value says where something is.
const ADDRESS_WORDS: &str = "url urls uri uris host hosts hostname addr address addresses endpoint server servers \
    broker brokers dsn connection upstream";
/// And in one whose value names a kind of store.
const DRIVER_WORDS: &str = "driver connection engine dialect adapter mailer transport";
/// How many names, sums and calls are followed to the start of a URL.
const MAX_DEPTH: usize = 8;

pub struct Url<'u> {
    /// All that stands before `://`: `jdbc:mysql`.
    pub scheme: &'u str,
    /// Empty if it is not written out.
    pub host: &'u str,
}

impl<'u> Url<'u> {
    pub fn parse(text: &'u str) -> Option<Self> {
        let (before, rest) = text.split_once("://")?;
        let scheme = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && !"+:".contains(c)).next()?;
        let authority = rest.split(['/', '?', '#', ';', ',', ' ']).next()?;
        let host = authority.rsplit('@').next()?.split([':', '}']).next()?;
        // A password may hold a `/`, and what stands before it is then no host.
        let hides_login = !authority.contains('@') && authority.contains(':') && rest.contains('@');
        let is_written_out = host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        Some(Self { scheme, host: if is_written_out && !hides_login { host } else { "" } })
    }
}

pub fn names_address(setting: &str) -> bool {
    split_identifier(setting).iter().any(|word| is_among(word, ADDRESS_WORDS))
}

/// The hosts in the value of a setting: that of a URL, or those of `db:5432` if its name says so.
pub fn hosts_in<'v>(name: &str, value: &'v str) -> Vec<&'v str> {
    let value = value.strip_prefix("${").and_then(|rest| rest.split_once(':')).map_or(value, |(_, default)| default);
    let value = value.trim_start_matches('-').trim_end_matches('}');
    match Url::parse(value) {
        Some(url) => vec![url.host],
        None if names_address(name) => value.split(',').filter_map(|address| address.split(':').next()).collect(),
        None => Vec::new(),
    }
}

pub fn add(context: &Context, system: &System, picture: &mut Picture) {
    let graph = context.graph;
    let user =
        |picture: &Picture, path: &str| User::Package { folder: picture.packages.around(path).folder, family: None };
    for (path, file) in config_files(graph).filter(|(path, _)| describes_deployment(path)) {
        // A template shows what could be set.
        for entry in file.entries.iter().filter(|_| matches!(file.role, Role::Base | Role::Profile)) {
            let Some(value) = &entry.value else { continue };
            add_setting(&entry.key, value, Place { path, line: entry.line }, user(picture, &path), picture);
        }
    }
    for setting in &system.settings {
        let Some(default) = &setting.default else { continue };
        let by_reader =
            setting.read_by.first().filter(|_| setting.kind == SettingKind::Env).map(|&tie| User::Code(tie));
        let by = by_reader.unwrap_or_else(|| user(picture, &setting.at.path));
        add_setting(&setting.name, default, setting.at, by, picture);
    }
    add_urls_in_code(context, picture);
    add_sent(context, system, picture);
}

/// A host that is known gives its product's name.
pub fn add_requested(graph: &Graph, remote: &[Remote], picture: &mut Picture) {
    let mut own: Vec<&Remote> = remote
        .iter()
        .filter(|remote| graph.is_own(remote.by.symbol) && picture.packages.holds(graph, remote.by.file))
        .collect();
    own.order_by(|remote| remote.by);
    for Remote { by, url } in own {
        let host = Url::parse(url).map_or("", |url| url.host).to_lowercase();
        if !host.contains('.') || host.starts_with('.') || !host.ends_with(char::is_alphabetic) {
            continue;
        }
        let product = known().find(|(_, rule)| rule.hosts.fit(&host));
        let (name, kind) = product.map_or((host.as_str(), OutsideKind::Api), |(name, rule)| (name, rule.kind));
        picture.add_outside(name, kind, by.place(graph), Some(User::Code(*by)));
    }
}

fn add_setting(name: &str, value: &str, at: Place, by: User, picture: &mut Picture) {
    let ends_in = |words: &str| split_identifier(name).last().is_some_and(|word| is_among(word, words));
    let scheme = match Url::parse(value) {
        Some(url) => url.scheme,
        None if ends_in(DRIVER_WORDS) || value.starts_with("jdbc:") => value,
        None => "",
    };
    let mut parts = scheme.split([':', '+', '.']).filter(|part| !part.is_empty());
    if let Some((system, rule)) = parts.find_map(|part| known().find(|(_, rule)| rule.schemes.fit(part))) {
        // A framework may bring a database's driver, but a cache or a broker with no client is only unused config.
        if !matches!(rule.kind, OutsideKind::Cache | OutsideKind::Broker) || picture.has_outside(system) {
            picture.add_outside(system, rule.kind, at, Some(by));
        }
    } else if is_web(scheme) || scheme.is_empty() && ends_in(ADDRESS_WORDS) {
        let services = hosts_in(name, value).into_iter().filter_map(|host| picture.at_host(host));
        let uses: Vec<Use> = services.map(|of| Use { by, of }).collect();
        picture.uses.extend(uses);
    }
}

fn packaged_files(picture: &Picture, is_wanted: impl Fn(FileId) -> bool) -> Vec<FileId> {
    picture.packages.all().flat_map(|package| &package.files).copied().filter(|&file| is_wanted(file)).collect()
}

/// `new Uri("http://catalog-api")`, and the host of a known system's API, whatever the URL is given to.
fn add_urls_in_code(context: &Context, picture: &mut Picture) {
    let graph = context.graph;
    for file in packaged_files(picture, |file| graph.unloaded_facts(file).literals().contains("://")) {
        let graph = &*graph.view();
        let facts = graph.facts(file);
        for site in facts.sites.iter().filter(|site| site.kind == SiteKind::Call) {
            for &argument in facts.arguments(site.expr) {
                let argument = if let Expr::Named { value, .. } = facts[argument] { value } else { argument };
                let Some(text) = facts.literal(argument) else { continue };
                let Some(url) = Url::parse(text).filter(|url| is_web(url.scheme)) else { continue };
                let tie = context.tie(file, site, Confidence::Inferred);
                if let Some(of @ Node::Service(_)) = picture.at_host(url.host) {
                    picture.uses.push(Use { by: User::Code(tie), of });
                }
                let host = text.strip_prefix("https://").and_then(|rest| rest.split('/').next());
                let product = host.and_then(|host| known().find(|(_, rule)| rule.hosts.fit(host)));
                if let Some((name, rule)) = product.filter(|_| graph.is_own(tie.symbol)) {
                    picture.add_outside(name, rule.kind, tie.place(graph), Some(User::Code(tie)));
                }
            }
        }
    }
}

/// `client.fetch(url)`, whatever the client is. A system that anyone can host is known by the path.
fn add_sent(context: &Context, system: &System, picture: &mut Picture) {
    let graph = context.graph;
    let mut remote = Vec::new();
    let sending = context.lookup.files_calling(is_sending);
    for file in packaged_files(picture, |file| sending.contains(&file)) {
        let graph = &*graph.view();
        let facts = graph.facts(file);
        let sends = |site: &&Site| {
            site.kind == SiteKind::Call && facts.last_name(site.expr).is_some_and(|name| is_sending(&name))
        };
        for site in facts.sites.iter().filter(sends) {
            let by = context.tie(file, site, Confidence::Inferred);
            // It follows the method, where that comes first.
            let mut texts =
                slots::positional(facts, site.expr).take(2).map(|it| url_at(graph, At::new(file, it), MAX_DEPTH));
            let is_method =
                |text: &Option<String>| text.as_ref().is_some_and(|it| is_among(it, "get post put patch delete"));
            let Some(url) = texts.find(|text| !is_method(text)).flatten().filter(|_| graph.is_own(by.symbol)) else {
                continue;
            };
            let is_absolute = url.starts_with("https://") || url.starts_with("http://");
            let is_its = |rule: &OutsideRule| {
                rule.paths.fit(&url) && !system.routes.iter().any(|route| rule.paths.fit(&route.path))
            };
            if let Some((name, rule)) = known().find(|(_, rule)| is_its(rule)) {
                picture.add_outside(name, rule.kind, by.place(graph), Some(User::Code(by)));
            } else if is_absolute && is_public(&url) {
                remote.push(Remote { by, url });
            }
        }
    }
    add_requested(graph, &remote, picture);
}

/// Whether a call of this name sends a request when it is given a URL. `get` may be a cache's.
fn is_sending(name: &str) -> bool {
    matches!(name.rsplit('_').next(), Some("fetch" | "post" | "patch" | "request" | "Request" | "download" | "urlopen"))
}

/// The start of a URL, also through a method that returns it and a library's call that parses or formats it.
fn url_at(graph: &CodeGraph, at: At, depth: usize) -> Option<String> {
    let depth = depth.checked_sub(1)?;
    let written = values::text(graph, at);
    let followed = || {
        let at = values::follow_expr(graph, at);
        let facts = graph.facts(at.file);
        // A constant that starts a template may be more than a literal.
        if let Some(blank) = facts.blanks(at.expr).and_then(<[_]>::first).filter(|blank| blank.range.start == 0) {
            return url_at(graph, at.with(blank.value), depth);
        }
        let name = facts.last_name(values::callee(facts, at.expr)?)?;
        let inner = match values::outcome(graph, at) {
            Some(Outcome::Resolved(function, _)) if graph[function].kind.is_callable() => {
                *receivers::yielded(graph, function).first()?
            }
            _ if matches!(name.as_str(), "<<" | "freeze" | "format") => at.with(values::receiver(facts, at.expr)?),
            _ if is_among(&name, "uri url parse sprintf") => at.with(slots::positional(facts, at.expr).next()?),
            _ => return None,
        };
        url_at(graph, inner, depth)
    };
    written.clone().filter(|text| !text.starts_with(UNKNOWN)).or_else(followed).or(written)
}

/// Also `https+http`, and `lb` for a name that a registry resolves.
fn is_web(scheme: &str) -> bool {
    scheme.split(['+', ':']).any(|part| is_among(part, "http https ws wss grpc lb"))
}
