//! All that obs 0.1.0 stored for a project opens whole: `tests/stored-by-0.1.0`.

use crate::notes::{CLASS, HUB, MONEY, page_with, replace};
use crate::support::{Project, assert_contains};
use serde_json::json;

const STOCK: &str = "symbols/shop/stock.py.md";
const REDIRECT: &str = "symbols/shop/store.py.md";
const RESCUED: &str = "notes/rescued/money.py 31hg.md";
const COUPON: &str = "class Coupon:\n    \"\"\"Takes a share off.\"\"\"\n\n    def apply(self, cents, percent):\n        \
                      return cents - divmod(cents * percent, 100)[0]\n";

fn stored() -> Project {
    let project = Project::copy_of("stored-by-0.1.0");
    project.remove("README.md").rename("obs-code", ".obs-code").rename(".obs-code/gitignore", ".obs-code/.gitignore");
    project
}

#[test]
fn the_vault_keeps_all_that_people_wrote() {
    let project = stored();
    let before = project.pages();
    assert_eq!(project.ok(&["wiki", "read", "Cart", "--notes"]).trim(), "A cart is never saved.");
    let report = project.json(&["wiki", "build"]);
    assert_eq!(report["vaults"][0]["notices"], json!([]), "{report}");

    let notes = [
        ("A cart is never saved.", CLASS),
        ("# ask finance\nstatus: reviewed", CLASS),
        ("- mine", CLASS),
        ("Rounds once, at the end.", HUB),
        ("Pads for the receipt printer.", MONEY),
        ("> All amounts are whole cents.", MONEY),
        ("Counted every Monday.", STOCK),
        ("Coupons never stack.", "notes/orphaned/Coupon.md"),
        ("Typed above the marker.", RESCUED),
    ];
    for (text, page) in notes {
        assert_eq!(page_with(&project, text), page);
    }
    for page in ["notes/plan.md", RESCUED] {
        assert_eq!(project.page(page), before[page]);
    }
    assert_contains(&project.page(REDIRECT), &format!("[[{STOCK}|"));
    assert_contains(&project.page(CLASS), "created: 2026-01-01");
    project.ok(&["wiki", "lint"]);
    project.ok(&["wiki", "build", "--check"]);
}

#[test]
fn its_notes_follow_changes_made_before_the_first_new_build() {
    let project = stored();
    project.rename("shop/cart.py", "shop/basket.py").write("shop/discount.py", COUPON);
    replace(&project, "shop/money.py", "def label", "def caption");
    project.build();
    assert_eq!(page_with(&project, "A cart is never saved."), "symbols/shop/basket.py/Cart.md");
    assert_eq!(page_with(&project, "Coupons never stack."), "symbols/shop/discount.py/Coupon.md");
    assert_contains(&project.ok(&["impact", "caption"]), "Pads for the receipt printer.");
    assert_eq!(project.pages().keys().filter(|path| path.starts_with("notes/")).count(), 2);
}

#[test]
fn the_config_dictionary_and_templates_still_apply() {
    let project = stored();
    project.write("legacy/old.py", "def old(): pass\n").remove(".obs-code/wiki").ok(&["wiki", "html"]);
    let hub = project.page(HUB);
    let chosen = [
        "project: \"Tea Shop\"",
        "feature/checkout",
        "## 一句话",
        "Ask the tea team before changing this.",
        "https://example.com/shop/blob/main/shop/money.py#L4-L6",
    ];
    for text in chosen {
        assert_contains(&hub, text);
    }
    assert_contains(&project.page(STOCK), "茶叶货号");
    assert_contains(&project.read(".obs-code/site/_obs/custom.css"), "teal");
    assert!(!project.pages().keys().any(|path| path.contains("legacy")));
}

#[test]
fn the_state_keeps_module_notes_reviews_and_logs() {
    let project = stored();
    assert_contains(&project.ok(&["ask", "--history"]), "How is the total of a cart worked out?");
    let mut client = project.mcp();
    assert_contains(&client.ok("get_module_details", json!({"id": "shop/money.py"})), "All amounts are whole cents.");
    let cart = client.ok("get_module_details", json!({"id": "shop/cart.py"}));
    for text in ["failing", "Needs a constructor.", "lines is never set"] {
        assert_contains(&cart, text);
    }
    assert_contains(&client.ok("get_change_impact", json!({})), "changed shop/stock.py");
}
