//! `obs open`, with a scratch home folder and a stand-in for the desktop's launcher.
#![cfg(target_os = "linux")]

use crate::support::{Project, Run, VAULT, assert_contains};
use serde_json::{Value, json};
use std::os::unix::fs::symlink;

const LIST: &str = "../home/.config/obsidian/obsidian.json";

fn project() -> Project {
    let project = Project::new("//- a.py\ndef a(): pass");
    // Written by a child, since a file that this process has open for writing cannot be run by another thread.
    let script =
        "mkdir ../bin; printf '#!/bin/sh\\necho \"$1\" > ../launched\\n' > ../bin/xdg-open; chmod +x ../bin/xdg-open";
    Run::of(std::process::Command::new("sh").args(["-c", script]).current_dir(&project.root));
    project
}

/// What was printed, and the URI that was launched.
fn open(project: &Project, flags: &[&str]) -> (String, String) {
    let run = Run::of(project.command(&[&["open"], flags].concat()).env("PATH", project.path("../bin")));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    (run.stdout, project.read("../launched").trim().to_owned())
}

#[test]
fn it_builds_registers_once_and_keeps_other_settings() {
    let project = project();
    project.write(LIST, json!({"vaults": {"mine": {"path": "/notes", "ts": 1}}, "frame": "native"}).to_string());
    let (printed, uri) = open(&project, &[]);
    let list: Value = serde_json::from_str(&project.read(LIST)).unwrap();
    let (id, entry) = list["vaults"].as_object().unwrap().iter().next_back().unwrap();
    assert_eq!((id.len(), entry["path"].as_str()), (16, project.path(VAULT).to_str()));
    assert_eq!((&list["frame"], &list["vaults"]["mine"]["path"]), (&json!("native"), &json!("/notes")));
    assert_eq!(uri, format!("obsidian://open?vault={id}&file=project.md"));
    assert_contains(&printed, &uri);
    assert_contains(&project.page("project.md"), "shop");

    assert_eq!(open(&project, &[]).1, uri);
    assert_eq!(project.read(LIST), list.to_string());
}

#[test]
fn a_folder_in_a_personal_vault_opens_through_that_vault() {
    let project = project();
    project.write("../home/notes/.obsidian/app.json", "{}");
    let flatpak = "../home/.var/app/md.obsidian.Obsidian/config/obsidian/obsidian.json";
    project.write(flatpak, json!({"vaults": {"mine": {"path": project.home.join("notes")}}}).to_string());
    let (_, uri) = open(&project, &["--out", "../home/notes/my code"]);
    assert_eq!(uri, "obsidian://open?vault=mine&file=my%20code%2Fproject.md");
    assert!(!project.exists(LIST));
}

#[test]
fn a_list_that_cannot_be_parsed_is_left_alone() {
    let project = project();
    let (printed, uri) = open(project.write(LIST, "{\"vaults\": "), &[]);
    assert_contains(&printed, "Open folder as vault");
    assert_eq!((uri.as_str(), project.read(LIST).as_str()), ("obsidian://choose-vault", "{\"vaults\": "));
}

#[test]
fn the_list_of_a_running_obsidian_is_left_alone() {
    let project = project();
    symlink("/bin/sh", project.write(LIST, "{}").path("../bin/obsidian")).unwrap();
    let mut stand_in = std::process::Command::new(project.path("../bin/obsidian"));
    let mut running = stand_in.env("HOME", &project.home).stdin(std::process::Stdio::piped()).spawn().unwrap();
    let (printed, uri) = open(&project, &[]);
    running.wait().unwrap();
    assert_contains(&printed, "Obsidian is running");
    assert_eq!((uri.as_str(), project.read(LIST).as_str()), ("obsidian://choose-vault", "{}"));
}

#[test]
fn without_a_launcher_it_still_prints_the_way() {
    let project = project();
    let run = Run::of(project.command(&["open"]).env("PATH", project.path("../nowhere")));
    assert_contains(&run.stderr, "cannot start Obsidian");
    assert_contains(&run.stdout, project.path(VAULT).to_str().unwrap());
}
