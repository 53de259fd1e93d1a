//! Times a table against search and against a user's own solvers, on one puzzle or on many cases.
//!
//! `race` lists the queries, `solver` checks and times a user's solver, and `measure` times the
//! built-in methods. `timings` derives the statistics, which `report` and `chart` display. `cases`
//! generates tests for a solver.

#![allow(clippy::missing_errors_doc, reason = "what lacks that section is internal")]

mod cases;
mod chart;
mod measure;
mod race;
mod report;
mod solver;
mod timings;

pub use cases::make_cases;
pub use race::Race;
pub use solver::{Reply, WrongAnswer};
pub use timings::Timings;

use crate::design::Amount;
use crate::input::Entry;
use crate::{Code, Generator, Layout, Limits, Location, Puzzle, Result};

/// A benchmark that times a table and each search method on the same targets, and checks that their
/// answers agree.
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
    cases: Vec<Entry>,
    queries: Option<usize>,
    random_deadends: Option<Amount>,
    seed: u64,
    generator: Generator,
    limits: Limits,
}

impl Bench {
    /// Creates a benchmark with 10,000 random targets. A slow search gets fewer targets, and gives
    /// up on a target that takes too long.
    pub fn new(puzzle: Puzzle) -> Self {
        let location = Location::named(puzzle.get_name());
        let case = Entry { puzzle, targets: vec![], expected: vec![], location, has_start: false };
        Self::of_cases([case])
    }

    /// Creates a benchmark from test cases, as a [`Reader`](crate::input::Reader) returns them.
    /// With several cases, the table's time includes generating a table for each one.
    pub fn of_cases(cases: impl IntoIterator<Item = Entry>) -> Self {
        Self {
            cases: cases.into_iter().collect(),
            queries: None,
            random_deadends: None,
            seed: 0,
            generator: Generator::new(),
            limits: Limits::new(),
        }
    }

    /// Sets the targets, which are queried repeatedly in order. By default the targets are random.
    pub fn targets(mut self, targets: impl IntoIterator<Item = Code>) -> Self {
        let targets = Vec::from_iter(targets);
        for case in &mut self.cases {
            case.targets.clone_from(&targets);
            case.expected.clear();
        }
        self
    }

    /// Sets the number of queries for every method, however slow. With several cases, the number is
    /// rounded up so that each case is queried equally often.
    pub fn queries(self, count: usize) -> Self {
        Self { queries: Some(count), ..self }
    }

    /// Adds this many random dead ends. They are never the start, a goal or a target that was given.
    pub fn random_deadends(self, count: u64) -> Self {
        self.random_amount(Amount::Count(count))
    }

    /// Like `random_deadends`, but it can be a share of each case's lock.
    #[doc(hidden)]
    pub fn random_amount(self, amount: Amount) -> Self {
        Self { random_deadends: Some(amount), ..self }
    }

    /// Sets the random seed for dead ends and targets.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Forces the table's layout. The benchmark fails if the puzzle does not suit that layout.
    pub fn layout(self, layout: Layout) -> Self {
        Self { generator: self.generator.layout(layout), ..self }
    }

    /// Sets the memory limit and the cancellation flag.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Runs the benchmark. It writes a file in the temporary folder, and removes it afterward.
    ///
    /// # Errors
    ///
    /// `Invalid` for zero queries, a target outside the lock, too many random dead ends, or one of
    /// several cases that has no target. Also the errors of [`Generator::save`]. A search that
    /// reaches a limit is not an error, and is reported in the timings.
    pub fn run(&self) -> Result<Timings> {
        Race::new(self.clone())?.run()
    }
}
