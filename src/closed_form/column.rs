//! A column of the algebra: one distinct move, and the turns that a count of it costs.

use core::hint::select_unpredictable;

use crate::{Lock, Move};

/// A move, which stands for all that do the same or the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column<P = Move> {
    pub play: P,
    /// Whether some move of the lock does the opposite.
    pub is_reversible: bool,
    /// The plays after which every wheel is back where it was, or 0 if it turns a non-wrapping
    /// wheel.
    pub period: u32,
    /// Whether every amount of the move is a move too, so that any count takes one turn.
    pub is_any_amount: bool,
}

impl Column {
    /// The default moves of one wheel.
    #[inline]
    pub fn of_wheel(lock: Lock<'_>, wheel: usize) -> Self {
        let period = if lock.wraps(wheel) { lock.size(wheel) as u32 } else { 0 };
        Self { play: Move::forward(wheel as u8), is_reversible: true, period, is_any_amount: false }
    }
}

impl<P> Column<P> {
    /// The count that does the same, from 0 up to the period if there is one.
    #[inline]
    pub fn wrap(self, count: i64) -> i64 {
        if self.period == 0 { count } else { count.rem_euclid(self.period.into()) }
    }

    /// The turns that a wrapped count takes, played the shorter way. `None` if it is negative, and
    /// the move cannot be undone.
    #[inline]
    pub fn plays(self, count: i64) -> Option<u64> {
        if self.is_any_amount && (self.is_reversible || count >= 0) {
            return Some((count != 0).into());
        }
        if !self.is_reversible {
            return u64::try_from(count).ok();
        }
        let forward = count.unsigned_abs();
        // With no period, this wraps round to more than `forward`.
        let backward = u64::from(self.period).wrapping_sub(forward);
        Some(select_unpredictable(backward < forward, backward, forward))
    }
}
