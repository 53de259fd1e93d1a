//! Enforces the memory limit, and cancels work on request.
//!
//! Any allocation that grows with a lock or an input first takes a [`Claim`], and holds the claim
//! for as long as it holds the memory.

#[cfg(any(feature = "generate", feature = "mmap"))]
mod pages;
mod system;

use std::fmt::{self, Display};
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

#[cfg(any(feature = "generate", feature = "mmap"))]
pub(crate) use pages::prefer_huge_pages;

use crate::{Advice, Error, Result};

/// A claim asks the system what is free each time that it passes a multiple of this size. Asking
/// takes longer than small work does.
const ASK_FROM: u64 = 32 << 20;
/// Each time that it passes a multiple of this size, it checks that the allocator can give the
/// memory. That takes several calls to the system.
const PROBE_FROM: u64 = 1 << 18;
/// What the allocator must have left besides, for the small things that nobody claims.
const HEADROOM: u64 = 2 << 20;

/// A memory limit and a cancellation flag. By default, work may use all the available memory.
///
/// Pass them to the `limits` method of a `Generator`, `Searcher`, `Reader`, `Designer`, `Bench`,
/// `TableFile` or `Table`. A table inherits the limits of its file.
///
/// Clones share one budget, so a reader and a generator with the same limits stay within them
/// together. The pages of a mapped file do not count.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    ledger: Option<Arc<Ledger>>,
    cancelled: Option<Arc<AtomicBool>>,
}

#[derive(Debug)]
struct Ledger {
    allowed: u64,
    claimed: AtomicU64,
}

pub(crate) static NONE: Limits = Limits { ledger: None, cancelled: None };

impl Limits {
    /// Creates limits that allow all the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the memory limit in bytes. Work that needs more fails with `Limit` before allocating
    /// it.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.ledger = Some(Arc::new(Ledger { allowed: bytes, claimed: AtomicU64::new(0) }));
        self
    }

    /// Cancels the work soon after any thread sets `flag`. The work then fails with `Cancelled`,
    /// and leaves no file behind.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Fails if the work is cancelled.
    #[inline]
    pub(crate) fn poll(&self) -> Result<()> {
        let is_cancelled = self.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed));
        ensure!(!is_cancelled, Cancelled, "the work was cancelled");
        Ok(())
    }

    /// A size for buffers that only add speed: `most`, or less under a tight limit.
    pub(crate) fn buffer(&self, most: usize) -> usize {
        let share = self.ledger.as_ref().map_or(u64::MAX, |ledger| ledger.allowed / 16);
        share.min(most as u64) as usize
    }

    pub(crate) fn has_max_memory(&self) -> bool {
        self.ledger.is_some()
    }

    /// Whether `bytes` more would be granted now. It is for choosing between two ways of doing the
    /// same work, of which the faster takes more memory.
    pub(crate) fn has_room_for(&self, bytes: u64) -> bool {
        self.claim(bytes, "").is_ok()
    }

    /// A claim of nothing yet.
    pub(crate) fn empty_claim(&self) -> Claim {
        Claim { limits: self.clone(), bytes: 0 }
    }

    /// Claims `bytes` for `work`, or refuses it.
    pub(crate) fn claim(&self, bytes: u64, work: impl Display) -> Result<Claim> {
        let mut claim = self.empty_claim();
        claim.grow_to(bytes, work)?;
        Ok(claim)
    }
}

/// Memory that counts against some [`Limits`] until this is dropped.
#[derive(Debug)]
pub(crate) struct Claim {
    limits: Limits,
    bytes: u64,
}

impl Claim {
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The bytes of this claim that do not count against `limits` already.
    pub fn outside(&self, limits: &Limits) -> u64 {
        match (&self.limits.ledger, &limits.ledger) {
            (Some(own), Some(other)) if Arc::ptr_eq(own, other) => 0,
            (_, Some(_)) => self.bytes,
            (_, None) => 0,
        }
    }

