//! Lists one representative of every class of at most K dead ends, without enumerating all the
//! possible lists.
//!
//! Every class of k + 1 dead ends comes from adding a code to a listed set of k. Codes that
//! a symmetry of that set maps onto each other would give the same class, so most of those are
//! tried only once.

use rustc_hash::FxHashMap;

use super::frame::{Axis, axes};
use super::key;
use super::matching::{Match, find_match};
use crate::lock::{Digits, WHEEL_SLOTS};
use crate::{Code, Puzzle, Result};

pub(crate) struct Every {
    base: Puzzle,
    most: usize,
    /// The sets of the size before the current one that are still to be extended.
    parents: std::vec::IntoIter<Vec<u64>>,
    /// The sets of the current size so far, and their places by key.
    found: Vec<Vec<u64>>,
    by_key: FxHashMap<u64, Vec<u32>>,
    given: usize,
}

impl Every {
    /// `base` has no dead ends.
    pub fn new(base: Puzzle, most: usize) -> Self {
        let empty_set = Vec::new();
        Self {
            base,
            most,
            parents: Default::default(),
            found: vec![empty_set],
            by_key: FxHashMap::default(),
            given: 0,
        }
    }

    fn extend(&mut self, parent: &[u64]) {
        let setup = self.base.setup();
        let lock = setup.lock;
        let axes = axes(setup);
        let rows: Vec<Digits> = parent.iter().map(|&code| lock.digits(code)).collect();
        each_addition(&choices(&axes, &rows), &mut [0; WHEEL_SLOTS], 0, &mut |places| {
            let mut digits = [0; WHEEL_SLOTS];
            for (wheel, axis) in axes.iter().enumerate() {
                digits[wheel] = axis.digit(places[wheel]);
            }
            let code = lock.index(&digits);
            let Err(at) = parent.binary_search(&code) else { return };
            let set = [&parent[..at], &[code], &parent[at..]].concat();
            let alike =
                self.by_key.entry(key(setup, set.len() as u64, set.iter().copied())).or_default();
            let same = |&old: &u32| {
                let old = &self.found[old as usize];
                matches!(find_match((setup, &set), (setup, old)), Match::Found(_))
            };
            if !alike.iter().any(same) {
                alike.push(self.found.len() as u32);
                self.found.push(set);
            }
        });
    }
}

impl Iterator for Every {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.given == self.found.len() {
            if let Some(parent) = self.parents.next() {
                self.extend(&parent);
            } else if self.found.first()?.len() < self.most {
                self.parents = std::mem::take(&mut self.found).into_iter();
                self.by_key.clear();
                self.given = 0;
            } else {
                return None;
            }
        }
        self.given += 1;
        Some(self.base.clone().deadend_codes(self.found[self.given - 1].iter().copied().map(Code)))
    }
}

/// The places worth trying on one wheel.
struct Choice {
    places: Vec<u8>,
    /// An earlier wheel on which every dead end stands as it does on this one. Swapping the two
    /// changes nothing, so only additions with their places in ascending order are tried.
    twin: Option<usize>,
}

fn choices(axes: &[Axis], rows: &[Digits]) -> Vec<Choice> {
    let column = |wheel: usize| rows.iter().map(move |row| axes[wheel].place(row[wheel]));
    let choice = |(wheel, axis): (usize, &Axis)| {
        let symmetric = column(wheel).all(|place| axis.mirror(place) == place);
        Choice {
            places: (0..=axis.top).filter(|&p| !symmetric || p <= axis.mirror(p)).collect(),
            twin: (0..wheel).rfind(|&w| axes[w].kind == axis.kind && column(w).eq(column(wheel))),
        }
    };
    axes.iter().enumerate().map(choice).collect()
}

fn each_addition(
    choices: &[Choice],
    places: &mut Digits,
    wheel: usize,
    visit: &mut impl FnMut(&Digits),
) {
    let Some(choice) = choices.get(wheel) else { return visit(places) };
    let least = choice.twin.map_or(0, |twin| places[twin]);
    for &place in choice.places.iter().filter(|&&place| place >= least) {
        places[wheel] = place;
        each_addition(choices, places, wheel + 1, visit);
    }
}
