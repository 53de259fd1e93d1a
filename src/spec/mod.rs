//! `PuzzleSpec`, the description of a puzzle that flags, files and every binding fill in.
//!
//! ```text
//! PuzzleSpec --lock--> AnyLock -+- fewer than 2^64 codes --> Draft --finish--> Entry, with its Puzzle
//!                               |                              ^
//!                               |            a long list of dead ends streams in here
//!                               +- more --> BigEntry, which only `solve` and `design` take
//! ```

mod amounts;
mod big;
mod board;
mod case;
mod draft;
mod entry;
mod key;
mod lock;
mod parser;
mod source;
mod values;

use serde::{Deserialize, Serialize};

pub use big::BigEntry;
pub(crate) use big::no_deadends;
pub use case::Case;
pub use draft::Draft;
pub(crate) use draft::add_code;
pub use entry::Entry;
pub use key::Key;
pub(crate) use key::{is_descriptive, squashed, unknown_key};
pub(crate) use lock::indexed;
pub(crate) use parser::Parser;
pub(crate) use source::{Note, NoteHandler, Source};

use crate::input::Reader;
use crate::{Puzzle, Result};

/// A description of a puzzle, with a field for each key of a puzzle file. The default value
/// describes the classic lock with no dead ends.
///
/// Serde reads and writes exactly those keys, and rejects any other key. To read a user's file,
/// which may use other spellings or hold several puzzles, use [`Reader`].
///
/// ```
/// use lockbase::input::{PerWheel, PuzzleSpec};
///
/// let mut spec = PuzzleSpec::default();
/// spec.positions = Some(PerWheel::All(7));
/// spec.start = Some("120".into());
/// spec.goals = vec!["111".into(), "22*".into()];
/// let puzzle = spec.build()?;
/// assert_eq!(puzzle.lock().wheels().len(), 3);
/// assert_eq!(puzzle.get_goals().len(), 8);
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "values::Keys")]
#[non_exhaustive]
pub struct PuzzleSpec {
    /// The name that the puzzle has in a table file.
    pub name: Option<String>,
    /// The number of wheels. By default it is inferred from the other fields, or else is 4.
    pub wheels: Option<usize>,
    /// The number of positions on a wheel, up to 36, labelled 0-9 then A-Z.
    pub positions: Option<PerWheel<usize>>,
    /// The labels of a wheel, one character for each position.
    pub labels: Option<PerWheel<String>>,
    /// Whether a wheel wraps.
    pub wrap: Option<PerWheel<bool>>,
    /// Custom moves, which replace the default moves.
    pub moves: Option<Vec<MoveSpec>>,
    /// If true, one turn may repeat a move any number of times.
    pub any_amount: bool,
    /// The size of a Lights Out board as rows x columns, such as `5x5`. Each cell becomes a wheel
    /// and a one-way move. By default a cell has two positions, and the goal is all cells at the
    /// first label.
    pub grid: Option<String>,
    /// The cells that a press on a grid changes: `plus` (the default), `x`, `square`, or rows such
    /// as `.#./###/.#.`.
    pub press: Option<String>,
    /// If true, a press wraps around the edges of the grid. The default is false.
    pub torus: Option<bool>,
    /// The start.
    pub start: Option<CodeSpec>,
    /// The goal, for a puzzle that has just one.
    pub goal: Option<CodeSpec>,
    /// The goals, for a puzzle that may have several.
    pub goals: Vec<CodeSpec>,
    /// The dead ends.
    pub deadends: Vec<CodeSpec>,
    /// If given, every code that is not in this list is a dead end.
    pub allowed: Option<Vec<CodeSpec>>,
    /// The codes to solve.
    pub targets: Vec<CodeSpec>,
    /// The expected answer for each target, with `None` for no route.
    #[serde(serialize_with = "values::write_expected")]
    pub expected: Vec<Option<u32>>,
    /// The user's own data, as JSON. [`Puzzle::to_json`] includes it, and table files do not store
    /// it.
    #[serde(serialize_with = "values::write_meta")]
    pub meta: Option<String>,
}

/// A setting that may be given once for all wheels, or for each wheel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum PerWheel<T> {
    /// One value for all the wheels.
    All(T),
    /// One value for each wheel.
    Each(Vec<T>),
}

