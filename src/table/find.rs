//! Finds a table by its dead ends.

use super::{Table, TableFile};
use crate::class::{self, LONE_KEY, Match, Profile};
use crate::format::DEAD;
use crate::lock::Arrangement;
use crate::{Advice, Puzzle, Result};

impl<B: AsRef<[u8]>> TableFile<B> {
    /// Returns the table for a puzzle, if the file holds that puzzle or a symmetric version of it.
    ///
    /// The match is exact, because it compares the dead ends and not just their hash.
    ///
    /// ```
    /// // The built-in dead ends, with the wheels in reverse order.
    /// let puzzle = lockbase::Puzzle::classic().deadends(["1020", "1010", "2010", "2121", "2002"])?;
    /// let file = lockbase::builtin("classic")?;
    /// assert_eq!(file.find(&puzzle)?.turns(lockbase::Code(2020)), Some(6));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `NotFound` if no table matches. `Damaged` if the table is damaged. `Limit` if matching gives
    /// up or runs out of memory.
    pub fn find<'a>(&'a self, puzzle: &'a Puzzle) -> Result<Table<'a>> {
        let directory = self.directory()?;
        let setup = puzzle.setup();
        let puzzle = &puzzle.uninverted(puzzle.dead().limits())?;
        let dead = puzzle.dead();
        let key = if self.header.classes > 1 {
            class::key(setup, dead.count(), dead.iter())
        } else {
            LONE_KEY
        };
        let mut gave_up = false;
        for number in directory.classes_keyed(key) {
            let (record, _) = directory.class(number)?;
            if record.key != key || record.deadends != dead.count() {
                continue;
            }
            let class = self.class_at(number)?;
            // Most often the dead ends are the class's own. Checking that reads only their cells.
            if let Some(table) = class.seen_from(setup, Arrangement::IDENTITY)
                && dead.iter().all(|code| table.value(code) == DEAD)
            {
                return Ok(table);
            }
            if !setup.is_like(class.setup) {
                continue;
            }
            let stored = class.limits(dead.limits()).to_puzzle()?;
            let ours = (puzzle, &Profile::of(puzzle));
            let theirs = (&stored, &Profile::of(&stored));
            match class::match_puzzles(ours, theirs, dead.limits())? {
                Match::Found(arrangement) => {
                    if let Some(table) = class.seen_from(setup, arrangement) {
                        return Ok(table);
                    }
                }
                Match::Different => {}
                Match::GaveUp => gave_up = true,
            }
        }
        if gave_up {
            let error = error!(
                Limit,
                "gave up matching these dead ends to a class, because they are too nearly symmetric"
            );
            return Err(error.advise(Advice::ChooseSet));
        }
        Err(error!(
            NotFound,
            "the file has no table for these dead ends, or for a symmetric version of them"
        ))
    }

    /// Returns each distinct combination of lock, start and goals in the file, as a puzzle with no
    /// dead ends. Add dead ends to one, and pass it to [`find`](Self::find).
    pub fn setups(&self) -> impl ExactSizeIterator<Item = Result<Puzzle>> {
        (0..self.header.setups).map(|number| Ok(Puzzle::of(self.directory()?.setup(number)?)))
    }
}
