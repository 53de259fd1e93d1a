//! A table's histogram and hardest codes.

use std::ops::RangeInclusive;

use crate::format::{Background, Compact, UNREACHABLE, Visitor, codes_with, widen};
use crate::lock::{Digits, Lock};
use crate::{Code, Result, Table, threads};

const HARDEST: usize = 10;
/// How many cells one thread counts at a time.
const SHARE: usize = 1 << 22;

/// How hard a table's codes are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many codes take 0, 1, 2... turns. It ends at the most turns, and is empty if no code
    /// has a route.
    pub histogram: Vec<u64>,
    /// Up to ten of the codes that take the most turns, in ascending order.
    pub hardest: Vec<Code>,
}

impl Summary {
    /// How many codes have a route.
    pub fn reachable(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The most turns that any code takes.
    pub fn max_turns(&self) -> Option<u32> {
        self.histogram.len().checked_sub(1).map(|turns| turns as u32)
    }

    /// The histogram in at most `most` equal bins: each one's turns, and how many codes take them.
    pub fn bins(&self, most: usize) -> Vec<(RangeInclusive<u32>, u64)> {
        let width = self.histogram.len().div_ceil(most.max(1)).max(1);
        let runs = (0..).step_by(width).zip(self.histogram.chunks(width));
        runs.map(|(first, run)| (first..=first + run.len() as u32 - 1, run.iter().sum())).collect()
    }
}

impl Table<'_> {
    /// Counts the codes at each number of turns, exactly. This reads the stored cells and no
    /// others, so it works on a compact table of any lock.
    ///
    /// # Errors
    ///
    /// `Damaged` if a cell holds more turns than a table of this size could.
    pub fn summary(&self) -> Result<Summary> {
        Ok(self.own_summary(self.stored_summary()?))
    }

    pub(super) fn stored_summary(&self) -> Result<Summary> {
        self.cells.visit(Counting { lock: self.lock(), size: self.size() })
    }

    /// Turns the summary of the stored cells into that of this set.
    pub(super) fn own_summary(&self, mut stored: Summary) -> Summary {
        for code in &mut stored.hardest {
            *code = self.own_code(code.0);
        }
        stored.hardest.sort_unstable();
        stored
    }
}

struct Counting<'a> {
    lock: Lock<'a>,
    size: u64,
}

impl Visitor<'_> for Counting<'_> {
    type Output = Result<Summary>;

    fn full<const W: usize>(self, cells: &[[u8; W]]) -> Result<Summary> {
        let mut histogram = Vec::new();
        if W == 1 {
            histogram.resize(0xFE, 0);
            for counts in threads::map(cells.as_flattened().chunks(SHARE), count_bytes) {
                histogram.iter_mut().zip(counts).for_each(|(sum, count)| *sum += u64::from(count));
            }
        } else {
            cells.iter().try_for_each(|&cell| count(&mut histogram, widen(cell), self.size))?;
        }
        let hardest = trim(&mut histogram).into_iter().flat_map(|most| codes_with(cells, most));
        Ok(Summary { hardest: hardest.take(HARDEST).map(Code).collect(), histogram })
    }

    fn sparse(self, cells: &Compact<'_>) -> Result<Summary> {
        let has_closed_form = cells.background == Background::ClosedForm;
        let mut histogram = if has_closed_form { convolve(self.lock, cells) } else { Vec::new() };
        let bound = histogram.len() as u64 + self.size;
        for (code, value) in cells.stored() {
            if has_closed_form {
                histogram[cells.background_of(code) as usize] -= 1;
            }
            count(&mut histogram, value, bound)?;
        }

        let most = trim(&mut histogram);
        let stored = cells.stored().filter(|&(_, value)| Some(value) == most);
        let mut hardest: Vec<Code> = stored.take(HARDEST).map(|(code, _)| Code(code)).collect();
        if let Some(most) = most.filter(|_| has_closed_form) {
            unstored_at(self.lock, cells, &mut [0; _], 0, most, &mut hardest);
        }
        Ok(Summary { histogram, hardest })
    }
}

/// Neighbouring cells are often equal, and adding to one count twice running would stall. So
/// they take turns among several sets of counts.
fn count_bytes(bytes: &[u8]) -> [u32; 256] {
    let mut sets = [[0; 256]; 8];
    let (words, rest) = bytes.as_chunks::<8>();
    for word in words {
        for (counts, &byte) in sets.iter_mut().zip(word) {
            counts[usize::from(byte)] += 1;
        }
    }
    rest.iter().for_each(|&byte| sets[0][usize::from(byte)] += 1);
    std::array::from_fn(|byte| sets.iter().map(|counts| counts[byte]).sum())
}

/// Each further turn takes a stored cell, so `bound` limits what a damaged one can cost.
#[inline]
fn count(histogram: &mut Vec<u64>, value: u32, bound: u64) -> Result<()> {
    if value < UNREACHABLE {
        if value as usize >= histogram.len() {
            ensure!(
                u64::from(value) < bound,
                Damaged,
                "the table is damaged: a cell holds more turns than it could"
            );
            histogram.resize(value as usize + 1, 0);
        }
        histogram[value as usize] += 1;
    }
    Ok(())
}

/// Ends the histogram at the most turns, and gives them.
fn trim(histogram: &mut Vec<u64>) -> Option<u32> {
    let most = histogram.iter().rposition(|&count| count > 0);
    histogram.truncate(most.map_or(0, |most| most + 1));
    most.map(|most| most as u32)
}

fn gaps(lock: Lock<'_>, compact: &Compact<'_>, wheel: usize) -> impl Iterator<Item = u32> {
    let origin = compact.origin[wheel];
    (0..=lock.tops[wheel]).map(move |digit| lock.gap(wheel, origin, digit))
}

/// The closed form's histogram: that of each wheel, convolved.
fn convolve(lock: Lock<'_>, compact: &Compact<'_>) -> Vec<u64> {
    (0..lock.width()).fold(vec![1], |before, wheel| {
        let mut after = vec![0; before.len() + lock.size(wheel)];
        for gap in gaps(lock, compact, wheel) {
            after[gap as usize..].iter_mut().zip(&before).for_each(|(sum, count)| *sum += count);
        }
        after
    })
}

/// Adds unstored codes whose wheels from `wheel` on are `turns` from the origin, until there
/// are enough.
fn unstored_at(
    lock: Lock<'_>,
    compact: &Compact<'_>,
    digits: &mut Digits,
    wheel: usize,
    turns: u32,
    found: &mut Vec<Code>,
) {
    if wheel == lock.width() {
        return found.extend(
            Some(lock.index(digits)).filter(|&code| compact.find(code).is_none()).map(Code),
        );
    }
    let reach: u32 = (wheel + 1..lock.width()).filter_map(|w| gaps(lock, compact, w).max()).sum();
    for (digit, gap) in gaps(lock, compact, wheel).enumerate() {
        if found.len() < HARDEST && gap <= turns && turns - gap <= reach {
            digits[wheel] = digit as u8;
            unstored_at(lock, compact, digits, wheel + 1, turns - gap, found);
        }
    }
}
