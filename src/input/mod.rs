//! Parses puzzles and lists of codes from text. `docs/input.md` describes the formats.
//!
//! ```text
//! bytes -> text -> form -+- TOML, pasted code, UVa -> JSON -+-> PuzzleSpec -> Puzzle
//!                        +- JSON, JSON Lines ---------------+
//!                        +- list, CSV, records -> codes -> dead ends, or a stream of targets
//! ```
//!
//! ```
//! let text = r#"deadends = ["0201","0101","0102","1212","2002"], target = "0202""#;
//! let entry = lockbase::input::Reader::new().parse(text)?;
//! assert_eq!(entry.puzzle.get_deadends().count(), 5);
//! assert_eq!(entry.targets, [lockbase::Code(202)]);
//! # Ok::<(), lockbase::Error>(())
//! ```

mod asked;
mod collector;
mod columns;
mod csv;
mod declaration;
pub(crate) mod document;
mod entries;
mod even;
mod form;
mod json;
mod key_map;
mod lexer;
mod list;
mod object;
mod page;
mod pasted;
mod row_sets;
mod stream;
mod targets;
mod text;
mod translate;
mod uva;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub use crate::spec::{CodeSpec, Entry, MoveSpec, PerWheel, PuzzleSpec};
pub use crate::table::Selector;
pub(crate) use asked::{Asked, Left, Questions};
pub(crate) use csv::Dialect;
pub(crate) use key_map::KeyMap;
pub(crate) use stream::read_typed_list;

use crate::limits::Claim;
use crate::lock::Integers;
use crate::puzzle::DeadEnds;
use crate::spec::{Case, Draft, Key, Note, NoteHandler, Parser, Source, indexed};
use crate::{Code, Error, Limits, Location, Lock, Result};
use collector::Collector;
use entries::Entries;
use stream::Stream;
use text::Text;

/// The most brackets that may be open at once in TOML or pasted code.
const MAX_DEPTH: usize = 64;
/// The most bytes of a text that must be held whole.
const MAX_TEXT: usize = 1 << 30;

/// What the codes of a list or a column are wanted as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    DeadEnds,
    Allowed,
    Targets,
}

/// The format of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Detects the format from the content. Ambiguous input is an error.
    #[default]
    Auto,
    /// Like `Auto`, but every number in a plain list is read as a code.
    List,
    /// The input format of UVa problem 10067: the number of cases, and then for each case a start,
    /// a target, the number of dead ends and the dead ends. Digits are separated by spaces.
    Uva,
    /// CSV with any delimiter and standard quoting.
    Csv,
    /// Like `Csv`, but quotes are ordinary characters.
    Tsv,
    /// JSON or JSON Lines.
    Json,
    /// TOML.
    Toml,
}

impl Format {
    fn is_csv(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }
}

/// Parses puzzles and codes from plain lists, CSV, JSON, TOML and pasted source code.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Reader {
    /// Keys to apply to every puzzle. They override the input, except that dead ends are added to
    /// those of the input.
    pub spec: PuzzleSpec,
    /// If true, custom moves can only be played forward.
    pub one_way: bool,
    /// The name of the CSV column that holds the codes.
    pub column: Option<String>,
    /// The name of the CSV column that gives each row's set. The default is `set`.
    pub set_column: Option<String>,
    /// The names of keys and columns to skip.
    pub ignore: Vec<String>,
    /// The format of the input.
    pub format: Format,
    /// How a binding wants numbers to be read as codes.
    pub(crate) integers: Option<Integers>,
    /// Whether puzzles keep the order of their dead ends, on which a user's solver may depend.
    pub(crate) keeps_order: bool,
    /// The name and the text of a list of allowed codes.
    allowed: Option<Arc<(Location, Vec<u8>, Claim)>>,
    on_note: Option<NoteHandler>,
    pub(crate) limits: Limits,
}

impl Reader {
    /// Creates a reader with no overrides. Input that describes no lock gets the classic lock.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `handler` with a note whenever the reader skips input or adds leading zeros to a code.
    #[must_use]
    pub fn on_note(self, handler: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { on_note: Some(Arc::new(handler)), ..self }
    }

