//! Takes the times.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::timings::{QueueTime, Timing, Timings};
use crate::{
    Answer, Code, Error, ErrorKind, Generator, Kernel, Layout, Limits, Method, Puzzle, Result,
    Searcher, Table, TableFile,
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

pub(super) struct Race<'a> {
    pub puzzle: &'a Puzzle,
    /// The targets that the queries go round, or none if those are random.
    pub targets: &'a [Code],
    pub queries: &'a [Code],
    /// Whether a slow method gets fewer queries, and gives up on one that takes too long.
    pub is_hurried: bool,
    pub generator: Generator,
    pub limits: &'a Limits,
}

impl Race<'_> {
    pub fn run(&self) -> Result<Timings> {
        let generate = self.time_building(&self.generator)?;
        let queue = self.time_queue()?;

        let folder = tempfile::tempdir();
        let folder = folder.map_err(|error| Error::io(std::env::temp_dir().as_path(), error))?;
        let path = folder.path().join("bench.lockbase");
        let save = median_time(|| self.generator.save([self.puzzle.clone()], &path))?;
        #[allow(unsafe_code)]
        // SAFETY: the file is in a private folder, and is not written again.
        let map = || unsafe { TableFile::map(&path) };
        let open = median_time(|| Ok(map()?.table()?.turns(self.queries[0])))?;
        let file = map()?;
        let table = file.table()?;

        let mut searches = Vec::new();
        for (name, method) in Method::NAMED {
            searches.push(self.time_search(name, method, &table)?);
        }
        Ok(Timings {
            lock: self.puzzle.lock().into(),
            deadends: self.puzzle.dead().count(),
            targets: self.targets.to_vec(),
            level_start: table.par().map(|_| table.start()),
            dead_queries: self.dead_queries(),
            generate,
            queue,
            save,
            open,
            bytes: file.as_bytes().len() as u64,
            layout: table.layout(),
            table: self.time_table(&table)?,
            searches,
        })
    }

    fn dead_queries(&self) -> usize {
        self.queries.iter().filter(|&&code| self.puzzle.is_deadend(code)).count()
    }

    fn time_building(&self, generator: &Generator) -> Result<f64> {
        median_time(|| generator.build([self.puzzle.clone()]))
    }

    fn time_queue(&self) -> Result<QueueTime> {
        if self.is_hurried && self.puzzle.lock().codes() > QUEUE_CODES {
            return Ok(QueueTime::Skipped);
        }
        let plain = self.generator.clone().kernel(Kernel::Queue).layout(Layout::Dense);
        match self.time_building(&plain) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(QueueTime::NoMemory),
            time => Ok(QueueTime::Nanoseconds(time?)),
        }
    }

    /// One lookup is too quick for the clock, so a sample is the mean of a run of them.
    fn time_table(&self, table: &Table<'_>) -> Result<Timing> {
        const RUN: usize = 1000;
        let mut timing = Timing::new("table");
        let mut stream = self.queries.iter().copied().cycle();
        for _ in 0..self.queries.len().div_ceil(RUN).max(200) {
            self.limits.poll()?;
            let run: Vec<Code> = stream.by_ref().take(RUN).collect();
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

    fn time_search(&self, name: &'static str, method: Method, table: &Table<'_>) -> Result<Timing> {
        let mut searcher = Searcher::new(self.puzzle).limits(self.limits.clone()).method(method);
        // With a table of its own, `auto` would not be a search.
        searcher.is_table_refused = true;
        if self.is_hurried {
            searcher = searcher.max_expanded(self.most_expanded());
        }
        let mut timing = Timing::new(name);
        let has_live_query = self.dead_queries() < self.queries.len();
        let began = Instant::now();
        for &code in self.queries {
            self.limits.poll()?;
            let (found, mut time) = timed(|| searcher.answer(code));
            let found = match found {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    timing.gave_up = Some(error);
                    break;
                }
                found => found?,
            };
            check_agrees(name, found, table, code)?;
            timing.queries += 1;
            timing.expanded += searcher.expanded();
            if DOUBTFUL.contains(&time) {
                let (again, second_time) = timed(|| searcher.answer(code));
                again?;
                time = time.min(second_time);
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

    /// A slow search may stop anywhere in its first round of the given targets. After that it stops
    /// only between rounds, so that each target counts the same.
    fn may_stop_after(&self, queries: usize) -> bool {
        let round = self.targets.len().max(1);
        self.is_hurried && (queries < round || queries.is_multiple_of(round))
    }

    fn most_expanded(&self) -> u64 {
        let lock = self.puzzle.lock();
        // A hashed neighbour costs several times one in an array.
        let neighbours = if lock.codes() > 1 << 27 { NEIGHBOURS } else { 5 * NEIGHBOURS };
        // The searcher itself counts a code of more than 32 moves as several.
        neighbours / lock.moves().count().min(32) as u64
    }
}

fn check_agrees(search: &str, found: Answer, table: &Table<'_>, code: Code) -> Result<()> {
    let stored = table.answer(code);
    ensure!(
        found == stored,
        Damaged,
        "{search} answers {} with {found:?}, and the table with {stored:?}",
        table.lock().format(code)
    );
    Ok(())
}

/// What some work gives, and its time in nanoseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64() * 1e9)
}

fn median_time<T>(mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let began = Instant::now();
    let mut times = Vec::new();
    while times.is_empty() || began.elapsed() < STEP_TIME && times.len() < 1000 {
        let (result, time) = timed(&mut work);
        result?;
        times.push(time);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}
