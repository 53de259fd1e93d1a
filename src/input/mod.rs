//! Lists and puzzles from text, as people write them. `docs/input.md` describes the forms.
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

/// The form of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Chosen from the content. What could mean two things is an error.
    #[default]
    Auto,
    /// Like `Auto`, but every number of a list is a code.
    List,
    /// The input of UVa 10067: a count of cases, and for each a start, a target, a count and the
    /// dead ends, with spaces between the digits.
    Uva,
    /// CSV with any delimiter, whose quotes are all trusted.
    Csv,
    /// TSV, or CSV with any delimiter, in which a quote is ordinary text.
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

/// Reads lists of codes, CSV files, pasted code, and puzzles in TOML or JSON.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Reader {
    /// Keys for every puzzle. They win over the text, except that dead ends are added to its own.
    pub spec: PuzzleSpec,
    /// Whether the lock's own moves can only be played forward.
    pub one_way: bool,
    /// The heading of the column that holds the codes.
    pub column: Option<String>,
    /// The heading of the column that names each row's set, if that is not `set`.
    pub set_column: Option<String>,
    /// The names of keys and columns to skip.
    pub ignore: Vec<String>,
    /// The form of the text.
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

    /// Allows only the codes in a list or a CSV file, such as a word list, in place of a puzzle's
    /// own `allowed`. The file is read now, and its codes are checked against each puzzle's lock.
    ///
    /// # Errors
    ///
    /// `Io` if the file cannot be read, `Invalid` for a binary format, and `Limit` for a huge file.
    pub fn allowed_from(self, path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|error| Error::io(path, error))?;
        let mut text = Text::new(file, text::PIECE, &self.source(path.into()))?;
        let bytes = text.hold(usize::MAX)?;
        let claim = self.limits.claim(bytes.len() as u64, "holding the allowed codes")?;
        Ok(Self { allowed: Some(Arc::new((path.into(), bytes.to_vec(), claim))), ..self })
    }

    /// The puzzles in a file, one at a time. One with no name is named by the file's stem, and
    /// among several also by its line in JSON Lines, or else by its number.
    pub fn open(&self, path: &Path) -> impl Iterator<Item = Result<Entry>> + Send + use<'_> {
        self.open_cases(path).map(|case| case?.indexed())
    }

    /// Like [`open`](Self::open), but for locks of any size.
    #[doc(hidden)]
    pub fn open_cases(&self, path: &Path) -> impl Iterator<Item = Result<Case>> + Send + use<'_> {
        let opened = File::open(path).map_err(|error| Error::io(path, error));
        Entries::new(self, path.display().to_string(), opened)
    }

    /// The puzzles in a stream. `name` serves as a file's name would.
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
        self.build_case(spec)?.indexed()
    }

    /// Like [`build`](Self::build), but for locks of any size.
    #[doc(hidden)]
    pub fn build_case(&self, spec: PuzzleSpec) -> Result<Case> {
        self.draft(spec, self.source(Location::setting("puzzle")), None)?.finish()
    }

    /// The puzzle of a [built-in table](crate::builtin), with this reader's start, goals and dead
    /// ends.
    ///
    /// # Errors
    ///
    /// `NotFound` for an unknown name. `Invalid` if the reader describes a lock, or its codes do
    /// not fit the table's.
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

    /// One code, by the rules for a code in a list. `name` says in messages where it was typed.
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
