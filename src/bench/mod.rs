//! Times a table against search and against a user's own solvers, on one puzzle or on many cases.
//!
//! `race` lists the queries, `solver` checks and times a solver on them, and `measure` takes the other
//! times. `timings` derives figures, which `report` and `chart` show. `cases` makes tests for a solver.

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
    cases: Vec<Entry>,
    queries: Option<usize>,
    random_deadends: Option<Amount>,
    seed: u64,
    generator: Generator,
    limits: Limits,
}

impl Bench {
    /// A benchmark on 10,000 random targets. A slow search gets only the first of them, and gives
    /// up on a target that takes too long.
    pub fn new(puzzle: Puzzle) -> Self {
        let location = Location::named(puzzle.get_name());
        let case = Entry { puzzle, targets: vec![], expected: vec![], location, has_start: false };
        Self::of_cases([case])
    }

    /// A benchmark on the targets of some cases, as a [`Reader`](crate::input::Reader) returns them.
    /// If there are several cases, each one is charged with generating its own table.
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

    /// Asks for these targets in turn, over and over. With none, they are drawn at random.
    pub fn targets(mut self, targets: impl IntoIterator<Item = Code>) -> Self {
        let targets = Vec::from_iter(targets);
        for case in &mut self.cases {
            case.targets.clone_from(&targets);
            case.expected.clear();
        }
        self
    }

    /// Gives every method this many queries, however long that takes. Several cases are always
    /// asked equally often, so for those the count is rounded up.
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
    /// `Invalid` for no queries, a target outside the lock, too many random dead ends, or a case among
    /// several that has no target. Otherwise as [`Generator::save`]. A search that meets a limit is no
    /// error: the timings say so.
    pub fn run(&self) -> Result<Timings> {
        Race::new(self.clone())?.run()
    }
}
