//! `guides/getting-started.md`: what to install, and the commands to build, run and test.

use super::{cited, place, symbol_table, word};
use crate::analyse::{Command, FileCategory};
use crate::base::text::shorten;
use crate::write::wiki::markdown;
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::table::{Row, Table};
use serde::Serialize;

const SHOWN: usize = 8;
const MAX_ROWS: usize = 40;

#[derive(Serialize, Hash)]
struct View {
    intro: String,
    needs: Vec<String>,
    commands: Vec<Group>,
    programs: Table,
    api: Table,
    files: Table,
    secrets: String,
    gaps: Vec<String>,
}

#[derive(Serialize, Hash)]
struct Group {
    title: String,
    table: Table,
}

pub fn draft(page: &Page) -> Drafted {
    let graph = page.graph;
    let analysis = page.analysis;
    let profile = analysis.profile(graph);
    let requires =
        profile.requires.iter().map(|it| cited(page, &format!("{} {}", it.name, markdown::code(&it.version)), it.at));
    let groups = profile.commands.chunk_by(|a, b| a.purpose == b.purpose).map(|commands| Group {
        title: word(page, "to_", commands[0].purpose),
        table: Table::new(commands, SHOWN, MAX_ROWS, |it| command(page, it)),
    });
    let files: Vec<_> = profile.files.iter().filter(|it| it.category != FileCategory::Schema).collect();
    let view = View {
        intro: word(page, if profile.commands.is_empty() { "no_commands" } else { "commands_intro" }, ""),
        needs: requires.chain(profile.package_managers.iter().map(|it| cited(page, it.name, it.at))).collect(),
        commands: groups.collect(),
        programs: symbol_table(page, &profile.programs, SHOWN),
        api: symbol_table(page, &profile.offers, 2 * SHOWN),
        files: Table::new(&files, 2 * SHOWN, MAX_ROWS, |it| {
            // Only the names of products are the same in every language.
            let is_product = it.kind.contains(char::is_uppercase);
            let kind = if is_product { it.kind.to_owned() } else { word(page, "file_", it.category) };
            Row::new(page.location(&it.path, 1), String::new(), kind)
        }),
        secrets: page.list(profile.secrets.iter().map(|it| markdown::code(&it.path)), MAX_ROWS),
        gaps: profile.gaps.iter().map(|gap| word(page, "", gap)).collect(),
    };
    page.note("getting-started.md", Front::new("guide"), &view)
}

fn command(page: &Page, command: &Command) -> Row {
    let line = markdown::code(&command.command);
    let at = place(page, command.at);
    let line = match command.folder {
        "" => line,
        folder => page.say("guides.in_folder", &[("command", &line), ("folder", &markdown::code(folder))]),
    };
    let source = if command.declared { at } else { page.say("guides.usual", &[("where", &at)]) };
    Row::new(line, markdown::code(&shorten(&command.runs, 80)), source)
}
