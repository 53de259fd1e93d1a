//! The neighbours that a search looks at.

use crate::Puzzle;
use crate::lock::Steps;

/// A lock's steps, and on a small lock that is searched a lot, each code's live neighbours. In a
/// maze those are two out of eight.
pub(super) struct Links {
    pub steps: Steps,
    /// Where each code's part of `live` begins. Empty until they are listed.
    starts: Vec<u32>,
    /// Neighbours, each with its move's number.
    live: Vec<(u16, u16)>,
}

impl Links {
    /// The lists must stay in the cache.
    const MAX_LINKS: u64 = 1 << 18;

    pub fn new(steps: Steps) -> Self {
        Self { steps, starts: Vec::new(), live: Vec::new() }
    }

    /// Lists the live neighbours, once `expanded` codes have cost several times what that will.
    #[inline]
    pub fn prepare(&mut self, puzzle: &Puzzle, moves: usize, expanded: u64) {
        let codes = puzzle.lock().codes();
        let is_small = codes <= 1 << 16 && codes * moves as u64 <= Self::MAX_LINKS;
        if !is_small || expanded < 4 * codes || !self.starts.is_empty() {
            return;
        }
        for code in 0..codes {
            self.starts.push(self.live.len() as u32);
            self.steps.each(code, |next, play| {
                if next != code && !puzzle.dead().contains(next) {
                    self.live.push((next as u16, play as u16));
                }
            });
        }
        self.starts.push(self.live.len() as u32);
    }

    /// As [`Steps::each`], but it may leave out dead ends.
    #[inline(always)]
    pub fn each(&self, code: u64, mut visit: impl FnMut(u64, usize)) {
        let Some(&[start, end]) = self.starts.get(code as usize..).and_then(<[u32]>::first_chunk)
        else {
            return self.steps.each(code, visit);
        };
        for &(next, play) in &self.live[start as usize..end as usize] {
            visit(next.into(), play.into());
        }
    }
}
