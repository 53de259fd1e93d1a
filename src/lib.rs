//! A tablebase for combination locks: find the fewest turns to every code once, then answer
//! each query in constant time.
//!
//! ```
//! use lockbase::{Generator, Puzzle, TableFile};
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("classic.lockbase");
//!
//! let puzzle = Puzzle::classic().deadends(["0201", "0101", "0102", "1212", "2002"])?;
//! Generator::new().save([puzzle], &path)?;
//!
//! // SAFETY: nothing writes to the file while it is mapped.
//! let file = unsafe { TableFile::map(&path)? };
//! let table = file.table()?;
//! assert_eq!(table.turns(table.lock().parse("0202")?), Some(6));
//!
//! // One search, no table.
//! assert_eq!(lockbase::open_lock(&["8888"], "0009")?, Some(1));
//! # Ok::<(), lockbase::Error>(())
//! ```
//!
//! # Features
//!
//! With `default-features = false` the crate is a `no_std` reader that needs no heap.
//!
//! | feature | adds |
//! |---|---|
//! | `std` | `Puzzle`, `Searcher`, `SharedFile`, whole routes, choosing a set by its dead ends, proof, statistics, plots |
//! | `mmap` | `TableFile::map` |
//! | `input` | `input`: lists and puzzles from text |
//! | `generate` | `Generator`, `Designer`, `Table::stats`, `Table::export` |
//! | `cli` (default) | all of these, and the `lockbase` program |

#![cfg_attr(not(feature = "std"), no_std)]
#![deny(unsafe_code)]

#[macro_use]
mod error;
mod builtin;
mod format;
mod hash;
mod lock;
mod table;

pub use builtin::{builtin, builtin_names};
pub use error::{Error, ErrorKind, Result};
pub use format::{Contents, Layout};
pub use lock::{Answer, Code, Lock, Move, Step, Wheel};
pub use table::{Flaw, Pick, Table, TableFile, Walk};

#[cfg(feature = "std")]
mod analysis;
#[cfg(feature = "std")]
mod class;
#[cfg(feature = "std")]
mod limits;
#[cfg(feature = "std")]
mod prose;
#[cfg(feature = "std")]
mod puzzle;
#[cfg(feature = "std")]
mod routes;
#[cfg(feature = "std")]
mod search;
#[cfg(feature = "std")]
mod threads;

#[cfg(feature = "std")]
pub use {
    analysis::{Description, Summary},
    error::{Advice, Location},
    limits::Limits,
    lock::{CodeParser, CodePrinter, LockBuf, Route},
    puzzle::Puzzle,
    search::{Method, Searcher, open_lock},
    table::{SetCache, SharedFile, SharedTable},
};

#[cfg(feature = "mmap")]
pub use table::Mapping;

#[cfg(feature = "input")]
pub mod input;

#[cfg(feature = "generate")]
mod design;
#[cfg(feature = "generate")]
mod disk;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "std")]
mod kernel;

#[cfg(all(feature = "generate", not(target_family = "wasm")))]
pub use {analysis::Export, disk::replace_file};
#[cfg(feature = "generate")]
pub use {
    analysis::{Audit, Stats},
    design::{Condition, Design, Designer},
    generate::{Generator, Progress, Report, Sets},
    kernel::Kernel,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
