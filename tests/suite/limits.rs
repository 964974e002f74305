//! Input past a limit of `docs/limits.md` is refused without being read: it is far larger than the memory allowed.

use crate::support::{Project, Run, VAULT, assert_contains};
use std::fs::{self, File};
use std::os::unix::process::CommandExt;

/// It counts the threads' stacks and what the allocator reserves.
const MEMORY: u64 = 2 << 30;
const HUGE: u64 = 16 << 30;

fn shop() -> Project {
    let project = Project::new("//- a.py\ndef total(): pass");
    project.build();
    project
}

/// Lengthens a file with a hole, which takes no room on disk.
fn inflate(project: &Project, path: &str) {
    fs::create_dir_all(project.path(path).parent().unwrap()).unwrap();
    File::options().create(true).append(true).open(project.path(path)).unwrap().set_len(HUGE).unwrap();
}

/// All that a run prints, with capped memory and endless input.
#[track_caller]
fn capped(project: &Project, args: &[&str], code: i32) -> String {
    let mut command = project.command(args);
    command.env("RAYON_NUM_THREADS", "2").stdin(File::open("/dev/zero").unwrap());
    let cap = || match unsafe { libc::setrlimit(libc::RLIMIT_AS, &libc::rlimit { rlim_cur: MEMORY, rlim_max: MEMORY }) }
    {
        0 => Ok(()),
        _ => Err(std::io::Error::last_os_error()),
    };
    let run = Run::of(unsafe { command.pre_exec(cap) });
    assert_eq!(run.code, Some(code), "obs {args:?}: {run:?}");
    run.stdout + &run.stderr
}

#[test]
fn huge_files_of_the_project_are_skipped() {
    let project = shop();
    let paths = ["huge.py", "package.json", "README.md", ".gitignore", ".obsignore", "docs/guide.md", "settings.yaml"];
    paths.iter().for_each(|path| inflate(&project, path));
    assert_contains(&capped(&project, &["wiki", "build"], 0), "skipped huge.py");
    for path in [".obsignore", "package.json"] {
        assert_contains(&capped(&project, &["status"], 0), &format!("{path}: not used: it is larger than 4 MiB"));
    }
    assert_contains(&capped(&project, &["search", "total"], 0), "a.py");
    assert_contains(&capped(&project, &["apply", "--path", "huge.py", "--find", "a", "--replace", "b"], 1), "64 MiB");
}

#[test]
fn huge_settings_are_refused_by_name() {
    let project = shop();
    for name in ["config.toml", "dictionary.yaml", "templates/file.md", "wiki/manifest.json"] {
        let path = format!(".obs-code/{name}");
        inflate(&project, &path);
        assert_contains(&capped(&project, &["wiki", "build"], 1), name);
        project.remove(&path);
    }
    inflate(&project, "../home/.config/obs-code/config.toml");
    assert_contains(&capped(&project, &["search", "total"], 1), "larger than 64 MiB");
}

#[test]
fn a_huge_page_is_reported_and_left_alone() {
    let project = shop();
    let pages = ["symbols/a.py.md", "notes/mine.md"];
    pages.iter().for_each(|page| inflate(&project, &format!("{VAULT}/{page}")));
    project.append("a.py", "def more(): pass\n");
    assert_contains(&capped(&project, &["wiki", "build"], 0), "larger than 16 MiB");
    assert_contains(&capped(&project, &["search", "total"], 0), "a.py");
    for page in pages {
        assert_contains(&capped(&project, &["wiki", "lint"], 1), &format!("{page}: it is larger than 16 MiB"));
        assert_contains(&capped(&project, &["wiki", "append", page, "text"], 1), "larger than 16 MiB");
    }
    capped(project.rename("a.py", "b.py"), &["wiki", "build"], 0);
    for page in pages {
        assert_eq!(project.path(VAULT).join(page).metadata().unwrap().len(), HUGE);
    }
}

#[test]
fn endless_input_is_refused() {
    let project = shop();
    for args in [&["apply"][..], &["apply", "/dev/zero"], &["wiki", "create", "mine", "-"]] {
        assert_contains(&capped(&project, args, 1), "larger than 16 MiB");
    }
    let text = "a".repeat(100_000);
    project.ok(&["wiki", "create", "mine", &text]);
    let multiply = ["wiki", "edit", "mine", "--find", "a", "--replace", &text, "--all"];
    assert_contains(&capped(&project, &multiply, 1), "larger than 16 MiB");
}

