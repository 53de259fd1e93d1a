//! What a designer should know of a level: whether it can be won, and whether it can be lost.

use rustc_hash::FxHashMap;

use super::scan::Scan;
use crate::format::UNREACHABLE;
use crate::{Code, Generator, Limits, Result, Route, SharedFile, Summary, Table};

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
    /// How many codes a player can reach and never win from.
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
        Ok(Stats { summary: self.summary()?, audit: self.audit(limits)? })
    }

    fn audit(&self, limits: &Limits) -> Result<Option<Audit>> {
        if !self.setup.has_goals() {
            return Ok(None);
        }
        let routes = self.route_count(self.start(), limits)?.exact();
        let (stuck, trap) = self.stuck(limits)?;
        Ok(Some(Audit { routes, stuck, trap }))
    }

    /// How many codes are stuck, and a shortest way to one.
    pub(crate) fn stuck(&self, limits: &Limits) -> Result<(u64, Option<Route>)> {
        let can_win = self.turns(self.start()).is_some();
        // A player who can undo every move can always go back to the start.
        if can_win && !self.lock().has_one_way_moves() {
            return Ok((0, None));
        }
        let file = Generator::new()
            .limits(limits.clone())
            .build([self.to_puzzle_within(limits)?.goal_codes([])?])?;
        let played = file.table()?;
        if !can_win {
            return Ok((played.summary()?.reachable(), played.route(self.start())?));
        }
        let (mut stuck, mut nearest) = (0, (UNREACHABLE, 0));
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
        Ok((stuck, if stuck > 0 { played.route(Code(nearest.1))? } else { None }))
    }
}

impl SharedFile {
    /// The stats of every set in order, counting each class's cells once.
    pub fn stats(&self, limits: &Limits) -> impl Iterator<Item = Result<Stats>> + use<> {
        /// How many classes' summaries are kept at a time.
        const KEPT: usize = 1 << 16;
        let (file, limits) = (self.clone(), limits.clone());
        let kept = limits.buffer(KEPT << 10) >> 10;
        let mut summaries = FxHashMap::<usize, Summary>::default();
        (0..self.view().sets().len()).map(move |number| {
            limits.poll()?;
            let view = file.view();
            let set = view.nth_set(number)?;
            if !summaries.contains_key(&set.class()) {
                file.check(&set)?;
                if summaries.len() > kept {
                    summaries.clear();
                }
                summaries.insert(set.class(), set.stored_summary()?);
            }
            Ok(Stats {
                summary: set.own_summary(summaries[&set.class()].clone()),
                audit: set.audit(&limits)?,
            })
        })
    }
}
