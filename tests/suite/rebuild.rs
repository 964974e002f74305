//! After any series of edits, the graph and the vault equal a first build of the same tree.

use crate::support::{Project, assert_contains};
use crate::watcher::Watcher;
use fastrand::Rng;
use std::collections::BTreeMap;

/// Each seed takes one group, so that its edits often meet.
const GROUPS: [&[&str]; 4] = [&["py", "ts", "js"], &["go", "rs"], &["java", "cs", "rb"], &["c", "h"]];
const FOLDERS: [&str; 2] = ["src", "src/pay"];
/// Few names, so that definitions often shadow, replace and collide with each other.
const MODULES: [&str; 3] = ["cart", "order", "stock"];
const NAMES: [&str; 4] = ["total", "charge", "refund", "ship"];
const CONFIG: &str = ".obs-code/config.toml";

type Tree = BTreeMap<String, String>;

fn pick<'a>(rng: &mut Rng, items: &[&'a str]) -> &'a str {
    items[rng.usize(..items.len())]
}

fn new_path(rng: &mut Rng, extension: &str) -> String {
    format!("{}/{}.{extension}", pick(rng, &FOLDERS), pick(rng, &MODULES))
}

/// An import, a re-export, a function or a class, in the language of `extension`.
fn item(rng: &mut Rng, extension: &str) -> String {
    let templates: [&str; 5] = match extension {
        "py" => [
            "from .MODULE import NAME",
            "from .MODULE import *",
            "def NAME():\n    \"\"\"Runs OTHER.\"\"\"\n    return OTHER()",
            "def NAME():\n    return Cart().OTHER()",
            "class Cart:\n    def NAME(self):\n        self.OTHER()",
        ],
        "ts" | "js" => [
            "import { NAME } from './MODULE';",
            "export * from './MODULE';",
            "/** Runs OTHER. */\nexport function NAME() { return OTHER(); }",
            "export const NAME = () => new Cart().OTHER();",
            "export class Cart {\n  NAME() { this.OTHER(); }\n}",
        ],
        "go" => [
            "type Cart struct{}",
            "type Payer interface{ NAME() }",
            "// NAME runs OTHER.\nfunc NAME() { OTHER() }",
            "func NAME(c *Cart) { c.OTHER() }",
            "func (c *Cart) NAME() { c.OTHER() }",
        ],
        "java" => [
            "import static shop.Cart.*;",
            "class Cart { static void NAME() { OTHER(); } }",
            "class Gift extends Cart { void NAME() { OTHER(); } }",
            "interface Payer { void NAME(); }",
            "class Till implements Payer { Gift gift; public void NAME() { gift.OTHER(); } }",
        ],
        "cs" => [
            "global using static Shop.Cart;",
            "partial class Cart { static void NAME() { OTHER(); } }",
            "partial class Cart : Basket { }",
            "class Basket { void NAME() { new Cart().OTHER(); } }",
            "static class More { static void NAME(this Cart cart) { cart.OTHER(); } }",
        ],
        "rb" => [
            "require_relative 'MODULE'",
            "def NAME\n  Cart.new.OTHER\nend",
            "class Cart\n  def NAME\n    OTHER\n  end\nend",
            "class Cart\n  include Payer\nend",
            "module Payer\n  def NAME; end\nend",
        ],
        "c" | "h" => [
            "#include \"MODULE.h\"",
            "/** Runs OTHER. */\nvoid NAME(void);",
            "void NAME(void) { OTHER(); }",
            "static void NAME(void) { OTHER(); }",
            "#define NAME() OTHER()",
        ],
        _ => [
            "use crate::MODULE::NAME;",
            "pub use crate::MODULE::*;",
            "/// Runs OTHER.\npub fn NAME() { OTHER(); }",
            "pub struct Cart;",
            "impl Cart {\n    pub fn NAME(&self) { self.OTHER(); }\n}",
        ],
    };
    let text = pick(rng, &templates).replace("MODULE", pick(rng, &MODULES));
    text.replace("NAME", pick(rng, &NAMES)).replace("OTHER", pick(rng, &NAMES)) + "\n\n"
}

fn new_file(rng: &mut Rng, extension: &str) -> String {
    let header = match extension {
        "go" | "java" => "package shop;\n\n",
        "cs" => "namespace Shop;\n\n",
        _ => "",
    };
    (0..5).fold(header.to_owned(), |text, _| text + &item(rng, extension))
}

