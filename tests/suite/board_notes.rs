//! The dashboard's notes and reviews stay with their file, whatever it is called.

use crate::mcp_client::Client;
use crate::support::Project;
use serde_json::json;

const CART: &str = "def total(items):\n    return sum(items)\ndef add(items, item):\n    items.append(item)\n\
                    def clear(items):\n    items.clear()\ndef first(items):\n    return items[0]\n";
const OTHER: &str = "def pay(card):\n    return card.charge()\n";
const NOTE: &str = "Mind the rounding.";
const REVIEW: &str = "Sums are sound.";

fn annotated() -> (Project, Client) {
    let project = Project::empty();
    project.write("cart.py", CART).write("pay.py", OTHER);
    let mut client = project.build().mcp();
    client.ok("report_note", json!({"id": "cart.py", "note": NOTE}));
    client.ok("begin_review", json!({"id": "cart.py"}));
    client.ok("end_review", json!({"id": "cart.py", "summary": REVIEW}));
    (project, client)
}

/// Those of the files that show the note and the review.
#[track_caller]
fn holders<'p>(client: &mut Client, paths: &[&'p str]) -> Vec<&'p str> {
    let mut holders = Vec::new();
    for path in paths {
        let details = client.ok("get_module_details", json!({"id": path}));
        assert_eq!(details.contains(NOTE), details.contains(REVIEW), "{details}");
        if details.contains(NOTE) {
            holders.push(*path);
        }
    }
    holders
}

#[test]
fn they_follow_a_move_and_a_new_file_of_the_old_name_has_none() {
    let (project, mut client) = annotated();
    project.rename("cart.py", "shop/basket.py");
    assert_eq!(holders(&mut client, &["shop/basket.py", "pay.py"]), ["shop/basket.py"]);
    project.save("cart.py", "def wheel(): pass\n");
    assert_eq!(holders(&mut client, &["cart.py", "shop/basket.py"]), ["shop/basket.py"]);
}

#[test]
fn they_follow_what_happened_while_nothing_ran() {
    let (project, client) = annotated();
    drop(client);
    project.rename("cart.py", "basket.py").append("basket.py", "def last(items):\n    return items[-1]\n");
    project.write("cart.py", "def wheel(): pass\n").build();
    assert_eq!(holders(&mut project.mcp(), &["cart.py", "basket.py", "pay.py"]), ["basket.py"]);

    project.rename("basket.py", "swap").rename("pay.py", "basket.py").rename("swap", "pay.py");
    assert_eq!(holders(&mut project.mcp(), &["cart.py", "basket.py", "pay.py"]), ["pay.py"]);
}

#[test]
fn they_stay_through_a_copy_or_a_rewrite_and_return_with_a_file_that_was_away() {
    let (project, mut client) = annotated();
    project.save("copy.py", CART);
    assert_eq!(holders(&mut client, &["cart.py", "copy.py"]), ["cart.py"]);
    let rewritten = "class Cart:\n    def empty(self): pass\n";
    project.remove("copy.py").save("cart.py", rewritten);
    assert_eq!(holders(&mut client, &["cart.py"]), ["cart.py"]);

    project.remove("cart.py");
    assert!(holders(&mut client, &["pay.py"]).is_empty());
    project.save("cart.py", "def wheel(): pass\n");
    assert!(holders(&mut client, &["cart.py"]).is_empty());
    project.save("cart.py", rewritten);
    assert_eq!(holders(&mut client, &["cart.py"]), ["cart.py"]);
}

#[test]
fn records_of_the_first_release_open_whole_and_follow_too() {
    for path in ["cart.py", "basket.py"] {
        let (project, client) = annotated();
        drop(client);
        let state = rusqlite::Connection::open(project.path(".obs-code/state.db")).unwrap();
        state.execute("DELETE FROM module_records WHERE kind NOT IN ('note', 'review')", []).unwrap();
        project.rename("cart.py", path);
        assert_eq!(holders(&mut project.mcp(), &[path, "pay.py"]), [path]);
    }
}
