//! Parses the values from a list, a CSV file or a JSON record into codes, each with its set.

use std::sync::Arc;

use super::asked::{Asked, Numbers};
use super::columns::Columns;
use super::key_map::KeyMap;
use super::row_sets::RowSets;
use super::{Reader, Role};
use crate::error::Quoted;
use crate::limits::Claim;
use crate::spec::{Case, Note, Parser, Source};
use crate::{Advice, Code, Error, ErrorKind, Result};

/// This many skipped rows are noted with their lines, and the rest are counted.
const NOTED_ROWS: u64 = 20;
/// The memory of a puzzle, apart from its dead ends.
const PUZZLE_BYTES: u64 = 1024;
const HOLDING: &str = "storing these sets";

/// [`Parser::code`] or [`Parser::cell`].
type Read = fn(&Parser, &str, &Source) -> Result<Code>;

/// What the names in a column of sets refer to.
pub(super) enum SetLookup {
    /// Nothing, so such a column is an error.
    None,
    /// One table, which has this name. A column of starts makes this `Starts`, unless `starts` says why not.
    Only { name: String, starts: Result<()> },
    /// The starts from which to count.
    Starts,
    /// The sets of a table file.
    OfFile(Box<RowSets>),
    /// New sets, which are numbered as they come up. Each has its name and its first line.
    New(KeyMap<u32>, Vec<(String, u64)>),
}

pub(super) struct Collector {
    pub reader: Reader,
    pub role: Role,
    pub parser: Arc<Parser>,
    pub source: Source,
    pub sets: SetLookup,
    /// The headings of the columns to add, if the rows are to be printed back.
    pub added: Option<Vec<&'static str>>,
    /// The current batch, which is full at about `most` items.
    pub asked: Asked,
    pub most: usize,
    /// The batch's patterns, each with its set and its line.
    pub patterns: Vec<(String, u32, u64)>,
    /// The batch's puzzles, if the text holds those in place of codes.
    pub entries: Vec<Case>,
    /// For those puzzles, and for the names of new sets.
    claim: Claim,
    skipped_rows: u64,
    /// Whether a header, a record or a puzzle has been read.
    pub has_begun: bool,
}

impl Collector {
    pub fn new(reader: &Reader, role: Role, parser: Arc<Parser>, source: Source) -> Self {
        Self {
            reader: reader.clone(),
            claim: source.limits.empty_claim(),
            role,
            parser,
            source,
            sets: SetLookup::None,
            added: None,
            asked: Asked::default(),
            most: 0,
            patterns: Vec::new(),
            entries: Vec::new(),
            skipped_rows: 0,
            has_begun: false,
        }
    }

    /// Takes note of the columns of a header or a record.
    pub fn obey(&mut self, columns: Columns) -> Result<()> {
        if columns.has_starts && !matches!(self.sets, SetLookup::Starts) {
            ensure!(
                !self.has_begun,
                Invalid,
                "this record has a start, and an earlier one has none"
            );
            self.sets = SetLookup::Starts;
        }
        self.has_begun = true;
        Ok(())
    }

    /// How many more items the batch takes.
    #[inline]
    pub fn room(&self) -> usize {
        let held = self.asked.codes.len() + self.asked.bad_targets.len() + self.patterns.len();
        if self.entries.is_empty() { self.most.saturating_sub(held) } else { 0 }
    }

    /// The fast path of [`add`](Self::add), for a plain code of a known set. For any other row
    /// it adds nothing and returns `false`.
    #[inline(always)]
    pub fn add_quickly(&mut self, set: Option<&[u8]>, word: &[u8], may_pad: bool) -> bool {
        let (numbers, parser) = match (&self.sets, set) {
            (SetLookup::OfFile(_) | SetLookup::Starts, None) => return false,
            (SetLookup::Starts, Some(start)) => {
                let pair = self.parser.quick(start, may_pad).zip(self.parser.quick(word, may_pad));
                return pair.map(|(start, code)| self.asked.add_pair(start, code)).is_some();
            }
            (_, None) => (None, &*self.parser),
            (SetLookup::Only { name, .. }, Some(set)) if name.as_bytes() == set => {
                (None, &*self.parser)
            }
            (SetLookup::OfFile(sets), Some(set))
                if let Some((numbers, parser)) = sets.known(set) =>
            {
                (Some(numbers), parser)
            }
            (SetLookup::New(numbers, _), Some(set)) if let Some(set) = numbers.get(set) => {
                (Some(Numbers { set, lock: 0 }), &*self.parser)
            }
            _ => return false,
        };
        parser.quick(word, may_pad).map(|code| self.asked.add(code, numbers)).is_some()
    }