fn first_tree(rng: &mut Rng, extensions: &[&str]) -> Tree {
    let fixed = [
        ("Cargo.toml", "[package]\nname = \"shop\"\n"),
        ("go.mod", "module shop\n"),
        ("src/lib.rs", "mod cart;\nmod order;\nmod stock;\n"),
        (CONFIG, "wiki.hub_threshold = 2\n"),
    ];
    let mut tree: Tree = fixed.into_iter().map(|(path, text)| (path.into(), text.into())).collect();
    for extension in extensions.repeat(4) {
        tree.insert(new_path(rng, extension), new_file(rng, extension));
    }
    tree
}

fn is_source(path: &str) -> bool {
    GROUPS.concat().contains(&path.rsplit('.').next().unwrap())
}

fn edit(rng: &mut Rng, tree: &mut Tree) {
    let sources: Vec<&str> = tree.keys().map(String::as_str).filter(|path| is_source(path)).collect();
    let path = pick(rng, &sources).to_owned();
    let (extension, text) = (path.rsplit('.').next().unwrap(), tree[&path].clone());
    match rng.u8(..9) {
        0 => tree.insert(new_path(rng, extension), new_file(rng, extension)),
        1 => tree.remove(&path),
        2 => tree.remove(&path).and_then(|text| tree.insert(new_path(rng, extension), text)),
        3 => {
            let [old, new] = [pick(rng, &NAMES), pick(rng, &NAMES)];
            tree.insert(path, text.replace(old, new))
        }
        4 => tree.insert(path, text[..rng.usize(..=text.len())].to_owned() + "(\n"),
        5 => tree.insert(path, format!("\n{text}")),
        6 => tree.insert(CONFIG.into(), format!("wiki.hub_threshold = {}\n", rng.u8(1..4))),
        _ => tree.insert(path.clone(), text + &item(rng, extension)),
    };
}

/// Turns `before` into `after` on disk. Gives the paths that differ, and how many must be parsed.
fn apply(project: &Project, before: &Tree, after: &Tree) -> (Vec<String>, u64) {
    let saved: Vec<&String> = after.keys().filter(|path| before.get(*path) != after.get(*path)).collect();
    let removed: Vec<&String> = before.keys().filter(|path| !after.contains_key(*path)).collect();
    saved.iter().for_each(|path| _ = project.save(path, &after[*path]));
    removed.iter().for_each(|path| _ = project.remove(path));
    let to_parse = saved.iter().filter(|path| is_source(path)).count() as u64;
    (saved.into_iter().chain(removed).cloned().collect(), to_parse)
}

fn check_seed(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut tree = first_tree(&mut rng, GROUPS[seed as usize % GROUPS.len()]);
    let (one_shot, watched) = (Project::empty(), Project::empty());
    apply(&one_shot, &Tree::new(), &tree);
    apply(&watched, &Tree::new(), &tree);
    one_shot.build();
    let watcher = Watcher::start(&watched, &["--debounce", "5"]);
    for step in 0..12 {
        let before = tree.clone();
        edit(&mut rng, &mut tree);
        let (changed, to_parse) = apply(&one_shot, &before, &tree);
        let context = format!("seed {seed}, step {step}, changed {changed:?}");
        assert_eq!(one_shot.json(&["wiki", "build"])["parsed"], to_parse, "{context}");
        let clean = one_shot.clean_build();
        one_shot.assert_same_as(&clean, &context);

        // One file at a time, so that each has exactly one rebuild to wait for.
        for path in &changed {
            match tree.get(path) {
                Some(text) => watched.save(path, text),
                None => watched.remove(path),
            };
            let to_parse = u64::from(is_source(path) && tree.contains_key(path));
            assert_eq!(watcher.next_report()["parsed"], to_parse, "watching, {context}");
        }
        watched.assert_same_as(&clean, &format!("watching, {context}"));
    }
}

/// Set `OBS_TEST_SEEDS` to search further.
#[test]
fn any_series_of_edits_equals_a_clean_build() {
    (0..std::env::var("OBS_TEST_SEEDS").map_or(4, |count| count.parse().unwrap())).for_each(check_seed);
}

