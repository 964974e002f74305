//! A page, the command line, MCP and the dashboard give one answer to what a change reaches, and which tests do.

use crate::mcp_client::Client;
use crate::support::Project;
use fastrand::Rng;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const MODULES: usize = 5;
const TEST_FILES: usize = 3;
const METHODS: [&str; 2] = ["save", "load"];

/// Something that a module has, as an expression of the code that imports it.
fn use_of(rng: &mut Rng, module: usize) -> String {
    let method = METHODS[rng.usize(..METHODS.len())];
    match rng.usize(..6) {
        0 => format!("m{module}.run{module}(None)"),
        1 => format!("m{module}.Type{module}().{method}()"),
        2 => format!("m{module}.VALUE{module}"),
        3 => format!("print(m{module}.run{module})"),
        4 => format!("unknown.only{module}()"),
        _ => "0".into(),
    }
}

fn imports(count: usize) -> String {
    (0..count).map(|module| format!("import m{module}\n")).collect()
}

/// It uses only the modules before it: by calls, overrides, `super`, values and a field's first value.
fn module(rng: &mut Rng, number: usize) -> String {
    let earlier = |rng: &mut Rng| if number == 0 { "0".into() } else { pick_use(rng, number) };
    let base = (number > 0 && rng.bool()).then(|| rng.usize(..number));
    let bases = base.map(|base| format!("(m{base}.Type{base})")).unwrap_or_default();
    let mut text = imports(number);
    text += &format!("VALUE{number} = {}\n", earlier(rng));
    text += &format!("class Type{number}{bases}:\n    first = {}\n", earlier(rng));
    for method in METHODS {
        let body = if base.is_some() && rng.bool() { format!("super().{method}()") } else { earlier(rng) };
        text += &format!("    def {method}(self):\n        return {body}\n");
    }
    text += &format!("    def only{number}(self):\n        return {}\n", earlier(rng));
    text + &format!("def run{number}(unknown):\n    return {}\n", earlier(rng))
}

fn pick_use(rng: &mut Rng, modules: usize) -> String {
    let module = rng.usize(..modules);
    use_of(rng, module)
}

fn random_project(seed: u64) -> Project {
    let mut rng = Rng::with_seed(seed);
    let project = Project::empty();
    for number in 0..MODULES {
        project.write(&format!("m{number}.py"), module(&mut rng, number));
    }
    for number in 0..TEST_FILES {
        let mut text =
            imports(MODULES) + &format!("def test_it(unknown):\n    return {}\n", pick_use(&mut rng, MODULES));
        if number > 0 && rng.bool() {
            text += "import test_0\ndef test_again():\n    test_0.test_it(None)\n";
        }
        project.write(&format!("test_{number}.py"), text);
    }
    project.build();
    project
}

fn sure_tests(impact: &Value) -> BTreeSet<String> {
    let tests = impact["tests"].as_array().unwrap().iter().filter(|test| test["guess"] == false);
    tests.map(|test| test["path"].as_str().unwrap().to_owned()).collect()
}

/// Those of `prefix0.py`, `prefix1.py`... that a text names.
fn named(text: &str, prefix: &str) -> BTreeSet<String> {
    (0..MODULES).map(|number| format!("{prefix}{number}.py")).filter(|path| text.contains(path)).collect()
}

fn check_class(project: &Project, client: &mut Client, number: usize, context: &str) -> bool {
    let name = format!("Type{number}");
    let tests = sure_tests(&project.json(&["impact", &name]));
    let page = project.page(&format!("symbols/m{number}.py/{name}.md"));
    let sentence = page.lines().find(|line| line.starts_with("Tests that reach it")).unwrap_or_default();
    assert_eq!(named(sentence, "test_"), tests, "the page of {name}, {context}");
    assert_eq!(page.contains("tested: \"yes\""), !tests.is_empty(), "the page of {name}, {context}");
    assert_eq!(client.ok("obs_impact", json!({"symbol": name})).trim(), project.ok(&["impact", &name]).trim());
    !tests.is_empty()
}

