//! Counts classes without listing them. By Burnside's lemma, their number is the average number of
//! dead-end lists that a symmetry leaves unchanged.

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
    let mut of_size = 1.0;
    let mut sets = 1.0;
    for size in 0..most {
        of_size *= (codes as f64 - size as f64) / (size + 1) as f64;
        sets += of_size;
        if sets / symmetries > PLENTY {
            return sets / symmetries;
        }
    }
    let kinds: Vec<_> = kinds.into_values().collect();
    average(&kinds, &[], &vec![1.0; most]).round()
}

fn signs(axis: &Axis) -> f64 {
    if axis.mirrors { 2.0 } else { 1.0 }
}

/// Alike wheels that a symmetry passes round in a ring.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cycle {
    length: usize,
    /// Whether a wheel comes back mirrored after going once round.
    mirrored: bool,
}

impl Cycle {
    /// How many settings of its wheels stay the same when the symmetry is applied `power` times.
    /// That splits it into shorter rings, each of which must show one position all round.
    fn fixed_settings(self, axis: &Axis, power: usize) -> f64 {
        let divides_both =
            |&divisor: &usize| self.length.is_multiple_of(divisor) && power.is_multiple_of(divisor);
        let rings = (1..=self.length).rfind(divides_both).unwrap_or(1);
        let comes_back_mirrored = self.mirrored && (power / rings) % 2 == 1;
        let positions =
            (0..=axis.top).filter(|&place| !comes_back_mirrored || axis.mirror(place) == place);
        (positions.count() as f64).powi(rings as i32)
    }
}

/// Burnside's average, summed by recursion. A symmetry splits the wheels of each kind into cycles,
/// and those alone decide how many sets it leaves in place. This adds up every way to choose the
/// remaining cycles, each weighted by the share of the symmetries that have it.
///
/// `kinds` are those that are not finished, each with its number of wheels. `chosen` are the
/// cycles of the first, in ascending order so that each combination comes up once. `fixed[m - 1]`
/// is how many settings of all the chosen wheels the m-th power leaves the same.
fn average(kinds: &[(Axis, usize)], chosen: &[Cycle], fixed: &[f64]) -> f64 {
    let Some((axis, wheels)) = kinds.first() else { return fixed_sets(fixed) };
    let left = wheels - chosen.iter().map(|cycle| cycle.length).sum::<usize>();
    if left == 0 {
        return average(&kinds[1..], &[], fixed);
    }
    let cycles =
        (1..=left).flat_map(|length| [false, true].map(|mirrored| Cycle { length, mirrored }));
    let mut sum = 0.0;
    for cycle in
        cycles.filter(|cycle| (axis.mirrors || !cycle.mirrored) && Some(cycle) >= chosen.last())
    {
        let chosen = [chosen, &[cycle]].concat();
        let fixed: Vec<f64> = (1..)
            .zip(fixed)
            .map(|(power, before)| before * cycle.fixed_settings(axis, power))
            .collect();
        // This divides by the ways of writing down the same symmetry.
        let repeats = chosen.iter().filter(|&&other| other == cycle).count();
        sum += average(kinds, &chosen, &fixed) / (signs(axis) * (cycle.length * repeats) as f64);
    }
    sum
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
