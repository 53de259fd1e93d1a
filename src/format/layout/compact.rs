//! The compact layout: a *background* rule that answers most codes, and a cuckoo hash table of the
//! exceptions.

use super::cell::{Reading, UNREACHABLE, extend};
use crate::closed_form::{Algebra, ClosedForm};
use crate::lock::{Lock, Setup, WheelSums};

/// Zeros after the last slot, so that any field can be loaded as eight bytes.
pub(super) const PADDING: usize = 7;

/// The answer for a code that is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Background {
    /// A lock with custom moves stores their algebra for it.
    ClosedForm = 0,
    /// For a puzzle in which few codes have a route, as when the origin is dead or sealed in.
    Unreachable = 1,
}

/// The fewest bytes that hold every code, and the all-ones value that marks an empty slot.
pub(super) fn code_bytes(lock: Lock<'_>) -> usize {
    (u64::BITS - lock.codes().leading_zeros()).div_ceil(8) as usize
}

/// The two slots in which a code may be stored.
#[inline(always)]
pub(super) fn slots_of(code: u64, seed: u32, slots: u32) -> [usize; 2] {
    let hash = crate::hash::fold(seed.into(), code);
    [hash & 0xFFFF_FFFF, hash >> 32].map(|half| ((half * u64::from(slots)) >> 32) as usize)
}

#[derive(Clone, Copy)]
pub(crate) struct Compact<'a> {
    /// The background, unless that is "unreachable".
    pub form: Option<ClosedForm<'a>>,
    codes: u64,
    seed: u32,
    count: u32,
    slots: &'a [u8],
    code_bytes: usize,
    slot_bytes: usize,
    code_mask: u64,
    cell_mask: u32,
}

impl<'a> Compact<'a> {
    pub fn new(setup: Setup<'a>, bytes: &'a [u8], width: usize) -> Option<Self> {
        let lock = setup.lock;
        let (form, rest) = match bytes.split_first()? {
            (0, rest) if lock.has_default_moves() => (ClosedForm::of_default_moves(setup), rest),
            (0, rest) => {
                let (algebra, rest) = Algebra::read(lock, rest)?;
                (Some(ClosedForm::of_algebra(setup, algebra)?), rest)
            }
            (1, rest) => (None, rest),
            _ => return None,
        };
        let (seed, slots) = rest.split_first_chunk()?;
        let code_bytes = code_bytes(lock);
        let used = slots.len().checked_sub(PADDING)?;
        let slot_bytes = code_bytes + width;
        (used > 0 && used.is_multiple_of(slot_bytes)).then_some(Self {
            form,
            codes: lock.codes(),
            seed: u32::from_le_bytes(*seed),
            count: u32::try_from(used / slot_bytes).ok()?,
            slots,
            code_bytes,
            slot_bytes,
            code_mask: u64::MAX >> (64 - 8 * code_bytes),
            cell_mask: u32::MAX >> (32 - 8 * width),
        })
    }

    pub fn get(&self, code: u64) -> u32 {
        self.find(code).unwrap_or_else(|| self.background_of(code))
    }

    #[inline(always)]
    pub fn look_up<'o, R: Reading + 'o>(
        &self,
        pairs: impl ExactSizeIterator<Item = (u64, &'o mut R)>,
    ) {
        let is_long = pairs.len() >= WheelSums::WORTHWHILE;
        let sums = self.form.as_ref().filter(|_| is_long).and_then(ClosedForm::sums);
        match &sums {
            Some(sums) => {
                for (code, out) in pairs {
                    *out = R::of_value(self.find(code).unwrap_or_else(|| sums.of(code)));
                }
            }
            None => {
                for (code, out) in pairs {
                    *out = R::of_value(self.get(code));
                }
            }
        }
    }

    /// What the background says of a code of the lock, stored or not.
    pub fn background_of(&self, code: u64) -> u32 {
        self.form.as_ref().map_or(UNREACHABLE, |form| form.turns(code))
    }

    /// A code's value, unless the background answers for it.
    #[inline(always)]
    pub fn find(&self, code: u64) -> Option<u32> {
        if code >= self.codes {
            return Some(UNREACHABLE);
        }
        let slots = slots_of(code, self.seed, self.count);
        slots.into_iter().find(|&slot| self.code_in(slot) == code).map(|slot| self.value_in(slot))
    }

    /// The code and value in each slot that a query can reach.
    pub fn stored(&self) -> impl Iterator<Item = (u64, u32)> {
        let is_reachable = |&slot: &usize| {
            let code = self.code_in(slot);
            let slots = slots_of(code, self.seed, self.count);
            let found = slots.into_iter().find(|&slot| self.code_in(slot) == code);
            code < self.codes && found == Some(slot)
        };
        let slots = (0..self.count as usize).filter(is_reachable);
        slots.map(|slot| (self.code_in(slot), self.value_in(slot)))
    }

    #[inline(always)]
    fn code_in(&self, slot: usize) -> u64 {
        self.word(slot * self.slot_bytes) & self.code_mask
    }

    #[inline(always)]
    fn value_in(&self, slot: usize) -> u32 {
        let word = self.word(slot * self.slot_bytes + self.code_bytes);
        extend(word as u32 & self.cell_mask, self.cell_mask)
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        let bytes = self.slots.get(at..at + 8).and_then(|bytes| bytes.try_into().ok());
        bytes.map_or(u64::MAX, u64::from_le_bytes)
    }
}
