//! Codes to ask about, streamed in batches.

use std::fmt;
use std::io::Read;

use either::Either;

use super::asked::{Asked, Left, Questions};
use super::collector::{Collector, Sets};
use super::row_sets::RowSets;
use super::stream::Stream;
use super::{Reader, Role};
use crate::spec::Parser;
use crate::{Code, Error, Location, Lock, Result, SharedFile, Table};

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
    stream: Stream<'a>,
    asked: Asked,
    /// How many codes and faults of that batch have been given.
    codes: usize,
    faults: usize,
    left: Result<Left>,
}

impl Reader {
    /// The codes to ask about in a stream of any length. It waits for the first line with a code.
    ///
    /// # Errors
    ///
    /// `Io` if the stream cannot be read, and `Invalid` if it is not clear where its codes are.
    pub fn targets<'a>(
        &self,
        lock: Lock<'a>,
        name: &str,
        stream: impl Read + Send + 'a,
    ) -> Result<Targets<'a>> {
        let stream = Stream::open(stream, self.collector(lock, name))?;
        let left = Ok(Left::Arrived);
        Ok(Targets { stream, asked: Asked::default(), codes: 0, faults: 0, left })
    }

    /// The codes to ask one table, or else the sets of a file, which each row must then name. With
    /// the headings of `added` columns, the rows keep their text.
    pub(crate) fn ask<'a>(
        &self,
        tables: Either<&Table, &SharedFile>,
        name: &str,
        stream: impl Read + Send + 'a,
        added: Option<Vec<&'static str>>,
    ) -> Result<Stream<'a>> {
        let mut out = match tables {
            Either::Left(table) => self.collector(table.lock(), name),
            Either::Right(file) => self.collector(file.view_unchecked().nth_set(0)?.lock(), name),
        };
        out.added = added;
        out.sets = match tables {
            Either::Left(table) => Sets::Only(table.name().to_owned()),
            Either::Right(file) => Sets::OfFile(RowSets::new(file, &out).into()),
        };
        Stream::open(stream, out)
    }

    fn collector(&self, lock: Lock, name: &str) -> Collector {
        let source = self.source(Location::named(name));
        Collector::new(self, Role::Targets, Parser::of(lock, true), source)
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
        let Self { stream, asked, codes, faults, left } = self;
        while *codes == asked.codes.len() && *faults == asked.faults.len() {
            if left.clone()? == Left::Nothing {
                return Ok(None);
            }
            asked.clear();
            (*codes, *faults) = (0, 0);
            *left = stream.wait().and_then(|_| stream.take(asked, 1 << 16));
        }
        let first = *codes;
        Ok(Some(match asked.faults.get(*faults) {
            Some(fault) if fault.codes == first => {
                *faults += 1;
                Batch::Bad(&fault.error)
            }
            next => {
                *codes = next.map_or(asked.codes.len(), |fault| fault.codes);
                Batch::Codes(&asked.codes[first..*codes])
            }
        }))
    }
}

impl fmt::Debug for Targets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Targets").finish_non_exhaustive()
    }
}
