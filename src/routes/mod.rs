//! Questions about all the shortest routes of a code: the simplest, and how many there are.
//!
//! They need only each code's turns, which a table or a search can give.

mod count;
mod graph;
mod simplest;
mod unhindered;

use crate::lock::Setup;
use crate::{Code, Limits, Result, Route, Table};
use graph::Graph;

/// A code that has a route, and the means to follow it.
pub(crate) struct Question<'a> {
    pub setup: Setup<'a>,
    pub code: u64,
    pub turns: u32,
    /// Any code's value, as a cell would hold it.
    pub value: &'a mut dyn FnMut(u64) -> Result<u32>,
    pub limits: &'a Limits,
}

impl Question<'_> {
    pub fn simplest(self) -> Result<Route> {
        simplest::find(Graph::new(self))
    }

    /// `deadends` lists them, unless they are too many to be worth it.
    pub fn count(self, deadends: Option<&mut dyn Iterator<Item = u64>>) -> Result<u128> {
        match deadends
            .and_then(|deadends| unhindered::count(self.setup, self.code, self.turns, deadends))
        {
            Some(count) => count,
            None => count::by_levels(Graph::new(self)),
        }
    }
}

/// Listing more dead ends than this costs more than a formula could save.
pub(crate) const MAX_LISTED: u64 = 1 << 20;

fn too_many() -> crate::Error {
    error!(Limit, "there are 2^128 shortest routes or more, which is too many to count exactly")
}

impl Table<'_> {
    /// Among a code's shortest routes, one with the fewest runs. `None` if it has no route.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let route = file.table()?.simplest_route(lockbase::Code(202), &lockbase::Limits::new())?.unwrap();
    /// assert_eq!((route.moves().len(), route.runs().count()), (6, 3));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Limit` if the search needs too much memory, `Cancelled` if the limits say so, and `Damaged`
    /// if the cells lead nowhere.
    pub fn simplest_route(&self, code: Code, limits: &Limits) -> Result<Option<Route>> {
        let Some(turns) = self.turns(code) else { return Ok(None) };
        let value = &mut |code| Ok(self.value(code));
        Question { setup: self.setup, code: code.0, turns, value, limits }.simplest().map(Some)
    }

    /// How many shortest sequences of moves a code has, exactly. It is 0 if there is no route.
    ///
    /// # Errors
    ///
    /// `Limit` if that is 2^128 or more, or counting needs too much memory. `Cancelled` if the
    /// limits say so.
    pub fn count_routes(&self, code: Code, limits: &Limits) -> Result<u128> {
        let Some(turns) = self.turns(code) else { return Ok(0) };
        let value = &mut |code| Ok(self.value(code));
        let deadends: &mut dyn Iterator<Item = u64> =
            &mut self.cells.deadends().map(|code| self.own_code(code).0);
        let question = Question { setup: self.setup, code: code.0, turns, value, limits };
        question.count((self.deadend_count() <= MAX_LISTED).then_some(deadends))
    }
}
