//! Hints and routes, read off the cells: each step goes to a neighbour one turn nearer.

use super::Table;
use crate::lock::Descent;
use crate::{Code, Result, Step};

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
        let mut descent = Descent::new(self.setup, code, self.turns(code).unwrap_or(0));
        let step = descent.next(|code| self.value(code)).transpose()?;
        Ok(if backward { step.map(undo) } else { step })
    }

    /// The steps of one shortest route, beginning with the one at `code`, and with no heap.
    /// With goals that is playing order. Without, the step played last comes first.
    pub fn walk(&self, code: Code) -> Walk<'a> {
        Walk {
            table: *self,
            descent: Descent::new(self.setup, code, self.turns(code).unwrap_or(0)),
        }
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
        let Some(turns) = self.turns(code) else { return Ok(None) };
        let mut descent = Descent::new(self.setup, code, turns);
        let steps = core::iter::from_fn(|| descent.next(|code| self.value(code)));
        crate::Route::new(self.setup, code, turns, steps).map(Some)
    }
}

/// The iterator of [`Table::walk`]. Only damaged cells make it give an error.
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    table: Table<'a>,
    descent: Descent<'a>,
}

impl Iterator for Walk<'_> {
    type Item = Result<Step>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.descent.next(|code| self.table.value(code))
    }
}
