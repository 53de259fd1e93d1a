//! A table's histogram and hardest codes.

use crate::format::{Background, Cells, Compact, UNREACHABLE};
use crate::lock::{Digits, Lock};
use crate::{Code, Result, Table};

const HARDEST: usize = 10;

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
}

impl Table<'_> {
    /// Counts the codes at each number of turns, exactly. This reads the stored cells and no
    /// others, so it works on a compact table of any lock.
    pub fn summary(&self) -> Result<Summary> {
        let lock = self.lock();
        let closed_form = match &self.cells {
            Cells::Compact(compact) if compact.background == Background::ClosedForm => {
                Some(compact)
            }
            _ => None,
        };
        let mut histogram = closed_form.map_or_else(Vec::new, |compact| convolve(lock, compact));

        // Each further turn takes a stored cell, which bounds what a damaged one can cost.
        let bound = histogram.len() as u64 + self.size();
        let (mut hardest, mut most, mut sound) = (Vec::new(), 0, true);
        self.cells.for_each_stored(|code, turns| {
            if let Some(compact) = closed_form {
                histogram[compact.background_of(code) as usize] -= 1;
            }
            if turns >= UNREACHABLE {
                return;
            }
            if turns as usize >= histogram.len() {
                sound &= u64::from(turns) < bound;
                if !sound {
                    return;
                }
                histogram.resize(turns as usize + 1, 0);
            }
            histogram[turns as usize] += 1;
            if turns > most {
                (hardest, most) = (Vec::new(), turns);
            }
            if turns == most && hardest.len() < HARDEST {
                hardest.push(code);
            }
        });
        ensure!(sound, Damaged, "the table is damaged: a cell holds more turns than it could");
        histogram.truncate(histogram.iter().rposition(|&count| count > 0).map_or(0, |at| at + 1));

        if let Some((compact, top)) = closed_form.zip(histogram.len().checked_sub(1)) {
            hardest.retain(|_| most as usize == top);
            unstored_at(lock, compact, &mut [0; _], 0, top as u32, &mut hardest);
        }
        let mut hardest: Vec<Code> = hardest.into_iter().map(|code| self.own_code(code)).collect();
        hardest.sort_unstable();
        Ok(Summary { histogram, hardest })
    }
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
    found: &mut Vec<u64>,
) {
    if wheel == lock.width() {
        return found.extend(Some(lock.index(digits)).filter(|&code| compact.find(code).is_none()));
    }
    let reach: u32 = (wheel + 1..lock.width()).filter_map(|w| gaps(lock, compact, w).max()).sum();
    for (digit, gap) in gaps(lock, compact, wheel).enumerate() {
        if found.len() < HARDEST && gap <= turns && turns - gap <= reach {
            digits[wheel] = digit as u8;
            unstored_at(lock, compact, digits, wheel + 1, turns - gap, found);
        }
    }
}
