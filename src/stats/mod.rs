//! Computes a table's statistics: the histogram of its answers, and a level's audit.

#[cfg(feature = "generate")]
pub(crate) mod audit;
mod histogram;
#[cfg(feature = "generate")]
mod sets;
pub(crate) mod summary;
mod tally;

#[cfg(feature = "generate")]
pub use audit::{Audit, Stats};
pub use histogram::Summary;
