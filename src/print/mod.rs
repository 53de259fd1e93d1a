//! Prints answers as tab-separated columns, as JSON Lines, or as extra columns on the input's CSV
//! rows.
//!
//! ```text
//! stream --input--> Asked --piece: look up, trace--> Line --line--> text --> the caller, in order
//! ```
//!
//! `stream` distributes the pieces of a stream among threads, and `piece` answers one piece.

#![allow(clippy::missing_errors_doc, reason = "they all fail as `Printer` says")]

mod cells;
mod known;
mod line;
mod locks;
mod piece;
mod stream;
mod tables;

use std::io::Read;
use std::sync::Arc;

use either::Either;

use crate::input::{Dialect, Reader};
use crate::{Code, Error, Result, SharedFile, Table};
use line::{LineFormat, Style};
use stream::{AnswerStream, Listed};
use tables::Tables;

/// Is told how many answers have been printed, and how many codes a slow one has gone through.
type OnAnswers = Arc<dyn Fn(u64, u64) + Send + Sync>;

/// Prints answers as the `lockbase` program does.
///
/// Its methods give `out` the text in order, a piece at a time and from any thread. They give it
/// the error of a bad line in that line's place, and go on unless `out` fails. After any error,
/// the answers before it have been printed.
#[derive(Default)]
#[non_exhaustive]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag of the program")]
pub struct Printer {
    /// Whether to print JSON Lines.
    pub json: bool,
    /// Whether to print the input's CSV rows with extra columns. This overrides `json`.
    pub append: bool,
    /// Whether to add a route, as codes.
    pub path: bool,
    /// Whether to add a route, as moves.
    pub moves: bool,
    /// Whether that route is to have the fewest runs.
    pub simplest: bool,
    /// Whether to add how many shortest routes there are.
    pub routes: bool,
    /// Whether a stream is a file, which never has to be waited for, and so may be read ahead.
    pub is_file: bool,
    /// Whether the caller has chosen a start, so that a column of starts is an error.
    pub has_start: bool,
    reader: Reader,
    progress: Option<OnAnswers>,
}

impl Printer {
    /// A printer of plain answers, which reads with this reader and within its limits.
    pub fn new(reader: Reader) -> Self {
        Self { reader, ..Self::default() }
    }

    /// Calls `report` now and then while it finds simplest routes or counts routes. That gets how
    /// many answers are printed, and how many codes the one at hand has gone through.
    #[must_use]
    pub fn progress(self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Answers some codes of a table's lock.
    pub fn codes<E: From<Error> + Send>(
        &self,
        table: &Table<'_>,
        codes: &[Code],
        out: impl FnMut(Result<&[u8]>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        for &code in codes {
            table.lock().check(code)?;
        }
        self.stream(Tables::One(table), None).answer(&mut Listed(codes), out)
    }

    /// Answers a stream of codes from one table. It prints what it has before it waits for more.
    pub fn targets<E: From<Error> + Send>(
        &self,
        table: &Table<'_>,
        name: &str,
        stream: impl Read + Send,
        out: impl FnMut(Result<&[u8]>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut rows =
            self.reader.ask(Either::Left((table, self.has_start)), name, stream, self.added())?;
        self.stream(Tables::One(table), rows.dialect()).answer(&mut rows, out)
    }

    /// Answers rows that each name their own set. Returns `false` if no column does that.
    pub fn rows<E: From<Error> + Send>(
        &self,
        file: &SharedFile,
        name: &str,
        stream: impl Read + Send,
        out: impl FnMut(Result<&[u8]>) -> Result<(), E> + Send,
    ) -> Result<bool, E> {
        if file.sets().len() == 0 {
            return Ok(false);
        }
        let mut rows = self.reader.ask(Either::Right(file), name, stream, self.added())?;
        if !rows.has_sets() {
            return Ok(false);
        }
        self.stream(Tables::OfRows(file), rows.dialect()).answer(&mut rows, out)?;
        Ok(true)
    }

    /// The headings of the columns that `append` adds.
    fn added(&self) -> Option<Vec<&'static str>> {
        self.append.then(|| self.format(None).headings())
    }

    fn stream<'a>(&'a self, tables: Tables<'a>, dialect: Option<Dialect>) -> AnswerStream<'a> {
        let progress = self.progress.as_deref();
        let limits = &self.reader.limits;
        AnswerStream {
            tables,
            format: self.format(dialect),
            limits,
            progress,
            is_file: self.is_file,
            has_failed: false.into(),
        }
    }

    fn format(&self, dialect: Option<Dialect>) -> LineFormat {
        let style = match dialect {
            Some(dialect) => Style::Cells(dialect),
            None if self.json => Style::Json,
            None => Style::Columns,
        };
        let Self { path, moves, simplest, routes, .. } = *self;
        LineFormat { style, path, moves, simplest, routes }
    }
}
