//! One try: draws a candidate, tests the cheap conditions first, and proves it if it passes.

use super::{Condition, Designer};
use crate::format::UNREACHABLE;
use crate::hash::fold;
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::puzzle::Random;
use crate::routes::Question;
use crate::{Code, Generator, Puzzle, Result};

type Verdict<T> = Result<Result<T, Condition>>;

pub(super) struct Trial<'a> {
    wanted: &'a Designer,
    base: Puzzle,
    /// For each code, the least par that it may have as a start.
    least: Vec<u32>,
    /// The same in bytes, to compare with narrow cells a vector at a time.
    narrow_least: Vec<u8>,
    /// With no dead ends to draw: the one table, and its starts that fit in a seeded order.
    fixed: Option<(Dense, Result<Vec<u64>, Condition>)>,
    _claim: Claim,
}

impl<'a> Trial<'a> {
    pub fn new(wanted: &'a Designer, base: Puzzle) -> Result<Self> {
        let (codes, limits) = (base.lock().codes(), &wanted.limits);
        base.clone().random_deadends(wanted.random_deadends, 0)?;
        let each = if wanted.random_deadends == 0 { 13 } else { 5 };
        let claim = limits.claim(
            codes.saturating_mul(each),
            format_args!("designing on a lock of {codes} codes"),
        )?;
        let free = Job::new(&Puzzle::of(base.setup()), limits).dense()?;
        let least = |code| {
            free.cells().get(code).saturating_add(wanted.min_detour).max(*wanted.par.start())
        };
        let least: Vec<u32> = (0..codes).map(least).collect();
        let narrow_least = least.iter().map(|&least| least.min(0xFF) as u8).collect();
        let mut trial = Self { wanted, base, least, narrow_least, fixed: None, _claim: claim };
        if wanted.random_deadends == 0 {
            let table = Job::new(&trial.base, limits).dense()?;
            let mut starts: Vec<u64> =
                (0..codes).filter(|&code| trial.fits(&table, code)).collect();
            starts.sort_unstable_by_key(|&code| fold(crate::hash::mix(wanted.seed), code));
            let starts =
                if starts.is_empty() { Err(trial.why_no_start(&table)) } else { Ok(starts) };
            trial.fixed = Some((table, starts));
        }
        Ok(trial)
    }

    /// A condition that no candidate can meet, if that is plain from the outset.
    pub fn impossible(&self) -> Option<Condition> {
        let Designer { par, min_detour, max_routes, random_deadends, .. } = self.wanted;
        let live = self.base.lock().codes() - self.base.dead().count() - random_deadends;
        match &self.fixed {
            Some((_, Err(condition))) => Some(*condition),
            _ if u64::from(*par.start()) >= live || self.base.live_origins().next().is_none() => {
                Some(Condition::Par)
            }
            _ if *min_detour > 0 && par.end() <= min_detour => Some(Condition::Detour),
            _ => (*max_routes == Some(0)).then_some(Condition::Routes),
        }
    }

    /// How many different candidates there can be.
    pub fn candidates(&self) -> u64 {
        self.fixed
            .as_ref()
            .map_or(u64::MAX, |(_, starts)| starts.as_ref().map_or(0, |starts| starts.len() as u64))
    }

    /// How many candidates are worth sharing out at a time.
    pub fn round(&self) -> u64 {
        ((1 << 24) / self.base.lock().codes()).clamp(8, 1024)
    }

    pub fn judge(&self, number: u64) -> Verdict<Puzzle> {
        let Designer { limits, par, seed, random_deadends, .. } = self.wanted;
        limits.poll()?;
        if let Some((table, Ok(starts))) = &self.fixed {
            return self.judge_start(self.base.clone(), table, starts[number as usize]);
        }
        let random = &mut Random::new(fold(crate::hash::mix(*seed), number));
        let level = self.base.clone().random_deadends(*random_deadends, random.below(u64::MAX))?;
        let table = Job { most_turns: *par.end(), ..Job::new(&level, limits) }.dense()?;
        match self.draw_start(&table, random) {
            Some(start) => self.judge_start(level, &table, start),
            None => Ok(Err(self.why_no_start(&table))),
        }
    }

    fn most_turns(&self) -> u32 {
        (UNREACHABLE - 1).min(*self.wanted.par.end())
    }

    fn fits(&self, table: &Dense, code: u64) -> bool {
        (self.least[code as usize]..=self.most_turns()).contains(&table.cells().get(code))
    }

    /// One of the starts that have the par and the detour, uniformly.
    fn draw_start(&self, table: &Dense, random: &mut Random) -> Option<u64> {
        const RUN: usize = 64;
        let most = self.most_turns().min(0xFD) as u8;
        let may_fit = |first: &usize| {
            let pairs = table.bytes[*first..].iter().zip(&self.narrow_least[*first..]).take(RUN);
            table.width > 1
                || pairs
                    .fold(false, |any, (&turns, &least)| any | ((least <= turns) & (turns <= most)))
        };
        let runs = (0..self.least.len()).step_by(RUN).filter(may_fit);
        let codes = runs.flat_map(|first| first as u64..self.least.len().min(first + RUN) as u64);
        let starts: Vec<u64> = codes.filter(|&code| self.fits(table, code)).collect();
        starts.get(random.below(starts.len() as u64) as usize).copied()
    }

    fn why_no_start(&self, table: &Dense) -> Condition {
        let (cells, par) = (table.cells(), *self.wanted.par.start()..=self.most_turns());
        let has_par = self.wanted.min_detour > 0
            && (0..self.least.len() as u64).any(|code| par.contains(&cells.get(code)));
        if has_par { Condition::Detour } else { Condition::Par }
    }

    fn judge_start(&self, level: Puzzle, table: &Dense, start: u64) -> Verdict<Puzzle> {
        let (limits, cells) = (&self.wanted.limits, table.cells());
        let (level, turns) = (level.start_code(Code(start))?, cells.get(start));
        if let Some(most) = self.wanted.max_routes {
            let value = &mut |code| Ok(cells.get(code));
            let question = Question { setup: level.setup(), code: start, turns, value, limits };
            if question.count()?.exact().is_none_or(|routes| routes > most) {
                return Ok(Err(Condition::Routes));
            }
        }
        let file = Generator::new().limits(limits.clone()).build([level.clone()])?;
        let own = file.table()?;
        if !self.wanted.allow_stuck && own.stuck(limits)?.0 > 0 {
            return Ok(Err(Condition::Stuck));
        }
        file.verify_within(limits)?;
        ensure!(
            own.turns(Code(start)) == Some(turns),
            Damaged,
            "a level's own table disagrees with its par"
        );
        Ok(Ok(level))
    }
}
