//! `obs completions`

use super::context::write_stdout;
use super::{Cli, Context};
use crate::base::error::Result;
use clap::CommandFactory;
use std::io::Write;

/// Print the script that completes obs's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  obs completions bash > ~/.local/share/bash-completion/completions/obs\n  \
    obs completions fish > ~/.config/fish/completions/obs.fish")]
pub struct Args {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

pub fn run(args: Args, _: &Context) -> Result<()> {
    // The generator panics if a write fails, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "obs", &mut script);
    write_stdout(|out| out.write_all(&script))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each command by the words that call it, with the text below its help.
    fn commands(words: String, command: &clap::Command) -> Vec<(String, String)> {
        let below = command.get_subcommands().flat_map(|it| commands(format!("{words} {}", it.get_name()), it));
        below.chain([(words.clone(), command.get_after_help().map(ToString::to_string).unwrap_or_default())]).collect()
    }

    #[test]
    fn every_help_has_an_example_and_every_example_parses() {
        for (words, help) in commands("obs".into(), &Cli::command()) {
            assert!(help.contains(&words), "`{words} --help` has no example");
            for line in help.lines().filter(|line| line.starts_with("  ")) {
                let line = shlex::split(line).unwrap().into_iter().skip_while(|word| word != "obs");
                let example: Vec<_> = line.take_while(|word| !["|", ">", "<", "&&"].contains(&word.as_str())).collect();
                if let Err(error) = Cli::command().try_get_matches_from(&example) {
                    panic!("{example:?} in `{words} --help`: {error}");
                }
            }
        }
    }

    #[test]
    fn the_manual_lists_every_command() {
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md")).unwrap();
        let table = manual.split("\n## ").next().unwrap();
        for (words, _) in commands("obs".into(), &Cli::command()) {
            assert!([" ", "`"].iter().any(|end| table.contains(&format!("`{words}{end}"))), "`{words}` is not listed");
        }
    }
}
