//! Times the table and the built-in searches.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::race::{Query, Race};
use super::timings::{Timing, Timings};
use crate::{
    Answer, Code, Error, ErrorKind, Kernel, Layout, Method, Puzzle, Result, Searcher, Table,
    TableFile,
};

/// What each search may take in a hurry, and each of the other timings.
const SEARCH_TIME: Duration = Duration::from_millis(1000);
const STEP_TIME: Duration = Duration::from_millis(150);
/// In a hurry, a search gives up on a target after looking at this many neighbours.
const NEIGHBOURS: u64 = 30_000_000;
/// In a hurry, the queue is timed on locks up to this size.
const QUEUE_CODES: u64 = 20_000_000;
/// A sample of this many nanoseconds may be mostly a wait for the processor, on a busy machine. One
/// such wait can outweigh thousands of true samples in a mean, so the work is timed once more.
const DOUBTFUL: std::ops::Range<f64> = 2e5..5e7;
/// Generating and saving are timed on up to this many cases, evenly spaced.
const SAMPLED_CASES: usize = 50;

impl Race {
    /// Takes the other times, and returns them with those of the solvers.
    pub fn run(self) -> Result<Timings> {
        let generator = self.generator();
        let generate = self.time_for_a_case(|puzzle| generator.build([puzzle]))?;
        let queue = self.time_queue()?;

        let folder = tempfile::tempdir();
        let folder = folder.map_err(|error| Error::io(std::env::temp_dir().as_path(), error))?;
        let path = folder.path().join("bench.lockbase");
        let save = self.time_for_a_case(|puzzle| generator.save([puzzle], &path))?;
        let largest = self.largest_case();
        let puzzle = &self.cases[largest].puzzle;
        let asked = self.queries.iter().filter(|query| query.case == largest);
        let codes = Vec::from_iter(asked.map(|query| query.code));
        generator.save([puzzle.clone()], &path)?;
        #[allow(unsafe_code)]
        // SAFETY: the file is in a private folder, and is not written again.
        let map = || unsafe { TableFile::map(&path) };
        let open = median_time(|| try_timed(|| Ok(map()?.table()?.turns(codes[0]))))?;
        let file = map()?;
        let lookups = self.time_lookups(&file.table()?, &codes)?;
        let lookup = lookups.mean().expect("a table never gives up");

        let table = if self.has_several_cases() { self.time_tables()? } else { lookups };
        let mut searches = Vec::new();
        for (name, method) in Method::NAMED {
            searches.push(self.time_search(name, method)?);
        }
        searches.extend(self.solvers);
        Ok(Timings {
            lock: puzzle.lock().into(),
            deadends: puzzle.dead().count(),
            cases: self.cases.len(),
            targets: if let [only] = &self.cases[..] { only.targets.clone() } else { Vec::new() },
            notes: self.notes,
            generate,
            queue,
            save,
            open,
            lookup,
            bytes: file.as_bytes().len() as u64,
            layout: file.table()?.layout(),
            table,
            searches,
        })
    }

    fn largest_case(&self) -> usize {
        let size = |&case: &usize| {
            let puzzle = &self.cases[case].puzzle;
            (puzzle.lock().codes(), puzzle.dead().count())
        };
        (0..self.cases.len()).max_by_key(size).expect("a race has a case")
    }

    /// The mean time of some work on a case's puzzle.
    fn time_for_a_case<T>(&self, work: impl Fn(Puzzle) -> Result<T>) -> Result<f64> {
        let sample = self.cases.iter().step_by(self.cases.len().div_ceil(SAMPLED_CASES));
        let total = median_time(|| {
            sample.clone().map(|case| try_timed(|| work(case.puzzle.clone()))).sum()
        })?;
        Ok(total / sample.len() as f64)
    }

