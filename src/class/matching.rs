//! Looks for a symmetry between two sets.
//!
//! A symmetry pairs each wheel of one set with a wheel of the other. Two wheels *tie* if their
//! signatures are equal, and only wheels that tie can be paired.
//!
//! Pairing each wheel with the first that it ties with nearly always works. Otherwise a search
//! pairs one wheel at a time, and backs up when it is stuck. Each pairing makes the signatures of
//! the other wheels more specific, so fewer of them tie. The wheel with the fewest ties left goes
//! next.

use super::frame::{Axis, axes};
use super::key::Profile;
use crate::hash::{fold, mix};
use crate::lock::{Arrangement, Setup, Symmetry, WheelSums};
use crate::{Limits, Puzzle, Result};

/// How many positions of dead ends the search may look at in wrong turns before it gives up.
const PATIENCE: usize = if cfg!(test) { 1 << 14 } else { 1 << 24 };

pub(crate) enum Match {
    Found(Arrangement),
    Different,
    GaveUp,
}

/// A setup and its dead ends, in ascending order.
type SortedSet<'a> = (Setup<'a>, &'a [u64]);

/// Finds an arrangement that takes `set` exactly onto `class`.
pub(crate) fn match_puzzles(
    (set, ours): (&Puzzle, &Profile),
    (class, theirs): (&Puzzle, &Profile),
    limits: &Limits,
) -> Result<Match> {
    if set.dead().count() != class.dead().count() || !set.setup().is_like(class.setup()) {
        return Ok(Match::Different);
    }
    if let Some(guess) = first_guess(ours, theirs).filter(|&guess| takes_onto(set, class, guess)) {
        return Ok(Match::Found(guess));
    }
    let wheels = set.lock().width() as u64;
    let _claim = limits
        .claim(2 * (16 + 9 * wheels) * set.dead().count(), "matching the dead ends to a class")?;
    let [ours, theirs]: [Vec<u64>; 2] = [set, class].map(|puzzle| puzzle.dead().iter().collect());
    Ok(find_match((set.setup(), &ours), (class.setup(), &theirs)))
}

/// Gives each wheel the first free one that it ties with.
fn first_guess(set: &Profile, class: &Profile) -> Option<Arrangement> {
    let ours = &set.signatures;
    let theirs = &class.signatures;
    let axes = &class.axes;
    let mut arrangement = Arrangement::IDENTITY;
    let mut taken = 0u64;
    for (wheel, own) in set.axes.iter().enumerate() {
        let (image, mirrored) = images(wheel, axes.len(), taken).find(|&(image, mirrored)| {
            own.kind == axes[image].kind && ours[wheel][0] == theirs[image][usize::from(mirrored)]
        })?;
        arrangement.set(wheel, image, mirrored ^ own.reversed ^ axes[image].reversed);
        taken |= 1 << image;
    }
    Some(arrangement)
}

/// The free wheels, plain and mirrored. A wheel's own comes first, so equal sets get the identity.
fn images(wheel: usize, wheels: usize, taken: u64) -> impl Iterator<Item = (usize, bool)> {
    let free = (wheel..wheels).chain(0..wheel).filter(move |image| taken >> image & 1 == 0);
    free.flat_map(|image| [(image, false), (image, true)])
}

fn takes_onto(set: &Puzzle, class: &Puzzle, arrangement: Arrangement) -> bool {
    let Some(symmetry) = Symmetry::new(set.setup(), class.setup(), arrangement) else {
        return false;
    };
    let lock = set.lock();
    let terms = symmetry.terms(lock);
    let is_tabled = set.dead().count() >= WheelSums::WORTHWHILE as u64 && lock.codes() <= 1 << 32;
    let sums = if is_tabled {
        WheelSums::new(lock, |wheel, digit| terms(wheel, digit) as u32)
    } else {
        None
    };
    let image = |code| match &sums {
        Some(sums) => sums.of(code).into(),
        None => symmetry.apply(lock, code),
    };
    set.dead().iter().all(|code| class.dead().contains(image(code)))
}

/// The search alone, for two sets of one size and like setups.
pub(crate) fn find_match(set: SortedSet<'_>, class: SortedSet<'_>) -> Match {
    let set = PairingSide::new(set);
    let class = PairingSide::new(class);
    let mut search =
        WheelPairing { set: &set, class: &class, found: Arrangement::IDENTITY, wasted: 0 };
    if search.extend(&set.unpaired(), &class.unpaired()) {
        Match::Found(search.found)
    } else if search.wasted > PATIENCE {
        Match::GaveUp
    } else {
        Match::Different
    }
}

struct PairingSide<'a> {
    setup: Setup<'a>,
    codes: &'a [u64],
    axes: Vec<Axis>,
    /// For each wheel, the place of each dead end.
    columns: Vec<Vec<u8>>,
}

/// How far one side's wheels are paired.
struct Paired {
    wheels: u64,
    /// A hash of each dead end on those wheels.
    rows: Vec<u64>,
}

impl<'a> PairingSide<'a> {
    fn new((setup, codes): SortedSet<'a>) -> Self {
        let axes = axes(setup);
        let mut columns = vec![Vec::with_capacity(codes.len()); axes.len()];
        for digits in codes.iter().map(|&code| setup.lock.digits(code)) {
            for ((column, axis), digit) in columns.iter_mut().zip(&axes).zip(digits) {
                column.push(axis.place(digit));
            }
        }
        Self { setup, codes, axes, columns }
    }

