//! Feeds the input to the parser for its format, and returns the codes in batches.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::asked::{Asked, Left, Questions};
use super::collector::{Collector, SetLookup};
use super::csv::{Csv, Dialect, Echo};
use super::form::{Form, choose};
use super::json::Objects;
use super::list::{List, Trust};
use super::text::{BOM, Text, count_lines};
use super::translate::translate;
use super::{Format, Reader, Role};
use crate::Result;
use crate::puzzle::DeadEnds;
use crate::spec::{Parser, Source};

/// The most text that is held at a time. A list of dead ends gets more, for all threads to share.
const ROOM: usize = 256 << 10;
const DEADEND_ROOM: usize = 8 << 20;

pub(crate) struct Stream<'a> {
    text: Text<'a>,
    scanner: Scanner,
    pub(super) out: Collector,
    /// The titles above a CSV file that is printed back, until they are handed out.
    titles: Vec<u8>,
    is_drained: bool,
    is_after_return: bool,
}

enum Scanner {
    List(List),
    Csv(Box<Csv>),
    Json(Box<Objects>),
}

impl<'a> Stream<'a> {
    /// Reads far enough to choose the form.
    pub(super) fn open(stream: impl Read + Send + 'a, mut out: Collector) -> Result<Self> {
        let room = if out.role == Role::Targets { ROOM } else { DEADEND_ROOM };
        let mut text = Text::new(stream, room, &out.source)?;
        if text.has_ended && text.waiting().is_empty() {
            out.source.note("this input is empty");
        }
        let (form, start) =
            choose(&mut text, &mut out).map_err(|error| out.source.locate(error))?;
        let above = &text.waiting()[..start];
        let mut titles = Vec::new();
        if out.added.is_some() {
            titles = [if text.has_bom { BOM } else { &[] }, above].concat();
        }
        out.source.line = 1 + count_lines(above);
        text.take(start);

        let scanner = match form {
            Form::Csv(mut csv) => {
                out.obey(csv.columns)?;
                csv.echo = Echo::new(&csv, &out);
                Scanner::Csv(csv)
            }
            Form::List => Scanner::List(List::new(out.reader.format, Trust::File)),
            _ if out.added.is_some() => {
                return Err(out.source.invalid(
                    "columns can only be appended to CSV, or to a list with one code per line",
                ));
            }
            Form::Json => {
                text.room = text.room.min(ROOM);
                Scanner::Json(Objects::new(&out.reader, true).into())
            }
            Form::Other => {
                let json = translate(&mut text, &out).map_err(|error| out.source.locate(error))?;
                text = Text::new(Cursor::new(json), ROOM, &out.source)?;
                Scanner::Json(Objects::new(&out.reader, false).into())
            }
        };
        Ok(Self { titles, ..Self::new(text, scanner, out) })
    }

    fn new(text: Text<'a>, scanner: Scanner, out: Collector) -> Self {
        Self { text, scanner, out, titles: Vec::new(), is_drained: false, is_after_return: false }
    }

    /// Whether the rows may name their sets.
    pub fn has_sets(&self) -> bool {
        match &self.scanner {
            Scanner::List(_) => false,
            Scanner::Csv(csv) => csv.columns.set.is_some(),
            Scanner::Json(_) => true,
        }
    }

    pub(super) fn is_json(&self) -> bool {
        matches!(self.scanner, Scanner::Json(_))
    }

    /// Whether puzzles are told apart by their lines, as in JSON Lines.
    pub(super) fn is_by_line(&self) -> bool {
        matches!(&self.scanner, Scanner::Json(objects) if objects.is_by_line)
    }

    /// How to write more cells, if the rows are to be printed back.
    pub fn dialect(&self) -> Option<Dialect> {
        let Scanner::Csv(csv) = &self.scanner else { return None };
        csv.echo.as_ref().map(|echo| echo.dialect)
    }

