//! Codes to ask about, streamed in batches.

use std::fmt;

use super::lines::Lines;
use super::list::List;
use super::source::Source;
use crate::{Code, Error, Result};

/// What [`Targets`] gives next.
#[derive(Debug)]
pub enum Batch<'a> {
    /// Codes, in order.
    Codes(&'a [Code]),
    /// A line or an item that is not a code. Reading can go on after it.
    Bad(&'a Error),
}

/// A stream of codes, read in constant memory. It never waits for more input while it has a code
/// to give.
pub struct Targets<'a> {
    lines: Lines<'a>,
    list: List<'a>,
    source: Source,
    /// How many of the codes and of the errors that were found have been given.
    given: (usize, usize),
    /// How the stream ends, once that is known.
    end: Option<Result<()>>,
}

impl<'a> Targets<'a> {
    pub(super) fn new(lines: Lines<'a>, list: List<'a>, source: Source) -> Self {
        Self { lines, list, source, given: (0, 0), end: None }
    }

    /// The next batch, or `None` at the end.
    ///
    /// # Errors
    ///
    /// `Io` if the stream fails, `Limit` past a limit, and `Invalid` for a fault that is not in one
    /// line or item. Any of them ends the stream.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>> {
        while self.given == (self.list.found.codes.len(), self.list.found.errors.len()) {
            if let Some(end) = &self.end {
                return end.clone().map(|()| None);
            }
            self.list.found.codes.clear();
            self.list.found.errors.clear();
            self.given = (0, 0);
            self.end = self.read().transpose();
        }
        let (found, first) = (&self.list.found, self.given.0);
        Ok(Some(match found.errors.get(self.given.1) {
            Some((before, error)) if *before == first => {
                self.given.1 += 1;
                Batch::Bad(error)
            }
            next => {
                self.given.0 = next.map_or(found.codes.len(), |(before, _)| *before);
                Batch::Codes(&found.codes[first..self.given.0])
            }
        }))
    }

    /// Reads once. `Some` if that reached the end.
    fn read(&mut self) -> Result<Option<()>> {
        self.lines.fill(0, &self.source)?;
        self.list.scan(&mut self.lines, &mut self.source)?;
        self.lines.ended.then(|| self.list.finish(&mut self.source)).transpose()
    }
}

impl fmt::Debug for Targets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Targets").field("name", &self.source.name).finish_non_exhaustive()
    }
}
