//! `obs routes`

use super::Context;
use super::building::{count, printable};
use crate::build::{Options, Session};
use crate::error::Result;
use crate::export::RouteRecord;
use serde::Serialize;

/// Longer paths do not widen their column.
const PATH_COLUMN: usize = 48;

/// List the HTTP routes, each with its handler and the calls that follow
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs routes /orders --method post")]
pub struct Args {
    /// Only the routes whose path or handler holds this text
    filter: Option<String>,
    /// Only the routes that answer this HTTP method
    #[arg(long)]
    method: Option<String>,
}

#[derive(Serialize)]
struct Answer {
    /// How many routes the project has, filtered or not.
    total: usize,
    routes: Vec<RouteRecord>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let snapshot = Session::new(context.project()?, Options::default()).load()?;
    let mut routes = RouteRecord::all(&snapshot.graph, &snapshot.analysis);
    let (total, wanted) = (routes.len(), args.filter.unwrap_or_default().to_lowercase());
    routes.retain(|it| {
        args.method.as_ref().is_none_or(|method| it.method == "ANY" || it.method.eq_ignore_ascii_case(method))
            && [&it.route, &it.handler.name].iter().any(|text| text.to_lowercase().contains(&wanted))
    });
    let answer = Answer { total, routes };
    context.print(&answer, || text(&answer))
}

fn text(Answer { total, routes }: &Answer) -> String {
    if *total == 0 {
        return "No routes found. Tests are not searched, nor paths that are computed when the program runs.".into();
    }
    let width = routes.iter().map(|it| it.route.chars().count() + 1).filter(|&it| it <= PATH_COLUMN).max().unwrap_or(0);
    let mut lines = Vec::new();
    for it in routes {
        let route = format!("{}{}", it.route, if it.mounted { "" } else { "†" });
        let handler = match it.handler.name.as_str() {
            "" if it.handler.inline => "(inline)",
            "" => "(unknown)",
            name => name,
        };
        let chain: String = it.chain.iter().map(|step| format!(" → {}", step.name)).collect();
        lines.push(printable(&format!("{:<7} {route:<width$} {handler}{chain}  {}:{}", it.method, it.path, it.line)));
    }
    if routes.iter().any(|it| !it.mounted) {
        lines.push("\n† Nothing was found that mounts its router, so the real path may have a prefix.".into());
    }
    let shown = if routes.len() < *total { format!("{} of ", routes.len()) } else { String::new() };
    lines.push(format!("\n{shown}{}", count(total, "route")));
    lines.join("\n").trim_start().into()
}
