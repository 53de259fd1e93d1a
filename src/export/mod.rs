//! Exports every answer of a table, as an array or a file.

#[cfg(feature = "generate")]
pub(crate) mod arrays;
pub(crate) mod cell;
#[cfg(all(feature = "generate", not(target_family = "wasm")))]
pub(crate) mod files;
