//! `obs self`: the audit, the plan and carrying it out.

use crate::gate::repository;
use crate::support::{Project, assert_contains};
use serde_json::{Value, json};

const TAX: &str =
    "import rates\n\n\n# Kept from the old till.\ndef _old_rate():\n    return 7\n\n\ndef tax():\n    return rates\n";

fn project() -> Project {
    let project = repository("true");
    let callers: String = (0..5).map(|n| format!("def use{n}():\n    return cents({n})\n")).collect();
    project.append("cart.py", &callers).write("tax.py", TAX).write("rates.py", "import tax\n").commit();
    project
}

fn steps(project: &Project) -> Vec<Value> {
    project.json(&["self", "improve", "--limit", "0"])["steps"].as_array().unwrap().clone()
}

#[test]
fn the_audit_finds_dead_code_cycles_and_untested_hubs() {
    let project = project();
    let audit = project.json(&["self", "audit"]);
    assert_eq!(audit["health"]["ok"], true);
    assert_eq!(audit["dead_code"]["results"][0]["name"], "_old_rate");
    assert_eq!(audit["cycles"]["items"][0]["files"], json!(["rates.py", "tax.py"]));
    assert_eq!(audit["untested_hubs"]["items"][0]["name"], "cents");
    project.write("tests/test_money.py", "from money import cents\ndef test_cents():\n    assert cents(1)\n");
    assert_contains(&project.ok(&["self", "audit"]), "No untested hubs");
}

#[test]
fn a_certain_step_goes_through_the_gate() {
    let project = project();
    let ids = Vec::from_iter(steps(&project).iter().take(4).map(|step| step["id"].clone()));
    assert_eq!(ids, ["update-vault", "remove:tax.py::_old_rate", "test:money.py::cents", "untangle:rates.py"]);
    assert_contains(&project.ok(&["self", "apply", "remove:tax.py::_old_rate"]), "Dry run");
    let applied = project.json(&["self", "apply", "remove:tax.py::_old_rate", "--apply"]);
    let committed = project.git(&["show", &format!("{}:tax.py", applied["branch"].as_str().unwrap())]);
    assert_eq!(committed, "import rates\n\n\ndef tax():\n    return rates\n");
    assert_eq!(project.read("tax.py"), TAX);
    assert_contains(&project.fails(&["self", "apply", "untangle:rates.py"]), "no ready edits");
    assert_contains(&project.fails(&["self", "apply", "absent"]), "no step `absent`");
}

#[test]
fn no_edit_is_offered_that_would_take_other_code_along() {
    let project = repository("true");
    project.write("a.js", "export const a = 1;\nfunction shared() {} console.log(a);\nfunction alone() {}\n");
    project.write("b.py", "class Box:\n    def _only(self): pass\nBox()\n_cache = print()\n");
    let ready = steps(&project).into_iter().filter(|step| step["way"] == "apply");
    assert_eq!(Vec::from_iter(ready.map(|step| step["id"].clone())), ["remove:a.js::alone"]);
}

#[test]
fn execute_writes_only_inside_obs_code() {
    let project = project();
    assert_eq!(project.json(&["self", "execute"])["done"], json!(["update-vault"]));
    assert!(project.exists(".obs-code/wiki/project.md"));
    assert_eq!(project.git(&["status", "--porcelain"]), "?? .obs-code/wiki/\n");
    assert_contains(&project.ok(&["self", "execute"]), "Nothing to do");
    project.append("money.py", "def fee(): pass\n").ok(&["self", "execute"]);
    assert_contains(&project.page("symbols/money.py.md"), "fee");
}
