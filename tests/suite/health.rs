//! `obs deadcode` and `obs validate`.

use crate::questions::column;
use crate::support::{Project, VAULT, assert_contains};

#[track_caller]
fn check_dead(fixture: &str, args: &[&str], expected: &[&str]) {
    let dead = Project::new(fixture).json(&[&["deadcode"], args].concat());
    let [grades, names] = ["certainty", "qualified_name"].map(|key| column(&dead["results"], key));
    let found: Vec<String> = grades.iter().zip(names).map(|(grade, name)| format!("{grade} {name}")).collect();
    assert_eq!(found, expected, "{dead}");
}

const LIBRARY: &str = r#"
//- lib.py
import functools, threading
def api():
    return sorted([], key=_passed)
def _passed(item): ...
def _forgotten(n):
    return _forgotten(n - 1)
def _in_template(): ...
def _tested(): ...
@functools.cache
def _decorated(): ...
class Worker(threading.Thread):
    def run(self): ...
    def _stop(self):
        super()._stop()
    def __len__(self): ...
//- visitor.py
class Visitor:
    def visit(self, kind):
        getattr(self, "_visit_" + kind)()
    def _visit_name(self): ...
    def _other(self): ...
//- page.html
<p>{{ _in_template() }}</p>
//- tests/test_lib.py
from lib import _tested
def test_it():
    _tested()
"#;

#[test]
fn only_what_nothing_can_reach_is_certainly_dead() {
    let possible = ["possible _in_template", "possible _tested", "possible Visitor._visit_name"];
    check_dead(LIBRARY, &[], &[&["certain _forgotten", "likely Visitor._other"][..], &possible].concat());
    check_dead(LIBRARY, &["--certainty", "certain"], &["certain _forgotten"]);
}

#[test]
fn the_api_of_a_library_is_listed_only_on_request() {
    let library = "//- lib.py\ndef api(): ...\n";
    check_dead(library, &[], &[]);
    check_dead(library, &["--public"], &["likely api"]);
}

#[test]
fn what_a_language_calls_by_itself_is_not_dead() {
    let program = r#"
//- main.go
package main
import "fmt"
type id int
func (i id) String() string { return "" }
func init() {}
func main() { fmt.Println(id(1)) }
// unused is named in its own comment.
func unused() {}
func Exported() {}
//- colours.c
enum colour { RED, GREEN };
static int spare(void) { return RED; }
//- globals.ts
export {};
declare global { interface Window { shop: string } }
"#;
    check_dead(
        program,
        &["--certainty", "likely", "--public", "-d", "main.go"],
        &["certain unused", "likely Exported"],
    );
    check_dead(program, &["--certainty", "certain"], &["certain spare", "certain unused"]);
}

#[test]
fn validate_passes_a_fresh_build_and_names_what_then_differs() {
    let shop = Project::copy_of("shop");
    assert_contains(&shop.fails(&["validate"]), "run `obs index` first");
    let passed = shop.build().json(&["validate"]);
    assert_eq!(column(&passed["checks"], "name"), ["index", "files", "graph", "vault"]);
    shop.remove(&format!("{VAULT}/terms.md"));
    assert_contains(&shop.run(&["validate"]).stdout, "terms.md is missing or out of date");
    shop.append("shop/money.py", "\ndef extra(): ...\n");
    for _changes_nothing in 0..2 {
        let run = shop.run(&["validate"]);
        assert_eq!(run.code, Some(1));
        assert_contains(&run.stdout, "shop/money.py was changed");
    }
    assert_eq!(shop.build().json(&["validate"])["ok"], true);
}

#[test]
fn validate_finds_a_graph_that_is_lost_from_the_index() {
    let shop = Project::copy_of("shop");
    shop.ok(&["index"]);
    let index = rusqlite::Connection::open(shop.path(".obs-code/index.db")).unwrap();
    index.execute("DELETE FROM parts WHERE name = 'graph'", []).unwrap();
    drop(index);
    assert_contains(&shop.run(&["validate"]).stdout, "index.db is damaged");
    shop.ok(&["update", "--force"]);
    assert_eq!(shop.json(&["validate"])["ok"], true);
}
