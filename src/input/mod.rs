//! Lists and puzzles from text, as people write them. `docs/input.md` describes the forms.
//!
//! ```
//! let text = r#"deadends = ["0201","0101","0102","1212","2002"], target = "0202""#;
//! let entry = lockbase::input::Reader::new().parse(text)?;
//! assert_eq!(entry.puzzle.get_deadends().count(), 5);
//! assert_eq!(entry.targets, [lockbase::Code(202)]);
//! # Ok::<(), lockbase::Error>(())
//! ```

mod detect;
mod document;
mod entries;
mod found;
mod free;
mod list;
mod row_sets;
mod rows;
mod table;
mod targets;
mod text;
mod uva;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub use rows::{Row, Rows};
pub use targets::{Batch, Targets};

use crate::{Code, Error, Flaw, Limits, Location, Lock, Puzzle, Result};
use document::Settings;
use entries::Entries;
use found::{Case, Found, Purpose};
use free::{Free, Trust};
use list::{Body, List};
use table::Wanted;
use text::{Lines, NoteHandler, Source, Words};

/// A puzzle, and any codes that its text asks about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The codes named as `target`.
    pub targets: Vec<Code>,
    /// The answers that the text expects, in order, with `None` for -1.
    pub expected: Vec<Option<u32>>,
    /// Where it is in the text.
    pub location: Location,
}

impl Entry {
    /// What is wrong with making a table of this entry, if anything is.
    pub fn flaw(&self) -> Option<Flaw> {
        (!self.targets.is_empty()).then_some(Flaw::IgnoredTarget)
    }

    /// The puzzle, counting to what a player is to reach: its goals, or else the targets, or else
    /// its start.
    ///
    /// # Errors
    ///
    /// `Invalid` if a target is outside the lock.
    pub fn into_game(self) -> Result<Puzzle> {
        let Self { puzzle, targets, .. } = self;
        if puzzle.setup().has_goals() {
            Ok(puzzle)
        } else if !targets.is_empty() {
            puzzle.goal_codes(targets)
        } else if puzzle.lock().has_one_way_moves() {
            // Only with these does the way back differ from the way out.
            let start = puzzle.get_start();
            puzzle.goal_codes([start])
        } else {
            Ok(puzzle)
        }
    }

    /// The codes to answer for: the targets, or else the start of a puzzle with goals.
    pub fn questions(&self) -> Vec<Code> {
        match self.targets.is_empty() && self.puzzle.setup().has_goals() {
            true => vec![self.puzzle.get_start()],
            false => self.targets.clone(),
        }
    }
}

/// How a text is to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// By its content. What could mean two things is an error.
    #[default]
    Auto,
    /// The same, but every value of free text that has no name is a dead end.
    List,
    /// As the input of UVa 10067: a count of cases, and for each a start, a target, a count and
    /// the dead ends, with spaces between the digits.
    Uva,
}

/// Reads lists of codes, tables, and puzzles in TOML or JSON. Its fields win over what a text says.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Reader {
    /// The number of wheels.
    pub wheels: Option<usize>,
    /// The positions on every wheel, up to 36, labelled 0-9 then A-Z.
    pub positions: Option<usize>,
    /// The labels of every wheel.
    pub labels: Option<String>,
    /// Whether the wheels wrap.
    pub wrap: Option<bool>,
    /// The offsets of each of the lock's own moves, unless this is empty.
    pub moves: Vec<Vec<i32>>,
    /// Whether the lock's own moves can only be played forward.
    pub one_way: bool,
    /// The start.
    pub start: Option<String>,
    /// Lists of goals, with commas and `*`, unless this is empty.
    pub goals: Vec<String>,
    /// Lists of dead ends to add to those of the text.
    pub deadends: Vec<String>,
    /// The heading of the column that holds the codes.
    pub column: Option<String>,
    /// The heading of the column that names each row's set, if that is not `set`.
    pub set_column: Option<String>,
    /// How to read the text.
    pub format: Format,
    on_note: Option<NoteHandler>,
    pub(crate) limits: Limits,
}

impl Reader {
    /// A reader that takes everything from the text, and by default the classic lock.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells `handler` whenever text is skipped or a code is padded.
    #[must_use]
    pub fn on_note(self, handler: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { on_note: Some(Arc::new(handler)), ..self }
    }

