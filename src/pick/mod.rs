//! What a seeded draw asks for, and drawing one code with no heap.

#[cfg(feature = "std")]
pub(crate) mod many;

use core::ops::RangeInclusive;

use crate::closed_form::ClosedForm;
use crate::hash::{fold, mix};
use crate::{Code, Result, Table};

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
    /// `Limit` for a compact table of more than 2^32 codes. `Unsupported` for a least detour that
    /// takes a search, and so `pick`. That is on a lock with its own moves and dead ends, unless
    /// the table stores an exact closed form.
    pub fn pick_one(&self, pick: &Pick) -> Result<Option<Code>> {
        self.check_listable()?;
        let mut form = None;
        if pick.min_detour > 0 {
            if self.deadend_count() == 0 {
                return Ok(None);
            }
            form = self.exact_form();
            ensure!(
                form.is_some(),
                Unsupported,
                "with this lock's own moves, detours need a search"
            );
        }
        let detour = |code, turns: u32| {
            form.as_ref().map_or(0, |form| turns.saturating_sub(form.turns(code)))
        };
        let fits = |code| {
            let turns = self.turns(Code(code)).filter(|turns| pick.turns.contains(turns));
            turns.is_some_and(|turns| detour(code, turns) >= pick.min_detour)
        };
        let mut winner = None;
        for ticket in (0..self.lock().codes()).map(pick.tickets()) {
            // Few tickets are the lowest so far, so few codes are looked up.
            if winner.is_none_or(|winner| ticket < winner) && fits(ticket.1.0) {
                winner = Some(ticket);
            }
        }
        Ok(winner.map(|(_, code)| code))
    }

    /// Each code's turns with no dead ends, if the table has a closed form for them at hand.
    fn exact_form(&self) -> Option<ClosedForm<'_>> {
        let stored = self.cells.closed_form().map(|form| form.for_setup(self.setup));
        stored.or_else(|| ClosedForm::of_default_moves(self.setup)).filter(ClosedForm::is_exact)
    }

    pub(crate) fn is_listable(&self) -> bool {
        self.lock().codes() <= MAX_LISTED.max(self.size())
    }

    /// Refuses a lock whose codes are too many to go through.
    pub(crate) fn check_listable(&self) -> Result<()> {
        let codes = self.lock().codes();
        ensure!(
            self.is_listable(),
            Limit,
            "the lock is too large to list: it has {codes} codes, and the limit is {MAX_LISTED}; \
             query the codes that you need"
        );
        Ok(())
    }
}
