//! Audits a level: its shortest routes, and whether a player can get stuck.

use crate::format::UNREACHABLE;
use crate::table::Scan;
use crate::{Code, ErrorKind, Generator, Result, Route, Summary, Table, routes};

/// The search for the fewest runs gives up after this many codes, which take about a second.
const MOST_VISITED: u64 = 1 << 20;

/// The statistics of one set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The histogram and the hardest codes.
    pub summary: Summary,
    /// The statistics of play from the start, if the set has goals.
    pub audit: Option<Audit>,
}

/// The statistics of playing a level from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The number of shortest routes to a goal, or `None` if there are 2^128 or more.
    pub routes: Option<u128>,
    /// The fewest runs in any shortest route. `None` if there is no route, or if finding the number
    /// would visit more than about a million codes or exceed the memory limit.
    pub runs: Option<u32>,
    /// The number of stuck codes: codes that a player can reach before winning, and that have no
    /// route to a goal.
    pub stuck: u64,
    /// A shortest route from the start to a stuck code.
    pub trap: Option<Route>,
}

/// `None` for a table with no goals.
pub(crate) fn of(table: &Table<'_>) -> Result<Option<Audit>> {
    if !table.setup.has_goals() {
        return Ok(None);
    }
    let routes = routes::count_in(table, table.start(), &|_| Ok(()))?.exact();
    let runs = fewest_runs(table)?;
    let (stuck, trap) = stuck(table)?;
    Ok(Some(Audit { routes, runs, stuck, trap }))
}

fn fewest_runs(table: &Table<'_>) -> Result<Option<u32>> {
    let report = &|visited| {
        ensure!(visited <= MOST_VISITED, Limit, "the simplest route is too hard to find");
        Ok(())
    };
    match routes::simplest_in(table, table.start(), report) {
        Ok(route) => Ok(route.map(|route| route.runs().count() as u32)),
        // The other figures can be had where this one cannot, and `None` says so.
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        Err(error) => Err(error),
    }
}

/// How many codes are stuck, and a shortest way to one.
pub(crate) fn stuck(table: &Table<'_>) -> Result<(u64, Option<Route>)> {
    let can_win = table.turns(table.start()).is_some();
    // A player who can undo every move can always go back to the start. Where all wheels wrap
    // and nothing is in the way, playing a move often enough undoes it.
    let goes_round = table.lock().wheels().all(|wheel| wheel.wraps()) && table.deadend_count() == 0;
    if can_win && (goes_round || !table.lock().has_one_way_moves()) {
        return Ok((0, None));
    }
    // Without its goals, the level's table counts from the start: it shows where a player can
    // go. A game ends at a goal, so no route may pass through one.
    let mut from_start = table.to_puzzle()?.goal_codes([])?;
    if can_win {
        from_start = from_start.deadend_codes(table.goals())?;
    }
    let limits = table.limits;
    let file = Generator::new().limits(limits.clone()).build([from_start])?;
    // The generator's own claim ended when it handed the file over.
    let _claim = limits.claim(file.as_bytes().len() as u64, "finding the stuck codes")?;
    let played = file.table()?.limits(limits);
    if !can_win {
        return Ok((played.summary()?.reachable(), played.route(table.start())?));
    }
    let mut stuck = 0;
    let mut nearest = (UNREACHABLE, 0);
    let scan = Scan::new(&played)?;
    scan.each(|first, values| {
        for (code, &turns) in (first..).zip(values) {
            if turns < UNREACHABLE && table.value(code) == UNREACHABLE {
                stuck += 1;
                nearest = nearest.min((turns, code));
            }
        }
        limits.poll()
    })?;
    let trap = if stuck > 0 { played.route(Code(nearest.1))? } else { None };
    Ok((stuck, trap))
}
