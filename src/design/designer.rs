//! The builder that holds the conditions for levels. [`Designer::run`] is in `rounds`.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use either::Either;

use crate::puzzle::BigPuzzle;
use crate::{Limits, Puzzle};

/// By default the tables of all the tries hold about this many codes, and the tries stay in this
/// range.
const CODES_TRIED: u64 = 1 << 30;
const TRIES: RangeInclusive<u64> = 20..=100_000;
/// A try that places dead ends takes about this many tables.
const TABLES_TO_PLACE: u64 = 16;

/// Creates game levels. It tries random starts, and optionally random links and dead ends, and
/// keeps the levels that meet its conditions.
///
/// The same seed gives the same levels on any machine and with any number of threads.
///
/// ```
/// use lockbase::{Designer, LockBuf, Puzzle};
///
/// let maze = Designer::new(Puzzle::classic(), 8..=10).random_deadends(5000).min_detour(2);
/// assert_eq!(maze.count(3).run()?.levels.len(), 3);
///
/// let plates = Puzzle::new(LockBuf::new(["0123456"; 4])?.wrap(false)).goals(["3333"])?;
/// let campaign = Designer::new(plates, 5..=20).random_links(4).rising(true).count(4).run()?;
/// assert_eq!(campaign.pars, [5, 10, 15, 20]);
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Designer {
    pub(super) base: Either<Puzzle, BigPuzzle>,
    pub(super) par: RangeInclusive<u32>,
    pub(super) rising: bool,
    pub(super) keep_start: bool,
    pub(super) random_links: u32,
    pub(super) random_deadends: u64,
    pub(super) place_deadends: u64,
    pub(super) min_detour: u32,
    pub(super) max_routes: Option<u128>,
    pub(super) min_runs: u32,
    pub(super) allow_stuck: bool,
    pub(super) name: String,
    pub(super) count: usize,
    pub(super) seed: u64,
    tries: Option<u64>,
    pub(super) limits: Limits,
    pub(super) progress: Option<Arc<dyn Fn(usize, u64) + Send + Sync>>,
}

impl Designer {
    /// Creates a designer for one level whose par (its fewest turns) is in the given range. Every
    /// level gets the lock, goals and dead ends of `base`. If `base` has no goal, the goal is the
    /// first label of every wheel.
    pub fn new(base: Puzzle, par: RangeInclusive<u32>) -> Self {
        Self::of(Either::Left(base), par)
    }

    /// Like [`new`](Self::new), but also accepts a lock of 2^64 codes or more, as
    /// [`solve`](crate::solve) does.
    ///
    /// # Errors
    ///
    /// The errors of [`PuzzleSpec::build`](crate::input::PuzzleSpec::build).
    #[cfg(feature = "input")]
    pub fn from_spec(
        base: crate::input::PuzzleSpec,
        par: RangeInclusive<u32>,
    ) -> crate::Result<Self> {
        Ok(crate::input::Reader::new().build_case(base)?.designer(par))
    }

    pub(crate) fn of(base: Either<Puzzle, BigPuzzle>, par: RangeInclusive<u32>) -> Self {
        Self {
            base,
            par,
            rising: false,
            keep_start: false,
            random_links: 0,
            random_deadends: 0,
            place_deadends: 0,
            min_detour: 0,
            max_routes: None,
            min_runs: 0,
            allow_stuck: false,
            name: "level".to_owned(),
            count: 1,
            seed: 0,
            tries: None,
            limits: Limits::new(),
            progress: None,
        }
    }

    /// If true, the par rises evenly through its range, from the first level to the last.
    pub fn rising(self, rising: bool) -> Self {
        Self { rising, ..self }
    }

    /// If true, keeps the start of `base` and chooses a random goal. By default, keeps the goal and
    /// chooses a random start.
    pub fn keep_start(self, keep_start: bool) -> Self {
        Self { keep_start, ..self }
    }

    /// Gives each level one move for each wheel, plus this many random links. A link makes a move
    /// also turn another wheel by one step, up or down. With 0, the lock keeps its moves.
    pub fn random_links(self, random_links: u32) -> Self {
        Self { random_links, ..self }
    }

    /// Adds this many random dead ends to each level.
    pub fn random_deadends(self, random_deadends: u64) -> Self {
        Self { random_deadends, ..self }
    }

    /// Adds up to this many dead ends that block short routes, to meet the par and the detour.
    pub fn place_deadends(self, place_deadends: u64) -> Self {
        Self { place_deadends, ..self }
    }

    /// Requires the dead ends to add at least this many turns to the par.
    pub fn min_detour(self, min_detour: u32) -> Self {
        Self { min_detour, ..self }
    }

    /// Requires at most this many shortest routes.
    pub fn max_routes(self, routes: u128) -> Self {
        Self { max_routes: Some(routes), ..self }
    }

    /// Requires at least this many runs in every shortest route. A run is one move played
    /// repeatedly.
    pub fn min_runs(self, min_runs: u32) -> Self {
        Self { min_runs, ..self }
    }

    /// If true, accepts levels in which a player can reach a code that has no route to a goal.
    pub fn allow_stuck(self, allow_stuck: bool) -> Self {
        Self { allow_stuck, ..self }
    }

    /// Names the levels `PREFIX-1` and so on. By default the prefix is `level`.
    pub fn name(self, prefix: impl Into<String>) -> Self {
        Self { name: prefix.into(), ..self }
    }

    /// Sets the number of levels. All of them are different.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Sets the random seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up after trying this many candidates. The default is 100,000, or fewer on a large lock
    /// or with dead ends to place, but at least 20 for each level.
    pub fn tries(self, tries: u64) -> Self {
        Self { tries: Some(tries), ..self }
    }

    /// Sets the memory limit and the cancellation flag.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `report` periodically with the number of levels found and the number of candidates
    /// tried.
    pub fn progress(self, report: impl Fn(usize, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// The tries for `count` levels, if each takes as long as a table of `cost` codes.
    pub(super) fn most_tries(&self, cost: u64, count: usize) -> u64 {
        let tables = (CODES_TRIED / cost).min(*TRIES.end());
        let for_lock = if self.place_deadends > 0 { tables / TABLES_TO_PLACE } else { tables };
        let for_count = TRIES.start().saturating_mul(count.max(1) as u64);
        self.tries.unwrap_or(for_lock.max(for_count))
    }
}

impl fmt::Debug for Designer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Designer").field("par", &self.par).finish_non_exhaustive()
    }
}
