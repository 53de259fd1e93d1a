//! Work on puzzles: generating, searching and designing.

use std::path::PathBuf;

use lockbase::input::{Entry, Reader};
use lockbase::{Code, Designer, Generator, Layout, Limits, Method, Puzzle, Searcher, SharedFile};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::file::File;
use crate::runtime::{Notes, Outcome, QUICK_CODES, invalid, limits, run};
use crate::{codes, lists};

/// A puzzle's keys, or the path of a puzzle file.
#[derive(FromPyObject)]
pub enum Source<'py> {
    Keys(Bound<'py, PyDict>),
    Path(PathBuf),
}

/// The puzzles of all the sources. What the reader notes becomes warnings.
fn read(py: Python<'_>, sources: &[Source<'_>], limits: &Limits) -> Outcome<Vec<Entry>> {
    let notes = Notes::default();
    let reader = Reader::new().on_note(notes.handler()).limits(limits.clone());
    let mut entries = Vec::new();
    for source in sources {
        match source {
            Source::Keys(keys) => entries.push(lists::entry(keys, &reader)?),
            Source::Path(path) => {
                let open =
                    |limits: &Limits| reader.clone().limits(limits.clone()).open(path).collect();
                entries.extend::<Vec<_>>(run(py, true, limits.clone(), open)?);
            }
        }
        py.check_signals()?;
    }
    notes.warn(py)?;
    Ok(entries)
}

fn only(py: Python<'_>, source: Source<'_>, limits: &Limits) -> Outcome<Entry> {
    let several = |_| invalid("this takes one puzzle, and the file holds several".into());
    let [only] = read(py, &[source], limits)?.try_into().map_err(several)?;
    Ok(only)
}

fn must_be<T>(argument: &str, what: &str) -> Outcome<T> {
    Err(invalid(format!("{argument} must be {what}")))
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    sources: Vec<Source<'_>>,
    path: Option<PathBuf>,
    layout: &str,
    threads: Option<usize>,
    max_memory: Option<u64>,
) -> Outcome<File> {
    let limits = limits(max_memory);
    let puzzles: Vec<_> =
        read(py, &sources, &limits)?.into_iter().map(|entry| entry.puzzle).collect();
    let mut generator = match layout {
        "auto" => Generator::new(),
        "dense" => Generator::new().layout(Layout::Dense),
        "compact" => Generator::new().layout(Layout::Compact),
        _ => return must_be("layout", "\"auto\", \"dense\" or \"compact\""),
    };
    if let Some(threads) = threads {
        generator = generator.threads(threads);
    }
    let is_long =
        puzzles.len() > 1 || puzzles.iter().any(|puzzle| puzzle.lock().codes() > QUICK_CODES);
    let file = run(py, is_long, limits, |limits| {
        let generator = generator.limits(limits.clone());
        let Some(path) = path else { return SharedFile::new(generator.build(puzzles)?) };
        generator.save(puzzles, &path)?;
        // SAFETY: the package's manual says to replace a table file only by renaming.
        unsafe { SharedFile::open(path, limits) }
    });
    file.map(File)
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    source: Source<'_>,
    target: Option<&Bound<'_, PyAny>>,
    method: &str,
    max_memory: Option<u64>,
) -> Outcome<i64> {
    let limits = limits(max_memory);
    let entry = only(py, source, &limits)?;
    let puzzle = &entry.puzzle;
    let code = match (target, &entry.questions()[..]) {
        (Some(target), _) => {
            codes::one(puzzle.lock(), target).map_err(|why| invalid(format!("target: {why}")))?
        }
        (None, &[code]) => code,
        _ => return must_be("target", "given, unless the puzzle has a goal or one target"),
    };
    let method = match method {
        "auto" => Method::Auto,
        "bfs" => Method::Bfs,
        "bidirectional" => Method::Bidirectional,
        "astar" => Method::AStar,
        _ => return must_be("method", "\"auto\", \"bfs\", \"bidirectional\" or \"astar\""),
    };
    let search =
        |limits: &_| Searcher::new(puzzle).method(method).limits(Clone::clone(limits)).turns(code);
    Ok(run(py, puzzle.lock().codes() > QUICK_CODES, limits, search)?.map_or(-1, i64::from))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Conditions {
    par: (u32, u32),
    /// A count, and a share of the lock.
    random_deadends: (u64, f64),
    min_detour: u32,
    max_routes: Option<u128>,
    allow_stuck: bool,
    has_start: bool,
    count: usize,
    seed: u64,
    tries: Option<u64>,
}

/// The levels as JSON, and why there are too few if there are.
#[pyfunction]
pub fn design(
    py: Python<'_>,
    source: Source<'_>,
    wanted: Conditions,
) -> Outcome<(Vec<String>, Option<String>)> {
    let Entry { puzzle: base, targets, .. } = only(py, source, &Limits::new())?;
    if wanted.has_start || base.get_start() != Code(0) || !targets.is_empty() {
        let note =
            "a start or a target is ignored, since design draws the start and counts to goals";
        py.import("lockbase._errors")?.call_method1("warn", (note,))?;
    }
    let (count, share) = wanted.random_deadends;
    let more = count.saturating_add((base.lock().codes() as f64 * share).round() as u64);
    let mut designer = Designer::new(base, wanted.par.0..=wanted.par.1)
        .random_deadends(more)
        .min_detour(wanted.min_detour)
        .allow_stuck(wanted.allow_stuck)
        .count(wanted.count)
        .seed(wanted.seed);
    if let Some(routes) = wanted.max_routes {
        designer = designer.max_routes(routes);
    }
    if let Some(tries) = wanted.tries {
        designer = designer.tries(tries);
    }
    let design = run(py, true, limits(None), |limits| designer.limits(limits.clone()).run())?;
    Ok((
        design.levels.iter().map(Puzzle::to_json).collect(),
        design.obstacle.map(|why| why.to_string()),
    ))
}