#[test]
fn small_input_that_would_take_very_long_is_refused() {
    let (project, deep) = (shop(), format!("key: {}\n", "[".repeat(200_000)));
    let edits = Vec::from_iter((0..50_000).map(|n| serde_json::json!({"path": format!("{n}.py"), "create": ""})));
    project.write("../edits.json", serde_json::to_string(&edits).unwrap());
    assert_contains(&capped(&project, &["apply", "../edits.json"], 1), "more than 1000 files");

    let page = project.page("symbols/a.py.md").replacen("---\n", &format!("---\n{deep}"), 1);
    project.write(&format!("{VAULT}/symbols/a.py.md"), page).append("a.py", "def more(): pass\n");
    assert!(project.build().page("symbols/a.py.md").contains(&deep));
    assert_contains(&capped(&project, &["wiki", "lint"], 1), "brackets are open");
    assert_contains(&capped(project.write(".obs-code/dictionary.yaml", &deep), &["update"], 1), "brackets are open");
    assert!(capped(project.write(".obs-code/config.toml", &deep), &["update"], 1).len() < 5000);
}

#[test]
fn long_queries_are_refused_or_cut() {
    let (project, text) = (shop(), format!("total {}", "(词 ".repeat(20_000)));
    assert_contains(&capped(&project, &["cypher", &text], 2), "4000 bytes");
    assert_contains(&capped(&project, &["sg", &text], 2), "2000 bytes");
    assert!(capped(&project, &["trace", &text], 1).len() < 1000);
    assert_contains(&capped(&project, &["search", &text], 0), "a.py");
}

#[test]
fn an_endless_message_ends_the_server() {
    assert_contains(&capped(&shop(), &["mcp", "--read-only"], 1), "a message from the client is larger than 32 MiB");
}

#[test]
fn the_site_leaves_out_huge_pages_and_attachments() {
    let project = shop();
    project.write(&format!("{VAULT}/notes/Map.md"), "![[map.png]] ![[map.svg]]\n");
    ["Huge.md", "map.png", "map.svg"].iter().for_each(|name| inflate(&project, &format!("{VAULT}/notes/{name}")));
    let said = capped(&project, &["wiki", "html"], 0);
    assert_contains(&said, "Huge.md: left out");
    assert_contains(&said, "map.png: left out");
}

#[test]
fn a_template_that_runs_away_is_an_error() {
    let project = shop();
    let twice = |body: &str| {
        format!(
            "{{% for i in range(end=100000) %}}{{% for j in range(end=100000) %}}{body}{{% endfor %}}{{% endfor %}}"
        )
    };
    let recursion = "{% component f(n) %}x{% if n %}{% for i in [1, 2, 3, 4] %}{{ <f n={n - 1} /> }}{% endfor %}\
                     {% endif %}{% endcomponent f %}{{ <f n={18} /> }}";
    let runaways = [
        ("agents.md", twice(""), "loops more than"),
        ("agents.md", twice(&"x".repeat(1000)), "more than 16 MiB"),
        ("agents.md", format!("{{% set text %}}{}{{% endset %}}", twice("x")), "loops more than"),
        ("agents.md", format!("{{% set text = 'x' %}}{}", twice("{% set_global text = text ~ text %}")), "grows"),
        ("agents.md", recursion.to_owned(), "loops more than"),
        ("site/list.html", twice("x"), "loops more than"),
    ];
    for (name, template, reason) in runaways {
        let path = format!(".obs-code/templates/{name}");
        assert_contains(&capped(project.write(&path, template), &["wiki", "html"], 1), reason);
        project.remove(&path);
    }
}

#[test]
fn a_note_too_large_for_the_site_is_named_and_left_out() {
    let project = shop();
    project.write(&format!("{VAULT}/notes/log.md"), "word [[project]] more\n\n".repeat(650_000));
    project.write(&format!("{VAULT}/notes/long.md"), "a".repeat(1_500_000));
    project.write(&format!("{VAULT}/notes/all.md"), "![[long]]\n\n".repeat(200));
    assert_contains(&capped(&project, &["wiki", "html"], 0), "notes/log.md: left out, as it is larger than 2 MiB");
    assert!(project.read(".obs-code/site/notes/all.html").len() < 3_000_000);
}
