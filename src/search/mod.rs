//! Search on the fly: one code at a time, with no table.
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

/// The classic problem in one call: the fewest turns from `0000` to `target`.
///
/// ```
/// assert_eq!(lockbase::open_lock(&["0201", "0101", "0102", "1212", "2002"], "0202")?, Some(6));
/// assert_eq!(lockbase::open_lock(&["0000"], "8888")?, None);
/// # Ok::<(), lockbase::Error>(())
/// ```
///
/// # Errors
///
/// `Invalid` if a text is not a code of the classic lock.
pub fn open_lock(deadends: &[&str], target: &str) -> Result<Option<u32>> {
    let puzzle = Puzzle::classic().deadends(deadends)?;
    Searcher::new(&puzzle).turns(puzzle.lock().parse(target)?)
}

/// Answers what a [`Table`](crate::Table) of its puzzle would, but by search, so that it is ready at
/// once. Of several shortest routes or hints, it may give another than the table.
///
/// Keep it for many queries, since it reuses its memory. To share it between threads, put it in a
/// `Mutex`.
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
    /// A searcher with the default method and no bound. It keeps a clone of the puzzle, which is cheap.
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

    /// Works within limits that other work may share, such as the reading of the puzzle.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.allowance.set_limits(&limits, &self.puzzle);
        #[cfg(feature = "generate")]
        self.repaired.take();
        Self { state: None, last: None, ..self }
    }

    /// Bounds the time of each call, as a level editor needs. A call fails as `Limit` if its searches
    /// together expand more codes than this, or if it follows routes through about as many. A code
    /// that is slow to expand, as with many moves or many goals, counts as several.
    ///
    /// With a bound, [`Method::Auto`] never builds a table because of many quick calls.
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

    /// Calls `report` now and then during a long search, with how many codes all its queries have
    /// expanded.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.allowance.progress = Some(Arc::new(report));
        self
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The fewest turns, or `None` if there is no route.
    ///
    /// # Errors
    ///
    /// `Limit` if the search passes its memory or its bound, and `Cancelled` if its limits say so. The
    /// searcher can be used again.
    pub fn turns(&mut self, code: Code) -> Result<Option<u32>> {
        self.allowance.begin_call();
        self.search(code)
    }

    /// The fewest turns, or why there is no route.
    ///
    /// # Errors
    ///
    /// As [`turns`](Self::turns).
    pub fn answer(&mut self, code: Code) -> Result<Answer> {
        Ok(match self.turns(code)? {
            Some(turns) => Answer::Turns(turns),
            None if self.puzzle.is_deadend(code) => Answer::DeadEnd,
            None if code.0 >= self.puzzle.lock().codes() => Answer::OutsideLock,
            None => Answer::Unreachable,
        })
    }

    /// The next move toward the nearest goal, or back toward the start of a puzzle without goals.
    /// `None` if the code is already there or has no route.
    ///
    /// # Errors
    ///
    /// As [`turns`](Self::turns), and `Unsupported` with one-way moves and no goals.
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

    /// Like [`hint`](Self::hint), but it repeats the `last` move for as long as that is a best one.
    ///
    /// # Errors
    ///
    /// As [`hint`](Self::hint).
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

    /// Every move that leads one turn nearer.
    ///
    /// # Errors
    ///
    /// As [`hint`](Self::hint).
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

    /// One shortest route in playing order, or `None` if the code has none.
    ///
    /// # Errors
    ///
    /// As [`turns`](Self::turns).
    pub fn route(&mut self, code: Code) -> Result<Option<Route>> {
        self.begin_with(code)?;
        self.last_route()
    }

    /// Among a code's shortest routes, one with the fewest runs. `None` if it has no route.
    ///
    /// # Errors
    ///
    /// As [`turns`](Self::turns).
    pub fn simplest_route(&mut self, code: Code) -> Result<Option<Route>> {
        self.ask(code, |question| question.simplest())
    }

    /// How many shortest sequences of moves a code has, exactly. It is 0 if there is no route.
    ///
    /// # Errors
    ///
    /// As [`turns`](Self::turns), and `Limit` if they are 2^128 or more.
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

    /// Why a code has no route, in words, if the algebra of the lock's own moves shows that. It
    /// takes no search, and so knows nothing of dead ends or of wheels that block each other.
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

    /// How many codes the last query expanded to find its turns. An answer from the closed form
    /// counts as one, and one from a table that [`Method::Auto`] has built as none.
    pub fn expanded(&self) -> u64 {
        self.allowance.expanded
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("method", &self.method).finish_non_exhaustive()
    }
}
