//! The times that were taken, and the figures that follow from them. All are in nanoseconds.

use crate::prose::grouped;
use crate::{Code, Error, Layout, LockBuf};

/// What a [`Bench`](crate::Bench) measured. It shows as a report for people.
#[derive(Clone, Debug)]
pub struct Timings {
    pub(super) lock: LockBuf,
    pub(super) deadends: u64,
    /// It is empty if the queries were random.
    pub(super) targets: Vec<Code>,
    /// The start, if the puzzle has goals.
    pub(super) level_start: Option<Code>,
    /// How many queries were about a dead end.
    pub(super) dead_queries: usize,
    pub(super) generate: f64,
    pub(super) queue: QueueTime,
    /// This includes generating.
    pub(super) save: f64,
    pub(super) open: f64,
    pub(super) bytes: u64,
    pub(super) layout: Layout,
    pub(super) table: Timing,
    pub(super) searches: Vec<Timing>,
}

/// What the plain queue BFS takes for the whole table.
#[derive(Clone, Copy, Debug)]
pub(super) enum QueueTime {
    Nanoseconds(f64),
    /// It would have taken too long.
    Skipped,
    NoMemory,
}

/// One method's times for a query.
#[derive(Clone, Debug, Default)]
pub(super) struct Timing {
    pub name: &'static str,
    pub queries: usize,
    /// What all the queries took together.
    pub total: f64,
    /// In ascending order. A search's leave out the dead ends, which take no search, and in a maze
    /// would be the median. They stay in if there is nothing else.
    pub samples: Vec<f64>,
    pub expanded: u64,
    /// The limit that stopped it, if one did. It then has no figures.
    pub gave_up: Option<Error>,
}

impl Timing {
    pub fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn mean(&self) -> Option<f64> {
        self.gave_up.is_none().then(|| self.total / self.queries as f64)
    }

    pub fn median(&self) -> Option<f64> {
        self.percentile(50)
    }

    pub fn percentile(&self, percent: usize) -> Option<f64> {
        let last = self.samples.len().checked_sub(1)?;
        self.gave_up.is_none().then(|| self.samples[last * percent / 100])
    }

    pub fn mean_expanded(&self) -> Option<f64> {
        self.gave_up.is_none().then(|| self.expanded as f64 / self.queries as f64)
    }
}

impl Timings {
    /// What a reader of the figures should know, such as that a method got fewer queries.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let all = self.table.queries;
        if all < self.targets.len() {
            notes.push(format!(
                "there are more targets than queries, so only the first {all} count"
            ));
        }
        if let (Some(start), []) = (self.level_start, &self.targets[..]) {
            let start = self.lock.as_lock().format(start);
            notes.push(format!(
                "the targets are random; to time this level, make its start {start} the target"
            ));
        }
        if self.dead_queries == all {
            notes.push("all the targets are dead ends, which take no search".into());
        } else if self.dead_queries > all / 4 {
            let dead = grouped(self.dead_queries as u64);
            let why = "they count in the means and in the codes expanded, but not in the medians";
            notes.push(format!("{dead} of the queries are dead ends, which take no search: {why}"));
        }
        for search in &self.searches {
            let name = search.name;
            if let Some(why) = &search.gave_up {
                let query = search.queries + 1;
                notes.push(format!("{name} stopped at query {query}: {}", why.message()));
            } else if search.queries < all {
                let queries = grouped(search.queries as u64);
                notes.push(format!("{name} is slow, so it got fewer queries: the first {queries}"));
            }
        }
        notes
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = &Timing> {
        [&self.table].into_iter().chain(&self.searches)
    }

    /// The searches that finished, with their mean times.
    pub(super) fn rivals(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.searches.iter().filter_map(|search| Some((search.name, search.mean()?)))
    }

    pub(super) fn best_search(&self) -> Option<(&'static str, f64)> {
        self.rivals().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The mean time of a lookup in the table.
    pub(super) fn lookup(&self) -> f64 {
        self.table.mean().expect("a table never gives up")
    }

    /// What a table in a file costs before its first query.
    pub(super) fn file_cost(&self) -> f64 {
        self.save + self.open
    }

    /// How many queries repay a cost. `None` if they never do.
    pub(super) fn break_even(&self, cost: f64) -> Option<u64> {
        let Some((_, best)) = self.best_search() else { return Some(1) };
        let saved = best - self.lookup();
        (saved > 0.0).then(|| (cost / saved).ceil() as u64)
    }

    /// This compares medians, which a busy machine moves far less than means.
    pub(super) fn speed_up(&self, timing: &Timing) -> Option<f64> {
        Some(timing.median()? / self.table.median()?)
    }
}
