//! Chooses one of a file's tables by what a person typed: a name, dead ends or a start.

use crate::error::Quoted;
use crate::input::Reader;
use crate::prose::counted;
use crate::{Advice, Contents, Error, ErrorKind, Puzzle, Result, SharedFile, SharedTable};

/// An error lists this many of the sets that there are.
const SHOWN: usize = 5;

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
    pub fn select(&self, name: Option<&str>, reader: &Reader) -> Result<SharedTable> {
        let file = self.view();
        let listed = || {
            name.map_or_else(|| self.table(), |name| self.set(name))
                .map_err(|error| self.with_choices(error))
        };
        let has_deadends = !reader.deadends.is_empty();
        let puzzle = match &reader.start {
            Some(start) if !has_deadends && file.contents() == Contents::AllPairs => {
                let first = file.nth_set(0)?;
                let start = reader.setting_code(first.lock(), "start", start)?;
                return self.set(&first.lock().format(start).to_string());
            }
            None if !has_deadends => return listed(),
            Some(_) if !has_deadends => listed()?.view().to_puzzle_within(&reader.limits)?,
            _ if name.is_some() => Puzzle::of(listed()?.view().setup),
            _ => self.setup_for_deadends(reader)?,
        };
        self.find(complete(puzzle, reader)?)
    }

    /// Dead ends alone do not say which lock and start are meant, so they must fit just one.
    fn setup_for_deadends(&self, reader: &Reader) -> Result<Puzzle> {
        let file = self.view();
        let is_all_pairs = file.contents() == Contents::AllPairs;
        if is_all_pairs && reader.start.is_none() {
            return Err(error!(Ambiguous, "the file holds all pairs").advise(Advice::ChooseStart));
        }
        if let Some(only) =
            file.setups().next().filter(|_| is_all_pairs || file.setups().len() == 1)
        {
            return only;
        }

        let quiet = reader.clone().on_note(|_| ());
        let mut fitting: Option<Puzzle> = None;
        let mut failure = None;
        for setup in file.setups() {
            let setup = setup?;
            let found = complete(setup, &quiet)
                .and_then(|puzzle| file.find(&puzzle).map(|table| Puzzle::of(table.setup)));
            match (found, &fitting) {
                (Err(error), _) if error.kind() == ErrorKind::NotFound => failure = Some(error),
                (Err(error), _) if error.kind() == ErrorKind::Invalid => {
                    _ = failure.get_or_insert(error)
                }
                (Err(error), _) => return Err(error),
                (Ok(setup), None) => fitting = Some(setup),
                (Ok(setup), Some(first)) if has_same_answers(first, &setup) => {}
                (Ok(_), Some(_)) => {
                    let error =
                        error!(Ambiguous, "these dead ends fit more than one lock or start");
                    return Err(error.advise(Advice::ChooseSet).advise(Advice::ChooseStart));
                }
            }
        }
        let Some(setup) = fitting else {
            file.check()?;
            return Err(failure.unwrap_or_else(|| error!(NotFound, "the file has no lock")));
        };
        let start = setup.lock().format(setup.get_start()).to_string();
        reader.note(&format!(
            "the file has several locks or starts; using the one that starts at {start}"
        ));
        Ok(setup)
    }

    /// Adds to an error what there is to choose from, and how.
    fn with_choices(&self, error: Error) -> Error {
        let file = self.view();
        match file.contents() {
            _ if !matches!(error.kind(), ErrorKind::Ambiguous | ErrorKind::NotFound) => error,
            Contents::Every => error.advise(Advice::ChooseDeadEnds),
            Contents::AllPairs => error.advise(Advice::ChooseStart),
            Contents::Sets => {
                let sets = file.sets().take(SHOWN).flatten();
                let mut names: Vec<_> = sets.map(|set| Quoted(set.name()).to_string()).collect();
                let rest = file.sets().len().saturating_sub(SHOWN) as u64;
                names.extend((rest > 0).then(|| format!("and {}", counted(rest, "other"))));
                let error = Error::new(
                    error.kind(),
                    format_args!("{error}; there are {}", names.join(", ")),
                );
                error.advise(Advice::ChooseSet).advise(Advice::ChooseDeadEnds)
            }
        }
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
    let (a, b) = (a.setup(), b.setup());
    a.lock == b.lock && a.has_goals() == b.has_goals() && a.origins().eq(b.origins())
}
