//! What the methods share: one end of a search, its limits, and reading a route back.

use super::links::Links;
use super::marks::Marks;
use crate::lock::{Lock, Setup, Steps};
use crate::{Code, Move, Step};

/// A code on a shortest route, from which each side that has marked it leads to its own end.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub code: u64,
    pub turns: u32,
}

/// One end of a search. Its buffers last from query to query.
pub(super) struct Side<M> {
    pub links: Links,
    pub marks: M,
    /// No mark is above this.
    pub depth: u32,
    /// In a breadth-first search, the codes at `depth`. In A*, the sources not yet opened.
    pub frontier: Vec<u64>,
    pub next: Vec<u64>,
    /// For A*: codes and their turns so far, by the least turns of a route through them. A turn
    /// raises that by at most 2, so a ring of four lists is enough.
    pub open: [Vec<(u64, u32)>; 4],
}

impl<M: Marks> Side<M> {
    pub fn new(lock: Lock<'_>, marks: M, backward: bool) -> Self {
        let (links, (frontier, next, open)) =
            (Links::new(Steps::new(lock, backward)), Default::default());
        Self { links, marks, depth: 0, frontier, next, open }
    }

    pub fn begin(&mut self, sources: &[u64]) {
        self.marks.clear(std::mem::take(&mut self.depth));
        self.open.iter_mut().for_each(Vec::clear);
        self.frontier.clear();
        self.frontier.extend(sources.iter().filter(|&&code| self.marks.lower(code, 0)));
    }

    /// The bytes in use, with room for each list to double.
    pub fn bytes(&self) -> u64 {
        let open: usize = self.open.iter().map(Vec::len).sum();
        self.marks.bytes() + (16 * (self.frontier.len() + self.next.len()) + 32 * open) as u64
    }
}

/// The steps from the code that was asked about to an origin, through `meeting`. Among equally
/// short moves it repeats the last, and otherwise takes the first, as a table does.
pub(super) fn retrace<M: Marks>(
    setup: Setup<'_>,
    moves: &[Move],
    [near, far]: [&Side<M>; 2],
    meeting: Meeting,
) -> Vec<Step> {
    let (mut steps, mut last) = (Vec::with_capacity(meeting.turns as usize), usize::MAX);
    // The way back along one side is the way that the other side goes.
    for (side, back, backward) in [(far, near, setup.has_goals()), (near, far, !setup.has_goals())]
    {
        // The far half was found from the meeting outward, and belongs the other way round.
        steps.reverse();
        let mut code = meeting.code;
        let mut at_meeting = None;
        for left in (0..side.marks.get(code).unwrap_or(0)).rev() {
            let mut best = (usize::MAX, code);
            back.links.each(
                code,
                #[inline(always)]
                |other, play| {
                    if side.marks.is(other, left) {
                        best = best.min((if play == last { 0 } else { play + 1 }, other));
                    }
                },
            );
            last = best.0.checked_sub(1).unwrap_or(last);
            at_meeting.get_or_insert(last);
            let (from, to) = if backward { (best.1, code) } else { (code, best.1) };
            steps.push(Step { from: Code(from), play: moves[last], to: Code(to) });
            code = best.1;
        }
        last = at_meeting.unwrap_or(last);
    }
    steps
}
