//! The level maker: draws candidates until enough of them meet a designer's conditions.

mod candidate;

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::hash::fold;
use crate::{Code, Limits, Puzzle, Result, threads};
use candidate::Trial;

/// By default there are as many tries as look at about this many codes, within these bounds.
const CODES_TRIED: u64 = 1 << 30;
const TRIES: RangeInclusive<u64> = 20..=100_000;

/// Something that a level must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// Have a par in the range.
    Par,
    /// Be made long enough by its dead ends.
    Detour,
    /// Have few enough shortest routes.
    Routes,
    /// Have no code that a player can reach and never win from.
    Stuck,
    /// Differ from the levels before it.
    Different,
}

impl Condition {
    const ALL: [Self; 5] = [Self::Par, Self::Detour, Self::Routes, Self::Stuck, Self::Different];
}

/// It shows as what goes wrong when it fails.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Par => "no start has that par",
            Self::Detour => "the dead ends force too small a detour",
            Self::Routes => "there are too many shortest routes",
            Self::Stuck => "a player can get stuck",
            Self::Different => "there is no other such level",
        })
    }
}

/// What a [`Designer`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The levels, named `level-1` and so on. Each is proved by its own table.
    pub levels: Vec<Puzzle>,
    /// How many candidates were tried.
    pub tries: u64,
    /// If there are too few levels, the condition that failed most.
    pub obstacle: Option<Condition>,
}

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
        let goal = self.base.get_goals().next().unwrap_or(Code(0));
        let base =
            self.base.clone().goal_codes(self.base.get_goals().chain([goal]))?.start_code(goal)?;
        let trial = Trial::new(self, base)?;
        let mut design = Design { levels: Vec::new(), tries: 0, obstacle: trial.impossible() };
        if design.obstacle.is_some() {
            return Ok(design);
        }

        let usual = (CODES_TRIED / self.base.lock().codes()).clamp(*TRIES.start(), *TRIES.end());
        let most = self
            .tries
            .unwrap_or(usual.max(TRIES.start().saturating_mul(self.count as u64)))
            .min(trial.candidates());
        let mut failures = [0u64; Condition::ALL.len()];
        let mut seen = HashSet::new();
        let mut claim = self.limits.empty_claim();
        while design.levels.len() < self.count && design.tries < most {
            // Rounds grow, so that little is tried in vain after the last level.
            let round = design.tries..most.min(design.tries + design.tries.clamp(8, trial.round()));
            for outcome in threads::map(round, |number| trial.judge(number)) {
                if design.levels.len() == self.count {
                    break;
                }
                design.tries += 1;
                match outcome? {
                    Ok(level) if seen.insert(level.dead().iter().fold(level.start, fold)) => {
                        let each = level.dead().bytes_outside(&self.limits) + 500;
                        claim.grow_to(
                            each * (design.levels.len() as u64 + 1),
                            "holding this many levels",
                        )?;
                        design
                            .levels
                            .push(level.name(format!("level-{}", design.levels.len() + 1)));
                    }
                    Ok(_) => failures[Condition::Different as usize] += 1,
                    Err(condition) => failures[condition as usize] += 1,
                }
            }
            if let Some(report) = &self.progress {
                report(design.levels.len(), design.tries);
            }
        }
        let worst =
            Condition::ALL.into_iter().max_by_key(|&condition| failures[condition as usize]);
        design.obstacle = worst.filter(|_| design.levels.len() < self.count);
        Ok(design)
    }
}

impl fmt::Debug for Designer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Designer").field("par", &self.par).finish_non_exhaustive()
    }
}
