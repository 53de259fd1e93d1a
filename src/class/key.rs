//! Computes a class's key, as `docs/format.md` defines it.

use super::frame::{Axis, axes};
use crate::Puzzle;
use crate::hash::{fold, fold_bytes, mix};
use crate::lock::{Setup, split_digit};

/// The key in a file of one class, where there is no other class to tell it from.
pub(crate) const LONE_KEY: u64 = 0;

/// The key of a set's class. `count` is about how many dead ends there are.
pub(crate) fn key(setup: Setup<'_>, count: u64, deadends: impl Iterator<Item = u64>) -> u64 {
    Profile::new(setup, count, deadends).key
}

/// How a set's dead ends lie along its wheels.
#[derive(Clone)]
pub(crate) struct Profile {
    pub key: u64,
    pub(super) axes: Vec<Axis>,
    pub(super) signatures: Vec<[u64; 2]>,
}

impl Profile {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::new(puzzle.setup(), puzzle.dead().count(), puzzle.dead().iter())
    }

    fn new(setup: Setup<'_>, count: u64, deadends: impl Iterator<Item = u64>) -> Self {
        let lock = setup.lock;
        let mut shape = fold(fold_bytes(0, lock.tops), lock.wraps);
        if setup.centre().is_none() {
            shape = fold(fold_bytes(shape, lock.rules), setup.has_goals().into());
            shape = setup.origins().fold(shape, fold);
        }
        let axes = axes(setup);
        let signatures = signatures(&axes, count, deadends);
        let sum = signatures
            .iter()
            .map(|&[plain, mirrored]| plain.min(mirrored))
            .fold(0, u64::wrapping_add);
        Self { key: fold(shape, sum), axes, signatures }
    }
}

/// One setting of a few neighbouring wheels.
#[derive(Clone, Copy)]
struct Setting {
    /// Its share of a tone: the sum of a hash for each of its wheels' distances from the origin.
    colour: u64,
    /// The sum of the tones of the dead ends that show it.
    weight: u64,
}

/// For each wheel, a hash of how the dead ends lie along it, and the same when it is mirrored.
///
/// It hashes a histogram of the dead ends by their position on that wheel. Each dead end adds its
/// *tone*, a hash of its wheels' distances from the origin, and not just 1. That tells far more
/// classes apart.
///
/// For speed, a few neighbouring wheels make a *part*. The dead ends are first added up for each
/// setting of each part, and those sums are then split up by wheel.
fn signatures(axes: &[Axis], count: u64, deadends: impl Iterator<Item = u64>) -> Vec<[u64; 2]> {
    let most_settings = count.min(256) as usize;
    // The last wheels come first, in the list and within a part.
    let mut parts: Vec<Vec<Setting>> = Vec::with_capacity(axes.len());
    for axis in axes.iter().rev() {
        let size = usize::from(axis.top) + 1;
        let below = parts.pop_if(|part| part.len() * size <= most_settings);
        let below = below.as_deref().unwrap_or(&[Setting { colour: 0, weight: 0 }]);
        let mut part = Vec::with_capacity(size * below.len());
        for place in (0..=axis.top).map(|digit| axis.place(digit)) {
            let colour = mix(axis.kind << 8 | u64::from(place.min(axis.mirror(place))));
            part.extend(
                below
                    .iter()
                    .map(|rest| Setting { colour: rest.colour.wrapping_add(colour), weight: 0 }),
            );
        }
        parts.push(part);
    }
    weigh(&mut parts, deadends);

    let mut signatures = vec![[0; 2]; axes.len()];
    let mut wheels = axes.iter().zip(&mut signatures).rev();
    let mut weights = [0u64; 256];
    for part in &parts {
        let mut stride = 1;
        while stride < part.len()
            && let Some((axis, signature)) = wheels.next()
        {
            let weights = &mut weights[..=axis.top.into()];
            weights.fill(0);
            for round in part.chunks_exact(stride * weights.len()) {
                for (weight, run) in weights.iter_mut().zip(round.chunks_exact(stride)) {
                    *weight =
                        run.iter().fold(*weight, |sum, setting| sum.wrapping_add(setting.weight));
                }
            }
            let weight = |place| weights[usize::from(axis.digit(place))];
            let step = |[plain, mirrored]: [u64; 2], place| {
                [fold(plain, weight(place)), fold(mirrored, weight(axis.mirror(place)))]
            };
            *signature = (0..=axis.top).fold([axis.kind; 2], step);
            stride *= weights.len();
        }
    }
    signatures
}

/// Adds each dead end's tone to the weight of the setting that it shows in each part.
///
/// `for_each` runs over the bits of a set as two plain loops, which `for` does not.
fn weigh(parts: &mut [Vec<Setting>], deadends: impl Iterator<Item = u64>) {
    let top = |part: &[Setting]| (part.len() - 1) as u8;
    // Two parts are the usual lock, and gain much from having no loop.
    if let [low, high] = parts {
        let low = &mut low[..];
        let high = &mut high[..];
        return deadends.for_each(|code| {
            let (rest, setting) = split_digit(code, top(low));
            let low = &mut low[usize::from(setting)];
            let high = &mut high[rest as usize];
            let tone = mix(low.colour.wrapping_add(high.colour));
            low.weight = low.weight.wrapping_add(tone);
            high.weight = high.weight.wrapping_add(tone);
        });
    }
    let mut shown = [0; crate::lock::WHEEL_SLOTS];
    deadends.for_each(|mut code| {
        let mut colour = 0u64;
        for (part, setting) in parts.iter().zip(&mut shown) {
            (code, *setting) = split_digit(code, top(part));
            colour = colour.wrapping_add(part[usize::from(*setting)].colour);
        }
        let tone = mix(colour);
        for (part, &setting) in parts.iter_mut().zip(&shown) {
            part[usize::from(setting)].weight =
                part[usize::from(setting)].weight.wrapping_add(tone);
        }
    });
}
