//! Stores a puzzle's dead ends as a short list, or as one bit for each code once there are many.
//!
//! If only a few codes of a large lock are allowed, the storage is *inverted*, and lists the
//! allowed codes. That is enough for a search. Work on a whole table first calls
//! [`Puzzle::uninverted`].
//!
//! [`Puzzle::uninverted`]: super::Puzzle::uninverted

use either::Either;
use rustc_hash::FxHashSet;

use super::bits::{Bits, ones};
use crate::error::Quoted;
use crate::limits::{Claim, zeroed};
use crate::{Code, Limits, Lock, Result};

/// The most codes that the `*` patterns of one puzzle may stand for.
const MAX_EXPANDED: u64 = 1 << 28;
/// The most dead ends on a lock that is too large for bits.
const MAX_LISTED: u64 = 1 << 25;
/// The most codes of a lock that may have bits.
const MAX_BITS: u64 = 1 << 35;
/// A lock of up to this many codes is never inverted, since its bits are quickly made.
const MOST_UNINVERTED: u64 = 1 << 20;
/// The most bytes that an allowed code takes, in the list and in the hash set together.
const ALLOWED_BYTES: u64 = 29;
/// The most codes whose order is kept.
const MOST_IN_ORDER: usize = 1 << 16;
const WORK: &str = "storing the dead ends";

#[derive(Debug)]
pub(crate) struct DeadEnds {
    codes: u64,
    /// Sorted and without duplicates after [`settle`](Self::settle). Empty once there are bits.
    list: Vec<u64>,
    bits: Option<Bits>,
    /// If the set is inverted, `list` has the allowed codes, and this has them again for quick lookup.
    allowed: Option<FxHashSet<u64>>,
    /// The codes as they were added, if that is wanted and they are few.
    pub order: Option<Vec<Code>>,
    count: u64,
    expanded: u64,
    claim: Claim,
}

impl DeadEnds {
    pub fn new(codes: u64, limits: &Limits) -> Self {
        let (list, claim) = (Vec::new(), limits.empty_claim());
        Self { codes, list, bits: None, allowed: None, order: None, count: 0, expanded: 0, claim }
    }

    /// A copy that counts against `limits`, and is not inverted.
    pub fn clone_within(&self, limits: &Limits) -> Result<Self> {
        if let Some(allowed) = self.allowed() {
            let mut copy = Self::new(self.codes, limits);
            copy.add_all_but(allowed.len() as u64, allowed.iter().copied())?;
            copy.settle();
            return Ok(copy);
        }
        let claim = limits.claim(self.bytes(), WORK)?;
        let (list, bits) = (self.list.clone(), self.bits.clone());
        Ok(Self { list, bits, allowed: None, order: None, claim, ..*self })
    }

    /// The limits that it grows within.
    pub fn limits(&self) -> &Limits {
        self.claim.limits()
    }

