//! `obs deadcode`. Most projects here hold one decoy that is truly dead; all else in them is alive.

use crate::questions::column;
use crate::support::{Project, assert_contains};

fn graded(project: &Project, args: &[&str]) -> Vec<String> {
    let dead = project.json(&[&["deadcode", "--limit", "0"], args].concat());
    let [grades, names] = ["certainty", "qualified_name"].map(|key| column(&dead["results"], key));
    grades.iter().zip(names).map(|(grade, name)| format!("{grade} {name}")).collect()
}

/// All that is graded above `possible`, public symbols included.
#[track_caller]
fn check(fixture: &str, expected: &[&str]) {
    let project = Project::new(fixture);
    let found = graded(&project, &["--public", "--certainty", "likely"]);
    assert_eq!(found, expected, "{}", project.ok(&["deadcode", "--public"]));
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
    let project = Project::new(LIBRARY);
    let possible = ["possible _in_template", "possible _tested", "possible Visitor._visit_name"];
    assert_eq!(graded(&project, &[]), [&["certain _forgotten", "likely Visitor._other"][..], &possible].concat());
    assert_eq!(graded(&project, &["--certainty", "certain"]), ["certain _forgotten"]);
    assert_eq!(graded(&project, &["-d", "visitor.py"]), ["likely Visitor._other", "possible Visitor._visit_name"]);
}

#[test]
fn the_api_of_a_library_is_listed_only_on_request() {
    let library = Project::new("//- lib.py\ndef api(): ...\n");
    assert_eq!(graded(&library, &[]), [""; 0]);
    assert_eq!(graded(&library, &["--public"]), ["likely api"]);
}

/// One truly dead private definition of each common form in each language.
pub const DEAD_IN_EVERY_LANGUAGE: &str = r#"
//- a.c
static int c_function(void);
static const int c_constant = 3;
int main(void) { return 0; }
static int c_function(void) { return 1; }
//- b.cpp
class Box {
 public:
  Box() {}
 private:
  int cppMethod() { return 1; }
};
Box box_in_use() { return Box(); }
template <typename T>
static int cppTemplate(T value) { return 1; }
//- c.cs
class Till {
    static void Main() { }

    /// <summary>Old.</summary>
    private int SharpMethod() { return 1; }
}
//- d.dart
void main() {}
int _dartFunction() {
  return 1;
}
//- e.go
package main

func main() {}

// goFunction is named in its own comment.
func goFunction() {}

const goConstant = 3

type goType struct{}
//- f.java
class Shop {
    public static void main(String[] args) { }

    /** Old. */
    @SuppressWarnings("all")
    private int javaMethod() { return 1; }
}
//- g.js
export {};
function jsFunction() {}
const jsArrow = () => fetch("/");
const JS_TABLE = { limits: [1, 2] };
class JsClass { size = 1; }
//- h.kt
fun main() {}
private fun kotlinFunction() = 1
//- i.lua
print(1)
local function lua_function() end
//- j.php
<?php
class Cart {
    public function __construct() {}

    private function phpMethod() { return 1; }
}
new Cart();
//- k.py
_PY_CONSTANT = {"a": 1}
def _py_function(size=(1, 2)): ...
class _PyClass:
    size = 1
//- l.rb
class Basket
  def initialize; end

  private

  def ruby_method
    1
  end
end
Basket.new
//- m.rs
fn main() {}

/// Old.
#[derive(
    Clone,
    Debug,
)]
struct RustStruct;

#[inline]
fn rust_function() {}
//- n.swift
print(1)
private func swiftFunction() -> Int { 1 }
//- o.ts
export {};
function tsFunction(a: string): void;
function tsFunction(a: number): void;
function tsFunction(a: unknown) {}
interface TsInterface { size: number }
"#;

