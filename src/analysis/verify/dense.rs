//! The proof of a dense table, a block of codes at a time.
//!
//! Each move sends a block to one other block, in the same way for all of them. So the nearest
//! neighbours of a whole block are a running minimum of shifted rows of cells, which vectorises.

use std::ops::BitOr;

use super::rule::{Fault, inward, judge};
use crate::format::widen;
use crate::lock::Setup;
use crate::{Limits, Lock, Move, threads};

/// About this many codes are one thread's job.
const SHARE: usize = 1 << 20;
/// A move that shifts a block's codes by more different distances than this is looked up instead.
const MOST_SHIFTS: usize = 8;

/// A cell as an integer of its own width.
pub(super) trait Lane<const W: usize>:
    Copy + Ord + BitOr<Output = Self> + Send + Sync
{
    const ZERO: Self;
    const DEAD: Self;

    fn of(cell: [u8; W]) -> Self;

    fn cell(self) -> [u8; W];

    /// One more, but unreachable at the most.
    fn next(self) -> Self;
}

macro_rules! lanes {
    ($($integer:ty: $width:literal),*) => {$(
        impl Lane<$width> for $integer {
            const ZERO: Self = 0;
            const DEAD: Self = Self::MAX;

            fn of(cell: [u8; $width]) -> Self {
                Self::from_le_bytes(cell)
            }

            fn cell(self) -> [u8; $width] {
                self.to_le_bytes()
            }

            fn next(self) -> Self {
                self.saturating_add(1).min(Self::MAX - 1)
            }
        }
    )*};
}
lanes!(u8: 1, u16: 2, u32: 4);

/// Where a move takes the codes of a block, within the block that it leads to.
enum Within<T> {
    Unmoved,
    /// Distances, each with all ones for the codes that do not go that far.
    Shifts(Vec<(isize, Vec<T>)>),
    /// For each code, where it goes, if anywhere.
    Listed(Vec<Option<u16>>),
}

/// The least fault, and how many dead ends there are.
pub(super) fn prove<const W: usize, T: Lane<W>>(
    setup: Setup<'_>,
    bytes: &[u8],
    limits: &Limits,
) -> (Option<Fault>, u64) {
    let (lock, cells) = (setup.lock, bytes.as_chunks::<W>().0);
    let (mut outer, mut size) = (lock.width(), 1);
    while outer > 0 && (size < 256 || size * lock.size(outer - 1) <= 4096) {
        outer -= 1;
        size *= lock.size(outer);
    }
    let moves: Vec<(Move, Within<T>)> =
        inward(setup).map(|play| (play, within::<W, T>(lock, outer, play))).collect();
    let mut origin_blocks: Vec<usize> = setup.origins().map(|code| code as usize / size).collect();
    origin_blocks.dedup();

    let prove_block = |block: usize, nearest: &mut [T]| {
        let (first, own) = (block * size, &cells[block * size..][..size]);
        let digits = lock.digits(first as u64);
        nearest.fill(T::DEAD);
        for (play, within) in &moves {
            let turn = |block: usize, wheel| {
                Some(
                    block * lock.size(wheel)
                        + usize::from(lock.turn_wheel(
                            wheel,
                            digits[wheel],
                            lock.offset(*play, wheel),
                        )?),
                )
            };
            if let Some(other) = (0..outer).try_fold(0, turn) {
                lower(nearest, &cells[other * size..][..size], within);
            }
        }
        let is_right = |(&near, &cell): (&T, &[u8; W])| {
            (T::of(cell) == T::DEAD) | (T::of(cell) == near.next())
        };
        let is_sound = nearest.iter().zip(own).fold(true, |all, pair| all & is_right(pair));
        if is_sound && origin_blocks.binary_search(&block).is_err() {
            return None;
        }
        let codes = (first as u64..).zip(own.iter().zip(&*nearest));
        codes
            .filter_map(|(code, (&cell, near))| judge(setup, code, widen(cell), widen(near.cell())))
            .min()
    };
    let (blocks, step) = (cells.len() / size, SHARE.div_ceil(size));
    let shares = threads::map((0..blocks).step_by(step), |first| {
        limits.poll().ok()?;
        let (mut nearest, end) = (vec![T::DEAD; size], blocks.min(first + step));
        let fault = (first..end).filter_map(|block| prove_block(block, &mut nearest)).min();
        let count = |run: &[[u8; W]]| {
            run.iter().fold(0u8, |count, &cell| count + u8::from(T::of(cell) == T::DEAD))
        };
        Some((
            fault,
            cells[first * size..end * size]
                .chunks(128)
                .map(|run| u64::from(count(run)))
                .sum::<u64>(),
        ))
    });
    let dead = shares.iter().flatten().map(|share| share.1).sum();
    (shares.into_iter().flatten().filter_map(|share| share.0).min(), dead)
}

fn within<const W: usize, T: Lane<W>>(lock: Lock<'_>, outer: usize, play: Move) -> Within<T> {
    if (outer..lock.width()).all(|wheel| lock.offset(play, wheel) == 0) {
        return Within::Unmoved;
    }
    let mut targets = vec![Some(0u16)];
    for wheel in outer..lock.width() {
        let turned: Vec<_> = (0..=lock.tops[wheel])
            .map(|digit| lock.turn_wheel(wheel, digit, lock.offset(play, wheel)))
            .collect();
        let mut longer = Vec::with_capacity(targets.len() * turned.len());
        for before in targets {
            longer.extend(
                turned.iter().map(|&digit| Some(before? * turned.len() as u16 + u16::from(digit?))),
            );
        }
        targets = longer;
    }
    let mut shifts: Vec<(isize, Vec<T>)> = Vec::new();
    for (from, to) in targets.iter().enumerate().filter_map(|(from, &to)| Some((from, to?))) {
        let distance = to as isize - from as isize;
        let known = shifts.iter().position(|shift| shift.0 == distance).unwrap_or(shifts.len());
        if known == MOST_SHIFTS {
            return Within::Listed(targets);
        }
        if known == shifts.len() {
            shifts.push((distance, vec![T::DEAD; targets.len()]));
        }
        shifts[known].1[from] = T::ZERO;
    }
    Within::Shifts(shifts)
}

/// Lowers each code's nearest neighbour to the one that a move leads to in `other`.
fn lower<const W: usize, T: Lane<W>>(nearest: &mut [T], other: &[[u8; W]], within: &Within<T>) {
    match within {
        Within::Unmoved => {
            for (near, &cell) in nearest.iter_mut().zip(other) {
                *near = T::of(cell).min(*near);
            }
        }
        Within::Shifts(shifts) => {
            for (distance, blocked) in shifts {
                let (from, to) = ((-distance).max(0) as usize, *distance.max(&0) as usize);
                for ((near, &blocked), &cell) in
                    nearest[from..].iter_mut().zip(&blocked[from..]).zip(&other[to..])
                {
                    *near = (T::of(cell) | blocked).min(*near);
                }
            }
        }
        Within::Listed(targets) => {
            for (near, to) in nearest.iter_mut().zip(targets) {
                *near = to.map_or(T::DEAD, |to| T::of(other[usize::from(to)])).min(*near);
            }
        }
    }
}
