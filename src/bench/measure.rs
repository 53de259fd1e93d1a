//! Times a table and each search on the same targets, checking that they agree.

use std::hint::black_box;
use std::time::{Duration, Instant};

use lockbase::{Code, ErrorKind, Generator, Kernel, Layout, Method, Puzzle, Table, TableFile};

use crate::args::Common;
use crate::failure::Outcome;

/// What each search method may take by default, and each of the other timings.
const SEARCH_TIME: Duration = Duration::from_millis(1000);
const STEP_TIME: Duration = Duration::from_millis(150);
/// By default a search gives up on a target after looking at this many neighbours.
const NEIGHBOURS: u64 = 30_000_000;
/// By default the queue is timed on locks up to this size.
const QUEUE_CODES: u64 = 20_000_000;

/// One method's times for a query, in nanoseconds.
pub struct Timing {
    pub name: &'static str,
    pub queries: usize,
    pub samples: Vec<f64>,
    pub expanded: u64,
    /// The limit that stopped it, if one did.
    pub gave_up: Option<lockbase::Error>,
}

impl Timing {
    /// What many queries cost on average. A method that gave up has no such figure.
    pub fn mean(&self) -> Option<f64> {
        self.gave_up.is_none().then(|| self.samples.iter().sum::<f64>() / self.samples.len() as f64)
    }

    pub fn percentile(&self, percent: usize) -> Option<f64> {
        self.mean().map(|_| self.samples[(self.samples.len() - 1) * percent / 100])
    }

    pub fn mean_expanded(&self) -> Option<f64> {
        self.mean().map(|_| self.expanded as f64 / self.queries as f64)
    }
}

/// What the plain queue BFS takes for the whole table.
pub enum QueueTime {
    Nanoseconds(f64),
    /// It would have taken too long.
    Skipped,
    NoMemory,
}

/// All times are in nanoseconds.
pub struct Results {
    pub generate: f64,
    pub queue: QueueTime,
    pub save: f64,
    pub open: f64,
    pub bytes: u64,
    pub layout: Layout,
    pub table: Timing,
    pub searches: Vec<Timing>,
}

impl Results {
    pub fn best_search(&self) -> Option<(&'static str, f64)> {
        // `auto` builds the table when that pays, so it is no rival to one.
        let means = self
            .searches
            .iter()
            .filter(|search| search.name != "auto")
            .filter_map(|search| Some((search.name, search.mean()?)));
        means.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How many queries repay a cost. `None` if they never do.
    pub fn repay(&self, cost: f64) -> Option<u64> {
        let Some((_, best)) = self.best_search() else { return Some(1) };
        let saved = best - self.table.mean()?;
        (saved > 0.0).then(|| (cost / saved).ceil() as u64)
    }

    /// Saving includes generating.
    pub fn break_even(&self) -> Option<u64> {
        self.repay(self.save + self.open)
    }

    pub fn timings(&self) -> impl Iterator<Item = &Timing> {
        [&self.table].into_iter().chain(&self.searches)
    }

    pub fn speed_up(&self, timing: &Timing) -> Option<f64> {
        Some(timing.mean()? / self.table.mean()?)
    }
}

/// With `hurry`, a slow method gets fewer targets, and gives up on a target that takes too long.
pub fn measure(
    common: &Common,
    generator: &Generator,
    puzzle: &Puzzle,
    targets: &[Code],
    hurry: bool,
) -> Outcome<Results> {
    let build = |generator: &Generator| median_time(|| generator.build([puzzle.clone()]));
    let generate = build(generator)?;
    let plain = generator.clone().kernel(Kernel::Queue).layout(Layout::Dense);
    let queue = if hurry && puzzle.lock().codes() > QUEUE_CODES {
        QueueTime::Skipped
    } else {
        match build(&plain) {
            Err(error) if error.kind() == ErrorKind::Limit => QueueTime::NoMemory,
            time => QueueTime::Nanoseconds(time?),
        }
    };

    let folder =
        tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    let path = folder.path().join("bench.lockbase");
    let save = median_time(|| generator.save([puzzle.clone()], &path))?;
    // SAFETY: the file is in a private folder, and is not written again.
    let map = || unsafe { TableFile::map(&path) };
    let open = median_time(|| Ok(map()?.table()?.turns(targets[0])))?;
    let file = map()?;
    let table = file.table()?;

    let methods = [
        ("bfs", Method::Bfs),
        ("bidirectional", Method::Bidirectional),
        ("astar", Method::AStar),
        ("auto", Method::Auto),
    ];
    let searches = methods
        .map(|(name, method)| time_search(common, name, method, puzzle, &table, targets, hurry));
    Ok(Results {
        generate,
        queue,
        save,
        open,
        bytes: file.as_bytes().len() as u64,
        layout: table.layout(),
        table: time_table(&table, targets),
        searches: searches.into_iter().collect::<Outcome<_>>()?,
    })
}

fn nanoseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e9
}

fn median_time<T>(mut work: impl FnMut() -> lockbase::Result<T>) -> lockbase::Result<f64> {
    let began = Instant::now();
    let mut times = Vec::new();
    while times.is_empty() || began.elapsed() < STEP_TIME && times.len() < 1000 {
        let start = Instant::now();
        let result = black_box(work()?);
        times.push(nanoseconds(start));
        drop(result);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// One lookup is too quick for the clock, so a sample is the mean of a run of them.
fn time_table(table: &Table<'_>, targets: &[Code]) -> Timing {
    const RUN: usize = 1000;
    let mut stream = targets.iter().cycle();
    let sample = |_| {
        let start = Instant::now();
        for &code in stream.by_ref().take(RUN) {
            black_box(table.turns(code));
        }
        nanoseconds(start) / RUN as f64
    };
    let mut samples: Vec<f64> = (0..targets.len().div_ceil(RUN).max(200)).map(sample).collect();
    samples.sort_by(f64::total_cmp);
    Timing { name: "table", queries: targets.len(), samples, expanded: 0, gave_up: None }
}

fn time_search(
    common: &Common,
    name: &'static str,
    method: Method,
    puzzle: &Puzzle,
    table: &Table<'_>,
    targets: &[Code],
    hurry: bool,
) -> Outcome<Timing> {
    let lock = puzzle.lock();
    // A hashed neighbour costs several times one in an array.
    let neighbours = if lock.codes() > 1 << 27 { NEIGHBOURS } else { 5 * NEIGHBOURS };
    let most = if hurry { neighbours / lock.moves().count() as u64 } else { u64::MAX };
    let mut searcher = common.searcher(puzzle).method(method).max_expanded(most);
    let mut timing = Timing { name, queries: 0, samples: Vec::new(), expanded: 0, gave_up: None };
    let began = Instant::now();
    for &code in targets {
        let start = Instant::now();
        let found = match searcher.answer(code) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                timing.gave_up = Some(error);
                break;
            }
            found => found?,
        };
        timing.samples.push(nanoseconds(start));
        timing.queries += 1;
        timing.expanded += searcher.expanded();
        let stored = table.answer(code);
        if found != stored {
            let code = lock.format(code);
            return Err(format!(
                "{name} answers {code} with {found:?}, and the table with {stored:?}"
            )
            .into());
        }
        if hurry && began.elapsed() > SEARCH_TIME {
            break;
        }
    }
    timing.samples.sort_by(f64::total_cmp);
    Ok(timing)
}
