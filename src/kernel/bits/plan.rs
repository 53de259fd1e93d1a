//! Plans how a lock is divided into blocks of bits, and its moves into masked shifts.

use std::cell::RefCell;
use std::sync::Arc;

use super::aligned::LANES;
use super::shifts::{BlockShape, Shifts};
use super::twins::Twins;
use crate::kernel::SMALL;
use crate::lock::{Setup, Steps};
use crate::{Limits, LockBuf, Result};

/// A block has at least this many codes, so that most of a vector does useful work.
const BLOCK_CODES: u64 = 256;
/// About this many codes make a region, which is one thread's job for a level.
const REGION_CODES: usize = 1 << 18;
/// Shifts whose masks have more words than this are not kept for the next search.
const MOST_KEPT_WORDS: usize = 1 << 13;

pub(crate) struct SweepPlan {
    pub(super) block_codes: usize,
    /// The words in a block: a whole number of tiles.
    pub(super) words: usize,
    /// The vectors in a tile, which is what the inner loop keeps in registers.
    pub(super) tile: usize,
    /// The blocks of one layer, in all and in a region.
    pub(super) blocks: usize,
    pub(super) region_blocks: usize,
    /// From a block to those that it pulls from, and how many moves do that.
    pub(super) inward: Steps,
    pub(super) sources: usize,
    /// From a block to those that pull from it, if one-way moves make those others.
    pub(super) one_way: Option<Steps>,
    pub(super) shifts: Arc<Shifts>,
    pub(super) twins: Option<Twins>,
    moves: usize,
    diameter: usize,
}

impl SweepPlan {
    /// `None` for a lock on which the queue wins.
    pub fn new(setup: Setup<'_>, limits: &Limits) -> Result<Option<Self>> {
        let lock = setup.lock;
        let (outer, block_codes) = lock.last_wheels(BLOCK_CODES);
        let blocks = lock.codes() / block_codes;
        if block_codes < BLOCK_CODES || blocks > i32::MAX as u64 {
            return Ok(None);
        }
        let block_codes = block_codes as usize;
        let vectors = block_codes.div_ceil(64 * LANES);
        let tile =
            [3, 2].into_iter().find(|&tile| vectors.is_multiple_of(tile)).unwrap_or(vectors.min(2));
        let words = vectors.next_multiple_of(tile) * LANES;
        let block = BlockShape { outer, codes: block_codes, words, tile_words: tile * LANES };

        let Some(shifts) = shifts_for(setup, block, limits)? else { return Ok(None) };
        let twins = Twins::new(setup, block)?;
        let layers = if twins.is_some() { 2 } else { 1 };
        let moves = lock.moves().count();
        let reach =
            |wheel| if lock.wraps(wheel) { lock.size(wheel) / 2 } else { lock.size(wheel) - 1 };
        Ok(Some(Self {
            block_codes,
            words,
            tile,
            blocks: blocks as usize / layers,
            region_blocks: REGION_CODES / block_codes / layers,
            inward: Steps::of_first(outer, lock, !setup.has_goals()),
            one_way: lock
                .has_one_way_moves()
                .then(|| Steps::of_first(outer, lock, setup.has_goals())),
            sources: if lock.has_default_moves() { 2 * outer } else { moves },
            shifts,
            twins,
            moves,
            diameter: (0..lock.width()).map(reach).sum(),
        }))
    }

    /// How many layers of blocks a set of codes has: two with twins, and otherwise one.
    pub(super) fn layers(&self) -> usize {
        1 + usize::from(self.twins.is_some())
    }

    pub(super) fn codes(&self) -> u64 {
        (self.layers() * self.blocks) as u64 * self.block_codes as u64
    }

    /// The peak memory of a search whose cells take `held` bytes on their way out.
    pub fn memory(&self, held: u64) -> u64 {
        let planes = (self.planned_levels() / self.layers() as u32).ilog2() + 1;
        let unseen_and_planes = self.set_bytes().saturating_mul(u64::from(planes) + 1);
        let sources_and_masks =
            4 * self.sources * self.blocks + 8 * self.shifts.masks.words().len();
        // The two frontiers are gone before the cells are written.
        let frontiers = 2 * self.set_bytes() / self.layers() as u64;
        (unseen_and_planes + sources_and_masks as u64).saturating_add(held.max(frontiers))
    }

    /// The levels that [`memory`](Self::memory) allows planes for.
    pub(super) fn planned_levels(&self) -> u32 {
        (self.diameter as u32 + 8).next_power_of_two() - 1
    }

    /// The size of one set of codes.
    pub(super) fn set_bytes(&self) -> u64 {
        (self.layers() * self.blocks) as u64 * 8 * self.words as u64
    }

    /// The words before the first block of a frontier, and after the last.
    pub(super) fn margin(&self) -> usize {
        self.words + LANES
    }

    pub(super) fn regions(&self) -> usize {
        self.blocks.div_ceil(self.region_blocks)
    }

    pub(super) fn is_parallel(&self) -> bool {
        self.codes() > SMALL
    }

    /// Roughly the cycles of a level that visits this many tiles. These costs only decide when
    /// the queue takes over, never an answer.
    pub(super) fn sweep_cost(&self, visited: u64) -> u64 {
        let tile = self.tile * (3 * self.shifts.distances.len() + self.moves) + 50;
        visited * tile as u64 + self.blocks as u64
    }

    /// Roughly the cycles that the queue takes for this many codes.
    pub(super) fn queue_cost(&self, codes: u64) -> u64 {
        codes * (5 * self.moves as u64 + 10)
    }

    /// How far sweeping may fall behind the queue: a small part of the queue's whole time.
    pub(super) fn patience(&self, deadends: u64) -> u64 {
        self.queue_cost(self.codes() - deadends) / 64
    }
}

/// Many small tables in a row mostly share their lock, so each thread keeps its last shifts.
fn shifts_for(setup: Setup<'_>, block: BlockShape, limits: &Limits) -> Result<Option<Arc<Shifts>>> {
    struct Last {
        lock: LockBuf,
        has_goals: bool,
        shifts: Arc<Shifts>,
    }

    thread_local! {
        static LAST: RefCell<Option<Last>> = const { RefCell::new(None) };
    }

    let has_goals = setup.has_goals();
    LAST.with_borrow_mut(|last| {
        if let Some(last) = last
            && last.lock.as_lock().has_shape_of(setup.lock)
            && last.has_goals == has_goals
        {
            return Ok(Some(last.shifts.clone()));
        }
        let Some(shifts) = Shifts::new(setup, block, limits)? else { return Ok(None) };
        let shifts = Arc::new(shifts);
        if shifts.masks.words().len() <= MOST_KEPT_WORDS {
            *last = Some(Last { lock: setup.lock.into(), has_goals, shifts: shifts.clone() });
        }
        Ok(Some(shifts))
    })
}
