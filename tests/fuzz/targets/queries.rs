//! Any text as a question about `tests/shop`.

use super::Input;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::query::{Answer, Codebase, ask, cypher, feature_map, find, plan, search, sg};
use std::path::Path;

thread_local!(static SHOP: (Codebase, tempfile::TempDir) = shop());

/// In a copy, since questions write their indexes.
fn shop() -> (Codebase, tempfile::TempDir) {
    let (from, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shop"), tempfile::tempdir().unwrap());
    for file in ignore::Walk::new(&from).flatten().filter(|it| it.path().is_file()) {
        let to = copy.path().join(file.path().strip_prefix(&from).unwrap());
        crate::base::files::write_atomic(&to, std::fs::read(file.path()).unwrap()).unwrap();
    }
    (Codebase::open(Project::at(copy.path()).unwrap()).unwrap(), copy)
}

/// An answer has both its forms, and its text cannot steer a terminal. A refusal says why.
fn check(answer: Result<impl Answer>) {
    match answer {
        Ok(answer) => {
            serde_json::to_string(&answer).unwrap();
            assert!(!answer.text().contains(|c: char| c.is_control() && c != '\n'), "{:?}", answer.text());
        }
        Err(error) => assert!(!error.message.is_empty()),
    }
}

/// Fields: the command, and its text.
pub fn queries(input: &Input) {
    let [command, text] = input.fields().map(String::from);
    let mut embeddings = search::Request::default().embeddings;
    // Whatever the settings of the user who runs this say.
    embeddings.choice.provider = clap::ValueEnum::from_str("off", false).ok();
    SHOP.with(|(shop, _)| match command.as_str() {
        "cypher" => {
            let request = cypher::Request { query: text, budget: Some(5000), ..Default::default() };
            check(cypher::cypher(shop.catalog(), &request));
        }
        "sg" => {
            let request =
                sg::Request { pattern: text, folder: Some("shop/orders/cart.py".into()), ..Default::default() };
            check(sg::sg(shop.catalog(), &request));
        }
        "find" => check(find::find(shop.catalog(), &find::Request { query: text, ..Default::default() })),
        "choose" => {
            // Whatever is chosen is chosen again by its id.
            for symbol in shop.catalog().choose_all(&text).unwrap_or_default() {
                let id = shop.catalog().stable_id(symbol);
                assert!(shop.catalog().definitions(&id).contains(&symbol), "{id}");
            }
        }
        "search" => {
            check(search::search(shop.catalog(), &search::Request { query: text, embeddings, ..Default::default() }))
        }
        "plan" => check(plan::plan(shop.catalog(), &plan::Request { request: text, embeddings, ..Default::default() })),
        "feature-map" => {
            let request = feature_map::Request { feature: text, embeddings, ..Default::default() };
            check(feature_map::feature_map(shop, &request));
        }
        "ask" => {
            let request = ask::Request { question: text, no_log: true, embeddings, ..Default::default() };
            check(ask::ask(shop, &request));
        }
        _ => {}
    });
}
