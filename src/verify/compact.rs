//! Proves a compact table from its stored cells, when its background needs no algebra.

use super::rule::{Fault, Findings, inward, judge};
use crate::format::{Compact, DEAD, UNREACHABLE};
use crate::lock::Setup;
use crate::{Limits, Move, Result, threads};

/// How many stored cells are shared out at a time, and how many are one thread's job.
const BATCH: usize = 4096;
const SHARE: usize = 64;

/// The background obeys the rule by itself, so only stored cells and those beside them can break
/// it. An unreachable background also breaks it at the origin.
pub(super) fn prove(setup: Setup<'_>, compact: &Compact<'_>, limits: &Limits) -> Result<Findings> {
    let deadends = compact.stored().filter(|&(_, value)| value == DEAD).count() as u64;
    let mut suspects = compact.stored().map(|(code, _)| code).chain(setup.origins());
    let mut fault = None;
    loop {
        limits.poll()?;
        let batch: Vec<u64> = suspects.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return Ok(Findings { fault, deadends });
        }
        let faults = threads::map(batch.chunks(SHARE), |codes| {
            codes.iter().filter_map(|&code| prove_around(setup, compact, code)).min()
        });
        fault = faults.into_iter().flatten().chain(fault).min();
    }
}

/// The nearest fault in a cell, or in the neighbours that it leads out to and that the background
/// answers for.
fn prove_around(setup: Setup<'_>, compact: &Compact<'_>, code: u64) -> Option<Fault> {
    let outward = neighbours(setup, code, inward(setup).map(Move::opposite));
    let unstored = outward.filter(|&other| compact.find(other).is_none());
    unstored.chain([code]).filter_map(|code| prove_cell(setup, compact, code)).min()
}

fn prove_cell(setup: Setup<'_>, compact: &Compact<'_>, code: u64) -> Option<Fault> {
    let value = compact.get(code);
    // No code is nearer than its closed form says. So a cell that has the closed form is right as
    // soon as one neighbour holds less. If another holds less still, that one is itself a fault.
    let has_closed_form = compact.form.is_some() && compact.find(code).is_none();
    let mut nearest = UNREACHABLE;
    for other in neighbours(setup, code, inward(setup)) {
        nearest = nearest.min(compact.get(other));
        if has_closed_form && nearest < value {
            break;
        }
    }
    judge(setup, code, value, nearest)
}

fn neighbours(
    setup: Setup<'_>,
    code: u64,
    moves: impl Iterator<Item = Move>,
) -> impl Iterator<Item = u64> {
    let digits = setup.lock.digits(code);
    moves.filter_map(move |play| setup.lock.turn(digits, play))
}
