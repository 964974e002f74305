//! The project's own code comes first: what is generated, copied or only supports it gets rows.

use crate::support::{Project, assert_contains};
use std::collections::BTreeMap;

/// Each file's supporting kind, or else its role.
fn kinds(project: &Project) -> BTreeMap<String, String> {
    let export = project.json(&["export", "--format", "json"]);
    let kind = |file: &serde_json::Value| {
        let kind = file["supporting"].as_str().or(file["role"].as_str()).unwrap();
        (file["path"].as_str().unwrap().to_owned(), kind.to_owned())
    };
    export["files"].as_array().unwrap().iter().map(kind).collect()
}

#[test]
fn files_are_told_by_evidence_and_look_alikes_are_left_alone() {
    let component = "export function Part() { return <div/>; }";
    let release = format!("/*! Charts v2.1.0 | MIT license */\n{}", "function draw() {}\n".repeat(500));
    let licensed = release.replace(" v2.1.0", "");
    let files = [
        ("db/migrate/20240101_add_tools.rb", "class AddTools; end", "migration"),
        ("app/migrations/0001_initial.py", "x = 1", "migration"),
        ("app/migrations/__init__.py", "", "migration"),
        ("app/migrations/runner.py", "def run(): pass", "source"),
        ("lang/en/auth.php", "<?php return [];", "translation"),
        ("lang/pt_BR/auth.php", "<?php return [];", "translation"),
        ("compiler/lang/go/parse.py", "def parse(): pass", "source"),
        ("web/components/ui/fancy.tsx", component, "ui_kit"),
        ("web/parts/Button.tsx", component, "ui_kit"),
        ("web/parts/Modal.tsx", component, "ui_kit"),
        ("web/parts/RadioGroup.tsx", component, "ui_kit"),
        ("web/parts/Tabs.tsx", component, "ui_kit"),
        ("web/parts/tooltip/index.tsx", component, "ui_kit"),
        ("web/parts/LoanCard.tsx", component, "source"),
        ("web/board/Card.tsx", component, "source"),
        ("web/board/Card.stories.tsx", component, "preview"),
        ("web/board/LinkPreview.tsx", component, "source"),
        ("web/icons/Saw.tsx", "export const Saw = () => <svg/>;", "icon"),
        ("web/board/IconPicker.tsx", component, "source"),
        ("static/charts.js", &release, "vendored"),
        ("lib/charts.js", &release, "source"),
        ("static/vendor/reader.js", &licensed, "vendored"),
        ("shop/vendor/portal.js", &licensed, "source"),
        ("server/modules/ntlm/client.js", "function connect() {}", "vendored"),
        ("server/modules/dayjs/zone.js", "function shift() {}", "vendored"),
        ("server/modules/cache/cache.js", "function keep() {}", "vendored"),
        ("mail/ui/Button.tsx", component, "ui_kit"),
        ("mail/ui/Heading.tsx", component, "ui_kit"),
        ("libs/core/core.js", "function start() {}", "source"),
        (
            "model/ToolExample.java",
            "class ToolExample { List oredCriteria; void createCriteriaInternal() {} }",
            "generated",
        ),
        ("model/Tool.java", "class Tool {}", "generated"),
        ("model/Loan.java", "class Loan {}", "source"),
        ("model/LoanExample.java", "class LoanExample {}", "source"),
    ];
    let project = Project::empty();
    for (path, text, _) in files {
        project.write(path, text);
    }
    project.write("server/modules/ntlm/LICENSE", "MIT").write("libs/core/LICENSE", "MIT");
    project.write("libs/core/package.json", "{}").write("package.json", r#"{"dependencies": {"dayjs": "1"}}"#);
    let expected = files.map(|(path, _, kind)| (path.to_owned(), kind.to_owned()));
    assert_eq!(kinds(&project), BTreeMap::from(expected));
}

#[test]
fn a_kit_that_is_most_of_the_project_is_the_product() {
    let project = Project::empty();
    project.write("components/ui/button.tsx", "export function Button() { return <a/>; }");
    assert_eq!(kinds(&project)["components/ui/button.tsx"], "source");
}

#[test]
fn supporting_code_is_a_row_and_no_hub_but_calls_into_it_resolve() {
    let project = Project::empty();
    project.write("web/components/ui/press.ts", "export function press() { return 1; }");
    for screen in 0..6 {
        let code =
            format!("import {{ press }} from './components/ui/press';\nexport function show{screen}() {{ press(); }}");
        project.write(&format!("web/screen{screen}.ts"), code);
    }
    let pages = project.build().pages();
    assert!(!pages.keys().any(|path| path.contains("press")), "{:?}", pages.keys());
    assert_contains(&project.page("symbols/web.md"), "| `components/ui/press.ts` | UI primitives |");
    assert_contains(&project.ok(&["impact", "press"]), "show5");
}

#[test]
fn notes_outlive_a_page_that_becomes_a_row_and_return_with_it() {
    let page = "symbols/app/migrations/0001_initial.py.md";
    let project =
        Project::new("//- app/migrations/0001_initial.py\ndef forwards(): pass\n//- app/loan.py\ndef lend(): pass\n");
    project.write(".obs-code/config.toml", "[index]\nsource = [\"app/migrations\"]\n").build();
    project.append(&format!(".obs-code/wiki/{page}"), "Run this one by hand.\n");

    let pages = project.write(".obs-code/config.toml", "").build().pages();
    assert!(!pages.contains_key(page));
    assert!(pages.iter().any(|(path, text)| path.starts_with("notes/") && text.contains("Run this one by hand.")));

    project.write(".obs-code/config.toml", "[wiki]\nfocus = [\"app/migrations\"]\n").build();
    assert_contains(&project.page(page), "Run this one by hand.");
}

#[test]
fn the_home_page_falls_back_on_the_manifest_and_names_a_language_once() {
    let project =
        Project::new("//- README.md\n# Shed\n//- a.ts\nexport function a() {}\n//- b.tsx\nexport function B() {}\n");
    project.write("package.json", r#"{"description": "Lends tools to neighbours"}"#);
    let home = project.build().page("project.md");
    assert_contains(&home, "Lends tools to neighbours. (From `package.json`.)");
    assert_contains(&home, "written in TypeScript.");
}
