//! Reads a stream of targets.

use std::io::Read;

use either::Either;

use super::asked::{Asked, Left, Questions};
use super::collector::{Collector, SetLookup};
use super::row_sets::RowSets;
use super::stream::Stream;
use super::{Reader, Role};
use crate::spec::Parser;
use crate::{Code, Contents, Location, Lock, Result, SharedFile, Table};

impl Reader {
    /// Reads the codes in a stream of any length, in constant memory. The iterator returns each
    /// code as soon as it has arrived.
    ///
    /// A line that is not a code yields an error, and reading continues. Any other error, such as a
    /// failure of the stream, is the last item.
    ///
    /// ```
    /// use lockbase::{Code, LockBuf, input::Reader};
    ///
    /// let lock = LockBuf::classic();
    /// let codes = Reader::new().targets(lock.as_lock(), "stdin", &b"0202\n9\n"[..])?;
    /// assert_eq!(codes.collect::<Result<Vec<_>, _>>()?, [Code(202), Code(9)]);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// This call waits for the first line that has a code. `Io` if the stream cannot be read that
    /// far. `Invalid` if the column of codes is missing or ambiguous.
    pub fn targets<'a, R: Read + Send + 'a>(
        &self,
        lock: Lock<'_>,
        name: &str,
        stream: R,
    ) -> Result<impl Iterator<Item = Result<Code>> + use<'a, R>> {
        let mut stream: Option<Stream<'a>> =
            Some(Stream::open(stream, self.collector(lock, name))?);
        let next_piece = move || {
            let open = stream.as_mut()?;
            let mut asked = Asked::default();
            let left = open.wait().and_then(|_| open.take(&mut asked, 1 << 12));
            stream.take_if(|_| !matches!(left, Ok(Left::Arrived | Left::ToCome)));
            Some(in_order(asked).chain(left.err().map(Err)))
        };
        Ok(std::iter::from_fn(next_piece).flatten())
    }

    /// Reads the codes to ask of `tables`: one table and whether the caller has chosen its start, or
    /// else the sets of a file, which each row must name. With the headings of `added` columns, the
    /// rows keep their text.
    pub(crate) fn ask<'a>(
        &self,
        tables: Either<(&Table, bool), &SharedFile>,
        name: &str,
        stream: impl Read + Send + 'a,
        added: Option<Vec<&'static str>>,
    ) -> Result<Stream<'a>> {
        let mut out = match tables {
            Either::Left((table, _)) => self.collector(table.lock(), name),
            Either::Right(file) => self.collector(file.view_unchecked().nth_set(0)?.lock(), name),
        };
        out.added = added;
        out.sets = match tables {
            Either::Left((table, has_start)) => {
                let starts = if has_start {
                    Err(error!(Invalid, "a start is already chosen for all rows"))
                } else {
                    table.check_has_pairs()
                };
                SetLookup::Only { name: table.name().to_owned(), starts }
            }
            Either::Right(file) if file.contents() == Contents::AllPairs => SetLookup::Starts,
            Either::Right(file) => SetLookup::OfFile(RowSets::new(file, &out).into()),
        };
        Stream::open(stream, out)
    }

    fn collector(&self, lock: Lock, name: &str) -> Collector {
        let source = self.source(Location::named(name));
        Collector::new(self, Role::Targets, Parser::of(lock, true), source)
    }
}

/// The codes of a piece, with each bad line's error in its place.
fn in_order(asked: Asked) -> impl Iterator<Item = Result<Code>> {
    let mut bad_targets = asked.bad_targets.into_iter().peekable();
    let mut codes = asked.codes.into_iter();
    let total = codes.len();
    std::iter::from_fn(move || match bad_targets.next_if(|bad| bad.codes == total - codes.len()) {
        Some(bad) => Some(Err(bad.error)),
        None => codes.next().map(Ok),
    })
}
