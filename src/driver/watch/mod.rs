//! Rebuilds a session whenever its project changes, and outlives its errors.

mod events;
mod removal;
mod watches;

pub use removal::let_it_finish;

use crate::base::error::{Error, Result};
use crate::driver::{Changes, Mode, Report, Session, Snapshot};
use events::{Batch, Message};
use removal::Landmark;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use watches::Watches;

pub const DEFAULT_DEBOUNCE_MS: u64 = 50;
pub const DEFAULT_POLL_MS: u64 = 1000;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How long files must rest before a rebuild.
    pub debounce: Duration,
    /// Look for changes this often, instead of waiting for the file system's events.
    pub poll: Option<Duration>,
}

impl Default for Options {
    fn default() -> Self {
        Self { debounce: Duration::from_millis(DEFAULT_DEBOUNCE_MS), poll: None }
    }
}

pub enum Event {
    /// The first build, or a later one that had something to do. The report lists the changed paths.
    Built(Arc<Snapshot>, Arc<Report>),
    /// The last snapshot stays the best there is. The same failure is not told twice in a row.
    Failed(Error),
    /// The project or its `.obs-code` is gone. A watcher that goes on only reads, until an order brings new options.
    Deleted(Error),
    /// The first build has been tried, and from now on no change is missed.
    Watching,
    /// Events cannot be had, for this reason, so the watcher polls from now on.
    Polling(Error),
}

/// Asks for a build now, without the debounce.
pub struct Order {
    /// Look at every file. Otherwise there is a build only if events have told of changes.
    pub look: bool,
    /// For this build and those after it.
    pub options: Option<crate::driver::Options>,
    /// Gets the outcome after the build's event, or is dropped if no build was needed.
    pub done: mpsc::Sender<Outcome>,
}

pub type Outcome = Result<Arc<Report>>;

pub struct Watcher {
    options: Options,
    sender: mpsc::Sender<Message>,
    messages: mpsc::Receiver<Message>,
}

/// Steers a running watcher from any thread.
#[derive(Clone)]
pub struct Remote(mpsc::Sender<Message>);

impl Remote {
    pub fn order(&self, order: Order) {
        // A watcher that has ended drops the order, which tells whoever waits.
        let _ = self.0.send(Message::Order(order));
    }

    /// Returns once the events have told of every change that was made before the call.
    pub fn catch_up(&self) {
        let (done, outcome) = mpsc::channel();
        self.order(Order { look: true, options: None, done });
        // A failure is among the events too.
        let _ = outcome.recv();
    }

    /// A rebuild that is under way is completed first.
    pub fn stop(&self) {
        // A watcher that has ended needs no telling.
        let _ = self.0.send(Message::Stop);
    }
}

impl Watcher {
    pub fn new(options: Options) -> Self {
        let (sender, messages) = mpsc::channel();
        Self { options, sender, messages }
    }

    pub fn remote(&self) -> Remote {
        Remote(self.sender.clone())
    }

    /// Builds, then rebuilds on every change, until it is stopped or `on_event` breaks.
    /// The calling thread needs a deep stack: see [`crate::base::threads`].
    pub fn run(self, session: &mut Session, on_event: impl FnMut(Event) -> ControlFlow<()>) {
        let ControlFlow::Break(()) = self.run_until_stopped(session, on_event);
    }

    fn run_until_stopped(
        mut self,
        session: &mut Session,
        mut on_event: impl FnMut(Event) -> ControlFlow<()>,
    ) -> ControlFlow<(), std::convert::Infallible> {
        let mut watches = None;
        let mut told = Told::default();
        let mut batch = Batch::everything();
        loop {
            if !told.is_deleted && told.landmark.is_threatened(session, &batch.changes) {
                let_it_finish(session.project());
                if batch.order.is_none() {
                    batch = events::gather(&self.messages, session, self.options.debounce, batch)?;
                }
            }
            if let Some(options) = batch.order.as_mut().and_then(|order| order.options.take()) {
                session.set_options(options);
                told.is_deleted = false;
            }
            told.deletion(session, &mut on_event)?;
            let result = rebuild(session, &batch.changes).map(|(snapshot, report)| (snapshot, Arc::new(report)));
            told.deletion(session, &mut on_event)?;
            told.build(result.clone(), &mut on_event)?;
            if let Some(order) = batch.order.take() {
                // Whoever ordered may have stopped waiting.
                let _ = order.done.send(result.map(|(_, report)| report));
            }
            let mut has_new_watches = false;
            if self.options.poll.is_none() {
                match self.follow(&mut watches, session, &batch) {
                    Ok(added) => has_new_watches = added,
                    Err(error) => {
                        (watches, self.options.poll) = (None, Some(Duration::from_millis(DEFAULT_POLL_MS)));
                        on_event(Event::Polling(error))?;
                    }
                }
            }
            if has_new_watches {
                // Files may have arrived in a folder between its walk and its watch.
                batch = events::gather(&self.messages, session, self.options.debounce, Batch::everything())?;
                continue;
            }
            if !std::mem::replace(&mut told.is_watching, true) {
                on_event(Event::Watching)?;
            }
            batch = events::wait(&self.messages, session, self.options)?;
        }
    }

    /// Tells whether it added any watch.
    fn follow(&self, watches: &mut Option<Watches>, session: &Session, batch: &Batch) -> Result<bool> {
        let watches = match watches {
            Some(watches) => watches,
            None => watches.insert(Watches::new(self.sender.clone())?),
        };
        watches.follow(session, batch)
    }
}

/// What the watcher's caller knows already, so that nothing is told twice.
#[derive(Default)]
struct Told {
    is_watching: bool,
    is_deleted: bool,
    landmark: Landmark,
    last_failure: Option<String>,
}

impl Told {
    fn deletion(&mut self, session: &mut Session, tell: impl FnOnce(Event) -> ControlFlow<()>) -> ControlFlow<()> {
        match self.landmark.refuse_if_deleted(session.project()) {
            Err(error) if !self.is_deleted => {
                self.is_deleted = true;
                session.set_options(crate::driver::Options { mode: Mode::Check, ..Default::default() });
                tell(Event::Deleted(error))
            }
            _ => ControlFlow::Continue(()),
        }
    }

    fn build(
        &mut self,
        result: Result<(Arc<Snapshot>, Arc<Report>)>,
        tell: impl FnOnce(Event) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let last_failure = self.last_failure.take();
        self.last_failure = result.as_ref().err().map(|error| error.message.clone());
        match result {
            Ok((snapshot, report)) if last_failure.is_some() || !report.is_idle => tell(Event::Built(snapshot, report)),
            Err(error) if last_failure != self.last_failure => tell(Event::Failed(error)),
            _ => ControlFlow::Continue(()),
        }
    }
}

/// One build, with a panic turned into an error.
pub fn rebuild(session: &mut Session, changes: &Changes) -> Result<(Arc<Snapshot>, Report)> {
    catch_unwind(AssertUnwindSafe(|| session.rebuild(changes))).unwrap_or_else(|_| {
        session.reset();
        Err(Error::new("the rebuild stopped on a fault in obs").help("please report it; the next save tries again"))
    })
}
