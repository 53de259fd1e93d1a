//! Where in which text the reader is, for errors and notes.

use std::fmt::Display;
use std::sync::Arc;

use crate::{Error, Limits, Location};

/// This many skipped rows are noted with their lines, and the rest are counted.
const LISTED_ROWS: u64 = 20;

pub(crate) type NoteHandler = Arc<dyn Fn(&str) + Send + Sync>;

/// Each kind is noted once for a text.
#[derive(Clone, Copy)]
pub(crate) enum Note {
    Title,
    Padded,
    Column,
    Value,
    Explanation,
    NoMoves,
}

#[derive(Clone)]
pub(crate) struct Source {
    pub origin: Location,
    /// The line being read, from 1. It is 0 where there are no lines.
    pub line: u64,
    /// Whether that line stops with no line end, as a text that was cut off does.
    pub unended: bool,
    pub limits: Limits,
    handler: Option<NoteHandler>,
    noted: u8,
    skipped_rows: u64,
}

impl Source {
    pub fn new(origin: Location, handler: Option<NoteHandler>, limits: Limits) -> Self {
        Self { origin, line: 0, unended: false, limits, handler, noted: 0, skipped_rows: 0 }
    }

    pub fn at(&self, line: u64) -> Location {
        let line = Some(line).filter(|&line| line > 0 && !self.origin.is_setting);
        Location { line, ..self.origin.clone() }
    }

    /// Gives an error the current line.
    pub fn locate(&self, error: Error) -> Error {
        error.at(self.at(self.line))
    }

    pub fn invalid(&self, why: impl Display) -> Error {
        self.locate(error!(Invalid, "{why}"))
    }

    pub fn has_noted(&self, kind: Note) -> bool {
        self.noted >> kind as u8 & 1 == 1
    }

    pub fn note(&mut self, kind: Note, text: impl Display) {
        if !self.has_noted(kind) {
            self.say(self.line, text);
        }
        self.noted |= 1 << kind as u8;
    }

    pub fn skip_row(&mut self, line: u64, why: impl Display) {
        self.skipped_rows += 1;
        if self.skipped_rows <= LISTED_ROWS {
            self.say(line, format_args!("skipped this row: {why}"));
        }
    }

    pub fn finish(&self) {
        if self.skipped_rows > LISTED_ROWS {
            self.say(0, format_args!("skipped {} rows in all", self.skipped_rows));
        }
    }

    pub fn say(&self, line: u64, text: impl Display) {
        if let Some(handler) = &self.handler {
            handler(&format!("{}: {text}", self.at(line)));
        }
    }
}
