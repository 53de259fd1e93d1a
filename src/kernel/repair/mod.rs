//! The repair kernel, which computes a table without a search. It needs default moves and one
//! origin.
//!
//! With nothing in the way, a code's answer is its *closed form*. Its *parents* are its neighbours
//! that are nearer the origin. The answer stays the same as long as one parent is not a dead end
//! and is itself unchanged, so scattered dead ends change very few cells:
//!
//! ```text
//! closed form      dead ends (#), orphans (o)      repaired
//! 0 1 2 3          . # o .                         0 # 4 5
//! 1 2 3 4          . . . .                         1 2 3 4
//! 2 3 4 5          . . # .                         2 3 # 5
//! ```
//!
//! 1. One pass over the dead bits finds the *orphans*, whose parents are all dead (`blocks`).
//! 2. From them, the repair finds all that is cut off, and then the true turns of those codes. A
//!    small table is repaired in its cells (`in_place`), and any other in a map (`sparse`).
//! 3. A dense table is the closed form, written a block at a time, with those cells patched in.
//!
//! The cells that change are the dead ends' *shadows*. If there are many, a search is faster, so
//! the repair gives up.

mod blocks;
mod in_place;
mod sparse;

use std::sync::Arc;

use super::{Dense, Job, SMALL};
use crate::format::{Background, DEAD, UNREACHABLE, width_for};
use crate::limits::{Claim, prefer_huge_pages, zeroed};
use crate::{Puzzle, Result, threads};
use blocks::Blocks;
use sparse::Repair;
pub(super) use sparse::{CELL_MEMORY, CellList, sealed_in};

/// The most cells besides dead ends that a compact table stores. A count and not a size, so
/// that the same input gets the same layout everywhere.
pub(crate) const MAX_CHANGED: u64 = 1 << 20;
/// The most dead ends that a compact table stores.
pub(crate) const MAX_DEAD: u64 = 1 << 23;

/// About this many codes are one thread's job.
const SHARE: usize = 1 << 18;

/// A background, and the codes that differ from it with their values.
pub(crate) struct Differences {
    pub background: Background,
    pub cells: CellList,
}

/// What a compact table stores. `None` if more than `budget` live cells differ from either
/// background.
pub(crate) fn differences(
    puzzle: &Puzzle,
    budget: u64,
    claim: &mut Claim,
) -> Result<Option<Differences>> {
    let Some(origin) = puzzle.setup().centre() else { return Ok(None) };
    let repair = Repair::new(puzzle, origin);
    let dead = puzzle.dead().count();
    claim.require(dead * CELL_MEMORY, "the compact layout")?;
    let orphans = Orphans::find(puzzle, origin, budget);
    // Nothing tells beforehand which background will do. So both are tried with a small allowance,
    // and then with ever larger ones.
    let mut allowance = dead.clamp(64, 1 << 12).min(budget);
    let (background, mut cells) = loop {
        if let Some(cells) = orphans.shadows(&repair, allowance, claim)? {
            break (Background::ClosedForm, cells);
        }
        if let Some(cells) = sealed_in(puzzle, allowance, claim)? {
            break (Background::Unreachable, cells);
        }
        if allowance == budget {
            return Ok(None);
        }
        allowance = budget.min(allowance * 16);
    };
    claim.require((dead + cells.len() as u64) * CELL_MEMORY, "the compact layout")?;
    cells.extend(puzzle.dead().iter().map(|code| (code, DEAD)));
    Ok(Some(Differences { background, cells }))
}

/// Where a repair in a map begins.
enum Orphans {
    /// The dead ends are a short list, so it can begin from each of them.
    NotNeeded,
    Found(Vec<u64>),
    /// There are more orphans than the cells that the repair may change.
    TooMany,
}

impl Orphans {
    fn find(puzzle: &Puzzle, origin: u64, most: u64) -> Self {
        let Some(dead) = puzzle.dead().words() else { return Self::NotNeeded };
        let blocks = Blocks::of(puzzle.lock(), origin);
        let is_large = blocks.codes() > SMALL;
        let step = (SHARE * 4).div_ceil(blocks.block_codes);
        let firsts: Vec<usize> = (0..blocks.count).step_by(step).collect();
        let mut all = Vec::new();
        for round in firsts.chunks(16) {
            let shares = threads::map_if(is_large, round, |&first| {
                blocks.orphans(dead, first..blocks.count.min(first + step), most as usize)
            });
            for found in shares {
                let Some(found) = found else { return Self::TooMany };
                all.extend(found);
            }
            if all.len() as u64 > most {
                return Self::TooMany;
            }
        }
        Self::Found(all)
    }

    /// The errors of [`Repair::shadows`].
    fn shadows(
        &self,
        repair: &Repair<'_>,
        budget: u64,
        claim: &mut Claim,
    ) -> Result<Option<CellList>> {
        match self {
            Self::NotNeeded => repair.shadows(None, budget, claim),
            Self::Found(orphans) => repair.shadows(Some(orphans), budget, claim),
            Self::TooMany => Ok(None),
        }
    }
}