/// Two features that share nothing, each with a table, a route and a file that uses them.
fn two_halves() -> Project {
    let project = Project::new("//- requirements.txt\nflask\nsqlalchemy");
    for name in ["cart", "stock"] {
        let model = format!(
            "from sqlalchemy import Column, Integer\nfrom sqlalchemy.orm import DeclarativeBase\n\n\
             class Base(DeclarativeBase):\n    pass\n\n\
             class Row(Base):\n    __tablename__ = '{name}'\n    id = Column(Integer)\n\n\
             def count(session):\n    return session.query(Row).count()\n"
        );
        let view = format!(
            "from flask import Flask\nfrom {name}.model import count\napp = Flask(__name__)\n\n\
             @app.get('/{name}')\ndef show():\n    return count(app.session)\n"
        );
        project.write(&format!("{name}/model.py"), &model).write(&format!("{name}/view.py"), &view);
    }
    project
}

#[test]
fn an_edit_costs_only_the_files_and_pages_that_read_it() {
    let work = |report: serde_json::Value| {
        (report["resolved"].as_u64().unwrap(), report["vaults"][0]["examined"].as_u64().unwrap())
    };
    let (project, watched) = (two_halves(), two_halves());
    let (resolved, all) = work(project.json(&["wiki", "build"]));
    assert_eq!(resolved, 4);
    let is_of_stock = |page: &&String| page.contains("symbols/stock") || page.ends_with("features/Stock.md");
    let pages_of_stock = project.pages().keys().filter(is_of_stock).count() as u64;
    assert_eq!(pages_of_stock, 4);

    let watcher = Watcher::start(&watched, &["--debounce", "5"]);
    // Every later symbol gets another id, and the lines of a table and of its use move.
    for (path, readers) in [("cart/model.py", 2), ("cart/view.py", 1)] {
        let text = format!("def first():\n    pass\n\n{}", project.read(path));
        project.save(path, &text);
        watched.save(path, &text);
        for report in [project.json(&["wiki", "build"]), watcher.next_report()] {
            let (resolved, examined) = work(report);
            assert_eq!(resolved, readers, "{path}");
            assert!(examined <= all - pages_of_stock, "{path}: {examined} of {all}");
        }
        project.assert_same_as(&project.clean_build(), path);
    }
}

/// A file whose first function has `BODY` in it, a reader of it, and a statement that nothing outside can see.
const LIBRARIES: [(&str, &str, &str); 4] = [
    (
        "//- lib.py\ndef make():\n    BODY\n    made = Cart()\n    return made\n\n\
         class Cart:\n    def pay(self): pass\n\nclass Gift:\n    def pay(self): pass",
        "//- use.py\nfrom lib import make\ndef use():\n    make().pay()",
        "spare = [n for n in range(3)]; print(spare)",
    ),
    (
        "//- lib.js\nexport function make() {\n  BODY\n  const made = new Cart();\n  return made;\n}\n\
         export function Cart() {}\nCart.prototype.pay = function () {};\nexport class Gift { pay() {} }",
        "//- use.js\nimport { make } from './lib';\nexport function use() { make().pay(); }",
        "const spare = [1].map((n) => n + 1); console.log(spare);",
    ),
    (
        "//- lib.go\npackage shop\nfunc Make() *Cart {\n\tBODY\n\treturn nil\n}\n\
         type Cart struct{}\nfunc (c *Cart) Pay() {}",
        "//- use.go\npackage shop\nfunc use() { Make().Pay() }",
        "if spare := new(Cart); spare != nil { return spare }",
    ),
    (
        "//- Lib.java\npackage shop;\nclass Lib { static Cart make() {\n  BODY\n  return null; } }\n\
         class Cart { void pay() {} }",
        "//- Use.java\npackage shop;\nclass Use { void use() { Lib.make().pay(); } }",
        "for (int spare = 0; spare < 3; spare++) { make(); }",
    ),
];

#[test]
fn an_edit_to_a_body_costs_other_files_only_if_they_may_take_a_type_from_it() {
    for (library, reader, statement) in LIBRARIES {
        let project = Project::new(&format!("{}\n{reader}", library.replace("BODY", "")));
        let (path, text) = library["//- ".len()..].split_once('\n').unwrap();
        let resolved = |text: &str| project.save(path, text).json(&["wiki", "build"])["resolved"].take();
        project.build();
        let longer = text.replace("BODY", statement);
        assert_eq!(resolved(&longer), 1, "{path}");
        project.assert_same_as(&project.clean_build(), path);
        if text.contains("Gift") {
            assert_eq!(resolved(&longer.replacen("Cart()", "Gift()", 1)), 2, "{path}");
            assert_contains(&project.ok(&["impact", "Gift.pay"]), "use.");
        }
    }
}

