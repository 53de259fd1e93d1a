//! What every form is read with: lines, words, and where in the text they are.

mod keyword;
mod lines;
mod plain;
mod source;
mod words;

pub(super) use keyword::{Keyword, near_miss};
pub(super) use lines::{Lines, count_lines, decode};
pub(super) use plain::plain_lines;
pub(super) use source::{Note, NoteHandler, Source};
pub(super) use words::Words;
