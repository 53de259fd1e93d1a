//! Maps each code of a block to the code that a move leads to in the destination block.

use super::lane::Lane;
use crate::{Lock, Move};

/// A move that shifts a block's codes by more different distances than this is looked up instead.
const MOST_SHIFTS: usize = 8;

pub(super) enum Within<T> {
    /// The move turns none of the block's own wheels.
    Unmoved,
    Shifts(Vec<Shift<T>>),
    /// For each code, where it goes, if the move is allowed.
    Listed(Vec<Option<u16>>),
}

/// The codes that a move shifts by one distance.
pub(super) struct Shift<T> {
    distance: isize,
    /// Zero for each of those codes, and all ones for the others.
    blocked: Vec<T>,
}

impl<T> Shift<T> {
    /// The shifts with one more wheel in front, whose positions each move by their `steps` if they
    /// may. It gives one for each different step.
    fn widened<const W: usize>(&self, steps: &[Option<isize>]) -> impl Iterator<Item = Self>
    where
        T: Lane<W>,
    {
        let stride = self.blocked.len();
        let mut first = 0;
        steps.chunk_by(|a, b| a == b).filter_map(move |alike| {
            let positions = first..first + alike.len();
            first = positions.end;
            let distance = self.distance + alike[0]? * stride as isize;
            let mut blocked = vec![T::DEAD; steps.len() * stride];
            for position in positions {
                blocked[position * stride..][..stride].copy_from_slice(&self.blocked);
            }
            Some(Self { distance, blocked })
        })
    }
}

impl<T> Within<T> {
    /// A block is all the settings of the wheels from `outer` on.
    pub fn new<const W: usize>(lock: Lock<'_>, outer: usize, play: Move) -> Self
    where
        T: Lane<W>,
    {
        if (outer..lock.width()).all(|wheel| lock.offset(play, wheel) == 0) {
            return Self::Unmoved;
        }
        let mut shifts = vec![Shift { distance: 0, blocked: vec![T::ZERO] }];
        for wheel in (outer..lock.width()).rev() {
            let offset = lock.offset(play, wheel);
            if offset == 0 {
                for shift in &mut shifts {
                    shift.blocked = shift.blocked.repeat(lock.size(wheel));
                }
                continue;
            }
            let step = |digit| {
                Some(isize::from(lock.turn_wheel(wheel, digit, offset)?) - isize::from(digit))
            };
            let steps: Vec<Option<isize>> = (0..=lock.tops[wheel]).map(step).collect();
            shifts = shifts.iter().flat_map(|shift| shift.widened(&steps)).collect();
            if shifts.len() > MOST_SHIFTS {
                return Self::Listed(targets(lock, outer, play));
            }
        }
        Self::Shifts(shifts)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Unmoved => 0,
            Self::Shifts(shifts) => {
                shifts.iter().map(|shift| size_of_val(&shift.blocked[..])).sum()
            }
            Self::Listed(targets) => size_of_val(&targets[..]),
        }
    }

    /// Lowers each code's `nearest` to the cell that the move leads to in the block `other`.
    pub fn lower<const W: usize>(&self, nearest: &mut [T], other: &[[u8; W]])
    where
        T: Lane<W>,
    {
        match self {
            Self::Unmoved => {
                for (near, &cell) in nearest.iter_mut().zip(other) {
                    *near = T::of(cell).min(*near);
                }
            }
            Self::Shifts(shifts) => {
                for Shift { distance, blocked } in shifts {
                    let from = (-distance).max(0) as usize;
                    let to = (*distance).max(0) as usize;
                    let neighbours = blocked[from..].iter().zip(&other[to..]);
                    for (near, (&blocked, &cell)) in nearest[from..].iter_mut().zip(neighbours) {
                        *near = (T::of(cell) | blocked).min(*near);
                    }
                }
            }
            Self::Listed(targets) => {
                for (near, to) in nearest.iter_mut().zip(targets) {
                    *near = to.map_or(T::DEAD, |to| T::of(other[usize::from(to)])).min(*near);
                }
            }
        }
    }
}

/// Where the move takes each code of a block, built up one wheel at a time.
fn targets(lock: Lock<'_>, outer: usize, play: Move) -> Vec<Option<u16>> {
    let mut targets = vec![Some(0u16)];
    for wheel in outer..lock.width() {
        let offset = lock.offset(play, wheel);
        let turned: Vec<Option<u8>> =
            (0..=lock.tops[wheel]).map(|digit| lock.turn_wheel(wheel, digit, offset)).collect();
        let size = turned.len() as u16;
        let mut longer = Vec::with_capacity(targets.len() * turned.len());
        for before in targets {
            longer.extend(turned.iter().map(|&digit| Some(before? * size + u16::from(digit?))));
        }
        targets = longer;
    }
    targets
}
