//! `obs install`, `uninstall`, `init` and `list`, with a scratch home folder.

use crate::support::{Project, Run, assert_contains, files_under};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const CODE: &str = match () {
    () if cfg!(target_os = "macos") => "Library/Application Support/Code/User",
    () if cfg!(windows) => "AppData/Roaming/Code/User",
    () => ".config/Code/User",
};

const CLAUDE: &str = r#"{
  "numStartups": 41,
  "projects": {
    "/home/ada/shop": { "mcpServers": {}, "lastCost": 0.10 }
  },
  "mcpServers": {
    "github": {
      "command": "npx",
      "args": ["-y", "server-github"],
      "env": { "TOKEN": "s3cret" }
    }
  }
}"#;

const CODEX: &str = "# Mine\r\nmodel = 'large'   # fast enough\r\n\r\n[mcp_servers.docs]\r\ncommand = \"docs\"\r\n\r\n[tui]\r\nbell = true";

const ZED: &str = r#"// Zed settings
//
// "context_servers": { "obs": {} } is only a comment.
{ // 我的设置
    "theme": { "mode": "system", "dark": "One Dark", },
    /* size */ "ui_font_size": 16,
}
"#;

const LOCAL: &str = "{\n\t\"$schema\": \"config.json\",\n\t\"mcp\": {\n\t\t// the team's\n\t\t\"wiki\": {\"type\": \"local\", \"command\": [\"wiki\"]} // last\n\t}\n}\n";

