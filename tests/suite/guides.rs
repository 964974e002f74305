//! The project's profile, the guides, the report, and what Obsidian is given.

use crate::routes::FLASK;
use crate::support::{Project, VAULT, assert_contains, files_under};
use serde_json::{Value, json};

const SETUP: &str = r#"
//- pyproject.toml
[project]
name = "shop"
requires-python = ">=3.11"
keywords = ["django"]
dependencies = [
  "flask>=3",
]
[dependency-groups]
dev = ["pytest"]
//- uv.lock
//- Dockerfile
FROM python
//- .env
TOKEN=hunter2
//- web/package.json
{
  "scripts": { "test": "echo \"Error: no test specified\"", "build; rm -rf x": "vite build" },
  "dependencies": { "react": "19" }
}
"#;

fn service() -> Project {
    Project::new(&[FLASK, SETUP].concat())
}

fn column(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn scan_finds_the_stack_and_commands_with_their_lines() {
    let project = service();
    let profile = project.json(&["scan"]);
    assert_eq!(profile["kind"], "service");
    assert_eq!(column(&profile["stack"], "name"), ["Flask", "React", "SQLite"]);
    assert_eq!(profile["stack"][0], json!({"name": "Flask", "category": "web", "path": "pyproject.toml", "line": 6}));
    assert_eq!(column(&profile["package_managers"], "name"), ["uv", "npm"]);
    assert_eq!(
        column(&profile["commands"], "command"),
        ["uv sync", "npm install", "npm run 'build; rm -rf x'", "uv run pytest"]
    );
    assert_eq!(profile["test_command"]["command"], "uv run pytest");
    assert_eq!(column(&profile["secrets"], "path"), [".env"]);
    assert_eq!(profile["gaps"], json!(["no_readme", "no_ci", "no_licence"]));
    assert_contains(&project.ok(&["scan"]), "shop: service (see shop/orders.py:8)");
}

#[test]
fn a_package_with_a_wide_face_is_a_library_although_it_has_a_program() {
    let program = "//- kit/__main__.py\nfrom .tools import f0\nf0()\n//- kit/tools.py\n";
    let functions: String = (0..12).map(|n| format!("def f{n}(): ...\n")).collect();
    let project = Project::new(&[program, &functions].concat());
    assert_eq!(project.json(&["scan"])["kind"], "command");
    project.write("kit/__init__.py", (0..12).map(|n| format!("from .tools import f{n}\n")).collect::<String>());
    let profile = project.json(&["scan"]);
    assert_eq!(profile["kind"], "library");
    assert_eq!(column(&profile["commands"], "command"), ["python -m kit"]);
}

#[test]
fn a_runner_is_no_test_command_without_tests() {
    let project = Project::new("//- go.mod\nmodule shop\n//- main.go\npackage main\nfunc main() {}\n");
    assert_eq!(project.json(&["scan"])["test_command"], Value::Null);
    project.write("main_test.go", "package main\nfunc TestMain() {}\n");
    assert_eq!(project.json(&["scan"])["test_command"]["command"], "go test ./...");
}

#[test]
fn guides_cite_their_evidence_and_offer_only_the_roles_that_apply() {
    let project = service();
    project.build();
    let onboarding = project.page("guides/onboarding.md");
    assert_contains(&onboarding, "shop is a service");
    assert_contains(&onboarding, "Flask (`pyproject.toml:6`)");
    for (role, applies) in [("Backend", true), ("Data", true), ("Operations", true), ("Frontend", false)] {
        assert_eq!(onboarding.contains(&format!("### {role}")), applies, "{role} in {onboarding}");
    }
    assert_contains(&project.page("guides/getting-started.md"), "| `uv sync` |");
    assert_contains(&project.page("guides/routes.md"), "- **`GET /spare/one` †**");
    assert_contains(&project.page("guides/key-flows.md"), "`GET /api/orders/<int:id>`");
    assert!(project.pages().values().all(|page| !page.contains("hunter2")));
    project.ok(&["wiki", "lint"]);
    project.ok(&["wiki", "build", "--lang", "zh"]);
    assert_contains(&project.page("guides/onboarding.md"), "shop 是一个用 Python 编写的 HTTP 服务。");
}

#[test]
fn no_page_or_answer_gives_the_path_of_an_unmounted_route_as_whole() {
    let project = Project::new(
        r#"
//- shop/app.py
from flask import Flask
app = Flask(__name__)
@app.get("/health")
def health(): return "ok"
//- shop/stock/models.py
from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy()
class Item(db.Model):
    id = db.Column(db.Integer, primary_key=True)
class Shelf:
    def fill(self):
        db.session.add(Item())
//- shop/stock/views.py
from flask import Blueprint
from .models import Shelf
stock = Blueprint("stock", __name__)
@stock.post("/refill")
def refill():
    Shelf().fill()
"#,
    );
    project.build();
    assert_contains(&project.page("symbols/shop/stock/models.py/Shelf.md"), "It affects the route `POST …/refill`");
    for (path, page) in project.pages() {
        let unmarked = page.replace("…/refill", "").replace("/refill` †", "");
        assert!(!unmarked.contains(" /refill"), "{path}: {page}");
    }
    assert_contains(&project.ok(&["impact", "Shelf.fill"]), "POST …/refill");
    assert_eq!(project.json(&["impact", "Shelf.fill"])["routes"][0]["mounted"], false);
    assert_contains(&project.ok(&["ask", "what happens on POST /refill"]), "POST …/refill");
    assert_contains(&project.ok(&["plan", "limit what POST /refill may fill"]), "POST …/refill");
    assert_contains(&project.ok(&["show", "POST …/refill"]), "refill");
    for question in [["find", "refill"], ["trace", "POST /refill"], ["impact", "POST /refill"]] {
        assert_contains(&project.ok(&question), "route POST …/refill");
    }
    let id = project.json(&["find", "refill"])["parts"][0]["id"].clone();
    assert_eq!(id, "route:POST /refill");
}

#[test]
fn obsidian_is_seeded_once_and_tables_are_linked_from_home() {
    let project = service();
    project.build();
    assert_contains(&project.page(".obsidian/graph.json"), "tag:#hub");
    assert_contains(&project.page(".obsidian/app.json"), "\"defaultViewMode\": \"preview\"");
    assert_contains(&project.page("project.md"), "[[tables/untested.base|");
    assert_contains(&project.page("symbols/shop/store.py/Store.md"), "tested: \"no\"");
    project.write(&format!("{VAULT}/.obsidian/graph.json"), "{}").append("shop/cache.py", "size = 1\n").build();
    assert_eq!(project.page(".obsidian/graph.json"), "{}");
}

#[test]
fn a_report_is_plain_markdown_and_the_same_wherever_the_project_lies() {
    let reports = [service(), service()].map(|project| {
        project.ok(&["report"]);
        assert_eq!(project.json(&["report"])["written"], json!([]));
        files_under(&project.path("docs/project-compass"))
    });
    assert_eq!(reports[0], reports[1]);
    assert_eq!(reports[0].len(), 6);
    let flows = String::from_utf8_lossy(&reports[0]["KEY_FLOWS.md"]);
    assert_contains(&flows, "[Store.load](../../shop/store.py#L4)");
    assert_contains(&flows, "\n## Routes\n");
    assert!(reports[0].values().all(|text| !String::from_utf8_lossy(text).contains("[[")));
}

#[test]
fn a_report_never_replaces_what_a_person_wrote_and_is_kept_current() {
    let project = service();
    project.write("ARCHITECTURE.md", "Mine.\n").build();
    let others = project.json(&["status"])["other_files"].clone();
    assert_eq!(project.json(&["report", "--out", ".", "--lang", "zh"])["left_alone"], json!(["ARCHITECTURE.md"]));
    let status = project.json(&["status"]);
    assert_eq!((&status["other_files"], &status["outputs"][1]["stale"]), (&others, &json!(false)));

    project.append("ONBOARDING.md", "Ask Sam.\n").append("shop/orders.py", "@bp.get('/new')\ndef new(): ...\n");
    assert_eq!(project.json(&["status"])["outputs"][1], json!({"kind": "report", "path": project.root, "stale": true}));
    assert_eq!(project.json(&["update"])["reports"][0]["left_alone"], json!(["ONBOARDING.md", "ARCHITECTURE.md"]));
    assert_contains(&project.read("KEY_FLOWS.md"), "`GET /api/orders/new`");
    assert_contains(&project.read("KEY_FLOWS.md"), "关键流程");
    assert_contains(&project.read("ONBOARDING.md"), "Ask Sam.");
    assert_eq!(project.read("ARCHITECTURE.md"), "Mine.\n");
    assert_eq!(project.json(&["status"])["next"], "obs open");
}

#[test]
fn an_xml_manifest_counts_without_its_comments() {
    let project = Project::new(
        "//- pom.xml\n<project>\n<!-- <groupId>io.quarkus</groupId> -->\n<groupId>\n org.springframework\n</groupId>\n\
         <java.version>21</java.version></project>\n//- A.java\nclass A {}",
    );
    let profile = project.ok(&["scan"]);
    assert!(profile.contains("Spring") && profile.contains("21") && !profile.contains("Quarkus"), "{profile}");
}

#[test]
fn only_a_project_with_tests_is_told_to_be_tested_and_a_host_runs_the_rest() {
    let project = Project::new(
        r#"
//- src/Shop.AppHost/Shop.AppHost.csproj
<Project Sdk="Microsoft.NET.Sdk" />
//- src/Shop.AppHost/Program.cs
class Host { static void Main() {} }
//- src/Shop.Checks/Shop.Checks.csproj
<Project Sdk="Microsoft.NET.Sdk" />
//- src/Shop.Checks/HostTests.cs
class HostTests { [Fact] public void Starts() {} }
"#,
    );
    let page = project.build().shown("guides/getting-started.md");
    assert_contains(&page, "dotnet run --project Shop.AppHost.csproj");
    let tests: Vec<&str> = page.lines().filter(|line| line.contains("dotnet test")).collect();
    assert!(matches!(tests[..], [only] if only.contains("Shop.Checks")), "{page}");
}
