//! Finds the calls that a framework's rules name, decorators that run included, and hands each to its reader.

use super::reader::{Call, Reader};
use super::routers::{Declared, Key, Routers};
use super::rules::{Does, Rule};
use super::values::{self, At};
use super::{nesting, resources, single};
use crate::graph::FileId;
use crate::index::facts::{DefFlags, ExprId, Site};

pub fn find(routers: &mut Routers, files: &[FileId]) -> Vec<Declared> {
    if routers.framework.calls.is_empty() {
        return Vec::new();
    }
    let mut reader = Reader { graph: routers.graph, routers, files, declared: Vec::new() };
    for &file in files {
        read_file(&mut reader, file);
    }
    reader.declared
}

fn read_file(reader: &mut Reader, file: FileId) {
    let graph = reader.graph;
    let facts = graph.facts(file);
    let mut sites: Vec<&Site> = graph.outcomes(file).iter().map(|&(site, _)| &facts[site]).collect();
    sites.dedup_by_key(|site| site.expr);
    if reader.routers.is_used_in(file) {
        note_groups(reader.routers, file, &sites);
    }
    if let Some(root) = root_named_in(reader, file) {
        reader.routers.get(Key::File(root)).is_app = true;
    }
    for site in sites {
        let at = At::new(file, site.expr);
        let Some(rule) = reader.routers.rule_of(at) else { continue };
        if site.owner.is_some_and(|owner| facts[owner].flags.contains(DefFlags::TEST)) {
            continue;
        }
        if rule.does == Does::PrefixAll && reader.routers.is_used_in(file) {
            set_prefix(reader.routers, Key::Top, at, rule);
        } else if may_declare(reader.routers, at, rule)
            && let Some(router) = reader.routers.router_of_call(at, rule)
        {
            read_call(reader, Call { at, facts, site, rule, router });
        }
    }
}

fn read_call(reader: &mut Reader, call: Call) {
    match call.rule.does {
        Does::Route => single::declare(reader, call),
        Does::Resource => resources::declare(reader, call),
        Does::Filter => resources::filter(reader, call),
        Does::Mount | Does::Plugin => nesting::mount(reader, call),
        Does::Prefix => set_prefix(reader.routers, call.router, call.at, call.rule),
        Does::Group | Does::Endpoint | Does::PrefixAll | Does::Skip => {}
    }
}

fn set_prefix(routers: &mut Routers, router: Key, call: At, rule: &Rule) {
    routers.get(router).prefix = routers.prefix_in(call, &rule.path).unwrap_or_default();
}

/// Spares the search for a router where a `get` is plainly something else.
fn may_declare(routers: &Routers, call: At, rule: &Rule) -> bool {
    let facts = routers.graph.facts(call.file);
    let is_path = |argument| {
        let texts = values::texts(routers.graph, call.with(argument));
        texts.first().is_some_and(|text| text.contains('/') || text.is_empty())
    };
    rule.does != Does::Route
        || routers.is_used_in(call.file)
        || rule.path.argument(facts, call.expr).is_some_and(is_path)
        || values::receiver(facts, call.expr).is_some_and(|receiver| routers.rule_of(call.with(receiver)).is_some())
}

/// Notes which group each call is written in. A call's arguments lie between its callee and itself.
fn note_groups(routers: &mut Routers, file: FileId, sites: &[&Site]) {
    struct Group {
        callee: ExprId,
        call: At,
    }
    let facts = routers.graph.facts(file);
    let mut open: Vec<Group> = Vec::new();
    for site in sites.iter().rev() {
        let call = At::new(file, site.expr);
        while open.pop_if(|group| call.expr <= group.callee).is_some() {}
        if let Some(group) = open.last() {
            routers.enclosing.insert(call, group.call);
        }
        if routers.rule_of(call).is_some_and(|rule| matches!(rule.does, Does::Group | Does::Resource))
            && let Some(callee) = values::callee(facts, call.expr)
        {
            open.push(Group { callee, call });
        }
    }
}

/// The module that a file's setting, such as `ROOT_URLCONF`, names as the application's routes.
fn root_named_in(reader: &Reader, file: FileId) -> Option<FileId> {
    let setting = reader.routers.framework.root.as_deref()?;
    let def = reader.graph.facts(file).defs.iter().find(|def| def.parent.is_none() && def.name == setting)?;
    reader.module_named(file, &values::text(reader.graph, At::new(file, def.value))?)
}
