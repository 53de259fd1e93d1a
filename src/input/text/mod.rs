//! What every form is read with: lines, words, and where in the text they are.

mod lines;
mod plain;

pub(super) use crate::spec::{Keyword, Note, NoteHandler, Source, Words, near_miss};
pub(super) use lines::{Lines, count_lines, decode};
pub(super) use plain::plain_lines;
