//! `lockbase bench`

use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use lockbase::{Code, ErrorKind, Generator, Kernel, Layout, Method, Puzzle, Table, TableFile};
use serde_json::{Value, json};

use crate::args::{self, Common, LayoutArg, PuzzleArgs};
use crate::commands::info::shape;
use crate::failure::Outcome;
use crate::progress::Bar;
use crate::terminal::{self, counted, grouped};

const QUERIES: usize = 10_000;
/// What each search method may take by default, and each of the other timings.
const SEARCH_TIME: Duration = Duration::from_millis(1000);
const STEP_TIME: Duration = Duration::from_millis(150);
/// By default a search gives up on a target after looking at this many neighbours.
const NEIGHBOURS: u64 = 30_000_000;
/// By default the queue is timed on locks up to this size.
const QUEUE_CODES: u64 = 20_000_000;
const MAX_RANDOM: u64 = 1 << 30;

/// Time a table against on-the-fly search, and find when it pays off
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase bench deadends.txt
  lockbase bench --wheels 6 --random-deadends 5%")]
pub struct Bench {
    /// A list of dead ends or a .toml puzzle; - is standard input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// Add this many random dead ends, or this share of the lock; never the start or a goal
    #[arg(long, value_name = "N|P%", value_parser = Amount::parse)]
    random_deadends: Option<Amount>,
    /// Give every method all N targets, however long that takes [default: 10000, or fewer for a slow method]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    queries: Option<u32>,
    /// The seed of the targets and the random dead ends
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How to store the cells
    #[arg(long, value_enum, default_value_t)]
    layout: LayoutArg,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy)]
enum Amount {
    Count(u64),
    Percent(f64),
}

impl Amount {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let amount = match text.strip_suffix('%') {
            Some(share) => {
                share.parse().ok().filter(|share| (0.0..=100.0).contains(share)).map(Self::Percent)
            }
            None => text.parse().ok().map(Self::Count),
        };
        amount.ok_or("expected a count such as 500, or a share up to 100%")
    }
}

/// One method's times for a query, in nanoseconds.
struct Timing {
    name: &'static str,
    queries: usize,
    samples: Vec<f64>,
    expanded: u64,
    gave_up: bool,
}

impl Timing {
    /// What many queries cost on average. A method that gave up has no such figure.
    fn mean(&self) -> Option<f64> {
        (!self.gave_up).then(|| self.samples.iter().sum::<f64>() / self.samples.len() as f64)
    }

    fn percentile(&self, percent: usize) -> Option<f64> {
        self.mean().map(|_| self.samples[(self.samples.len() - 1) * percent / 100])
    }

    fn mean_expanded(&self) -> Option<f64> {
        self.mean().map(|_| self.expanded as f64 / self.queries as f64)
    }
}

struct Results {
    generate: f64,
    queue: Option<f64>,
    save: f64,
    open: f64,
    bytes: u64,
    layout: Layout,
    table: Timing,
    searches: Vec<Timing>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Outcome {
        let reader = self.puzzle.reader(common);
        let mut puzzle = args::one_entry(&reader, self.input.as_slice(), "bench")?.puzzle;
        let bar = Bar::new(common, "timing");
        let mut random = fastrand::Rng::with_seed(self.seed);
        if let Some(amount) = self.random_deadends {
            puzzle = add_random(puzzle, amount, &mut random)?;
        }
        let count = self.queries.map_or(QUERIES, |count| count as usize);
        let targets: Vec<Code> =
            (0..count).map(|_| Code(random.u64(..puzzle.lock().codes()))).collect();
        let results = measure(
            common,
            &common.generator(self.layout),
            &puzzle,
            &targets,
            self.queries.is_none(),
        )?;
        drop(bar);

        for search in &results.searches {
            let (name, queries) = (search.name, grouped(search.queries as u64));
            if search.gave_up {
                common.note(format_args!(
                    "{name} gave up on target {}: it takes too long or too much memory",
                    search.queries + 1
                ));
            } else if search.queries < count {
                common.note(format_args!(
                    "{name} is slow, so it got fewer queries: the first {queries}"
                ));
            }
        }
        match common.json {
            true => terminal::print_json(&results.to_json(&puzzle)),
            false => terminal::print(|out| results.print(out, &puzzle)),
        }
    }
}

