//! Tracks the reader's position in the input, for errors and notes.

use std::fmt::Display;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Key;
use crate::lock::Integers;
use crate::{Error, Limits, Location};

pub(crate) type NoteHandler = Arc<dyn Fn(&str) + Send + Sync>;

/// Each kind of note is given once for a text.
#[derive(Clone, Copy)]
pub(crate) enum Note {
    Padded,
    NoMoves,
    IdleMove,
    OnlyTargets,
    /// Any note about a file of allowed codes, which is read for each puzzle.
    AllowedFile,
}

/// A place in a text or in a [`PuzzleSpec`](super::PuzzleSpec). Clones share what has been noted.
#[derive(Clone)]
pub(crate) struct Source {
    pub origin: Location,
    /// The current line, from 1, or 0 for the text as a whole.
    pub line: u64,
    /// The line of each key of the current puzzle. `moves` has an entry for each move.
    pub key_lines: Vec<(Key, u64)>,
    /// The current key and item, if that key is not in the text.
    setting: Option<(Key, Option<usize>)>,
    pub limits: Limits,
    /// How a binding wants numbers to be read. By default they are a code's digits.
    pub integers: Option<Integers>,
    handler: Option<NoteHandler>,
    noted: Arc<AtomicU8>,
}

impl Source {
    pub fn new(origin: Location, handler: Option<NoteHandler>, limits: Limits) -> Self {
        let (key_lines, noted) = Default::default();
        Self { origin, line: 0, key_lines, setting: None, limits, integers: None, handler, noted }
    }

    /// Returns a copy at another line, which sets the returned flag in place of giving a note.
    pub fn muted(&self, line: u64) -> (Self, Arc<OnceLock<()>>) {
        let has_note = Arc::new(OnceLock::new());
        let flag = has_note.clone();
        let handler: NoteHandler = Arc::new(move |_| _ = flag.set(()));
        let noted = Arc::new(self.noted.load(Relaxed).into());
        (Self { line, handler: Some(handler), noted, ..self.clone() }, has_note)
    }

    /// Moves to a key's value, or to one item of it.
    pub fn go_to(&mut self, key: Key, item: Option<usize>) {
        let mut lines = self.key_lines.iter().filter(|(other, _)| other.plural() == key.plural());
        match lines.clone().nth(item.unwrap_or(0)).or(lines.next()) {
            Some(&(_, line)) if !self.origin.is_setting => self.go_to_line(line),
            _ => self.setting = Some((key, item)),
        }
    }

    pub fn go_to_line(&mut self, line: u64) {
        self.line = line;
        self.setting = None;
    }

    pub fn here(&self) -> Location {
        self.at(self.line)
    }

    pub fn at(&self, line: u64) -> Location {
        match self.setting {
            Some((key, Some(item))) => Location::setting(&format!("{}[{item}]", key.name())),
            Some((key, None)) => Location::setting(key.name()),
            None if line == 0 || self.origin.is_setting => self.origin.clone(),
            None => Location { line: Some(line), ..self.origin.clone() },
        }
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(self.here())
    }

    pub fn invalid(&self, why: impl Display) -> Error {
        self.locate(error!(Invalid, "{why}"))
    }

    #[inline]
    pub fn has_noted(&self, kind: Note) -> bool {
        self.noted.load(Relaxed) >> kind as u8 & 1 == 1
    }

    /// Marks a kind of note as given, and returns whether it is the first of its kind.
    pub fn is_first(&self, kind: Note) -> bool {
        self.noted.fetch_or(1 << kind as u8, Relaxed) >> kind as u8 & 1 == 0
    }

    pub fn note_once(&self, kind: Note, text: impl Display) {
        if self.is_first(kind) {
            self.note(text);
        }
    }

    pub fn note(&self, text: impl Display) {
        if let Some(handler) = &self.handler {
            handler(&format!("{}: {text}", self.here()));
        }
    }
}
