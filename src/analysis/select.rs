//! Chooses one of a file's tables by what a person typed: a name, dead ends or a start.

use crate::error::Quoted;
use crate::input::Reader;
use crate::prose::counted;
use crate::{Advice, Contents, Error, ErrorKind, Puzzle, Result, SharedFile, SharedTable};

/// An error lists this many of the sets that there are.
const SHOWN: usize = 5;

/// How some dead ends fit one of a file's setups.
enum Fit {
    /// Their class is in the file. This is their setup.
    Found(Puzzle),
    ClassNotFound(Error),
    NotCodesOfLock(Error),
}

impl SharedFile {
    /// The table that a name and the reader's `deadends` and `start` single out. Any of the three
    /// may be absent.
    ///
    /// With dead ends, any set will do whose class is in the file. A name then only says which
    /// lock, start and goals are meant.
    ///
    /// # Errors
    ///
    /// `Ambiguous` or `NotFound`, with advice, unless just one table fits. `Invalid` if the dead
    /// ends or the start cannot be read, and `Damaged` if the table is.
    #[doc(hidden)]
    pub fn select(&self, name: Option<&str>, reader: &Reader) -> Result<SharedTable> {
        if !reader.deadends.is_empty() {
            let setup = match name {
                Some(_) => Puzzle::of(self.listed(name)?.view().setup),
                None => self.setup_for_deadends(reader)?,
            };
            return self.find(complete(setup, reader)?);
        }
        let Some(start) = &reader.start else { return self.listed(name) };
        let file = self.view();
        if file.contents() == Contents::AllPairs {
            let lock = file.nth_set(0)?.lock();
            let start = reader.setting_code(lock, "start", start)?;
            return self.set(&lock.format(start).to_string());
        }
        let puzzle = self.listed(name)?.view().to_puzzle_within(&reader.limits)?;
        self.find(complete(puzzle, reader)?)
    }

    /// Dead ends alone do not say which lock and start are meant, so they must fit just one.
    fn setup_for_deadends(&self, reader: &Reader) -> Result<Puzzle> {
        let file = self.view();
        let is_all_pairs = file.contents() == Contents::AllPairs;
        if is_all_pairs && reader.start.is_none() {
            return Err(error!(Ambiguous, "the file holds all pairs").advise(Advice::ChooseStart));
        }
        if (is_all_pairs || file.setups().len() == 1)
            && let Some(only) = file.setups().next()
        {
            return only;
        }

        let quiet = reader.clone().on_note(|_| ());
        let mut fitting: Option<Puzzle> = None;
        let mut not_found = None;
        let mut not_codes = None;
        for setup in file.setups() {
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
            file.check()?;
            let nearest_miss = not_found.or(not_codes);
            return Err(nearest_miss.unwrap_or_else(|| error!(NotFound, "the file has no lock")));
        };
        let start = setup.lock().format(setup.get_start()).to_string();
        reader.note(&format!(
            "the file has several locks or starts; using the one that starts at {start}"
        ));
        Ok(setup)
    }

    /// Looks for the reader's dead ends and start among the classes of one setup.
    fn try_setup(&self, setup: Puzzle, reader: &Reader) -> Result<Fit> {
        let puzzle = match complete(setup, reader) {
            Err(error) if error.kind() == ErrorKind::Invalid => {
                return Ok(Fit::NotCodesOfLock(error));
            }
            puzzle => puzzle?,
        };
        match self.view().find(&puzzle) {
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
        Err(match self.view().contents() {
            Contents::Every => error.advise(Advice::ChooseDeadEnds),
            Contents::AllPairs => error.advise(Advice::ChooseStart),
            Contents::Sets => error
                .with_suffix(format_args!("; there are {}", self.first_names()?))
                .advise(Advice::ChooseSet)
                .advise(Advice::ChooseDeadEnds),
        })
    }

    /// Such as `"a", "b", and 3 others`.
    fn first_names(&self) -> Result<String> {
        let file = self.view();
        let directory = file.directory()?;
        let count = file.sets().len();
        let mut names = Vec::new();
        for number in 0..count.min(SHOWN) {
            names.push(Quoted(directory.set(number as u32)?.name).to_string());
        }
        if count > SHOWN {
            names.push(format!("and {}", counted((count - SHOWN) as u64, "other")));
        }
        Ok(names.join(", "))
    }
}

/// Gives a puzzle the reader's dead ends and start.
fn complete(puzzle: Puzzle, reader: &Reader) -> Result<Puzzle> {
    let puzzle = reader.add_deadends(puzzle)?;
    let Some(start) = &reader.start else { return Ok(puzzle) };
    ensure!(
        !puzzle.setup().has_goals(),
        Invalid,
        "this table counts turns to its goals; ask for the code, with no start"
    );
    let start = reader.setting_code(puzzle.lock(), "start", start)?;
    puzzle.start_code(start)
}

fn has_same_answers(a: &Puzzle, b: &Puzzle) -> bool {
    let a = a.setup();
    let b = b.setup();
    a.lock == b.lock && a.has_goals() == b.has_goals() && a.origins().eq(b.origins())
}
