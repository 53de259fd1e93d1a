//! Answers one query of a searcher: by the closed form, by a search, or from a table once that is
//! cheaper.

use super::allowance::{Allowance, Stopped};
use super::ends::Ends;
use super::marks::{Array, Hashed};
use super::plan::{Plan, plain_table_cost};
use super::side::Meeting;
use super::table::OwnTable;
use super::{Method, Searcher, direct};
use crate::closed_form::Derivation;
use crate::format::answer_of;
use crate::lock::{Cursor, Descent};
use crate::{Code, ErrorKind, Move, Puzzle, Result, Route, Step};

/// What a searcher keeps from one query to the next.
pub(super) enum Scratch {
    Array(Box<Ends<Array>>),
    Hashed(Box<Ends<Hashed>>),
    Table(OwnTable),
}

impl Scratch {
    /// The two ends of a search, with the kind of marks that suits the lock.
    fn new(puzzle: &Puzzle, plan: &Plan<'_>, allowance: &Allowance) -> Self {
        if Array::suits(puzzle, !matches!(plan, Plan::Blind), allowance) {
            Self::Array(Box::new(Ends::new(puzzle)))
        } else {
            Self::Hashed(Box::new(Ends::new(puzzle)))
        }
    }
}

impl Searcher {
    /// A code's turns, as part of the call that is under way.
    pub(super) fn search(&mut self, code: Code) -> Result<Option<u32>> {
        self.last = None;
        let found = self.search_afresh(code)?;
        self.last = Some((code, found));
        Ok(found.map(|meeting| meeting.turns))
    }

    /// Begins a call about a code's routes, and returns its turns. A level editor asks for the par, a
    /// hint and a route of one code in a row, so with a bound the last search is used again.
    pub(super) fn begin_with(&mut self, code: Code) -> Result<Option<u32>> {
        self.allowance.begin_call();
        match self.last {
            Some((last, found)) if last == code && self.allowance.bound.is_some() => {
                Ok(found.map(|meeting| meeting.turns))
            }
            _ => self.search(code),
        }
    }

    /// The route that the last search found.
    pub(super) fn last_route(&mut self) -> Result<Option<Route>> {
        let Some((code, Some(meeting))) = self.last else { return Ok(None) };
        let setup = self.puzzle.setup();
        if !self.walked.codes.is_empty() {
            // Only a bounded searcher is asked for the same route again.
            let is_kept = self.allowance.bound.is_some();
            let trail =
                if is_kept { self.walked.clone() } else { std::mem::take(&mut self.walked) };
            return Ok(Some(Route::of(setup.lock, trail)));
        }
        match &self.state {
            Some(Scratch::Array(ends)) => Ok(Some(ends.route(setup, meeting))),
            Some(Scratch::Hashed(ends)) => Ok(Some(ends.route(setup, meeting))),
            Some(Scratch::Table(table)) => {
                let mut descent = Descent::new(setup, code, meeting.turns);
                let steps = std::iter::from_fn(|| descent.next(|code| table.get(code)));
                Route::new(setup, code, meeting.turns, steps).map(Some)
            }
            None => match self.plan() {
                Plan::Exact(form) => Ok(Some(form.simplest_route(code.0, meeting.turns))),
                _ => unreachable!("a search that finds a route leaves its state"),
            },
        }
    }

    /// The step of a move from a code of these `turns`, if it leads one turn nearer.
    pub(super) fn step_if_best(
        &mut self,
        code: Code,
        turns: u32,
        play: Move,
    ) -> Result<Option<Step>> {
        let setup = self.puzzle.setup();
        let Some(to) = Cursor::new(setup.lock, code.0).peek(play) else { return Ok(None) };
        // The closed form is a lower bound, and rules out most moves with no search.
        let form = self.derivation.as_ref().and_then(|derived| derived.closed_form(setup).ok());
        // A guided search would begin by asking it anyway.
        let is_guided = !self.has_table() && matches!(self.plan(), Plan::Guided(_));
        let form = form.filter(|form| is_guided || form.has_few_solutions());
        if turns == 0 || form.is_some_and(|form| form.turns(to) >= turns) {
            return Ok(None);
        }
        let is_best = self.search(Code(to))? == Some(turns - 1);
        Ok(is_best.then_some(Step { from: code, play, to: Code(to) }))
    }

