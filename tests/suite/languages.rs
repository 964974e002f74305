//! Runs the Markdown suites in `tests/resolve`, whose `README.md` explains the markers.

use crate::support::{Project, split_fixture};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// These fail where they are not marked, as well as where they are marked and missing.
const STRICT: [&str; 4] = ["calls", "extends", "implements", "overrides"];

/// For a path, a line and a marker's name: the items.
type Marks = BTreeMap<(String, u64, String), BTreeSet<String>>;

#[test]
fn every_suite_holds() {
    let only = std::env::var("SUITE").ok();
    let mut faults = Vec::new();
    let mut cases = 0;
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/resolve")).unwrap() {
        let path = entry.unwrap().path();
        let suite = path.file_stem().unwrap().to_str().unwrap();
        if suite == "README" || only.as_deref().is_some_and(|only| only != suite) {
            continue;
        }
        for section in std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n").split("\n## ").skip(1) {
            let title = section.lines().next().unwrap();
            let blocks = section.split("\n```").skip(1).step_by(2);
            let fixture: String = blocks.map(|block| format!("{}\n", block.split_once('\n').unwrap().1)).collect();
            faults.extend(check(&fixture).into_iter().map(|fault| format!("{suite}: {title}: {fault}")));
            cases += 1;
        }
    }
    assert!(cases > 0 && faults.is_empty(), "{} faults in {cases} cases:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn syntax_that_is_newer_than_a_grammar_is_no_error() {
    let valid = [
        ("py", "def f[T: int = int, U = list[T]](x: T): ..."),
        ("js", "export { a } from './a.json' with { type: 'json' };\nclass A { accessor x = 1; }"),
        ("ts", "import defer * as all from './a';\nfor (await using c of d) {}\nlet v: import('./a').A[] = [];"),
        ("tsx", "const a = <p>Tom & Jerry <a href=\"a?b=1&c=2\">x</a></p>;"),
        ("go", "package g\nfunc f() { p := new(g(1)); q := new(\"a\"); r := new([]int) }"),
        ("rs", "unsafe extern \"C\" { pub safe fn g(); }"),
        ("java", "import module java.base;\nclass A extends B { A(int a) { check(a); super(a); } }"),
        ("java", "class A { void f(Object o) { switch (o) { case B _, C _ -> g(); case D.E(int x) -> g(); } } }"),
        ("java", "class A { void f(String @Nullable ... all) { switch (all) { case final S s -> g(); } } }"),
        ("kt", "class C {\n val a: List<Int>\n  field = mutableListOf()\n}"),
        ("kt", "fun f(\n on: Boolean = true,\n text: @Composable () -> Unit,\n) {\n}"),
        ("kt", "interface A { fun f() }\nfun interface B { fun g(a: Int): A }"),
        ("php", "<?php class A { function __construct(final public int $b) { (void) f(); } }"),
        ("swift", "func f() async {\n if await a.isEmpty {\n g()\n } else if let b = await a.get().first, c {\n }\n}"),
        ("cpp", "void g() { if consteval { } auto l = [](int t) static { }; T** all = new T*[3]; }"),
        ("cpp", "struct A { void (B::*run)(int); int n[3] GUARDED_BY(mu); };\nauto s = \"%\" PRIu64 \" a\";"),
    ];
    let project = Project::empty();
    for (number, (ending, code)) in valid.iter().enumerate() {
        project.write(&format!("valid{number}.{ending}"), format!("{code}\n"));
    }
    project.write("broken.py", "class A[T = int]: ...\nx = (1 +)\n").ok(&["index"]);
    let status = project.json(&["status"]);
    let languages = status["languages"].as_array().unwrap().iter();
    let broken: Vec<_> =
        languages.flat_map(|language| language["files_with_parse_errors"].as_array().unwrap()).collect();
    assert_eq!(broken, ["broken.py"]);
}