    /// The rows before any wheel is paired. A dead end's row hashes its distances from the origin,
    /// and the size of its *island*: the wheels that it turns, and all that other dead ends link to
    /// them. Islands tell one ring of six linked wheels from two rings of three, which look the
    /// same from each single wheel.
    fn unpaired(&self) -> Paired {
        let wheels = || self.columns.iter().zip(&self.axes);
        let turned = |row: usize| {
            (0..)
                .zip(&self.columns)
                .map(|(wheel, column)| u64::from(column[row] != 0) << wheel)
                .sum::<u64>()
        };
        let mut islands: Vec<u64> = Vec::new();
        for own in (0..self.codes.len()).map(turned).filter(|&own| own != 0) {
            let joined = islands
                .extract_if(.., |island| *island & own != 0)
                .fold(own, |joined, island| joined | island);
            islands.push(joined);
        }
        let hash = |row: usize| {
            let colours = wheels().map(|(column, axis)| {
                mix(axis.kind << 8 | u64::from(column[row].min(axis.mirror(column[row]))))
            });
            let own = turned(row);
            let island = islands.iter().find(|&island| island & own != 0);
            fold(
                colours.fold(0, u64::wrapping_add),
                island.map_or(0, |island| island.count_ones().into()),
            )
        };
        Paired { wheels: 0, rows: (0..self.codes.len()).map(hash).collect() }
    }

    fn places(&self, wheel: usize, mirrored: bool) -> impl Iterator<Item = u8> {
        self.columns[wheel]
            .iter()
            .map(move |&place| if mirrored { self.axes[wheel].mirror(place) } else { place })
    }

    fn rows_with(
        &self,
        paired: &Paired,
        wheel: usize,
        mirrored: bool,
    ) -> impl Iterator<Item = u64> {
        paired
            .rows
            .iter()
            .zip(self.places(wheel, mirrored))
            .map(|(&row, place)| fold(row, place.into()))
    }

    fn pair(&self, paired: &Paired, wheel: usize, mirrored: bool) -> Paired {
        Paired {
            wheels: paired.wheels | 1 << wheel,
            rows: self.rows_with(paired, wheel, mirrored).collect(),
        }
    }

    /// Two wheels tie if pairing them would leave the same multiset of rows on both sides.
    fn signature(&self, paired: &Paired, wheel: usize, mirrored: bool) -> u64 {
        self.rows_with(paired, wheel, mirrored).fold(self.axes[wheel].kind, u64::wrapping_add)
    }
}

struct WheelPairing<'a> {
    set: &'a PairingSide<'a>,
    class: &'a PairingSide<'a>,
    found: Arrangement,
    wasted: usize,
}

impl WheelPairing<'_> {
    fn extend(&mut self, ours: &Paired, theirs: &Paired) -> bool {
        let set = self.set;
        let class = self.class;
        let wheels = self.set.axes.len();
        let signature =
            |image| [false, true].map(|mirrored| class.signature(theirs, image, mirrored));
        let signatures: Vec<[u64; 2]> = (0..wheels).map(signature).collect();
        let ties_of = |wheel: usize| {
            let own = set.signature(ours, wheel, false);
            let mut ties: Vec<(usize, bool)> = Vec::new();
            for (image, mirrored) in images(wheel, wheels, theirs.wheels) {
                // Two wheels on which all the dead ends stand the same need only one try.
                let is_new = |&(tried, was_mirrored): &(usize, bool)| {
                    class.places(tried, was_mirrored).ne(class.places(image, mirrored))
                };
                if own == signatures[image][usize::from(mirrored)] && ties.iter().all(is_new) {
                    ties.push((image, mirrored));
                }
            }
            (wheel, ties)
        };
        let free = (0..wheels).filter(|wheel| ours.wheels >> wheel & 1 == 0);
        let Some((wheel, ties)) = free.map(ties_of).min_by_key(|(_, ties)| ties.len()) else {
            return self.is_exact();
        };
        for (image, mirrored) in ties {
            if self.wasted > PATIENCE {
                break;
            }
            self.found.set(
                wheel,
                image,
                mirrored ^ set.axes[wheel].reversed ^ class.axes[image].reversed,
            );
            if self.extend(&set.pair(ours, wheel, false), &class.pair(theirs, image, mirrored)) {
                return true;
            }
            self.wasted += wheels * (ours.rows.len() + 16);
        }
        false
    }

    fn is_exact(&self) -> bool {
        let set = self.set;
        let class = self.class;
        Symmetry::new(set.setup, class.setup, self.found).is_some_and(|symmetry| {
            let mut images = set.codes.iter().map(|&code| symmetry.apply(set.setup.lock, code));
            images.all(|image| class.codes.binary_search(&image).is_ok())
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Code, ErrorKind, Generator, LockBuf, Puzzle};

    /// Dead ends that join wheels of two into rings, which look alike from every wheel, and one
    /// that makes all wheels one island.
    fn rings(sizes: &[u32]) -> Puzzle {
        let firsts = sizes.iter().scan(0, |next, size| Some(std::mem::replace(next, *next + size)));
        let ring = |(first, size): (u32, &u32)| {
            let size = *size;
            (0..size).map(move |at| Code(1 << (first + at) | 1 << (first + (at + 1) % size)))
        };
        Puzzle::new(LockBuf::new(["01"; 18]).unwrap())
            .deadend_codes(firsts.zip(sizes).flat_map(ring).chain([Code((1 << 18) - 1)]))
            .unwrap()
    }

    #[test]
    fn a_match_that_gives_up_costs_a_class_and_is_never_taken_for_absence() {
        let first = rings(&[3, 3, 3, 3, 6]);
        let second = rings(&[3, 3, 3, 3, 3, 3]);
        let file = Generator::new().build([first.clone()]).unwrap();
        assert_eq!(file.find(&second).unwrap_err().kind(), ErrorKind::Limit);

        let file = Generator::new().build([first, second.clone()]).unwrap();
        file.verify().unwrap();
        assert_eq!(file.find(&second).unwrap().class(), 1);
    }
}
