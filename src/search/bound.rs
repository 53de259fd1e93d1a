//! Limits the time of one call, measured as a number of expanded codes.
//!
//! A code with 200 moves, or with 10,000 goals to estimate, is far slower to expand than a code of
//! a plain lock, so it counts as several. The unit of work is the *neighbour*: the time to find and
//! estimate one neighbour, on a lock of up to 16 wheels with one solution and one goal.
//!
//! Ten plates have 20 moves. With 2,401 goals to estimate, a code then takes 48,020 neighbours and
//! counts as 1,500. So a bound of 100,000 leaves 67 expansions.

use super::plan::Plan;
use crate::closed_form::ClosedForm;
use crate::{Advice, Error, Puzzle};

/// This many neighbours count as one code. That is all those of 16 plates.
const NEIGHBOURS_IN_CODE: u64 = 32;
/// Finding a first solution takes about one neighbour for this many pairs of wheels.
const WHEEL_PAIRS_IN_NEIGHBOUR: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct Bound {
    /// The codes of a plain lock that a call may expand.
    pub codes: u64,
}

impl Bound {
    /// How many codes a call may expand by this plan.
    pub fn expansions(self, plan: &Plan<'_>, puzzle: &Puzzle) -> u64 {
        let moves = puzzle.lock().moves().count() as u64;
        self.how_many_of(match plan {
            Plan::Exact(form) => neighbours_in_estimate(form, puzzle),
            Plan::Guided(form) => moves * neighbours_in_estimate(form, puzzle),
            Plan::Aimed | Plan::Blind => moves,
        })
    }

    /// How many times a call may ask the closed form, while it follows routes.
    pub fn estimates(self, form: &ClosedForm<'_>, puzzle: &Puzzle) -> u64 {
        self.codes.saturating_mul(NEIGHBOURS_IN_CODE) / neighbours_in_estimate(form, puzzle)
    }

    /// Through how many codes a call may follow routes.
    pub fn visits(self, puzzle: &Puzzle) -> u64 {
        self.how_many_of(puzzle.lock().moves().count() as u64)
    }

    /// How many pieces of work fit, if each takes this many neighbours. One always does, unless
    /// the bound is 0.
    fn how_many_of(self, neighbours: u64) -> u64 {
        self.codes.div_ceil((neighbours / NEIGHBOURS_IN_CODE).max(1))
    }

    pub fn passed(self) -> Error {
        let error = error!(Limit, "the search reached its limit of {} expanded codes", self.codes);
        error.advise(Advice::AllowLongerSearch)
    }
}

fn neighbours_in_estimate(form: &ClosedForm<'_>, puzzle: &Puzzle) -> u64 {
    let wheels = puzzle.lock().width() as u64;
    let origins = puzzle.setup().origins().count() as u64;
    let finding = (wheels * wheels / WHEEL_PAIRS_IN_NEIGHBOUR).saturating_sub(1);
    form.solutions() + origins * finding
}