fn check_file(project: &Project, client: &mut Client, number: usize, context: &str) {
    let path = format!("m{number}.py");
    let impact = project.json(&["impact", &path]);
    let tests = sure_tests(&impact);
    let page = project.page(&format!("symbols/{path}.md"));
    assert_eq!(page.contains("tested: \"yes\""), !tests.is_empty(), "the page of {path}, {context}");
    let details = client.ok("get_module_details", json!({"id": path}));
    assert_eq!(named(&details, "test_"), tests, "the dashboard's tests of {path}, {context}");

    let upstream = client.ok("get_impact", json!({"id": path, "direction": "upstream"}));
    let (_, dependents) = upstream.split_once("Upstream").unwrap();
    let files: BTreeSet<String> = serde_json::from_value(impact["files"].clone()).unwrap();
    assert_eq!(named(dependents, "m"), files, "the dashboard's dependents of {path}, {context}");
}

#[test]
fn pages_commands_tools_and_the_dashboard_agree() {
    let mut verdicts = BTreeSet::new();
    for seed in 0..6 {
        let project = random_project(seed);
        let mut client = project.mcp();
        let context = format!("seed {seed}");
        for number in 0..MODULES {
            verdicts.insert(check_class(&project, &mut client, number, &context));
            check_file(&project, &mut client, number, &context);
        }
    }
    assert_eq!(verdicts.len(), 2, "some classes must be tested, and some not");
}

/// Each dependent as "name at depth".
fn dependents(project: &Project, symbol: &str) -> Vec<String> {
    let impact = project.json(&["impact", symbol]);
    let label = |found: &Value| format!("{} at {}", found["qualified_name"].as_str().unwrap(), found["depth"]);
    impact["dependents"].as_array().unwrap().iter().map(label).collect()
}

#[test]
fn an_override_is_a_direct_dependent_and_still_passes_on_what_it_calls() {
    let project = Project::new(
        "//- a.py
class Base:
    def seek(self): ...
def step(base: Base):
    base.seek()
class Merged(Base):
    def seek(self):
        step(Base())
class Deeper(Merged):
    def seek(self): ...
def scan():
    Merged().seek()",
    );
    assert_eq!(dependents(&project, "Base.seek"), ["step at 1", "Merged.seek at 1", "Deeper.seek at 1", "scan at 3"]);
}

#[test]
fn a_sibling_that_calls_super_does_not_reach_a_class() {
    let project = Project::new(
        "//- m.py
class Base:
    def save(self): return 1
class Left(Base):
    def save(self): return 2
class Right(Base):
    def save(self): return super().save()
//- test_m.py
from m import Right
def test_right():
    assert Right().save() == 1",
    );
    assert_eq!(project.build().json(&["impact", "Left"])["tests"], json!([]));
    assert!(!project.page("symbols/m.py/Left.md").contains("test_m.py"));
    assert!(project.page("symbols/m.py/Right.md").contains("test_m.py"));
}

#[test]
fn a_stand_in_that_a_test_defines_makes_no_product_code_a_dependent() {
    let project = Project::new(
        "//- m.py
class Port:
    def send(self): ...
def deliver(port: Port):
    port.send()
def checksum(): ...
//- test_m.py
from m import Port, checksum
class FakePort(Port):
    def send(self):
        checksum()
def test_nothing(): ...",
    );
    assert_eq!(dependents(&project, "checksum"), [""; 0]);
    assert_eq!(sure_tests(&project.json(&["impact", "checksum"])), BTreeSet::from(["test_m.py".to_owned()]));
}

#[test]
fn a_call_in_a_fields_first_value_reaches_the_users_of_its_type() {
    let project = Project::new(
        "//- m.py
def new_id(): ...
class Order:
    id = new_id()
def place():
    return Order()",
    );
    assert_eq!(dependents(&project, "new_id"), ["Order.id at 1", "place at 2"]);
}

#[test]
fn a_file_that_only_imports_depends_on_all_that_it_loads() {
    let project = Project::new(
        "//- base.py
//- middle.py
import base
def greet(): ...
//- loader.py
import middle
//- user.py
import middle
middle.greet()",
    );
    assert_eq!(dependents(&project, "base.py"), ["middle.py at 1", "loader.py at 2"]);
}
