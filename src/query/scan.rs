//! `scan`: what kind of project this is, its stack, commands, entry points and gaps.

use super::{Answer, Lines};
use crate::analyse::{Gap, NotableFile, Place, Tool};
use crate::base::text::{count, printable};
use crate::driver::Snapshot;
use crate::write::report::ProfileRecord;

/// How many entries of each list the text shows.
const SHOWN: usize = 20;

pub fn scan(snapshot: &Snapshot) -> ProfileRecord<'_> {
    ProfileRecord::new(&snapshot.project_name, &snapshot.graph, &snapshot.analysis)
}

impl Answer for ProfileRecord<'_> {
    fn write(&self, out: &mut Lines) {
        text(self).lines().for_each(|line| out.line(line));
    }
}

fn text(record: &ProfileRecord) -> String {
    let profile = record.profile;
    let at = |it: &Place| format!("{}:{}", it.path, it.line);
    let evidence = profile.evidence.iter().map(|it| format!(" (see {})", at(it))).collect::<String>();
    let mut text = printable(&format!("{}: {}{evidence}", record.name, profile.kind)) + "\n";
    let mut section = |title: &str, rows: Vec<[String; 3]>, total: usize| {
        let shown = &rows[..rows.len().min(SHOWN)];
        let width = |column: usize| shown.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(44);
        if !rows.is_empty() {
            text += &format!("\n{title}\n");
        }
        for [first, second, third] in shown {
            let line = format!("  {first:<a$}  {second:<b$}  {third}", a = width(0), b = width(1));
            text.extend([printable(line.trim_end()), "\n".into()]);
        }
        let total = total.max(rows.len());
        if total > shown.len() && !rows.is_empty() {
            text += &format!("  and {} more\n", total - shown.len());
        }
    };
    let tools = |all: &[Tool]| all.iter().map(|it| [it.category.to_string(), it.name.into(), at(&it.at)]).collect();
    let files = |all: &[NotableFile]| {
        all.iter().map(|it| [it.category.to_string(), it.kind.into(), it.path.to_string()]).collect()
    };

    let languages =
        profile.languages.iter().map(|it| [it.name.into(), count(it.files, "file"), count(it.lines, "line")]);
    section("Languages", languages.collect(), 0);
    let requires = profile.requires.iter().map(|it| [it.name.into(), it.version.clone(), at(&it.at)]);
    let managers = profile.package_managers.iter().map(|it| [it.name.into(), "package manager".into(), at(&it.at)]);
    section("Needs", requires.chain(managers).collect(), 0);
    section("Stack", tools(&profile.stack), 0);
    section(&format!("Tests ({})", count(profile.test_files, "file")), tools(&profile.test_frameworks), 0);
    let commands = profile.commands.iter().map(|it| {
        let folder = if it.folder.is_empty() { String::new() } else { format!("in {}; ", it.folder) };
        let source = if it.declared { "" } else { "usual, given " };
        [it.purpose.to_string(), it.command.clone(), format!("{folder}{source}{}", at(&it.at))]
    });
    section("Commands (found, not run)", commands.collect(), 0);
    let entries = record.entry_points.iter().map(|entry| {
        [entry.kind.to_string(), entry.at.name.to_string(), format!("{}:{}", entry.at.path, entry.at.line)]
    });
    section("Entry points", entries.collect(), record.entry_points_total);
    let routes = (record.routes_total > 0)
        .then(|| [count(record.routes_total, "route"), "`obs routes` lists them".into(), String::new()]);
    section("Routes", Vec::from_iter(routes), 0);
    section("Files to know", files(&profile.files), 0);
    section("May hold secrets (not opened)", files(&profile.secrets), 0);
    let gaps = profile.gaps.iter().map(|gap| match gap {
        Gap::Readme => "no README",
        Gap::Manifest => "no package manifest or build file",
        Gap::Tests => "no tests",
        Gap::TestCommand => "tests, but no command to run them",
        Gap::Ci => "no CI",
        Gap::Licence => "no licence file",
    });
    section("Gaps", gaps.map(|it| [it.into(), String::new(), String::new()]).collect(), 0);
    text
}
