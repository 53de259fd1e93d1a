//! The proof of a compact table, from its stored cells.

use super::rule::{Fault, inward, judge};
use crate::format::{Background, Compact, UNREACHABLE};
use crate::lock::Setup;
use crate::{Limits, threads};

/// How many stored cells are shared out at a time.
const BATCH: usize = 4096;

/// The background obeys the rule by itself, so only stored cells and those beside them can break
/// it. An unreachable background also breaks it at the origin.
pub(super) fn prove(setup: Setup<'_>, compact: &Compact<'_>, limits: &Limits) -> Option<Fault> {
    let lock = setup.lock;
    let neighbours = |code| {
        let digits = lock.digits(code);
        inward(setup).filter_map(move |play| lock.turn(digits, play))
    };
    let prove_cell = |code| {
        let (found, mut nearest) = (compact.get(code), UNREACHABLE);
        // The closed form is a lower bound, so for a cell that keeps it one parent settles the
        // matter. A stored cell below that bound is a nearer fault of its own.
        let is_bound = compact.background == Background::ClosedForm && compact.find(code).is_none();
        for other in neighbours(code) {
            nearest = nearest.min(compact.get(other));
            if is_bound && nearest < found {
                break;
            }
        }
        judge(setup, code, found, nearest)
    };
    let mut stored = compact.stored().map(|(code, _)| code).chain(setup.origins());
    let prove_around = |&code: &u64| {
        let unstored = neighbours(code).filter(|&other| compact.find(other).is_none());
        unstored.chain([code]).filter_map(prove_cell).min()
    };
    let batches = std::iter::from_fn(|| {
        limits.poll().ok()?;
        Some(stored.by_ref().take(BATCH).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
    });
    let prove_some = |codes: &[u64]| codes.iter().filter_map(prove_around).min();
    batches.flat_map(|batch| threads::map(batch.chunks(64), prove_some)).flatten().min()
}
