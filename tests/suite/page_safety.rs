//! Awkward names and comments stay text: in file names, links, properties, tables and diagrams.

use crate::support::{Project, assert_contains};
use pulldown_cmark::{Event, Options, Parser, Tag};
#[cfg(target_os = "linux")]
use std::collections::BTreeSet;

fn class(name: &str) -> String {
    format!("class {name}:\n    def run(self):\n        pass\n")
}

/// `count` functions that each call `callee`.
fn callers(callee: &str, count: usize) -> String {
    (0..count).map(|n| format!("def use_{n}():\n    {callee}()\n")).collect()
}

fn diagrams(page: &str) -> Vec<&str> {
    page.split("```mermaid\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn names_that_differ_by_case_get_separate_pages_and_the_class_keeps_its_name() {
    let project = Project::empty();
    project.write("a.py", format!("def cache():\n    pass\n{}{}", class("Cache"), callers("cache", 5))).build();
    let inside: Vec<String> = project.pages().into_keys().filter(|path| path.starts_with("symbols/a.py/")).collect();
    assert_eq!(inside.len(), 2);
    assert_eq!(inside[0], "symbols/a.py/Cache.md");
    assert!(inside[1].starts_with("symbols/a.py/cache~"), "{inside:?}");
    project.ok(&["wiki", "lint"]);
}

#[test]
fn functions_that_differ_by_case_get_headings_that_links_can_tell_apart() {
    let project =
        Project::new("//- a.py\ndef task():\n    pass\ndef Task():\n    pass\ndef main():\n    task()\n    Task()\n");
    let page = project.build().page("symbols/a.py.md");
    assert_contains(&page, "### `Task` (2)\n");
    assert_contains(&page, "[[#Task 2|Task]]");
    project.ok(&["wiki", "lint"]);
}

#[test]
#[cfg(target_os = "linux")]
fn awkward_paths_become_legal_unique_names() {
    let project = Project::empty();
    let sources = [
        "A.py",
        "a.py",
        "Pkg/x.py",
        "pkg/x.py",
        "caf\u{e9}.py",
        "cafe\u{301}.py",
        "[id].py",
        "_id_.py",
        "a#b^c|d:e?.py",
        "100%%.py",
        "aux.py",
        "end./x.py",
        "x.md/y.py",
        "x/y.py",
        "订单 管理/支付.py",
        "<%x%>.py",
        "=1.py",
        "a`b.py",
    ];
    for source in sources {
        project.write(source, class("Thing"));
    }
    let long_name = "订".repeat(100);
    project.write("long.py", class(&long_name) + &class(&format!("{long_name}单"))).build();

    let pages = project.pages();
    assert_eq!(pages.keys().filter(|path| path.ends_with("/Thing.md")).count(), sources.len());
    assert_eq!(pages.values().filter(|page| page.contains(&format!("\n# {long_name}"))).count(), 2);
    let folded: BTreeSet<String> = pages.keys().map(|path| path.to_lowercase().replace("e\u{301}", "\u{e9}")).collect();
    assert_eq!(folded.len(), pages.len());
    for part in pages.keys().flat_map(|path| path.split('/')) {
        assert!(part.len() < 255 && !part.ends_with('.') && !part.starts_with("aux."), "{part}");
        assert!(!part.contains(['[', ']', '#', '^', '|', ':', '?', '<', '>']) && !part.contains("%%"), "{part}");
    }
    assert!(pages.contains_key("symbols/订单 管理/支付.py/Thing.md"));
    assert!(pages.values().all(|page| !page.contains("<%")));
    project.ok(&["wiki", "lint"]);
}

#[test]
fn a_doc_comment_makes_no_link_tag_html_or_command() {
    let doc = r#"See [[ghost]] and ![[pic]] #word a|b <iframe> %%hid%% ==hi== $x$ k:: v <% run %> 'it': yes ^id"#;
    let source = format!(
        "def risky(a='<% tp %>', b='```', c='|'):\n    \"\"\"{doc}\n\n    ```dataviewjs\n    boom()\n    ```\n    \"\"\"\n\
         def caller():\n    \"\"\"{doc}\"\"\"\n    risky()\n{}",
        callers("risky", 5)
    );
    let project = Project::empty();
    project.write("a.py", source).build().ok(&["wiki", "lint"]);

    for path in ["symbols/a.py/risky.md", "symbols/a.py.md"] {
        let page = project.page(path);
        assert!(!page.contains("<%"), "{page}");
        let (front, body) = page[4..].split_once("\n---\n").unwrap();
        serde_yaml::from_str::<serde_json::Value>(front).unwrap();
        let mut text = String::new();
        for event in Parser::new_ext(body, Options::all()) {
            match event {
                Event::Text(words) | Event::Code(words) => text.push_str(&words),
                Event::Html(html) => assert_eq!(html.trim(), "<!-- obs:notes -->"),
                Event::Start(Tag::Link { dest_url, .. }) => assert!(!dest_url.contains("ghost")),
                Event::Start(Tag::CodeBlock(kind)) => assert!(!format!("{kind:?}").contains("dataview")),
                Event::Start(Tag::Image { .. }) | Event::InlineHtml(_) | Event::InlineMath(_) => {
                    panic!("{event:?} in {page}")
                }
                _ => {}
            }
        }
        assert_contains(&text, "#word a|b");
        // The folded source is in a fence, where none of these acts.
        let prose: Vec<&str> = body.lines().filter(|line| !line.starts_with(">     ")).collect();
        for live in [" #word", "%%hid", "==hi", "k:: v", " ^id"] {
            assert!(!prose.concat().contains(live), "{live} in {page}");
        }
    }
    assert_contains(&project.page("symbols/a.py/risky.md"), "\n````python\n");
}

#[test]
fn a_feature_of_any_name_gives_a_valid_tag() {
    let project = Project::new("//- a.py\ndef a():\n    pass\n//- b.py\ndef b():\n    pass\n");
    project.write(".obs-code/config.toml", "[features]\n'R&D v1.2' = ['a.py']\n'2024' = ['b.py']\n").build();
    assert_contains(&project.page("symbols/a.py.md"), "feature/r-d-v1-2");
    assert_contains(&project.page("symbols/b.py.md"), "feature/_2024");
}

#[test]
fn a_hub_with_600_callers_gets_a_small_diagram_and_a_list_with_its_total() {
    let project = Project::empty();
    let source = "def end():\n    pass\ndef __subgraph__():\n    end()\n".to_owned() + &callers("__subgraph__", 600);
    let page = project.write("a.py", source).build().page("symbols/a.py/__subgraph__.md");
    let diagram = diagrams(&page)[0];
    assert!(diagram.lines().count() < 20, "{diagram}");
    assert_contains(diagram, "([\"+595 more\"])");
    assert_contains(diagram, "n0[\"#95;#95;subgraph#95;#95;\"]");
    assert_contains(diagram, "n7[\"end\"]");
    assert_contains(&page, "600 in all; 560 are not listed.");
    assert_contains(&project.page("symbols/a.py.md"), "The rest, by name");
    project.ok(&["wiki", "lint"]);
}

#[test]
fn a_diagram_node_is_a_link_only_if_its_label_names_one_page() {
    let project = Project::empty();
    let chain = class("Root") + &class("Mid(Root)") + &class("Leaf(Mid)");
    project.write("a.py", chain).write("b.py", class("Leaf")).build();
    let page = project.page("symbols/a.py/Root.md");
    assert_contains(diagrams(&page)[0], "n1[\"Mid\"]\n  n2[\"Leaf\"]");
    assert_contains(diagrams(&page)[0], "class n1 internal-link\n");
}

#[test]
fn vendored_and_test_code_never_becomes_a_hub_or_a_class_page() {
    let busy = class("Busy") + "def helper():\n    pass\n" + &callers("helper", 9);
    let project = Project::new("//- app.py\ndef main():\n    pass\n");
    project.write("third_party/lib/busy.py", &busy).write("tests/test_busy.py", &busy).build();
    let pages = project.pages();
    assert!(pages.keys().all(|path| !path.contains(".py/") && !path.contains("lib/busy")), "{:?}", pages.keys());
    assert_contains(&pages["symbols/third_party.md"], "`lib/busy.py`");
}