/// The origin, if the table may be repaired in cells of one byte.
fn suitable_origin(puzzle: &Puzzle) -> Option<u64> {
    let origin = puzzle.setup().centre().filter(|&origin| !puzzle.dead().contains(origin))?;
    let lock = puzzle.lock();
    let digits = lock.digits(origin);
    let reach = |wheel: usize| {
        if lock.wraps(wheel) {
            lock.size(wheel) / 2
        } else {
            digits[wheel].max(lock.tops[wheel] - digits[wheel]).into()
        }
    };
    ((0..lock.width()).map(reach).sum::<usize>() < 0xFD).then_some(origin)
}

/// A small dense table that is not written yet, and that the repair may still give up.
pub(crate) struct Small<'a> {
    puzzle: &'a Puzzle,
    blocks: Arc<Blocks>,
    orphans: Vec<u64>,
    budget: usize,
}

impl<'a> Small<'a> {
    /// `None` if the lock is large, or a search would be faster.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let codes = puzzle.lock().codes();
        // A tenth of the codes can make a wall, such as `1***`. Counting orphans would not catch
        // that: it has only one, and yet changes a large part of the table.
        if codes > SMALL || puzzle.dead().count() > codes / 11 {
            return None;
        }
        let blocks = Blocks::of(puzzle.lock(), suitable_origin(puzzle)?);
        let budget = (codes as usize / 100).max(8);
        let orphans = match puzzle.dead().words() {
            Some(words) => blocks.orphans(words, 0..blocks.count, budget / 2)?,
            None => Vec::new(),
        };
        Some(Self { puzzle, blocks, orphans, budget })
    }

    /// Writes a byte for each code. Gives `false` if too many change, and they are then of no use.
    pub fn write(&self, cells: &mut [u8]) -> bool {
        let dead = self.puzzle.dead();
        self.blocks.fill(0, dead.words(), cells);
        in_place::repair(cells, &self.blocks.steps, dead.list(), &self.orphans, self.budget)
    }
}

/// Repairs a small table in a new buffer.
pub(super) fn small(job: Job<'_>) -> Result<Option<Dense>> {
    let Some(small) = Small::new(job.puzzle) else { return Ok(None) };
    let codes = job.puzzle.lock().codes();
    let claim = job.claim(codes)?;
    let mut bytes = zeroed(codes as usize)?;
    Ok(small.write(&mut bytes).then_some(Dense { bytes, width: 1, claim }))
}

/// A large dense table that is not written yet. It takes no memory but its dead ends.
pub(crate) struct Patched {
    puzzle: Puzzle,
    blocks: Arc<Blocks>,
    /// The cells that the repair changed, in order.
    patches: CellList,
    claim: Claim,
}

impl Patched {
    /// `None` if a search would be faster.
    pub fn new(job: Job<'_>) -> Result<Option<Self>> {
        let puzzle = job.puzzle;
        let Some(origin) = suitable_origin(puzzle) else { return Ok(None) };
        // A repair that fails has then cost about a tenth of the search.
        let budget = (puzzle.lock().codes() / 4096).min(MAX_CHANGED);
        let mut claim = job.limits.empty_claim();
        let repair = Repair::new(puzzle, origin);
        // A refusal for memory is final, since the search would need far more.
        let shadows = Orphans::find(puzzle, origin, budget).shadows(&repair, budget, &mut claim)?;
        let Some(mut patches) = shadows else { return Ok(None) };
        if patches.iter().any(|&(_, value)| value < UNREACHABLE && width_for(value) > 1) {
            return Ok(None);
        }
        patches.extend(puzzle.dead().list().iter().map(|&code| (code, DEAD)));
        patches.sort_unstable();
        claim.shrink_to(size_of_val(&patches[..]) as u64);
        job.report(puzzle.lock().codes() - puzzle.dead().count())?;
        let blocks = Blocks::of(puzzle.lock(), origin);
        Ok(Some(Self { puzzle: puzzle.clone(), blocks, patches, claim }))
    }

    pub fn into_dense(self) -> Result<Dense> {
        let codes = self.blocks.codes();
        let claim = self.claim.limits().claim(codes, "keeping a whole dense table in memory")?;
        let mut bytes = zeroed(codes as usize)?;
        prefer_huge_pages(&mut bytes);
        let parts = (0..).step_by(self.unit()).zip(bytes.chunks_mut(self.unit()));
        threads::map(parts, |(first, out)| self.write(first, out));
        Ok(Dense { bytes, width: 1, claim })
    }

    /// How many cells one thread writes at a time: a whole number of blocks.
    pub fn unit(&self) -> usize {
        SHARE.next_multiple_of(self.blocks.block_codes)
    }

    /// Writes the cells from `first` on, which begins a block.
    pub fn write(&self, first: usize, out: &mut [u8]) {
        self.blocks.fill(first / self.blocks.block_codes, self.puzzle.dead().words(), out);
        let before = self.patches.partition_point(|&(code, _)| code < first as u64);
        for &(code, value) in &self.patches[before..] {
            let Some(cell) = out.get_mut(code as usize - first) else { break };
            *cell = value as u8;
        }
    }
}
