//! One end of a search, and where two ends meet.

use super::links::Links;
use super::marks::Marks;
use crate::lock::{Lock, Steps};

/// A code on a shortest route, and that route's length. From the code, each side's marks lead down
/// to its own end.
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
    /// For A*: the codes to expand, with their turns so far. Each is in the list of its *bound*,
    /// the least length of a route through it. A turn raises the bound by at most 2, so four lists
    /// used in a ring are enough.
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
        for list in &mut self.open {
            list.clear();
        }
        self.frontier.clear();
        for &code in sources {
            if self.marks.lower(code, 0) {
                self.frontier.push(code);
            }
        }
    }

    /// The bytes in use, with room for each list to double.
    pub fn bytes(&self) -> u64 {
        let open: usize = self.open.iter().map(Vec::len).sum();
        self.marks.bytes() + (16 * (self.frontier.len() + self.next.len()) + 32 * open) as u64
    }
}
