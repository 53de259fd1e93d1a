//! Search on the fly: one code at a time, with no table.
//!
//! Every method works between the origins and the code asked about, as a table does, so that
//! they agree with it on goals and one-way moves.

mod allowance;
mod astar;
mod breadth;
mod links;
mod marks;
mod retrace;
mod side;

use std::fmt;

use crate::{Answer, Code, Limits, Move, Puzzle, Result, Route};
use allowance::Allowance;
use marks::{Array, Hashed, Marks};
use side::{Meeting, Side};

/// How a [`Searcher`] searches. All methods give the same turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A* interleaved with a flood from the target, which ends the search at once if the target
    /// is walled in. Bidirectional on a lock with its own moves.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first from both ends, growing the smaller frontier.
    Bidirectional,
    /// A*, estimating by the sum of the wheels' distances. On a lock with its own moves that
    /// could be too high, so it makes no estimate.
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
    /// Made by the first query, when the memory limit is known.
    state: Option<State>,
}

enum State {
    Array(Box<Ends<Array>>),
    Hashed(Box<Ends<Hashed>>),
}

impl<'a> Searcher<'a> {
    /// A searcher with the default method, which may use the memory that is available.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, method: Method::Auto, allowance: Allowance::new(), state: None }
    }

    /// Chooses the method.
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        (self.method, self.state) = (method, None);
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
        let (meeting, setup) = (self.search(code)?, self.puzzle.setup());
        let steps = meeting.zip(self.state.as_ref()).map(|(meeting, state)| match state {
            State::Array(ends) => {
                retrace::retrace(setup, &ends.moves, [&ends.near, &ends.far], meeting)
            }
            State::Hashed(ends) => {
                retrace::retrace(setup, &ends.moves, [&ends.near, &ends.far], meeting)
            }
        });
        Ok(steps.map(|steps| Route::new(setup, code, steps)))
    }

    /// How many codes the last query expanded.
    pub fn expanded(&self) -> u64 {
        self.allowance.expanded
    }

    fn search(&mut self, Code(code): Code) -> Result<Option<Meeting>> {
        let Self { puzzle, method, allowance, state } = self;
        allowance.begin();
        if code >= puzzle.lock().codes() || puzzle.dead().contains(code) {
            return Ok(None);
        }
        let state = match state {
            Some(state) => state,
            None if Array::suits(puzzle, *method, allowance) => {
                state.insert(State::Array(Ends::new(puzzle)?.into()))
            }
            None => state.insert(State::Hashed(Ends::new(puzzle)?.into())),
        };
        match state {
            State::Array(ends) => ends.search(puzzle, *method, code, allowance),
            State::Hashed(ends) => ends.search(puzzle, *method, code, allowance),
        }
    }
}

impl fmt::Debug for Searcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("method", &self.method).finish_non_exhaustive()
    }
}

/// The two ends of a search: `near` grows from the origins, and `far` from the code.
struct Ends<M> {
    near: Side<M>,
    far: Side<M>,
    origins: Vec<u64>,
    moves: Vec<Move>,
}

impl<M: Marks> Ends<M> {
    fn new(puzzle: &Puzzle) -> Result<Self> {
        let (lock, backward) = (puzzle.lock(), puzzle.setup().has_goals());
        let marks = M::new(puzzle)?;
        Ok(Self {
            far: Side::new(lock, marks.sibling()?, !backward),
            near: Side::new(lock, marks, backward),
            origins: puzzle.live_origins().collect(),
            moves: lock.moves().collect(),
        })
    }

    fn search(
        &mut self,
        puzzle: &Puzzle,
        method: Method,
        code: u64,
        allowance: &mut Allowance,
    ) -> Result<Option<Meeting>> {
        let Self { near, far, origins, moves } = self;
        allowance.moves = moves.len() as u64;
        near.links.prepare(puzzle, moves.len(), allowance.earlier);
        far.links.prepare(puzzle, moves.len(), allowance.earlier);
        near.begin(origins);
        far.begin(&[code]);
        if origins.contains(&code) {
            return Ok(Some(Meeting { code, turns: 0 }));
        }
        let lock = puzzle.lock();
        match method {
            Method::Bfs => breadth::one_way(near, code, allowance),
            Method::AStar => astar::one_way(lock, near, code, allowance),
            Method::Auto if lock.has_default_moves() => {
                astar::both_ways(lock, near, far, origins, code, allowance)
            }
            Method::Auto | Method::Bidirectional => breadth::both_ways(near, far, allowance),
        }
    }
}
