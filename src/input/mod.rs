//! Lists and puzzles from text, as people write them. `docs/input.md` describes the forms.
//!
//! A text is a document if it is valid JSON or TOML, a table if it has a row of headings, and
//! otherwise free text. Each fills in a [`PuzzleSpec`], as a program can too.
//!
//! ```
//! let text = r#"deadends = ["0201","0101","0102","1212","2002"], target = "0202""#;
//! let entry = lockbase::input::Reader::new().parse(text)?;
//! assert_eq!(entry.puzzle.get_deadends().count(), 5);
//! assert_eq!(entry.targets, [lockbase::Code(202)]);
//! # Ok::<(), lockbase::Error>(())
//! ```

mod asked;
mod dialect;
mod document;
mod echo;
mod entries;
mod even;
mod flags;
mod found;
mod free;
mod key_map;
mod lines;
mod list;
mod row_sets;
mod rows;
mod table;
mod targets;
mod top;
mod uva;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub use crate::analysis::Selector;
pub use crate::spec::{CodeSpec, Draft, Entry, Key, MoveSpec, PerWheel, PuzzleSpec};
pub(crate) use asked::{Asked, Left, Questions};
pub(crate) use dialect::Dialect;
#[cfg(feature = "generate")]
pub(crate) use key_map::KeyMap;
pub(crate) use list::read_deadends;
pub use rows::{Row, Rows};
pub use targets::{Batch, Targets};

use crate::spec::{NoteHandler, Source, Words};
use crate::{Code, Error, Limits, Location, Lock, Puzzle, Result};
use entries::Entries;
use flags::Flags;

/// The most brackets that may be open at once.
const MAX_DEPTH: usize = 64;

/// The item of an iterator that has exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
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
    /// Whether a move played any number of times at once is one turn.
    pub any_amount: bool,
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
    pub(crate) on_note: Option<NoteHandler>,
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
        Entries::new(self, path.display().to_string(), opened)
    }

    /// The puzzles in a stream. `name` serves as a file's name would.
    pub fn read<'a, R: Read + Send + 'a>(
        &'a self,
        name: &str,
        stream: R,
    ) -> impl Iterator<Item = Result<Entry>> + Send + use<'a, R> {
        Entries::new(self, name.to_owned(), Ok(stream))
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

    /// The puzzle of a description, with this reader's fields, notes and limits.
    ///
    /// # Errors
    ///
    /// As [`PuzzleSpec::build`].
    pub fn build(&self, spec: PuzzleSpec) -> Result<Entry> {
        self.draft(spec)?.finish()
    }

    /// The same, but its lists may still grow.
    ///
    /// # Errors
    ///
    /// As [`PuzzleSpec::build`].
    #[doc(hidden)]
    pub fn draft(&self, spec: PuzzleSpec) -> Result<Draft> {
        let source = self.source(Location::setting("puzzle"));
        let mut draft = spec.under(&self.spec()).draft(source.clone())?;
        read_deadends(&self.deadends, self.format, &draft.words, &mut draft.dead, &source)?;
        Ok(draft)
    }

    /// Adds this reader's dead ends to a puzzle, whose lock it leaves alone.
    ///
    /// # Errors
    ///
    /// `Invalid` if they cannot be read, and `Limit` if they are too many.
    pub fn add_deadends(&self, puzzle: Puzzle) -> Result<Puzzle> {
        self.selector(None).add_deadends(puzzle)
    }

    /// The puzzle of a [built-in table](crate::builtin), with this reader's start, goals and dead
    /// ends.
    ///
    /// # Errors
    ///
    /// `NotFound` for an unknown name. `Invalid` if the reader describes a lock, or its codes do
    /// not fit the table's.
    pub fn builtin(&self, name: &str) -> Result<Entry> {
        let changes_lock = self.spec().describes_lock() || self.one_way;
        ensure!(
            !changes_lock,
            Invalid,
            "a built-in table has its own lock, which cannot be changed"
        );
        let entry = self.build(PuzzleSpec::of(&crate::builtin(name)?.table()?.to_puzzle()?))?;
        Ok(Entry { location: Location::named(format!("builtin:{name}")), ..entry })
    }

    /// One code, by the rules for a code in a list. `name` says in messages where it was typed.
    ///
    /// # Errors
    ///
    /// `Invalid` if the text is not a code.
    pub fn code(&self, lock: Lock<'_>, name: &str, text: &str) -> Result<Code> {
        Words::new(lock).code(text, &self.source(Location::named(name)))
    }

    fn source(&self, origin: Location) -> Source {
        Source::new(origin, self.on_note.clone(), self.limits.clone())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