fn check(fixture: &str) -> Vec<String> {
    let (project, mut expected) = (Project::empty(), Marks::new());
    for (path, text) in split_fixture(fixture) {
        let lines = text.lines().zip(1..).map(|(line, number)| take_markers(line, &path, number, &mut expected));
        project.write(&path, lines.map(|line| format!("{line}\n")).collect::<String>());
    }
    assert!(!expected.is_empty(), "a case with no marker:\n{fixture}");
    let found = marks(&serde_json::from_str(&project.ok(&["export", "--format", "json", "--sites"])).unwrap());
    let strict = found.keys().filter(|(_, _, name)| STRICT.contains(&name.as_str()));
    let none = BTreeSet::new();
    let fault = |key: &(String, u64, String)| {
        let (expected, found) = (expected.get(key).unwrap_or(&none), found.get(key).unwrap_or(&none));
        (expected != found).then(|| format!("{}:{} {}: expected {expected:?}, found {found:?}", key.0, key.1, key.2))
    };
    expected.keys().chain(strict).collect::<BTreeSet<_>>().into_iter().filter_map(fault).collect()
}

/// Gives the line without its marker comment.
fn take_markers<'a>(line: &'a str, path: &str, number: u64, marks: &mut Marks) -> &'a str {
    let Some((code, markers)) = ["// => ", "# => ", "-- => "].iter().find_map(|start| line.split_once(start)) else {
        return line;
    };
    for marker in markers.split(" | ") {
        let (name, items) = marker.split_once(':').unwrap_or_else(|| panic!("a marker needs a colon: {line}"));
        let items = items.split("; ").map(str::trim).filter(|item| !item.is_empty()).map(String::from);
        marks.entry((path.into(), number, name.trim().into())).or_default().extend(items);
    }
    code.trim_end()
}

fn marks(graph: &Value) -> Marks {
    let mut marks = Marks::new();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let texts = |value: &Value| value.as_array().into_iter().flatten().map(text).collect::<Vec<_>>();
    let mut add = |at: &Value, name: &str, item: String| {
        // Within its own file a symbol goes by its qualified name alone.
        let item = item.replace(&format!("{}::", text(&at["path"])), "");
        marks.entry((text(&at["path"]), at["line"].as_u64().unwrap(), name.into())).or_default().insert(item);
    };
    let all = |key: &str| graph[key].as_array().unwrap().iter();
    for edge in all("edges") {
        let guess = if edge["confidence"] == "guess" { "guess " } else { "" };
        add(edge, &text(&edge["kind"]), format!("{guess}{}", text(&edge["to"])));
        if edge["kind"] == "calls" {
            add(edge, "confidence", text(&edge["confidence"]));
            add(edge, "from", text(&edge["from"]));
        }
    }
    for symbol in all("symbols").filter(|symbol| symbol["kind"] != "file") {
        add(symbol, "defines", format!("{} {}", text(&symbol["kind"]), text(&symbol["id"])));
        for key in ["signature", "doc", "visibility"].into_iter().filter(|key| !text(&symbol[key]).is_empty()) {
            add(symbol, key, text(&symbol[key]).replace('\n', "\\n"));
        }
        texts(&symbol["decorators"]).into_iter().for_each(|name| add(symbol, "decorators", name));
    }
    for site in all("sites") {
        let (name, value) = (text(&site["name"]), site["value"].as_str());
        match (text(&site["kind"]).as_str(), text(&site["outcome"]).as_str()) {
            ("call", "external") => add(site, "external", text(&site["target"])),
            ("call", outcome @ ("ambiguous" | "unknown")) => add(site, outcome, name),
            ("read", _) => add(site, "reads", name),
            ("write", _) => add(site, "writes", value.map_or(name.clone(), |value| format!("{name} = {value}"))),
            ("raise", _) => add(site, "raises", name),
            _ => {}
        }
        for key in ["arguments", "context", "guards"] {
            texts(&site[key]).into_iter().for_each(|item| add(site, key, item));
        }
    }
    marks
}
