//! A queue of jobs in which each thread keeps its own scratch state between jobs.

use std::sync::Mutex;

use super::{count, map};
use crate::{Limits, Result};

/// Under a limit on memory there are at most this many threads, since each may take a few
/// sixteenths of it for buffers.
const MOST_WITHIN_LIMIT: usize = 4;

/// Does `work` for each job, with what `begin` made for its thread. A lone job starts no thread.
///
/// No job begins after one has failed, and the error is that of the earliest job.
pub(crate) fn try_each<J, S>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    limits: &Limits,
    begin: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, J) -> Result<()> + Sync,
) -> Result<()> {
    let most = if limits.has_max_memory() { MOST_WITHIN_LIMIT } else { usize::MAX };
    let threads = if jobs.len() > 1 { count().min(jobs.len()).min(most) } else { jobs.len() };
    let queue = Mutex::new(Some(jobs.enumerate()));
    let locked = || queue.lock().expect("taking a job does not panic");
    let next = || locked().as_mut()?.next();

    let take_jobs = || {
        let mut state = begin().map_err(|error| (0, error))?;
        while let Some((number, job)) = next() {
            work(&mut state, job).map_err(|error| (number, error))?;
        }
        Ok(())
    };
    let outcomes = map(0..threads, |_| take_jobs().inspect_err(|_| *locked() = None));
    match outcomes.into_iter().filter_map(Result::err).min_by_key(|(number, _)| *number) {
        Some((_, error)) => Err(error),
        None => Ok(()),
    }
}
