//! Replaces `pool` in WebAssembly, which has one thread and should not have to download rayon.

pub(crate) fn exactly<T>(_: usize, work: impl FnOnce() -> T) -> T {
    work()
}

pub(crate) fn alone<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub(crate) fn count() -> usize {
    1
}

pub(crate) fn map<J, R>(jobs: impl IntoIterator<Item = J>, work: impl Fn(J) -> R) -> Vec<R> {
    jobs.into_iter().map(work).collect()
}

pub(crate) fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}