/// Draws until the puzzle has that many more dead ends.
fn add_random(mut puzzle: Puzzle, amount: Amount, random: &mut fastrand::Rng) -> Outcome<Puzzle> {
    let codes = puzzle.lock().codes();
    let more = match amount {
        Amount::Count(count) => count,
        Amount::Percent(share) => (codes as f64 * share / 100.0).round() as u64,
    };
    let mut spared: Vec<Code> = puzzle.get_goals().chain([puzzle.get_start()]).collect();
    spared.sort_unstable();
    let count = |puzzle: &Puzzle| puzzle.get_deadends().count() as u64;
    let (before, room) = (count(&puzzle), codes.saturating_sub(spared.len() as u64));
    let room = room.saturating_sub(before).min(MAX_RANDOM);
    if more > room {
        return Err(format!(
            "--random-deadends: there is room for {}, not {}",
            grouped(room),
            grouped(more)
        )
        .into());
    }
    while let missing @ 1.. = before + more - count(&puzzle) {
        let drawn = std::iter::repeat_with(|| Code(random.u64(..codes)));
        let drawn = drawn.filter(|code| spared.binary_search(code).is_err());
        puzzle = puzzle.deadend_codes(drawn.take(missing as usize))?;
    }
    Ok(puzzle)
}

fn measure(
    common: &Common,
    generator: &Generator,
    puzzle: &Puzzle,
    targets: &[Code],
    hurry: bool,
) -> Outcome<Results> {
    let build = |generator: &Generator| median_time(|| generator.build([puzzle.clone()]));
    let generate = build(generator)?;
    let plain = generator.clone().kernel(Kernel::Queue).layout(Layout::Dense);
    let queue = match !hurry || puzzle.lock().codes() <= QUEUE_CODES {
        true => within_limits(build(&plain))?,
        false => None,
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

fn within_limits<T>(result: lockbase::Result<T>) -> lockbase::Result<Option<T>> {
    result
        .map(Some)
        .or_else(|error| if error.kind() == ErrorKind::Limit { Ok(None) } else { Err(error) })
}

fn nanoseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e9
}

fn median_time<T>(mut work: impl FnMut() -> lockbase::Result<T>) -> lockbase::Result<f64> {
    let (began, mut times) = (Instant::now(), Vec::new());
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
        stream.by_ref().take(RUN).for_each(|&code| _ = black_box(table.turns(code)));
        nanoseconds(start) / RUN as f64
    };
    let mut samples: Vec<f64> = (0..targets.len().div_ceil(RUN).max(200)).map(sample).collect();
    samples.sort_by(f64::total_cmp);
    Timing { name: "table", queries: targets.len(), samples, expanded: 0, gave_up: false }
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
    let mut timing = Timing { name, queries: 0, samples: Vec::new(), expanded: 0, gave_up: false };
    let began = Instant::now();
    for &code in targets {
        let start = Instant::now();
        let Some(found) = within_limits(searcher.answer(code))? else {
            timing.gave_up = true;
            break;
        };
        timing.samples.push(nanoseconds(start));
        (timing.queries, timing.expanded) =
            (timing.queries + 1, timing.expanded + searcher.expanded());
        if found != table.answer(code) {
            let (code, stored) = (lock.format(code), table.answer(code));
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

impl Results {
    fn best_search(&self) -> Option<(&'static str, f64)> {
        let means = self.searches.iter().filter_map(|search| Some((search.name, search.mean()?)));
        means.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How many queries repay a cost. `None` if they never do.
    fn repay(&self, cost: f64) -> Option<u64> {
        let Some((_, best)) = self.best_search() else { return Some(1) };
        let saved = best - self.table.mean()?;
        (saved > 0.0).then(|| (cost / saved).ceil() as u64)
    }

    /// Saving includes generating.
    fn break_even(&self) -> Option<u64> {
        self.repay(self.save + self.open)
    }

    fn timings(&self) -> impl Iterator<Item = &Timing> {
        [&self.table].into_iter().chain(&self.searches)
    }

    fn speed_up(&self, timing: &Timing) -> Option<f64> {
        Some(timing.mean()? / self.table.mean()?)
    }

    fn to_json(&self, puzzle: &Puzzle) -> Value {
        let method = |timing: &Timing| {
            json!({
                "name": timing.name,
                "ns_per_query": timing.mean(),
                "queries": timing.queries,
                "median_ns": timing.percentile(50),
                "p10_ns": timing.percentile(10),
                "p90_ns": timing.percentile(90),
                "expanded": timing.mean_expanded(),
                "table_speed_up": self.speed_up(timing),
                "gave_up": timing.gave_up,
            })
        };
        json!({
            "codes": puzzle.lock().codes(),
            "deadends": puzzle.get_deadends().count(),
            "layout": crate::commands::info::layout(self.layout),
            "methods": self.timings().map(method).collect::<Vec<_>>(),
            "generate_ns": self.generate,
            "queue_bfs_ns": self.queue,
            "save_ns": self.save,
            "open_ns": self.open,
            "file_bytes": self.bytes,
            "best_search": self.best_search().map(|best| best.0),
            "break_even_queries": self.break_even(),
            "break_even_in_memory_queries": self.repay(self.generate),
        })
    }

    fn print(&self, out: &mut dyn Write, puzzle: &Puzzle) -> Outcome {
        let dead = counted(puzzle.get_deadends().count() as u64, "dead end");
        let (layout, bytes) =
            (crate::commands::info::layout(self.layout), counted(self.bytes, "byte"));
        writeln!(out, "{}, {dead}; {layout} file of {bytes}", shape(puzzle.lock()))?;
        let queue = self.queue.map_or("not timed on a lock this large".into(), duration);
        writeln!(out, "generate in memory {} (plain queue BFS: {queue})", duration(self.generate))?;
        writeln!(out, "generate and save {}, open {}\n", duration(self.save), duration(self.open))?;

        let mut rows = vec![
            ["method", "queries", "mean", "median", "10% to 90%", "expanded", "table speed-up"]
                .map(String::from),
        ];
        for timing in self.timings() {
            let time = |time: Option<f64>| time.map_or("-".into(), duration);
            let whole = |number: Option<f64>, unit| {
                number.map_or("-".into(), |n| format!("{}{unit}", grouped(n.round() as u64)))
            };
            rows.push([
                timing.name.into(),
                if timing.gave_up { "gave up".into() } else { grouped(timing.queries as u64) },
                time(timing.mean()),
                time(timing.percentile(50)),
                format!("{} to {}", time(timing.percentile(10)), time(timing.percentile(90))),
                whole(timing.mean_expanded(), ""),
                whole(self.speed_up(timing), "x"),
            ]);
        }
        terminal::columns(out, &rows)?;

        let after = |queries: Option<u64>| {
            queries.map_or("never".into(), |count| format!("after {} queries", grouped(count)))
        };
        match self.best_search() {
            Some((best, _)) => writeln!(
                out,
                "\nAll answers agree. Break-even against {best}, the best search: {} with a file, {} in memory.",
                after(self.break_even()),
                after(self.repay(self.generate))
            )?,
            None => writeln!(out, "\nNo search finished, so the table pays off at once.")?,
        }
        Ok(())
    }
}

fn duration(nanoseconds: f64) -> String {
    let (number, unit) = match nanoseconds {
        ..1e3 => (nanoseconds, "ns"),
        ..1e6 => (nanoseconds / 1e3, "us"),
        ..1e9 => (nanoseconds / 1e6, "ms"),
        _ => (nanoseconds / 1e9, "s"),
    };
    format!("{number:.*} {unit}", usize::from(number < 100.0))
}
