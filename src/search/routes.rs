//! Finds the simplest route and the number of routes, without a table.

use super::bound::Bound;
use super::plan::Plan;
use super::query::Scratch;
#[cfg(feature = "generate")]
use super::repaired::Repaired;
use super::{Method, Searcher};
use crate::closed_form::{ClosedForm, Derivation};
use crate::format::{DEAD, UNREACHABLE};
use crate::routes::{Question, ValueSource};
use crate::{Code, Puzzle, Result};

/// A table of up to this many codes takes under a second.
const QUICK_TABLE: u64 = 1 << 26;
/// One of up to this many takes about a frame of a game, which is the measure for a bounded call.
const INSTANT_TABLE: u64 = 1 << 20;

impl Searcher {
    /// Puts a question about all of a code's shortest routes. `None` if it has no route.
    pub(super) fn ask<T>(
        &mut self,
        code: Code,
        ask: impl FnOnce(Question<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(turns) = self.begin_with(code)? else { return Ok(None) };
        let expanded = self.expanded();
        let found = self.follow_routes(code, turns, ask);
        self.allowance.keep_as_last(expanded);
        found.map(Some)
    }

    /// Following a code's routes takes the turns of many other codes. They come from the closed form
    /// where that is exact or cheap to repair. On a vast lock that cannot be repaired, lower
    /// bounds will do. Otherwise they come from more searches.
    fn follow_routes<T>(
        &mut self,
        code: Code,
        turns: u32,
        ask: impl FnOnce(Question<'_>) -> Result<T>,
    ) -> Result<T> {
        let puzzle = &self.puzzle.clone();
        let limits = &self.allowance.limits().clone();
        let progress = self.allowance.progress.clone();
        let searched = self.allowance.earlier + self.allowance.expanded;
        let bound = self.allowance.bound;
        let report = &|visited| {
            if let Some(bound) = bound
                && visited > bound.visits(puzzle)
            {
                return Err(bound.passed());
            }
            if let Some(report) = &progress {
                report(searched + visited);
            }
            Ok(())
        };
        let derivation = Derivation::of(puzzle.lock());
        if self.would_search_long_for_table() {
            let mut value: Box<dyn FnMut(u64) -> Result<u32>> =
                match derivation.closed_form(puzzle.setup()) {
                    Ok(form) => Box::new(lower_bounds(puzzle, form, bound)),
                    Err(_) => Box::new(|code| Ok(self.least_turns(code))),
                };
            let question = Question::new(puzzle, code.0, turns, &mut value, limits);
            return ask(Question { source: ValueSource::Bounds, report, ..question });
        }
        let is_exact = !self.has_table() && matches!(self.plan(), Plan::Exact(_));
        let source = if is_exact { ValueSource::Corrected } else { ValueSource::Cells };
        let ask_with = |value: &mut dyn FnMut(u64) -> Result<u32>| {
            let question = Question::new(puzzle, code.0, turns, value, limits);
            ask(Question { source, report, ..question })
        };

        #[cfg(feature = "generate")]
        if let Some(form) = ClosedForm::of_default_moves(puzzle.setup()) {
            if self.repaired.is_none() {
                self.repaired = Some(Repaired::if_cheap(puzzle, limits)?);
            }
            if let Some(Some(repaired)) = &self.repaired {
                return ask_with(&mut |code| Ok(repaired.value(&form, code)));
            }
        }
        if self.method == Method::Auto {
            return ask_with(&mut |code| self.value(code));
        }
        // Only `auto` goes over to a table once the searches add up.
        let mut auto = Searcher::new(puzzle).limits(limits.clone());
        auto.allowance.bound = bound;
        ask_with(&mut |code| auto.value(code))
    }

    /// Whether making the table would take a long search. Custom moves need one, and so do dead
    /// ends with several goals.
    fn would_search_long_for_table(&self) -> bool {
        let setup = self.puzzle.setup();
        let has_deadends = self.puzzle.dead().count() > 0;
        let needs_search =
            !setup.lock.has_default_moves() || (setup.goals.len() > 1 && has_deadends);
        let is_bounded = self.allowance.bound.is_some();
        let most_codes = if is_bounded { INSTANT_TABLE } else { QUICK_TABLE };
        needs_search && setup.lock.codes() > most_codes && !self.has_table()
    }

    /// A lower bound on a lock with no closed form. The last search had no estimate, so the marks that
    /// it has left round the origins are exact.
    fn least_turns(&self, code: u64) -> u32 {
        match &self.state {
            _ if self.puzzle.dead().contains(code) => DEAD,
            Some(Scratch::Array(ends)) => ends.least_turns(code),
            Some(Scratch::Hashed(ends)) => ends.least_turns(code),
            _ => unreachable!("a search that finds a route leaves its marks"),
        }
    }

    /// A code's turns, as a cell would hold them.
    fn value(&mut self, code: u64) -> Result<u32> {
        Ok(self.search(Code(code))?.unwrap_or(UNREACHABLE))
    }
}

/// Gives each code's closed form, for as long as the bound allows.
fn lower_bounds(
    puzzle: &Puzzle,
    form: ClosedForm<'_>,
    bound: Option<Bound>,
) -> impl FnMut(u64) -> Result<u32> {
    let mut budget = bound.map(|bound| (bound, bound.estimates(&form, puzzle)));
    move |code| {
        if let Some((bound, left)) = &mut budget {
            *left = left.checked_sub(1).ok_or_else(|| bound.passed())?;
        }
        Ok(if puzzle.dead().contains(code) { DEAD } else { form.turns(code) })
    }
}