    /// Sets the memory limit for the input and the dead ends.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Treats every code that is not in a list or CSV file, such as a word list, as a dead end.
    /// This overrides a puzzle's `allowed` key. The file is read immediately, and its codes are
    /// checked later against each puzzle's lock.
    ///
    /// # Errors
    ///
    /// `Io` if the file cannot be read, `Invalid` for a binary format, and `Limit` for a huge file.
    pub fn allowed_from(self, path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|error| Error::io(path, error))?;
        let mut text = Text::new(file, text::PIECE, &self.source(path.into()))?;
        let bytes = text.hold(usize::MAX)?;
        let claim = self.limits.claim(bytes.len() as u64, "storing the allowed codes")?;
        Ok(Self { allowed: Some(Arc::new((path.into(), bytes.to_vec(), claim))), ..self })
    }

    /// Reads the puzzles in a file, one at a time. An unnamed puzzle is named after the file's
    /// stem. If there are several, its line number (in JSON Lines) or its position is appended.
    pub fn open(&self, path: &Path) -> impl Iterator<Item = Result<Entry>> + Send + use<'_> {
        self.open_cases(path).map(|case| case?.indexed())
    }

    /// Like [`open`](Self::open), but for locks of any size.
    #[doc(hidden)]
    pub fn open_cases(&self, path: &Path) -> impl Iterator<Item = Result<Case>> + Send + use<'_> {
        let opened = File::open(path).map_err(|error| Error::io(path, error));
        Entries::new(self, path.display().to_string(), opened)
    }

    /// Reads the puzzles in a stream. `name` stands in for a file name in errors and in puzzle
    /// names.
    pub fn read<'a, R: Read + Send + 'a>(
        &'a self,
        name: &str,
        stream: R,
    ) -> impl Iterator<Item = Result<Entry>> + Send + use<'a, R> {
        self.read_cases(name, stream).map(|case| case?.indexed())
    }

    /// Like [`read`](Self::read), but for locks of any size.
    #[doc(hidden)]
    pub fn read_cases<'a, R: Read + Send + 'a>(
        &'a self,
        name: &str,
        stream: R,
    ) -> impl Iterator<Item = Result<Case>> + Send + use<'a, R> {
        Entries::new(self, name.to_owned(), Ok(stream))
    }

    /// Parses one puzzle from a string in any format. Its name is `puzzle`, unless the string has a
    /// `name` key.
    ///
    /// # Errors
    ///
    /// `Invalid`, with the line, if the text is malformed or ambiguous, or has more than one
    /// puzzle. `Limit` if it is too large.
    pub fn parse(&self, text: &str) -> Result<Entry> {
        let mut entries = self.read("puzzle", text.as_bytes());
        let entry = entries.next().ok_or_else(|| error!(Invalid, "there is no puzzle"))?;
        ensure!(entries.next().is_none(), Invalid, "the text holds more than one puzzle");
        entry
    }

    /// Builds the puzzle that `spec` describes, applying this reader's overrides and limits.
    ///
    /// # Errors
    ///
    /// The errors of [`PuzzleSpec::build`].
    pub fn build(&self, spec: PuzzleSpec) -> Result<Entry> {
        self.build_case(spec)?.indexed()
    }

    /// Like [`build`](Self::build), but for locks of any size.
    #[doc(hidden)]
    pub fn build_case(&self, spec: PuzzleSpec) -> Result<Case> {
        self.draft(spec, self.source(Location::setting("puzzle")), None)?.finish()
    }

    /// Returns the puzzle of a [built-in table](crate::builtin), applying this reader's start,
    /// goals and dead ends.
    ///
    /// # Errors
    ///
    /// `NotFound` for an unknown name. `Invalid` if the reader overrides the lock, or if the
    /// reader's codes do not fit the built-in lock.
    pub fn builtin(&self, name: &str) -> Result<Entry> {
        let changes_lock = self.spec.describes_lock() || self.one_way;
        ensure!(
            !changes_lock,
            Invalid,
            "a built-in table has its own lock, which cannot be changed"
        );
        let json = crate::builtin(name)?.table()?.to_puzzle()?.to_json();
        let entry =
            self.build(serde_json::from_str(&json).expect("a puzzle's JSON describes it"))?;
        Ok(Entry { location: Location::named(format!("builtin:{name}")), ..entry })
    }

    /// Parses one code, restoring any lost leading zeros. Errors and notes give `name` as the
    /// location.
    ///
    /// # Errors
    ///
    /// `Invalid` if the text is not a code.
    pub fn code(&self, lock: Lock<'_>, name: &str, text: &str) -> Result<Code> {
        Parser::of(lock, true).code(text.trim(), &self.source(Location::named(name)))
    }

    fn source(&self, origin: Location) -> Source {
        let mut source = Source::new(origin, self.on_note.clone(), self.limits.clone());
        source.integers = self.integers;
        source
    }

    fn ignores(&self, name: &str) -> bool {
        self.ignore.iter().any(|ignored| columns::is_same_name(ignored, name))
    }

    pub(crate) fn gives_allowed(&self) -> bool {
        self.allowed.is_some() || self.spec.allowed.is_some()
    }

    /// The parser for a text that describes no lock. `None` if the reader's own lock has no indexes.
    fn parser(&self) -> Result<Option<Arc<Parser>>> {
        let PuzzleSpec { wheels, positions, labels, moves, grid, .. } = self.spec.clone();
        let spec = PuzzleSpec { wheels, positions, labels, moves, grid, ..PuzzleSpec::default() };
        let mut source = Source::new(Location::setting("wheels"), None, self.limits.clone());
        let lock = spec.lock(false, &mut source)?;
        let lock = lock.has_indexes().then(|| indexed(&lock, &mut source)).transpose()?;
        Ok(lock.map(|lock| Parser::of(lock.as_lock(), true)))
    }

    /// Begins a puzzle with any dead ends that are read already, and adds the reader's own lists.
    fn draft(
        &self,
        spec: PuzzleSpec,
        source: Source,
        dead: Option<DeadEnds>,
    ) -> Result<Case<Draft>> {
        let mut case = Draft::new(spec, self, source)?;
        if let Some(dead) = dead {
            case.draft()?.dead = dead;
        }
        let Case::Indexed(draft) = &mut case else { return Ok(case) };
        let key_lines = std::mem::take(&mut draft.source.key_lines);
        draft.add_all(Key::DeadEnds, &self.spec.deadends)?;
        draft.add_all(Key::Allowed, self.spec.allowed.as_deref().unwrap_or_default())?;
        draft.source.key_lines = key_lines;
        if let Some((origin, text, _)) = self.allowed.as_deref() {
            let format = if self.format == Format::List { Format::List } else { Format::Auto };
            let reader = Self { ignore: self.ignore.clone(), format, ..Self::new() };
            let on_note = self.on_note.clone().filter(|_| draft.source.is_first(Note::AllowedFile));
            let source = Source::new(origin.clone(), on_note, self.limits.clone());
            let out = Collector::new(&reader, Role::Allowed, draft.parser.clone(), source);
            Stream::open(&text[..], out)?.fill(draft.set(Key::Allowed))?;
        }
        Ok(case)
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
