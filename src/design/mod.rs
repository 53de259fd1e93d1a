//! The level maker: draws candidates until enough of them meet a designer's conditions.

mod candidate;
mod far_ends;
mod levels;
mod outcome;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Code, ErrorKind, Limits, Puzzle, Result, threads};
use candidate::{Trial, Verdict};
use levels::Levels;
pub use outcome::{Condition, Design};

/// By default the tables of all the tries hold about this many codes, and the tries stay in this
/// range.
const CODES_TRIED: u64 = 1 << 30;
const TRIES: RangeInclusive<u64> = 20..=100_000;

/// Makes levels: draws a start, and perhaps dead ends, until they meet its conditions.
///
/// The same seed gives the same levels on any machine and with any number of threads.
///
/// ```
/// use lockbase::{Designer, Puzzle};
///
/// let designer = Designer::new(Puzzle::classic(), 8..=10).random_deadends(5000).min_detour(2);
/// assert_eq!(designer.count(3).run()?.levels.len(), 3);
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone)]
pub struct Designer {
    base: Puzzle,
    par: RangeInclusive<u32>,
    random_deadends: u64,
    min_detour: u32,
    max_routes: Option<u128>,
    allow_stuck: bool,
    count: usize,
    seed: u64,
    tries: Option<u64>,
    limits: Limits,
    progress: Option<Arc<dyn Fn(usize, u64) + Send + Sync>>,
}

impl Designer {
    /// A maker of one level with this par, on the lock, goals and dead ends of `base`. If that has
    /// no goal, the goal is the first label of every wheel.
    pub fn new(base: Puzzle, par: RangeInclusive<u32>) -> Self {
        Self {
            base,
            par,
            random_deadends: 0,
            min_detour: 0,
            max_routes: None,
            allow_stuck: false,
            count: 1,
            seed: 0,
            tries: None,
            limits: Limits::new(),
            progress: None,
        }
    }

    /// Draws this many more dead ends for each candidate.
    #[must_use]
    pub fn random_deadends(self, random_deadends: u64) -> Self {
        Self { random_deadends, ..self }
    }

    /// Wants the dead ends to force at least this many turns.
    #[must_use]
    pub fn min_detour(self, min_detour: u32) -> Self {
        Self { min_detour, ..self }
    }

    /// Wants at most this many shortest routes.
    #[must_use]
    pub fn max_routes(self, routes: u128) -> Self {
        Self { max_routes: Some(routes), ..self }
    }

    /// Whether a level may have codes that a player can reach and never win from.
    #[must_use]
    pub fn allow_stuck(self, allow_stuck: bool) -> Self {
        Self { allow_stuck, ..self }
    }

    /// How many different levels to make.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// The seed, which is 0 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops after this many candidates. By default that is 100,000, fewer on a large lock, and at
    /// least 20 for each level.
    #[must_use]
    pub fn tries(self, tries: u64) -> Self {
        Self { tries: Some(tries), ..self }
    }

    /// Works within these limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `report` now and then with the numbers of levels and of tries so far.
    #[must_use]
    pub fn progress(self, report: impl Fn(usize, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Makes the levels. Finding too few is no error: see [`Design::obstacle`].
    ///
    /// # Errors
    ///
    /// `Invalid` if the lock has no room for the dead ends, `Limit` if a dense table of it does not
    /// fit, and `Cancelled` if the limits say so.
    pub fn run(&self) -> Result<Design> {
        let trial = Trial::new(self, self.base_with_goal()?)?;
        if let Some(condition) = trial.impossible() {
            return Ok(Design { levels: Vec::new(), tries: 0, obstacle: Some(condition) });
        }

        let most_tries = self.most_tries().min(trial.candidates());
        let mut tries = 0;
        let mut failures = [0u64; Condition::ALL.len()];
        let mut levels = Levels::new(self.count, &self.limits);
        while !levels.is_complete() && tries < most_tries {
            // Rounds grow, so that little is tried in vain after the last level.
            let round = tries..most_tries.min(tries + tries.clamp(8, trial.round()));
            for verdict in threads::map(round, |number| trial.judge(number)) {
                if levels.is_complete() {
                    break;
                }
                let verdict = match verdict {
                    // It shared the memory with the rest of its round, and may fit alone.
                    Err(error) if error.kind() == ErrorKind::Limit => trial.judge(tries)?,
                    verdict => verdict?,
                };
                tries += 1;
                match verdict {
                    Verdict::Failed(condition) => failures[condition as usize] += 1,
                    Verdict::Passed(level) => {
                        if !levels.add(level)? {
                            failures[Condition::Different as usize] += 1;
                        }
                    }
                }
            }
            if let Some(report) = &self.progress {
                report(levels.count(), tries);
            }
        }
        let levels = levels.finish();
        let worst =
            Condition::ALL.into_iter().max_by_key(|&condition| failures[condition as usize]);
        let obstacle = if levels.len() < self.count { worst } else { None };
        Ok(Design { levels, tries, obstacle })
    }

    /// What every candidate is made from. It starts at a goal, since random dead ends spare the
    /// start, and the real one is drawn later.
    fn base_with_goal(&self) -> Result<Puzzle> {
        let goal = self.base.get_goals().next().unwrap_or(Code(0));
        let goals = self.base.get_goals().chain([goal]);
        self.base.clone_within(&self.limits)?.goal_codes(goals)?.start_code(goal)
    }

    fn most_tries(&self) -> u64 {
        let for_lock = (CODES_TRIED / self.base.lock().codes()).clamp(*TRIES.start(), *TRIES.end());
        let for_count = TRIES.start().saturating_mul(self.count as u64);
        self.tries.unwrap_or(for_lock.max(for_count))
    }
}

impl fmt::Debug for Designer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Designer").field("par", &self.par).finish_non_exhaustive()
    }
}
