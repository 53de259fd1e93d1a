//! The options for picking random codes, and picking one code without a heap.

#[cfg(feature = "std")]
pub(crate) mod many;

use core::ops::RangeInclusive;

use crate::closed_form::ClosedForm;
use crate::hash::{fold, mix};
use crate::{Code, Result, Table};

/// The options for picking random codes with [`Table::pick_one`] and `Table::pick`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Pick {
    pub(crate) turns: RangeInclusive<u32>,
    pub(crate) min_detour: u32,
    pub(crate) count: usize,
    seed: u64,
}

impl Pick {
    /// Picks one code whose answer is in this range, with seed 0.
    pub fn new(turns: RangeInclusive<u32>) -> Self {
        Self { turns, min_detour: 0, count: 1, seed: 0 }
    }

    /// Picks only codes for which the dead ends add at least this many turns.
    pub fn min_detour(self, min_detour: u32) -> Self {
        Self { min_detour, ..self }
    }

    /// Sets the number of codes. All of them are different.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Sets the random seed. A seed gives the same codes on any machine and with either layout.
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

pub(crate) fn draw_one(table: &Table<'_>, pick: &Pick) -> Result<Option<Code>> {
    table.check_listable()?;
    let mut form = None;
    if pick.min_detour > 0 {
        if table.deadend_count() == 0 {
            return Ok(None);
        }
        form = exact_form(table);
        ensure!(form.is_some(), Unsupported, "with custom moves, detours need a search");
    }
    let detour =
        |code, turns: u32| form.as_ref().map_or(0, |form| turns.saturating_sub(form.turns(code)));
    let fits = |code| {
        let turns = table.turns(Code(code)).filter(|turns| pick.turns.contains(turns));
        turns.is_some_and(|turns| detour(code, turns) >= pick.min_detour)
    };
    let mut winner = None;
    for ticket in (0..table.lock().codes()).map(pick.tickets()) {
        // Few tickets are the lowest so far, so few codes are looked up.
        if winner.is_none_or(|winner| ticket < winner) && fits(ticket.1.0) {
            winner = Some(ticket);
        }
    }
    Ok(winner.map(|(_, code)| code))
}

/// Each code's turns with no dead ends, if the table has a closed form for them at hand.
fn exact_form<'a>(table: &Table<'a>) -> Option<ClosedForm<'a>> {
    let stored = table.cells.closed_form().map(|form| form.for_setup(table.setup));
    stored.or_else(|| ClosedForm::of_default_moves(table.setup)).filter(ClosedForm::is_exact)
}
