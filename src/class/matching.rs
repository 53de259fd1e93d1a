//! Looks for a symmetry between two sets, trying only wheels whose signatures tie.

use super::frame::{Axis, axes};
use super::signatures;
use crate::hash::fold;
use crate::lock::{Arrangement, Digits, Setup, Symmetry};

/// How many dead ends the search may look at in wrong turns before it gives up.
const PATIENCE: usize = 1 << 26;

pub(crate) enum Match {
    Found(Arrangement),
    Different,
    GaveUp,
}

/// A setup and its dead ends, in ascending order.
type Set<'a> = (Setup<'a>, &'a [u64]);

/// Finds an arrangement that takes `set` exactly onto `class`.
pub(crate) fn find_match(set: Set<'_>, class: Set<'_>) -> Match {
    if set.1.len() != class.1.len() || !set.0.is_like(class.0) {
        return Match::Different;
    }
    let (set, class) = (Side::new(set), Side::new(class));
    let start = vec![0; set.codes.len()];
    let mut search = Search { set: &set, class: &class, found: Arrangement::IDENTITY, wasted: 0 };
    match search.extend(0, 0, &start, &start) {
        true => Match::Found(search.found),
        false if search.wasted > PATIENCE => Match::GaveUp,
        false => Match::Different,
    }
}

struct Side<'a> {
    setup: Setup<'a>,
    codes: &'a [u64],
    digits: Vec<Digits>,
    axes: Vec<Axis>,
    signatures: Vec<[u64; 2]>,
}

impl<'a> Side<'a> {
    fn new((setup, codes): Set<'a>) -> Self {
        let axes = axes(setup);
        let digits = codes.iter().map(|&code| setup.lock.digits(code)).collect();
        let signatures = signatures(setup, &axes, codes.iter().copied());
        Self { setup, codes, digits, axes, signatures }
    }

    /// Adds one more wheel to each dead end's running hash.
    fn refine(&self, hashes: &[u64], wheel: usize, mirrored: bool) -> Vec<u64> {
        let axis = &self.axes[wheel];
        let refined = hashes.iter().zip(&self.digits).map(|(&hash, digits)| {
            let place = axis.place(digits[wheel]);
            fold(hash, if mirrored { axis.mirror(place) } else { place }.into())
        });
        refined.collect()
    }
}

struct Search<'a> {
    set: &'a Side<'a>,
    class: &'a Side<'a>,
    found: Arrangement,
    wasted: usize,
}

impl Search<'_> {
    /// Places `wheel` and those after it. `ours` and `theirs` hash each dead end on the wheels
    /// placed so far, and a placing is dropped as soon as they differ as multisets.
    fn extend(&mut self, wheel: usize, taken: u32, ours: &[u64], theirs: &[u64]) -> bool {
        let (set, class, wheels) = (self.set, self.class, self.set.axes.len());
        if wheel == wheels {
            return self.is_exact();
        }
        let sum = |hashes: &[u64]| hashes.iter().fold(0u64, |sum, &hash| sum.wrapping_add(hash));
        let (axis, ours) = (&set.axes[wheel], set.refine(ours, wheel, false));
        // A wheel's own place comes first, so that equal sets get the identity.
        for image in (wheel..wheels).chain(0..wheel).filter(|image| taken >> image & 1 == 0) {
            for mirrored in [false, true].into_iter().take(1 + usize::from(axis.mirrors)) {
                let ties = axis.kind == class.axes[image].kind
                    && set.signatures[wheel][0] == class.signatures[image][usize::from(mirrored)];
                if !ties || self.wasted > PATIENCE {
                    continue;
                }
                let theirs = class.refine(theirs, image, mirrored);
                self.found.set(wheel, image, mirrored ^ axis.reversed ^ class.axes[image].reversed);
                if sum(&ours) == sum(&theirs)
                    && self.extend(wheel + 1, taken | 1 << image, &ours, &theirs)
                {
                    return true;
                }
                self.wasted += ours.len() + 16;
            }
        }
        false
    }

    fn is_exact(&self) -> bool {
        let (set, class) = (self.set, self.class);
        Symmetry::new(set.setup, class.setup, self.found).is_some_and(|symmetry| {
            let mut images = set.codes.iter().map(|&code| symmetry.apply(set.setup.lock, code));
            images.all(|image| class.codes.binary_search(&image).is_ok())
        })
    }
}
