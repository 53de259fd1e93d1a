//! Chooses one of a file's tables from a user's input: a name, dead ends or a start.

use std::fmt;
use std::sync::Arc;

use crate::error::Quoted;
use crate::input::{CodeSpec, Format};
use crate::prose::counted;
use crate::spec::{Key, NoteHandler, Parser, Source, add_code};
use crate::{
    Advice, Code, Contents, Error, ErrorKind, Limits, Location, Lock, Puzzle, Result, SharedFile,
    SharedTable, TableFile,
};

/// An error lists this many of the sets that there are.
const SHOWN: usize = 5;

/// Identifies one of a file's tables, for [`SharedFile::choose`]. Every field is optional.
///
/// ```
/// use lockbase::input::{CodeSpec, Selector};
///
/// let file = lockbase::SharedFile::new(lockbase::builtin("classic")?)?;
/// let mut selector = Selector::default();
/// selector.deadends = Some([201, 101, 102, 1212, 2002].map(CodeSpec::Index).into());
/// assert_eq!(file.choose(&selector)?.turns(lockbase::Code(202)), Some(6));
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Selector {
    /// The set's name. If dead ends are given too, the name only selects the lock, start and goals.
    pub name: Option<String>,
    /// The start.
    pub start: Option<CodeSpec>,
    /// The dead ends. They match a table for the same dead ends or a symmetric version of them.
    pub deadends: Option<Vec<CodeSpec>>,
    /// More dead ends, as text lists such as `0201,0101`.
    pub lists: Vec<String>,
    /// The format of `lists`.
    pub format: Format,
    on_note: Option<NoteHandler>,
}

impl Selector {
    /// Calls `handler` with a note when a code gets leading zeros, or when one of several locks is
    /// chosen.
    #[must_use]
    pub fn on_note(self, handler: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { on_note: Some(Arc::new(handler)), ..self }
    }

    fn has_deadends(&self) -> bool {
        self.deadends.is_some() || !self.lists.is_empty()
    }

    fn source(&self, key: Key, limits: &Limits) -> Source {
        Source::new(Location::setting(key.name()), self.on_note.clone(), limits.clone())
    }

    fn read_start(&self, start: &CodeSpec, lock: Lock<'_>) -> Result<Code> {
        Parser::of(lock, true).one(start, &self.source(Key::Start, &Limits::new()))
    }

    /// Adds its dead ends to a puzzle.
    fn add_deadends(&self, mut puzzle: Puzzle, limits: &Limits) -> Result<Puzzle> {
        if !self.has_deadends() {
            return Ok(puzzle);
        }
        if puzzle.dead().count() == 0 {
            puzzle = puzzle.within(limits);
        }
        puzzle.edit_deadends(|lock, dead| {
            let parser = Parser::of(lock, true);
            let mut source = self.source(Key::DeadEnds, limits);
            for list in &self.lists {
                add_code(&list.as_str().into(), &parser, self.format, dead, &source)?;
            }
            for (number, code) in self.deadends.iter().flatten().enumerate() {
                source.go_to(Key::DeadEnds, Some(number));
                add_code(code, &parser, self.format, dead, &source)?;
            }
            Ok(())
        })
    }

    /// Gives a puzzle its dead ends and start.
    fn complete(&self, puzzle: Puzzle, limits: &Limits) -> Result<Puzzle> {
        let puzzle = self.add_deadends(puzzle, limits)?;
        let Some(start) = &self.start else { return Ok(puzzle) };
        if puzzle.setup().has_goals() {
            let error =
                error!(Invalid, "a table with goals cannot be chosen by dead ends and a start");
            return Err(error.advise(Advice::UseAllPairsWithoutGoals));
        }
        let start = self.read_start(start, puzzle.lock())?;
        puzzle.start_code(start)
    }
}

impl fmt::Debug for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selector").field("name", &self.name).finish_non_exhaustive()
    }
}

/// How some dead ends fit one of a file's setups.
enum Fit {
    /// Their class is in the file. This is their setup.
    Found(Puzzle),
    ClassNotFound(Error),
    NotCodesOfLock(Error),
}

