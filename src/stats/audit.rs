//! What a designer should know of a level: whether it can be won, and whether it can be lost.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::UNREACHABLE;
use crate::limits::Claim;
use crate::table::Scan;
use crate::{
    Code, ErrorKind, Flaw, Generator, Limits, Result, Route, SharedFile, Summary, Table, threads,
};

/// The search for the fewest runs gives up after this many codes, which take about a second.
const MOST_VISITED: u64 = 1 << 20;

/// The figures of one set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Its histogram and hardest codes.
    pub summary: Summary,
    /// For a level, which is a set with goals, how it plays from the start.
    pub audit: Option<Audit>,
}

/// How a level plays from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How many shortest routes win it. `None` if they are 2^128 or more.
    pub routes: Option<u128>,
    /// The fewest runs of a shortest route. `None` if there is no route, or if finding them would
    /// go through more than about a million codes or past the limit on memory.
    pub runs: Option<u32>,
    /// How many codes a player can reach before winning, and never win from.
    pub stuck: u64,
    /// A shortest way to such a code.
    pub trap: Option<Route>,
}

impl Table<'_> {
    /// The table's summary and, if it has goals, its audit.
    ///
    /// # Errors
    ///
    /// As [`summary`](Self::summary), and `Limit` if counting the routes needs too much memory.
    /// Finding stuck codes may take a second table, so also as [`Generator::build`].
    pub fn stats(&self, limits: &Limits) -> Result<Stats> {
        Ok(Stats { summary: self.summary_within(limits)?, audit: self.audit(limits)? })
    }

    /// What makes this set unfit to ship as a level, if anything does: a [`flaw`](Self::flaw), no
    /// goal, or unless `allow_stuck`, a code that a player can reach and never win from.
    ///
    /// ```
    /// use lockbase::{Flaw, Limits};
    ///
    /// let file = lockbase::builtin("classic")?;
    /// assert_eq!(file.table()?.level_flaw(false, &Limits::new())?, Some(Flaw::NoGoal));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With one-way moves, finding stuck codes takes a second table, so as [`Generator::build`].
    pub fn level_flaw(&self, allow_stuck: bool, limits: &Limits) -> Result<Option<Flaw>> {
        if !self.setup.has_goals() {
            return Ok(Some(Flaw::NoGoal));
        }
        let flaw = self.flaw();
        if flaw.is_some() || allow_stuck {
            return Ok(flaw);
        }
        let (stuck, _) = self.stuck(limits)?;
        Ok((stuck > 0).then_some(Flaw::Stuck))
    }

    fn audit(&self, limits: &Limits) -> Result<Option<Audit>> {
        if !self.setup.has_goals() {
            return Ok(None);
        }
        let routes = self.route_count(self.start(), limits, &|_| Ok(()))?.exact();
        let runs = self.fewest_runs(limits)?;
        let (stuck, trap) = self.stuck(limits)?;
        Ok(Some(Audit { routes, runs, stuck, trap }))
    }

    fn fewest_runs(&self, limits: &Limits) -> Result<Option<u32>> {
        let Some(turns) = self.turns(self.start()) else { return Ok(None) };
        let report = &|visited| {
            ensure!(visited <= MOST_VISITED, Limit, "the simplest route is too hard to find");
            Ok(())
        };
        match self.simplest_reporting(self.start(), turns, limits, report) {
            Ok(route) => Ok(Some(route.runs().count() as u32)),
            // The other figures can be had where this one cannot, and `None` says so.
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// How many codes are stuck, and a shortest way to one.
    pub(crate) fn stuck(&self, limits: &Limits) -> Result<(u64, Option<Route>)> {
        let can_win = self.turns(self.start()).is_some();
        // A player who can undo every move can always go back to the start. Where all wheels wrap
        // and nothing is in the way, playing a move often enough undoes it.
        let goes_round =
            self.lock().wheels().all(|wheel| wheel.wraps()) && self.deadend_count() == 0;
        if can_win && (goes_round || !self.lock().has_one_way_moves()) {
            return Ok((0, None));
        }
        // Without its goals, the level's table counts from the start: it shows where a player can
        // go. A game ends at a goal, so no route may pass through one.
        let mut from_start = self.to_puzzle_within(limits)?.goal_codes([])?;
        if can_win {
            from_start = from_start.deadend_codes(self.goals())?;
        }
        let file = Generator::new().limits(limits.clone()).build([from_start])?;
        // The generator's own claim ended when it handed the file over.
        let _claim = limits.claim(file.as_bytes().len() as u64, "finding the stuck codes")?;
        let played = file.table()?;
        if !can_win {
            return Ok((played.summary_within(limits)?.reachable(), played.route(self.start())?));
        }
        let mut stuck = 0;
        let mut nearest = (UNREACHABLE, 0);
        let scan = Scan::new(&played, limits)?;
        scan.each(|first, values| {
            for (code, &turns) in (first..).zip(values) {
                if turns < UNREACHABLE && self.value(code) == UNREACHABLE {
                    stuck += 1;
                    nearest = nearest.min((turns, code));
                }
            }
            limits.poll()
        })?;
        let trap = if stuck > 0 { played.route(Code(nearest.1))? } else { None };
        Ok((stuck, trap))
    }
}

impl SharedFile {
    /// The stats of every set in order, counting each class's cells once.
    pub fn stats(&self, limits: &Limits) -> impl Iterator<Item = Result<Stats>> + use<> {
        let file = self.clone();
        let limits = limits.clone();
        let mut summaries = Summaries::new(&limits);
        (0..self.view().sets().len()).map(move |number| {
            limits.poll()?;
            let view = file.view();
            let set = view.nth_set(number)?;
            Ok(Stats { summary: summaries.of(&file, number, &set)?, audit: set.audit(&limits)? })
        })
    }
}

/// The summaries of the classes that have come up lately.
struct Summaries {
    by_class: FxHashMap<usize, Summary>,
    /// Those of some sets still to come, by the sets' numbers. Small tables are counted ahead, so
    /// that there is work for all threads. An error waits for its set's turn.
    ahead: FxHashMap<usize, Result<Summary>>,
    bytes: usize,
    claim: Claim,
}

impl Summaries {
    /// They start afresh when they take more memory than this.
    const ROOM: usize = 32 << 20;
    /// What one takes besides its histogram, with room for the map to double.
    const ENTRY_BYTES: usize = 320;
    /// It looks this many sets ahead, for tables of a byte a code and up to this size.
    const SETS_AHEAD: usize = 256;
    const SMALL_TABLE: u64 = 1 << 20;
    /// The most that the summary of one of those takes.
    const SMALL_SUMMARY: usize = 2048 + Self::ENTRY_BYTES;

    fn new(limits: &Limits) -> Self {
        Self {
            by_class: FxHashMap::default(),
            ahead: FxHashMap::default(),
            bytes: 0,
            claim: limits.empty_claim(),
        }
    }

    fn of(&mut self, file: &SharedFile, number: usize, set: &Table<'_>) -> Result<Summary> {
        if let Some(stored) = self.by_class.get(&set.class()) {
            return Ok(set.own_summary(stored.clone()));
        }
        if self.bytes > self.claim.limits().buffer(Self::ROOM) {
            *self = Self::new(self.claim.limits());
        }
        if self.ahead.is_empty() {
            self.count_ahead(file, number);
        }
        let counted = self.ahead.remove(&number);
        let stored = counted.unwrap_or_else(|| set.stored_summary(self.claim.limits()))?;
        let histogram_bytes = size_of_val(&stored.histogram[..]);
        self.bytes += Self::ENTRY_BYTES + histogram_bytes;
        // The caller gets a copy.
        let bytes = (self.bytes + histogram_bytes).next_multiple_of(1 << 16);
        self.claim.require(bytes as u64, "counting the cells of this many sets")?;
        self.by_class.insert(set.class(), stored.clone());
        Ok(set.own_summary(stored))
    }

    /// Counts the new classes among the sets from `first` on, up to one that is large or damaged.
    fn count_ahead(&mut self, file: &SharedFile, first: usize) {
        let limits = self.claim.limits();
        let view = file.view();
        let most = limits.buffer(Self::SETS_AHEAD * Self::SMALL_SUMMARY) / Self::SMALL_SUMMARY;
        let is_small =
            |set: &Table<'_>| set.cells.as_bytes().is_some() && set.size() <= Self::SMALL_TABLE;
        let mut classes = FxHashSet::default();
        let mut new = Vec::new();
        for number in first..view.sets().len().min(first + most) {
            let Some(set) = view.nth_set(number).ok().filter(is_small) else { break };
            if !self.by_class.contains_key(&set.class()) && classes.insert(set.class()) {
                new.push((number, set));
            }
        }
        let is_long = new.iter().map(|(_, set)| set.size()).sum::<u64>() >= Self::SMALL_TABLE;
        let count = |(number, set): &(usize, Table<'_>)| (*number, set.stored_summary(limits));
        self.ahead.extend(threads::map_if(is_long, &new, count));
    }
}
