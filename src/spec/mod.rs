//! What every description of a puzzle is read with: names, codes, and where they stand.

mod names;
mod source;
mod words;

pub(crate) use names::{Keyword, near_miss};
pub(crate) use source::{Note, NoteHandler, Source};
pub(crate) use words::Words;
