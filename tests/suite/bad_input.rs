//! Odd files give the same result or a reason; bad settings give a message and change nothing.

use crate::discovery::reasons;
use crate::support::{Project, assert_contains};

const SOURCE: &str =
    "# 订单\n\ndef pay(order):\n    \"\"\"支付\"\"\"\n    return total(order)\n\ndef total(order):\n    return 1\n";

#[test]
fn encodings_and_line_ends_give_the_same_graph() {
    let export = |bytes: &[u8]| Project::empty().write("a.py", bytes).ok(&["export", "--sites"]);
    let long = format!(
        "{SOURCE}\ndef refund():\n    \"\"\"{}\"\"\"\n",
        "把已经支付的款项退还给下单的顾客，并记录原因。".repeat(3)
    );
    for text in [SOURCE, &long] {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let variants = [
            ("BOM and CRLF", marked.clone().into_bytes()),
            ("CR", text.replace('\n', "\r").into_bytes()),
            ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ];
        let expected = export(text.as_bytes());
        assert_contains(&expected, "支付");
        for (name, bytes) in variants {
            assert_eq!(export(&bytes), expected, "{name}");
        }
    }
    assert_eq!(export(&encoding_rs::GBK.encode(&long).0), export(long.as_bytes()));
    assert_contains(&export(b"def a():\n    \"\"\"Caf\xe9 cr\xe8me for the ma\xeetre.\"\"\"\n"), "Café crème");
}

#[test]
fn a_named_encoding_reads_files_too_short_to_guess() {
    let project = Project::empty();
    project.write("a.py", encoding_rs::GBK.encode(SOURCE).0);
    for (label, is_right) in [("windows-1252", false), ("gbk", true)] {
        project.write(".obs-code/config.toml", format!("[index]\nencoding = \"{label}\"\n")).build();
        assert_eq!(project.page("symbols/a.py.md").contains("支付"), is_right, "{label}");
        assert_eq!(project.ok(&["export", "--sites"]).contains("支付"), is_right, "{label}");
    }
    project.write(".obs-code/config.toml", "[index]\nencoding = \"klingon\"\n");
    assert_contains(&project.fails(&["index"]), "such as gbk");
}

#[test]
fn a_bad_file_is_reported_and_the_rest_is_built() {
    let project = Project::new("//- good.py\ndef good(): pass\n//- half.py\ndef whole(): pass\ndef broken(:");
    project.write("video.py", (0..5000u32).map(|i| (i * 7) as u8).collect::<Vec<u8>>());
    project.write("huge.py", "x = 1\n".repeat(400_000));
    project.write("deep.py", format!("x = {}1{}\n", "[".repeat(5000), "]".repeat(5000)));
    let run = project.run(&["wiki", "build"]);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    for (path, reason) in [("video.py", "binary"), ("huge.py", "over the limit of 2097152"), ("deep.py", "levels deep")]
    {
        assert_contains(&run.stderr, &format!("skipped {path}"));
        assert_contains(&reasons(&project)[path], reason);
    }
    assert_contains(&project.page("symbols/good.py.md"), "good");
    assert_eq!(project.json(&["status"])["languages"][0]["files_with_parse_errors"][0], "half.py");
}

#[test]
fn an_extension_may_be_in_capitals() {
    let project =
        Project::new("//- A.PY\ndef a(): pass\n//- B.CPP\nvoid b() {}\n//- Mesh.C\nvoid m() {}\n//- c.c\nint c;");
    let export = project.json(&["export"]);
    let languages = Vec::from_iter(export["files"].as_array().unwrap().iter().map(|it| &it["language"]));
    assert_eq!(languages, ["python", "cpp", "cpp", "c"]);
}

#[test]
fn a_manifest_is_read_leniently_or_reported_with_its_line() {
    let project = Project::new(
        "//- a.js\nlet a\n//- package.json\n{ // ours\n\"scripts\": {\"test\": \"jest\",},\n}\n\
         //- web/package.json\n{\n\"name\": }\n//- Cargo.toml\n[package]\nname\u{a0}= 'shop'",
    );
    assert_contains(&project.ok(&["scan"]), "npm run test");
    let reasons = reasons(&project);
    assert_eq!(reasons["web/package.json"], "not used: line 2 is not valid JSON");
    assert_eq!(reasons["Cargo.toml"], "not used: line 2 is not valid TOML");
}

