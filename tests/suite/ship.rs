//! Installing: shell completions, and the install script against a release in a local folder.

use crate::support::{Project, assert_contains};

#[test]
fn each_shell_gets_completions_for_subcommands_and_flags() {
    let project = Project::empty();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = project.ok(&["completions", shell]);
        assert_contains(&script, "feature-map");
        assert_contains(&script, "no-launch");
    }
    assert_eq!(project.run(&["completions", "cmd"]).code, Some(2));
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod script {
    use super::*;
    use crate::support::{Run, files_under};
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;
    use std::process::Command;

    const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.github");
    const RELEASE: &str = "releases/download/v1.2.3";
    const WORKS: &str = "#!/bin/sh\necho obs 1.2.3\n";

    fn archive() -> String {
        let system = if cfg!(target_os = "linux") { "unknown-linux-gnu" } else { "apple-darwin" };
        format!("{RELEASE}/obs-{}-{system}.tar.gz", std::env::consts::ARCH)
    }

    /// A repository whose release, finished as the workflow does it, has this program.
    fn release(program: &str) -> Project {
        let project = Project::empty();
        project.write("obs", program).write(&archive(), "");
        let run = |command: &mut Command| assert!(command.current_dir(&project.root).status().unwrap().success());
        run(Command::new("tar").args(["-czf", &archive(), "obs"]));
        let url = format!("file://{}", project.root.display());
        run(Command::new("sh").arg(format!("{SCRIPTS}/finish-release.sh")).args([RELEASE, &url, "v1.2.3"]));
        project
    }

    /// As `curl ... | sh` runs it.
    fn install(project: &Project, script: impl AsRef<Path>, variables: &[(&str, &Path)]) -> Run {
        let mut command = Command::new("sh");
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", &project.home);
        Run::of(command.envs(variables.iter().copied()).stdin(std::fs::File::open(script).unwrap()))
    }

    #[test]
    fn a_published_script_installs_its_own_release() {
        let project = release(WORKS);
        let run = install(&project, project.path(RELEASE).join("install.sh"), &[]);
        assert_contains(&run.stdout, "Installed obs 1.2.3");
        assert_contains(&run.stdout, "to your PATH");
        assert_eq!(files_under(&project.home), [(".local/bin/obs".into(), WORKS.into())].into());
        assert_eq!(project.home.join(".local/bin/obs").metadata().unwrap().permissions().mode() & 0o777, 0o755);
        assert_contains(&project.read(&format!("{RELEASE}/install.ps1")), "$tag = 'v1.2.3'");
    }

    #[test]
    fn the_unpublished_script_needs_a_download_base() {
        let (project, script) = (release(WORKS), format!("{SCRIPTS}/install.sh"));
        let run = install(&project, &script, &[]);
        assert_eq!(run.code, Some(1));
        assert_contains(&run.stderr, "OBS_DOWNLOAD_BASE");

        let (base, folder) = (project.path(RELEASE), project.path("my tools"));
        let run = install(&project, &script, &[("OBS_DOWNLOAD_BASE", &base), ("OBS_INSTALL_DIR", &folder)]);
        assert_eq!((run.code, project.read("my tools/obs").as_str()), (Some(0), WORKS));
    }

    #[test]
    fn a_bad_download_leaves_the_installed_program() {
        let cases = [release(WORKS), release(WORKS), release(WORKS), release("#!/bin/sh\nexit 1\n")];
        cases[0].write(&archive(), "cut short");
        cases[1].write(&format!("{RELEASE}/SHA256SUMS"), "");
        cases[2].remove(&archive());
        for (project, cause) in cases.iter().zip(["checksum", "checksum", "cannot fetch", "does not run"]) {
            project.write("../home/.local/bin/obs", "old");
            let run = install(project, project.path(RELEASE).join("install.sh"), &[]);
            assert_eq!(run.code, Some(1), "{cause}");
            assert_contains(&run.stderr, cause);
            assert_eq!(files_under(&project.home), [(".local/bin/obs".into(), "old".into())].into());
        }
    }
}
