//! Finds the shortest solution on a lock of any size whose closed form is exact. Codes are lists of
//! positions here.

use std::borrow::Cow;

use super::algebra::next_loop;
use super::bit_rows::{bit, packed, xor};
use super::columns::Columns;
use super::derive::NoClosedForm;
use super::{Column, System};
use crate::lock::AnyLock;
use crate::prose::grouped;
use crate::{Error, Limits, Result};

/// The most solutions to compare, which take about a second. As bits they are far quicker.
const MOST_SOLUTIONS: u64 = 1 << 20;
const MOST_SOLUTIONS_AS_BITS: u64 = 1 << 24;
/// The most plays of all the moves together before each comes round.
const MOST_PLAYS: u64 = 1 << 24;
const POLL_EVERY: u64 = 1 << 12;

/// Among the solutions with the fewest turns, one with the fewest runs.
pub(crate) struct Shortest {
    pub turns: u32,
    pub runs: u32,
    /// A wrapped count for each column.
    pub counts: Vec<i64>,
}

impl From<NoClosedForm> for Error {
    fn from(why: NoClosedForm) -> Self {
        error!(Limit, "a lock of 2^64 codes or more needs an exact closed form, but {why}")
    }
}

impl System {
    /// The equations of a lock, or an error unless its closed form is exact.
    pub fn exact(lock: &AnyLock, limits: &Limits) -> Result<Self> {
        let mut rules = Cow::Borrowed(&lock.rules);
        if rules.count() == 0 {
            for wheel in 0..rules.tops.len() as u16 {
                rules.to_mut().add([(wheel, 1)], true);
            }
        }
        let places = (rules.tops.len() + rules.count()) as u64;
        let is_bits = (0..rules.tops.len()).all(|wheel| rules.modulus(wheel) == 2);
        let _claim =
            limits.claim(places * places * 8 / if is_bits { 64 } else { 1 }, "the algebra")?;
        let columns = Columns::new(&rules, if lock.any_amount { usize::MAX } else { 0 });
        Ok(Self::if_exact(columns.map_err(NoClosedForm::from)?)?)
    }

    pub(super) fn if_exact(columns: Columns) -> Result<Self, NoClosedForm> {
        let Columns { list, effects, .. } = &columns;
        let mut is_turned = vec![false; effects.tops.len()];
        for number in (0..list.len()).filter(|&number| list[number].period == 0) {
            for wheel in effects.offsets(number).iter().map(|offset| usize::from(offset.0)) {
                if !effects.wraps[wheel] && std::mem::replace(&mut is_turned[wheel], true) {
                    return Err(NoClosedForm::SharedWheel(wheel + 1));
                }
            }
        }
        if list.iter().map(|column| u64::from(column.period)).sum::<u64>() > MOST_PLAYS {
            return Err(NoClosedForm::Overflow);
        }
        Self::new(columns)
    }

    /// Whether each move undoes itself, so that a solution is a set of bits.
    fn has_bit_counts(&self) -> bool {
        self.columns.list.iter().all(|column| column.period == 2)
    }

    /// Refuses more solutions than are quick to compare, those of all `origins` together.
    fn check_solutions(&self, origins: usize) -> Result<()> {
        let most = if self.has_bit_counts() { MOST_SOLUTIONS_AS_BITS } else { MOST_SOLUTIONS };
        let found = match self.solutions().saturating_mul(origins as u64) {
            u64::MAX => "2^64 or more".to_owned(),
            found if found > most => grouped(found),
            _ => return Ok(()),
        };
        let most = grouped(most);
        Err(error!(
            Limit,
            "finding the shortest route would compare {found} solutions, and the limit is {most}"
        ))
    }

    /// Solves from a code to the nearest origin, or if `is_outward`, the other way. Returns `None` if
    /// there is no solution, which is known however many there would be.
    pub fn shortest(
        &self,
        code: &[u8],
        origins: &[Vec<u8>],
        is_outward: bool,
        limits: &Limits,
    ) -> Result<Option<Shortest>> {
        let mut best = Shortest { turns: u32::MAX, runs: 0, counts: Vec::new() };
        for origin in origins {
            limits.poll()?;
            let (from, to) = if is_outward { (&origin[..], code) } else { (code, &origin[..]) };
            let mut state = self.echelon.cleared(from, to).map_err(NoClosedForm::from)?;
            let (wheels, counts) = state.split_at_mut(code.len());
            if wheels.iter().any(|&left| left != 0) {
                continue;
            }
            self.check_solutions(origins.len())?;
            let loops = self.loops.iter().map(|&(place, _)| self.echelon.row(place));
            let loops: Vec<Vec<i64>> = loops.map(|mut row| row.split_off(code.len())).collect();
            if self.has_bit_counts() {
                compare_bits(counts, &loops, &mut best, limits)?;
            } else {
                self.compare(counts, &loops, &mut best, limits)?;
            }
        }
        Ok((best.turns < u32::MAX).then_some(best))
    }

    /// Goes through the solutions that differ from `counts` by loops, and keeps any that beats `best`.
    fn compare(
        &self,
        counts: &mut [i64],
        loops: &[Vec<i64>],
        best: &mut Shortest,
        limits: &Limits,
    ) -> Result<()> {
        let columns = &self.columns.list;
        let mut multiples = vec![0; loops.len()];
        loop {
            limits.poll()?;
            let plays = |(column, &count): (&Column<usize>, &i64)| column.plays(count);
            let turns = columns.iter().zip(&*counts).map(plays).sum::<Option<u64>>();
            if let Some(turns) = turns.filter(|&turns| turns <= best.turns.into()) {
                let runs = counts.iter().filter(|&&count| count != 0).count() as u32;
                if (turns as u32, runs) < (best.turns, best.runs) {
                    *best = Shortest { turns: turns as u32, runs, counts: counts.into() };
                }
            }
            let Some(next) = next_loop(&mut multiples, |number| self.loops[number].1) else {
                return Ok(());
            };
            for ((count, entry), column) in counts.iter_mut().zip(&loops[next]).zip(columns) {
                let period = i64::from(column.period);
                *count += entry;
                *count -= period * i64::from(*count >= period);
            }
        }
    }
}

/// Like [`System::compare`], but by XOR and in the order of a Gray code, as in `lights`.
fn compare_bits(
    counts: &[i64],
    loops: &[Vec<i64>],
    best: &mut Shortest,
    limits: &Limits,
) -> Result<()> {
    let loops: Vec<Vec<u64>> = loops.iter().map(|row| packed(row)).collect();
    let mut presses = packed(counts);
    for number in 0..1u64 << loops.len() {
        if number > 0 {
            xor(&mut presses, &loops[number.trailing_zeros() as usize]);
        }
        if number % POLL_EVERY == 0 {
            limits.poll()?;
        }
        let turns = presses.iter().map(|word| word.count_ones()).sum();
        if turns < best.turns {
            let counts = (0..counts.len()).map(|column| bit(&presses, column)).collect();
            *best = Shortest { turns, runs: turns, counts };
        }
    }
    Ok(())
}
