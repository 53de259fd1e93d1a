//! Proves a dense table, one block of codes at a time.
//!
//! Each move sends a block to one other block, in the same way for all of them. So the nearest
//! neighbours of a whole block are a running minimum of shifted rows of cells, which vectorises.

use std::ops::Range;

use super::lane::Lane;
use super::rule::{Fault, Findings, inward, judge};
use super::within::Within;
use crate::format::widen;
use crate::lock::{Digits, Setup};
use crate::{Limits, Lock, Move, Result, threads};

/// About this many codes are one thread's job.
const SHARE: usize = 1 << 20;
/// In a block that fails the quick test, that test is repeated on runs of this many codes.
const RUN: usize = 64;

/// `bytes` are the cells, each `width` wide.
pub(super) fn prove(
    setup: Setup<'_>,
    bytes: &[u8],
    width: usize,
    limits: &Limits,
) -> Result<Findings> {
    match width {
        1 => prove_in::<1, u8>(setup, bytes, limits),
        2 => prove_in::<2, u16>(setup, bytes, limits),
        _ => prove_in::<4, u32>(setup, bytes, limits),
    }
}

fn prove_in<const W: usize, T: Lane<W>>(
    setup: Setup<'_>,
    bytes: &[u8],
    limits: &Limits,
) -> Result<Findings> {
    let (outer, size) = block_shape(setup.lock);
    let mut claim = limits.empty_claim();
    let mut moves = Vec::new();
    for play in inward(setup) {
        let within = Within::<T>::new(setup.lock, outer, play);
        claim.grow_by(within.bytes() as u64, "proving a table with this many moves")?;
        moves.push((play, within));
    }
    let cells = bytes.as_chunks::<W>().0;
    let blocks =
        BlockProof { setup, cells, outer, size, moves, origins: setup.origins().collect() };

    let count = cells.len() / size;
    let step = SHARE.div_ceil(size);
    let shares = threads::map((0..count).step_by(step), |first| {
        limits.poll()?;
        Ok(blocks.prove_all(first..count.min(first + step)))
    });
    let shares = shares.into_iter().collect::<Result<Vec<Findings>>>()?;
    let deadends = shares.iter().map(|share| share.deadends).sum();
    let fault = shares.into_iter().filter_map(|share| share.fault).min();
    Ok(Findings { fault, deadends })
}

/// How many wheels come before a block's own, and how many codes a block has: at least 256 if the
/// lock does, and more while they stay within 4,096.
fn block_shape(lock: Lock<'_>) -> (usize, usize) {
    let mut outer = lock.width();
    let mut size = 1;
    while outer > 0 && (size < 256 || size * lock.size(outer - 1) <= 4096) {
        outer -= 1;
        size *= lock.size(outer);
    }
    (outer, size)
}

struct BlockProof<'a, const W: usize, T> {
    setup: Setup<'a>,
    cells: &'a [[u8; W]],
    outer: usize,
    size: usize,
    moves: Vec<(Move, Within<T>)>,
    /// In ascending order.
    origins: Vec<u64>,
}

impl<const W: usize, T: Lane<W>> BlockProof<'_, W, T> {
    fn prove_all(&self, blocks: Range<usize>) -> Findings {
        let cells = &self.cells[blocks.start * self.size..blocks.end * self.size];
        let mut nearest = vec![T::DEAD; self.size];
        let fault = blocks.filter_map(|block| self.prove_one(block, &mut nearest)).min();
        // Counting a short run in a byte keeps the vectors narrow.
        let count = |run: &[[u8; W]]| {
            run.iter().fold(0u8, |count, &cell| count + u8::from(T::of(cell) == T::DEAD))
        };
        let deadends = cells.chunks(128).map(|run| u64::from(count(run))).sum();
        Findings { fault, deadends }
    }

    /// The nearest fault in one block. `nearest` is scratch space.
    fn prove_one(&self, block: usize, nearest: &mut [T]) -> Option<Fault> {
        let first = (block * self.size) as u64;
        let digits = self.setup.lock.digits(first);
        nearest.fill(T::DEAD);
        for (play, within) in &self.moves {
            if let Some(other) = self.block_after(&digits, *play) {
                within.lower(nearest, self.cells_of(other));
            }
        }

        // This quick test has no branch, and knows nothing of origins.
        let cells = self.cells_of(block);
        let are_right = |run: Range<usize>| {
            let pairs = cells[run.clone()].iter().map(|&cell| T::of(cell)).zip(&nearest[run]);
            pairs.fold(true, |all, (cell, &near)| all & ((cell == T::DEAD) | cell.follows(near)))
        };
        let origins = &self.origins[self.origins.partition_point(|&code| code < first)..];
        let origins =
            origins.iter().map(|code| code - first).take_while(|&at| at < self.size as u64);
        if are_right(0..self.size) && origins.clone().next().is_none() {
            return None;
        }
        let runs = (0..self.size).step_by(RUN).map(|at| at..self.size.min(at + RUN));
        let doubted = runs.filter(|run| !are_right(run.clone())).flatten();
        let faults = doubted.chain(origins.map(|at| at as usize)).filter_map(|at| {
            judge(self.setup, first + at as u64, widen(cells[at]), widen(nearest[at].cell()))
        });
        faults.min()
    }

    /// The block that a move leads to from the one with these digits, if it is allowed.
    fn block_after(&self, digits: &Digits, play: Move) -> Option<usize> {
        let lock = self.setup.lock;
        let mut block = 0;
        for (wheel, &digit) in digits[..self.outer].iter().enumerate() {
            let turned = lock.turn_wheel(wheel, digit, lock.offset(play, wheel))?;
            block = block * lock.size(wheel) + usize::from(turned);
        }
        Some(block)
    }

    fn cells_of(&self, block: usize) -> &[[u8; W]] {
        &self.cells[block * self.size..][..self.size]
    }
}
