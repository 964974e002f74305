//! Watch mode: the time from a save to its page, the pages rewritten, and memory over many saves.

use crate::measure::{median, quantile};
use crate::{Args, Result};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use sysinfo::{Pid, ProcessesToUpdate, System};

const PATIENCE: Duration = Duration::from_secs(120);

/// A function added at the end of one file, so that no other line moves.
pub struct Edit {
    pub path: String,
    original: String,
    template: &'static str,
}

fn template(path: &str) -> Option<&'static str> {
    Some(match path.rsplit('.').next()? {
        "py" => "\n\ndef NAME(value):\n    return value\n",
        "js" | "ts" | "tsx" => "\nfunction NAME(value) { return value; }\n",
        "go" => "\nfunc NAME(value int) int { return value }\n",
        "rs" => "\npub fn NAME(value: u8) -> u8 { value }\n",
        "c" | "cc" | "cpp" | "dart" => "\nint NAME(int value) { return value; }\n",
        "cs" | "java" | "kt" | "php" | "swift" => "\nclass NAME {}\n",
        "lua" => "\nfunction NAME(value) return value end\n",
        "rb" => "\ndef NAME(value)\n  value\nend\n",
        _ => return None,
    })
}

impl Edit {
    pub fn choose(args: &Args, project: &Path) -> Result<Self> {
        let export = Command::new(&args.obs).arg("export").arg("-C").arg(project).stderr(Stdio::inherit()).output()?;
        #[derive(serde::Deserialize)]
        struct Export {
            files: Vec<Value>,
        }
        let Export { mut files } = serde_json::from_slice(&export.stdout)?;
        files.retain(|file| file["role"] == "source" && file["path"].as_str().and_then(template).is_some());
        files.sort_by_key(|file| file["lines"].as_u64());
        let large = files.get(files.len() * 9 / 10).and_then(|file| file["path"].as_str());
        let path = args.edit.as_deref().or(large).ok_or("no file to edit")?.to_owned();
        let template = template(&path).ok_or("cannot add a function to that kind of file")?;
        Ok(Self { original: std::fs::read_to_string(project.join(&path))?, path, template })
    }

    /// Gives the name of the function, which takes the place of the one added before.
    pub fn save(&self, project: &Path, number: usize) -> Result<String> {
        let name = format!("added{number}x");
        std::fs::write(project.join(&self.path), self.original.clone() + &self.template.replace("NAME", &name))?;
        Ok(name)
    }
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Save {
    to_page: f64,
    to_end: f64,
    cpu: f64,
    pages: f64,
    megabytes: f64,
}

pub fn watch(args: &Args, project: &Path, edit: &Edit, floor_seconds: f64) -> Result<()> {
    let mut command = Command::new(&args.obs);
    let mut obs =
        Running(command.args(["watch", "--json"]).arg(project).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?);
    let mut reports = BufReader::new(obs.0.stdout.take().ok_or("no stdout")?).lines();
    let mut messages = BufReader::new(obs.0.stderr.take().ok_or("no stderr")?).lines().map_while(std::io::Result::ok);
    reports.next().ok_or("the first build failed")??;
    messages.find(|line| line.starts_with("Watching")).ok_or("obs is not watching")?;
    let page = project.join(format!(".obs-code/wiki/symbols/{}.md", edit.path));
    let (mut system, pid) = (System::new()?, Pid::from_u32(obs.0.id()));
    let mut usage = || {
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), true);
        system.process(pid).map_or((0.0, 0.0), |it| (it.accumulated_cpu_time() as f64 / 1e3, it.memory() as f64 / 1e6))
    };
    let mut saves = Vec::new();
    for number in args.rounds..args.rounds + args.saves {
        let (cpu_before, start) = (usage().0, Instant::now());
        let name = edit.save(project, number)?;
        while !std::fs::read_to_string(&page).is_ok_and(|text| text.contains(&name)) {
            if start.elapsed() > PATIENCE {
                return Err(format!("{name} never showed on {}", page.display()).into());
            }
            std::thread::sleep(Duration::from_millis(3));
        }
        let to_page = start.elapsed().as_secs_f64();
        let report: Value = serde_json::from_str(&reports.next().ok_or("obs ended")??)?;
        let (to_end, (cpu, megabytes)) = (start.elapsed().as_secs_f64(), usage());
        let pages = report["vaults"][0]["written"].as_array().map_or(0, Vec::len) as f64;
        saves.push(Save { to_page, to_end, cpu: cpu - cpu_before, pages, megabytes });
    }
    print(&saves, floor_seconds);
    Ok(())
}

fn print(saves: &[Save], floor_seconds: f64) {
    println!("\n| Watch, {} saves | Median | 95th percentile | Median × floor |\n|---|--:|--:|--:|", saves.len());
    let spread = |of: fn(&Save) -> f64| [0.5, 0.95].map(|share| quantile(saves.iter().map(of), share));
    let times = [
        ("save to its page", spread(|it| it.to_page)),
        ("save to the end of the rebuild", spread(|it| it.to_end)),
        ("CPU time of a rebuild", spread(|it| it.cpu)),
    ];
    for (name, [middle, high]) in times {
        println!("| {name} | {:.0} ms | {:.0} ms | {:.3} |", middle * 1e3, high * 1e3, middle / floor_seconds);
    }
    let [middle, high] = spread(|it| it.pages);
    println!("| pages rewritten | {middle} | {high} | |");
    let fifths = saves.chunks(saves.len().div_ceil(5)).map(|fifth| median(fifth.iter().map(|it| it.megabytes)));
    println!(
        "\nMemory in each fifth of the saves, MB: {}",
        fifths.map(|it| format!("{it:.0}")).collect::<Vec<_>>().join(", ")
    );
}
