//! `obs sg`: structural search in every language.

use crate::support::{Project, assert_contains};
use serde_json::json;

/// `source` has a function `run` that calls `probe(1)` and `probe(1, 2)`, and returns `x + 3`.
fn check(path: &str, source: &str, definition: &str) {
    let project = Project::empty();
    project.write(path, source);
    let cases = [
        ("probe($A)", json!({"A": "1"})),
        ("$F(1, $$$REST)", json!({"F": "probe", "REST": "2"})),
        ("$A + 3", json!({"A": if path.ends_with("php") { "$x" } else { "x" }})),
        ("return $_ + $B", json!({"B": "3"})),
        (definition, json!({"NAME": "run"})),
    ];
    for (pattern, captures) in cases {
        let found = project.json(&["sg", pattern]);
        let matches = found["matches"].as_array().unwrap();
        let last = matches.last().unwrap_or_else(|| panic!("{pattern}: {found}"));
        assert!(matches.len() == 1 || pattern.contains("REST"), "{pattern}: {found}");
        assert_eq!(last["captures"], captures, "{pattern}");
        assert_eq!(last["symbol"]["name"], "run", "{pattern}");
    }
}

macro_rules! languages {
    ($($name:ident: $path:literal, $head:literal, $end:literal, $foot:literal, $definition:literal;)*) => {$(
        #[test]
        fn $name() {
            let x = if $path.ends_with("php") { "$x" } else { "x" };
            let body = format!("  probe(1){0}\n  probe(1, 2){0}\n  return {x} + 3{0}\n", $end);
            check($path, &[$head, "\n", &body, $foot, "\n"].concat(), $definition);
        }
    )*};
}

languages! {
    python: "a.py", "# probe(9)\ndef run(x):", "", "", "def $NAME($$$): $$$";
    javascript: "a.js", "function run(x) {", ";", "}", "function $NAME($$$) { $$$ }";
    typescript: "a.ts", "class A {\nrun(x: number): number {", ";", "}\n}", "$NAME($$$): number { $$$ }";
    vue: "a.vue", "<template>probe(9)</template>\n<script>\nfunction run(x) {", "", "}\n</script>", "function $NAME($$$) { $$$ }";
    go: "a.go", "package a\nfunc run(x int) int {", "", "}", "func $NAME($$$) int { $$$ }";
    rust: "a.rs", "fn run(x: u8) -> u8 {", ";", "}", "fn $NAME($$$) -> u8 { $$$ }";
    java: "A.java", "class A {\nint run(int x) {", ";", "}\n}", "int $NAME($$$) { $$$ }";
    kotlin: "a.kt", "fun run(x: Int): Int {", "", "}", "fun $NAME($$$): Int { $$$ }";
    csharp: "A.cs", "class A {\nint run(int x) {", ";", "}\n}", "int $NAME($$$) { $$$ }";
    c: "a.c", "int run(int x) {", ";", "}", "int $NAME($$$) { $$$ }";
    cpp: "a.cpp", "int run(int x) {", ";", "}", "int $NAME($$$) { $$$ }";
    swift: "a.swift", "func run(x: Int) -> Int {", "", "}", "func $NAME($$$) -> Int { $$$ }";
    php: "a.php", "<?php\nfunction run($x) {", ";", "}", "function $NAME($$$) { $$$ }";
    ruby: "a.rb", "def run(x)", "", "end", "def $NAME($$$)\n$$$\nend";
    dart: "a.dart", "int run(int x) {", ";", "}", "int $NAME($$$) { $$$ }";
    lua: "a.lua", "function run(x)", "", "end", "function $NAME($$$) $$$ end";
}

#[test]
fn a_repeated_variable_matches_the_same_code_and_lists_page() {
    let project = Project::empty();
    project.write("a.py", "class A:\n    def f(self, a, b):\n        return a == a or a == b\nprint(1 == 1)\n");
    assert_eq!(project.ok(&["sg", "$X == $X"]), "A.f  a.py:3  a == a\n(top level)  a.py:4  1 == 1\n");
    assert_contains(&project.ok(&["sg", "$X == $Y", "--limit", "1"]), "Showing 1-1 of 3");
    assert_contains(&project.ok(&["sg", "absent()"]), "Nothing matches in 1 file");
}

#[test]
fn php_keeps_its_own_variables() {
    let project = Project::empty();
    project.write("a.php", "<?php\n$id = $_GET['id'];\n$other = $row['id'];\n");
    let found = project.json(&["sg", "$V = $_GET[$K]"]);
    assert_eq!((&found["total"], &found["matches"][0]["captures"]), (&json!(1), &json!({"K": "'id'", "V": "$id"})));
    assert_eq!(project.json(&["sg", "$row[$K]"])["total"], 1);
}

#[test]
fn a_pattern_that_is_no_code_is_refused_and_skipped_languages_are_named() {
    let project = Project::empty();
    project.write("a.py", "def f():\n    pass\n").write("b.go", "package b\nfunc g() {}\n");
    for pattern in ["f(", "$$$", "))) ((("] {
        assert_contains(&project.run(&["sg", pattern]).stderr, "is not one piece of code in go, python");
    }
    assert_contains(&project.run(&["sg", " "]).stderr, "a pattern must have");
    assert_contains(&project.fails(&["sg", "f()", "--lang", "cobol"]), "no cobol file");
    assert_contains(&project.ok(&["sg", "def $F(): $$$"]), "not valid there: go.");
}
