//! Looks for a symmetry between two sets, trying only wheels whose signatures tie.

use super::frame::{Axis, axes};
use super::signatures;
use crate::hash::fold;
use crate::lock::{Arrangement, Digits, Setup, Symmetry};
use crate::{Limits, Puzzle, Result};

/// How many dead ends the search may look at in wrong turns before it gives up.
const PATIENCE: usize = if cfg!(test) { 1 << 12 } else { 1 << 26 };

pub(crate) enum Match {
    Found(Arrangement),
    Different,
    GaveUp,
}

/// A setup and its dead ends, in ascending order.
type Set<'a> = (Setup<'a>, &'a [u64]);

/// [`find_match`] for two puzzles.
pub(crate) fn match_puzzles(set: &Puzzle, class: &Puzzle, limits: &Limits) -> Result<Match> {
    let each = 2 * (8 + size_of::<Digits>() + 8 * (1 + set.lock().width())) as u64;
    let _claim = limits.claim(each * set.dead().count(), "matching the dead ends to a class")?;
    let [ours, theirs]: [Vec<u64>; 2] = [set, class].map(|puzzle| puzzle.dead().iter().collect());
    Ok(find_match((set.setup(), &ours), (class.setup(), &theirs)))
}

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

#[cfg(test)]
mod tests {
    use crate::{Code, ErrorKind, Generator, LockBuf, Puzzle};

    /// Dead ends that join wheels of two into rings, which look alike from every wheel.
    fn rings(sizes: &[u32]) -> Puzzle {
        let firsts = sizes.iter().scan(0, |next, size| Some(std::mem::replace(next, *next + size)));
        let ring = |(first, size): (u32, &u32)| {
            let size = *size;
            (0..size).map(move |at| Code(1 << (first + at) | 1 << (first + (at + 1) % size)))
        };
        Puzzle::new(LockBuf::new(["01"; 18]).unwrap())
            .deadend_codes(firsts.zip(sizes).flat_map(ring))
            .unwrap()
    }

    #[test]
    fn a_match_that_gives_up_costs_a_class_and_is_never_taken_for_absence() {
        let (first, second) = (rings(&[3, 3, 3, 3, 6]), rings(&[3, 3, 3, 3, 3, 3]));
        let file = Generator::new().build([first.clone()]).unwrap();
        assert_eq!(file.find(&second).unwrap_err().kind(), ErrorKind::Limit);

        let file = Generator::new().build([first, second.clone()]).unwrap();
        file.verify().unwrap();
        assert_eq!(file.find(&second).unwrap().class(), 1);
    }
}
