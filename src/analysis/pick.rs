//! Seeded draws of codes by difficulty.

use std::ops::RangeInclusive;

use crate::hash::{fold, mix};
use crate::{Code, Limits, Result, Table};

/// Which codes [`Table::pick`] draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    turns: RangeInclusive<u32>,
    min_detour: u32,
    count: usize,
    seed: u64,
}

impl Pick {
    /// One code that takes this many turns, with seed 0.
    pub fn new(turns: RangeInclusive<u32>) -> Self {
        Self { turns, min_detour: 0, count: 1, seed: 0 }
    }

    /// Keeps only codes that the dead ends make at least this many turns longer. On a lock with
    /// its own moves or several goals, that needs the `generate` feature.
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
}

impl Table<'_> {
    /// Draws different codes, uniformly and in random order. If too few fit, it gives them all.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let codes = file.table()?.pick(&lockbase::Pick::new(6..=6).min_detour(2))?;
    /// assert_eq!(codes, [lockbase::Code(202)]);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    pub fn pick(&self, pick: &Pick) -> Result<Vec<Code>> {
        self.pick_within(pick, &Limits::new())
    }

    /// [`pick`](Self::pick), within limits.
    pub fn pick_within(&self, pick: &Pick, limits: &Limits) -> Result<Vec<Code>> {
        let answers = self.answers()?;
        let free_turns = if pick.min_detour > 0 { Some(self.free_turns(limits)?) } else { None };
        let fits = |code: Code, turns: u32| {
            let detour = |free: &dyn Fn(u64) -> u32| turns.saturating_sub(free(code.0));
            pick.turns.contains(&turns)
                && free_turns.as_deref().map_or(0, detour) >= pick.min_detour
        };
        // Every code gets a seeded ticket, and the lowest tickets win.
        let (mut tickets, mut claim) = (Vec::new(), limits.empty_claim());
        for (code, _) in answers.filter(|&(code, turns)| turns.is_some_and(|t| fits(code, t))) {
            claim.reserve(&mut tickets, 1, "drawing this many codes")?;
            tickets.push((fold(mix(pick.seed), code.0), code));
            if tickets.len() / 2 > pick.count {
                tickets.select_nth_unstable(pick.count);
                tickets.truncate(pick.count);
            }
        }
        tickets.sort_unstable();
        Ok(tickets.into_iter().take(pick.count).map(|(_, code)| code).collect())
    }

    /// What each code would take with no dead ends.
    fn free_turns(&self, limits: &Limits) -> Result<Box<dyn Fn(u64) -> u32 + '_>> {
        let lock = self.lock();
        if let Some(centre) = self.setup.centre() {
            let origin = lock.digits(centre);
            return Ok(Box::new(move |code| lock.free_turns(&origin, code)));
        }
        self.search_free_turns(limits)
    }

    #[cfg(feature = "generate")]
    fn search_free_turns(&self, limits: &Limits) -> Result<Box<dyn Fn(u64) -> u32 + '_>> {
        let flood =
            crate::kernel::Flood::search(&crate::Puzzle::of(self.setup), limits, &|_| Ok(()))?;
        Ok(Box::new(move |code| flood.cells().get(code)))
    }

    #[cfg(not(feature = "generate"))]
    fn search_free_turns(&self, _: &Limits) -> Result<Box<dyn Fn(u64) -> u32 + '_>> {
        Err(error!(Unsupported, "with its own moves or several goals, detours need the generator"))
    }
}
