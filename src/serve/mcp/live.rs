//! The project as a server holds it: built in the background, kept fresh by the watcher, and honest when it is not.

use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use crate::base::project::Project;
use crate::driver::watch::{self, Event, Order, Outcome, Remote, Watcher};
use crate::driver::{self, Mode, Options, Progress, STACK_BYTES, Session, Snapshot};
use crate::query::{Answer, Codebase};
use crate::serve::board::{self, Act, Desk};
use crate::store::{Lock, Store};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// How long a question waits for the first build. Some clients give up after five seconds.
const FIRST_WAIT: Duration = Duration::from_secs(4);
/// How long it waits for a rebuild before it answers from the last one.
const REBUILD_WAIT: Duration = Duration::from_secs(2);
/// Up to this many files, looking at them all before each answer costs next to nothing, and beats a late event.
const SMALL_PROJECT: usize = 200;

pub struct Live {
    pub project: Project,
    pub read_only: bool,
    /// Set once the client has gone, which stops the tests of a change.
    pub ending: Arc<AtomicBool>,
    desk: Option<Arc<Desk>>,
    remote: Remote,
    state: Mutex<State>,
    /// Told when a build has ended.
    built: Condvar,
    /// The builds that a client asked for; a task's id is its place here, from 1.
    tasks: Mutex<Vec<Task>>,
}

#[derive(Default)]
struct State {
    latest: Option<Arc<Built>>,
    /// Why the last build failed.
    failure: Option<Error>,
    /// What the build that is under way, or else the last, was doing.
    stage: &'static str,
    steps: (usize, Option<usize>),
}

/// Most saves are followed by no question, so the codebase is made only when one comes.
struct Built {
    snapshot: Arc<Snapshot>,
    codebase: OnceLock<Codebase>,
}

enum Task {
    Running(Receiver<Outcome>),
    Ended(Outcome),
}

