//! A tablebase for combination locks (the "Open the Lock" puzzle). It computes the fewest turns to
//! every code once, and then answers each query in constant time.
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
//! // For a single question, search instead of generating a table.
//! assert_eq!(lockbase::open_lock(&["8888"], "0009")?, Some(1));
//! # Ok::<(), lockbase::Error>(())
//! ```
//!
//! # Terms
//!
//! - A **lock** is a row of wheels and the **moves** that turn them. A **turn** plays one move.
//! - A **code** is one setting of all the wheels, such as `0202`. A **dead end** is a code that the
//!   lock may never show.
//! - A **puzzle** is a lock with dead ends and a **start**. Its **table** holds the fewest turns
//!   from the start to every code, and a **target** is a code that you ask about.
//! - A **goal** reverses the direction: the table then holds the turns from every code to the goal.
//!   A puzzle with a goal is a **level**, and the answer for its start is its **par**.
//! - A **set** is a named puzzle in a table file. Sets that differ only by swapping or mirroring
//!   wheels form a **class**, and share one table.
//!
//! # In a service
//!
//! A [`Table`] borrows its file. A [`SharedTable`] has the same methods but owns its file, so it can
//! be kept in a struct, and it is `Clone + Send + Sync`.
//!
//! ```
//! let table = lockbase::SharedTable::read("data/classic.lockbase")?; // or `map`, for a large file
//! let code = table.lock().parse("0018")?;
//! assert_eq!(table.answer(code).to_string(), "3");
//! assert_eq!(table.route(code)?.unwrap().to_string(), "0000 0009 0008 0018");
//! # Ok::<(), lockbase::Error>(())
//! ```
//!
//! `examples/service.rs` answers from several threads, and swaps in a new table when the dead ends
//! change. Turn off the default features to leave out the command line and its 50 crates:
//!
//! ```toml
//! [dependencies]
//! lockbase = { path = "../lockbase", default-features = false, features = ["generate", "mmap"] }
//! ```
//!
//! # Which types do what
//!
//! **Describe a puzzle.** Build the wheels and moves with [`LockBuf`], and add dead ends, a start
//! and goals with [`Puzzle`]. [`input::Reader`] parses puzzles from lists, CSV, TOML and JSON, and
//! [`input::PuzzleSpec`] has a field for each key of those files. A [`Lock`] parses and formats
//! each [`Code`].
//!
//! ```
//! use lockbase::{LockBuf, Puzzle};
//!
//! // Three wheels that stop at their ends. Each move drags the next wheel along.
//! let lock = LockBuf::new(["01234"; 3])?
//!     .wrap(false)
//!     .add_move("left", &[1, 1, 0])?
//!     .add_move("middle", &[0, 1, 1])?
//!     .add_move("right", &[0, 0, 1])?;
//! let level = Puzzle::new(lock).start("000")?.goals(["222"])?;
//! assert_eq!(level.lock().codes(), 125);
//! # Ok::<(), lockbase::Error>(())
//! ```
//!
//! **Generate a table.** A [`Generator`] turns one or more puzzles into a [`TableFile`], in memory
//! or on disk.
//!
//! **Query it.** Open a [`TableFile`] and choose a set to get a [`Table`], which returns
//! [turns](Table::turns), [hints](Table::hint) and [routes](Table::route). [`Table::turns_many`]
//! and [`Table::routes`] answer whole batches. To keep a file of several sets in a struct, use a
//! [`SharedFile`].
//!
//! ```
//! let file = lockbase::builtin("gears")?;
//! let level = file.table()?;
//! assert_eq!(level.turns(level.start()), Some(14));
//!
//! let hint = level.hint(level.start())?.expect("the level is not solved yet");
//! assert_eq!(level.lock().move_name(hint.play).to_string(), "left");
//! assert_eq!(level.turns(hint.to), Some(13));
//! # Ok::<(), lockbase::Error>(())
//! ```
//!
//! **Search without a table.** For a few questions, or a lock too large for a table, use a
//! [`Searcher`], which also returns hints and routes. [`solve`] answers one question in one call,
//! even for a 32 x 32 Lights Out board. [`Bench`] times a table against search on your own puzzle.
//!
//! **Make levels for a game.** A [`Designer`] creates levels of a given difficulty.
//! [`Table::level_flaw`] checks that a level is playable, [`Table::stats`] shows where a player can
//! get stuck, [`Table::pick`] picks random codes by difficulty, and [`Table::grade`] grades a
//! player's attempt.
//!
//! **Inspect a whole table.** [`Table::summary`] counts the answers, [`Table::plot`] draws them,
//! [`Table::export`] writes them for numpy or a spreadsheet, and [`TableFile::verify`] proves them.
//!
//! **Limit the work.** [`Limits`] cap the memory of any of this work, and can cancel it. Every
//! failure is an [`Error`], which has an [`ErrorKind`] and often some [`Advice`].
//!
//! # Features
//!
//! With `default-features = false` the crate only reads tables. It is then `no_std`, and needs no
//! heap.
//!
//! | feature | adds |
//! |---|---|
//! | `std` | `Puzzle`, `Searcher`, `SharedTable`, whole routes, choosing a set by its dead ends, verification, statistics, plots |
//! | `mmap` | `TableFile::map`, `SharedTable::map` |
//! | `input` | `input`: puzzles from text or from a description; `solve` |
//! | `generate` | `Generator`, `Designer`, `Table::stats`, `Table::export` |
//! | `bench` | `Bench`, and the three features above |
//! | `cli` (default) | all of these, and the `lockbase` program |