/// Statements whose order decides what a reader's calls lead to.
const STATEMENTS: [&str; 9] = [
    "made = Cart()",
    "made = Gift()",
    "other = made",
    "made = other",
    "self.kept = made",
    "if flag: made = Gift()",
    "if flag: return other",
    "print(lambda made: made)",
    "from lib import Gift as Cart",
];

#[test]
fn any_change_within_a_body_reaches_its_readers() {
    let mut rng = Rng::with_seed(1);
    let library = |body: &[&str]| {
        let body: String = body.iter().map(|statement| format!("        {statement}\n")).collect();
        format!(
            "class Till:\n    def make(self, flag):\n{body}        return made\n\n\
             class Cart:\n    def pay(self): pass\n\nclass Gift:\n    def pay(self): pass\n"
        )
    };
    let project = Project::new(
        "//- use.py\nfrom lib import Till\ndef made():\n    Till().make(1).pay()\ndef kept():\n    Till().kept.pay()",
    );
    let mut body: Vec<&str> = (0..5).map(|_| pick(&mut rng, &STATEMENTS)).collect();
    for step in 0..25 {
        let moved = body.remove(rng.usize(..body.len()));
        body.insert(rng.usize(..=body.len()), if rng.bool() { moved } else { pick(&mut rng, &STATEMENTS) });
        project.save("lib.py", &library(&body)).build();
        project.assert_same_as(&project.clean_build(), &format!("step {step}: {body:?}"));
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_time_is_seen() {
    let project = Project::new("//- a.py\ndef one(): pass\n//- b.py\ndef b(): pass");
    let modified = project.build().path("a.py").metadata().unwrap().modified().unwrap();
    project.write("a.py", "def two(): pass\n");
    std::fs::File::options().write(true).open(project.path("a.py")).unwrap().set_modified(modified).unwrap();
    assert_eq!(project.json(&["wiki", "build"])["parsed"], 1);
    assert!(project.page("symbols/a.py.md").contains("two"));
}

#[test]
fn touching_a_file_parses_and_writes_nothing_but_a_deleted_page_comes_back() {
    let project = Project::new("//- a.py\ndef a(): pass");
    let before = project.build().pages();
    let report = project.append("a.py", "").json(&["wiki", "build"]);
    assert_eq!((&report["parsed"], &report["vaults"][0]["written"]), (&0.into(), &serde_json::json!([])));
    assert_eq!(project.remove(".obs-code/wiki/symbols/a.py.md").build().pages(), before);
    assert_eq!(project.json(&["index", "--force"])["parsed"], 1);
}

#[test]
fn the_thread_count_changes_nothing() {
    let project = Project::empty();
    apply(&project, &Tree::new(), &first_tree(&mut Rng::with_seed(7), &GROUPS.concat()));
    for threads in ["1", "7"] {
        let run =
            crate::support::Run::of(project.command(&["wiki", "build", "--force"]).env("RAYON_NUM_THREADS", threads));
        assert_eq!(run.code, Some(0));
        project.assert_same_as(&project.clean_build(), threads);
    }
}

#[test]
fn a_far_caller_costs_a_class_its_page_only_if_that_says_something_else() {
    let project = Project::new("//- zero.py\nclass Zero:\n    def step0(self):\n        return 0\n");
    project.write("s1.py", "from zero import Zero\n\ndef step1():\n    return Zero().step0()\n");
    for step in 2..=5 {
        let last = step - 1;
        project.write(
            &format!("s{step}.py"),
            format!("from s{last} import step{last}\n\ndef step{step}():\n    return step{last}()\n"),
        );
    }
    project.build();
    let page = "symbols/zero.py/Zero.md";
    let rebuild = |text: &str| {
        project.append("s5.py", text);
        project.json(&["wiki", "build"])["vaults"][0].take()
    };
    let without_page = rebuild("\nSIZE = 1\n")["examined"].as_u64().unwrap();
    assert_contains(&project.pages()[page], "5 functions");

    let report = rebuild("\ndef step6():\n    return step5()\n");
    assert_contains(&report["written"].to_string(), page);
    assert_eq!(report["examined"].as_u64().unwrap(), without_page + 1);
    assert_contains(&project.pages()[page], "over 5 functions");
    project.assert_same_as(&project.clean_build(), "a further caller");
}