#[test]
fn minified_code_is_skipped_but_a_long_string_is_not() {
    let project = Project::empty();
    project.write("bundle.js", "function a(b){return b(1);};".repeat(100));
    project.write("logo.js", format!("export const logo = '{}';\n", "iVBORw0K".repeat(500)));
    assert_eq!(project.json(&["index"])["files"], 1);
    assert_eq!(reasons(&project)["bundle.js"], "minified");
}

#[test]
fn the_size_limit_applies_to_cached_files_too() {
    let project = Project::new("//- a.py\nx = 1\n//- b.py\ndef much_longer(): pass");
    assert_eq!(project.json(&["index"])["files"], 2);
    assert_eq!(project.write(".obs-code/config.toml", "index.max_file_bytes = 10").json(&["index"])["files"], 1);
    assert_eq!(project.remove(".obs-code/config.toml").json(&["index"])["files"], 2);
}

#[cfg(unix)]
#[test]
fn an_unreadable_file_or_folder_is_reported() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let project = Project::new("//- a.py\nx = 1\n//- b.py\nx = 1\n//- locked/c.py\nx = 1");
    let chmod = |path, mode| std::fs::set_permissions(project.path(path), PermissionsExt::from_mode(mode)).unwrap();
    // Root reads anything, so it runs as nobody, and from a place that nobody can reach.
    let (binary, reachable) = (env!("CARGO_BIN_EXE_obs"), project.path("../obs"));
    let mut command = project.command(&["index"]);
    if project.root.metadata().unwrap().uid() == 0 {
        std::fs::hard_link(binary, &reachable).or_else(|_| std::fs::copy(binary, &reachable).map(drop)).unwrap();
        command = std::process::Command::new(reachable);
        command.arg("index").current_dir(&project.root).env("HOME", &project.home).uid(65534);
    }
    [("..", 0o755), (".", 0o777), ("b.py", 0), ("locked", 0)].into_iter().for_each(|(path, mode)| chmod(path, mode));
    let run = crate::support::Run::of(&mut command);
    chmod("locked", 0o755);
    assert_contains(&run.stdout, "Indexed 1 file");
    assert_contains(&run.stderr, "skipped b.py: unreadable: permission denied");
    assert_contains(&run.stderr, "skipped locked/: unreadable: permission denied");
}

#[test]
fn a_first_build_with_no_source_says_so_and_leaves_nothing() {
    let project = Project::new("//- README.md\n# Shop\n//- Main.scala\nobject Main");
    let error = project.fails(&["wiki", "build"]);
    assert_contains(&error, "no source files");
    assert_contains(&error, "Main.scala: unsupported language (Scala)");
    assert!(!project.exists(".obs-code"));
}

#[test]
fn a_project_whose_last_file_is_deleted_loses_its_pages() {
    let project = Project::new("//- a.py\ndef a(): pass");
    assert!(project.build().pages().contains_key("symbols/a.py.md"));
    assert!(!project.remove("a.py").build().pages().contains_key("symbols/a.py.md"));
}

#[test]
fn bad_settings_are_named_and_leave_the_vault_as_it_was() {
    let project = Project::new("//- a.py\ndef a(): pass");
    let before = project.build().pages();
    project.write("b.py", "def b(): pass\n");
    let cases = [
        ("config.toml", "[wiki]\nhub_treshold = 3", "hub_treshold"),
        ("config.toml", "[wiki]\nhub_threshold = 'many'", "hub_threshold"),
        ("config.toml", "[wiki]\nhub_threshold = 0", "wiki.hub_threshold"),
        ("config.toml", "[wiki]\nlang = 'fr'", "lang"),
        ("config.toml", "[index]\nexclude = ['a[']", "index.exclude"),
        ("config.toml", "[index", "line 1"),
        ("dictionary.yaml", "a: [", "dictionary.yaml"),
        ("templates/file.md", "{% if %}", "file.md"),
        ("templates/file.md", "{{ no_such_variable }}", "file.md"),
    ];
    for (name, text, named) in cases {
        let path = format!(".obs-code/{name}");
        assert_contains(&project.write(&path, text).fails(&["wiki", "build"]), named);
        assert_eq!(project.remove(&path).pages(), before, "{text}");
    }
    project.write(".obs-code/config.toml", "\u{feff}[wiki]\r\nname = '商店'\r\n");
    assert_contains(&project.build().page("project.md"), "商店");
}

#[test]
fn rules_for_an_unknown_family_are_refused_with_the_known_ones() {
    let project = Project::new("//- a.ts\nexport const a = 1;");
    project.write(".obs-code/frameworks/own.yaml", "name: Own\nfamilies: typescript\n");
    assert_contains(&project.fails(&["index"]), "`typescript` is none of the families c, csharp, dart, go, javascript");
}
