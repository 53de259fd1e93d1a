//! Tries the candidates of each stage in rounds, on all threads.
//!
//! The results are taken in the candidates' order, so neither the threads nor the size of a round
//! can change the levels.

use either::Either;

use super::base::Base;
use super::counts::Counts;
use super::levels::Levels;
use super::outcome::Rejections;
use super::rejection::Rejection;
use super::stage::Stage;
use super::trial::{Judgement, Trial};
use super::{Condition, Design, Designer};
use crate::{ErrorKind, Result, threads};

/// A round holds at most this many candidates, whose tables have about this many codes in all.
const MOST_IN_ROUND: u64 = 1024;
const CODES_IN_ROUND: u64 = 1 << 24;
/// A table with up to this many codes for each solution is about as quick as drawing counts.
const TINY_TABLE: u64 = 1 << 20;
/// A table of up to this many codes takes a few seconds.
const QUICK_TABLE: u64 = 1 << 28;

impl Designer {
    /// Creates the levels. Finding too few is not an error: check [`Design::obstacle`].
    ///
    /// # Errors
    ///
    /// `Invalid` if the lock has no room for the dead ends or links, if random links are requested
    /// for a lock with custom moves, or if a rising par has no upper end. `Limit` if a dense table
    /// is needed and does not fit in memory. `Cancelled` if the work is cancelled.
    pub fn run(&self) -> Result<Design> {
        let first = Stage::after(0, self)?;
        let counts = Counts::new(self)?;
        let Either::Left(puzzle) = &self.base else {
            let why = "cannot add links or dead ends, limit the routes, or check for stuck codes";
            let refuse = || error!(Invalid, "on a lock of 2^64 codes or more, design {why}");
            return self.by_counts(&counts.ok_or_else(refuse)?, first);
        };
        let codes = puzzle.lock().codes();
        let is_quicker =
            |counts: &Counts| codes > QUICK_TABLE || codes / counts.solutions() > TINY_TABLE;
        if let Some(counts) = counts.filter(is_quicker) {
            let design = self.by_counts(&counts, first.clone())?;
            // A table has every code, and so finds the rarest levels too.
            if design.obstacle.is_none() || codes > QUICK_TABLE {
                return Ok(design);
            }
        }
        let base = Base::new(puzzle, self)?;
        self.each_stage(first, codes, |stage| {
            let trial = Trial::new(self, &base, stage)?;
            let (impossible, count) = (trial.impossible(), trial.candidates());
            Ok(Candidates {
                impossible,
                count,
                patience: count,
                judge: Box::new(move |number| trial.judge(number)),
            })
        })
    }

    fn by_counts(&self, counts: &Counts, first: Stage) -> Result<Design> {
        self.each_stage(first, counts.cost(), |stage| {
            let impossible = counts.impossible(&stage);
            // A par that is just out of reach must not spend the slow tries of all the other stages.
            let patience = self.most_tries(counts.cost(), stage.count);
            let judge = Box::new(move |number| counts.judge(&stage, number));
            Ok(Candidates { impossible, count: u64::MAX, patience, judge })
        })
    }

    /// A try takes as long as a table of `cost` codes.
    fn each_stage<'a>(
        &self,
        mut stage: Stage,
        cost: u64,
        candidates: impl Fn(Stage) -> Result<Candidates<'a>>,
    ) -> Result<Design> {
        let mut design = Design::empty();
        let mut claims = Vec::new();
        loop {
            let mut levels = Levels::new(self);
            let candidates = candidates(stage.clone())?;
            let rejections = try_stage(self, &candidates, cost, &stage, &design, &mut levels)?;
            let is_short = levels.list.len() < stage.count;
            claims.push(levels.claim);
            design.add(levels.list, &self.name, rejections.tries)?;
            if is_short {
                design.fall_short(&rejections, self, &stage);
            }
            if is_short || design.pars.len() == self.count {
                return Ok(design);
            }
            stage = Stage::after(design.pars.len(), self)?;
        }
    }
}

/// The candidates of one stage, each of which is made and judged by its number.
struct Candidates<'a> {
    /// Why none can pass, if that is plain from the outset.
    impossible: Option<Rejection>,
    count: u64,
    /// The most of them to try.
    patience: u64,
    judge: Box<dyn Fn(u64) -> Result<Judgement> + Sync + 'a>,
}

/// Adds to `levels` until they are complete, or the tries that `earlier` stages left are spent.
fn try_stage(
    wanted: &Designer,
    Candidates { impossible, count, patience, judge }: &Candidates,
    cost: u64,
    stage: &Stage,
    earlier: &Design,
    levels: &mut Levels,
) -> Result<Rejections> {
    let mut rejections = Rejections::default();
    if let Some(rejection) = *impossible {
        rejections.add(rejection);
        rejections.impossible = Some(rejection);
        return Ok(rejections);
    }
    let most_tries = (wanted.most_tries(cost, wanted.count) - earlier.tries).min(*patience);
    while levels.list.len() < stage.count && rejections.tries < most_tries {
        let size = round_size(cost, stage.count, levels.list.len(), rejections.tries);
        let round = rejections.tries..most_tries.min(rejections.tries.saturating_add(size));
        for judgement in threads::map(round, judge) {
            if levels.list.len() == stage.count {
                break;
            }
            let judgement = match judgement {
                // It shared the memory with the rest of its round, and may fit alone.
                Err(error) if error.kind() == ErrorKind::Limit => judge(rejections.tries)?,
                judgement => judgement?,
            };
            rejections.tries += 1;
            match judgement {
                Judgement::Failed(rejection) => rejections.add(rejection),
                Judgement::Passed(level) => {
                    if !levels.add(level)? {
                        rejections.add(Rejection::Unmet(Condition::Different));
                    }
                }
            }
        }
        if let Some(report) = &wanted.progress {
            report(earlier.pars.len() + levels.list.len(), earlier.tries + rejections.tries);
        }
    }
    rejections.has_untried = rejections.tries < *count;
    Ok(rejections)
}

/// About as many candidates as the missing levels will take, so that few are tried in vain after
/// the last one.
fn round_size(cost: u64, count: usize, found: usize, tries: u64) -> u64 {
    let missing = (count - found).max(1) as u64;
    let tries_for_each = (tries / (found as u64 + 1)).max(1);
    let most = (CODES_IN_ROUND / cost).clamp(1, MOST_IN_ROUND);
    missing.saturating_mul(tries_for_each).min(most).next_multiple_of(threads::count() as u64)
}