impl SharedFile {
    /// Returns the table that `selector` identifies.
    ///
    /// # Errors
    ///
    /// `Ambiguous` if several tables match, and `NotFound` if none does. `Invalid` if the dead ends
    /// or the start cannot be parsed. `Damaged` if the table is damaged.
    pub fn choose(&self, selector: &Selector) -> Result<SharedTable> {
        let name = selector.name.as_deref();
        if selector.has_deadends() {
            let setup = match name {
                Some(_) => Puzzle::of(self.listed(name)?.view().setup),
                None => self.setup_for_deadends(selector)?,
            };
            return self.find(selector.complete(setup, &self.guards.limits)?);
        }
        let Some(start) = &selector.start else { return self.listed(name) };
        let file = self.view_unchecked();
        if file.contents() == Contents::AllPairs {
            let lock = file.nth_set(0)?.lock();
            return self.set(&lock.format(selector.read_start(start, lock)?).to_string());
        }
        let listed = self.listed(name)?;
        if listed.view().check_has_pairs().is_ok() || listed.view().setup.has_goals() {
            let Code(start) = selector.read_start(start, listed.lock())?;
            return self.table_by(None, &|file, _| {
                name.map_or_else(|| file.table(), |name| file.set(name))?.shifted_to(start)
            });
        }
        let puzzle = listed.to_puzzle()?;
        let own = puzzle.lock().format(puzzle.get_start()).to_string();
        self.find(selector.complete(puzzle, &self.guards.limits)?).map_err(|error| {
            match error.kind() {
                ErrorKind::NotFound => {
                    error!(NotFound, "this table can only count turns from its start, {own}")
                        .advise(Advice::UseAllPairs)
                }
                _ => error,
            }
        })
    }

    /// Dead ends alone do not say which lock and start are meant, so they must fit just one.
    fn setup_for_deadends(&self, selector: &Selector) -> Result<Puzzle> {
        let is_all_pairs = self.contents() == Contents::AllPairs;
        if is_all_pairs && selector.start.is_none() {
            return Err(error!(Ambiguous, "the file has a table for every start")
                .advise(Advice::ChooseStart));
        }
        if (is_all_pairs || self.setups().len() == 1)
            && let Some(only) = self.setups().next()
        {
            return only;
        }

        let quiet = Selector { on_note: None, ..selector.clone() };
        let mut fitting: Option<Puzzle> = None;
        let mut not_found = None;
        let mut not_codes = None;
        for setup in self.setups() {
            match self.try_setup(setup?, &quiet)? {
                Fit::NotCodesOfLock(error) => not_codes = not_codes.or(Some(error)),
                Fit::ClassNotFound(error) => not_found = Some(error),
                Fit::Found(setup) => {
                    let first = fitting.get_or_insert_with(|| setup.clone());
                    if !has_same_answers(first, &setup) {
                        let error =
                            error!(Ambiguous, "these dead ends fit more than one lock or start");
                        return Err(error.advise(Advice::ChooseSet).advise(Advice::ChooseStart));
                    }
                }
            }
        }
        let Some(setup) = fitting else {
            self.check()?;
            let nearest_miss = not_found.or(not_codes);
            return Err(nearest_miss.unwrap_or_else(|| error!(NotFound, "the file has no lock")));
        };
        let start = setup.lock().format(setup.get_start()).to_string();
        if let Some(note) = &selector.on_note {
            note(&format!(
                "the file has several locks or starts; using the one that starts at {start}"
            ));
        }
        Ok(setup)
    }

    /// Looks for the selector's dead ends and start among the classes of one setup.
    fn try_setup(&self, setup: Puzzle, selector: &Selector) -> Result<Fit> {
        let puzzle = match selector.complete(setup, &self.guards.limits) {
            Err(error) if error.kind() == ErrorKind::Invalid => {
                return Ok(Fit::NotCodesOfLock(error));
            }
            puzzle => puzzle?,
        };
        match TableFile::find(self, &puzzle) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Fit::ClassNotFound(error)),
            table => Ok(Fit::Found(Puzzle::of(table?.setup))),
        }
    }

    /// The set with this name, or the only one. If there is none, the error says what to choose
    /// from.
    fn listed(&self, name: Option<&str>) -> Result<SharedTable> {
        let chosen = match name {
            Some(name) => self.set(name),
            None => self.table(),
        };
        let error = match chosen {
            Err(error) if matches!(error.kind(), ErrorKind::Ambiguous | ErrorKind::NotFound) => {
                error
            }
            chosen => return chosen,
        };
        Err(match self.contents() {
            Contents::Every => error.advise(Advice::ChooseDeadEnds),
            Contents::AllPairs => error.advise(Advice::ChooseStart),
            Contents::Sets => error
                .with_suffix(format_args!(" (available: {})", self.first_names()?))
                .advise(Advice::ChooseSet)
                .advise(Advice::ChooseDeadEnds),
        })
    }

    /// Such as `"a", "b", and 3 others`.
    fn first_names(&self) -> Result<String> {
        let count = self.sets().len();
        let mut names = Vec::new();
        for number in 0..count.min(SHOWN) {
            names.push(Quoted(self.set_name(number)?).to_string());
        }
        if count > SHOWN {
            names.push(format!("and {}", counted((count - SHOWN) as u64, "other")));
        }
        Ok(names.join(", "))
    }
}

fn has_same_answers(a: &Puzzle, b: &Puzzle) -> bool {
    let a = a.setup();
    let b = b.setup();
    a.lock == b.lock && a.has_goals() == b.has_goals() && a.origins().eq(b.origins())
}
