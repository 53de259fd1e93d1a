//! One end of a search, and where two ends meet.

use super::links::Links;
use super::marks::Marks;
use crate::lock::{Lock, Steps};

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
        let links = Links::new(Steps::new(lock, backward));
        Self {
            links,
            marks,
            depth: 0,
            frontier: Vec::new(),
            next: Vec::new(),
            open: Default::default(),
        }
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
