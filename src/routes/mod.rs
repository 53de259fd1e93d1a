//! Finds a code's simplest route, and counts its shortest routes.
//!
//! Both need only each code's turns, which either a table or a search can provide.

mod count;
mod simplest;
mod straight;
mod unhindered;

use crate::closed_form::{ClosedForm, Derivation};
use crate::format::DEAD;
use crate::lock::Setup;
use crate::{Code, Error, Limits, Puzzle, Result, Route, Table};
pub(crate) use unhindered::{Obstacles, shuffles};

/// A code that has a route, with what it takes to follow all its shortest ones.
pub(crate) struct Question<'a> {
    pub setup: Setup<'a>,
    pub code: u64,
    pub turns: u32,
    pub has_deadends: bool,
    /// Any code's value, as a cell would hold it.
    pub value: &'a mut dyn FnMut(u64) -> Result<u32>,
    pub source: ValueSource,
    pub limits: &'a Limits,
    pub report: OnVisited<'a>,
}

/// Is told now and then how many codes a question has gone through. Its error stops the question.
pub(crate) type OnVisited<'a> = &'a dyn Fn(u64) -> Result<()>;

/// Where a question's values come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueSource {
    /// A table's cells, or a search for each code until building the table is quicker.
    Cells,
    /// The closed form, with the cells that differ from it.
    Corrected,
    /// The closed form alone, as lower bounds that are 0 just at the origins. The routes that are
    /// followed then include some that lead nowhere, and those that arrive are the shortest.
    Bounds,
}

impl<'a> Question<'a> {
    /// A question about a puzzle, whose values come from cells.
    pub fn new(
        puzzle: &'a Puzzle,
        code: u64,
        turns: u32,
        value: &'a mut dyn FnMut(u64) -> Result<u32>,
        limits: &'a Limits,
    ) -> Self {
        let has_deadends = puzzle.dead().count() > 0;
        let setup = puzzle.setup();
        let source = ValueSource::Cells;
        Self { setup, code, turns, has_deadends, value, source, limits, report: &|_| Ok(()) }
    }

    /// The closed form, unless its many solutions make it slower than following the values.
    fn useful_form<'d>(&self, derivation: &'d Derivation) -> Option<ClosedForm<'d>>
    where
        'a: 'd,
    {
        let form = derivation.closed_form(self.setup).ok();
        form.filter(|form| form.has_few_solutions() || self.source != ValueSource::Cells)
    }

    /// Applies `formula` to the closed form, if that is every code's answer.
    fn by_exact_form<T>(&self, formula: impl FnOnce(ClosedForm<'_>) -> T) -> Result<Option<T>> {
        if self.has_deadends {
            return Ok(None);
        }
        match self.useful_form(&Derivation::of(self.setup.lock)).filter(ClosedForm::is_exact) {
            Some(form) if form.turns(self.code) != self.turns => Err(leads_nowhere()),
            form => Ok(form.map(formula)),
        }
    }

    pub fn simplest(mut self) -> Result<Route> {
        let Self { code, turns, .. } = self;
        if let Some(route) = self.by_exact_form(|form| form.simplest_route(code, turns))? {
            return Ok(route);
        }
        match straight::route(&mut self)? {
            Some(route) => Ok(route),
            None => simplest::find(self),
        }
    }

    /// Counts the routes by going through the codes on them.
    pub fn count(self) -> Result<RouteCount> {
        count::by_levels(self)
    }

    /// Counts the routes by a formula if one applies, which is far quicker on a huge lock.
    pub fn count_around(self, obstacles: &Obstacles<'_>) -> Result<RouteCount> {
        let Self { setup, code, turns, .. } = self;
        let exact = self.by_exact_form(|form| form.count_routes(code, turns))?;
        match exact.or_else(|| unhindered::count(setup, code, turns, obstacles)) {
            Some(count) => Ok(count),
            None => self.count(),
        }
    }
}

/// How many shortest routes a code has.
#[derive(Clone, Copy)]
pub(crate) enum RouteCount {
    Exactly(u128),
    /// 2^128 or more.
    TooMany,
}

impl RouteCount {
    pub fn exact(self) -> Option<u128> {
        match self {
            Self::Exactly(count) => Some(count),
            Self::TooMany => None,
        }
    }

    pub fn exact_or_error(self) -> Result<u128> {
        self.exact().ok_or_else(|| {
            error!(
                Limit,
                "there are 2^128 shortest routes or more, which is too many to count exactly"
            )
        })
    }
}

fn leads_nowhere() -> Error {
    error!(Damaged, "the table is damaged: a route leads nowhere")
}

/// [`Table::simplest_route`], telling `report` how far it has come.
pub(crate) fn simplest_in(
    table: &Table<'_>,
    code: Code,
    report: OnVisited<'_>,
) -> Result<Option<Route>> {
    ask_table(table, code, report, |question| question.simplest())
}

/// [`Table::count_routes`], telling `report` how far it has come.
pub(crate) fn count_in(table: &Table<'_>, code: Code, report: OnVisited<'_>) -> Result<RouteCount> {
    let obstacles = Obstacles {
        is_dead: &|code| table.value(code) == DEAD,
        list: &|| Box::new(table.deadends().map(|code| code.0)),
        // Cells are searched for dead ends many at a time.
        listing_steps: table.deadend_count().saturating_add(table.size() / 64),
    };
    let count = ask_table(table, code, report, |question| question.count_around(&obstacles))?;
    Ok(count.unwrap_or(RouteCount::Exactly(0)))
}

/// `None` if the code has no route.
fn ask_table<T>(
    table: &Table<'_>,
    Code(code): Code,
    report: OnVisited<'_>,
    ask: impl FnOnce(Question<'_>) -> Result<T>,
) -> Result<Option<T>> {
    let Table { setup, limits, .. } = *table;
    let Some(turns) = table.turns(Code(code)) else { return Ok(None) };
    let value = &mut |code| limits.poll().map(|()| table.value(code));
    let source = table.cells.closed_form().map_or(ValueSource::Cells, |_| ValueSource::Corrected);
    let has_deadends = table.deadend_count() > 0;
    ask(Question { setup, code, turns, has_deadends, value, source, limits, report }).map(Some)
}
