//! Work on puzzles: generating, searching and designing.

use std::path::PathBuf;

use lockbase::input::{Entry, Reader};
use lockbase::{
    Code, CodeParser, Designer, Generator, Layout, Method, Puzzle, Searcher, SharedFile,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::codes;
use crate::file::File;
use crate::runtime::{Outcome, QUICK_CODES, failure, limits, run, with_reader};

/// Keys as JSON with any dead ends beside them, which is faster; or the path of a puzzle file.
#[derive(FromPyObject)]
pub enum Source<'py> {
    Keys(String, Bound<'py, PyAny>),
    Path(PathBuf),
}

/// A source's puzzles, each with the codes that it asks about.
fn read(py: Python<'_>, source: &Source<'_>, reader: &Reader) -> Outcome<Vec<(Puzzle, Vec<Code>)>> {
    let with_questions = |entry: Entry| (entry.puzzle.clone(), entry.questions());
    match source {
        Source::Path(path) => {
            let read = |limits: &_| {
                reader
                    .clone()
                    .limits(Clone::clone(limits))
                    .open(path)
                    .map(|entry| entry.map(with_questions))
                    .collect()
            };
            run(py, true, limits(None), read)
        }
        Source::Keys(keys, deadends) => {
            let entry = if keys == "{}" {
                None
            } else {
                reader.read("", keys.as_bytes()).next().transpose()?
            };
            let (puzzle, questions) = entry.map_or((Puzzle::classic(), Vec::new()), with_questions);
            Ok(vec![(with_deadends(puzzle, deadends, reader)?, questions)])
        }
    }
}

fn with_deadends(puzzle: Puzzle, deadends: &Bound<'_, PyAny>, reader: &Reader) -> Outcome<Puzzle> {
    let lock = puzzle.lock();
    let parser = CodeParser::new(lock);
    let mut found = Vec::with_capacity(deadends.len().unwrap_or(0));
    let mut patterns = Vec::new();
    for (number, value) in deadends.try_iter()?.enumerate() {
        let value = value?;
        let Ok(text) = value.cast::<PyString>() else {
            found.push(
                codes::one(lock, &value).map_err(|why| {
                    failure("Invalid", format!("deadends[{number}]: {why}"), None)
                })?,
            );
            continue;
        };
        let text = text.to_str()?;
        match parser.parse(text.chars()) {
            Some(code) => found.push(code),
            None if text.contains('*') => patterns.push(text.to_owned()),
            None => found.push(reader.code(lock, &format!("deadends[{number}]"), text)?),
        }
    }
    let puzzle = puzzle.deadend_codes(found)?;
    Ok(if patterns.is_empty() { puzzle } else { puzzle.deadends(patterns)? })
}

fn only(py: Python<'_>, source: &Source<'_>) -> Outcome<(Puzzle, Vec<Code>)> {
    let [only] = with_reader(py, |reader| read(py, source, &reader))?.try_into().map_err(|_| {
        failure("Invalid", "this takes one puzzle, and the file holds several".into(), None)
    })?;
    Ok(only)
}

fn unknown<T>(argument: &str, choices: &str) -> Outcome<T> {
    Err(failure("Invalid", format!("{argument} must be {choices}"), None))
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
    let mut puzzles = Vec::new();
    with_reader(py, |reader| {
        for source in &sources {
            puzzles.extend(read(py, source, &reader)?.into_iter().map(|(puzzle, _)| puzzle));
            py.check_signals()?;
        }
        Ok(())
    })?;
    let mut generator = match layout {
        "auto" => Generator::new(),
        "dense" => Generator::new().layout(Layout::Dense),
        "compact" => Generator::new().layout(Layout::Compact),
        _ => return unknown("layout", "\"auto\", \"dense\" or \"compact\""),
    };
    if let Some(threads) = threads {
        generator = generator.threads(threads);
    }
    let is_long =
        puzzles.len() > 1 || puzzles.iter().any(|puzzle| puzzle.lock().codes() > QUICK_CODES);
    let file = run(py, is_long, limits(max_memory), |limits| {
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
    let (puzzle, questions) = only(py, &source)?;
    let code = match (target, &questions[..]) {
        (Some(target), _) => codes::one(puzzle.lock(), target)
            .map_err(|why| failure("Invalid", format!("target: {why}"), None))?,
        (None, &[code]) => code,
        _ => return unknown("target", "given, unless the puzzle has a goal or one target"),
    };
    let method = match method {
        "auto" => Method::Auto,
        "bfs" => Method::Bfs,
        "bidirectional" => Method::Bidirectional,
        "astar" => Method::AStar,
        _ => return unknown("method", "\"auto\", \"bfs\", \"bidirectional\" or \"astar\""),
    };
    let search =
        |limits: &_| Searcher::new(&puzzle).method(method).limits(Clone::clone(limits)).turns(code);
    Ok(run(py, puzzle.lock().codes() > QUICK_CODES, limits(max_memory), search)?
        .map_or(-1, i64::from))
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
    let (base, _) = only(py, &source)?;
    let (count, share) = wanted.random_deadends;
    let more = count + (base.lock().codes() as f64 * share).round() as u64;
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
