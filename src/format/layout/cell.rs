//! A cell, which stores one answer in 1, 2 or 4 bytes. Its two highest values mean a dead end and
//! an unreachable code.
//!
//! A cell's *value* is the cell widened to 32 bits, with those two markers still the highest
//! values.

use crate::Answer;

/// The value of a dead end's cell.
pub(crate) const DEAD: u32 = u32::MAX;
/// The value of an unreachable code's cell.
pub(crate) const UNREACHABLE: u32 = u32::MAX - 1;

#[inline]
pub(crate) fn answer_of(value: u32) -> Answer {
    match value {
        DEAD => Answer::DeadEnd,
        UNREACHABLE => Answer::Unreachable,
        turns => Answer::Turns(turns),
    }
}

/// The value of a cell of `W` bytes.
#[inline(always)]
pub(crate) fn widen<const W: usize>(cell: [u8; W]) -> u32 {
    extend(raw(cell), u32::MAX >> (32 - 8 * W))
}

/// What a batch of lookups gives for each code: its value, or else just its turns.
pub(crate) trait Reading {
    fn of_value(value: u32) -> Self;
    fn of_cell<const W: usize>(cell: [u8; W]) -> Self;
}

impl Reading for u32 {
    #[inline(always)]
    fn of_value(value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn of_cell<const W: usize>(cell: [u8; W]) -> Self {
        widen(cell)
    }
}

impl Reading for Option<u32> {
    #[inline(always)]
    fn of_value(value: u32) -> Self {
        answer_of(value).turns()
    }

    /// This is quicker than widening the cell first.
    #[inline(always)]
    fn of_cell<const W: usize>(cell: [u8; W]) -> Self {
        Some(raw(cell)).filter(|&raw| raw < (u32::MAX >> (32 - 8 * W)) - 1)
    }
}

#[inline(always)]
fn raw<const W: usize>(cell: [u8; W]) -> u32 {
    let mut bytes = [0; 4];
    bytes[..W].copy_from_slice(&cell);
    u32::from_le_bytes(bytes)
}

/// Widens a cell whose highest possible value is `top`.
#[inline(always)]
pub(super) fn extend(raw: u32, top: u32) -> u32 {
    core::hint::select_unpredictable(raw >= top - 1, raw | !top, raw)
}

/// The cell of `W` bytes for a value that fits.
#[inline(always)]
pub(crate) fn narrow<const W: usize>(value: u32) -> [u8; W] {
    core::array::from_fn(|byte| value.to_le_bytes()[byte])
}

/// The narrowest cell that holds this many turns.
pub(crate) fn width_for(turns: u32) -> usize {
    match turns {
        0..0xFE => 1,
        0xFE..0xFFFE => 2,
        _ => 4,
    }
}
