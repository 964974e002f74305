//! The system's parts on pages and in answers. `system.rs` holds what is found of each framework.

use crate::support::{Project, assert_contains};
use serde_json::{Value, json};

pub const LIBRARY: &str = r#"
//- db/schema.sql
CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE loans (
  id INTEGER PRIMARY KEY,
  member_id INTEGER REFERENCES members (id),
  state TEXT COMMENT 'open | [[closed]]'
) COMMENT 'Books that are out.';
//- compose.yaml
services:
  api:
    build: server
    depends_on: [db]
  web:
    build: web
    depends_on: [api]
  db:
    image: postgres:16
//- server/Dockerfile
FROM python:3.12
COPY . .
//- server/pyproject.toml
[project]
name = "server"
//- server/app.py
import os
import sqlite3
from flask import Flask
from flask_login import login_required
from tasks import remind

app = Flask(__name__)
db = sqlite3.connect("library.db")

def loan_days():
    return os.environ.get("LOAN_DAYS", "14")

def open_loan(member):
    db.execute("INSERT INTO loans (member_id, state) VALUES (?, 'open')", [member])

@app.post("/loans")
@login_required
def lend():
    open_loan(1)
    remind.delay(loan_days())

@app.get("/members")
def members():
    return db.execute("SELECT name FROM members").fetchall()
//- server/tasks.py
from celery import shared_task

def write_letter(days): ...

@shared_task
def remind(days):
    write_letter(days)
//- server/test_app.py
from app import app

def test_lend():
    app.test_client().post("/loans")
//- web/Dockerfile
FROM node:22
COPY . .
//- web/package.json
{"name": "web"}
//- web/desk.js
export function borrow() {
  return fetch("/loans", { method: "POST" });
}
"#;

fn values<'v>(list: &'v Value, key: &str) -> Vec<&'v str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

#[test]
fn each_kind_of_part_has_its_page() {
    let project = Project::new(LIBRARY);
    project.build().ok(&["wiki", "lint"]);
    let expected = [
        ("project.md", "[[system/data.md|Data]]"),
        ("project.md", "[(\"PostgreSQL\")]"),
        ("system/services.md", "| web |"),
        ("system/data.md", "\"loans\" }o--o| \"members\" : \"member_id\""),
        ("system/data/loans.md", "Books that are out."),
        ("system/data/loans.md", "open \\| \\[\\[closed\\]\\]"),
        ("system/data/loans.md", "Routes that can write it: `POST /loans`"),
        ("system/data/members.md", "Tables that point to it: [[system/data/loans.md|loans]]"),
        ("system/background.md", "|remind]]"),
        ("system/settings.md", "| `LOAN_DAYS` | `14` |"),
        ("guides/routes.md", "Guards: `login_required`"),
        ("guides/routes.md", "Guards: none found"),
        ("guides/routes.md", "| The caller must be signed in."),
        ("guides/routes.md", "Writes: [[system/data/loans.md|loans]]"),
        ("guides/routes.md", "Requested by: [[symbols/web/desk.js.md#borrow|borrow]]"),
        ("symbols/server/app.py.md", "Inserts into [[system/data/loans.md|loans]]"),
        ("symbols/web/desk.js.md", "Requests `POST /loans`"),
    ];
    for (page, text) in expected {
        assert_contains(&project.page(page), text);
    }
    project.ok(&["wiki", "html"]);
    let drawn = project.read(".obs-code/site/system/data.html");
    assert!(drawn.contains("<svg viewBox") && drawn.contains("href=\"data/loans.html\"><g"), "{drawn}");
}

#[test]
fn a_project_without_parts_has_no_such_pages() {
    let project = Project::new("//- sum.py\ndef add(a, b):\n    return a + b\n");
    assert!(project.build().pages().keys().all(|path| !path.starts_with("system/")));
    assert_contains(&project.ok(&["system"]), "No parts of a system were found.");
}

#[test]
fn a_changed_schema_changes_the_pages_as_a_clean_build_would() {
    let project = Project::new(LIBRARY);
    project.build().write("db/schema_2.sql", "ALTER TABLE loans ADD COLUMN due DATE;\nDROP TABLE members;\n");
    assert_contains(&project.build().page("system/data/loans.md"), "`due`");
    let clean = Project::new(LIBRARY);
    clean.write("db/schema_2.sql", project.read("db/schema_2.sql"));
    assert_eq!(project.pages(), clean.build().pages());
}

#[test]
fn the_command_prints_what_the_export_holds() {
    let project = Project::new(LIBRARY);
    let export: Value = serde_json::from_str(&project.ok(&["export", "--format", "json"])).unwrap();
    assert_eq!(project.json(&["system"]), export["system"]);
    assert_eq!(project.json(&["system", "tables"])["tables"], export["system"]["tables"]);
    assert!(values(&export["edges"], "kind").iter().all(|kind| !["requests", "triggers"].contains(kind)));
    let text = project.ok(&["system", "tables", "LOAN"]);
    assert_contains(&text, "insert by open_loan  server/app.py:14");
    assert!(!text.contains("members  2 columns"), "{text}");
}

