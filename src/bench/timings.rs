//! The measured times and the statistics derived from them, all in nanoseconds.

use crate::prose::grouped;
use crate::{Code, Error, Layout, LockBuf};

/// The results of a [`Bench`](crate::Bench). `Display` prints them as a report.
#[derive(Clone, Debug)]
pub struct Timings {
    /// The lock, the dead ends and the figures from `open` to `layout` are those of the largest case.
    pub(super) lock: LockBuf,
    pub(super) deadends: u64,
    pub(super) cases: usize,
    /// It is empty if the queries were random, or if there are several cases.
    pub(super) targets: Vec<Code>,
    pub(super) notes: Vec<String>,
    pub(super) generate: f64,
    /// What the plain queue BFS takes for the whole table, or why it was not timed.
    pub(super) queue: Result<f64, &'static str>,
    /// This includes generating.
    pub(super) save: f64,
    pub(super) open: f64,
    pub(super) lookup: f64,
    pub(super) bytes: u64,
    pub(super) layout: Layout,
    /// With several cases, this includes generating.
    pub(super) table: Timing,
    /// The built-in searches, and then the user's solvers.
    pub(super) searches: Vec<Timing>,
}

/// One method's times for a query.
#[derive(Clone, Debug, Default)]
pub(super) struct Timing {
    pub name: String,
    pub queries: usize,
    /// What all the queries took together.
    pub total: f64,
    /// With several cases: how much of the total went into setting up, and how often that was done.
    pub setup: f64,
    pub setups: usize,
    /// In ascending order. A search's leave out the dead ends, which take no search, and in a maze
    /// would be the median. They stay in if there is nothing else.
    pub samples: Vec<f64>,
    pub expanded: u64,
    /// The limit that stopped it, if one did. It then has no figures.
    pub gave_up: Option<Error>,
    /// The start-up of a user's solver. A solver is timed on whole runs, and so has no samples.
    pub start_up: Option<f64>,
}

impl Timing {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn mean(&self) -> Option<f64> {
        self.gave_up.is_none().then(|| self.total / self.queries as f64)
    }

    /// What one case costs once, and then for each query.
    pub fn costs(&self) -> Option<(f64, f64)> {
        let each = self.mean()? - self.setup / self.queries as f64;
        Some((self.setup / self.setups.max(1) as f64, each))
    }

    pub fn median(&self) -> Option<f64> {
        self.percentile(50)
    }

    pub fn percentile(&self, percent: usize) -> Option<f64> {
        let last = self.samples.len().checked_sub(1)?;
        self.gave_up.is_none().then(|| self.samples[last * percent / 100])
    }

    pub fn mean_expanded(&self) -> Option<f64> {
        let is_known = self.gave_up.is_none() && self.start_up.is_none();
        is_known.then(|| self.expanded as f64 / self.queries as f64)
    }
}

impl Timings {
    /// Returns caveats about the results, such as that a slow method got fewer queries.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        let all = self.table.queries;
        for search in self.methods() {
            let name = &search.name;
            if let Some(why) = &search.gave_up {
                let query = search.queries + 1;
                notes.push(format!("{name} stopped at query {query}: {}", why.message()));
            } else if search.queries < all && self.cases == 1 {
                let queries = grouped(search.queries as u64);
                let got =
                    if search.start_up.is_some() { "was checked and timed on" } else { "got" };
                notes.push(format!(
                    "{name} is slow, so it {got} fewer queries: the first {queries}"
                ));
            }
        }
        notes
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = &Timing> {
        [&self.table].into_iter().chain(&self.searches)
    }

    /// The search or solver that takes the least for each further query.
    pub(super) fn best_search(&self) -> Option<&Timing> {
        let finished = self.searches.iter().filter_map(|search| Some((search, search.costs()?.1)));
        finished.min_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }

    /// What a table in a file costs before its first query.
    pub(super) fn file_cost(&self) -> f64 {
        self.save + self.open
    }

    /// How many queries on one puzzle repay a cost, against a rival. `None` if they never do.
    pub(super) fn break_even(&self, cost: f64, rival: Option<&Timing>) -> Option<u64> {
        let Some((setup, each)) = rival.and_then(Timing::costs) else { return Some(1) };
        let saved = each - self.lookup;
        (saved > 0.0).then(|| ((cost - setup) / saved).ceil().max(1.0) as u64)
    }

    /// This compares medians, which a busy machine moves far less than means. But a solver has only a
    /// mean, and a median of several cases would hide the hard ones.
    pub(super) fn speed_up(&self, timing: &Timing) -> Option<f64> {
        let is_by_mean = timing.start_up.is_some() || self.cases > 1;
        let figure = if is_by_mean { Timing::mean } else { Timing::median };
        Some(figure(timing)? / figure(&self.table)?)
    }
}
