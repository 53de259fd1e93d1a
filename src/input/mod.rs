//! Lists and puzzles from text, as people write them. `docs/input.md` describes the forms.
//!
//! ```
//! let text = r#"deadends = ["0201","0101","0102","1212","2002"], target = "0202""#;
//! let entry = lockbase::input::Reader::new().parse(text)?;
//! assert_eq!(entry.puzzle.get_deadends().count(), 5);
//! assert_eq!(entry.targets, [lockbase::Code(202)]);
//! # Ok::<(), lockbase::Error>(())
//! ```

mod columns;
mod form;
mod free;
mod keys;
mod lines;
mod list;
mod node;
mod preamble;
mod shape;
mod source;
mod targets;
mod title;
mod tokens;
mod words;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub use targets::{Batch, Targets};

use crate::{Code, Error, Limits, Lock, Puzzle, Result};
use form::Form;
use lines::Lines;
use source::{Purpose, Source};
use words::Words;

/// A puzzle, and any codes that its text asks about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The codes named as `target`.
    pub targets: Vec<Code>,
}

type NoteHandler = Arc<dyn Fn(&str) + Send + Sync>;

/// Reads lists of codes, `.toml` puzzles and `.jsonl` sets. Its fields win over what a text says.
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
    /// The start.
    pub start: Option<String>,
    /// The goals, unless this is empty.
    pub goals: Vec<String>,
    /// Lists of dead ends to add to those of the text.
    pub deadends: Vec<String>,
    /// The heading of the column that holds the codes.
    pub column: Option<String>,
    on_note: Option<NoteHandler>,
    pub(crate) limits: Limits,
}

impl Reader {
    /// A reader that takes everything from the text, and by default the classic lock.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells `handler` whenever text is skipped or a code is padded, once for each kind and file.
    #[must_use]
    pub fn on_note(self, handler: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { on_note: Some(Arc::new(handler)), ..self }
    }

    /// Holds text and dead ends within these limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The puzzles in a file, one at a time. One with no name is named by the file's stem.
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
        let puzzle = if puzzle.dead().count() == 0 { puzzle.within(&self.limits) } else { puzzle };
        self.deadends.iter().try_fold(puzzle, |puzzle, text| {
            let mut source = self.setting("deadends");
            let mut lines = Lines::new(text.as_bytes(), &source)?;
            let (puzzle, named) = list::read_deadends(puzzle, None, &mut lines, &mut source)?;
            ensure!(named.is_empty(), Invalid, "the list of dead ends holds something else");
            Ok(puzzle)
        })
    }

    /// One code, by the rules for a code in a list. `name` says in messages where it was typed.
    ///
    /// # Errors
    ///
    /// `Invalid` if the text is not a code.
    pub fn code(&self, lock: Lock<'_>, name: &str, text: &str) -> Result<Code> {
        let mut source = Source::new(name.into(), self.on_note.clone(), &self.limits);
        Words::new(lock).code(text, &mut source)
    }

    /// One code that a field holds.
    pub(crate) fn setting_code(&self, lock: Lock<'_>, field: &str, text: &str) -> Result<Code> {
        Words::new(lock).code(text, &mut self.setting(field))
    }

    fn setting(&self, field: &str) -> Source {
        let mut source = Source::new(field.into(), self.on_note.clone(), &self.limits);
        source.is_setting = true;
        source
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
        let source = Source::new(name.into(), self.on_note.clone(), &self.limits);
        let list = list::List::new(lock, Purpose::Targets, self.column.clone());
        Ok(Targets::new(Lines::new(stream, &source)?, list, source))
    }

    fn entries<'a>(
        &'a self,
        name: String,
        stream: Result<impl Read + Send + 'a>,
    ) -> impl Iterator<Item = Result<Entry>> + Send + 'a {
        let mut source = Source::new(name, self.on_note.clone(), &self.limits);
        let opened = stream.and_then(|stream| {
            let mut lines = Lines::new(stream, &source)?;
            Ok((Form::of(&mut lines, &source)?, lines))
        });
        let mut state = Some(opened);
        std::iter::from_fn(move || {
            let entry = state.take()?.and_then(|(form, mut lines)| {
                let entry = form.read(self, &mut lines, &mut source)?;
                state = (form == Form::JsonLines).then_some(Ok((form, lines)));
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
