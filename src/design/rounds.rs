//! Tries the candidates of each stage, a round at a time on all threads.
//!
//! The results are taken in the candidates' order, so neither the threads nor the size of a round
//! can change the levels.

use super::base::Base;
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

impl Designer {
    /// Makes the levels. Finding too few is no error: see [`Design::obstacle`].
    ///
    /// # Errors
    ///
    /// `Invalid` if the lock has no room for the dead ends or the links, if it is to get links and
    /// has moves of its own, or if a rising par has no upper end. `Limit` if a dense table of it
    /// does not fit, and `Cancelled` if the limits say so.
    pub fn run(&self) -> Result<Design> {
        let mut stage = Stage::after(0, self)?;
        let base = Base::new(self)?;
        let mut design = Design::empty();
        let mut claims = Vec::new();
        loop {
            let mut levels = Levels::new(self);
            let rejections = try_stage(self, &base, &stage, &design, &mut levels)?;
            let is_short = levels.list.len() < stage.count;
            claims.push(levels.claim);
            design.add(levels.list, &self.name, rejections.tries)?;
            if is_short {
                design.fall_short(&rejections, self, &stage);
            }
            if is_short || design.levels.len() == self.count {
                return Ok(design);
            }
            stage = Stage::after(design.levels.len(), self)?;
        }
    }
}

/// Adds to `levels` until they are complete, or the tries that `earlier` stages left are spent.
fn try_stage(
    wanted: &Designer,
    base: &Base,
    stage: &Stage,
    earlier: &Design,
    levels: &mut Levels,
) -> Result<Rejections> {
    let trial = Trial::new(wanted, base, stage)?;
    let mut rejections = Rejections::default();
    if let Some(rejection) = trial.impossible() {
        rejections.add(rejection);
        rejections.impossible = Some(rejection);
        return Ok(rejections);
    }
    let most_tries = trial.candidates().min(wanted.most_tries() - earlier.tries);
    while levels.list.len() < stage.count && rejections.tries < most_tries {
        let size = round_size(wanted, stage.count, levels.list.len(), rejections.tries);
        let round = rejections.tries..most_tries.min(rejections.tries.saturating_add(size));
        for judgement in threads::map(round, |number| trial.judge(number)) {
            if levels.list.len() == stage.count {
                break;
            }
            let judgement = match judgement {
                // It shared the memory with the rest of its round, and may fit alone.
                Err(error) if error.kind() == ErrorKind::Limit => trial.judge(rejections.tries)?,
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
            report(earlier.levels.len() + levels.list.len(), earlier.tries + rejections.tries);
        }
    }
    rejections.has_untried = rejections.tries < trial.candidates();
    Ok(rejections)
}

/// About as many candidates as the missing levels will take, so that few are tried in vain after
/// the last one.
fn round_size(wanted: &Designer, count: usize, found: usize, tries: u64) -> u64 {
    let missing = (count - found).max(1) as u64;
    let tries_for_each = (tries / (found as u64 + 1)).max(1);
    let most = (CODES_IN_ROUND / wanted.base.lock().codes()).clamp(1, MOST_IN_ROUND);
    missing.saturating_mul(tries_for_each).min(most).next_multiple_of(threads::count() as u64)
}
