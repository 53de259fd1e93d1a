//! Answers queries by searching, without a table.
//!
//! Every method works between the origins and the code asked about, as a table does, so that
//! they agree with it on goals and one-way moves.

mod allowance;
mod astar;
mod bound;
mod breadth;
mod cache;
mod direct;
mod ends;
mod guided;
mod marks;
mod method;
mod perimeter;
mod plan;
mod query;
#[cfg(feature = "generate")]
mod repaired;
mod routes;
mod side;
mod table;

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

pub(crate) use cache::SearchCache;
pub use method::Method;

use crate::closed_form::Derivation;
use crate::lock::Trail;
use crate::{Answer, Code, Limits, Move, Puzzle, Result, Route, Step};
use allowance::Allowance;
use bound::Bound;
use query::Scratch;
use side::Meeting;

/// Solves the classic problem: returns the fewest turns from `0000` to `target`, or `None` if there
/// is no route.
///
/// ```
/// assert_eq!(lockbase::open_lock(&["0201", "0101", "0102", "1212", "2002"], "0202")?, Some(6));
/// assert_eq!(lockbase::open_lock(&["0000"], "8888")?, None);
/// # Ok::<(), lockbase::Error>(())
/// ```
///
/// # Errors
///
/// `Invalid` if a string is not a four-digit code.
pub fn open_lock(deadends: &[&str], target: &str) -> Result<Option<u32>> {
    let puzzle = Puzzle::classic().deadends(deadends)?;
    Searcher::new(&puzzle).turns(puzzle.lock().parse(target)?)
}

/// Answers queries by searching, so there is no table to generate first. It returns the same turns
/// as a [`Table`](crate::Table), but may choose a different route or hint when several are equally
/// short.
///
/// Reuse one searcher for many queries, because it keeps its buffers. To share it between threads,
/// put it in a `Mutex`.
///
/// ```
/// use lockbase::{LockBuf, Puzzle, Searcher};
///
/// let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 16])?);
/// let far = puzzle.lock().parse("5555555555555555")?;
/// assert_eq!(Searcher::new(&puzzle).turns(far)?, Some(80));
/// # Ok::<(), lockbase::Error>(())
/// ```
pub struct Searcher {
    puzzle: Puzzle,
    method: Method,
    allowance: Allowance,
    /// Made by the first query that has a use for it.
    derivation: Option<Derivation>,
    /// Made by the first query, when the memory limit is known.
    state: Option<Scratch>,
    /// Whether it is never to build the table, as when that has not fitted.
    pub(crate) is_table_refused: bool,
    /// The cells that dead ends change, for simplest routes and route counts. It is `None` until the
    /// first of those, and `Some(None)` if the cells were not cheap to find.
    #[cfg(feature = "generate")]
    repaired: Option<Option<repaired::Repaired>>,
    /// The last route, if the direct walk found it.
    walked: Trail,
    /// The code that was last searched for and what was found, while `state` still holds that search.
    last: Option<(Code, Option<Meeting>)>,
}

impl Searcher {
    /// Creates a searcher with the default method and no limit on its work. It clones the puzzle,
    /// which is cheap.
    #[inline]
    pub fn new(puzzle: impl Borrow<Puzzle>) -> Self {
        Self {
            puzzle: puzzle.borrow().clone(),
            method: Method::Auto,
            allowance: Allowance::new(),
            derivation: None,
            state: None,
            is_table_refused: false,
            #[cfg(feature = "generate")]
            repaired: None,
            walked: Trail::default(),
            last: None,
        }
    }