    /// Holds text and dead ends within these limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The puzzles in a file, one at a time. One with no name is named by the file's stem, and
    /// among several also by its line in JSON Lines, or else by its number.
    pub fn open(&self, path: &Path) -> impl Iterator<Item = Result<Entry>> + Send + use<'_> {
        let opened = File::open(path).map_err(|error| Error::io(path, error));
        self.entries(path.display().to_string(), opened)
    }

    /// The puzzles in a stream. `name` serves as a file's name would.
    pub fn read<'a, R: Read + Send + 'a>(
        &'a self,
        name: &str,
        stream: R,
    ) -> impl Iterator<Item = Result<Entry>> + Send + use<'a, R> {
        self.entries(name.to_owned(), Ok(stream))
    }

    /// The one puzzle in a text: a list, or TOML, or a JSON object. It is named `puzzle`, unless
    /// it names itself.
    ///
    /// # Errors
    ///
    /// `Invalid`, with the line, for a text that is wrong, ambiguous or more than one puzzle.
    /// `Limit` for one that is too large.
    pub fn parse(&self, text: &str) -> Result<Entry> {
        let mut entries = self.read("puzzle", text.as_bytes());
        let entry = entries.next().ok_or_else(|| error!(Invalid, "there is no puzzle"))?;
        ensure!(entries.next().is_none(), Invalid, "the text holds more than one puzzle");
        entry
    }

    /// Adds this reader's dead ends to a puzzle, whose lock it leaves alone.
    ///
    /// # Errors
    ///
    /// `Invalid` if they cannot be read, and `Limit` if they are too many.
    pub fn add_deadends(&self, puzzle: Puzzle) -> Result<Puzzle> {
        let puzzle = if puzzle.dead().count() == 0 && !self.deadends.is_empty() {
            puzzle.within(&self.limits)
        } else {
            puzzle
        };
        self.deadends.iter().try_fold(puzzle, |puzzle, text| {
            puzzle.edit_deadends(|lock, dead| {
                let mut source = self.source(Location::setting("deadends"));
                let mut case = Case::new(lock, &source);
                std::mem::swap(&mut case.dead, dead);
                let free = Free::new(if self.format == Format::List {
                    Trust::List
                } else {
                    Trust::Column
                });
                let mut list = List::new(
                    Words::new(lock),
                    Body::Free(free.into()),
                    Found::new(Purpose::DeadEnds, case),
                );
                let case =
                    list.next_case(&mut Lines::new(text.as_bytes(), &source)?, &mut source)?;
                let case = case.filter(|case| !case.has_question() && case.start.is_none());
                *dead = case
                    .ok_or_else(|| source.invalid("this takes dead ends and nothing else"))?
                    .dead;
                Ok(())
            })
        })
    }

    /// The puzzle of a [built-in table](crate::builtin), with this reader's start, goals and dead ends.
    ///
    /// # Errors
    ///
    /// `NotFound` for an unknown name. `Invalid` if the reader describes a lock, or its codes do
    /// not fit the table's.
    pub fn builtin(&self, name: &str) -> Result<Entry> {
        let lock = Settings { has_start: false, has_goals: false, ..self.settings() };
        ensure!(
            lock == Settings::default(),
            Invalid,
            "a built-in table has its own lock, which cannot be changed"
        );
        let puzzle = self.adjust(crate::builtin(name)?.table()?.to_puzzle()?)?;
        let location = Location::named(format!("builtin:{name}"));
        Ok(Entry { puzzle, targets: Vec::new(), expected: Vec::new(), location })
    }

    /// Gives a puzzle this reader's start, goals and dead ends.
    fn adjust(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        if self.one_way && puzzle.lock().has_default_moves() {
            return Err(error!(Invalid, "the lock has no moves of its own")
                .at(Location::setting("one_way")));
        }
        if let Some(start) = &self.start {
            let start = self.setting_code(puzzle.lock(), "start", start)?;
            puzzle = puzzle.start_code(start)?;
        }
        if !self.goals.is_empty() {
            let (words, mut source) =
                (Words::new(puzzle.lock()), self.source(Location::setting("goals")));
            let mut goals = Vec::new();
            for list in &self.goals {
                words.add_goals(list, &mut goals, &mut source)?;
            }
            if goals.is_empty() {
                return Err(source.invalid("there is no code here"));
            }
            puzzle = puzzle.goal_codes(goals).map_err(|error| source.locate(error))?;
        }
        self.add_deadends(puzzle)
    }

    /// One code, by the rules for a code in a list. `name` says in messages where it was typed.
    ///
    /// # Errors
    ///
    /// `Invalid` if the text is not a code.
    pub fn code(&self, lock: Lock<'_>, name: &str, text: &str) -> Result<Code> {
        Words::new(lock).code(text, &mut self.source(Location::named(name)))
    }

    /// One code that a field holds.
    pub(crate) fn setting_code(&self, lock: Lock<'_>, field: &str, text: &str) -> Result<Code> {
        Words::new(lock).code(text, &mut self.source(Location::setting(field)))
    }

    fn source(&self, origin: Location) -> Source {
        Source::new(origin, self.on_note.clone(), self.limits.clone())
    }

    fn settings(&self) -> Settings<'_> {
        Settings {
            wheels: self.wheels,
            positions: self.positions,
            labels: self.labels.as_deref(),
            wrap: self.wrap,
            moves: &self.moves,
            one_way: self.one_way,
            has_start: self.start.is_some(),
            has_goals: !self.goals.is_empty(),
        }
    }

    fn wanted(&self, purpose: Purpose) -> Wanted {
        let key = self.set_column.clone().unwrap_or_else(|| "set".into());
        let has_sets = purpose == Purpose::DeadEnds;
        let keys = if has_sets { vec![key] } else { Vec::new() };
        Wanted {
            purpose,
            column: self.column.clone(),
            keys,
            needs_key: has_sets && self.set_column.is_some(),
        }
    }

    pub(crate) fn note(&self, text: &str) {
        if let Some(handler) = &self.on_note {
            handler(text);
        }
    }

    /// The codes to ask about in a stream of any length.
    ///
    /// # Errors
    ///
    /// `Io` if the stream cannot be read.
    pub fn targets<'a>(
        &self,
        lock: Lock<'a>,
        name: &str,
        stream: impl Read + Send + 'a,
    ) -> Result<Targets<'a>> {
        let source = self.source(Location::named(name));
        Ok(Targets::new(Lines::new(stream, &source)?, lock, self.wanted(Purpose::Targets), source))
    }

    /// The entries of a stream, which end at the first error.
    fn entries<'a>(
        &'a self,
        name: String,
        stream: Result<impl Read + Send + 'a>,
    ) -> impl Iterator<Item = Result<Entry>> + Send + 'a {
        let mut state = Some(stream.and_then(|stream| Entries::new(self, name, stream)));
        std::iter::from_fn(move || {
            let entry = state.take()?.and_then(|mut entries| {
                let entry = entries.next()?;
                state = entry.is_some().then_some(Ok(entries));
                Ok(entry)
            });
            entry.transpose()
        })
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
