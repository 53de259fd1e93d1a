//! How a lock is cut into blocks of bits, and its moves into masked shifts.

use std::sync::{Arc, OnceLock};

use super::aligned::LANES;
use super::shifts::Shifts;
use super::twins::Twins;
use crate::kernel::SMALL;
use crate::lock::{Setup, Steps};

/// A block has at least this many codes, so that most of a vector does useful work.
const BLOCK_CODES: u64 = 256;
/// About this many codes make a region, which is one thread's job for a level.
const REGION_CODES: usize = 1 << 18;

/// The shifts of three wrapping wheels of ten. They are so common that the sweep is also compiled
/// with these as constants.
pub(super) const DECIMAL: [isize; 12] = [900, -100, 100, -900, 90, -10, 10, -90, 9, -1, 1, -9];

pub(crate) struct Plan {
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
    pub(super) is_decimal: bool,
    moves: usize,
    diameter: usize,
}

impl Plan {
    /// `None` for a lock on which the queue wins.
    pub fn new(setup: Setup<'_>) -> Option<Self> {
        let lock = setup.lock;
        let (outer, block_codes) = lock.last_wheels(BLOCK_CODES);
        let block_codes = (block_codes >= BLOCK_CODES).then_some(block_codes as usize)?;
        let vectors = block_codes.div_ceil(64 * LANES);
        let tile = [3, 2].into_iter().find(|tile| vectors % tile == 0).unwrap_or(vectors.min(2));
        let words = vectors.next_multiple_of(tile) * LANES;

        let is_decimal = lock.has_default_moves()
            && lock.tops[outer..] == [9; 3]
            && (outer..lock.width()).all(|wheel| lock.wraps(wheel));
        let cut = || Shifts::new(setup, outer, block_codes, words, tile * LANES).map(Arc::new);
        static DECIMAL_SHIFTS: OnceLock<Option<Arc<Shifts>>> = OnceLock::new();
        let shifts = if is_decimal { DECIMAL_SHIFTS.get_or_init(cut).clone() } else { cut() }?;
        debug_assert!(!is_decimal || shifts.distances == DECIMAL);

        let blocks = i32::try_from(lock.codes() / block_codes as u64).ok()? as usize;
        let twins = Twins::new(setup, outer, block_codes, words);
        let (layers, moves) = (1 + usize::from(twins.is_some()), lock.moves().count());
        let reach =
            |wheel| if lock.wraps(wheel) { lock.size(wheel) / 2 } else { lock.size(wheel) - 1 };
        Some(Self {
            block_codes,
            words,
            tile,
            blocks: blocks / layers,
            region_blocks: REGION_CODES / block_codes / layers,
            inward: Steps::of_first(outer, lock, !setup.has_goals()),
            one_way: lock
                .has_one_way_moves()
                .then(|| Steps::of_first(outer, lock, setup.has_goals())),
            sources: if lock.has_default_moves() { 2 * outer } else { moves },
            shifts,
            twins,
            is_decimal,
            moves,
            diameter: (0..lock.width()).map(reach).sum(),
        })
    }

    /// How many layers of blocks a set of codes has: two with twins, and otherwise one.
    pub(super) fn layers(&self) -> usize {
        1 + usize::from(self.twins.is_some())
    }

    pub(super) fn codes(&self) -> u64 {
        (self.layers() * self.blocks) as u64 * self.block_codes as u64
    }

    /// The peak memory of a search whose result takes `held` bytes on its way out: the unseen
    /// set and the planes, and first two frontiers, then the result.
    pub fn memory(&self, held: u64) -> u64 {
        let planes = (self.planned_levels() / self.layers() as u32).ilog2() + 1;
        let sets = self.set_bytes().saturating_mul(u64::from(planes) + 1);
        let sets =
            sets + (4 * self.sources * self.blocks + 8 * self.shifts.masks.words().len()) as u64;
        sets.saturating_add(held.max(2 * self.set_bytes() / self.layers() as u64))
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
    pub(super) fn patience(&self) -> u64 {
        self.queue_cost(self.codes()) / 64
    }
}
