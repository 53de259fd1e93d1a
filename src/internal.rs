//! Re-exports the items that only lockbase's command line and bindings need.
//!
//! These items are not part of the public API, and may change in any version.

#[cfg(feature = "bench")]
pub use crate::bench::{Race, Reply, WrongAnswer, make_cases};
#[cfg(feature = "generate")]
pub use crate::design::Amount;
#[cfg(all(feature = "generate", not(target_family = "wasm")))]
pub use crate::disk::Output;
pub use crate::lock::Integers;
pub use crate::stats::summary::has_summary;
pub use crate::table::Description;
use crate::{Table, TableFile};
#[cfg(feature = "input")]
pub use crate::{
    input::document::drafts,
    print::Printer,
    solve::{Solved, Solver},
    spec::{Case, Draft, Key},
};

#[cfg(all(feature = "input", feature = "generate"))]
pub mod batch {
    pub use crate::batch::*;
}

pub mod prose {
    pub use crate::prose::*;
}

/// A hash of a file's directory, which has every set's rules and the CRC of its cells. Files with
/// different answers all but certainly differ in it.
pub fn fingerprint(file: &TableFile<impl AsRef<[u8]>>) -> u64 {
    file.header.fingerprint(file.as_bytes())
}

/// Whether one lookup can take milliseconds.
pub fn has_slow_lookups(table: &Table<'_>) -> bool {
    table.has_slow_lookups()
}

/// Says how a reader is to take numbers as codes.
#[cfg(feature = "input")]
pub fn set_integers(reader: &mut crate::input::Reader, integers: Option<Integers>) {
    reader.integers = integers;
}

/// Makes a reader keep the order of each puzzle's dead ends, for [`Race::add_solver`].
#[cfg(feature = "bench")]
pub fn keep_order(reader: &mut crate::input::Reader) {
    reader.keeps_order = true;
}
