//! The subcommands. Each file has one subcommand's flags and its calls to the library.

pub mod bench;
pub mod cases;
pub mod completions;
pub mod design;
pub mod export;
pub mod generate;
pub mod info;
pub mod pick;
pub mod plot;
pub mod query;
pub mod solve;
pub mod verify;
