//! The simplest route and the number of routes, with no table at hand.

use rustc_hash::FxHashMap;

use super::{Method, Searcher};
use crate::format::UNREACHABLE;
use crate::limits::Claim;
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

    /// These questions take the turns of many codes. `auto` soon has a table for them, and on a huge
    /// lock with scattered dead ends the closed form and a few repairs will do.
    fn ask<T>(
        &mut self,
        code: Code,
        ask: impl FnOnce(Question<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(turns) = self.turns(code)? else { return Ok(None) };
        let (puzzle, limits) = (self.puzzle, &self.allowance.limits().clone());
        let (setup, lock) = (puzzle.setup(), puzzle.lock());
        let mut claim = limits.empty_claim();
        if let Some((centre, changed)) = setup.centre().zip(self.repairs(&mut claim)) {
            let origin = lock.digits(centre);
            let value = &mut |code| {
                Ok(changed.get(&code).copied().unwrap_or_else(|| lock.free_turns(&origin, code)))
            };
            return ask(Question { setup, code: code.0, turns, value, limits }).map(Some);
        }
        let mut auto;
        let searcher = if self.method == Method::Auto {
            self
        } else {
            auto = Searcher::new(puzzle)
                .limits(limits.clone())
                .max_expanded(self.allowance.max_expanded);
            &mut auto
        };
        let value = &mut |code| Ok(searcher.turns(Code(code))?.unwrap_or(UNREACHABLE));
        ask(Question { setup, code: code.0, turns, value, limits }).map(Some)
    }

    /// The values that differ from the closed form, if the lock is large and they are few.
    #[cfg(feature = "generate")]
    fn repairs(&self, claim: &mut Claim) -> Option<FxHashMap<u64, u32>> {
        const BUDGET: u64 = 1 << 14;
        let is_worthwhile = self.puzzle.lock().codes() > crate::kernel::SMALL
            && self.puzzle.dead().count() <= BUDGET;
        let found = is_worthwhile
            .then(|| crate::kernel::repair::differences(self.puzzle, BUDGET, claim).ok())???;
        (found.background == crate::format::Background::ClosedForm)
            .then(|| found.cells.into_iter().collect())
    }

    #[cfg(not(feature = "generate"))]
    fn repairs(&self, _: &mut Claim) -> Option<FxHashMap<u64, u32>> {
        None
    }
}
