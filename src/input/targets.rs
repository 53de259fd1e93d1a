//! Codes to ask about, streamed in batches.

use std::fmt;
use std::io::Read;

use super::Reader;
use super::asked::{Asked, Fault, Left, Questions};
use super::list::List;
use super::table::Wanted;
use crate::{Code, Error, Location, Lock, Result};

/// The most of a stream of targets that is held at a time, unless a line is longer.
pub(super) const ROOM: usize = 256 << 10;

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
    list: List<'a>,
    /// The column to look for, until the first lines have told the form.
    wanted: Option<Wanted>,
    given_codes: usize,
    given_errors: usize,
    /// How the stream ends, once that is known.
    end: Option<Result<()>>,
}

impl Reader {
    /// The codes to ask about in a stream of any length.
    ///
    /// # Errors
    ///
    /// `Io` if the stream cannot be read.
    pub fn targets<'a>(
        &self,
        lock: Lock<'a>,
        name: &str,
        stream: impl Read + Send + 'a,
    ) -> Result<Targets<'a>> {
        let list = List::of_targets(stream, lock, self.source(Location::named(name)))?;
        let wanted = Some(Wanted::new(self, &[]));
        Ok(Targets { list, wanted, given_codes: 0, given_errors: 0, end: None })
    }
}

impl Targets<'_> {
    /// The next batch, or `None` at the end.
    ///
    /// # Errors
    ///
    /// `Io` if the stream fails, `Limit` past a limit, and `Invalid` for a fault that is not in one
    /// line or item. Any of them ends the stream.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>> {
        let list = &mut self.list;
        if let Some(wanted) = self.wanted.take() {
            self.end = list.look_for_table(&wanted).err().map(Err);
        }
        while self.given_codes == list.found.codes.len()
            && self.given_errors == list.found.errors.len()
        {
            if let Some(end) = &self.end {
                return end.clone().map(|()| None);
            }
            list.found.codes.clear();
            list.found.errors.clear();
            self.given_codes = 0;
            self.given_errors = 0;
            let read =
                list.lines.refill(0, &list.found.source).and_then(|()| list.read(usize::MAX));
            self.end = (read.is_err() || list.is_finished).then_some(read.map(drop));
        }
        let first = self.given_codes;
        Ok(Some(match list.found.errors.get(self.given_errors) {
            Some((before, error)) if *before == first => {
                self.given_errors += 1;
                Batch::Bad(error)
            }
            next => {
                self.given_codes = next.map_or(list.found.codes.len(), |(before, _)| *before);
                Batch::Codes(&list.found.codes[first..self.given_codes])
            }
        }))
    }
}

impl Questions for Targets<'_> {
    fn wait(&mut self) -> Result<usize> {
        if let Some(wanted) = self.wanted.take() {
            self.list.look_for_table(&wanted)?;
        }
        self.list.lines.refill_up_to(ROOM, &self.list.found.source)?;
        Ok(self.list.lines.waiting().len())
    }

    fn take(&mut self, asked: &mut Asked, most: usize) -> Result<Left> {
        let left = self.list.read(most);
        let found = &mut self.list.found;
        std::mem::swap(&mut asked.codes, &mut found.codes);
        let faults = found.errors.drain(..).map(|(codes, error)| Fault { error, codes, text: 0 });
        asked.faults.extend(faults);
        left
    }
}

impl fmt::Debug for Targets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.list.found.source.origin.name;
        f.debug_struct("Targets").field("name", name).finish_non_exhaustive()
    }
}