/// Each client with its file in the home folder, in a project, the way to its servers, and what it holds beforehand.
fn clients() -> Vec<(&'static str, String, &'static str, &'static str, &'static str)> {
    let roo = format!("{CODE}/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json");
    let windows = "\u{feff}{\r\n  \"mcpServers\": {\r\n    \"a\": {\"command\": \"C:\\\\a.exe\"}\r\n  }\r\n}\r\n";
    let cline = ".cline/data/settings/cline_mcp_settings.json";
    let zed = if cfg!(windows) { "AppData/Roaming/Zed/settings.json" } else { ".config/zed/settings.json" };
    let mimo = format!("{}/mimocode/mimocode.json", if cfg!(windows) { "AppData/Local" } else { ".config" });
    vec![
        ("claude", ".claude.json".into(), ".mcp.json", "/mcpServers", CLAUDE),
        ("cursor", ".cursor/mcp.json".into(), ".cursor/mcp.json", "/mcpServers", windows),
        ("codex", ".codex/config.toml".into(), ".codex/config.toml", "/mcp_servers", CODEX),
        ("opencode", ".config/opencode/opencode.jsonc".into(), "opencode.json", "/mcp", LOCAL),
        ("zed", zed.into(), ".zed/settings.json", "/context_servers", ZED),
        ("windsurf", ".codeium/windsurf/mcp_config.json".into(), ".devin/mcp_config.json", "/mcpServers", ""),
        ("cline", cline.into(), "", "/mcpServers", "{\n  \"mcpServers\": {\n    \n  }\n}"),
        ("roo", roo, ".roo/mcp.json", "/mcpServers", "{\n  \"mcpServers\": {}\n}\n"),
        ("gemini", ".gemini/settings.json".into(), ".gemini/settings.json", "/mcpServers", r#"{"hooks":{"a":[1.0]}}"#),
        ("kilo", ".config/kilo/kilo.jsonc".into(), "kilo.jsonc", "/mcp", "// nothing yet"),
        ("zcode", ".zcode/cli/config.json".into(), ".zcode/config.json", "/mcp/servers", "{\n  \"mcp\": { }\n}\n"),
        ("mimo", mimo, ".mimocode/mimocode.jsonc", "/mcp", LOCAL),
        (
            "vscode",
            format!("{CODE}/mcp.json"),
            ".vscode/mcp.json",
            "/servers",
            "{\n\t\"servers\": {},\n\t\"inputs\": []\n}",
        ),
    ]
}

fn put(project: &Project, path: &str, text: &str) -> PathBuf {
    let path = project.home.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn parsed(path: &Path) -> Value {
    match path.extension().unwrap().to_str() {
        Some("toml") => toml::from_str(&text(path)).unwrap(),
        _ => {
            let strict = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
            jsonc_parser::parse_to_serde_value(text(path).trim_start_matches('\u{feff}'), &strict).unwrap()
        }
    }
}

fn entry(client: &str, program: &str, flags: &[&str]) -> Value {
    let is_shared = program == "obs";
    let folder: &[&str] =
        if client == "cursor" || client == "vscode" && is_shared { &["${workspaceFolder}"] } else { &[] };
    let args = [&["mcp"], folder, flags].concat();
    let command = [&[program], &args[..]].concat();
    match client {
        "opencode" | "kilo" | "mimo" => json!({"type": "local", "command": command, "enabled": true}),
        "zcode" | "vscode" => json!({"type": "stdio", "command": program, "args": args}),
        _ => json!({"command": program, "args": args}),
    }
}

const OBS: &str = env!("CARGO_BIN_EXE_obs");

#[test]
fn each_client_gets_our_entry_alone_and_its_bytes_back() {
    for (client, file, _, servers, original) in clients() {
        let project = Project::empty();
        let path = put(&project, &file, original);
        let before = files_under(&project.home);
        let plan = project.ok(&["install", "--tool", "all", "--dry-run"]);
        assert_contains(&plan, &format!("{client}: would add to {}", path.display()));
        assert!(!plan.contains("s3cret"), "{plan}");
        assert_eq!(files_under(&project.home), before);

        project.ok(&["install", "--tool", client]);
        let installed = text(&path);
        assert_eq!(parsed(&path).pointer(servers).unwrap()["obs"], entry(client, OBS, &[]), "{installed}");
        let mut rest = installed.chars();
        assert!(original.chars().all(|c| rest.any(|it| it == c)), "{client} lost text:\n{installed}");
        if original.contains('\r') {
            assert_eq!(installed.matches('\n').count(), installed.matches("\r\n").count(), "{installed:?}");
        }
        assert_eq!(project.json(&["install", "--tool", client])["changes"][0]["outcome"], "unchanged");
        assert_eq!(text(&path), installed);

        let again = project.json(&["install", "--tool", client, "--tools", "core,graph"]);
        assert_eq!(again["changes"][0]["outcome"], "updated");
        assert_eq!(parsed(&path).pointer(servers).unwrap()["obs"], entry(client, OBS, &["--tools", "core,graph"]));
        project.ok(&["uninstall", "--tool", client]);
        assert_eq!(text(&path), original, "{client}");
        assert_eq!(files_under(&project.home), before);
        assert_contains(&project.ok(&["uninstall", "--tool", client]), "not in");
    }
}

#[test]
fn an_unusual_layout_comes_back_byte_for_byte() {
    let json = ["{ }", "{\n}\n", "{\"a\":1}", "{\n\n  \"mcpServers\": {\n\n  }\n\n}\n"];
    let cases = json.map(|original| ("claude", ".claude.json", original));
    for (client, file, original) in cases.into_iter().chain([("codex", ".codex/config.toml", "a.x=1\nb=2\na.y=3")]) {
        let project = Project::empty();
        let path = put(&project, file, original);
        project.ok(&["install", "--tool", client]);
        assert_ne!(text(&path), original);
        project.ok(&["uninstall", "--tool", client]);
        assert_eq!(text(&path), original);
    }
}

#[test]
fn project_files_name_no_path_of_this_machine_and_go_again() {
    for (client, _, file, servers, _) in clients() {
        let project = Project::empty();
        if file.is_empty() {
            assert_contains(&project.fails(&["install", "--tool", client, "--project"]), "leave out --project");
            continue;
        }
        project.ok(&["install", "--tool", client, "--project"]);
        assert_eq!(parsed(&project.path(file)).pointer(servers).unwrap()["obs"], entry(client, "obs", &[]));
        project.ok(&["uninstall", "--tool", client, "--project"]);
        assert_eq!(fs::read_dir(&project.root).unwrap().count(), 0, "{client}");
    }
}

#[test]
fn an_entry_that_was_edited_or_moved_is_updated_and_removed_in_place() {
    let project = Project::empty();
    let ours = r#""obs": {"command": "/old/obs", "args": ["mcp"], "env": {"A": "1"}}"#;
    let cases = [
        (format!("\n  \"a\": {{}}, // a, b\n  {ours}\n"), "\n  \"a\": {} // a, b\n"),
        (format!("\n  {ours},\n  \"a\": {{}},\n"), "\n  \"a\": {},\n"),
        (format!("\n  {ours}, // mine\n  \"a\": {{}}\n"), "\n   // mine\n  \"a\": {}\n"),
        (format!("\"a\":1,{ours},\"b\":2"), "\"a\":1,\"b\":2"),
    ];
    for (servers, left) in cases {
        let path = put(&project, ".claude.json", &format!("{{\"mcpServers\": {{{servers}}}}}"));
        project.ok(&["install", "--tool", "claude", "--read-only"]);
        let wanted = json!({"command": OBS, "args": ["mcp", "--read-only"], "env": {"A": "1"}});
        assert_eq!(parsed(&path)["mcpServers"]["obs"], wanted);
        project.ok(&["uninstall", "--tool", "claude"]);
        assert_eq!(text(&path), format!("{{\"mcpServers\": {{{left}}}}}"));
    }

    let path = put(&project, ".codex/config.toml", "a = 1\n");
    project.ok(&["install", "--tool", "codex"]);
    let added = "timeout = 20\n\n# Not about obs\n[tui]\nbell = true\n\n[mcp_servers.obs.env]\nA = \"1\"\n";
    fs::write(&path, text(&path) + added).unwrap();
    project.ok(&["install", "--tool", "codex", "--tools", "all"]);
    let wanted = json!({"command": OBS, "args": ["mcp", "--tools", "all"], "timeout": 20, "env": {"A": "1"}});
    assert_eq!(parsed(&path)["mcp_servers"]["obs"], wanted);
    project.ok(&["uninstall", "--tool", "codex"]);
    assert_eq!(text(&path), "a = 1\n\n# Not about obs\n[tui]\nbell = true\n");
}

#[test]
fn keys_added_after_our_toml_entry_never_pass_to_another_table() {
    let project = Project::empty();
    let path = put(&project, ".codex/config.toml", "[tui]\nbell = true\n");
    project.ok(&["install", "--tool", "codex"]);
    fs::write(&path, text(&path) + "timeout = 20\n").unwrap();
    project.ok(&["uninstall", "--tool", "codex"]);
    assert_eq!(text(&path), "[tui]\nbell = true\n");
}

#[test]
fn a_server_added_to_a_file_that_we_made_survives() {
    let project = Project::empty();
    project.ok(&["install", "--tool", "claude", "--project"]);
    project.write(".mcp.json", project.read(".mcp.json").replace("\"obs\": {", "\"db\": {},\n    \"obs\": {"));
    project.ok(&["uninstall", "--tool", "claude", "--project"]);
    assert_eq!(parsed(&project.path(".mcp.json")), json!({"mcpServers": {"db": {}}}));
}

#[test]
fn a_file_that_is_not_understood_is_left_alone_and_the_others_are_done() {
    let studio = r#"{"mcpServers": {"obs": {"command": "npx", "args": ["obs-mcp"]}}}"#;
    let cases = [
        ("claude", ".claude.json", "{\"mcpServers\": {", "not valid JSON"),
        ("claude", ".claude.json", "{\"a\": 1 \"b\": 2}", "not valid JSON"),
        ("claude", ".claude.json", "[]", "does not hold a JSON object"),
        ("claude", ".claude.json", "{\"mcpServers\": []}", "`mcpServers` is not an object"),
        ("claude", ".claude.json", "{\"mcpServers\": {}, \"mcpServers\": {}}", "twice"),
        ("claude", ".claude.json", studio, "another server called `obs`"),
        ("codex", ".codex/config.toml", "a = 1\ntoken = \"s3cret", "on line 2"),
        ("codex", ".codex/config.toml", "mcp_servers = { a = {} }\n", "not written as tables"),
    ];
    for (client, file, original, reason) in cases {
        let project = Project::empty();
        let path = put(&project, file, original);
        let message = project.fails(&["install", "--tool", client, "--tool", "gemini"]);
        assert_contains(&message, reason);
        assert!(!message.contains("s3cret"), "{message}");
        assert!(project.home.join(".gemini/settings.json").exists());
        project.run(&["uninstall", "--tool", client]);
        assert_eq!(text(&path), original);
    }
}

#[test]
fn all_means_the_clients_that_are_present_wherever_they_were_moved() {
    let project = Project::empty();
    assert_contains(&project.fails(&["install", "--tool", "all"]), "no MCP client");
    assert_eq!(project.run(&["install"]).code, Some(2));
    let moved = project.home.join("elsewhere");
    for folder in [&moved, &project.home.join(".claude")] {
        fs::create_dir(folder).unwrap();
    }
    assert_eq!(Run::of(project.command(&["install", "--tool", "all"]).env("CODEX_HOME", &moved)).code, Some(0));
    let written: Vec<String> = files_under(&project.home).into_keys().filter(|it| !it.contains("obs-code")).collect();
    assert_eq!(written, [".claude.json", "elsewhere/config.toml"]);
}

#[cfg(unix)]
#[test]
fn a_users_link_and_permissions_stay_but_a_repositorys_link_is_not_followed_out() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::empty();
    let real = put(&project, "dotfiles/claude.json", "{}");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&real, project.path(".mcp.json")).unwrap();
    assert_contains(&project.fails(&["install", "--tool", "claude", "--project"]), "leads out of the project");
    assert_eq!(text(&real), "{}");

    symlink(&real, project.home.join(".claude.json")).unwrap();
    project.ok(&["install", "--tool", "claude"]);
    assert!(project.home.join(".claude.json").is_symlink());
    assert_contains(&text(&real), "\"obs\"");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn instructions_are_one_block_and_other_text_survives() {
    let project = Project::new("//- a.py\ndef a(): pass\n");
    let original =
        "# Rules\r\n## Finding your way with obs\r\n```\r\n<!-- obs:begin -->\r\n<!-- obs:end -->\r\n```\r\nEnd";
    project.write("AGENTS.md", original).write("CLAUDE.md", "@AGENTS.md\n").build();
    assert_eq!(project.read("AGENTS.md"), original);
    for _ in 0..2 {
        project.ok(&["install", "--tool", "claude,codex", "--instructions"]);
    }
    assert_eq!(project.read("AGENTS.md").matches("`obs_plan`").count(), 1);
    assert_eq!(project.read("CLAUDE.md"), "@AGENTS.md\n");
    project.ok(&["uninstall", "--instructions"]);
    assert_eq!(project.read("AGENTS.md"), original);

    project.remove("AGENTS.md").write("CLAUDE.md", "Mine.\n");
    project.ok(&["install", "--instructions"]);
    let older = project.read("CLAUDE.md").replace("## Finding your way with obs", "Always use tabs.");
    project.write("CLAUDE.md", older).ok(&["install", "--instructions"]);
    assert_contains(&project.read("CLAUDE.md"), "## Finding your way with obs");
    project.ok(&["uninstall", "--instructions"]);
    assert_eq!(project.read("CLAUDE.md"), "Mine.\n\nAlways use tabs.\n");
    assert!(!project.exists("AGENTS.md"));
}

#[test]
fn a_skill_is_added_and_one_that_a_person_edited_is_kept() {
    let (project, file) = (Project::empty(), ".claude/skills/obs/SKILL.md");
    project.ok(&["install", "--skill"]);
    assert!(text(&project.home.join(file)).starts_with("---\nname: obs\n"));
    project.ok(&["uninstall", "--skill"]);
    assert!(!project.home.join(".claude").exists());

    project.ok(&["install", "--skill", "--project"]);
    assert!(!project.read(file).contains(OBS));
    project.append(file, "Mine.\n");
    assert_contains(&project.fails(&["uninstall", "--skill", "--project"]), "a person wrote or edited it");
    assert!(project.read(file).ends_with("Mine.\n"));
}

fn git(project: &Project, args: &[&str]) {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=t", "-c", "user.email=t@example.invalid"]).args(args).current_dir(&project.root);
    let run = Run::of(command.env("HOME", &project.home).env_remove("XDG_CONFIG_HOME").env("GIT_CONFIG_NOSYSTEM", "1"));
    assert_eq!(run.code, Some(0), "{run:?}");
}

#[cfg(unix)]
#[test]
fn the_hook_updates_the_vault_beside_an_existing_one() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new("//- my app/a.py\ndef first(): pass\n");
    assert_contains(&project.fails(&["install", "--hook"]), "not in a git checkout");
    git(&project, &["init"]);
    let (file, original) = (".git/hooks/post-commit", "#!/usr/bin/env bash\ntouch ran\nexit 0\n");
    fs::set_permissions(project.write(file, original).path(file), fs::Permissions::from_mode(0o755)).unwrap();
    project.ok(&["wiki", "build", "my app"]);
    for _ in 0..2 {
        project.ok(&["install", "--hook", "-C", "my app"]);
    }
    assert_eq!(project.read(file).lines().count(), 4);

    project.append("my app/a.py", "def second(): pass\n");
    git(&project, &["commit", "--allow-empty", "-m", "Go"]);
    assert!(project.exists("ran"));
    let is_updated = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        project.read("my app/.obs-code/wiki/symbols/a.py.md").contains("second")
    };
    assert!((0..1200).any(is_updated));
    project.ok(&["uninstall", "--hook", "-C", "my app"]);
    assert_eq!(project.read(file), original);
}

