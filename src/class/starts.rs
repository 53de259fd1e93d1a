//! Estimates how many classes the starts of one puzzle fall into.

use crate::Puzzle;
use crate::hash::mix;
use crate::lock::Setup;

const MOST_SAMPLES: u64 = 4096;
/// About this many dead ends are keyed in all.
const WORK: u64 = 1 << 24;

/// A lower bound on the number of classes among all starts. It is estimated from the keys of a
/// sample of starts, and is very unlikely to be too high.
///
/// Among `n` classes, at least one pair of random starts in `n` shares a key. So few such pairs
/// in a sample mean many classes.
pub(crate) fn least_classes_of_starts(puzzle: &Puzzle) -> u64 {
    let codes = puzzle.lock().codes();
    if puzzle.setup().centre().is_none() {
        return codes;
    }
    let samples = (WORK / (puzzle.dead().count() + 1)).clamp(2, MOST_SAMPLES);
    let key = |draw| {
        super::key(
            Setup { start: mix(draw) % codes, ..puzzle.setup() },
            puzzle.dead().count(),
            puzzle.dead().iter(),
        )
    };
    let mut keys: Vec<u64> = (0..samples).map(key).collect();
    keys.sort_unstable();

    let pairs = |count: u64| count * (count - 1) / 2;
    let groups = || keys.chunk_by(|a, b| a == b);
    let shared: u64 = groups().map(|group| pairs(group.len() as u64)).sum();
    // The margin allows for a sample in which far fewer pairs share a key than would on average.
    let implied = pairs(samples) / (2 * shared + 20);
    implied.max(groups().count() as u64).min(codes)
}
