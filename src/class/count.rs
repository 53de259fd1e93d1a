//! Counts classes without listing them, by Burnside's lemma: there are as many as the sets that
//! a symmetry leaves in place, on average.

use std::collections::BTreeMap;

use super::frame::{Axis, axes};
use crate::lock::Setup;

/// Past this many classes a lower bound will do, and the exact sum would be slow.
const PLENTY: f64 = 1e12;

/// How many classes have at most `most` dead ends, or a lower bound if that is enormous.
pub(crate) fn count_classes(setup: Setup<'_>, most: usize) -> f64 {
    let mut kinds = BTreeMap::new();
    let mut symmetries = 1.0;
    for axis in axes(setup) {
        let (_, wheels) = kinds.entry(axis.kind).or_insert((axis, 0));
        *wheels += 1;
        symmetries *= *wheels as f64 * signs(&axis);
    }

    let codes = setup.lock.codes();
    let most = codes.min(most as u64) as usize;
    let (mut of_size, mut sets) = (1.0, 1.0);
    for size in 0..most {
        of_size *= (codes as f64 - size as f64) / (size + 1) as f64;
        sets += of_size;
        if sets / symmetries > PLENTY {
            return sets / symmetries;
        }
    }
    let kinds: Vec<_> = kinds.into_values().collect();
    average(&kinds, 0, (0, 0), &vec![1.0; most]).round()
}

fn signs(axis: &Axis) -> f64 {
    if axis.mirrors { 2.0 } else { 1.0 }
}

/// The share of the average from symmetries that begin with the cycles chosen so far.
///
/// A symmetry moves the wheels of each kind in cycles, each of which mirrors or not. `used`
/// wheels of the first kind are in cycles already. Cycles are chosen in ascending order of
/// `2 * length + mirrored`, and `last` is the latest with how often it came. `fixed[m - 1]` is
/// how many ways of setting those wheels the m-th power leaves in place.
fn average(kinds: &[(Axis, usize)], used: usize, last: (usize, usize), fixed: &[f64]) -> f64 {
    let Some(&(axis, wheels)) = kinds.first() else { return fixed_sets(fixed) };
    if used == wheels {
        return average(&kinds[1..], 0, (0, 0), fixed);
    }
    let size = f64::from(axis.top) + 1.0;
    let on_mirror = (0..=axis.top).filter(|&place| axis.mirror(place) == place).count() as f64;
    let cycles = (last.0.max(2)..2 * (wheels - used + 1)).filter(|c| axis.mirrors || c % 2 == 0);
    let share = |cycle: usize| {
        let (length, mirrored) = (cycle / 2, cycle % 2 == 1);
        let with_cycle = (1..).zip(fixed).map(|(power, before): (usize, _)| {
            let pieces = (1..=length).rfind(|d| length % d == 0 && power % d == 0).unwrap_or(1);
            let each = if mirrored && (power / pieces) % 2 == 1 { on_mirror } else { size };
            before * each.powi(pieces as i32)
        });
        let repeats = if cycle == last.0 { last.1 + 1 } else { 1 };
        average(kinds, used + length, (cycle, repeats), &with_cycle.collect::<Vec<_>>())
            / (signs(&axis) * (length * repeats) as f64)
    };
    cycles.map(share).sum()
}

/// How many sets of up to `fixed.len()` codes stay in place. Such a set is made of whole cycles,
/// so these are coefficients of the product of `1 + x^length`, found from its logarithm.
fn fixed_sets(fixed: &[f64]) -> f64 {
    let term =
        |m: usize| fixed[m - 1] - if m.is_multiple_of(2) { 2.0 * fixed[m / 2 - 1] } else { 0.0 };
    let mut by_size = vec![1.0];
    for size in 1..=fixed.len() {
        let sum: f64 = (1..=size).map(|m| term(m) * by_size[size - m]).sum();
        by_size.push(sum / size as f64);
    }
    by_size.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::count_classes;
    use crate::Puzzle;

    #[test]
    fn the_classic_lock_has_the_known_numbers_of_classes() {
        let puzzle = Puzzle::classic();
        let counts = [0, 1, 2].map(|most| count_classes(puzzle.setup(), most));
        assert_eq!(counts, [1.0, 127.0, 171_579.0]);
        assert_eq!(count_classes(puzzle.setup(), 3), 453_782_222.0);
    }
}
