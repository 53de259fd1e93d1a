//! Finds the codes of a candidate's table that would do as its start: those with the par and the
//! detour that the designer wants.

use std::ops::RangeInclusive;

use super::{Condition, Designer};
use crate::format::UNREACHABLE;
use crate::kernel::{Dense, Job};
use crate::limits::{Claim, zeroed};
use crate::puzzle::Random;
use crate::{Puzzle, Result};

/// Cells of one byte are ruled out this many at a time.
const RUN: usize = 64;

pub(super) struct Starts {
    par: RangeInclusive<u32>,
    min_detour: u32,
    /// Each code's turns with no dead ends.
    free: Dense,
    /// For each code, the least par that it may have as a start, or 255 if that is more.
    least: Vec<u8>,
    _claim: Claim,
}

impl Starts {
    pub fn new(wanted: &Designer, base: &Puzzle) -> Result<Self> {
        let Designer { par, min_detour, limits, .. } = wanted;
        let codes = base.lock().codes();
        let claim = limits.claim(codes, format_args!("designing on a lock of {codes} codes"))?;
        let free = Job::new(&Puzzle::of(base.setup()), limits).dense()?;
        let mut least: Vec<u8> = zeroed(codes as usize)?;
        for (code, least) in (0..).zip(&mut least) {
            let with_detour = free.cells().get(code).saturating_add(*min_detour);
            *least = with_detour.max(*par.start()).min(0xFF) as u8;
        }
        let par = *par.start()..=(UNREACHABLE - 1).min(*par.end());
        Ok(Self { par, min_detour: *min_detour, free, least, _claim: claim })
    }

    /// The codes that would do, in ascending order.
    pub fn fitting(&self, table: &Dense) -> impl Iterator<Item = u64> {
        let codes = self.least.len();
        let firsts = (0..codes).step_by(RUN).filter(|&first| self.run_may_fit(table, first));
        let cells = table.cells();
        let free = self.free.cells();
        let fits = move |&code: &u64| {
            let turns = cells.get(code);
            self.par.contains(&turns) && turns >= free.get(code).saturating_add(self.min_detour)
        };
        firsts.flat_map(move |first| first as u64..codes.min(first + RUN) as u64).filter(fits)
    }

    /// A quick test with no branch, which most runs of codes fail.
    fn run_may_fit(&self, table: &Dense, first: usize) -> bool {
        if table.width > 1 {
            return true;
        }
        let most = (*self.par.end()).min(0xFD) as u8;
        let run = table.bytes[first..].iter().zip(&self.least[first..]).take(RUN);
        run.fold(false, |any, (&turns, &least)| any | ((least <= turns) & (turns <= most)))
    }

    /// One of those codes, drawn uniformly. They are gone through twice, as a list could be large.
    pub fn draw(&self, table: &Dense, random: &mut Random) -> Option<u64> {
        let count = self.fitting(table).count() as u64;
        if count == 0 {
            return None;
        }
        self.fitting(table).nth(random.below(count) as usize)
    }

    /// The condition to blame when no code would do.
    pub fn why_none(&self, table: &Dense) -> Condition {
        let cells = table.cells();
        let has_par = |code| self.par.contains(&cells.get(code));
        if self.min_detour > 0 && (0..self.least.len() as u64).any(has_par) {
            Condition::Detour
        } else {
            Condition::Par
        }
    }
}
