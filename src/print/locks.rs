//! Caches each thread's formatting tables for the locks that it prints, within a share of the
//! memory limit.

use rustc_hash::FxHashMap;

use super::line::Texts;
use crate::limits::Claim;
use crate::lock::{CodePrinter, Neighbours};
use crate::table::Tracer;
use crate::{Limits, Lock, Result};

/// The memory for all of one thread's locks.
const ROOM: usize = 8 << 20;
/// After this many lines a lock gets the larger, faster printer, which takes up to this much.
const MANY_LINES: usize = 4096;
const LARGE_PRINTER: usize = 1 << 20;
const WORK: &str = "printing this lock's codes";

pub(super) struct Kit {
    pub texts: Texts,
    pub tracer: Tracer,
    lines: usize,
}

pub(super) struct Kits {
    /// By the lock's number. It starts afresh when they fill the room.
    kits: FxHashMap<u32, Kit>,
    /// For their texts. A tracer has its own.
    claim: Claim,
    /// The most that their tracers can come to, if they are to trace at all.
    tracer_bytes: u64,
    are_tracing: bool,
}

impl Kits {
    pub fn new(are_tracing: bool, limits: &Limits) -> Self {
        let claim = limits.empty_claim();
        Self { kits: FxHashMap::default(), claim, tracer_bytes: 0, are_tracing }
    }

    /// The kit of the lock with this number, to print so many `lines`. It only asks for the `lock`
    /// if it has something to make.
    #[inline]
    pub fn get<'l>(
        &mut self,
        number: u32,
        lines: usize,
        lock: impl FnOnce() -> Result<Lock<'l>>,
    ) -> Result<&mut Kit> {
        match self.kits.get(&number).map(|kit| kit.lines) {
            None => self.add(number, lock()?)?,
            Some(before) if before < MANY_LINES && before + lines >= MANY_LINES => {
                self.speed_up(number, lock()?)?;
            }
            Some(_) => {}
        }
        let kit = self.kits.get_mut(&number).expect("it is there, or was just added");
        kit.lines = kit.lines.saturating_add(lines);
        Ok(kit)
    }

    fn room_left(&self) -> u64 {
        (self.claim.limits().buffer(ROOM) as u64)
            .saturating_sub(self.claim.bytes() + self.tracer_bytes)
    }

    fn add(&mut self, number: u32, lock: Lock<'_>) -> Result<()> {
        let limits = self.claim.limits().clone();
        if self.room_left() == 0 {
            *self = Self::new(self.are_tracing, &limits);
        }
        let texts = Texts::new(lock);
        self.claim.grow_by(texts.bytes() + size_of::<Kit>() as u64, WORK)?;
        if self.are_tracing {
            self.tracer_bytes += Neighbours::bytes_for(lock) as u64;
        }
        self.kits.insert(number, Kit { texts, tracer: Tracer::new(&limits), lines: 0 });
        Ok(())
    }

    fn speed_up(&mut self, number: u32, lock: Lock<'_>) -> Result<()> {
        if self.room_left() > LARGE_PRINTER as u64
            && let Some(kit) = self.kits.get_mut(&number)
        {
            kit.texts.codes = CodePrinter::new(lock);
            self.claim.grow_by(kit.texts.codes.bytes() as u64, WORK)?;
        }
        Ok(())
    }
}
