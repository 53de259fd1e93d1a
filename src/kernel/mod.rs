//! The kernels, which find every answer of one puzzle.

pub(crate) mod bits;
mod queue;
pub(crate) mod repair;
#[cfg(test)]
mod tests;

pub(crate) use queue::{Flood, Front, Watch};

/// Up to this many codes, a search is too short to split between threads.
pub(crate) const SMALL: u64 = 1 << 21;