pub const DEAD_NAMES: &str = "c_constant c_function Box.cppMethod cppTemplate Till.SharpMethod _dartFunction goFunction \
    goConstant goType Shop.javaMethod jsFunction jsArrow JS_TABLE JsClass kotlinFunction lua_function Cart.phpMethod \
    _PY_CONSTANT _py_function _PyClass Basket.ruby_method RustStruct rust_function swiftFunction tsFunction TsInterface";

#[test]
fn dead_private_code_is_certain_in_every_language() {
    let project = Project::new(DEAD_IN_EVERY_LANGUAGE);
    let expected: Vec<String> = DEAD_NAMES.split_whitespace().map(|name| format!("certain {name}")).collect();
    assert_eq!(graded(&project, &["--certainty", "certain"]), expected, "{}", project.ok(&["deadcode"]));
}

#[test]
fn settings_that_are_never_opened_leave_nothing_certain() {
    let project = Project::new("//- app.py\ndef _hook(): ...\n//- server.key\n_hook");
    assert_eq!(graded(&project, &[]), ["certain _hook"]);
    project.write(".env", "HOOK=app._hook\n");
    assert_eq!(graded(&project, &[]), ["likely _hook"]);
    assert_contains(&project.ok(&["deadcode"]), ".env was not searched");
}

#[test]
fn a_name_in_any_text_file_counts() {
    let project = Project::new(
        r#"
//- app.py
def _in_toml(): ...
def _in_yaml(): ...
def _in_xml(): ...
def _in_script(): ...
def _in_env(): ...
def _in_excluded(): ...
def _in_ignored(): ...
def _in_wide(): ...
def _in_large(): ...
def _after_escape(): ...
def _amid_chinese(): ...
class Cart:
    def __mangled(self): ...
def _decoy(): ...
//- pyproject.toml
[project.scripts]
tool = "app:_in_toml"
//- serverless.yml
handler: app._in_yaml
//- jobs.xml
<job method="_in_xml"/>
//- bin/start
python -c 'import app; app._in_script()'
//- notes.json
["print(1)\n_after_escape()", "调用_amid_chinese方法", "Cart()._Cart__mangled()"]
//- .env.example
HOOK=app._in_env
//- .obs-code/config.toml
[index]
exclude = ["legacy/"]
//- legacy/old.py
_in_excluded()
//- .obsignore
*.cfg
//- old.cfg
hook = _in_ignored
"#,
    );
    project.write("wide.txt", Vec::from_iter("\u{feff}run _in_wide".encode_utf16().flat_map(u16::to_le_bytes)));
    project.write("large.txt", " \n".repeat(20_000) + "_in_large");
    project.write("picture.bin", [&[0; 40_000][..], b"_decoy"].concat());
    // Our own pages name everything.
    project.build().ok(&["wiki", "build", "--out", "pages"]);
    assert_eq!(graded(&project, &["--certainty", "likely"]), ["certain _decoy"]);
    assert_contains(&project.ok(&["deadcode"]), "its name is also written at serverless.yml:1");
}

#[test]
fn so_does_a_name_in_another_spelling() {
    check(
        r#"
//- Shelf.vue
<script setup>
const vFocus = (el) => el.focus();
function oldDecoy() {}
function shelf() {}
class Shelf {}
new Shelf();
</script>
<template><input v-focus.lazy /></template>
//- Tags.java
class PriceTag { }
class OrderReport { }
//- page.html
<x-price-tag/>
//- OrderReport.hbm.xml
<mapping/>
//- README.md
The old-decoy is prose.
"#,
        &["certain oldDecoy", "certain shelf"],
    );
}

#[test]
fn a_definition_that_acts_is_not_dead() {
    check(
        r#"
//- main.js
const { track } = require("some-lib");
track({
  beforeSend(e) { return e; },
});
const server = require("http").createServer().listen(0);
const {
  port,
} = track();
(function boot() {
  console.log("started");
})();
class Plugin { static { console.log("registered"); } }
class Reg { static x = track("registered"); }
const lazy = track.current;
const waited = await track;
function decoy() {}
//- lib.py
from registry import register
_handle = register()
_squares = [register(n) for n in (1, 2)]
def _with_default(token=register()): ...
class _WithCall:
    token = register()
class _WithMember:
    @register
    def hook(self): ...
//- guard.cpp
#include "lock.h"
static Lock guard;
static int ticket = take();
__attribute__((constructor))
static void early() {}
//- main.go
package main
import "flag"
var verbose = flag.Bool("v", false, "")
const (
	reserved = iota
	first
)
func main() { println(first) }
//- colours.c
enum { UNSET, RED };
int main(void) { return RED; }
"#,
        &["certain decoy"],
    );
}