    /// Reads what has arrived into the collector's batch, until that is full.
    fn scan(&mut self) -> Result<Left> {
        let Self { text, scanner, out, is_after_return, .. } = self;
        while out.room() > 0 {
            // A line is answered at its `\r`, and its `\n` may come later.
            if *is_after_return && text.waiting().starts_with(b"\n") {
                *is_after_return = false;
                text.take(1);
                out.asked.text.extend(out.added.is_some().then_some(b'\n'));
            }
            let (bytes, is_last) = (text.waiting(), text.has_ended);
            let taken = match scanner {
                Scanner::List(list) => list.step(bytes, is_last, out),
                Scanner::Csv(csv) => csv.step(bytes, is_last, out),
                Scanner::Json(objects) => objects.step(bytes, is_last, out),
            }?;
            if taken == 0 && is_last {
                return self.finish().map(|()| Left::Nothing);
            } else if taken == 0 {
                self.is_drained = true;
                return Ok(Left::ToCome);
            }
            *is_after_return = bytes[taken - 1] == b'\r';
            text.take(taken);
        }
        Ok(Left::Arrived)
    }

    fn finish(&mut self) -> Result<()> {
        let open = match &self.scanner {
            Scanner::List(list) => list.finish(&mut self.out).map(|()| list.open)?,
            Scanner::Json(objects) => objects.open,
            Scanner::Csv(_) => None,
        };
        self.out.source.line = open.unwrap_or(0);
        ensure!(open.is_none(), Invalid, "this list is never closed");
        self.out.note_skipped_rows();
        Ok(())
    }

    /// Reads a batch of dead ends or allowed codes into their `sets`, to which it adds any new one.
    /// Returns `false` at the end.
    pub(super) fn read_into(&mut self, sets: &mut Vec<DeadEnds>) -> Result<bool> {
        self.wait()?;
        self.out.most = (self.out.source.limits.buffer(DEADEND_ROOM) / 16).max(1);
        let left = self.scan().map_err(|error| self.out.source.locate(error))?;
        let Collector { asked, patterns, parser, source, sets: named, .. } = &mut self.out;
        if let SetLookup::New(_, names) = named {
            let count = sets.len().max(names.len());
            sets.resize_with(count, || DeadEnds::new(parser.lock().codes(), &source.limits));
        }
        if asked.sets.is_empty() {
            sets[0].add_all(&asked.codes).map_err(|error| source.locate(error))?;
        }
        for (numbers, code) in asked.sets.iter().zip(&asked.codes) {
            sets[numbers.set as usize].add(code.0).map_err(|error| source.locate(error))?;
        }
        asked.clear();
        for (pattern, set, line) in patterns.drain(..) {
            let added = sets[set as usize].add_pattern(parser.lock(), &pattern);
            added.map_err(|error| error.at(source.at(line)))?;
        }
        Ok(left != Left::Nothing)
    }

    /// Adds every code of a text that has no sets to `set`.
    pub(super) fn fill(mut self, set: &mut DeadEnds) -> Result<()> {
        let empty = DeadEnds::new(0, &self.out.source.limits);
        let mut sets = vec![std::mem::replace(set, empty)];
        while self.read_into(&mut sets)? {}
        *set = sets.remove(0);
        Ok(())
    }
}

impl Questions for Stream<'_> {
    fn wait(&mut self) -> Result<usize> {
        if std::mem::take(&mut self.is_drained) {
            self.text.read_more()?;
        }
        Ok(self.text.waiting().len())
    }

    fn take(&mut self, asked: &mut Asked, most: usize) -> Result<Left> {
        asked.text.append(&mut self.titles);
        self.out.most = most;
        std::mem::swap(asked, &mut self.out.asked);
        let left = self.scan();
        std::mem::swap(asked, &mut self.out.asked);
        left.map_err(|error| self.out.source.locate(error))
    }
}

/// Adds the codes of a list that was typed as a flag or as the text of a key, such as `0201,9**9`.
pub(crate) fn read_typed_list(
    list: &str,
    parser: &Arc<Parser>,
    format: Format,
    set: &mut DeadEnds,
    source: &Source,
) -> Result<()> {
    let text = Text::new(list.as_bytes(), list.len() + 1, source)?;
    let scanner = Scanner::List(List::new(format, Trust::Typed));
    let out = Collector::new(&Reader::new(), Role::DeadEnds, parser.clone(), source.clone());
    Stream::new(text, scanner, out).fill(set)
}
