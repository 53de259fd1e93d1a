//! What a seeded draw asks for, and drawing one code with no heap.

use core::ops::RangeInclusive;

use super::Table;
use crate::hash::{fold, mix};
use crate::{Code, Result};

/// The most codes of a compact table that may be gone through one by one.
const MAX_LISTED: u64 = 1 << 32;

/// Which codes [`Table::pick_one`] and `Table::pick` draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    pub(crate) turns: RangeInclusive<u32>,
    pub(crate) min_detour: u32,
    pub(crate) count: usize,
    seed: u64,
}

impl Pick {
    /// One code that takes this many turns, with seed 0.
    pub fn new(turns: RangeInclusive<u32>) -> Self {
        Self { turns, min_detour: 0, count: 1, seed: 0 }
    }

    /// Keeps only codes that the dead ends make at least this many turns longer.
    #[must_use]
    pub fn min_detour(self, min_detour: u32) -> Self {
        Self { min_detour, ..self }
    }

    /// How many different codes to draw.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// The same seed draws the same codes, on any machine and from either layout.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Every code that fits gets a seeded ticket, and the lowest tickets win.
    #[inline]
    pub(crate) fn tickets(&self) -> impl Fn(u64) -> (u64, Code) + use<> {
        let seed = mix(self.seed);
        move |code| (fold(seed, code), Code(code))
    }
}

impl Table<'_> {
    /// The code that `pick` would draw first, with no heap. `None` if no code fits.
    ///
    /// ```
    /// let day = 20_447;
    /// let file = lockbase::builtin("classic")?;
    /// let table = file.table()?;
    /// let daily = table.pick_one(&lockbase::Pick::new(8..=12).seed(day))?.unwrap();
    /// assert!((8..=12).contains(&table.turns(daily).unwrap()));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Limit` for a compact table of more than 2^32 codes. `Unsupported` for a least detour on a
    /// lock with its own moves or several goals, which takes a search, and so `pick`.
    pub fn pick_one(&self, pick: &Pick) -> Result<Option<Code>> {
        self.check_listable()?;
        let lock = self.lock();
        let origin = self.setup.centre().map(|code| lock.digits(code));
        ensure!(
            pick.min_detour == 0 || origin.is_some(),
            Unsupported,
            "with its own moves or several goals, detours need a search"
        );
        let detour = |code, turns: u32| {
            origin.map_or(0, |origin| turns.saturating_sub(lock.free_turns(&origin, code)))
        };
        let fits = |&code: &u64| {
            let turns = self.turns(Code(code)).filter(|turns| pick.turns.contains(turns));
            turns
                .is_some_and(|turns| pick.min_detour == 0 || detour(code, turns) >= pick.min_detour)
        };
        Ok((0..lock.codes()).filter(fits).map(pick.tickets()).min().map(|(_, code)| code))
    }

    /// Refuses a lock whose codes are too many to go through.
    pub(crate) fn check_listable(&self) -> Result<()> {
        let codes = self.lock().codes();
        ensure!(
            codes <= MAX_LISTED.max(self.size()),
            Limit,
            "the lock is too large to list: it has {codes} codes, and the limit is {MAX_LISTED}; \
             query the codes that you need"
        );
        Ok(())
    }
}
