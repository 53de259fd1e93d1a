//! Answers with no table, and timing those against one.

use lockbase::input::Entry;
use lockbase::{Bench, Code, Limits, Method, Puzzle, Searcher};
use pyo3::prelude::*;

use crate::codes::{self, Numbers, Texts};
use crate::puzzles::{Amount, Reading, Source, item, layout_named, must_be, only};
use crate::runtime::{Outcome, QUICK_CODES, invalid, limits, run};

/// The turns or -1, the route if it is wanted and there is one, and the codes expanded.
#[pyfunction]
pub fn search(
    py: Python<'_>,
    source: Source<'_>,
    target: Option<&Bound<'_, PyAny>>,
    reading: Reading,
    method: &str,
    max_memory: Option<u64>,
    wants_route: bool,
) -> Outcome<(i64, Option<Texts>, u64)> {
    let limits = limits(max_memory);
    let entry = only(py, source, &reading, &limits)?;
    let puzzle = &entry.puzzle;
    let code = match (target, &entry.questions()[..]) {
        (Some(target), _) => target_code(puzzle, target, &reading.0)?,
        (None, &[code]) => code,
        (None, [_, _, ..]) => return must_be("target", "one code, and there are several"),
        (None, []) => {
            return must_be("target", "given, unless the puzzle has a goal or one target");
        }
    };
    let method: Method = method.parse()?;
    run(py, puzzle.lock().codes() > QUICK_CODES, limits, |limits: &Limits| {
        let mut searcher = Searcher::new(puzzle).method(method).limits(limits.clone());
        if !wants_route {
            return Ok((searcher.turns(code)?.map_or(-1, i64::from), None, searcher.expanded()));
        }
        let route = searcher.route(code)?;
        let turns = route.as_ref().map_or(-1, |route| route.len() as i64);
        Ok((turns, route.map(|route| codes::texts(puzzle.lock(), &route)), searcher.expanded()))
    })
}

/// The figures as JSON, and their chart.
#[pyfunction]
pub fn bench(
    py: Python<'_>,
    source: Source<'_>,
    targets: Vec<Bound<'_, PyAny>>,
    wanted: &Bound<'_, PyAny>,
) -> Outcome<(String, String)> {
    let limits = limits(item(wanted, "max_memory")?);
    let reading: Reading = item(wanted, "reading")?;
    let Entry { puzzle, targets: mut codes, .. } = only(py, source, &reading, &limits)?;
    if !targets.is_empty() {
        codes = targets
            .iter()
            .map(|target| target_code(&puzzle, target, &reading.0))
            .collect::<Outcome<_>>()?;
    }
    let random_deadends: Option<Amount> = item(wanted, "random_deadends")?;
    let random_deadends = random_deadends.map(|amount| amount.of(&puzzle));
    let mut bench = Bench::new(puzzle).targets(codes).seed(item(wanted, "seed")?);
    if let Some(count) = random_deadends {
        bench = bench.random_deadends(count);
    }
    if let Some(count) = item(wanted, "queries")? {
        bench = bench.queries(count);
    }
    if let Some(layout) = layout_named(&item::<String>(wanted, "layout")?)? {
        bench = bench.layout(layout);
    }
    let timings = run(py, true, limits, |limits| bench.limits(limits.clone()).run())?;
    Ok((timings.to_json(), timings.plot()))
}

fn target_code(puzzle: &Puzzle, target: &Bound<'_, PyAny>, numbers: &Numbers) -> Outcome<Code> {
    codes::one(puzzle.lock(), target, numbers.meaning())
        .map_err(|why| invalid(format!("target: {why}")))
}
