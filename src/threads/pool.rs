//! Runs work on a rayon pool, safely even after a fork.
//!
//! A forked child inherits a pool without its threads, and work sent there would wait for ever. So
//! work goes only to a pool that is known to be alive in this process:
//!
//! | the caller | its work runs in |
//! |---|---|
//! | is a thread of a pool | that pool |
//! | is in the process where lockbase started rayon's global pool | the global pool |
//! | any other | a pool of lockbase's own, as large as the global one |
//!
//! If no thread can start, the calling thread does all the work. It also does so in a child that
//! was forked while rayon was initialising.

use std::cell::Cell;
use std::error::Error;
use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::once::ForkSafeOnce;

enum Workers {
    /// Those that rayon picks by itself.
    Usual,
    Own(&'static ThreadPool),
    None,
}

thread_local! {
    /// Whether this thread is inside `alone`.
    static IS_ALONE: Cell<bool> = const { Cell::new(false) };
}

/// What lockbase found when it first needed rayon's global pool.
enum Global {
    /// It started the pool itself, in the process with this id.
    StartedIn(u32),
    /// The host had started it, perhaps before a fork.
    StartedByHost,
    /// Its threads could not start.
    Failed,
}

impl Global {
    fn start() -> Self {
        match ThreadPoolBuilder::new().build_global() {
            Ok(()) => Self::StartedIn(std::process::id()),
            // An error with no cause only says that the pool is there already.
            Err(error) if error.source().is_none() => Self::StartedByHost,
            Err(_) => Self::Failed,
        }
    }
}

/// Whether a pool can be started. The first job of any pool sets up something that all of them share,
/// and a fork in the middle of that would leave every later pool waiting. So that job is run here.
fn is_rayon_usable() -> bool {
    static FIRST_JOB: ForkSafeOnce<()> = ForkSafeOnce::new();

    let run_first_job = || {
        if let Ok(pool) = ThreadPoolBuilder::new().num_threads(1).build() {
            pool.install(|| ());
        }
    };
    FIRST_JOB.get_or_init(run_first_job).is_some()
}

fn workers() -> Workers {
    static GLOBAL: ForkSafeOnce<Global> = ForkSafeOnce::new();

    if IS_ALONE.get() {
        return Workers::None;
    }
    if rayon::current_thread_index().is_some() {
        return Workers::Usual;
    }
    if !is_rayon_usable() {
        return Workers::None;
    }
    match GLOBAL.get_or_init(Global::start) {
        Some(Global::StartedIn(process)) if *process == std::process::id() => Workers::Usual,
        Some(Global::StartedIn(_) | Global::StartedByHost) => {
            own_pool(rayon::current_num_threads())
        }
        // To rayon, 0 means a thread for each core.
        Some(Global::Failed) | None => own_pool(0),
    }
}

fn own_pool(threads: usize) -> Workers {
    /// The pool, and the process that started it. It is never dropped: after another fork, that
    /// could wait on threads that are gone.
    static OWN: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);

    // A fork may have copied the lock while another thread held it, so this never waits.
    let Ok(mut own) = OWN.try_lock() else { return Workers::None };
    let process = std::process::id();
    if let Some((owner, pool)) = *own
        && owner == process
    {
        return Workers::Own(pool);
    }
    let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads).build() else {
        return Workers::None;
    };
    let pool = Box::leak(Box::new(pool));
    *own = Some((process, pool));
    Workers::Own(pool)
}

/// Runs `work` so that it shares out among this many threads, or among none if they cannot start.
pub(crate) fn exactly<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    if threads != 1
        && is_rayon_usable()
        && let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads).build()
    {
        return pool.install(work);
    }
    alone(work)
}

/// Runs `work` so that it shares nothing out.
pub(crate) fn alone<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ALONE.set(self.0);
        }
    }

    let _restore = Restore(IS_ALONE.replace(true));
    work()
}

/// How many threads share the work.
pub(crate) fn count() -> usize {
    match workers() {
        Workers::Usual => rayon::current_num_threads(),
        Workers::Own(pool) => pool.current_num_threads(),
        Workers::None => 1,
    }
}

/// Does `work` for each job, and gives the results in order. A lone job starts no thread.
pub(crate) fn map<J: Send, R: Send>(
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> R + Send + Sync,
) -> Vec<R> {
    let jobs: Vec<J> = jobs.into_iter().collect();
    // Short pieces keep every thread busy to the end.
    let piece = (jobs.len() / 64).clamp(1, 4);
    let share = |jobs: Vec<J>| jobs.into_par_iter().with_max_len(piece).map(&work).collect();
    let workers = if jobs.len() > 1 { workers() } else { Workers::None };
    match workers {
        Workers::Usual => share(jobs),
        Workers::Own(pool) => pool.install(|| share(jobs)),
        Workers::None => jobs.into_iter().map(&work).collect(),
    }
}

/// Does two things, at once if it can.
pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    match workers() {
        Workers::Usual => rayon::join(first, second),
        Workers::Own(pool) => pool.join(first, second),
        Workers::None => (first(), second()),
    }
}
