//! Finds the codes in a candidate's table that qualify as its far end.

use std::ops::{Range, RangeInclusive};

use super::rejection::Rejection;
use super::{Condition, Designer};
use crate::format::UNREACHABLE;
use crate::kernel::Dense;
use crate::puzzle::Random;

/// Codes are counted this many at a time, so that the count fits a byte.
const BLOCK: usize = 128;
/// The most turns that a cell of one byte holds.
const MOST_IN_BYTE: u8 = 0xFD;
/// A shorter route has no code between its ends, and so no place for a dead end.
const LEAST_TO_BLOCK: u32 = 2;

pub(super) struct FarEnds<'a> {
    table: &'a Dense,
    /// Each code's turns with no dead ends.
    free: &'a Dense,
    least_turns: u32,
    most_turns: u32,
    least_detour: u32,
    most_free_turns: u32,
}

impl<'a> FarEnds<'a> {
    /// The codes that have the par and the detour. If dead ends are still to be placed, they are
    /// those that may come to have them.
    pub fn new(
        wanted: &Designer,
        par: &RangeInclusive<u32>,
        table: &'a Dense,
        free: &'a Dense,
    ) -> Self {
        let most_turns = (UNREACHABLE - 1).min(*par.end());
        let mut least_turns = *par.start();
        let mut least_detour = wanted.min_detour;
        if wanted.place_deadends > 0 {
            least_turns = least_turns.min(LEAST_TO_BLOCK);
            least_detour = 0;
        }
        let most_free_turns = most_turns.saturating_sub(wanted.min_detour);
        Self { table, free, least_turns, most_turns, least_detour, most_free_turns }
    }

    pub fn count(&self) -> u64 {
        self.blocks().map(|block| self.count_in(block)).sum()
    }

    /// The codes in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        let blocks = self.blocks().filter(|block| self.count_in(block.clone()) > 0);
        blocks.flat_map(|block| self.list_in(block))
    }

    /// One of the codes, drawn uniformly. They are gone through twice, as a list could be large.
    pub fn draw(&self, random: &mut Random) -> Option<u64> {
        let count = self.count();
        if count == 0 {
            return None;
        }
        let mut place = random.below(count);
        for block in self.blocks() {
            match place.checked_sub(self.count_in(block.clone())) {
                Some(later) => place = later,
                None => return self.list_in(block).nth(place as usize),
            }
        }
        unreachable!("the place is below the count")
    }

    /// What is to blame if no code would do. A table has codes at every number of turns up to its
    /// highest, so if that is enough, then only the detour can be lacking.
    pub fn why_none(&self) -> Rejection {
        let highest = self.highest_turns();
        if highest < self.least_turns {
            Rejection::BelowPar(highest)
        } else {
            Rejection::Unmet(Condition::Detour)
        }
    }

    fn codes(&self) -> usize {
        self.table.bytes.len() / self.table.width
    }

    fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let codes = self.codes();
        (0..codes).step_by(BLOCK).map(move |first| first..codes.min(first + BLOCK))
    }

    fn list_in(&self, block: Range<usize>) -> impl Iterator<Item = u64> {
        let cells = self.table.cells();
        let free_cells = self.free.cells();
        block.map(|code| code as u64).filter(move |&code| {
            let free = free_cells.get(code);
            let least = free.saturating_add(self.least_detour).max(self.least_turns);
            (least..=self.most_turns).contains(&cells.get(code)) && free <= self.most_free_turns
        })
    }

    /// How many codes [`list_in`](Self::list_in) gives. Cells of one byte are counted with no branch.
    fn count_in(&self, block: Range<usize>) -> u64 {
        if self.table.width > 1 || self.free.width > 1 {
            return self.list_in(block).count() as u64;
        }
        let byte = |turns: u32| turns.min(0xFF) as u8;
        let least_turns = byte(self.least_turns);
        let most_turns = byte(self.most_turns).min(MOST_IN_BYTE);
        let least_detour = byte(self.least_detour);
        let most_free_turns = byte(self.most_free_turns);
        let mut count = 0;
        for (&turns, &free) in self.table.bytes[block.clone()].iter().zip(&self.free.bytes[block]) {
            let least = free.saturating_add(least_detour).max(least_turns);
            count += u8::from((least <= turns) & (turns <= most_turns) & (free <= most_free_turns));
        }
        count.into()
    }

    fn highest_turns(&self) -> u32 {
        if self.table.width == 1 {
            let turns = |&cell: &u8| if cell <= MOST_IN_BYTE { cell } else { 0 };
            return self.table.bytes.iter().map(turns).max().unwrap_or(0).into();
        }
        let cells = self.table.cells();
        let values = (0..self.codes() as u64).map(|code| cells.get(code));
        values.filter(|&value| value < UNREACHABLE).max().unwrap_or(0)
    }
}
