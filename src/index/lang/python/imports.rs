//! `import` and `from ... import`.

use crate::index::extract::{Extractor, Node};
use crate::index::facts::Reach;

pub fn import(x: &mut Extractor, node: Node) {
    for item in node.fields("name") {
        let path = item.field("name").unwrap_or(item).text();
        let module = x.module(path);
        x.import(module, path, node.line());
        match (item.field("alias"), path.split_once('.')) {
            (Some(alias), _) => x.alias(alias.name(), module, Reach::Both),
            (None, Some((top, _))) => {
                let package = x.module(top);
                x.alias(top, package, Reach::Both);
            }
            (None, None) => x.alias(path, module, Reach::Both),
        }
    }
}

pub fn import_from(x: &mut Extractor, node: Node) {
    let Some(path) = node.field("module_name").map(Node::text) else { return };
    let module = x.module(path);
    if node.has("wildcard_import") {
        x.import(module, path, node.line());
        x.glob(module, Reach::Both);
    }
    for item in node.fields("name") {
        let name = item.field("name").unwrap_or(item);
        let member = x.quiet_member(module, name.name());
        x.import(member, path, name.line());
        x.alias(item.field("alias").unwrap_or(name).name(), member, Reach::Both);
    }
}
