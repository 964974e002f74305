//! `obs watch` sees every kind of change, and only those that matter.

use crate::support::{Project, assert_contains};
use crate::watcher::Watcher;

const SHOP: &str = "
//- shop/cart.py
def total(): pass
//- app.py
from shop.cart import total
def main(): total()
";

#[test]
fn a_save_rewrites_its_page_and_those_of_its_callees() {
    let project = Project::new(SHOP);
    let watcher = Watcher::start(&project, &[]);
    project.append("app.py", "def refund(): total()\n");
    watcher.wait_for(&["app.py"]);
    project.write("app.py.tmp", project.read("app.py") + "def cancel(): total()\n").rename("app.py.tmp", "app.py");
    project.save("shop/other.py", "def other(): pass\n");
    watcher.wait_for(&["shop/other.py"]);
    assert_contains(&project.page("symbols/shop/cart.py.md"), "cancel");
    project.assert_same_as(&project.clean_build(), "after saves");
}

#[test]
fn folders_that_arrive_move_or_are_made_anew_stay_watched() {
    let project = Project::new(SHOP);
    let watcher = Watcher::start(&project, &[]);
    project.write("../pay/card/visa.py", "def charge(): pass\n").rename("../pay", "pay");
    watcher.wait_for(&["pay/card/visa.py"]);
    project.rename("pay", "billing");
    watcher.wait_for(&["pay/card/visa.py", "billing/card/visa.py"]);
    project.save("billing/card/visa.py", "def capture(): pass\n");
    watcher.wait_for(&["billing/card/visa.py"]);
    project.remove("shop").save("shop/new.py", "def new(): pass\n");
    watcher.wait_for(&["shop/cart.py", "shop/new.py"]);
    project.save("shop/newer.py", "def newer(): pass\n");
    watcher.wait_for(&["shop/newer.py"]);
    project.assert_same_as(&project.clean_build(), "after moves");
}

#[test]
fn settings_take_effect_and_errors_are_outlived() {
    let project = Project::new(SHOP);
    let watcher = Watcher::start(&project, &[]);
    project.save(".gitignore", "shop/\n");
    watcher.wait_for(&["shop/cart.py"]);
    project.remove(".gitignore");
    watcher.wait_for(&["shop/cart.py"]);

    project.save(".obs-code/config.toml", "wiki.nonsense = 1\n");
    watcher.wait_for_message("nonsense");
    project.save("late.py", "def late(): pass\n").save(".obs-code/config.toml", "wiki.hub_threshold = 1\n");
    watcher.wait_for(&["late.py"]);
    assert!(project.pages().contains_key("symbols/shop/cart.py/total.md"));

    for text in ["First layout", "Second layout"] {
        project.save(".obs-code/templates/hub.md", text);
        watcher.next_report();
        assert_contains(&project.page("symbols/shop/cart.py/total.md"), text);
    }
    project.assert_same_as(&project.clean_build(), "after settings");
}

#[test]
fn its_own_output_and_ignored_files_cause_no_rebuild() {
    let project = Project::new(SHOP);
    project.write(".gitignore", "dist/\n*.log\n").write("dist/a.py", "");
    let watcher = Watcher::start(&project, &["--out", "docs/wiki"]);
    for round in ["one", "two"] {
        project.write("dist/a.py", round).write("run.log", round).write("docs/wiki/notes/mine.md", round);
        std::thread::sleep(std::time::Duration::from_millis(200));
        project.save("app.py", &format!("def {round}(): pass\n"));
        assert_eq!(watcher.next_report()["changed"], serde_json::json!(["app.py"]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ignored_folders_get_no_watch_and_an_overflow_loses_nothing() {
    let project = Project::new(SHOP);
    project.write(".gitignore", "dist/\n*.log\n");
    (0..50).for_each(|i| _ = project.write(&format!("dist/{i}/a.py"), ""));
    let watcher = Watcher::start(&project, &[]);
    let descriptors = std::fs::read_dir(format!("/proc/{}/fdinfo", watcher.child.id())).unwrap();
    let details: String = descriptors.filter_map(|it| std::fs::read_to_string(it.unwrap().path()).ok()).collect();
    assert_eq!(details.matches("inotify wd:").count(), 3, "the root, shop and .obs-code");

    signal(&watcher, "STOP");
    let queue: usize =
        std::fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    let logs = ["a.log", "b.log"].map(|name| std::fs::File::create(project.path(name)).unwrap());
    (0..=queue).for_each(|i| std::io::Write::write_all(&mut &logs[i % 2], b".").unwrap());
    project.save("late/late.py", "def late(): pass\n");
    signal(&watcher, "CONT");
    watcher.wait_for(&["late/late.py"]);
}

#[test]
fn polling_needs_no_events() {
    let project = Project::new(SHOP);
    let watcher = Watcher::start(&project, &["--poll", "--interval", "20"]);
    project.save("pay/card.py", "def charge(): pass\n");
    assert_eq!(watcher.wait_for(&["pay/card.py"]), 1);
    assert_contains(&project.page("symbols/pay/card.py.md"), "charge");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_cleanly() {
    let project = Project::new(SHOP);
    let mut watcher = Watcher::start(&project, &[]);
    signal(&watcher, "INT");
    assert_eq!(watcher.child.wait().unwrap().code(), Some(0));
    assert_eq!(project.json(&["update"])["reason"], "nothing changed");
}

#[cfg(unix)]
fn signal(watcher: &Watcher, name: &str) {
    let command = format!("kill -{name} {}", watcher.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success());
}
