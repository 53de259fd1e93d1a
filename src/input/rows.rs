//! Rows that each name their own set, or their own start, streamed against a file of many sets.

use std::fmt;
use std::hint::black_box;
use std::io::Read;

use arrayvec::ArrayVec;

use super::Reader;
use super::lines::{Lines, decode};
use super::list::{Body, List};
use super::row_sets::{Numbers, RowSets};
use super::table::{self, Wanted};
use crate::spec::{Note, Source, Words};
use crate::{Code, Contents, ErrorKind, Location, Result, SharedFile, Table};

/// Plain rows are looked up this many at a time.
const BATCH: usize = 64;

/// One row that [`Rows`] has read.
#[doc(hidden)]
#[derive(Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The set that it names.
    pub table: &'a Table<'a>,
    /// The code that it asks about.
    pub code: Code,
    /// Its lock's number among the different ones so far, from 0.
    pub lock: usize,
}

/// A stream of rows. Its memory follows the number of different locks, and not the rows.
#[doc(hidden)]
pub struct Rows<'a> {
    lines: Lines<'a>,
    table: Box<table::Table>,
    source: Source,
    sets: RowSets,
}

impl Reader {
    /// The rows of a table with a column headed `set` or, for an all-pairs file, `start` or `from`.
    /// `None` if the text has no such column.
    ///
    /// # Errors
    ///
    /// `Io` if the stream cannot be read, `Limit` if memory is short, and `Invalid` if it is not
    /// clear which column holds the codes, or a column that the reader names is not there.
    #[doc(hidden)]
    pub fn rows<'a>(
        &self,
        file: &SharedFile,
        name: &str,
        stream: impl Read + Send + 'a,
    ) -> Result<Option<Rows<'a>>> {
        let view = file.view();
        let Some(first) = view.sets().next().transpose()? else { return Ok(None) };
        let is_all_pairs = view.contents() == Contents::AllPairs;
        let usual: &[&str] = if is_all_pairs { &["start", "from", "set"] } else { &["set"] };
        let mut list = List::of_targets(stream, first.lock(), self.source(Location::named(name)))?;
        list.look_for_table(&Wanted::new(self, usual))?;
        let List { lines, body: Body::Table(table), found, .. } = list else { return Ok(None) };
        let sets = RowSets::new(file, Words::new(first.lock()), &self.limits)?;
        Ok(table.has_key().then_some(Rows { lines, table, source: found.source, sets }))
    }
}

impl Rows<'_> {
    /// Visits the rows that have arrived, or else waits once for more. A bad line or an unknown set
    /// is visited as its error. Gives `false` at the end.
    ///
    /// # Errors
    ///
    /// The first of `visit`; or any fault that is not one line's, such as I/O or a damaged set.
    pub fn read<E: From<crate::Error>>(
        &mut self,
        mut visit: impl FnMut(Result<Row<'_>>) -> Result<(), E>,
    ) -> Result<bool, E> {
        let Self { lines, table, source, sets } = self;
        lines.refill(0, source)?;
        loop {
            let bytes = lines.waiting();
            let may_pad = source.has_noted(Note::Padded);
            let mut taken = 0;
            let mut batch = ArrayVec::<_, BATCH>::new();
            while !batch.is_full()
                && let Some(table::PlainRow { line, key, word }) = table.quick(&bytes[taken..])
                && let Some(row) = sets.quick(&key, word, may_pad)
            {
                batch.push(row);
                taken += line.length();
                source.line += 1;
            }
            lines.take(taken);
            // Rows jump between sets, so each cell is a cache miss. In a loop that does nothing
            // else, those misses overlap.
            for &(Numbers { set, .. }, code) in &batch {
                // A set that cannot be chosen is reported below, after the rows before it.
                if let Ok(table) = sets.table(set) {
                    black_box(table.value(code.0));
                }
            }
            for &(Numbers { set, lock }, code) in &batch {
                visit(Ok(Row { table: sets.table(set)?, code, lock }))?;
            }
            if batch.is_full() {
                continue;
            }
            let Some((line, _)) = lines.line(false, source) else { break };
            let row = decode(line, source)
                .and_then(|line| table.line(&line, sets.first_parser(), source));
            let row = row.and_then(|row| match row {
                Some(table::Row { key: Some(key), word: Some(word) }) => {
                    sets.row(&key, &word, source).map(Some)
                }
                _ => Ok(None),
            });
            match row.transpose() {
                Some(Err(error))
                    if !matches!(error.kind(), ErrorKind::Invalid | ErrorKind::NotFound) =>
                {
                    return Err(error.into());
                }
                Some(row) => visit(row)?,
                None => {}
            }
        }
        if lines.has_ended {
            source.finish();
            table.finish(sets.first_parser(), source)?;
        }
        Ok(!lines.has_ended)
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("name", &self.source.origin.name).finish_non_exhaustive()
    }
}