#![cfg_attr(not(feature = "std"), no_std)]
#![deny(unsafe_code)]
// A smaller build leaves some code unused and some links broken. The full build checks both.
#![cfg_attr(
    any(not(feature = "cli"), target_family = "wasm"),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

#[macro_use]
mod error;

// rustdoc lists methods in the order of these modules, and opening a file should come first.
mod table;

#[cfg(all(feature = "input", feature = "generate"))]
mod batch;
#[cfg(feature = "bench")]
mod bench;
mod builtin;
#[cfg(feature = "std")]
mod class;
mod closed_form;
#[cfg(feature = "generate")]
mod design;
#[cfg(feature = "generate")]
mod disk;
#[cfg(feature = "std")]
mod export;
mod format;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "std")]
mod grade;
mod hash;
#[cfg(feature = "input")]
pub mod input;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "std")]
mod kernel;
#[cfg(feature = "std")]
mod limits;
mod lock;
mod pick;
#[cfg(feature = "std")]
mod plot;
#[cfg(feature = "input")]
mod print;
#[cfg(feature = "std")]
mod prose;
#[cfg(feature = "std")]
mod puzzle;
#[cfg(feature = "std")]
mod routes;
#[cfg(feature = "std")]
mod search;
#[cfg(feature = "input")]
mod solve;
#[cfg(feature = "input")]
mod spec;
#[cfg(feature = "std")]
mod stats;
#[cfg(feature = "std")]
mod threads;
#[cfg(feature = "std")]
mod verify;

#[cfg(feature = "bench")]
pub use bench::{Bench, Timings};
pub use builtin::{builtin, builtin_names};
pub use error::{Error, ErrorKind, Result};
pub use format::{Contents, Layout};
pub use lock::{Answer, Code, Lock, Move, Step, Wheel};
pub use pick::Pick;
#[cfg(feature = "input")]
pub use solve::{Solution, solve};
#[cfg(feature = "mmap")]
pub use table::Mapping;
pub use table::{Flaw, Table, TableFile, Walk};
#[cfg(feature = "generate")]
pub use {
    design::{Condition, Design, Designer},
    generate::{Generator, Progress, Report, Sets},
    kernel::Kernel,
    stats::{Audit, Stats},
};
#[cfg(all(feature = "generate", not(target_family = "wasm")))]
pub use {disk::replace_file, export::files::Export};
#[cfg(feature = "std")]
pub use {
    error::{Advice, Location},
    grade::{Grade, Played, Verdict},
    limits::Limits,
    lock::{LockBuf, Route},
    puzzle::Puzzle,
    search::{Method, Searcher, open_lock},
    stats::Summary,
    table::{Routes, SharedFile, SharedTable},
};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Whether this is the WebAssembly build that only reads tables. It is downloaded with a page, so it
/// leaves out some fast paths.
const IS_SMALL_BUILD: bool = cfg!(all(target_family = "wasm", not(feature = "generate")));
