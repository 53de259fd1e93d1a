//! Work on a whole table or file: choosing, describing, counting, drawing, exporting and proving.

#[cfg(feature = "generate")]
mod arrays;
#[cfg(feature = "generate")]
mod audit;
#[cfg(any(feature = "input", all(feature = "generate", not(target_family = "wasm"))))]
mod cell;
mod describe;
#[cfg(all(feature = "generate", not(target_family = "wasm")))]
mod export;
mod histogram;
mod pick;
mod plot;
mod scan;
#[cfg(feature = "input")]
mod select;
mod summary;
mod tally;
mod verify;

#[cfg(feature = "generate")]
pub use audit::{Audit, Stats};
#[cfg(feature = "input")]
pub(crate) use cell::needs_apostrophe;
pub use describe::Description;
#[cfg(all(feature = "generate", not(target_family = "wasm")))]
pub use export::Export;
#[cfg(feature = "bench")]
pub(crate) use plot::svg::Svg;
#[cfg(feature = "input")]
pub use select::Selector;
pub use summary::Summary;
#[cfg(all(feature = "input", feature = "generate"))]
pub(crate) use {arrays::to_signed, scan::Scan};
