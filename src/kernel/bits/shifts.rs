//! The moves within a block, as masked shifts.

use std::ops::Range;

use super::aligned::Aligned;
use crate::lock::{Lock, Move, Setup};

/// Masks of more words than this take too much memory, and the queue runs instead.
const MAX_MASK_WORDS: usize = 4 << 20;

/// A shift reaches bit `i` from bit `i + distance`, wherever its mask has bit `i`.
pub(super) struct Shifts {
    pub distances: Vec<isize>,
    /// Ordered by tile, then by shift.
    pub masks: Aligned,
    /// With default moves, the shifts stay within a block and other blocks are read unshifted.
    /// Otherwise, these are the shifts of each move.
    pub linked: Vec<Range<usize>>,
}

impl Shifts {
    /// The shifts of the wheels from `outer` on, or `None` if there are too many.
    pub fn new(
        setup: Setup<'_>,
        outer: usize,
        block_codes: usize,
        block_words: usize,
        tile_words: usize,
    ) -> Option<Self> {
        let (lock, mut linked) = (setup.lock, Vec::new());
        let (distances, masks, mask) = (Vec::new(), Vec::new(), vec![0; block_words]);
        let mut cutter = Cutter { lock, outer, block_codes, distances, masks, mask };
        if lock.has_default_moves() {
            // Each is the opposite of another, so the table's direction makes no difference.
            lock.moves()
                .skip(2 * outer)
                .try_for_each(|play| cutter.add_move(play.opposite(), 0))?;
        } else {
            for play in lock.moves() {
                let first = cutter.distances.len();
                cutter.add_move(if setup.has_goals() { play } else { play.opposite() }, first)?;
                linked.push(first..cutter.distances.len());
            }
        }
        let mut masks = Aligned::zeros(cutter.masks.len()).ok()?;
        let tiles = (0..block_words).step_by(tile_words);
        let pieces = tiles.flat_map(|at| {
            cutter.masks.chunks_exact(block_words).map(move |mask| &mask[at..][..tile_words])
        });
        masks
            .words_mut()
            .chunks_exact_mut(tile_words)
            .zip(pieces)
            .for_each(|(to, from)| to.copy_from_slice(from));
        Some(Self { distances: cutter.distances, masks, linked })
    }
}

struct Cutter<'a> {
    lock: Lock<'a>,
    outer: usize,
    block_codes: usize,
    distances: Vec<isize>,
    /// One mask after another, each as long as a block, and the one being made.
    masks: Vec<u64>,
    mask: Vec<u64>,
}

impl Cutter<'_> {
    /// Adds a move's shifts, merging them with those from `first` on that go the same distance.
    /// `None` if there are now too many.
    fn add_move(&mut self, play: Move, first: usize) -> Option<()> {
        let (lock, inside) = (self.lock, self.outer..self.lock.width());
        let strides = lock.strides();
        let turned = inside.clone().filter(|&wheel| lock.offset(play, wheel) != 0);
        // Each wheel that wraps doubles the cases: a code passes its end, or does not.
        'cases: for mut passes in 0..1u32 << turned.filter(|&wheel| lock.wraps(wheel)).count() {
            self.mask.fill(0);
            fill(&mut self.mask, self.block_codes);
            let mut distance = 0;
            for wheel in inside.clone() {
                let (size, mut offset) =
                    (lock.size(wheel) as isize, lock.offset(play, wheel) as isize);
                let stride = strides[wheel] as usize;
                let period = stride * size as usize;
                if offset == 0 {
                    continue;
                }
                if lock.wraps(wheel) {
                    offset = offset.rem_euclid(size) - size * (passes % 2) as isize;
                    passes /= 2;
                }
                if offset.abs() >= size {
                    continue 'cases;
                }
                let digits = (-offset).max(0) as usize..size.min(size - offset) as usize;
                keep_comb(&mut self.mask, digits.start * stride..digits.end * stride, period);
                distance += offset * stride as isize;
            }
            match self.distances[first..].iter().position(|&old| old == distance) {
                Some(at) => {
                    let old = &mut self.masks[(first + at) * self.mask.len()..];
                    old.iter_mut().zip(&self.mask).for_each(|(old, new)| *old |= new);
                }
                None => {
                    self.distances.push(distance);
                    self.masks.extend(&self.mask);
                }
            }
        }
        (self.masks.len() <= MAX_MASK_WORDS).then_some(())
    }
}

/// Keeps only the bits of `tooth`, repeated every `period`.
pub(super) fn keep_comb(words: &mut [u64], tooth: Range<usize>, period: usize) {
    let below = |bit: usize| if bit < 64 { (1 << bit) - 1 } else { u64::MAX };
    let (mut whole, mut length) = (below(tooth.end) & !below(tooth.start), period);
    while length < 64 {
        whole |= whole << length;
        length *= 2;
    }
    let (mut phase, advance) = (0, 64 % period);
    for word in words {
        // The rest of the period that the word begins in, and then whole periods.
        let begun =
            below(tooth.end.saturating_sub(phase)) & !below(tooth.start.saturating_sub(phase));

        *word &= begun | whole.unbounded_shl((period - phase) as u32);
        phase += advance;
        phase -= if phase >= period { period } else { 0 };
    }
}

/// Sets the first `bits` bits of words that are clear.
#[inline]
pub(super) fn fill(words: &mut [u64], bits: usize) {
    words[..bits / 64].fill(u64::MAX);
    if let Some(last) = words.get_mut(bits / 64) {
        *last = (1 << (bits % 64)) - 1;
    }
}
