//! Times a table against search on one puzzle.
//!
//! `measure` takes the times, `timings` derives figures from them, and `report` and `chart` show
//! those.

mod cases;
mod chart;
mod measure;
mod report;
mod timings;

pub use cases::Cases;
pub use timings::Timings;

use crate::{Code, Generator, Layout, Limits, Location, Puzzle, Result};
use measure::Race;

/// About this many queries are timed by default.
const QUERIES: usize = 10_000;
/// Each query takes a code, and a sample for each search.
const QUERY_BYTES: u64 = 40;

/// Times a table and each search on the same targets, and checks that their answers agree.
///
/// ```
/// use lockbase::{Bench, Code, Puzzle};
///
/// let puzzle = Puzzle::classic().deadends(["0201", "0101", "0102", "1212", "2002"])?;
/// let timings = Bench::new(puzzle).targets([Code(202)]).queries(10).run()?;
/// println!("{timings}");
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bench {
    puzzle: Puzzle,
    targets: Vec<Code>,
    queries: Option<usize>,
    random_deadends: Option<u64>,
    seed: u64,
    generator: Generator,
    limits: Limits,
}

impl Bench {
    /// A benchmark on 10,000 random targets. A slow search gets only the first of them, and gives
    /// up on a target that takes too long.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            targets: Vec::new(),
            queries: None,
            random_deadends: None,
            seed: 0,
            generator: Generator::new(),
            limits: Limits::new(),
        }
    }

    /// Asks for these targets in turn, over and over. With none, they are drawn at random.
    pub fn targets(self, targets: impl IntoIterator<Item = Code>) -> Self {
        Self { targets: targets.into_iter().collect(), ..self }
    }

    /// Gives every method this many queries, however long that takes.
    pub fn queries(self, count: usize) -> Self {
        Self { queries: Some(count), ..self }
    }

    /// Adds this many random dead ends. They are never the start, a goal or a target that was given.
    pub fn random_deadends(self, count: u64) -> Self {
        Self { random_deadends: Some(count), ..self }
    }

    /// The same seed draws the same dead ends and targets.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stores the table in this layout, or fails.
    pub fn layout(self, layout: Layout) -> Self {
        Self { generator: self.generator.layout(layout), ..self }
    }

    /// Works within these limits, which can also cancel it.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Takes the times. A file is written and removed in the temporary folder.
    ///
    /// # Errors
    ///
    /// `Invalid` for no queries, a target outside the lock or too many random dead ends. Otherwise
    /// as [`Generator::save`]. A search that meets a limit is no error: the timings say so.
    pub fn run(&self) -> Result<Timings> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut puzzle = self.puzzle.clone();
        for &target in &self.targets {
            puzzle.lock().check(target)?;
        }
        if let Some(count) = self.random_deadends {
            let drawn = puzzle.random_deadends_sparing(&self.targets, count, random.u64(..));
            puzzle = drawn.map_err(|error| error.at(Location::setting("random_deadends")))?;
        }

        let round = self.targets.len().max(1);
        let count = self.queries.unwrap_or(QUERIES.next_multiple_of(round));
        ensure!(count > 0, Invalid, "a benchmark needs at least one query");
        let bytes = QUERY_BYTES.saturating_mul(count as u64);
        let _claim = self.limits.claim(bytes, format_args!("timing {count} queries"))?;
        let queries: Vec<Code> = if self.targets.is_empty() {
            (0..count).map(|_| Code(random.u64(..puzzle.lock().codes()))).collect()
        } else {
            self.targets.iter().copied().cycle().take(count).collect()
        };

        let race = Race {
            puzzle: &puzzle,
            targets: &self.targets,
            queries: &queries,
            is_hurried: self.queries.is_none(),
            generator: self.generator.clone().limits(self.limits.clone()),
            limits: &self.limits,
        };
        race.run()
    }
}
