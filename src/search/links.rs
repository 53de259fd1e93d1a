//! The neighbours that a search looks at.

use crate::Puzzle;
use crate::lock::Steps;

/// A lock's steps, and in a small maze that is searched a lot, each code's live neighbours. Those
/// are two out of eight. Where most codes are live, the lists would be slower than the steps.
pub(super) struct Links {
    steps: Steps,
    /// Where each code's part of `live` begins. Empty until they are listed.
    starts: Vec<u32>,
    live: Vec<Link>,
}

struct Link {
    next: u16,
    /// The move's number.
    play: u16,
    /// With default moves, the old and new positions of the wheel that turns.
    turn: [u8; 2],
}

impl Links {
    /// The lists must stay in the cache.
    const MAX_LINKS: u64 = 1 << 18;

    pub fn new(steps: Steps) -> Self {
        Self { steps, starts: Vec::new(), live: Vec::new() }
    }

    /// Lists the live neighbours, once the searcher has `expanded` so many codes that the listing
    /// is cheap beside them.
    #[inline]
    pub fn prepare(&mut self, puzzle: &Puzzle, moves: usize, expanded: u64) {
        let lock = puzzle.lock();
        let codes = lock.codes();
        let is_small = codes <= 1 << 16 && codes * moves as u64 <= Self::MAX_LINKS;
        let is_maze = puzzle.dead().count() >= codes / 2;
        if !is_small || !is_maze || expanded < 4 * codes || !self.starts.is_empty() {
            return;
        }
        for code in 0..codes {
            self.starts.push(self.live.len() as u32);
            let digits = lock.digits(code);
            self.steps.each(code, |next, play| {
                if next != code && !puzzle.dead().contains(next) {
                    let wheel = if lock.has_default_moves() { play / 2 } else { 0 };
                    let turn = [digits[wheel], lock.digits(next)[wheel]];
                    self.live.push(Link { next: next as u16, play: play as u16, turn });
                }
            });
        }
        self.starts.push(self.live.len() as u32);
    }

    /// As [`Steps::each`], but it may leave out dead ends.
    #[inline(always)]
    pub fn each(&self, code: u64, mut visit: impl FnMut(u64, usize)) {
        let Some(live) = self.listed(code) else { return self.steps.each(code, visit) };
        for link in live {
            visit(link.next.into(), link.play.into());
        }
    }

    /// As [`Steps::each_default`], but it may leave out dead ends.
    #[inline(always)]
    pub fn each_default(&self, code: u64, mut visit: impl FnMut(u64, usize, u8, u8)) {
        let Some(live) = self.listed(code) else { return self.steps.each_default(code, visit) };
        for &Link { next, play, turn: [from, to] } in live {
            visit(next.into(), usize::from(play / 2), from, to);
        }
    }

    #[inline(always)]
    fn listed(&self, code: u64) -> Option<&[Link]> {
        let &[start, end] = self.starts.get(code as usize..)?.first_chunk()?;
        Some(&self.live[start as usize..end as usize])
    }
}
