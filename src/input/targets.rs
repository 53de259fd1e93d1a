//! Codes to ask about, streamed in batches.

use std::fmt;
use std::io::Read;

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
        let out = Collector::new(
            Role::Targets,
            Parser::of(lock, true),
            Sets::None,
            self.source(Location::named(name)),
        );
        let stream = Stream::open(self, stream, out, None)?;
        Ok(Targets {
            stream,
            asked: Asked::default(),
            codes: 0,
            faults: 0,
            left: Ok(Left::Arrived),
        })
    }

    /// The codes to ask one table. With the headings of `added` columns, the rows keep their text.
    pub(crate) fn ask_table<'a>(
        &self,
        table: &Table<'_>,
        name: &str,
        stream: impl Read + Send + 'a,
        added: Option<&[&'static str]>,
    ) -> Result<Stream<'a>> {
        let sets = Sets::Only(table.name().to_owned());
        let out = Collector::new(
            Role::Targets,
            Parser::of(table.lock(), true),
            sets,
            self.source(Location::named(name)),
        );
        Stream::open(self, stream, out, added)
    }

    /// Like [`ask_table`](Self::ask_table), for rows that each name a set of a file. Returns `None`
    /// if they do not.
    pub(crate) fn ask_file<'a>(
        &self,
        file: &SharedFile,
        name: &str,
        stream: impl Read + Send + 'a,
        added: Option<&[&'static str]>,
    ) -> Result<Option<Stream<'a>>> {
        let Some(first) = file
            .view_unchecked()
            .sets()
            .next()
            .transpose()?
            .map(|first| Parser::of(first.lock(), true))
        else {
            return Ok(None);
        };
        let sets = Sets::OfFile(RowSets::new(file, first.clone(), &self.limits)?.into());
        let out = Collector::new(Role::Targets, first, sets, self.source(Location::named(name)));
        Ok(Some(Stream::open(self, stream, out, added)?).filter(Stream::has_sets))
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
