//! Caches search state, so that the searchers of similar cases share their work.

use super::Searcher;
use super::query::Scratch;

/// At most this many searchers are kept, with at most this much memory.
const MOST_KEPT: usize = 16;
const MOST_BYTES: usize = 1 << 30;

/// What earlier searchers have done, for later ones whose puzzles have the same answers, such as
/// levels that differ only in their start. Their searches add up toward one table, which they share.
#[derive(Default)]
pub(crate) struct SearchCache {
    /// The latest comes last.
    kept: Vec<Searcher>,
}

impl SearchCache {
    /// Lets a new searcher go on from the work of earlier ones.
    pub fn resume(&mut self, mut searcher: Searcher) -> Searcher {
        let same = self.kept.iter().rposition(|kept| kept.puzzle.has_answers_of(&searcher.puzzle));
        if let Some(Searcher { allowance, state, .. }) = same.map(|at| self.kept.remove(at)) {
            searcher.allowance.earlier = allowance.earlier + allowance.expanded;
            searcher.allowance.walked = allowance.walked;
            searcher.state = state;
        }
        searcher
    }

    /// Keeps the work of a searcher that is finished, if it fits in a small share of its limits.
    pub fn keep(&mut self, mut searcher: Searcher) {
        let room = searcher.allowance.limits().buffer(MOST_BYTES);
        searcher.state.take_if(|state| !matches!(state, Scratch::Table(_)));
        searcher.derivation = None;
        #[cfg(feature = "generate")]
        searcher.repaired.take();
        searcher.allowance.release();
        self.kept.push(searcher);
        while self.kept.len() > MOST_KEPT || self.kept.iter().map(bytes).sum::<usize>() > room {
            self.kept.remove(0);
        }
    }
}

fn bytes(Searcher { puzzle, state, .. }: &Searcher) -> usize {
    let table = if let Some(Scratch::Table(table)) = state { table.bytes() } else { 0 };
    puzzle.dead().bytes() as usize + size_of_val(puzzle.setup().goals) + table
}