    /// Adds a code of the lock.
    #[inline]
    pub fn add(&mut self, code: u64) -> Result<()> {
        self.record(&[Code(code)]);
        if self.bits.is_none() && self.list.len() == self.list.capacity() {
            self.make_room(1)?;
        }
        match &mut self.bits {
            Some(bits) => set(bits.as_raw_mut_slice(), code),
            None => self.list.push(code),
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, codes: &[Code]) {
        self.order.take_if(|order| order.len() + codes.len() > MOST_IN_ORDER);
        if let Some(order) = &mut self.order {
            order.extend(codes);
        }
    }

    /// Adds many codes of the lock. Each thread sets the bits in its own part of it.
    pub fn add_all(&mut self, codes: &[Code]) -> Result<()> {
        self.record(codes);
        self.make_room(codes.len() as u64)?;
        let Some(bits) = &mut self.bits else {
            self.list.extend(codes.iter().map(|code| code.0));
            return Ok(());
        };
        let words = bits.as_raw_mut_slice();
        if codes.len() < 1 << 16 {
            for code in codes {
                set(words, code.0);
            }
            return Ok(());
        }
        let share = words.len().div_ceil(crate::threads::count());
        crate::threads::map(words.chunks_mut(share).enumerate(), |(part, words)| {
            for code in codes {
                // Another thread's code ORs in a zero. A branch on that could not be predicted.
                let word = ((code.0 / 64) as usize).wrapping_sub(part * share);
                let mine = word < words.len();
                words[word.min(words.len() - 1)] |= u64::from(mine) << (code.0 % 64);
            }
        });
        Ok(())
    }

    /// These dead ends, and every code that `allowed` does not hold.
    pub fn and_all_but(mut self, mut allowed: Self) -> Result<Self> {
        self.settle();
        allowed.settle();
        if allowed.bits.is_none() && self.codes > MOST_UNINVERTED {
            allowed.list.retain(|&code| !self.contains(code));
            let bytes = ALLOWED_BYTES * allowed.list.len() as u64;
            allowed.claim.require(bytes, "storing the allowed codes")?;
            return Ok(Self { allowed: Some(allowed.list.iter().copied().collect()), ..allowed });
        }
        self.add_all_but(allowed.count, allowed.iter())?;
        Ok(self)
    }

    /// The allowed codes, if the set is inverted.
    pub fn allowed(&self) -> Option<&[u64]> {
        self.allowed.is_some().then_some(&self.list)
    }

    /// Adds every code but the `count` that are `allowed`, which ascend.
    fn add_all_but(&mut self, count: u64, allowed: impl Iterator<Item = u64>) -> Result<()> {
        let others = self.codes - count;
        let size = format_args!("the {others} codes that are not allowed are dead ends:");
        self.make_room(others).map_err(|error| error.with_prefix(size))?;
        let codes = self.codes;
        let Some(words) = self.words_mut() else {
            return all_but(allowed, codes).try_for_each(|code| self.add(code));
        };
        let mut allowed = allowed.peekable();
        for (first, word) in (0..).step_by(64).zip(words) {
            let mut others = u64::MAX >> (64 - (codes - first).min(64));
            while let Some(code) = allowed.next_if(|&code| code < first + 64) {
                others &= !(1 << (code % 64));
            }
            *word |= others;
        }
        Ok(())
    }

    /// Adds a code in which `*` stands for any label, counting its codes before listing them.
    pub fn add_pattern(&mut self, lock: Lock<'_>, text: &str) -> Result<()> {
        let mut stars = Vec::new();
        let first = lock.parse_with(text, |wheel| {
            stars.push(wheel);
            true
        })?;
        if stars.is_empty() {
            return self.add(first.0);
        }
        let count: u64 = stars.iter().map(|&wheel| lock.size(wheel) as u64).product();
        self.expanded = self.expanded.saturating_add(count);
        let size = format_args!("{} stands for {count} codes", Quoted(text));
        ensure!(
            self.expanded <= MAX_EXPANDED,
            Limit,
            "{size}, and the limit for all the patterns of a puzzle is {MAX_EXPANDED}"
        );
        self.make_room(count).map_err(|error| error.with_prefix(format_args!("{size}:")))?;
        let strides = lock.strides();
        let stars: Vec<_> = stars.iter().map(|&w| (lock.size(w) as u64, strides[w])).collect();
        self.expand(first.0, &stars)
    }

    /// `stars` are the sizes and strides of the wheels that are still to be turned.
    fn expand(&mut self, code: u64, stars: &[(u64, u64)]) -> Result<()> {
        match stars {
            [] => self.add(code),
            [(size, stride), rest @ ..] => {
                (0..*size).try_for_each(|digit| self.expand(code + digit * stride, rest))
            }
        }
    }

    /// Prepares for `more` additions, which may turn the list into bits.
    pub fn make_room(&mut self, more: u64) -> Result<()> {
        if self.bits.is_some() {
            return Ok(());
        }
        let listed = more.saturating_add(self.list.len() as u64);
        if self.prefers_bits(more) {
            // Until the list is as large as the bits, they only add speed.
            let are_smaller = listed >= self.codes / 64;
            if are_smaller || self.limits().has_room_for(self.codes.div_ceil(8)) {
                return self.switch_to_bits();
            }
        }
        ensure!(
            self.can_have_bits() || listed <= MAX_LISTED,
            Limit,
            "the limit for a lock of this size is {MAX_LISTED} dead ends"
        );
        self.claim.reserve(&mut self.list, more as usize, WORK)
    }

    fn can_have_bits(&self) -> bool {
        self.codes <= MAX_BITS && usize::try_from(self.codes).is_ok()
    }

    /// Whether this is a list that `more` additions would make too long to be the faster form.
    pub fn prefers_bits(&self, more: u64) -> bool {
        // On a small lock, bits are worth many times the list's memory.
        let codes_per_dead = if self.codes <= 1 << 27 { 1024 } else { 256 };
        let listed = more.saturating_add(self.list.len() as u64);
        self.bits.is_none() && self.can_have_bits() && listed >= self.codes / codes_per_dead
    }

    pub fn switch_to_bits(&mut self) -> Result<()> {
        let claim = self.limits().claim(self.codes.div_ceil(8), WORK)?;
        self.bits = Some(Bits::from_vec(self.to_words()?));
        self.list = Vec::new();
        self.claim = claim;
        Ok(())
    }

    /// Ends a run of additions. The methods below rely on it.
    pub fn settle(&mut self) {
        self.list.sort_unstable();
        self.list.dedup();
        self.count = self.bits.as_ref().map_or(self.list.len(), |bits| bits.count_ones()) as u64;
        if self.allowed.is_some() {
            self.count = self.codes - self.count;
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn bytes(&self) -> u64 {
        match self.allowed() {
            Some(allowed) => ALLOWED_BYTES * allowed.len() as u64,
            None => 8 * self.raw().into_inner().len() as u64,
        }
    }

    /// The memory that does not count against `limits` already.
    pub fn bytes_outside(&self, limits: &Limits) -> u64 {
        self.claim.outside(limits)
    }

    /// Makes its memory count against `limits` too.
    pub fn claim_in(&self, limits: &Limits) -> Result<Claim> {
        limits.claim(self.bytes_outside(limits), WORK)
    }

    #[inline]
    pub fn contains(&self, code: u64) -> bool {
        match &self.allowed {
            Some(allowed) => !allowed.contains(&code),
            None => is_in(self.raw(), code),
        }
    }

    /// The words of the bits to change, if there are bits.
    pub fn words_mut(&mut self) -> Option<&mut [u64]> {
        self.bits.as_mut().map(|bits| bits.as_raw_mut_slice())
    }

    /// The raw words of the bits, or else the sorted list. The set must not be inverted.
    #[inline]
    pub fn raw(&self) -> Either<&[u64], &[u64]> {
        assert!(self.allowed.is_none(), "the puzzle was not uninverted");
        self.bits
            .as_ref()
            .map_or(Either::Right(&self.list), |bits| Either::Left(bits.as_raw_slice()))
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        match self.allowed() {
            Some(allowed) => Either::Left(all_but(allowed.iter().copied(), self.codes)),
            None => Either::Right(self.raw().map_either(ones, |list| list.iter().copied())),
        }
    }

    /// The words of the bits, if there are bits.
    pub fn words(&self) -> Option<&[u64]> {
        self.raw().left()
    }

    /// The list, which is empty if there are bits.
    pub fn list(&self) -> &[u64] {
        self.raw().right().unwrap_or_default()
    }

    /// One bit a code, rounded up to whole words.
    pub fn to_words(&self) -> Result<Vec<u64>> {
        let mut words = zeroed(self.codes.div_ceil(64) as usize)?;
        match self.raw() {
            Either::Left(bits) => words.copy_from_slice(bits),
            Either::Right(list) => {
                for &code in list {
                    set(&mut words, code);
                }
            }
        }
        Ok(words)
    }
}

impl PartialEq for DeadEnds {
    fn eq(&self, other: &Self) -> bool {
        match self.allowed().zip(other.allowed()) {
            Some((ours, theirs)) => ours == theirs,
            None => self.count == other.count && self.iter().eq(other.iter()),
        }
    }
}

/// The numbers below `end` that are not among some ascending ones.
fn all_but(others: impl Iterator<Item = u64>, end: u64) -> impl Iterator<Item = u64> {
    let mut others = others.peekable();
    (0..end).filter(move |code| others.next_if_eq(code).is_none())
}

#[inline]
fn set(words: &mut [u64], code: u64) {
    words[(code / 64) as usize] |= 1 << (code % 64);
}

/// Whether a code is among some [`raw`](DeadEnds::raw) dead ends.
#[inline]
pub(crate) fn is_in(raw: Either<&[u64], &[u64]>, code: u64) -> bool {
    match raw {
        Either::Left(words) => words[(code / 64) as usize] >> (code % 64) & 1 == 1,
        Either::Right(list) => list.binary_search(&code).is_ok(),
    }
}