    /// Adds a pattern, a missing value, or a code, which `read` parses.
    pub fn add(&mut self, set: Option<&str>, word: &str, read: Read) -> Result<()> {
        let may_pad = self.source.has_noted(Note::Padded);
        if self.add_quickly(set.map(str::as_bytes), word.as_bytes(), may_pad) {
            return Ok(());
        }
        // An empty cell still begins a new set.
        if word.is_empty() && (self.role == Role::Targets || set == Some("")) {
            self.skip_row();
            return Ok(());
        }
        let (numbers, parser) = self.set_named(set)?;
        if ["", "NA", "null", "NULL"].contains(&word) && parser.lock().parse(word).is_err() {
            self.skip_row();
        } else if word.contains('*') && self.role != Role::Targets {
            let set = numbers.unwrap_or_default().set;
            self.patterns.push((word.to_owned(), set, self.source.line));
        } else if let SetLookup::Starts = self.sets {
            let start = set.filter(|start| !start.is_empty());
            let start = start.ok_or_else(|| error!(Invalid, "this row has no start"))?;
            self.asked
                .add_pair(parser.cell(start, &self.source)?, read(&parser, word, &self.source)?);
        } else {
            self.asked.add(read(&parser, word, &self.source)?, numbers);
        }
        Ok(())
    }

    /// Finds a row's set, and the parser for its lock.
    fn set_named(&mut self, name: Option<&str>) -> Result<(Option<Numbers>, Arc<Parser>)> {
        let numbers = match (&mut self.sets, name) {
            (SetLookup::OfFile(sets), Some(name)) => {
                let (numbers, parser) = sets.find(name)?;
                return Ok((Some(numbers), parser));
            }
            (SetLookup::OfFile(_), None) | (SetLookup::New(..), Some("")) => {
                return Err(error!(Invalid, "this row names no set"));
            }
            (SetLookup::Only { name: only, .. }, Some(name)) if only != name => {
                let [name, only] = [name, only].map(Quoted);
                let error = error!(
                    NotFound,
                    "this row names the set {name}, but the query uses the set {only}"
                );
                return Err(error.advise(Advice::Ignore));
            }
            (SetLookup::New(numbers, names), Some(name)) => {
                let set = numbers.get(name.as_bytes()).unwrap_or(names.len() as u32);
                if set as usize == names.len() {
                    self.claim.grow_by(PUZZLE_BYTES + 2 * name.len() as u64, HOLDING)?;
                    numbers.insert(name.as_bytes(), set);
                    names.push((name.to_owned(), self.source.line));
                }
                Some(Numbers { set, lock: 0 })
            }
            _ => None,
        };
        Ok((numbers, self.parser.clone()))
    }

    pub fn hold(&mut self, entry: Case) -> Result<()> {
        self.entries.push(entry);
        self.claim.require(self.entries.len() as u64 * PUZZLE_BYTES, HOLDING)
    }

    /// Records a bad target, since the stream can go on after it. Any other error is returned.
    pub fn fail(&mut self, error: Error) -> Result<()> {
        let error = self.source.locate(error);
        let is_bad_line = matches!(error.kind(), ErrorKind::Invalid | ErrorKind::NotFound);
        if self.role != Role::Targets || !is_bad_line {
            return Err(error);
        }
        self.asked.fail(error);
        Ok(())
    }

    fn skip_row(&mut self) {
        // A row that is printed back needs no note.
        self.skipped_rows += u64::from(self.added.is_none());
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
