//! Turns the words that a list, a CSV file or a record holds into codes, each with its set.

use std::sync::Arc;

use super::Role;
use super::asked::{Asked, Numbers};
use super::key_map::KeyMap;
use super::row_sets::RowSets;
use crate::error::Quoted;
use crate::limits::Claim;
use crate::spec::{Entry, Note, Parser, Source, without_marks};
use crate::{Error, ErrorKind, Result};

/// This many skipped rows are noted with their lines, and the rest are counted.
const NOTED_ROWS: u64 = 20;

/// The memory of a puzzle, apart from its dead ends.
const PUZZLE_BYTES: u64 = 1024;

/// What the names in a column of sets refer to.
pub(super) enum Sets {
    /// Nothing, so such a column is an error.
    None,
    /// One table, which has this name.
    Only(String),
    /// The sets of a table file.
    OfFile(Box<RowSets>),
    /// New sets, which are numbered as they come up. Each has its name and its first line.
    New(KeyMap<u32>, Vec<(String, u64)>),
}

pub(super) struct Collector {
    pub role: Role,
    pub parser: Arc<Parser>,
    pub source: Source,
    pub sets: Sets,
    /// The current batch, which is full at about `most` items.
    pub asked: Asked,
    pub most: usize,
    /// The batch's patterns, each with its set and its line.
    pub patterns: Vec<(String, u32, u64)>,
    /// The batch's puzzles, if the text holds those in place of codes.
    pub entries: Vec<Entry>,
    /// For those puzzles, and for the names of new sets.
    pub claim: Claim,
    skipped_rows: u64,
    /// Whether rows with no code are printed back, and so need no note.
    pub is_echoed: bool,
}

impl Collector {
    pub fn new(role: Role, parser: Arc<Parser>, sets: Sets, source: Source) -> Self {
        let (asked, patterns, entries) = Default::default();
        let claim = source.limits.empty_claim();
        Self {
            role,
            parser,
            source,
            sets,
            claim,
            asked,
            most: 0,
            patterns,
            entries,
            skipped_rows: 0,
            is_echoed: false,
        }
    }

    /// How many more items the batch takes.
    #[inline]
    pub fn room(&self) -> usize {
        let held = self.asked.codes.len() + self.asked.faults.len() + self.patterns.len();
        if self.entries.is_empty() { self.most.saturating_sub(held) } else { 0 }
    }

    /// The fast path of [`add`](Self::add), for a plain code of a known set. It returns `false`, and
    /// adds nothing, for any other row.
    #[inline(always)]
    pub fn add_quickly(&mut self, set: Option<&[u8]>, word: &[u8], may_pad: bool) -> bool {
        let (numbers, parser) = match (&self.sets, set) {
            (_, None) => (None, &*self.parser),
            (Sets::Only(name), Some(set)) if name.as_bytes() == set => (None, &*self.parser),
            (Sets::OfFile(sets), Some(set)) if let Some((numbers, parser)) = sets.known(set) => {
                (Some(numbers), parser)
            }
            (Sets::New(numbers, _), Some(set)) if let Some(set) = numbers.get(set) => {
                (Some(Numbers { set, lock: 0 }), &*self.parser)
            }
            _ => return false,
        };
        parser.quick(word, may_pad).map(|code| self.asked.add(code, numbers)).is_some()
    }

    /// Adds a code, a pattern or a missing value.
    pub fn add(&mut self, word: &str) -> Result<()> {
        self.add_as(None, word, false)
    }

    /// Like [`add`](Self::add), for a cell that a program may have written as a float.
    pub fn add_cell(&mut self, set: Option<&str>, cell: &str) -> Result<()> {
        self.add_as(set, without_marks(cell), true)
    }

    fn add_as(&mut self, set: Option<&str>, word: &str, is_cell: bool) -> Result<()> {
        if self.add_quickly(
            set.map(str::as_bytes),
            word.as_bytes(),
            self.source.has_noted(Note::Padded),
        ) {
            return Ok(());
        }
        let is_missing = ["", "NA", "null", "NULL"].contains(&word);
        if word.is_empty() && (self.role == Role::Targets || set == Some("")) {
            self.skip_row();
            return Ok(());
        }
        let (numbers, parser) = self.set_named(set).map_err(|error| self.source.locate(error))?;
        if is_missing && parser.quick(word.as_bytes(), false).is_none() {
            self.skip_row();
        } else if word.contains('*') && self.role != Role::Targets {
            self.patterns.push((
                word.to_owned(),
                numbers.unwrap_or_default().set,
                self.source.line,
            ));
        } else {
            let read = if is_cell { Parser::cell } else { Parser::code };
            self.asked.add(read(&parser, word, &self.source)?, numbers);
        }
        Ok(())
    }

    /// Finds a row's set, and the parser for its lock.
    fn set_named(&mut self, name: Option<&str>) -> Result<(Option<Numbers>, Arc<Parser>)> {
        let numbers = match (&mut self.sets, name) {
            (Sets::OfFile(sets), Some(name)) => {
                return sets
                    .find(name, &self.source)
                    .map(|(numbers, parser)| (Some(numbers), parser));
            }
            (Sets::OfFile(_), None) | (Sets::New(..), Some("")) => {
                return Err(error!(Invalid, "this row names no set"));
            }
            (Sets::Only(only), Some(name)) if only != name => {
                let error = error!(
                    NotFound,
                    "this row is for the set {}, and the table is {}",
                    Quoted(name),
                    Quoted(only)
                );
                return Err(error.advise(crate::Advice::Ignore));
            }
            (Sets::New(numbers, names), Some(name)) => {
                let set = numbers.get(name.as_bytes()).unwrap_or(names.len() as u32);
                if set as usize == names.len() {
                    self.claim
                        .grow_by(PUZZLE_BYTES + 2 * name.len() as u64, "holding these sets")?;
                    numbers.insert(name.as_bytes(), set);
                    names.push((name.to_owned(), self.source.line));
                }
                Some(Numbers { set, lock: 0 })
            }
            _ => None,
        };
        Ok((numbers, self.parser.clone()))
    }

    pub fn hold(&mut self, entry: Entry) -> Result<()> {
        self.entries.push(entry);
        self.claim.require(self.entries.len() as u64 * PUZZLE_BYTES, "holding these puzzles")
    }

    /// Records a bad target, since the stream can go on after it. Any other error is returned.
    pub fn fail(&mut self, error: Error) -> Result<()> {
        let error = self.source.locate(error);
        if self.role != Role::Targets
            || !matches!(error.kind(), ErrorKind::Invalid | ErrorKind::NotFound)
        {
            return Err(error);
        }
        self.asked.fail(error);
        Ok(())
    }

    fn skip_row(&mut self) {
        self.skipped_rows += u64::from(!self.is_echoed);
        if (1..=NOTED_ROWS).contains(&self.skipped_rows) {
            self.source.note("skipped this row, which has no code");
        }
    }

    pub fn note_skipped_rows(&self) {
        if self.skipped_rows > NOTED_ROWS {
            self.source.note(format_args!("skipped {} rows in all", self.skipped_rows));
        }
    }
}
