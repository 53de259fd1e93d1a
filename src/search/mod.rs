//! Search on the fly: one code at a time, with no table.
//!
//! Every method works between the origins and the code asked about, as a table does, so that
//! they agree with it on goals and one-way moves.

mod allowance;
mod astar;
mod bound;
mod breadth;
mod cache;
mod ends;
mod guided;
mod links;
mod marks;
mod perimeter;
mod plan;
#[cfg(feature = "generate")]
mod repaired;
mod retrace;
mod routes;
mod shared;
mod side;

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

pub use cache::SearchCache;
pub use shared::SharedSearcher;

use crate::closed_form::Derivation;
use crate::format::answer_of;
use crate::kernel::{Dense, Job};
use crate::lock::Descent;
use crate::{Answer, Code, ErrorKind, Limits, Puzzle, Result, Route};
use allowance::{Allowance, Stopped};
use ends::Ends;
use marks::{Array, Hashed};
use plan::{Plan, plain_table_cost};
use side::Meeting;

/// How a [`Searcher`] searches. All methods give the same turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The closed form where that is exact, as with no dead ends and wheels that wrap. Otherwise A*
    /// on it from both ends, so that a walled-in target ends the search at once. On a lock with no
    /// closed form it is bidirectional. Once its searches have cost about as much as the whole
    /// table would, it builds that if it fits, and answers from it.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first from both ends, growing the smaller frontier.
    Bidirectional,
    /// A*, estimating by the closed form: the turns if nothing were in the way. It makes no
    /// estimate on a lock that has none, or where that would take longer than it saves.
    AStar,
}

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

/// Answers codes of one puzzle by searching. Keep it for many queries: it clears nothing the
/// size of the lock between them.
///
/// ```
/// use lockbase::{LockBuf, Puzzle, Searcher};
///
/// let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 16])?);
/// let far = puzzle.lock().parse("5555555555555555")?;
/// assert_eq!(Searcher::new(&puzzle).turns(far)?, Some(80));
/// # Ok::<(), lockbase::Error>(())
/// ```
pub struct Searcher<'a> {
    puzzle: &'a Puzzle,
    method: Method,
    allowance: Allowance,
    /// Made by the first query that has a use for it.
    derivation: Option<Derivation>,
    /// Made by the first query, when the memory limit is known.
    state: Option<State>,
    /// Whether the table has been tried, and did not fit.
    is_table_refused: bool,
    /// With bounded calls, the code that was last searched for and what was found, while `state`
    /// still holds that search. An editor asks for the par, a hint and a route of one code in a row.
    last: Option<(Code, Option<Meeting>)>,
}

/// What a searcher keeps from one query to the next.
enum State {
    Array(Box<Ends<Array>>),
    Hashed(Box<Ends<Hashed>>),
    Table(Dense),
}

impl State {
    /// The two ends of a search, with the kind of marks that suits the lock.
    fn new(puzzle: &Puzzle, plan: &Plan<'_>, allowance: &Allowance) -> Result<Self> {
        if Array::suits(puzzle, !matches!(plan, Plan::Blind), allowance) {
            Ok(Self::Array(Box::new(Ends::new(puzzle)?)))
        } else {
            Ok(Self::Hashed(Box::new(Ends::new(puzzle)?)))
        }
    }
}

