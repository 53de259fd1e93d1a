//! A table's histogram and hardest codes.

use std::ops::RangeInclusive;

use crate::format::{Background, Compact, UNREACHABLE, Visitor, codes_with, widen};
use crate::limits::Claim;
use crate::lock::{Digits, Lock};
use crate::{Code, Limits, Result, Table, threads};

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
    /// `Damaged` if a cell holds more turns than a table of this size could, and `Limit` if the
    /// histogram does not fit in memory.
    pub fn summary(&self) -> Result<Summary> {
        self.summary_within(&Limits::new())
    }

    /// [`summary`](Self::summary), within limits. The histogram takes 8 bytes for each turn of the
    /// longest answer.
    ///
    /// # Errors
    ///
    /// As [`summary`](Self::summary).
    pub fn summary_within(&self, limits: &Limits) -> Result<Summary> {
        Ok(self.own_summary(self.stored_summary(limits)?))
    }

    pub(super) fn stored_summary(&self, limits: &Limits) -> Result<Summary> {
        self.cells.visit(Counting { lock: self.lock(), size: self.size(), limits })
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
    limits: &'a Limits,
}

impl Visitor<'_> for Counting<'_> {
    type Output = Result<Summary>;

    fn full<const W: usize>(self, cells: &[[u8; W]]) -> Result<Summary> {
        let mut histogram = Histogram::new(Vec::new(), self.size, self.limits);
        if W == 1 {
            histogram.counts.resize(0xFE, 0);
            for counts in threads::map(cells.as_flattened().chunks(SHARE), count_bytes) {
                for (sum, count) in histogram.counts.iter_mut().zip(counts) {
                    *sum += u64::from(count);
                }
            }
        } else {
            for &cell in cells {
                histogram.add(widen(cell))?;
            }
        }
        let mut summary = histogram.finish();
        if let Some(most) = summary.max_turns() {
            summary.hardest.extend(codes_with(cells, most).take(HARDEST).map(Code));
        }
        Ok(summary)
    }

    fn sparse(self, cells: &Compact<'_>) -> Result<Summary> {
        let has_closed_form = cells.background == Background::ClosedForm;
        let counts = if has_closed_form { convolve(self.lock, cells) } else { Vec::new() };
        let mut histogram = Histogram::new(counts, self.size, self.limits);
        for (code, value) in cells.stored() {
            if has_closed_form {
                histogram.counts[cells.background_of(code) as usize] -= 1;
            }
            histogram.add(value)?;
        }

        let mut summary = histogram.finish();
        let Some(most) = summary.max_turns() else { return Ok(summary) };
        let stored = cells.stored().filter(|&(_, value)| value == most);
        summary.hardest.extend(stored.take(HARDEST).map(|(code, _)| Code(code)));
        if has_closed_form {
            unstored_at(self.lock, cells, &mut [0; _], 0, most, &mut summary.hardest);
        }
        Ok(summary)
    }
}

/// How many codes take each number of turns, so far.
struct Histogram {
    counts: Vec<u64>,
    /// No answer can be this long. It limits the memory that a damaged cell can ask for.
    bound: u64,
    claim: Claim,
}

impl Histogram {
    /// Each turn beyond `counts` takes at least one stored cell, of a table of `size` bytes.
    fn new(counts: Vec<u64>, size: u64, limits: &Limits) -> Self {
        Self { bound: counts.len() as u64 + size, counts, claim: limits.empty_claim() }
    }

    #[inline]
    fn add(&mut self, value: u32) -> Result<()> {
        if value >= UNREACHABLE {
            return Ok(());
        }
        let turns = value as usize;
        if turns >= self.counts.len() {
            ensure!(
                u64::from(value) < self.bound,
                Damaged,
                "the table is damaged: a cell holds more turns than it could"
            );
            let more = turns + 1 - self.counts.len();
            self.claim.reserve(&mut self.counts, more, "a histogram of this many turns")?;
            self.counts.resize(turns + 1, 0);
        }
        self.counts[turns] += 1;
        Ok(())
    }

    /// A summary that ends at the most turns, and has no hardest codes yet.
    fn finish(mut self) -> Summary {
        let most = self.counts.iter().rposition(|&count| count > 0);
        self.counts.truncate(most.map_or(0, |most| most + 1));
        self.counts.shrink_to_fit();
        Summary { histogram: self.counts, hardest: Vec::new() }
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
    for &byte in rest {
        sets[0][usize::from(byte)] += 1;
    }
    std::array::from_fn(|byte| sets.iter().map(|counts| counts[byte]).sum())
}

fn gaps(lock: Lock<'_>, compact: &Compact<'_>, wheel: usize) -> impl Iterator<Item = u32> {
    let origin = compact.origin[wheel];
    (0..=lock.tops[wheel]).map(move |digit| lock.gap(wheel, origin, digit))
}

/// The closed form's histogram: that of each wheel, convolved.
fn convolve(lock: Lock<'_>, compact: &Compact<'_>) -> Vec<u64> {
    let mut counts = vec![1];
    for wheel in 0..lock.width() {
        let mut with_wheel = vec![0; counts.len() + lock.size(wheel)];
        for gap in gaps(lock, compact, wheel) {
            for (sum, count) in with_wheel[gap as usize..].iter_mut().zip(&counts) {
                *sum += count;
            }
        }
        counts = with_wheel;
    }
    counts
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
        let code = lock.index(digits);
        if compact.find(code).is_none() {
            found.push(Code(code));
        }
        return;
    }
    let reach: u32 = (wheel + 1..lock.width()).filter_map(|w| gaps(lock, compact, w).max()).sum();
    for (digit, gap) in gaps(lock, compact, wheel).enumerate() {
        if found.len() < HARDEST && gap <= turns && turns - gap <= reach {
            digits[wheel] = digit as u8;
            unstored_at(lock, compact, digits, wheel + 1, turns - gap, found);
        }
    }
}