impl Live {
    pub fn start(project: Project, read_only: bool, desk: Option<Arc<Desk>>) -> Result<Arc<Self>> {
        let watcher = Watcher::new(watch::Options::default());
        let (remote, (ending, state, built, tasks)) = (watcher.remote(), Default::default());
        let live = Arc::new(Self { project, read_only, ending, desk, remote, state, built, tasks });
        let shared = live.clone();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || shared.keep_fresh(watcher));
        thread.map(|_| live).map_err(|cause| Error::new(format!("cannot start a thread: {cause}")))
    }

    fn keep_fresh(self: Arc<Self>, watcher: Watcher) {
        let shared = self.clone();
        let mut session = Session::new(self.project.clone(), Options::default())
            .on_progress(move |progress| shared.state().advance(progress));
        // The graph comes first: it waits for no page and for no other process.
        let first = watch::rebuild(&mut session, &driver::Changes::Anything).map(|(snapshot, _)| snapshot);
        let is_unwritable = first.is_ok() && Lock::try_acquire(&self.project).is_err();
        // The watcher tries again at once, and tells of the failure if it lasts.
        if first.is_ok() {
            self.publish(first);
        }
        if !self.read_only && !is_unwritable {
            session.set_options(self.writing_options());
        }
        watcher.run(&mut session, |event| {
            match event {
                Event::Built(snapshot, _) => self.publish(Ok(snapshot)),
                Event::Failed(error) => self.publish(Err(error)),
                Event::Watching | Event::Polling(_) => {}
            }
            ControlFlow::Continue(())
        });
    }

    fn writing_options(&self) -> Options {
        let mut vaults = driver::vaults(&self.project);
        if vaults.is_empty() {
            vaults.push(self.project.default_vault());
        }
        Options { mode: Mode::Write, vaults, ..Options::default() }
    }

    fn publish(&self, result: Result<Arc<Snapshot>>) {
        if let Some(desk) = &self.desk {
            desk.observe(result.as_ref());
        }
        let mut state = self.state();
        state.failure = None;
        // Freed after the lock is.
        let mut previous = None;
        match result {
            Ok(snapshot) if state.latest.as_ref().is_some_and(|it| same(&it.snapshot, &snapshot)) => {}
            Ok(snapshot) => previous = state.latest.replace(Arc::new(Built { snapshot, codebase: OnceLock::new() })),
            Err(error) => state.failure = Some(error),
        }
        drop(state);
        self.built.notify_all();
        drop(previous);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The latest build once all saves so far are in it, and a warning if they may not be.
    fn fresh(&self) -> Result<(Arc<Built>, Option<String>)> {
        self.fresh_looking_at(SMALL_PROJECT)
    }

    /// In a project of up to `most_files`, it does not rely on the watcher's events.
    fn fresh_looking_at(&self, most_files: usize) -> Result<(Arc<Built>, Option<String>)> {
        let is_starting = |state: &mut State| state.latest.is_none() && state.failure.is_none();
        let waited = self.built.wait_timeout_while(self.state(), FIRST_WAIT, is_starting);
        let (state, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        let look = state.latest.as_ref().is_none_or(|it| it.snapshot.graph.files.len() <= most_files);
        drop(state);
        let is_late = wait.timed_out() || {
            let (done, outcome) = mpsc::channel();
            self.remote.order(Order { look, options: None, done });
            matches!(outcome.recv_timeout(REBUILD_WAIT), Err(RecvTimeoutError::Timeout))
        };
        let state = self.state();
        match (&state.latest, &state.failure) {
            (Some(built), _) if is_late => {
                Ok((built.clone(), Some(format!("The index may be stale: a build is under way ({}).", state.doing()))))
            }
            (Some(built), failure) => {
                let warning =
                    failure.as_ref().map(|error| format!("The index is stale: the last build failed: {error}"));
                Ok((built.clone(), warning))
            }
            (None, Some(error)) if !is_late => Err(self.unusable(error.clone())),
            (None, _) => {
                let root = self.project.root.display();
                Err(Error::new(format!("the index of {root} is still building ({})", state.doing()))
                    .help("ask again in a few seconds"))
            }
        }
    }

    /// A client may have started the server in any folder.
    fn unusable(&self, error: Error) -> Error {
        match self.project.obs_path("").is_dir() {
            true => error,
            false => error.help("start the server in the project's folder, or name that in its arguments: obs mcp DIR"),
        }
    }

    /// Text made from the project as it is now.
    pub fn tell(&self, text: impl FnOnce(&Codebase) -> Result<String>) -> Result<String> {
        let (built, warning) = self.fresh()?;
        warned(warning, text(built.codebase.get_or_init(|| Codebase::new(built.snapshot.clone()))))
    }

    pub fn ask<A: Answer>(&self, question: impl FnOnce(&Codebase) -> Result<A>) -> Result<String> {
        self.tell(|codebase| Ok(question(codebase)?.text()))
    }

    /// Text made from the modules and their records. An agent reports right after it saves, so no save may be missed.
    pub fn review(&self, text: impl FnOnce(&Desk) -> Result<String>) -> Result<String> {
        let desk = self.desk.as_ref().ok_or_else(|| Error::new("the review tools are off"))?;
        warned(self.fresh_looking_at(usize::MAX)?.1, text(desk))
    }

    /// Lets a running dashboard show the files that these names or paths mean.
    pub fn glance(&self, act: Act, targets: &[String]) {
        board::glance(&self.project, act, || {
            let Some(built) = self.state().latest.clone() else { return Vec::new() };
            let catalog = built.codebase.get_or_init(|| Codebase::new(built.snapshot.clone())).catalog();
            let symbols = targets.iter().filter_map(|it| catalog.choose(it).ok());
            symbols.map(|it| catalog.path(catalog[it].file).to_owned()).collect()
        });
    }

    /// Text made from the main vault, once its pages are current.
    pub fn in_vault(&self, text: impl FnOnce(&Path) -> Result<String>) -> Result<String> {
        let unkept = "This server is read-only and updates no page; obs_status tells whether they are current.";
        let warning = self.fresh()?.1.or_else(|| self.read_only.then(|| unkept.into()));
        warned(warning, text(&self.vault()))
    }

    fn vault(&self) -> PathBuf {
        driver::main_vault(&self.project)
    }

    /// Starts a build of the index and the vaults, and gives its task's id.
    pub fn start_task(&self, force: bool, lang: Option<Locale>) -> Result<usize> {
        // On the command line `force` also allows a home folder, which is for a person to decide.
        if !Store::exists(&self.project) {
            self.project.refuse_if_too_wide().map_err(|error| self.unusable(error))?;
        }
        let (done, outcome) = mpsc::channel();
        self.remote.order(Order { look: true, options: Some(Options { force, lang, ..self.writing_options() }), done });
        let mut tasks = self.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        tasks.push(Task::Running(outcome));
        Ok(tasks.len())
    }

    pub fn task_count(&self) -> usize {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// How a task ended; `None` while it runs, and for an unknown id.
    pub fn outcome(&self, id: usize) -> Option<Outcome> {
        let mut tasks = self.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        let task = tasks.get_mut(id.checked_sub(1)?)?;
        let outcome = match task {
            Task::Running(outcome) => outcome.try_recv().ok()?,
            Task::Ended(outcome) => outcome.clone(),
        };
        *task = Task::Ended(outcome.clone());
        Some(outcome)
    }

    pub fn doing(&self) -> String {
        self.state().doing()
    }

    /// Why answers would not be current, if so.
    pub fn trouble(&self) -> Option<String> {
        self.fresh().map_or_else(|error| Some(error.to_string()), |(_, warning)| warning)
    }
}

impl State {
    fn advance(&mut self, progress: Progress) {
        match progress {
            Progress::Waiting => (self.stage, self.steps) = ("Waiting for another obs process", (0, None)),
            Progress::Stage(stage, total) => (self.stage, self.steps) = (stage, (0, total)),
            Progress::Step => self.steps.0 += 1,
        }
    }

    fn doing(&self) -> String {
        match self.steps {
            (done, Some(total)) => format!("{}, {done} of {total}", self.stage.to_lowercase()),
            _ if self.stage.is_empty() => "starting".into(),
            _ => self.stage.to_lowercase(),
        }
    }
}

/// An error needs the warning as much as an answer: the name that was not found may be new.
fn warned(warning: Option<String>, text: Result<String>) -> Result<String> {
    let Some(warning) = warning else { return text };
    text.map(|text| format!("[{warning}]\n{text}"))
        .map_err(|error| Error { message: format!("{}\n[{warning}]", error.message), ..error })
}

/// Whether a codebase made from one serves for the other.
fn same(old: &Snapshot, new: &Snapshot) -> bool {
    (old.digest, old.locale) == (new.digest, new.locale)
}