    fn time_queue(&self) -> Result<Result<f64, &'static str>> {
        let is_large = self.cases[self.largest_case()].puzzle.lock().codes() > QUEUE_CODES;
        if self.is_hurried && is_large {
            return Ok(Err("not timed on a lock this large"));
        }
        let plain = self.generator().kernel(Kernel::Queue).layout(Layout::Dense);
        match self.time_for_a_case(|puzzle| plain.build([puzzle])) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                Ok(Err("not timed, for lack of memory"))
            }
            time => time.map(Ok),
        }
    }

    /// One lookup is too quick for the clock, so a sample is the mean of a run of them.
    fn time_lookups(&self, table: &Table<'_>, codes: &[Code]) -> Result<Timing> {
        const RUN: usize = 1000;
        let mut timing = Timing::new("table");
        let mut codes = codes.iter().copied().cycle();
        for _ in 0..self.queries.len().div_ceil(RUN).max(200) {
            self.limits.poll()?;
            let run: Vec<Code> = codes.by_ref().take(RUN).collect();
            let look_up = || {
                for &code in &run {
                    black_box(table.turns(code));
                }
            };
            let ((), mut time) = timed(look_up);
            if DOUBTFUL.contains(&time) {
                time = time.min(timed(look_up).1);
            }
            timing.samples.push(time / RUN as f64);
        }
        let mean = timing.samples.iter().sum::<f64>() / timing.samples.len() as f64;
        timing.queries = self.queries.len();
        timing.total = mean * timing.queries as f64;
        timing.samples.sort_by(f64::total_cmp);
        Ok(timing)
    }

    fn time_tables(&self) -> Result<Timing> {
        let generator = self.generator();
        let generate = |puzzle: &Puzzle| generator.build([puzzle.clone()]);
        self.time_method("table", generate, |file, code| Ok((file.table()?.answer(code), 0)))
    }

    fn time_search(&self, name: &str, method: Method) -> Result<Timing> {
        let prepare = |puzzle: &Puzzle| {
            let mut searcher = Searcher::new(puzzle).limits(self.limits.clone()).method(method);
            // With a table of its own, `auto` would not be a search.
            searcher.is_table_refused = true;
            if self.is_hurried {
                searcher = searcher.max_expanded(most_expanded(puzzle));
            }
            Ok(searcher)
        };
        self.time_method(name, prepare, |searcher, code| {
            Ok((searcher.answer(code)?, searcher.expanded()))
        })
    }

    /// `prepare` makes a method ready for a puzzle, which is timed if there are several. `ask` returns
    /// an answer, and how many codes were expanded for it.
    fn time_method<M>(
        &self,
        name: &str,
        prepare: impl Fn(&Puzzle) -> Result<M>,
        ask: impl Fn(&mut M, Code) -> Result<(Answer, u64)>,
    ) -> Result<Timing> {
        let mut timing = Timing::new(name);
        let has_live_query = self.queries.iter().any(|query| query.answer != Answer::DeadEnd);
        let mut last_case = self.cases.len() - 1;
        let mut method = prepare(&self.cases[last_case].puzzle)?;
        let began = Instant::now();
        for &Query { case, code, answer } in &self.queries {
            self.limits.poll()?;
            let puzzle = &self.cases[case].puzzle;
            let is_new = std::mem::replace(&mut last_case, case) != case;
            let mut work = || {
                if is_new {
                    method = prepare(puzzle)?;
                }
                ask(&mut method, code)
            };
            let (found, mut time) = timed(&mut work);
            let (found, expanded) = match found {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    timing.gave_up = Some(error);
                    break;
                }
                found => found?,
            };
            let text = puzzle.lock().format(code);
            ensure!(found == answer, Damaged, "{name} answers {text} with {found}, not {answer}");
            timing.queries += 1;
            timing.expanded += expanded;
            if DOUBTFUL.contains(&time) {
                time = time.min(try_timed(work)?);
            }
            if is_new {
                // Much of the setting up is put off until the first query, so a second tells it apart.
                timing.setup += time - time.min(try_timed(|| ask(&mut method, code))?);
                timing.setups += 1;
            }
            timing.total += time;
            if found != Answer::DeadEnd || !has_live_query {
                timing.samples.push(time);
            }
            if self.may_stop_after(timing.queries) && began.elapsed() > SEARCH_TIME {
                break;
            }
        }
        timing.samples.sort_by(f64::total_cmp);
        Ok(timing)
    }

    /// A slow method stops only between rounds of the given targets, so that each counts the same. With
    /// one puzzle, it may also stop anywhere in the first round.
    fn may_stop_after(&self, queries: usize) -> bool {
        let may_cut_round = queries < self.round && !self.has_several_cases();
        self.is_hurried && (may_cut_round || queries.is_multiple_of(self.round))
    }
}

fn most_expanded(puzzle: &Puzzle) -> u64 {
    let lock = puzzle.lock();
    // A hashed neighbour costs several times one in an array.
    let neighbours = if lock.codes() > 1 << 27 { NEIGHBOURS } else { 5 * NEIGHBOURS };
    // The searcher itself counts a code of more than 32 moves as several.
    neighbours / lock.moves().count().min(32) as u64
}

/// What some work gives, and its time in nanoseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64() * 1e9)
}

fn try_timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let (result, time) = timed(work);
    result.map(|_| time)
}

fn median_time(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let began = Instant::now();
    let mut times = Vec::new();
    while times.is_empty() || began.elapsed() < STEP_TIME && times.len() < 1000 {
        times.push(measure()?);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}
