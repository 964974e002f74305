//! Measures obs beside a parse-only baseline and any peers: `cargo bench -- PROJECT...`
//! `docs/benchmarks.md` describes the method.

mod builds;
mod floor;
mod mcp;
mod measure;
mod questions;
mod saves;

use clap::Parser;
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Args {
    /// Project folders. Each is copied first and never written to
    projects: Vec<PathBuf>,
    /// A shell command to time in a fresh copy of each project; may be repeated
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<String>,
    /// How often each contender runs; 0 measures watch mode alone
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// How many saves to time in watch mode; 0 leaves it out
    #[arg(long, default_value_t = 50)]
    saves: usize,
    /// How often each question is asked; 0 leaves them out
    #[arg(long, default_value_t = 11)]
    questions: usize,
    /// How many symbols the MCP server is asked about; 0 leaves it out
    #[arg(long, default_value_t = 100)]
    calls: usize,
    /// A shell command that makes a peer's index in a copy of each project
    #[arg(long, value_name = "COMMAND", requires = "peer_search")]
    peer_index: Option<String>,
    /// A shell command that searches that index for $NAME
    #[arg(long, value_name = "COMMAND", requires = "peer_index")]
    peer_search: Option<String>,
    /// The file to edit, from the project's root [default: a fairly large one that is not a test]
    #[arg(long, value_name = "FILE")]
    edit: Option<String>,
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_obs"))]
    obs: PathBuf,
    /// Be the baseline: walk, read and parse this folder
    #[arg(long, hide = true)]
    floor: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if let Some(folder) = &args.floor {
        floor::parse_all(folder);
        return Ok(());
    }
    if args.projects.is_empty() {
        println!("Name the projects to measure: cargo bench -- PROJECT...");
    }
    args.obs = std::path::absolute(&args.obs)?;
    for project in &args.projects {
        let scratch = tempfile::tempdir()?;
        let copy = scratch.path().join(std::path::absolute(project)?.file_name().ok_or("a project needs a name")?);
        copy_folder(project, &copy)?;
        let edit = saves::Edit::choose(&args, &copy)?;
        println!("\n## {} (editing {})\n", project.display(), edit.path);
        let floor = builds::compare(&args, &copy, &edit)?;
        if args.saves > 0 {
            saves::watch(&args, &copy, &edit, floor)?;
        }
        if args.questions > 0 {
            questions::compare(&args, &copy)?;
        }
        if args.calls > 0 {
            mcp::serve(&args, &copy)?;
        }
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    std::fs::create_dir_all(to)?;
    for entry in std::fs::read_dir(from)? {
        let entry = entry?;
        let (kind, target) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() && entry.file_name() != ".obs-code" {
            copy_folder(&entry.path(), &target)?;
        } else if kind.is_file() {
            std::fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
