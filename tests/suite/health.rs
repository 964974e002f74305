//! `obs validate`.

use crate::questions::column;
use crate::support::{Project, VAULT, assert_contains};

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
