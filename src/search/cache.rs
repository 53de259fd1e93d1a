//! Lets the searchers of many cases share their work.

use super::{Searcher, State};
use crate::kernel::Dense;
use crate::{Limits, Puzzle};

/// At most this many puzzles are remembered, with at most this much memory.
const MOST_KEPT: usize = 16;
const MOST_BYTES: usize = 1 << 30;

/// What earlier searchers have done, for later ones whose puzzles have the same answers, such as
/// levels that differ only in their start. Their searches add up toward one table, which they share.
#[doc(hidden)]
#[derive(Default)]
pub struct SearchCache {
    /// The latest comes last.
    kept: Vec<Work>,
}

struct Work {
    puzzle: Puzzle,
    expanded: u64,
    table: Option<Dense>,
}

impl SearchCache {
    /// Lets a new searcher go on from the work of earlier ones.
    pub fn resume<'a>(&mut self, mut searcher: Searcher<'a>) -> Searcher<'a> {
        let same = self.kept.iter().rposition(|work| work.puzzle.has_answers_of(searcher.puzzle));
        if let Some(at) = same {
            let work = self.kept.remove(at);
            searcher.allowance.earlier = work.expanded;
            searcher.state = work.table.map(State::Table);
        }
        searcher
    }

    /// Keeps the work of a searcher that is finished, if it fits in a small share of its limits.
    pub fn keep(&mut self, searcher: Searcher<'_>) {
        let Searcher { puzzle, allowance, state, .. } = searcher;
        let table = match state {
            Some(State::Table(table)) => Some(table),
            _ => None,
        };
        let expanded = allowance.earlier + allowance.expanded;
        self.kept.push(Work { puzzle: puzzle.clone(), expanded, table });
        self.make_room(allowance.limits());
    }

    fn make_room(&mut self, limits: &Limits) {
        let bytes = |work: &Work| {
            let goals = size_of_val(work.puzzle.setup().goals);
            let table = work.table.as_ref().map_or(0, |table| table.bytes.len());
            work.puzzle.dead().bytes() as usize + goals + table
        };
        let room = limits.buffer(MOST_BYTES);
        while self.kept.len() > MOST_KEPT || self.kept.iter().map(bytes).sum::<usize>() > room {
            self.kept.remove(0);
        }
    }
}

impl std::fmt::Debug for SearchCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SearchCache").finish_non_exhaustive()
    }
}
