//! Where in which text the reader is, for errors and notes.

use std::fmt::Display;

use super::NoteHandler;
use crate::{Error, Limits, Location};

/// What a list's codes are wanted as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    DeadEnds,
    Targets,
}

/// Each kind is noted once for a text.
#[derive(Clone, Copy)]
pub(super) enum Note {
    Title,
    Padded,
    Column,
    EmptyCell,
    Value,
    Explanation,
}

pub(super) struct Source {
    pub name: String,
    /// The line being read, from 1. It is 0 where there are no lines.
    pub line: u64,
    /// Whether that line stops with no line end, as a text that was cut off does.
    pub unended: bool,
    handler: Option<NoteHandler>,
    noted: u8,
    pub is_setting: bool,
    pub limits: Limits,
}

impl Source {
    pub fn new(name: String, handler: Option<NoteHandler>, limits: &Limits) -> Self {
        Self {
            name,
            line: 0,
            unended: false,
            handler,
            noted: 0,
            is_setting: false,
            limits: limits.clone(),
        }
    }

    pub fn place(&self, line: u64) -> Location {
        let line = Some(line).filter(|&line| line > 0 && !self.is_setting);
        Location { name: self.name.clone(), line, is_setting: self.is_setting }
    }

    /// Puts the current line before an error.
    pub fn locate(&self, error: Error) -> Error {
        error.at(self.place(self.line))
    }

    pub fn invalid(&self, why: impl Display) -> Error {
        self.locate(error!(Invalid, "{why}"))
    }

    pub fn note(&mut self, kind: Note, text: impl Display) {
        self.note_at(self.line, kind, text);
    }

    pub fn note_at(&mut self, line: u64, kind: Note, text: impl Display) {
        let bit = 1 << kind as u8;
        if let Some(handler) = self.handler.as_ref().filter(|_| self.noted & bit == 0) {
            handler(&format!("{}: {text}", self.place(line)));
        }
        self.noted |= bit;
    }
}
