//! Test cases for a user's solver, and timing a table against search and against such solvers.

use std::time::Duration;

use lockbase::input::Reader;
use lockbase::internal::{Race, Reply, WrongAnswer, make_cases};
use lockbase::{Bench, Limits};
use pyo3::prelude::*;

use crate::puzzles::{Reading, Source, amount, item, layout_named, only, read};
use crate::runtime::{Outcome, limits, made_by, run};
use crate::searches::target_code;

/// The cases as JSON Lines, and a note if some kinds are missing.
#[pyfunction]
pub fn cases(
    py: Python<'_>,
    source: Source<'_>,
    wanted: &Bound<'_, PyAny>,
) -> Outcome<(Vec<u8>, Option<String>)> {
    let base = only(py, source, &item(wanted, "reading")?, &Limits::new())?.indexed()?;
    let count = item(wanted, "count")?;
    let seed = item(wanted, "seed")?;
    run(py, true, limits(None), |limits| make_cases(base, count, seed, limits))
}

/// The figures as JSON, and their chart.
#[pyfunction]
pub fn bench(
    py: Python<'_>,
    sources: Vec<Source<'_>>,
    targets: Vec<Bound<'_, PyAny>>,
    wanted: &Bound<'_, PyAny>,
) -> Outcome<(String, String)> {
    let limits = limits(item(wanted, "max_memory")?);
    let bench = bench_of(py, &sources, &targets, wanted, &limits)?;
    let mut race = run(py, true, limits.clone(), |limits| Race::new(bench.limits(limits.clone())))?;
    // The solvers run on the caller's thread, where Ctrl-C can interrupt them.
    for (name, solver) in item::<Vec<(String, Bound<'_, PyAny>)>>(wanted, "solvers")? {
        let call = |lines: Vec<u8>, _| -> Outcome<Reply> {
            let (answers, nanoseconds) = solver.call1((lines,))?.extract()?;
            Ok(Reply { answers, time: Duration::from_nanos(nanoseconds), fault: None })
        };
        let notes = String::from_iter(race.notes.iter().map(|note| format!("\nnote: {note}")));
        race.add_solver(&name, call, |WrongAnswer { summary, text, json }| {
            made_by("solver_error", (format!("{summary}. {text}{notes}"), json.to_string()))
        })?;
    }
    let timings = run(py, true, limits, |limits| {
        race.limits = limits.clone();
        race.run()
    })?;
    Ok((timings.to_json(), timings.plot()))
}

fn bench_of(
    py: Python<'_>,
    sources: &[Source<'_>],
    targets: &[Bound<'_, PyAny>],
    wanted: &Bound<'_, PyAny>,
    limits: &Limits,
) -> Outcome<Bench> {
    let reading: Reading = item(wanted, "reading")?;
    let mut reader = Reader::new();
    lockbase::internal::keep_order(&mut reader);
    let mut cases = Vec::new();
    for case in read(py, reader, sources, &reading, limits)? {
        let mut case = case.indexed()?;
        if !targets.is_empty() {
            let codes = targets.iter().map(|target| target_code(&case.puzzle, target, &reading.0));
            case.targets = codes.collect::<Outcome<_>>()?;
            case.expected.clear();
        }
        cases.push(case);
    }
    let mut bench = Bench::of_cases(cases).seed(item(wanted, "seed")?);
    if let Some(given) = item(wanted, "random_deadends")? {
        bench = bench.random_amount(amount(given));
    }
    if let Some(count) = item(wanted, "queries")? {
        bench = bench.queries(count);
    }
    if let Some(layout) = layout_named(&item::<String>(wanted, "layout")?)? {
        bench = bench.layout(layout);
    }
    Ok(bench)
}