impl<'a> Searcher<'a> {
    /// A searcher with the default method, which may use the memory that is available.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            method: Method::Auto,
            allowance: Allowance::new(),
            derivation: None,
            state: None,
            is_table_refused: false,
            last: None,
        }
    }

    /// Chooses the method.
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self.derivation = None;
        self.state = None;
        self
    }

    /// Makes a query that needs more memory an error.
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        let limits = self.allowance.limits().clone();
        self.limits(limits.max_memory(bytes))
    }

    /// Works within limits that other work may share, such as the reading of the puzzle.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.allowance.set_limits(&limits, self.puzzle);
        self.state = None;
        self
    }

    /// Makes a query that expands more codes an error, which bounds its time.
    #[must_use]
    pub fn max_expanded(mut self, codes: u64) -> Self {
        self.allowance.max_expanded = codes;
        self
    }

    /// Calls `report` now and then during a long search, with how many codes all its queries have
    /// expanded.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.allowance.progress = Some(AssertUnwindSafe(Arc::new(report)));
        self
    }

    /// What a table of the puzzle would answer.
    ///
    /// # Errors
    ///
    /// `Limit` if the search passes its memory or `max_expanded`, and `Cancelled` if its limits say
    /// so. The searcher can be used again.
    pub fn answer(&mut self, code: Code) -> Result<Answer> {
        Ok(match self.search(code)? {
            Some(meeting) => Answer::Turns(meeting.turns),
            None if self.puzzle.is_deadend(code) => Answer::DeadEnd,
            None if code.0 >= self.puzzle.lock().codes() => Answer::OutsideLock,
            None => Answer::Unreachable,
        })
    }

    /// The fewest turns, or `None` for a dead end or an unreachable code.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn turns(&mut self, code: Code) -> Result<Option<u32>> {
        Ok(self.search(code)?.map(|meeting| meeting.turns))
    }

    /// One shortest route in playing order, or `None` if the code has none.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn route(&mut self, code: Code) -> Result<Option<Route>> {
        let Some(meeting) = self.search(code)? else { return Ok(None) };
        let puzzle = self.puzzle;
        let setup = puzzle.setup();
        let steps = match &self.state {
            Some(State::Array(ends)) => ends.steps(puzzle, meeting),
            Some(State::Hashed(ends)) => ends.steps(puzzle, meeting),
            None => match self.plan() {
                Plan::Exact(form) => form.steps(code.0, meeting.turns),
                _ => unreachable!("a search that finds a route leaves its state"),
            },
            Some(State::Table(table)) => {
                let mut descent = Descent::new(setup, code, meeting.turns);
                let cells = table.cells();
                std::iter::from_fn(|| descent.next(|code| cells.get(code)))
                    .collect::<Result<_>>()?
            }
        };
        Route::new(setup, code, meeting.turns, steps.into_iter().map(Ok)).map(Some)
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

    #[cfg(feature = "input")]
    pub(crate) fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// Where the two ends of a shortest route meet, or `None` if the code has no route.
    fn search(&mut self, code: Code) -> Result<Option<Meeting>> {
        let found = match self.last.take() {
            Some((last, found)) if last == code => found,
            _ => self.search_afresh(code)?,
        };
        if self.allowance.bound.is_some() {
            self.last = Some((code, found));
        }
        Ok(found)
    }

    fn search_afresh(&mut self, Code(code): Code) -> Result<Option<Meeting>> {
        self.allowance.begin();
        if code >= self.puzzle.lock().codes() || self.puzzle.dead().contains(code) {
            return Ok(None);
        }
        if matches!(self.method, Method::Auto | Method::AStar) {
            self.derivation.get_or_insert_with(|| Derivation::of(self.puzzle.lock()));
        }
        if self.is_ruled_out(code) {
            return Ok(None);
        }
        // `auto` first searches only for as long as that is cheaper than the whole table.
        if let Some(budget) = self.budget_before_table() {
            match self.search_within(code, budget) {
                Ok(found) => return Ok(found),
                Err(Stopped::Cancelled(error)) => return Err(error),
                Err(Stopped::Spent) => self.is_table_refused = !self.build_table_if_it_fits()?,
                // A table takes about a byte a code, so it may fit where the search did not.
                Err(Stopped::NoMemory(error)) => {
                    if !self.build_table_if_it_fits()? {
                        return Err(error);
                    }
                }
            }
        }
        let found = self.search_within(code, self.allowance.left());
        found.map_err(|stopped| match stopped {
            Stopped::Spent => self.allowance.gave_up(),
            Stopped::NoMemory(error) | Stopped::Cancelled(error) => error,
        })
    }

    #[inline]
    fn plan(&self) -> Plan<'_> {
        Plan::new(self.puzzle, self.method, self.derivation.as_ref())
    }

    /// Whether algebra shows that a code has no route, on a lock that has no closed form to say so.
    fn is_ruled_out(&self, code: u64) -> bool {
        let Some(derivation) = &self.derivation else { return false };
        !self.has_table()
            && matches!(self.plan(), Plan::Blind)
            && derivation.rules_out(self.puzzle.setup(), code)
    }

    pub(crate) fn has_table(&self) -> bool {
        matches!(self.state, Some(State::Table(_)))
    }

    /// How many more codes to expand before building the table, or `None` never to build it.
    fn budget_before_table(&self) -> Option<u64> {
        if self.method != Method::Auto || self.is_table_refused || self.has_table() {
            return None;
        }
        let cost = self.plan().table_cost(self.puzzle)?;
        let Allowance { bound, max_expanded, earlier, .. } = self.allowance;
        let is_allowed = match bound {
            Some(bound) => plain_table_cost(self.puzzle) <= bound.codes,
            None => cost <= max_expanded,
        };
        is_allowed.then(|| cost.min(max_expanded).saturating_sub(earlier))
    }

    /// Drops the search to make room, and gives whether the table now stands in its place.
    fn build_table_if_it_fits(&mut self) -> Result<bool> {
        self.state = None;
        self.allowance.release();
        match Job::new(self.puzzle, self.allowance.limits()).dense() {
            Ok(table) => self.state = Some(State::Table(table)),
            // The table is only a short cut: the search gives the same answers.
            Err(error) if error.kind() == ErrorKind::Limit => {}
            Err(error) => return Err(error),
        }
        Ok(self.state.is_some())
    }

    fn search_within(&mut self, code: u64, most_expanded: u64) -> Result<Option<Meeting>, Stopped> {
        let Self { puzzle, method, allowance, derivation, state, .. } = self;
        let with_turns = |value| answer_of(value).turns().map(|turns| Meeting { code, turns });
        if let Some(State::Table(table)) = state {
            return Ok(with_turns(table.cells().get(code)));
        }
        allowance.stop_at(most_expanded);
        let plan = Plan::new(puzzle, *method, derivation.as_ref());
        let guide = match &plan {
            Plan::Exact(form) => {
                allowance.spend(|| 0)?;
                return Ok(with_turns(form.turns(code)));
            }
            Plan::Guided(form) => Some(form),
            Plan::Aimed | Plan::Blind => None,
        };
        let state = match state {
            Some(state) => state,
            None => state.insert(State::new(puzzle, &plan, allowance).map_err(Stopped::NoMemory)?),
        };
        match state {
            State::Array(ends) => ends.search(puzzle, *method, guide, code, allowance),
            State::Hashed(ends) => ends.search(puzzle, *method, guide, code, allowance),
            State::Table(_) => unreachable!("a table has answered above"),
        }
    }
}

impl fmt::Debug for Searcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("method", &self.method).finish_non_exhaustive()
    }
}