    /// Chooses the method.
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        self.allowance.most_in_call = None;
        Self { method, derivation: None, state: None, last: None, ..self }
    }

    /// Sets the memory limit and the cancellation flag. Other work, such as reading the puzzle, can
    /// share the same limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.allowance.set_limits(&limits, &self.puzzle);
        #[cfg(feature = "generate")]
        self.repaired.take();
        Self { state: None, last: None, ..self }
    }

    /// Limits the work of each call, so that an interactive program stays responsive. A call fails
    /// with `Limit` once it has expanded (examined the neighbours of) more than this many codes, or
    /// traced routes through about as many. A code that is slow to expand, because of many moves or
    /// goals, counts as several.
    ///
    /// With this limit, [`Method::Auto`] does not switch to a table after many quick calls.
    ///
    /// ```
    /// use lockbase::{ErrorKind, LockBuf, Puzzle, Searcher};
    ///
    /// let level = Puzzle::new(LockBuf::new(["0123456789"; 12])?).deadends(["000000000001"])?;
    /// let far = level.lock().parse("555555555555")?;
    /// let mut searcher = Searcher::new(level).max_expanded(10);
    /// assert_eq!(searcher.hint(far).unwrap_err().kind(), ErrorKind::Limit);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    #[must_use]
    pub fn max_expanded(mut self, codes: u64) -> Self {
        self.allowance.bound = Some(Bound { codes });
        self.allowance.most_in_call = None;
        self
    }

    /// Calls `report` periodically during a long search, with the total number of codes expanded by
    /// all queries.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.allowance.progress = Some(Arc::new(report));
        self
    }

    /// Returns the puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Returns the fewest turns, or `None` if there is no route.
    ///
    /// # Errors
    ///
    /// `Limit` if the search exceeds its memory limit or [`max_expanded`](Self::max_expanded).
    /// `Cancelled` if the work is cancelled. The searcher remains usable after either.
    pub fn turns(&mut self, code: Code) -> Result<Option<u32>> {
        self.allowance.begin_call();
        self.search(code)
    }

    /// Returns the fewest turns, or the reason that there is no route.
    ///
    /// # Errors
    ///
    /// The errors of [`turns`](Self::turns).
    pub fn answer(&mut self, code: Code) -> Result<Answer> {
        Ok(match self.turns(code)? {
            Some(turns) => Answer::Turns(turns),
            None if self.puzzle.is_deadend(code) => Answer::DeadEnd,
            None if code.0 >= self.puzzle.lock().codes() => Answer::OutsideLock,
            None => Answer::Unreachable,
        })
    }

    /// Returns the next move from `code` toward the nearest goal, or toward the start if the puzzle
    /// has no goals. Returns `None` if the code is already there or has no route.
    ///
    /// # Errors
    ///
    /// The errors of [`turns`](Self::turns), and `Unsupported` with one-way moves and no goals.
    pub fn hint(&mut self, code: Code) -> Result<Option<Step>> {
        self.puzzle.setup().check_has_hints()?;
        let Some(route) = self.route(code)? else { return Ok(None) };
        // With no goals a route leads out from the start, so the way back undoes its last turn.
        Ok(match (route.codes(), route.moves()) {
            (&[_, to, ..], &[play, ..]) if self.puzzle.setup().has_goals() => {
                Some(Step { from: code, play, to })
            }
            (&[.., to, _], &[.., play]) => Some(Step { from: code, play: play.opposite(), to }),
            _ => None,
        })
    }

    /// Like [`hint`](Self::hint), but prefers to repeat the move `last` if that is also a best
    /// move.
    ///
    /// # Errors
    ///
    /// The errors of [`hint`](Self::hint).
    pub fn hint_after(&mut self, code: Code, last: Move) -> Result<Option<Step>> {
        let hint = self.hint(code)?;
        let may_repeat = self.puzzle.lock().has(last) && hint.is_some_and(|hint| hint.play != last);
        match self.last {
            Some((_, Some(meeting))) if may_repeat => {
                Ok(self.step_if_best(code, meeting.turns, last)?.or(hint))
            }
            _ => Ok(hint),
        }
    }

    /// Returns every move that would be a valid [`hint`](Self::hint).
    ///
    /// # Errors
    ///
    /// The errors of [`hint`](Self::hint).
    pub fn best_moves(&mut self, code: Code) -> Result<Vec<Step>> {
        self.puzzle.setup().check_has_hints()?;
        let mut best = Vec::new();
        let Some(turns) = self.begin_with(code)? else { return Ok(best) };
        for play in Vec::from_iter(self.puzzle.lock().moves()) {
            let play = if self.puzzle.setup().has_goals() { play } else { play.opposite() };
            best.extend(self.step_if_best(code, turns, play)?);
        }
        Ok(best)
    }

    /// Returns one shortest route in playing order, or `None` if there is no route.
    ///
    /// # Errors
    ///
    /// The errors of [`turns`](Self::turns).
    pub fn route(&mut self, code: Code) -> Result<Option<Route>> {
        self.begin_with(code)?;
        self.last_route()
    }

    /// Like [`route`](Self::route), but returns a shortest route with the fewest runs. A run is one
    /// move played repeatedly.
    ///
    /// # Errors
    ///
    /// The errors of [`turns`](Self::turns).
    pub fn simplest_route(&mut self, code: Code) -> Result<Option<Route>> {
        self.ask(code, |question| question.simplest())
    }

    /// Returns the exact number of shortest routes, which is 0 if there is no route.
    ///
    /// # Errors
    ///
    /// The errors of [`turns`](Self::turns), and `Limit` if there are 2^128 routes or more.
    pub fn count_routes(&mut self, code: Code) -> Result<u128> {
        let puzzle = self.puzzle.clone();
        let dead = puzzle.dead();
        let obstacles = crate::routes::Obstacles {
            is_dead: &|code| dead.contains(code),
            list: &|| Box::new(dead.iter()),
            listing_steps: dead.count() + dead.bytes() / 64,
        };
        let count = self.ask(code, |question| question.count_around(&obstacles))?;
        count.map_or(Ok(0), |count| count.exact_or_error())
    }

    /// Explains why a code has no route, if algebra on the custom moves proves it. This method does
    /// not search, so it returns `None` for a code that is only cut off by dead ends or by the ends
    /// of the wheels.
    ///
    /// ```
    /// use lockbase::{Code, LockBuf, Puzzle, Searcher};
    ///
    /// let puzzle = Puzzle::new(LockBuf::new(["0123"; 2])?.add_move("both", &[1, 1])?);
    /// let why = Searcher::new(&puzzle).why_unreachable(Code(1)).unwrap();
    /// assert!(why.starts_with("no move changes w1 - w2 modulo 4"));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    pub fn why_unreachable(&self, Code(code): Code) -> Option<String> {
        let lock = self.puzzle.lock();
        if code >= lock.codes() {
            return None;
        }
        Derivation::of(lock).obstacle(self.puzzle.setup(), code)
    }

    /// Returns the number of codes whose neighbours the last query examined. An answer from a
    /// formula counts as 1, and an answer from a table that [`Method::Auto`] built counts as 0.
    pub fn expanded(&self) -> u64 {
        self.allowance.expanded
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("method", &self.method).finish_non_exhaustive()
    }
}