#[test]
fn a_base_may_use_its_subtypes_and_their_methods() {
    check(
        r#"
//- formats.py
from library import View, Registry
class Base:
    def __init_subclass__(cls): ...
class _Csv(Base): ...
class _Listed(metaclass=Registry): ...
class Mixin:
    def _get_rows(self): ...
class Page(Mixin, View): ...
Page()
def _decoy(): ...
//- Scan.cs
interface IRule { }
class LateRule : IRule { }
class Program { static void Main() { typeof(IRule).Assembly.GetTypes(); } }
//- Mapping.java
@Mapper
abstract class Mapping {
    String label(int size) { return ""; }
}
//- List.swift
class Rows {}
extension Rows: LibraryDelegate {}
extension Rows { func didPick() {} }
print(Rows())
"#,
        &["certain _decoy"],
    );
}

#[test]
fn a_macro_may_paste_a_name_together() {
    check(
        r#"
//- app.c
#include <library.h>
DEFINE_TYPE(Foo, foo);
struct _Foo { int size; };
static void foo_class_setup(void) {}
static void decoy(void) {}
//- table.c
#define ENTRY(name) on_##name
static void on_open(void) {}
//- main.rs
library::handlers!(ping);
fn ping_handler() {}
library::exported! {
    fn inside() {}
}
struct Api;
#[library::methods]
impl Api {
    fn offered(&self) {}
}
#[derive(library::Register)]
struct Listed;
extern "C" fn callback() {}
fn main() {}
"#,
        &["certain decoy"],
    );
}

#[test]
fn code_may_build_a_name_or_look_one_up() {
    check(
        r#"
//- router.js
export class Router {
  route(kind) { this[`_on${kind}`](); }
  _onOpen() {}
}
new Router().route("Open");
function decoy() {}
//- shell.py
class Shell:
    def run(self, command):
        getattr(self, command)()
class Child(Shell):
    def _quit(self): ...
Child().run(input())
//- jobs.py
def _mail_job(): ...
def _run(name):
    globals()[f"{name}_job"]()
_run(input())
"#,
        &["certain decoy"],
    );
}

#[test]
fn a_module_may_be_used_whole_or_loaded_by_its_name() {
    check(
        r#"
//- main.ts
import * as all from "./barrel";
import * as some from "./some";
console.log(Object.values(all), some.used);
import("./screen");
//- barrel.ts
export * from "./reducers";
//- reducers.ts
export function addItem() {}
//- some.ts
export const used = 1;
export function decoy() {}
//- screen.ts
export default function Checkout() {}
//- cli.js
const commands = require("./commands");
commands[process.argv[2]]();
//- commands.js
exports.deploy = function () {};
//- run.py
from tools import steps
getattr(steps, input())()
//- tools/steps.py
def _prepare(): ...
//- tuning.py
workers = 4
//- Procfile
web: server --config tuning.py
"#,
        &["likely decoy"],
    );
}

