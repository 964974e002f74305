//! The MCP server as a client sees it: the time until it is ready, and until it answers.

use crate::measure::quantile;
use crate::{Args, Result};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

const STARTS: usize = 10;
const PATIENCE: Duration = Duration::from_secs(300);

struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
    sent: u64,
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

impl Server {
    /// Returns once the tools have been listed.
    fn start(args: &Args, project: &Path) -> Result<Self> {
        let mut process =
            Command::new(&args.obs).arg("mcp").arg(project).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().ok_or("no stdout")?);
        let mut server = Self { process, replies, sent: 0 };
        let client = json!({"name": "bench", "version": "1"});
        server.request(
            "initialize",
            json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}),
        )?;
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        server.request("tools/list", json!({}))?;
        Ok(server)
    }

    fn send(&mut self, message: Value) -> Result<()> {
        Ok(self.process.stdin.as_mut().ok_or("no stdin")?.write_all(format!("{message}\n").as_bytes())?)
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        self.sent += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.sent, "method": method, "params": params}))?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        Ok(serde_json::from_str::<Value>(&line)?.get("result").ok_or(line)?.clone())
    }

    /// Fails for a tool error, and for a reply that warns of a stale index.
    fn call(&mut self, tool: &str, arguments: Value) -> Result<()> {
        let result = self.request("tools/call", json!({"name": tool, "arguments": arguments}))?;
        let text = result["content"][0]["text"].as_str().unwrap_or_default();
        if result["isError"] == true || text.starts_with("[The index") { Err(text.into()) } else { Ok(()) }
    }

    fn wait_until_current(&mut self) -> Result<()> {
        let start = Instant::now();
        loop {
            match self.call("obs_find", json!({"query": "main"})) {
                Err(_) if start.elapsed() < PATIENCE => {}
                outcome => return outcome,
            }
        }
    }
}

fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    work().inspect(|_| times.push(start.elapsed().as_secs_f64() * 1e3))
}

/// The name and id of some functions and classes: the most used, and as many from all over the project.
fn subjects(args: &Args, project: &Path) -> Result<Vec<(String, String)>> {
    #[derive(serde::Deserialize)]
    struct Export {
        symbols: Vec<Symbol>,
        edges: Vec<Edge>,
    }
    #[derive(serde::Deserialize)]
    struct Symbol {
        id: String,
        name: String,
        kind: String,
    }
    #[derive(serde::Deserialize)]
    struct Edge {
        to: String,
    }
    let export = Command::new(&args.obs).arg("export").arg("-C").arg(project).output()?;
    let Export { mut symbols, edges } = serde_json::from_slice(&export.stdout)?;
    let mut uses = std::collections::HashMap::<&str, usize>::new();
    edges.iter().for_each(|edge| *uses.entry(&edge.to).or_default() += 1);
    symbols.retain(|it| ["function", "method", "class"].contains(&it.kind.as_str()));
    symbols.sort_by_key(|it| std::cmp::Reverse(uses.get(it.id.as_str()).copied()));
    let half = args.calls.div_ceil(2);
    let spread = symbols.iter().skip(half).step_by((symbols.len() / half).max(1));
    Ok(symbols.iter().take(half).chain(spread).map(|it| (it.name.clone(), it.id.clone())).collect())
}

pub fn serve(args: &Args, project: &Path) -> Result<()> {
    let subjects = subjects(args, project)?;
    let [mut ready, mut cold, mut warm, mut find, mut impact] = [const { Vec::new() }; 5];
    let forget = || std::fs::remove_dir_all(project.join(".obs-code")).ok();
    for _ in 0..STARTS {
        forget();
        timed(&mut ready, || Server::start(args, project))?;
    }
    let current = || Server::start(args, project).and_then(|mut server| server.wait_until_current().map(|()| server));
    forget();
    timed(&mut cold, current)?;
    let mut server = timed(&mut warm, current)?;
    for (name, id) in subjects {
        timed(&mut find, || server.call("obs_find", json!({"query": name})))?;
        timed(&mut impact, || server.call("obs_impact", json!({"symbol": id})))?;
    }
    println!("\n| MCP | Runs | Median | 95th percentile |\n|---|--:|--:|--:|");
    for (name, times) in [
        ("start to the list of tools, with no index", ready),
        ("start to a current answer, with no index or vault", cold),
        ("start to a current answer, with both", warm),
        ("`obs_find`", find),
        ("`obs_impact`", impact),
    ] {
        let [middle, high] = [0.5, 0.95].map(|share| quantile(times.iter().copied(), share));
        println!("| {name} | {} | {middle:.1} ms | {high:.1} ms |", times.len());
    }
    Ok(())
}
