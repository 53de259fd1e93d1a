//! Work on a whole table or file: choosing, describing, counting, drawing, exporting and proving.

mod describe;
#[cfg(all(feature = "generate", not(target_family = "wasm")))]
mod export;
mod pick;
mod plot;
mod scan;
#[cfg(feature = "input")]
mod select;
mod summary;
mod verify;

pub use describe::Description;
#[cfg(all(feature = "generate", not(target_family = "wasm")))]
pub use export::Export;
pub use summary::Summary;
