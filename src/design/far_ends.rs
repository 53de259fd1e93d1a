//! Finds the codes of a candidate's table that would do as its start: those with the par and the
//! detour that the designer wants.

use std::ops::{Range, RangeInclusive};

use super::{Condition, Designer};
use crate::format::UNREACHABLE;
use crate::kernel::{Dense, Job};
use crate::limits::{Claim, zeroed};
use crate::puzzle::Random;
use crate::{Puzzle, Result};

/// Codes are counted this many at a time, so that the count fits a byte.
const RUN: usize = 128;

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
        let runs = self.runs().filter(|run| self.count_in(table, run.clone()) > 0);
        runs.flat_map(|run| self.fitting_in(table, run))
    }

    /// One of those codes, drawn uniformly. They are gone through twice, as a list could be large.
    pub fn draw(&self, table: &Dense, random: &mut Random) -> Option<u64> {
        let count: u64 = self.runs().map(|run| self.count_in(table, run)).sum();
        if count == 0 {
            return None;
        }
        let mut place = random.below(count);
        for run in self.runs() {
            match place.checked_sub(self.count_in(table, run.clone())) {
                Some(later) => place = later,
                None => return self.fitting_in(table, run).nth(place as usize),
            }
        }
        unreachable!("the place is below the count")
    }

    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let codes = self.least.len();
        (0..codes).step_by(RUN).map(move |first| first..codes.min(first + RUN))
    }

    fn fitting_in(&self, table: &Dense, run: Range<usize>) -> impl Iterator<Item = u64> {
        let cells = table.cells();
        let free = self.free.cells();
        run.map(|code| code as u64).filter(move |&code| {
            let turns = cells.get(code);
            self.par.contains(&turns) && turns >= free.get(code).saturating_add(self.min_detour)
        })
    }

    /// How many of those there are. Cells of one byte are counted with no branch.
    fn count_in(&self, table: &Dense, run: Range<usize>) -> u64 {
        if table.width > 1 {
            return self.fitting_in(table, run).count() as u64;
        }
        let most = (*self.par.end()).min(0xFD) as u8;
        let cells = table.bytes[run.clone()].iter().zip(&self.least[run]);
        cells
            .map(|(&turns, &least)| u8::from((least <= turns) & (turns <= most)))
            .sum::<u8>()
            .into()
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
