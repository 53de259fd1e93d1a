//! A searcher that owns its puzzle and bounds each call, for a level editor.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::Searcher;
use super::bound::Bound;
use super::plan::Plan;
use crate::closed_form::Derivation;
use crate::lock::Cursor;
use crate::{Answer, Code, Limits, Move, Puzzle, Result, Route, Step};

type Guarded<'a> = Mutex<Searcher<'a>>;

self_cell::self_cell!(
    struct Owned {
        owner: Puzzle,
        #[not_covariant]
        dependent: Guarded,
    }
);

/// Answers what a [`Table`](crate::Table) of its puzzle would, but by search, so that it is ready at
/// once. Of several shortest routes or hints it may give another. Threads may share it, and then
/// take turns.
///
/// Every method fails as `Limit` past the bounds that it was made with, and as `Cancelled` if its
/// limits say so. It can be used again after that.
///
/// ```
/// use lockbase::{Answer, Limits, LockBuf, Puzzle, SharedSearcher};
///
/// let plates = LockBuf::new(["0123456"; 12])?.wrap(false);
/// let level = Puzzle::new(plates).start("333333333335")?.goals(["333333333333"])?;
/// let start = level.get_start();
/// let searcher = SharedSearcher::new(level, 100_000, &Limits::new());
/// assert_eq!(searcher.answer(start)?, Answer::Turns(2));
/// assert_eq!(searcher.best_moves(start)?.len(), 1);
/// # Ok::<(), lockbase::Error>(())
/// ```
pub struct SharedSearcher(Owned);

impl SharedSearcher {
    /// `max_expanded` bounds the time of each call: all its searches together may expand that many
    /// codes, and it may follow the shortest routes through about as many. Where a code takes longer
    /// than on 16 plates, as with many moves or many goals, it counts as several.
    pub fn new(puzzle: Puzzle, max_expanded: u64, limits: &Limits) -> Self {
        Self(Owned::new(puzzle, |puzzle| {
            let bound = Bound { codes: max_expanded };
            let mut searcher = Searcher::new(puzzle).limits(limits.clone());
            searcher.derivation = Some(Derivation::of(puzzle.lock()));
            searcher.allowance.max_expanded = bound.expansions(&searcher.plan(), puzzle);
            searcher.allowance.bound = Some(bound);
            Mutex::new(searcher)
        }))
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.0.borrow_owner()
    }

    /// The fewest turns, or why there is no route.
    ///
    /// # Errors
    ///
    /// `Limit` or `Cancelled`.
    pub fn answer(&self, code: Code) -> Result<Answer> {
        self.call(|searcher| searcher.answer(code))
    }

    /// The next move toward the nearest goal, or back toward the start of a puzzle without goals.
    /// `None` if the code is already there or has no route.
    ///
    /// # Errors
    ///
    /// `Limit` or `Cancelled`. `Unsupported` with one-way moves and no goals.
    pub fn hint(&self, code: Code) -> Result<Option<Step>> {
        self.hint_keeping_to(code, None)
    }

    /// [`hint`](Self::hint), but it keeps to the move just played for as long as that is a best one.
    ///
    /// # Errors
    ///
    /// As [`hint`](Self::hint).
    pub fn hint_after(&self, code: Code, last: Move) -> Result<Option<Step>> {
        self.hint_keeping_to(code, Some(last))
    }

    /// Every move that a hint could be.
    ///
    /// # Errors
    ///
    /// As [`hint`](Self::hint).
    pub fn best_moves(&self, code: Code) -> Result<Vec<Step>> {
        let setup = self.puzzle().setup();
        setup.check_has_hints()?;
        self.call(|searcher| {
            let mut best = Vec::new();
            let Some(turns) = searcher.turns(code)? else { return Ok(best) };
            for play in setup.lock.moves() {
                let play = if setup.has_goals() { play } else { play.opposite() };
                best.extend(searcher.step_if_best(code, turns, play)?);
            }
            Ok(best)
        })
    }

    /// One shortest route in playing order, or `None` if the code has none.
    ///
    /// # Errors
    ///
    /// `Limit` or `Cancelled`.
    pub fn route(&self, code: Code) -> Result<Option<Route>> {
        self.call(|searcher| searcher.route(code))
    }

    /// Among a code's shortest routes, one with the fewest runs. `None` if it has no route.
    ///
    /// # Errors
    ///
    /// `Limit` or `Cancelled`.
    pub fn simplest_route(&self, code: Code) -> Result<Option<Route>> {
        self.call(|searcher| searcher.simplest_route(code))
    }

    /// How many shortest sequences of moves a code has. It is 0 if there is no route.
    ///
    /// # Errors
    ///
    /// `Cancelled`, or `Limit`, which is also for 2^128 routes or more.
    pub fn count_routes(&self, code: Code) -> Result<u128> {
        self.call(|searcher| searcher.count_routes(code))
    }

    fn hint_keeping_to(&self, code: Code, last: Option<Move>) -> Result<Option<Step>> {
        let setup = self.puzzle().setup();
        setup.check_has_hints()?;
        self.call(|searcher| {
            let Some(Route { codes, moves }) = searcher.route(code)? else { return Ok(None) };
            let turns = moves.len();
            // With no goals a route leads out from the start, so the way back undoes its last turn.
            let hint = match turns {
                0 => return Ok(None),
                _ if setup.has_goals() => Step { from: code, play: moves[0], to: codes[1] },
                _ => Step { from: code, play: moves[turns - 1].opposite(), to: codes[turns - 1] },
            };
            match last.filter(|&last| last != hint.play && setup.lock.has(last)) {
                Some(last) => Ok(searcher.step_if_best(code, turns as u32, last)?.or(Some(hint))),
                None => Ok(Some(hint)),
            }
        })
    }

    /// Each call counts its work afresh. So many quick ones never add up to building a table, which
    /// would stall the one that did.
    fn call<T>(&self, work: impl FnOnce(&mut Searcher<'_>) -> Result<T>) -> Result<T> {
        self.0.with_dependent(|_, searcher| {
            // Each query begins afresh, whatever became of the one before.
            let mut searcher = searcher.lock().unwrap_or_else(PoisonError::into_inner);
            searcher.allowance.forget_work();
            work(&mut searcher)
        })
    }
}

impl Searcher<'_> {
    /// The step of a move from a code of these `turns`, if it leads one turn nearer.
    fn step_if_best(&mut self, code: Code, turns: u32, play: Move) -> Result<Option<Step>> {
        let setup = self.puzzle.setup();
        let Some(to) = Cursor::new(setup.lock, code.0).peek(play) else { return Ok(None) };
        // The closed form is a lower bound, and rules out most moves with no search.
        let form = self.derivation.as_ref().and_then(|derived| derived.closed_form(setup).ok());
        // A guided search would begin by asking it anyway.
        let is_guided = !self.has_table() && matches!(self.plan(), Plan::Guided(_));
        let form = form.filter(|form| is_guided || form.has_few_solutions());
        if turns == 0 || form.is_some_and(|form| form.turns(to) >= turns) {
            return Ok(None);
        }
        let is_best = self.turns(Code(to))? == Some(turns - 1);
        Ok(is_best.then_some(Step { from: code, play, to: Code(to) }))
    }
}

impl fmt::Debug for SharedSearcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.puzzle().get_name();
        f.debug_struct("SharedSearcher").field("name", &name).finish_non_exhaustive()
    }
}
