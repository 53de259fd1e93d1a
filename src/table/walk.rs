//! Hints and routes, read off the cells: each step goes to a neighbour one turn nearer.

use super::Table;
use crate::{Code, Move, Result, Step};

impl<'a> Table<'a> {
    /// The next move from `code` toward the nearest goal, or back toward the start of a table
    /// without goals. `None` if the code is already there or has no route.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let (table, lock) = (file.table()?, file.table()?.lock());
    /// let hint = table.hint(lock.parse("0009")?)?.unwrap();
    /// assert_eq!(lock.move_name(hint.play).to_string(), "4+");
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Unsupported` with one-way moves and no goals, since the way back cannot be played.
    /// `Damaged` if the cells lead nowhere.
    pub fn hint(&self, code: Code) -> Result<Option<Step>> {
        let backward = !self.setup.has_goals();
        ensure!(
            !(backward && self.lock().has_one_way_moves()),
            Unsupported,
            "one-way moves cannot be played back to the start; for hints, generate with a goal"
        );
        let undo = |step: Step| Step { from: step.to, play: step.play.opposite(), to: step.from };
        let step = self.walk(code).next().transpose()?;
        Ok(if backward { step.map(undo) } else { step })
    }

    /// The steps of one shortest route, beginning with the one at `code`, and with no heap.
    /// With goals that is playing order. Without, the step played last comes first.
    pub fn walk(&self, code: Code) -> Walk<'a> {
        Walk { table: *self, code, left: self.turns(code).unwrap_or(0), last: None }
    }

    /// One shortest route in playing order, or `None` if the code has none. Among equally short
    /// moves it keeps to the same one, so that it is short to write down.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let route = file.table()?.route(lockbase::Code(202))?.unwrap();
    /// assert_eq!((route.codes().len(), route.moves().len()), (7, 6));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Damaged` if the cells lead nowhere.
    #[cfg(feature = "std")]
    pub fn route(&self, code: Code) -> Result<Option<crate::Route>> {
        let steps = self.walk(code).collect::<Result<_>>()?;
        Ok(self.turns(code).map(|_| crate::Route::new(self.setup, code, steps)))
    }
}

/// The iterator of [`Table::walk`]. Only damaged cells make it give an error.
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    table: Table<'a>,
    code: Code,
    left: u32,
    last: Option<Move>,
}

impl Iterator for Walk<'_> {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let (lock, backward) = (self.table.lock(), !self.table.setup.has_goals());
        let nearer = |code| self.table.value(code) == self.left;
        let Some(step) = lock.find_step(self.code.0, backward, self.last, nearer) else {
            self.left = 0;
            let code = lock.format(self.code);
            return Some(Err(error!(Damaged, "the table is damaged: no route leads to {code}")));
        };
        self.code = if backward { step.from } else { step.to };
        self.last = Some(step.play);
        Some(Ok(step))
    }
}
