//! Works on a stream of jobs on several threads, and keeps their results in order.
//!
//! Each worker takes the next job, does it, and waits for its turn to write the result. Only one
//! thread can take or write at a time, and those steps overlap the work of the other threads:
//!
//! ```text
//! worker 1    take A   work on A      hand on A   take C   work on C ...
//! worker 2             take B   work on B         hand on B   take D ...
//! ```

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

struct Shared<'s, S, E> {
    state: Mutex<Order<'s, S, E>>,
    changed: Condvar,
}

struct Order<'s, S, E> {
    sink: &'s mut S,
    /// The number of the job whose turn it is.
    turn: u64,
    is_stopped: bool,
    failure: Option<E>,
}

/// A job's place in the order.
pub(crate) struct JobTurn<'a, 's, S, E> {
    shared: &'a Shared<'s, S, E>,
    number: u64,
}

impl<'s, S, E> JobTurn<'_, 's, S, E> {
    /// Waits until the earlier jobs are done, and then uses the sink. If one of them has failed,
    /// this does nothing.
    pub fn hand_on(&self, write: impl FnOnce(&mut S) -> Result<(), E>) -> Result<(), E> {
        let mut state = self.wait();
        if state.is_stopped { Ok(()) } else { write(state.sink) }
    }

    pub fn wait_for_earlier_jobs(&self) {
        drop(self.wait());
    }

    fn wait(&self) -> MutexGuard<'_, Order<'s, S, E>> {
        let is_early = |state: &mut Order<'_, S, E>| state.turn < self.number && !state.is_stopped;
        let state = self.shared.changed.wait_while(locked(&self.shared.state), is_early);
        state.unwrap_or_else(PoisonError::into_inner)
    }

    /// Passes the turn on. Gives whether the work goes on.
    fn end(self, outcome: Result<(), E>) -> bool {
        let mut state = self.wait();
        state.turn += 1;
        if !state.is_stopped {
            state.is_stopped = outcome.is_err();
            state.failure = outcome.err();
        }
        !state.is_stopped
    }
}

impl<S, E> Drop for JobTurn<'_, '_, S, E> {
    fn drop(&mut self) {
        // After a panic, the later jobs must not wait for this one.
        if std::thread::panicking() {
            locked(&self.shared.state).is_stopped = true;
        }
        self.shared.changed.notify_all();
    }
}

/// Each worker calls `take` and then `work`, until `take` gives `false` as it has no job left. It
/// stops at the first job that fails, once all those before it are done.
pub(crate) fn in_order<W: Send, S: Send, E: Send>(
    workers: &mut [W],
    sink: &mut S,
    take: impl FnMut(&mut W) -> bool + Send,
    work: impl Fn(&mut W, &JobTurn<'_, '_, S, E>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let state = Order { sink, turn: 0, is_stopped: false, failure: None };
    let shared = Shared { state: Mutex::new(state), changed: Condvar::new() };
    let source = Mutex::new((take, 0));
    let next_turn = |worker: &mut W| {
        let (take, taken) = &mut *locked(&source);
        let number = *taken;
        *taken += 1;
        take(worker).then(|| JobTurn { shared: &shared, number })
    };
    let run = |worker: &mut W| {
        while let Some(turn) = next_turn(worker) {
            let outcome = work(worker, &turn);
            if !turn.end(outcome) {
                break;
            }
        }
    };
    // A worker that shared out its own work could pick up another's, and then wait for itself.
    super::map(workers, |worker| super::alone(|| run(worker)));
    match locked(&shared.state).failure.take() {
        Some(failure) => Err(failure),
        None => Ok(()),
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
