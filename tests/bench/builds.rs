//! Cold and warm builds, the site, the baseline and the peers, in alternating runs.

use crate::measure::{self, Sample, median};
use crate::saves::Edit;
use crate::{Args, Result, copy_folder};
use std::path::Path;
use std::process::Command;

/// Prints a table, and gives the baseline's median wall time.
pub fn compare(args: &Args, project: &Path, edit: &Edit) -> Result<f64> {
    let floor = || measure::run(Command::new(std::env::current_exe()?).arg("--floor").arg(project));
    if args.rounds == 0 {
        return Ok(floor()?.wall_seconds);
    }
    let peers = args.peers.iter().map(|peer| peer.split_once('=').ok_or("--peer takes NAME=COMMAND"));
    let peers: Vec<(&str, &str)> = peers.collect::<std::result::Result<_, _>>()?;
    let build = || measure::run(Command::new(&args.obs).args(["wiki", "build"]).arg(project));
    let site = || measure::run(Command::new(&args.obs).args(["wiki", "html"]).arg(project));
    let mut rounds: Vec<Vec<Sample>> = Vec::new();
    for round in 0..args.rounds {
        std::fs::remove_dir_all(project.join(".obs-code"))?;
        let mut samples = vec![floor()?, build()?, build()?];
        edit.save(project, round)?;
        samples.push(build()?);
        samples.push(site()?);
        edit.save(project, round + args.rounds)?;
        samples.push(site()?);
        for (_, command) in &peers {
            let copy = tempfile::tempdir()?;
            copy_folder(project, copy.path())?;
            samples.push(measure::run(Command::new("sh").args(["-c", command]).current_dir(copy.path()))?);
        }
        rounds.push(samples);
    }
    println!("| Run | Wall s | × floor | CPU s | × floor | Peak MB |\n|---|--:|--:|--:|--:|--:|");
    let names = ["floor", "cold build", "nothing changed", "one edit", "site", "site after one edit"]
        .into_iter()
        .chain(peers.iter().map(|peer| peer.0));
    for (index, name) in names.enumerate() {
        let value = |of: fn(&Sample) -> f64| median(rounds.iter().map(|round| of(&round[index])));
        let ratio = |of: fn(&Sample) -> f64| median(rounds.iter().map(|round| of(&round[index]) / of(&round[0])));
        let [wall, cpu]: [fn(&Sample) -> f64; 2] = [|it| it.wall_seconds, |it| it.cpu_seconds];
        let peak = value(|it| it.peak_megabytes);
        println!(
            "| {name} | {:.3} | {:.2} | {:.3} | {:.2} | {peak:.0} |",
            value(wall),
            ratio(wall),
            value(cpu),
            ratio(cpu)
        );
    }
    Ok(median(rounds.iter().map(|round| round[0].wall_seconds)))
}
