//! The simplest route and the number of routes, with no table at hand.

#[cfg(feature = "generate")]
use super::repaired::Repaired;
use super::{Method, Searcher};
use crate::format::UNREACHABLE;
use crate::routes::Question;
use crate::{Code, Result, Route};

impl Searcher<'_> {
    /// Among a code's shortest routes, one with the fewest runs. `None` if it has no route.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn simplest_route(&mut self, code: Code) -> Result<Option<Route>> {
        self.ask(code, |question| question.simplest())
    }

    /// How many shortest sequences of moves a code has, exactly. It is 0 if there is no route.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer), and `Limit` if they are 2^128 or more.
    pub fn count_routes(&mut self, code: Code) -> Result<u128> {
        let dead = self.puzzle.dead();
        match self.ask(code, |question| question.count_around(&mut dead.iter(), dead.count()))? {
            Some(count) => count.exact_or_error(),
            None => Ok(0),
        }
    }

    /// Puts a question about all of a code's shortest routes. `None` if it has no route.
    ///
    /// Following those routes takes the turns of many other codes. They come from the closed form
    /// and its repairs where that is cheap, and otherwise from more searches.
    fn ask<T>(
        &mut self,
        code: Code,
        ask: impl FnOnce(Question<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(turns) = self.turns(code)? else { return Ok(None) };
        let puzzle = self.puzzle;
        let limits = &self.allowance.limits().clone();
        let ask_with = |value: &mut dyn FnMut(u64) -> Result<u32>| {
            ask(Question { setup: puzzle.setup(), code: code.0, turns, value, limits }).map(Some)
        };

        #[cfg(feature = "generate")]
        if let Some(repaired) = Repaired::if_cheap(puzzle, limits)? {
            return ask_with(&mut |code| Ok(repaired.value(code)));
        }
        if self.method == Method::Auto {
            return ask_with(&mut |code| self.value(code));
        }
        // Only `auto` goes over to a table once the searches add up.
        let most = self.allowance.max_expanded;
        let mut auto = Searcher::new(puzzle).limits(limits.clone()).max_expanded(most);
        ask_with(&mut |code| auto.value(code))
    }

    /// A code's turns, as a cell would hold them.
    fn value(&mut self, code: u64) -> Result<u32> {
        Ok(self.turns(Code(code))?.unwrap_or(UNREACHABLE))
    }
}
