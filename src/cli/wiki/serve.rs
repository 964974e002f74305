//! `obs wiki serve`

use super::html::{SiteArgs, summary, warn};
use crate::base::error::{Error, Result};
use crate::base::threads;
use crate::cli::Context;
use crate::cli::context::note;
use crate::driver::watch::{self, DEFAULT_POLL_MS, Event, Remote, Watcher};
use crate::driver::{Options, Session};
use crate::serve::loopback::Loopback;
use crate::serve::site::Server;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const USUAL_PORT: u16 = 4170;
/// How often the vault is looked through for edited notes, while somebody is reading.
const NOTES_INTERVAL: Duration = Duration::from_millis(400);

/// Serve the vault and the source as a web site on this machine, and reload open pages as files are saved
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  obs wiki serve --open\n  obs wiki serve ~/code/shop --port 8000")]
pub struct Args {
    #[command(flatten)]
    site: SiteArgs,
    /// The port on 127.0.0.1; 0 takes any free one [default: 4170, or a free one]
    #[arg(long)]
    port: Option<u16>,
    /// Open the site in the browser
    #[arg(long)]
    open: bool,
    /// Look for changes at intervals, for mounts that send no events
    #[arg(long)]
    poll: bool,
    /// Stop when standard input closes; the dashboard starts it so
    #[arg(long, hide = true)]
    until_input_ends: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if args.until_input_ends {
        threads::spawn(exit_when_input_ends)?;
    }
    let (project, options, mut publisher) = args.site.prepare(context)?;
    let loopback = Loopback::bind(args.port, USUAL_PORT)?;
    let mut snapshot = args.site.build.run_for_snapshot(&project, options.clone())?;
    let (mut last, site) = publisher.write(&snapshot)?;
    warn(&last);
    let url = loopback.url();
    let server = Server::start(loopback, &last, site, snapshot.clone())?;
    let (remote, events) = watch_sources(Session::new(project, Options { force: false, ..options }), args.poll)?;
    let serving = serde_json::json!({ "url": url, "path": last.path.to_string_lossy(), "pages": last.pages });
    context.print(&serving, || format!("Serving {url}; Ctrl-C stops"))?;
    if args.open
        && let Err(cause) = ::open::that_detached(&url)
    {
        note(format_args!("warning: cannot start a browser ({cause}); open the address yourself"));
    }
    let (mut build_error, mut site_error) = (None, None);
    let mut news = Vec::new();
    loop {
        if news.is_empty() {
            match events.recv_timeout(NOTES_INTERVAL) {
                Ok(event) => news.push(event),
                Err(RecvTimeoutError::Timeout) if server.has_readers() => {}
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::new("the watcher stopped on a fault in obs").help("please report it"));
                }
            }
        }
        for event in news.drain(..) {
            match event {
                Event::Built(built, report) => {
                    args.site.build.tell(&report);
                    (snapshot, build_error) = (built, None);
                }
                Event::Failed(error) => {
                    note(format_args!("error: {error}"));
                    build_error = Some(error);
                }
                Event::Polling(error) => note(format_args!("warning: polling from now on, because {error}")),
                Event::Deleted(error) => return Err(error),
                Event::Watching => {}
            }
        }
        match publisher.is_due(&snapshot).then(|| publisher.write(&snapshot)) {
            Some(Ok((report, site))) => {
                // The vault may be newer than the snapshot, and only its own code tells where its pages went.
                remote.catch_up();
                news.extend(events.try_iter());
                let newest = news.iter().rev().find_map(|event| match event {
                    Event::Built(built, _) => Some(built),
                    _ => None,
                });
                server.publish(newest.unwrap_or(&snapshot), Some((&report, site)));
                if report.warnings != last.warnings {
                    warn(&report);
                }
                if report.files.digest != last.files.digest {
                    note(summary(&report));
                }
                (last, site_error) = (report, None);
            }
            Some(Err(error)) => {
                note(format_args!("error: {error}"));
                site_error = Some(error);
            }
            None => server.publish(&snapshot, None),
        }
        server.set_trouble(build_error.as_ref().or(site_error.as_ref()));
    }
}

/// A build may be cut short, since the next one repairs it.
fn exit_when_input_ends() {
    let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
    std::process::exit(0);
}

fn watch_sources(mut session: Session, poll: bool) -> Result<(Remote, Receiver<Event>)> {
    let (sender, events) = mpsc::channel();
    let poll = poll.then_some(Duration::from_millis(DEFAULT_POLL_MS));
    let watcher = Watcher::new(watch::Options { poll, ..watch::Options::default() });
    let remote = watcher.remote();
    let forward = move |event| sender.send(event).map_or(ControlFlow::Break(()), ControlFlow::Continue);
    threads::spawn(move || watcher.run(&mut session, forward))?;
    Ok((remote, events))
}