#[test]
fn a_shared_hooks_folder_is_respected_and_gets_no_path_of_this_machine() {
    let project = Project::empty();
    git(&project, &["init"]);
    git(&project, &["config", "core.hooksPath", "hooks"]);
    project.ok(&["install", "--hook"]);
    assert_contains(&project.read("hooks/post-commit"), "&& obs update .)");
    assert!(!project.exists(".git/hooks/post-commit"));
    project.ok(&["uninstall", "--hook"]);
    assert!(!project.exists("hooks"));

    project.write("hooks/post-commit", "#!/usr/bin/env python3\n");
    assert_contains(&project.fails(&["install", "--hook"]), "not a shell script");
}

#[test]
fn init_writes_a_config_once_and_list_follows_the_project() {
    let project = Project::new("//- src/a.py\ndef a(): pass\n//- README.md\n# A\n");
    assert_contains(&project.ok(&["list"]), "No project is registered");
    assert_contains(&project.ok(&["init"]), "1 file");
    let state = || project.json(&["list"])["projects"][0]["state"].clone();
    assert_eq!(state(), "unindexed");

    let config = project.read(".obs-code/config.toml");
    let set = config.lines().map(|line| line.strip_prefix("# ").filter(|it| it.contains(" = ")).unwrap_or(line));
    let set = set.collect::<Vec<_>>().join("\n");
    project.write(".obs-code/config.toml", &set).build();
    assert_eq!(project.json(&["init"])["config_written"], false);
    assert_eq!(project.read(".obs-code/config.toml"), set);
    assert_eq!(state(), "fresh");
    project.append("src/a.py", "def b(): pass\n");
    assert_eq!(state(), "stale");

    project.write("z/b.py", "").ok(&["init", "z"]);
    assert_eq!(project.remove("z").json(&["list"])["projects"][1]["state"], "missing");
    assert_eq!(project.json(&["list", "--prune"])["projects"].as_array().unwrap().len(), 1);
    assert_contains(&project.fails(&["init", project.home.to_str().unwrap()]), "home folder");
}

#[test]
fn install_says_what_a_client_still_needs_and_mends_an_entry_that_cannot_start() {
    let project = Project::empty();
    for (client, need) in [("gemini", "folder that you trust"), ("cline", "`obs init`"), ("vscode", "trust the server")]
    {
        assert_contains(&project.run(&["install", "--tool", client]).stderr, need);
    }
    let path = project.json(&["install", "--tool", "vscode"])["changes"][0]["path"].as_str().unwrap().to_owned();
    let old = json!({"servers": {"obs": {"type": "stdio", "command": OBS, "args": ["mcp", "${workspaceFolder}"]}}});
    std::fs::write(&path, old.to_string()).unwrap();
    project.ok(&["install", "--tool", "vscode"]);
    assert_eq!(parsed(path.as_ref())["servers"]["obs"]["args"], json!(["mcp"]));
}
