//! Shares work out on rayon, wherever the process is.
//!
//! Work runs in the current pool, or else the global one. A forked child inherits that pool
//! without its threads, so it starts another. Where no thread can start, the caller does it all.

use std::cell::Cell;
use std::error::Error;
use std::sync::{Mutex, OnceLock};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

enum Workers {
    /// Those that rayon picks by itself.
    Usual,
    Own(&'static ThreadPool),
    None,
}

thread_local! {
    /// Whether this thread is inside [`exactly`] with no pool.
    static IS_ALONE: Cell<bool> = const { Cell::new(false) };
}

/// A pool, and the process that started it. It is never dropped: after another fork, that could wait
/// on threads that are gone.
static SPARE: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);

fn workers() -> Workers {
    /// The process in which the global pool has threads, if any.
    static HOME: OnceLock<Option<u32>> = OnceLock::new();

    if IS_ALONE.get() {
        return Workers::None;
    }
    if rayon::current_thread_index().is_some() {
        return Workers::Usual;
    }
    let process = std::process::id();
    let home = HOME.get_or_init(|| {
        // An error with no cause only says that the pool is there already.
        let failed =
            ThreadPoolBuilder::new().build_global().is_err_and(|why| why.source().is_some());
        (!failed).then_some(process)
    });
    if *home == Some(process) {
        return Workers::Usual;
    }
    // A fork may have copied the lock while another thread held it, so this never waits.
    let Ok(mut spare) = SPARE.try_lock() else { return Workers::None };
    if spare.is_none_or(|(owner, _)| owner != process) {
        let pool = ThreadPoolBuilder::new().build().ok();
        *spare = pool.map(|pool| (process, &*Box::leak(Box::new(pool))));
    }
    spare.map_or(Workers::None, |(_, pool)| Workers::Own(pool))
}

/// Runs `work` so that it shares out among this many threads, or among none if they cannot start.
#[cfg(feature = "generate")]
pub(crate) fn exactly<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ALONE.set(self.0);
        }
    }

    let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
    if let Some(pool) = (threads != 1).then(start).flatten() {
        return pool.install(work);
    }
    let _restore = Restore(IS_ALONE.replace(true));
    work()
}

/// How many threads share the work.
#[cfg(feature = "input")]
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
    let share = |jobs: Vec<J>| jobs.into_par_iter().with_max_len(4).map(&work).collect();
    match if jobs.len() > 1 { workers() } else { Workers::None } {
        Workers::Usual => share(jobs),
        Workers::Own(pool) => pool.install(|| share(jobs)),
        Workers::None => jobs.into_iter().map(&work).collect(),
    }
}

/// Does two things, at once if it can.
#[cfg(feature = "generate")]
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
