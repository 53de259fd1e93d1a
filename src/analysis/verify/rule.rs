//! The rule that every cell must obey.

use crate::Move;
use crate::format::{DEAD, UNREACHABLE};
use crate::lock::Setup;

/// A cell that its neighbours contradict. The least is truly wrong, as all nearer cells are right.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    pub level: u32,
    pub code: u64,
    pub found: u32,
    pub expected: u32,
}

/// Judges one cell by the least value among its neighbours on the origin's side.
#[inline]
pub(super) fn judge(setup: Setup<'_>, code: u64, found: u32, nearest: u32) -> Option<Fault> {
    let is_origin = match setup.has_goals() {
        true => setup.goals.binary_search_by_key(&code, |&goal| u64::from_le_bytes(goal)).is_ok(),
        false => code == setup.start,
    };
    let expected = if is_origin { 0 } else { nearest.saturating_add(1).min(UNREACHABLE) };
    let fault = Fault { level: found.min(expected), code, found, expected };
    (found != DEAD && found != expected).then_some(fault)
}

/// The moves that lead toward the origin: undone ones, unless the table counts to goals.
pub(super) fn inward(setup: Setup<'_>) -> impl Iterator<Item = Move> {
    setup.lock.moves().map(move |play| if setup.has_goals() { play } else { play.opposite() })
}
