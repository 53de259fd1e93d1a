//! Translates errors and warnings to Python's, and cancels work on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use lockbase::{Advice, Limits};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

/// Work on a lock of up to this many codes is over before Ctrl-C could matter.
pub const QUICK_CODES: u64 = 1 << 16;

/// So is work on this many rows, even at a few microseconds for each.
pub const QUICK_ROWS: usize = 1 << 14;

pub struct Failure(pub PyErr);

pub type Outcome<T> = Result<T, Failure>;

/// The exception that a function of `_errors` makes.
pub fn made_by(function: &str, arguments: impl for<'py> PyCallArgs<'py>) -> Failure {
    let made = Python::attach(|py| {
        py.import("lockbase._errors")?.call_method1(function, arguments).map(PyErr::from_value)
    });
    Failure(made.unwrap_or_else(|error| error))
}

pub fn invalid(message: String) -> Failure {
    made_by("make", ("Invalid", message))
}

/// An error of some kind in one row of an argument. `_columns` turns the row into a position in the
/// caller's array.
pub fn bad_item(kind: &str, argument: &str, row: usize, why: String) -> Failure {
    made_by("ItemError", (kind, argument, row, why))
}

/// An error's message and its advice, in the package's words.
pub fn worded(error: &lockbase::Error) -> String {
    let mut message = error.message().to_owned();
    for (number, advice) in error.advice().iter().enumerate() {
        message += if number == 0 { "; " } else { ", or " };
        message += &match advice {
            Advice::AllowMoreMemory => "raise max_memory".into(),
            Advice::Search | Advice::Solve => "use lockbase.solve".into(),
            Advice::UseDenseLayout => "use layout=\"dense\" if it fits".into(),
            Advice::ChooseSet => "choose a set with pack[name]".into(),
            Advice::ChooseDeadEnds => "choose a table with find(deadends=...)".into(),
            Advice::ChooseStart => "choose a start with find(start=...)".into(),
            Advice::UseAllPairs => "generate it with all_pairs=True, or solve with start=".into(),
            Advice::UseAllPairsWithoutGoals => {
                "without the goals, generate it with all_pairs=True, or solve with start=".into()
            }
            Advice::ChooseColumn => "name only the column of codes \"code\"".into(),
            Advice::ChooseQuoting => "remove the stray quote".into(),
            Advice::AllowNulls => "pass missing=N to return N for nulls".into(),
            Advice::ConvertDataFrame => "load it as a data frame, and pass a column as deadends=, \
                or its rows as puzzles: polars.read_parquet(path).to_dicts()"
                .into(),
            Advice::Ignore => "if it does not affect the answer, skip it with ignore=[...]".into(),
            Advice::Force => "pass force=True to replace it".into(),
            Advice::WriteAsText => "write it as text, or pass numbers=\"index\" or \
                numbers=\"digits\""
                .into(),
            other => other.to_string(),
        };
    }
    message
}

impl From<lockbase::Error> for Failure {
    fn from(error: lockbase::Error) -> Self {
        let message = match error.location() {
            Some(location) => format!("{location}: {}", worded(&error)),
            None => worded(&error),
        };
        let errno = error.io_error().and_then(|io| io.raw_os_error());
        made_by("make", (format!("{:?}", error.kind()), message, errno))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

pub fn limits(max_memory: Option<u64>) -> Limits {
    match max_memory {
        Some(bytes) => Limits::new().max_memory(bytes),
        None => Limits::new(),
    }
}

/// Runs `work` without the GIL. Long work gets a thread, so that this one can watch for signals.
pub fn run<T: Send>(
    py: Python<'_>,
    is_long: bool,
    limits: Limits,
    work: impl FnOnce(&Limits) -> lockbase::Result<T> + Send,
) -> Outcome<T> {
    if !is_long {
        return Ok(py.detach(|| work(&limits))?);
    }
    let cancelled = Arc::new(AtomicBool::new(false));
    let limits = limits.cancel_on(cancelled.clone());
    let work = Mutex::new(Some(work));
    let work = || work.lock().ok()?.take().map(|work| work(&limits));
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            if std::thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(work()).is_ok())
                .is_err()
            {
                return Ok(work());
            }
            loop {
                match receiver.recv_timeout(Duration::from_millis(50)) {
                    Err(mpsc::RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| cancelled.store(true, Ordering::Relaxed))?;
                    }
                    result => return Ok::<_, PyErr>(result.ok().flatten()),
                }
            }
        })
    });
    Ok(result?.expect("the work ran once")?)
}

/// Runs `work` on a table file that may be mapped, if `check` finds the file unchanged before and after.
pub fn between_checks<T>(
    check: impl Fn() -> lockbase::Result<()>,
    work: impl FnOnce() -> Outcome<T>,
) -> Outcome<T> {
    check()?;
    let outcome = work();
    check()?;
    outcome
}

/// Notes that wait for the GIL, to become warnings.
#[derive(Default)]
pub struct Notes(Arc<Mutex<Vec<String>>>);

impl Notes {
    pub fn handler(&self) -> impl Fn(&str) + Send + Sync + 'static {
        let notes = self.0.clone();
        move |note| notes.lock().unwrap_or_else(PoisonError::into_inner).push(note.to_owned())
    }

    pub fn warn(self, py: Python<'_>) -> PyResult<()> {
        let notes = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        for note in notes {
            py.import("lockbase._errors")?.call_method1("warn", (note,))?;
        }
        Ok(())
    }
}