    /// Makes this a claim of at least `bytes`, unless the limit, the machine or the allocator
    /// has no room for the rest.
    pub fn grow_to(&mut self, bytes: u64, work: impl Display) -> Result<()> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let more = bytes - self.bytes;
        let refuse = |need, why: fmt::Arguments<'_>| {
            error!(Limit, "{work} needs {} of memory, {why}", Size(need))
        };
        if let Some(ledger) = &self.limits.ledger {
            let add = |claimed: u64| claimed.checked_add(more).filter(|&sum| sum <= ledger.allowed);
            if let Err(claimed) = ledger.claimed.fetch_update(Relaxed, Relaxed, add) {
                let error = over_the_limit(work, claimed.saturating_add(more), ledger.allowed);
                return Err(error.advise(Advice::AllowMoreMemory));
            }
        } else if bytes / ASK_FROM > self.bytes / ASK_FROM {
            let free = system::available_memory();
            if more > free {
                return Err(refuse(more, format_args!("and there is only {}", Size(free))));
            }
        }
        let before = std::mem::replace(&mut self.bytes, bytes);
        if bytes / PROBE_FROM > before / PROBE_FROM && !can_allocate(more.saturating_add(HEADROOM))
        {
            self.shrink_to(before);
            return Err(refuse(bytes, format_args!("more than this process may have")));
        }
        Ok(())
    }

    /// Claims `more` bytes on top of those that it has.
    pub fn grow_by(&mut self, more: u64, work: impl Display) -> Result<()> {
        self.grow_to(self.bytes.saturating_add(more), work)
    }

    /// [`grow_to`](Self::grow_to) for hash maps and the like. Those abort the process if they
    /// cannot grow, and move all they hold when they do. So the allocator must have room for the
    /// whole claim.
    pub fn require(&mut self, bytes: u64, work: impl Display) -> Result<()> {
        let grows = bytes > self.bytes && bytes >= PROBE_FROM;
        self.grow_to(bytes, work)?;
        if grows && !can_allocate(bytes) {
            return Err(out_of_memory());
        }
        Ok(())
    }

    /// Makes room for `more` items in a list, whose memory is all that this claim stands for.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize, work: impl Display) -> Result<()> {
        if more <= list.capacity() - list.len() {
            return Ok(());
        }
        let more = more.max(list.len() / 4).max(8);
        self.grow_to(
            (list.len() as u64 + more as u64).saturating_mul(size_of::<T>() as u64),
            work,
        )?;
        list.try_reserve_exact(more).map_err(|_| out_of_memory())
    }

    /// Like [`reserve`](Self::reserve), but for a hash map.
    #[inline]
    pub fn reserve_map<K: Eq + Hash, V>(
        &mut self,
        map: &mut FxHashMap<K, V>,
        more: usize,
        work: impl Display,
    ) -> Result<()> {
        if more <= map.capacity() - map.len() {
            return Ok(());
        }
        // A map has a power of two of slots, an eighth of them free, and a byte of its own for
        // each.
        let slots = ((map.len() + more) as u64 * 8 / 7 + 1).next_power_of_two();
        let bytes = slots * (size_of::<(K, V)>() as u64 + 1);
        // It holds the old slots too while it moves.
        self.grow_by(bytes, work)?;
        map.try_reserve(more).map_err(|_| out_of_memory())?;
        self.shrink_to(bytes);
        Ok(())
    }

    pub fn shrink_to(&mut self, bytes: u64) {
        let less = self.bytes.saturating_sub(bytes);
        self.bytes -= less;
        if let Some(ledger) = &self.limits.ledger {
            ledger.claimed.fetch_sub(less, Relaxed);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// Zeros on fresh pages, or an error where `vec!` would abort. A claim cannot promise memory
/// that another thread takes first.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(length).map_err(|()| out_of_memory())
}

/// Work that grows is refused just as it passes the limit, where the two figures would look alike.
#[cold]
fn over_the_limit(work: impl Display, need: u64, allowed: u64) -> Error {
    let need = Size(need);
    let allowed = Size(allowed);
    let more_than = if need.rounded() == allowed.rounded() { "more than " } else { "" };
    error!(Limit, "{work} needs {more_than}{need} of memory, and the limit is {allowed}")
}

#[cold]
pub(crate) fn out_of_memory() -> Error {
    error!(Limit, "the work needs more memory than this process may have")
}

/// Tries an allocation without touching it, which finds limits on the address space.
fn can_allocate(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let fits = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // Freeing it whole would teach glibc to keep blocks of that size from the system.
    probe.shrink_to(1);
    std::hint::black_box(probe);
    fits
}

/// A number of bytes, for people. It uses no floats, whose printing would be a quarter of the
/// smallest WebAssembly build.
pub(crate) struct Size(pub u64);

impl Size {
    /// In tenths of a unit, with that unit's prefix.
    fn rounded(&self) -> (u64, char) {
        let power = self.0.max(1 << 10).ilog2() / 10;
        let tenths = ((self.0 >> (10 * power - 10)) * 10 + 512) / 1024;
        (tenths, char::from(b"KMGTPE"[power as usize - 1]))
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tenths, prefix) = self.rounded();
        write!(f, "{}.{} {prefix}iB", tenths / 10, tenths % 10)
    }
}
