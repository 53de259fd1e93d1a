//! Seeded draws of codes by difficulty.

use std::ops::RangeInclusive;

use crate::hash::{fold, mix};
use crate::{Code, Result, Table};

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
        let answers = self.answers()?;
        let free_turns = if pick.min_detour > 0 { Some(self.free_turns()?) } else { None };
        let fits = |code: Code, turns: u32| {
            let detour = |free: &dyn Fn(u64) -> u32| turns.saturating_sub(free(code.0));
            pick.turns.contains(&turns)
                && free_turns.as_deref().map_or(0, detour) >= pick.min_detour
        };
        // Every code gets a seeded ticket, and the lowest tickets win.
        let mut winners = std::collections::BinaryHeap::new();
        answers.filter(|&(code, turns)| turns.is_some_and(|t| fits(code, t))).for_each(
            |(code, _)| {
                let ticket = (fold(mix(pick.seed), code.0), code);
                if winners.len() < pick.count {
                    winners.push(ticket);
                } else if let Some(mut worst) = winners.peek_mut().filter(|worst| ticket < **worst)
                {
                    *worst = ticket;
                }
            },
        );
        Ok(winners.into_sorted_vec().into_iter().map(|(_, code)| code).collect())
    }

    /// What each code would take with no dead ends.
    fn free_turns(&self) -> Result<Box<dyn Fn(u64) -> u32 + '_>> {
        let lock = self.lock();
        if let Some(centre) = self.setup.centre() {
            let origin = lock.digits(centre);
            return Ok(Box::new(move |code| lock.free_turns(&origin, code)));
        }
        self.search_free_turns()
    }

    #[cfg(feature = "generate")]
    fn search_free_turns(&self) -> Result<Box<dyn Fn(u64) -> u32 + '_>> {
        let memory = crate::memory::Memory::default();
        memory.check(
            2 * self.lock().codes(),
            "measuring detours",
            "pick without a least detour",
        )?;
        let flood = crate::search::Flood::search(&crate::Puzzle::of(self.setup), memory, &|_| ())?;
        Ok(Box::new(move |code| flood.cells().get(code)))
    }

    #[cfg(not(feature = "generate"))]
    fn search_free_turns(&self) -> Result<Box<dyn Fn(u64) -> u32 + '_>> {
        Err(error!(Unsupported, "with its own moves or several goals, detours need the generator"))
    }
}