impl<T> PerWheel<T> {
    fn map<U>(self, convert: impl Fn(T) -> U) -> PerWheel<U> {
        match self {
            Self::All(value) => PerWheel::All(convert(value)),
            Self::Each(each) => PerWheel::Each(each.into_iter().map(convert).collect()),
        }
    }
}

/// A custom move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveSpec {
    /// The move's name. Unnamed moves are numbered from 1.
    pub name: Option<String>,
    /// The steps that the move turns each wheel.
    pub turn: Vec<i32>,
    /// Whether the move can also be played backward.
    pub reversible: bool,
}

impl MoveSpec {
    /// Creates an unnamed move that can be played in both directions.
    pub fn new(turn: Vec<i32>) -> Self {
        Self { name: None, turn, reversible: true }
    }
}

/// A code as the user wrote it, before the lock is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodeSpec {
    /// The code's labels. In a list of goals, dead ends or allowed codes, `*` matches any label,
    /// and commas may separate several codes.
    Text(String),
    /// The code's digits as a number, so that 201 means `0201`.
    Number(i64),
    /// The code's index in the lock. Serde writes it as `{"index": 66}`.
    Index(u64),
    /// The position of each wheel, from 0.
    Positions(Vec<usize>),
    /// The rows of a grid's board, all as `Text` or all as `Positions`.
    Rows(Vec<CodeSpec>),
    /// An integer from a binding, and how to read it.
    #[doc(hidden)]
    Integer(u64, crate::lock::Integers),
}

impl From<&str> for CodeSpec {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl PuzzleSpec {
    /// Builds the puzzle. To also get its targets, receive notes or set limits, use
    /// [`Reader::build`].
    ///
    /// # Errors
    ///
    /// `Invalid` if the fields do not describe a lock, or a code does not fit the lock; the error's
    /// location names the field. Also `Invalid` for a lock of 2^64 codes or more, which only
    /// [`solve`](crate::solve) accepts. `Limit` for too many moves, goals or dead ends.
    pub fn build(self) -> Result<Puzzle> {
        Ok(Reader::new().build(self)?.puzzle)
    }

    /// Replaces each key that `flags` gives, except the lists of dead ends and allowed codes. The
    /// number of wheels is fixed first, so a code among the flags does not change it.
    fn overlay(&mut self, flags: &Self, source: &mut Source) {
        fn replace<T: Clone + Default + PartialEq>(own: &mut T, flag: &T) -> bool {
            let is_given = *flag != T::default();
            if is_given {
                own.clone_from(flag);
            }
            is_given
        }

        let wheels = self.wheels.or_else(|| flags.listed_wheels());
        self.wheels = Some(wheels.unwrap_or_else(|| self.count_wheels().0));
        if flags.positions.is_some() || flags.labels.is_some() {
            (self.positions, self.labels) = (None, None);
        }
        if flags.goal.is_some() || !flags.goals.is_empty() {
            (self.goal, self.goals) = (None, Vec::new());
        }
        let replaced = [
            (Key::Name, replace(&mut self.name, &flags.name)),
            (Key::Wheels, replace(&mut self.wheels, &flags.wheels)),
            (Key::Positions, replace(&mut self.positions, &flags.positions)),
            (Key::Labels, replace(&mut self.labels, &flags.labels)),
            (Key::Wrap, replace(&mut self.wrap, &flags.wrap)),
            (Key::Moves, replace(&mut self.moves, &flags.moves)),
            (Key::AnyAmount, replace(&mut self.any_amount, &flags.any_amount)),
            (Key::Grid, replace(&mut self.grid, &flags.grid)),
            (Key::Press, replace(&mut self.press, &flags.press)),
            (Key::Torus, replace(&mut self.torus, &flags.torus)),
            (Key::Start, replace(&mut self.start, &flags.start)),
            (Key::Goals, replace(&mut self.goal, &flags.goal)),
            (Key::Goals, replace(&mut self.goals, &flags.goals)),
            (Key::Targets, replace(&mut self.targets, &flags.targets)),
            (Key::Expected, replace(&mut self.expected, &flags.expected)),
            (Key::Meta, replace(&mut self.meta, &flags.meta)),
        ];
        source.key_lines.retain(|(key, _)| !replaced.contains(&(key.plural(), true)));
    }
}