    /// Where the two ends of a shortest route meet, or `None` if the code has no route.
    fn search_afresh(&mut self, Code(code): Code) -> Result<Option<Meeting>> {
        self.allowance.begin();
        self.walked.codes.clear();
        if code >= self.puzzle.lock().codes() || self.puzzle.dead().contains(code) {
            return Ok(None);
        }
        if matches!(self.method, Method::Auto | Method::AStar) {
            self.derivation.get_or_insert_with(|| Derivation::of(self.puzzle.lock()));
        }
        if let (Some(bound), None) = (self.allowance.bound, self.allowance.most_in_call) {
            self.allowance.most_in_call = Some(bound.expansions(&self.plan(), &self.puzzle));
        }
        if let Some(meeting) = self.walk(code)? {
            return Ok(Some(meeting));
        }
        if self.is_ruled_out(code) {
            return Ok(None);
        }
        // `auto` first searches only for as long as that is cheaper than the whole table.
        if let Some(budget) = self.budget_before_table() {
            match self.search_within(code, budget) {
                Ok(found) => return Ok(found),
                Err(Stopped::Cancelled(error)) => return Err(error),
                Err(Stopped::Spent) => self.is_table_refused = !self.build_table_if_it_fits()?,
                // A table takes about a byte a code, so it may fit where the search did not.
                Err(Stopped::NoMemory(error)) => {
                    if !self.build_table_if_it_fits()? {
                        return Err(error);
                    }
                }
            }
        }
        let found = self.search_within(code, self.allowance.left());
        found.map_err(|stopped| match stopped {
            Stopped::Spent => self.allowance.bound.expect("only a bound is spent").passed(),
            Stopped::NoMemory(error) | Stopped::Cancelled(error) => error,
        })
    }

    /// Tries the direct walk, where that applies and the table is not yet due.
    fn walk(&mut self, code: u64) -> Result<Option<Meeting>> {
        let applies = self.method == Method::Auto
            && self.puzzle.lock().has_default_moves()
            && self.puzzle.setup().goals.len() <= direct::MOST_GOALS
            && self.puzzle.dead().count() > 0
            && self.puzzle.dead().allowed().is_none();
        if !applies || self.has_table() || self.budget_before_table() == Some(0) {
            return Ok(None);
        }
        self.allowance.limits().poll()?;
        let codes = direct::walk(&self.puzzle, code, self.allowance.left(), &mut self.walked);
        self.allowance.expanded += codes;
        self.allowance.walked += codes;
        let turns = self.walked.codes.len().checked_sub(1);
        Ok(turns.map(|turns| Meeting { code, turns: turns as u32 }))
    }

    #[inline]
    pub(super) fn plan(&self) -> Plan<'_> {
        Plan::new(&self.puzzle, self.method, self.derivation.as_ref())
    }

    /// Whether algebra shows that a code has no route, on a lock that has no closed form to say so.
    fn is_ruled_out(&self, code: u64) -> bool {
        let Some(derivation) = &self.derivation else { return false };
        !self.has_table()
            && matches!(self.plan(), Plan::Blind)
            && derivation.rules_out(self.puzzle.setup(), code)
    }

    pub(super) fn has_table(&self) -> bool {
        matches!(self.state, Some(Scratch::Table(_)))
    }

    /// How many more codes to expand before building the table, or `None` never to build it.
    fn budget_before_table(&self) -> Option<u64> {
        if self.method != Method::Auto || self.is_table_refused || self.has_table() {
            return None;
        }
        let cost = self.plan().table_cost(&self.puzzle)?;
        let Some(bound) = self.allowance.bound else {
            return Some(self.allowance.left_of(cost));
        };
        // Quick bounded calls must never add up to a table, which would stall the last of them.
        let budget = cost.saturating_sub(self.allowance.spent_in_call()).min(self.allowance.left());
        (plain_table_cost(&self.puzzle) <= bound.codes).then_some(budget)
    }

    /// Drops the search to make room, and gives whether the table now stands in its place.
    fn build_table_if_it_fits(&mut self) -> Result<bool> {
        self.state = None;
        self.allowance.release();
        match OwnTable::build(&self.puzzle, self.allowance.limits()) {
            Ok(table) => self.state = Some(Scratch::Table(table)),
            // The table is only a short cut: the search gives the same answers.
            Err(error) if error.kind() == ErrorKind::Limit => {}
            Err(error) => return Err(error),
        }
        Ok(self.state.is_some())
    }

    fn search_within(&mut self, code: u64, most_expanded: u64) -> Result<Option<Meeting>, Stopped> {
        let Self { puzzle, method, allowance, derivation, state, .. } = self;
        let with_turns = |value| answer_of(value).turns().map(|turns| Meeting { code, turns });
        if let Some(Scratch::Table(table)) = state {
            return Ok(with_turns(table.get(code)));
        }
        allowance.stop_at(most_expanded);
        let plan = Plan::new(puzzle, *method, derivation.as_ref());
        let guide = match &plan {
            Plan::Exact(form) => {
                allowance.spend(|| 0)?;
                return Ok(with_turns(form.turns(code)));
            }
            Plan::Guided(form) => Some(form),
            Plan::Aimed | Plan::Blind => None,
        };
        match state.get_or_insert_with(|| Scratch::new(puzzle, &plan, allowance)) {
            Scratch::Array(ends) => ends.search(puzzle, *method, guide, code, allowance),
            Scratch::Hashed(ends) => ends.search(puzzle, *method, guide, code, allowance),
            Scratch::Table(_) => unreachable!("a table has answered above"),
        }
    }
}
