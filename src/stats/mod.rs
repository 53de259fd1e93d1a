//! The figures of a table: how many codes take each number of turns, and how a level plays.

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
