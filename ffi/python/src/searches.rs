//! The native side of `solve` and `search`.

use lockbase::input::Reader;
use lockbase::internal::{Case, Solver};
use lockbase::{Code, Limits, Method, Puzzle};
use pyo3::prelude::*;

use crate::codes::{self, Numbers, Texts};
use crate::puzzles::{Reading, Source, only};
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
    let mut case = only(py, source, &reading, &limits)?;
    match (target, &mut case) {
        (None, _) => {}
        (Some(target), Case::Indexed(entry)) => {
            entry.targets = vec![target_code(&entry.puzzle, target, &reading.0)?];
        }
        (Some(target), _) => {
            case.set_targets(&Reader::new(), "target", &[target.str()?.to_string()])?
        }
    }
    let method: Method = method.parse()?;
    // The algebra of a big lock is bounded, and mostly takes less time than starting a thread.
    let is_long = matches!(case, Case::Indexed(_)) && case.codes() > QUICK_CODES;
    let solved = run(py, is_long, limits, |limits: &Limits| {
        let mut solver = Solver::default();
        solver.method = method;
        solver.path = wants_route;
        solver.moves = wants_route;
        solver.limits = limits.clone();
        solver.only(&case)
    })?;
    let turns = solved.answer.turns();
    let moves = solved.moves().map(str::to_owned).collect();
    let texts = (wants_route && turns.is_some()).then_some((solved.path, moves));
    Ok((turns.map_or(-1, i64::from), texts, solved.expanded))
}

pub fn target_code(puzzle: &Puzzle, target: &Bound<'_, PyAny>, numbers: &Numbers) -> Outcome<Code> {
    codes::one(puzzle.lock(), target, numbers.meaning())
        .map_err(|why| invalid(format!("target: {why}")))
}
