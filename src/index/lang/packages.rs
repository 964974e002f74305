//! Imports in languages whose files join packages or namespaces, so that no path needs finding.

use crate::graph::FileId;
use crate::index::extract::Extractor;
use crate::index::facts::{Expr, ExprId, Name, Reach, Space};
use crate::index::resolve::{Located, Locator, Project};

struct NoFiles;

impl Locator for NoFiles {
    fn locate(&self, _: FileId, specifier: &str) -> Located {
        Located::External(specifier.into())
    }
}

pub fn locator<'p>(_: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    Box::new(NoFiles)
}

/// What a full dotted name stands for, with no site.
pub fn absolute(x: &mut Extractor, path: &str) -> ExprId {
    let root = x.add(Expr::Namespace(Name::default()));
    let names = path.split('.').map(|name| name.trim().trim_matches('`'));
    names.fold(root, |of, name| x.add(Expr::Member { of, name: name.into(), space: Space::Type }))
}

/// Imports one item, which may be a type, a function or a value, under `alias` or its own name.
pub fn import_item(x: &mut Extractor, path: &str, alias: Option<&str>, line: u32) {
    let item = absolute(x, path);
    let (package, name) = path.rsplit_once('.').unwrap_or((path, path));
    x.want(item, Space::Call);
    x.import(item, package, line);
    x.alias(alias.unwrap_or(name).trim_matches('`'), item, Reach::Inside);
}

/// Imports every member of a package or type.
pub fn import_all(x: &mut Extractor, path: &str, line: u32) -> ExprId {
    let from = absolute(x, path);
    x.import(from, path, line);
    x.glob(from, Reach::Inside);
    from
}
