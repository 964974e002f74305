//! `find`, `trace` and `impact` as whole commands and within their process, beside the search of any peer.

use crate::measure::{self, Sample, median};
use crate::{Args, Result, copy_folder};
use serde_json::Value;
use std::path::Path;
use std::process::Command;

pub fn compare(args: &Args, project: &Path) -> Result<()> {
    let obs = |words: &[&str]| {
        let mut command = Command::new(&args.obs);
        command.args(words).arg("-C").arg(project);
        command
    };
    let overview: Value = serde_json::from_slice(&obs(&["analyze", "--json"]).output()?.stdout)?;
    let subject =
        ["core_types", "core_functions", "entry_points"].iter().find_map(|list| overview[list]["first"].get(0));
    let text = |key: &str| subject.and_then(|it| it[key].as_str()).ok_or("no symbol to ask about");
    let (name, id) = (text("name")?, text("id")?);
    let misspelt = format!("{name}qz");
    let questions = [["find", name], ["find", &misspelt], ["trace", id], ["impact", id]];
    let first = measure::run(&mut obs(&questions[0]))?;
    let peer_copy = tempfile::tempdir()?;
    let shell = |line: &str| {
        measure::run(Command::new("sh").args(["-c", line]).env("NAME", name).current_dir(peer_copy.path()))
    };
    if let Some(index) = &args.peer_index {
        copy_folder(project, peer_copy.path())?;
        shell(index)?;
    }
    let (mut samples, mut peer) = (vec![Vec::new(); questions.len()], Vec::new());
    for _ in 0..args.questions {
        for (question, samples) in questions.iter().zip(&mut samples) {
            samples.push((measure::run(&mut obs(question))?, answering_ms(obs(question))?));
        }
        peer.extend(args.peer_search.as_deref().map(shell).transpose()?);
    }
    println!("\n| Question | Wall ms | CPU ms | Answer alone ms | Peer's wall ÷ this |\n|---|--:|--:|--:|--:|");
    let row = |label: &str, samples: &[Sample], alone: String| {
        let [wall, cpu] =
            [median(samples.iter().map(|it| it.wall_seconds)), median(samples.iter().map(|it| it.cpu_seconds))];
        let ratio = median(peer.iter().zip(samples).map(|(peer, it)| peer.wall_seconds / it.wall_seconds));
        let ratio = if peer.is_empty() { String::new() } else { format!("{ratio:.1}") };
        println!("| {label} | {:.0} | {:.0} | {alone} | {ratio} |", wall * 1000.0, cpu * 1000.0);
    };
    row("the first after a change", &[first], String::new());
    for (question, samples) in questions.iter().zip(samples) {
        let (whole, alone): (Vec<Sample>, Vec<f64>) = samples.into_iter().unzip();
        row(&format!("`{}`", question.join(" ")), &whole, format!("{:.1}", median(alone.into_iter())));
    }
    if !peer.is_empty() {
        row("the peer's search", &peer, String::new());
    }
    Ok(())
}

/// The time from an open index to the answer, which is all that a running server spends.
fn answering_ms(mut command: Command) -> Result<f64> {
    let said = String::from_utf8(command.arg("--timings").output()?.stderr)?;
    let time = said.lines().find_map(|line| line.trim().strip_prefix("answer")?.strip_suffix("ms"));
    Ok(time.ok_or("obs printed no time for the answer")?.trim().parse()?)
}
