//! One try: draws a candidate, tests the cheap conditions first, and proves it if it passes.

use super::far_ends::Starts;
use super::{Condition, Designer};
use crate::hash::{fold, mix};
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::puzzle::Random;
use crate::routes::Question;
use crate::{Code, Generator, Puzzle, Result};

pub(super) enum Verdict {
    Passed(Puzzle),
    Failed(Condition),
}

/// Makes and judges the candidates of one designer, each by its number.
pub(super) struct Trial<'a> {
    wanted: &'a Designer,
    base: Puzzle,
    starts: Starts,
    fixed: Option<Fixed>,
}

/// With no dead ends to draw, all candidates share one table and differ only in their start.
struct Fixed {
    table: Dense,
    /// The starts that have the par and the detour, in a seeded order.
    order: Vec<u64>,
    _claim: Claim,
}

impl<'a> Trial<'a> {
    pub fn new(wanted: &'a Designer, base: Puzzle) -> Result<Self> {
        let limits = &wanted.limits;
        // This refuses more dead ends than the lock has room for.
        base.clone().random_deadends(wanted.random_deadends, 0)?;
        let starts = Starts::new(wanted, &base)?;
        let mut fixed = None;
        if wanted.random_deadends == 0 {
            let table = Job::new(&base, limits).dense()?;
            let mut claim = limits.empty_claim();
            let mut order = Vec::new();
            claim.reserve(&mut order, starts.fitting(&table).count(), "listing the starts")?;
            order.extend(starts.fitting(&table));
            order.sort_unstable_by_key(|&code| fold(mix(wanted.seed), code));
            fixed = Some(Fixed { table, order, _claim: claim });
        }
        Ok(Self { wanted, base, starts, fixed })
    }

    /// A condition that no candidate can meet, if that is plain from the outset.
    pub fn impossible(&self) -> Option<Condition> {
        let Designer { par, min_detour, max_routes, random_deadends, .. } = self.wanted;
        if let Some(fixed) = &self.fixed
            && fixed.order.is_empty()
        {
            return Some(self.starts.why_none(&fixed.table));
        }
        let live = self.base.lock().codes() - self.base.dead().count() - random_deadends;
        if u64::from(*par.start()) >= live || self.base.live_origins().next().is_none() {
            Some(Condition::Par)
        } else if *min_detour > 0 && par.end() <= min_detour {
            Some(Condition::Detour)
        } else if *max_routes == Some(0) {
            Some(Condition::Routes)
        } else {
            None
        }
    }

    /// How many candidates there are to try.
    pub fn candidates(&self) -> u64 {
        self.fixed.as_ref().map_or(u64::MAX, |fixed| fixed.order.len() as u64)
    }

    /// How many candidates are worth sharing out at a time.
    pub fn round(&self) -> u64 {
        ((1 << 24) / self.base.lock().codes()).clamp(8, 1024)
    }

    pub fn judge(&self, number: u64) -> Result<Verdict> {
        let Designer { limits, par, seed, random_deadends, .. } = self.wanted;
        limits.poll()?;
        if let Some(Fixed { table, order, .. }) = &self.fixed {
            return self.judge_start(self.base.clone(), table, order[number as usize]);
        }
        let random = &mut Random::new(fold(mix(*seed), number));
        let level = self.base.clone().random_deadends(*random_deadends, random.below(u64::MAX))?;
        let table = Job { most_turns: *par.end(), ..Job::new(&level, limits) }.dense()?;
        match self.starts.draw(&table, random) {
            Some(start) => self.judge_start(level, &table, start),
            None => Ok(Verdict::Failed(self.starts.why_none(&table))),
        }
    }

    fn judge_start(&self, level: Puzzle, table: &Dense, start: u64) -> Result<Verdict> {
        let limits = &self.wanted.limits;
        let level = level.start_code(Code(start))?;
        let cells = table.cells();
        let turns = cells.get(start);
        if let Some(most) = self.wanted.max_routes {
            let value = &mut |code| Ok(cells.get(code));
            let question = Question::new(level.setup(), start, turns, value, limits);
            if question.count()?.exact().is_none_or(|routes| routes > most) {
                return Ok(Verdict::Failed(Condition::Routes));
            }
        }
        let file = Generator::new().limits(limits.clone()).build([level.clone()])?;
        // The generator's own claim ended when it handed the file over.
        let _file_claim = limits.claim(file.as_bytes().len() as u64, "proving a level")?;
        let own = file.table()?;
        if !self.wanted.allow_stuck && own.stuck(limits)?.0 > 0 {
            return Ok(Verdict::Failed(Condition::Stuck));
        }
        file.verify_within(limits)?;
        ensure!(
            own.turns(Code(start)) == Some(turns),
            Damaged,
            "a level's own table disagrees with its par"
        );
        Ok(Verdict::Passed(level))
    }
}