#[test]
fn impact_crosses_requests_and_jobs() {
    let project = Project::new(LIBRARY);
    assert_eq!(project.json(&["trace", "remind"])["callers"]["nodes"][0]["via"], "trigger");
    let answer = project.json(&["impact", "write_letter"]);
    assert_eq!(values(&answer["dependents"], "name"), ["remind", "lend", "borrow"]);
    assert_eq!(values(&answer["dependents"], "via"), ["call", "trigger", "request"]);
    assert_eq!(values(&answer["workers"], "name"), ["remind"]);
    assert_eq!(values(&answer["tests"], "path"), ["server/test_app.py"]);
    assert_eq!(values(&answer["tests"], "name"), ["test_lend"]);
    assert_eq!(answer["services"], json!(["api", "web"]));
}

#[test]
fn a_part_is_a_subject() {
    let project = Project::new(LIBRARY);
    let first_dependent = |subject| values(&project.json(&["impact", subject])["dependents"], "name")[0].to_owned();
    assert_eq!(first_dependent("loans"), "open_loan");
    assert_eq!(first_dependent("loans.state"), "open_loan");
    assert_eq!(first_dependent("LOAN_DAYS"), "loan_days");
    assert_eq!(first_dependent("post /loans"), "lend");
    assert_eq!(first_dependent("table:members"), "members");
    assert_contains(&project.ok(&["impact", "members"]), "ask about `table:members`");
    assert_contains(&project.fails(&["impact", "table:books"]), "no table `books`");

    let trace = project.json(&["trace", "/loans"]);
    assert_eq!(values(&trace["callers"]["nodes"], "name"), ["borrow", "test_lend"]);
    assert_contains(&project.ok(&["trace", "/loans"]), "[writes] loans");
    assert_eq!(project.json(&["find", "loans"])["parts"][0]["id"], "table:loans");
    assert_eq!(project.json(&["plan", "make POST /loans refuse a sixth book"])["files"][0]["path"], "server/app.py");
    let query =
        "MATCH (f)-[:REQUESTS]->(r:Route)-[:WRITES]->(t:Table) WHERE NOT f.is_test RETURN f.name, r.name, t.name";
    assert_eq!(project.json(&["cypher", query])["rows"], json!([["borrow", "POST /loans", "loans"]]));
}

const GUARDED: &str = r#"
//- app.js
import express from "express";
const app = express();
function requireLogin(req, res, next) {
  if (!req.user) {
    return res.status(401).send("Sign in first");
  }
  next();
}
function canEdit(user, book) {
  if (user.isAdmin) {
    return true;
  }
  return book.ownerId === user.id;
}
function edit(req, res) {
  if (!canEdit(req.user, req.book)) {
    return res.sendStatus(403);
  }
}
app.put("/books/:id", requireLogin, edit);
"#;

#[test]
fn a_guard_is_told_in_the_legend_and_on_its_own_page() {
    let project = Project::new(GUARDED);
    project.build().ok(&["wiki", "lint"]);
    for page in ["guides/routes.md", "symbols/app.js.md"] {
        let text = project.page(page);
        assert_contains(&text, "Refuses when `!req.user` (`\"Sign in first\"`).");
        assert_contains(&text, "when `user.isAdmin`, yes; otherwise yes if `book.ownerId === user.id`.");
    }
}

#[test]
fn a_guard_that_redirects_is_not_said_to_refuse() {
    let project = Project::new(
        r#"
//- app.js
import express from "express";
const app = express();
function toLogin(res) {
  return res.redirect("/login");
}
function requireCode(req, res, next) {
  if (req.user.isBanned) {
    return res.sendStatus(403);
  }
  if (req.body.code === req.session.code) {
    return res.redirect(req.path);
  }
  next();
}
function requireLogin(req, res, next) {
  if (!req.user) {
    return toLogin(res);
  }
  next();
}
app.put("/books/:id", requireLogin, requireCode, (req, res) => res.end());
"#,
    );
    let legend = project.build().page("guides/routes.md");
    assert_contains(&legend, "Refuses when `req.user.isBanned`. Redirects when `req.body.code === req.session.code`.");
    assert_contains(&legend, "| Redirects when `!req.user`.");
}

#[test]
fn what_a_guard_returns_is_a_condition_only_if_it_is_yes_or_no() {
    let project = Project::new(
        r#"
//- app.ts
import express from "express";
const app = express();
function checkAccess(req): Error {
  return accessError(req);
}
function authUser(req) {
  return sessionOf(req);
}
function canOpen(req) {
  if (req.user) {
    return true;
  }
  return redirectTo("/login");
}
app.get("/books", checkAccess, authUser, canOpen, (req, res) => res.send([]));
"#,
    );
    let page = project.build().page("guides/routes.md");
    assert_contains(&page, "when `req.user`, yes; otherwise by further tests");
    assert!(!page.contains("yes if"), "{page}");
}

#[test]
fn a_long_page_of_settings_leads_with_the_database_and_is_grouped() {
    let many: String = (0..30).map(|n| format!("  limit{n}: {n}\n")).collect();
    let project = Project::new(&format!(
        "//- A.java\nclass A {{}}\n//- application.yml\ndb:\n  url: jdbc:h2:mem\njwt:\n  secret: swordfish\nshop:\n{many}\
         //- application-prod.yml\ndb:\n  url: jdbc:h2:file\n"
    ));
    let page = project.build().page("system/settings.md");
    let (lead, groups) = page.split_once("## Config keys").unwrap();
    assert_contains(lead, "| `db.url` | `jdbc:h2:mem`; `jdbc:h2:file` (prod) |");
    assert_contains(lead, "where they are used: `jwt.secret`.");
    assert_contains(groups, "### shop");
    assert_contains(groups, "| `jwt.secret` | *hidden* |");
}
