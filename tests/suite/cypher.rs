//! `obs cypher`: what it answers, what it refuses, and its budget.

use crate::support::{Project, assert_contains};
use serde_json::{Value, json};

fn project() -> Project {
    let project = Project::empty();
    project
        .write("lib.py", "def c():\n    \"\"\"The end.\"\"\"\ndef b():\n    c()\n    c()\ndef again():\n    again()\n");
    project.write(
        "app.py",
        "from lib import b, c\nclass Base:\n    def go(self): pass\nclass Job(Base):\n    def go(self): a()\n\
         def a():\n    b()\n    c()\n",
    );
    project
}

fn rows(project: &Project, query: &str) -> Value {
    project.json(&["cypher", query])["rows"].clone()
}

#[test]
fn patterns_follow_labels_directions_and_lengths() {
    let project = project();
    for (query, expected) in [
        ("MATCH (f:Function) RETURN f.name ORDER BY f.name", json!([["a"], ["again"], ["b"], ["c"]])),
        (
            "MATCH (:Function {name: 'c'})<-[r:CALLS]-(f) RETURN f.name, r.sites, r.line",
            json!([["a", 1, 8], ["b", 2, 4]]),
        ),
        ("MATCH ({name: 'b'})-[:CALLS]-(f) RETURN f.name ORDER BY f.name", json!([["a"], ["c"]])),
        (
            "MATCH (k:Class)-[:EXTENDS]->(b)-[:CONTAINS]->(m) RETURN k.name, m.qualified_name",
            json!([["Job", "Base.go"]]),
        ),
        (
            "MATCH ()-[r:OVERRIDES|IMPORTS]->(x) RETURN type(r) AS t, x.name ORDER BY t",
            json!([["IMPORTS", "lib.py"], ["OVERRIDES", "go"]]),
        ),
        ("MATCH (:Method)-[:CALLS*]->(f) RETURN f.name ORDER BY f.name", json!([["a"], ["b"], ["c"], ["c"]])),
        ("MATCH (:Method)-[:CALLS*]->(f) RETURN DISTINCT f.name ORDER BY f.name", json!([["a"], ["b"], ["c"]])),
        ("MATCH (f)-[r:CALLS*3]->(g) RETURN f.name, size(r), g.name", json!([["go", 3, "c"]])),
        ("MATCH ({name: 'b'})-[:CALLS*0..1]->(g) RETURN g.name", json!([["b"], ["c"]])),
        ("MATCH (f)-[:CALLS*1..5]->(f) RETURN f.name", json!([["again"]])),
        ("MATCH (f)-[:CALLS]->(x), (g)-[:CALLS]->(x) RETURN f.name, g.name", json!([["a", "b"], ["b", "a"]])),
        ("MATCH (f {name: 'b'}) MATCH (f)-[:CALLS]->(g) RETURN g.name", json!([["c"]])),
    ] {
        assert_eq!(rows(&project, query), expected, "{query}");
    }
}

#[test]
fn conditions_aggregates_and_cuts() {
    let project = project();
    for (query, expected) in [
        ("MATCH (f) WHERE f.name =~ 'a.+n' OR f.doc CONTAINS 'end' RETURN f.name", json!([["c"], ["again"]])),
        ("MATCH (f:Function) WHERE NOT f.doc STARTS WITH 'x' RETURN f.name", json!([["c"]])),
        ("MATCH (f) WHERE f:Function AND f.doc IS NULL AND 2 < f.line < 6 RETURN f.name", json!([["b"]])),
        (
            "MATCH (f) WHERE toUpper(f.name) IN ['JOB'] RETURN f.end_line - f.line + 1, labels(f)",
            json!([[2, ["Class", "Symbol"]]]),
        ),
        ("MATCH (m:Method) WHERE NOT (m)-[:CALLS]->() RETURN m.qualified_name", json!([["Base.go"]])),
        (
            "MATCH ()-[:CALLS]->(f) RETURN f.name, count(*) AS n ORDER BY n DESC, f.name LIMIT 2",
            json!([["c", 2], ["a", 1]]),
        ),
        (
            "MATCH (f:Function) RETURN count(f), count(f.doc), count(DISTINCT f.path), max(f.name)",
            json!([[4, 1, 2, "c"]]),
        ),
        ("MATCH (f:Trait) RETURN count(f)", json!([[0]])),
        ("MATCH (f:Function) RETURN f.name ORDER BY f.path DESC, f.line SKIP 1 LIMIT 2", json!([["b"], ["again"]])),
        ("MATCH (f:Function) RETURN f.name LIMIT 0", json!([])),
    ] {
        assert_eq!(rows(&project, query), expected, "{query}");
    }
    assert_eq!(project.ok(&["cypher", "MATCH (k:Class {name: 'Job'}) RETURN *"]), "k\nJob (app.py:4)\n");
}

#[test]
fn all_else_is_refused_by_name() {
    let project = project();
    for (query, message) in [
        ("CREATE (n:Function)", "CREATE is refused"),
        ("MATCH (n) DETACH DELETE n", "DELETE is refused"),
        ("MATCH (n) SET n.name = 'x' RETURN n", "SET is refused"),
        ("MATCH (n) WITH n RETURN n", "WITH is not"),
        ("OPTIONAL MATCH (n) RETURN n", "OPTIONAL MATCH is not"),
        ("CALL db.labels()", "CALL is not"),
        ("RETURN 1 UNION RETURN 2", "UNION is not"),
        ("MATCH p = shortestPath((a)-[*]->(b)) RETURN p", "shortestPath is not"),
        ("MATCH (n) RETURN reverse(n.name)", "reverse() is not"),
        ("MATCH (n) WHERE n.name = $name RETURN n", "a parameter"),
        ("MATCH (n) WHERE count(n) > 1 RETURN n", "count() anywhere but"),
        ("MATCH (n:Person) RETURN n", "no label `Person`"),
        ("MATCH ()-[:KNOWS]->(n) RETURN n", "no relationship type `KNOWS`"),
        ("MATCH (n) RETURN n.age", "no property `age`"),
        ("MATCH (n) RETURN m", "no variable `m`"),
        ("MATCH (n) RETURN DISTINCT n.kind ORDER BY n.line", "not returned"),
        ("MATCH (n) RETURN n LIMIT -1", "whole number"),
        ("MATCH (n) WHERE n.name =~ '(' RETURN n", "regex"),
        ("RETURN 1 / 0", "cannot compute"),
        ("支付在哪里?", "does not parse"),
        ("", "is empty"),
    ] {
        let run = project.run(&["cypher", query]);
        assert_contains(&run.stderr, message);
        assert_eq!(run.code, Some(2), "{query}");
    }
}

#[test]
fn a_runaway_query_stops_at_its_budget_and_reachability_does_not_run_away() {
    let project = Project::empty();
    let calls: String = (0..12).map(|n| format!("    f{n}()\n")).collect();
    project.write("a.py", (0..12).map(|n| format!("def f{n}():\n{calls}")).collect::<String>());
    let paths = "MATCH ({name: 'f0'})-[:CALLS*]->(g) RETURN count(g)";
    assert_contains(&project.fails(&["cypher", paths, "--budget", "20000"]), "budget of 20000 steps");
    let ends = project.json(&[
        "cypher",
        &paths.replace("(g) RETURN count(", "(g) RETURN count(DISTINCT "),
        "--budget",
        "20000",
    ]);
    assert_eq!(ends["rows"], json!([[12]]));
}
