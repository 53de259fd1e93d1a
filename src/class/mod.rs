//! Classes: sets of dead ends that a symmetry maps onto each other.
//!
//! A class is found by a key that no symmetry changes, and then confirmed by finding the
//! symmetry. Only the key is part of the file format.

#[cfg(feature = "generate")]
mod count;
#[cfg(feature = "generate")]
mod every;
mod frame;
mod matching;
#[cfg(feature = "generate")]
mod starts;

pub(crate) use matching::{Match, match_puzzles};
#[cfg(feature = "generate")]
pub(crate) use {count::count_classes, every::Every, starts::least_classes_of_starts};

use crate::hash::{fold, fold_bytes, mix};
use crate::lock::Setup;
use frame::{Axis, axes};

/// The key of a file's only class, which needs no telling apart.
pub(crate) const LONE_KEY: u64 = 0;

/// The key of a set's class, as `docs/format.md` defines it.
pub(crate) fn key(setup: Setup<'_>, deadends: impl Iterator<Item = u64>) -> u64 {
    let lock = setup.lock;
    let mut shape = fold(fold_bytes(0, lock.tops), lock.wraps.into());
    if setup.centre().is_none() {
        shape = fold(fold_bytes(shape, lock.rules), setup.has_goals().into());
        shape = setup.origins().fold(shape, fold);
    }
    let wheels = signatures(setup, &axes(setup), deadends).into_iter();
    fold(shape, wheels.map(|[plain, mirrored]| plain.min(mirrored)).fold(0, u64::wrapping_add))
}

/// For each wheel, a hash of how the dead ends lie along it, and the same when it is mirrored.
///
/// That is a histogram in which a dead end counts not 1 but a hash of its distances from the
/// origin, which tells far more classes apart.
fn signatures(
    setup: Setup<'_>,
    axes: &[Axis],
    deadends: impl Iterator<Item = u64>,
) -> Vec<[u64; 2]> {
    struct Position {
        colour: u64,
        weight: u64,
    }
    let mut positions = Vec::with_capacity(setup.lock.labels.len());
    for axis in axes {
        positions.extend((0..=axis.top).map(|digit| {
            let place = axis.place(digit);
            let colour = mix(axis.kind << 8 | u64::from(place.min(axis.mirror(place))));
            Position { colour, weight: 0 }
        }));
    }
    deadends.for_each(|code| {
        let digits = setup.lock.digits(code);
        let shown =
            || axes.iter().zip(&digits).map(|(axis, &digit)| axis.first + usize::from(digit));
        let weight = mix(shown().map(|at| positions[at].colour).fold(0, u64::wrapping_add));
        shown().for_each(|at| positions[at].weight = positions[at].weight.wrapping_add(weight));
    });
    let signature = |axis: &Axis, mirrored: bool| {
        let places = (0..=axis.top).map(|place| if mirrored { axis.mirror(place) } else { place });
        let weights =
            places.map(|place| positions[axis.first + usize::from(axis.digit(place))].weight);
        weights.fold(axis.kind, fold)
    };
    axes.iter().map(|axis| [signature(axis, false), signature(axis, true)]).collect()
}
