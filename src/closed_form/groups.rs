//! The inner loop that lists the closed form of a lock with custom moves.
//!
//! Split a code into its block's first code and its *index* in the block, and clear the wheels of
//! each part separately. The code has a solution exactly when both parts leave the same remainder,
//! and its counts are then the difference of the parts' counts.
//!
//! So the indices are cleared once, and *grouped* by their remainders. A block then clears only its
//! first code, which picks the one group that has solutions. The rest is subtracting and adding
//! along rows of 16-bit numbers, which vectorises.

use rustc_hash::FxHashMap;

use super::{Algebra, ClosedForm, Column};
use crate::Lock;

/// Stands for no solution. Adding to it saturates.
const NONE: i16 = i16::MAX;

/// By what is left of the wheels.
pub(super) struct Groups(FxHashMap<Vec<i64>, Group>);

struct Group {
    /// Where its codes are in a block.
    indices: Vec<u32>,
    /// The counts of the first index.
    base: Vec<i64>,
    columns: Vec<Counts>,
}

/// One column's counts, for each index of a group.
#[derive(Clone, Default)]
struct Counts {
    /// How much more each is than that of the first index.
    extra: Vec<i16>,
    /// The largest of the period and every `extra`, sign aside. If it does not fit in 16 bits,
    /// `extra` may have been cut short, so the group's codes are worked out one by one.
    largest: u64,
}

impl Groups {
    pub fn new(form: &ClosedForm<'_>, algebra: &Algebra<'_>) -> Self {
        let lock = form.lock();
        let mut groups = FxHashMap::<Vec<i64>, Group>::default();
        for index in 0..lock.block_codes() as u32 {
            let mut state = [0; _];
            form.set_difference(0, &lock.digits(index.into()), &mut state);
            algebra.clear_wheels(lock, &mut state);
            let (left, counts) = state.split_at(lock.width());
            let counts = &counts[..algebra.column_count()];
            if !groups.contains_key(left) {
                let columns = vec![Counts::default(); counts.len()];
                groups.insert(
                    left.into(),
                    Group { indices: Vec::new(), base: counts.into(), columns },
                );
            }
            groups.get_mut(left).expect("it was just added").add(algebra, index, counts);
        }
        Self(groups)
    }

    /// Roughly the memory that they take.
    pub fn memory(lock: Lock<'_>, algebra: &Algebra<'_>) -> u64 {
        let indices = lock.block_codes() as u64;
        let columns = algebra.column_count() as u64;
        // With no pivot, what is left of a wheel can be any number.
        let has_pivots = (0..lock.width()).all(|wheel| algebra.entry(wheel, wheel) > 0);
        let groups = if has_pivots { indices.min(spacing(lock, algebra)) } else { indices };
        indices * (8 + 4 * columns) + groups * (200 + 8 * lock.width() as u64 + 80 * columns)
    }

    /// Roughly how many 16-bit numbers are added up for each code and origin.
    pub fn sums_for_each_code(lock: Lock<'_>, algebra: &Algebra<'_>) -> u64 {
        /// A smaller group takes as long as if it were this share of its block.
        const LEAST_SHARE: u64 = 32;
        /// How much longer a sum takes where 16 bits are too few, and codes go one by one.
        const ONE_BY_ONE: u64 = 32;
        let columns = 0..algebra.column_count();
        let periods: u64 = columns.map(|number| u64::from(algebra.column(number).period)).sum();
        let sums = algebra.column_count() as u64 * algebra.solutions();
        if 2 * periods >= NONE as u64 {
            return ONE_BY_ONE * (sums + lock.width().pow(2) as u64);
        }
        1 + sums / spacing(lock, algebra).min(LEAST_SHARE)
    }

    /// Lowers the value of each code that has a solution to its closed form.
    pub fn lower(&self, form: &ClosedForm<'_>, first: u64, values: &mut [u32]) {
        let lock = form.lock();
        let algebra = form.algebra.as_ref().expect("groups are made from algebra");
        for origin in form.origins() {
            let mut state = [0; _];
            form.set_difference(first, &origin, &mut state);
            algebra.clear_wheels(lock, &mut state);
            let (left, counts) = state.split_at_mut(lock.width());
            let Some(group) = self.0.get(&*left) else { continue };
            let Some(least) = group.least_plays(algebra, &mut counts[..algebra.column_count()])
            else {
                for &index in &group.indices {
                    values[index as usize] = form.turns(first + u64::from(index));
                }
                continue;
            };
            for (&index, plays) in group.indices.iter().zip(least) {
                let value = &mut values[index as usize];
                *value = if plays == NONE { *value } else { u32::from(plays as u16).min(*value) };
            }
        }
    }
}

impl Group {
    fn add(&mut self, algebra: &Algebra<'_>, index: u32, counts: &[i64]) {
        self.indices.push(index);
        for (number, own) in self.columns.iter_mut().enumerate() {
            let column = algebra.column(number);
            let extra = column.wrap(counts[number].wrapping_sub(self.base[number]));
            own.extra.push(extra as i16);
            own.largest = own.largest.max(extra.unsigned_abs()).max(column.period.into());
        }
    }

    /// The fewest plays for each index, given the counts of a block's first code. `None` if 16 bits
    /// might not hold them.
    fn least_plays(&self, algebra: &Algebra<'_>, counts: &mut [i64]) -> Option<Vec<i16>> {
        for (count, &base) in counts.iter_mut().zip(&self.base) {
            *count = count.wrapping_sub(base);
        }
        let mut least = vec![NONE; self.indices.len()];
        let mut sums = vec![0; self.indices.len()];
        let mut most_plays = 0u64;
        algebra.each_solution(counts, &mut |counts| {
            sums.fill(0);
            let mut most = 0u64;
            for (number, (own, &count)) in self.columns.iter().zip(counts).enumerate() {
                most = most.saturating_add(own.largest).saturating_add(count.unsigned_abs());
                add_plays(algebra.column(number), count as i16, &own.extra, &mut sums);
            }
            most_plays = most_plays.max(most);
            for (least, &sum) in least.iter_mut().zip(&sums) {
                *least = sum.min(*least);
            }
        });
        (most_plays < NONE as u64).then_some(least)
    }
}

/// Adds to each sum what [`Column::plays`] gives for `count` less that index's `extra`.
#[inline]
fn add_plays(column: Column, count: i16, extra: &[i16], sums: &mut [i16]) {
    #[inline(always)]
    fn add(count: i16, extra: &[i16], sums: &mut [i16], plays: impl Fn(i16) -> i16) {
        for (sum, &extra) in sums.iter_mut().zip(extra) {
            *sum = sum.saturating_add(plays(count.wrapping_sub(extra)));
        }
    }

    let period = column.period as i16;
    let abs = i16::wrapping_abs;
    match (column.is_reversible, period) {
        (true, 0 | 2) => add(count, extra, sums, abs),
        (true, _) => add(count, extra, sums, |n| abs(n).min(period.wrapping_sub(abs(n)))),
        (false, 0) => add(count, extra, sums, |n| if n < 0 { NONE } else { n }),
        (false, _) => add(count, extra, sums, |n| if n < 0 { n.wrapping_add(period) } else { n }),
    }
}

/// About one code in this many has a solution for a given origin.
fn spacing(lock: Lock<'_>, algebra: &Algebra<'_>) -> u64 {
    let of_wheel = |wheel| match algebra.entry(wheel, wheel) {
        pivot @ 1.. => pivot as u64,
        _ => lock.size(wheel) as u64,
    };
    (0..lock.width()).map(of_wheel).fold(1, u64::saturating_mul)
}
