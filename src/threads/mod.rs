//! Distributes work among threads, on targets that have them.

#[cfg(not(target_family = "wasm"))]
mod once;
#[cfg(feature = "input")]
mod ordered;
mod queue;
#[cfg_attr(not(target_family = "wasm"), path = "pool.rs")]
#[cfg_attr(target_family = "wasm", path = "alone.rs")]
mod workers;

#[cfg(feature = "input")]
pub(crate) use ordered::{JobTurn, in_order};
pub(crate) use queue::try_each;
pub(crate) use workers::*;

/// [`map`], on the calling thread unless the work `is_large`.
pub(crate) fn map_if<J: Send, R: Send>(
    is_large: bool,
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> R + Send + Sync,
) -> Vec<R> {
    if is_large { map(jobs, work) } else { jobs.into_iter().map(work).collect() }
}
