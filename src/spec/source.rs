//! Where in which description the reader is, for errors and notes.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::Key;
use crate::error::Quoted;
use crate::{Error, Limits, Location};

/// This many skipped rows are noted with their lines, and the rest are counted.
const LISTED_ROWS: u64 = 20;
/// This many different notes that name something are given for a text.
const NAMING_NOTES: usize = 1000;

pub(crate) type NoteHandler = Arc<dyn Fn(&str) + Send + Sync>;

/// Each kind is noted once for a text.
#[derive(Clone, Copy)]
pub(crate) enum Note {
    Title,
    Padded,
    Column,
    Origin,
    Explanation,
    NoMoves,
    StrayQuote,
    LongCell,
    TooMany,
}

/// Where a value was given.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Line(u64),
    /// Outside any text, perhaps as the item of that number in a list.
    Setting(Key, Option<usize>),
}

/// Clones remember together what has been noted.
#[derive(Clone)]
pub(crate) struct Source {
    pub origin: Location,
    /// The line being read, from 1. It is 0 where there are no lines.
    pub line: u64,
    /// The setting that is being read in place of that line.
    setting: Option<(Key, Option<usize>)>,
    pub limits: Limits,
    handler: Option<NoteHandler>,
    noted: Arc<Noted>,
    skipped_rows: u64,
    /// For a trial: whether it has had something to note.
    trial: Option<Arc<AtomicBool>>,
}

#[derive(Default)]
struct Noted {
    /// A bit for each kind.
    kinds: AtomicU16,
    texts: Mutex<FxHashSet<String>>,
}

impl Source {
    pub fn new(origin: Location, handler: Option<NoteHandler>, limits: Limits) -> Self {
        let noted = Arc::default();
        Self {
            origin,
            line: 0,
            setting: None,
            limits,
            handler,
            noted,
            skipped_rows: 0,
            trial: None,
        }
    }

    /// The same text, with no notes.
    pub fn quiet(&self) -> Self {
        Self::new(self.origin.clone(), None, self.limits.clone())
    }

    /// Another text, with the same limits and handler.
    pub fn other(&self, origin: Location) -> Self {
        Self {
            trial: self.trial.clone(),
            ..Self::new(origin, self.handler.clone(), self.limits.clone())
        }
    }

    /// The same text, to read a part of it out of turn. Notes must come in order, so a trial gives
    /// none and remembers none. It only shows whether it would have.
    pub fn trial(&self, line: u64) -> Self {
        Self { line, trial: Some(Arc::default()), ..self.clone() }
    }

    pub fn has_held_back_a_note(&self) -> bool {
        self.trial.as_ref().is_some_and(|has_noted| has_noted.load(Relaxed))
    }

    /// In a trial, marks a note as held back. Gives whether this is a trial.
    fn hold_back_note(&self) -> bool {
        let Some(has_noted) = &self.trial else { return false };
        has_noted.store(true, Relaxed);
        true
    }

    pub fn go_to(&mut self, place: Place) {
        match place {
            Place::Line(line) => {
                self.line = line;
                self.setting = None;
            }
            Place::Setting(key, item) => self.setting = Some((key, item)),
        }
    }

    pub fn at(&self, line: u64) -> Location {
        let has_line = line > 0 && !self.origin.is_setting;
        Location { line: has_line.then_some(line), ..self.origin.clone() }
    }

    fn here(&self) -> Location {
        match self.setting {
            Some((key, Some(item))) => Location::setting(&format!("{}[{item}]", key.name())),
            Some((key, None)) => Location::setting(key.name()),
            None => self.at(self.line),
        }
    }

    /// Gives an error the current line or setting.
    pub fn locate(&self, error: Error) -> Error {
        error.at(self.here())
    }

    pub fn invalid(&self, why: impl Display) -> Error {
        self.locate(error!(Invalid, "{why}"))
    }

    pub fn invalid_at(&self, line: u64, why: impl Display) -> Error {
        error!(Invalid, "{why}").at(self.at(line))
    }

    pub fn has_noted(&self, kind: Note) -> bool {
        self.noted.kinds.load(Relaxed) >> kind as u8 & 1 == 1
    }

    pub fn note(&self, kind: Note, text: impl Display) {
        if !self.has_noted(kind) && !self.hold_back_note() {
            self.noted.kinds.fetch_or(1 << kind as u8, Relaxed);
            self.tell(self.here(), text);
        }
    }

    /// Gives a note that names something, such as a key, unless the same words were noted before.
    pub fn note_once(&self, text: String) {
        let mut texts = self.noted.texts.lock().unwrap_or_else(PoisonError::into_inner);
        if texts.contains(&text) {
            return;
        }
        if texts.len() == NAMING_NOTES {
            return self.note(Note::TooMany, "there are more notes like these, which are left out");
        }
        if !self.hold_back_note() {
            self.tell(self.here(), &text);
            texts.insert(text);
        }
    }

    /// Says what the codes under an unknown name are taken for.
    pub fn note_taken(&self, name: &str, key: Key) {
        let name = Quoted(name);
        self.note_once(match key {
            Key::Expected => format!("read the expected answer under {name}"),
            Key::DeadEnds => format!("read the codes under {name} as the dead ends"),
            _ => format!("read the codes under {name} as the {}", key.name()),
        });
    }

    pub fn skip_row(&mut self, line: u64, why: impl Display) {
        self.skipped_rows += 1;
        if self.skipped_rows <= LISTED_ROWS {
            self.say(line, format_args!("skipped this row: {why}"));
        }
    }

    /// Counts a skipped row if that is all it takes, as the first ones are listed already. Gives
    /// whether it did.
    pub fn skip_unlisted_row(&mut self) -> bool {
        let is_unlisted = self.skipped_rows >= LISTED_ROWS;
        self.skipped_rows += u64::from(is_unlisted);
        is_unlisted
    }

    pub fn finish(&self) {
        if self.skipped_rows > LISTED_ROWS {
            self.say(0, format_args!("skipped {} rows in all", self.skipped_rows));
        }
    }

    pub fn say(&self, line: u64, text: impl Display) {
        self.tell(self.at(line), text);
    }

    fn tell(&self, location: Location, text: impl Display) {
        if !self.hold_back_note()
            && let Some(handler) = &self.handler
        {
            handler(&format!("{location}: {text}"));
        }
    }
}