#[test]
fn what_a_language_calls_by_itself_is_not_dead() {
    check(
        r#"
//- main.go
package main
import "fmt"
type id int
func (i id) String() string { return "" }
func init() {}
func main() { fmt.Println(id(1)) }
//export fromC
func fromC() {}
func decoy() {}
//- colours.c
enum colour { RED, GREEN };
typedef struct point_tag { int x; } point;
int main(void) { point p; return RED; }
//- globals.ts
export {};
declare global {
  interface Window { shop: string }
}
//- Trace.cs
internal static class TraceExtensions
{
    public static void Mark(this Activity activity) { }
}
public class Receipt { public int Sum => 1; public void Print() { } public void Send() { } }
class Program { static void Main() { Library.Start().Mark(); new Receipt().Print(); new Receipt().Send(); } }
//- Money.kt
private operator fun String.minus(other: Int) = this
//- text.dart
extension _Shout on String {
  String get loud => this;
}
void main() => print(library().loud);
//- Order.java
public class Order {
    public String getLabel() { return ""; }
    private Object readResolve() { return this; }
    public static void main(String[] args) { }
}
"#,
        &["certain decoy"],
    );
}

#[test]
fn a_library_may_call_the_methods_of_what_it_is_given() {
    check(
        r#"
//- main.go
package main
import "example.com/library"
type store struct{}
func (store) LoadPolicy() {}
func (store) SavePolicy() {}
type cart struct{}
func (cart) Add() {}
func (cart) Total() {}
func (cart) Decoy() {}
func main() { library.Use(store{}); cart{}.Add(); cart{}.Total() }
"#,
        &["likely cart.Decoy"],
    );
}

#[test]
fn what_a_python_framework_calls_by_name_is_not_dead() {
    check(
        r#"
//- site1/settings.py
import django
INSTALLED_APPS = []
def _decoy(): ...
//- shop/urls.py
urlpatterns = []
//- shop/management/commands/sweep.py
class Command: ...
//- shop/forms.py
class Fields:
    class Meta: ...
    def clean_title(self): ...
Fields()
//- db/versions/one.py
import alembic
down_revision = None
def upgrade(): ...
"#,
        &["certain _decoy"],
    );
}

#[test]
fn what_a_javascript_framework_calls_by_name_is_not_dead() {
    let pages = r#"
//- app/[slug]/page.tsx
export async function generateMetadata() { return {}; }
export const revalidate = 60;
export default function Shown() { return <main />; }
function decoy() {}
//- pages/legacy.tsx
export async function getServerSideProps() { return {}; }
//- src/routes/+page.ts
export function load() {}
"#;
    check(
        &format!("{pages}//- package.json\n{}", r#"{"dependencies":{"next":"15","@sveltejs/kit":"2"}}"#),
        &["certain decoy"],
    );
    let without_frameworks = graded(&Project::new(pages), &["--public"]);
    assert!(without_frameworks.contains(&"likely getServerSideProps".into()), "{without_frameworks:?}");
}

#[test]
fn what_other_frameworks_call_by_name_is_not_dead() {
    check(
        r#"
//- config/routes.rb
Rails.application.routes.draw {}
//- app/helpers/plots_helper.rb
module PlotsHelper
  def plot_badge; end
end
//- app/views/plots/index.html.erb
<%= plot_badge %>
//- app/policies/plot_policy.rb
class PlotPolicy
  def show?; end
end
//- lib/timeouts.rb
module Net
  class HTTP
    private

    def conn_port; end
  end
end
//- artisan
//- app/Policies/PostPolicy.php
<?php
class PostPolicy {
    public function view() {}
    private function decoy() {}
}
//- Player.cs
using UnityEngine;
public class Player : MonoBehaviour {
    void FixedUpdate() { }
    void OnTriggerEnter() { }
}
//- window.ui
<ui/>
//- window.cpp
class Window {
  void on_save_clicked() {}
};
int main() { Window window; }
"#,
        &["certain PostPolicy.decoy"],
    );
}

#[test]
fn a_story_is_not_dead_and_keeps_nothing_alive() {
    let project = Project::new(
        r#"
//- Badge.stories.tsx
import { Badge } from "./Badge";
export default { component: Badge };
export const Plain = () => <Badge />;
//- Badge.tsx
export function Badge() { return <b />; }
"#,
    );
    assert_eq!(graded(&project, &["--public"]), ["possible Badge"]);
    assert_contains(&project.ok(&["deadcode", "--public"]), "only stories use it");
}
