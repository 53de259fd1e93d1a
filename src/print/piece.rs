//! Answers one piece of a stream. All its lookups come first, so that their cache misses overlap,
//! and its lines are formatted afterward.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::cells::ByteCells;
use super::known::{KnownLines, PlainLines};
use super::line::{Line, Provenance};
use super::locks::{Kit, Kits};
use super::stream::AnswerStream;
use super::tables::AtHand;
use crate::input::Asked;
use crate::lock::Trail;
use crate::{Answer, Code, Error, ErrorKind, Result, Table, routes};

/// The most lines that are written between two looks at the room for text.
const RUN: usize = 512;

/// One thread's piece, with all that the thread keeps from one piece to the next.
pub(super) struct Piece<'a> {
    stream: &'a AnswerStream<'a>,
    tables: AtHand<'a>,
    kits: Kits,
    shortcut: Shortcut<'a>,
    pub asked: Asked,
    /// How many codes of the stream come before this piece.
    pub first: u64,
    turns: Vec<Option<u32>>,
    /// The text that is not yet handed on, and how much of the piece's own text is copied.
    text: Vec<u8>,
    copied: usize,
}

/// A quicker way to the lines of a stream that asks just one table.
enum Shortcut<'a> {
    None,
    Known(KnownLines),
    /// These two are for plain lines, and need no lookups beforehand.
    Cells(ByteCells<'a>),
    Plain(PlainLines),
}

/// Takes text, or the error of a bad line.
type Out<'o, E> = &'o mut dyn FnMut(Result<&[u8]>) -> Result<(), E>;

impl<'a> Piece<'a> {
    pub fn new(stream: &'a AnswerStream<'a>) -> Result<Self> {
        let AnswerStream { format, limits, .. } = *stream;
        let tables = AtHand::new(stream.tables)?;
        let shortcut = match tables {
            AtHand::One(table) if format.is_plain() => ByteCells::of(table).map(Shortcut::Cells),
            AtHand::One(table) if format.needs_table() => {
                KnownLines::new(table.lock(), limits).map(Shortcut::Known)
            }
            _ => None,
        };
        Ok(Self {
            stream,
            tables,
            kits: Kits::new(format.has_route(), limits),
            shortcut: shortcut.unwrap_or(Shortcut::None),
            asked: Asked::default(),
            first: 0,
            turns: Vec::new(),
            text: Vec::new(),
            copied: 0,
        })
    }

    /// Prints the piece. The answers before a failure are still printed.
    pub fn answer<E: From<Error>>(&mut self, out: Out<'_, E>) -> Result<(), E> {
        if let (AtHand::One(table), [_, ..]) = (&self.tables, &self.asked.starts[..]) {
            self.tables = AtHand::OfStarts(table, Box::new(**table));
            self.shortcut = Shortcut::None;
        }
        self.make_plain_lines_if_repaid();
        if matches!(self.shortcut, Shortcut::None | Shortcut::Known(_))
            && !self.asked.codes.is_empty()
        {
            self.tables.look_up(&self.asked, &mut self.turns)?;
        }
        self.copied = 0;
        let mut first = 0;
        for bad in std::mem::take(&mut self.asked.bad_targets) {
            self.print(first..bad.codes, bad.text, out)?;
            out(Err(bad.error))?;
            first = bad.codes;
        }
        self.print(first..self.asked.codes.len(), self.asked.text.len(), out)
    }

    fn make_plain_lines_if_repaid(&mut self) {
        if let AtHand::One(table) = self.tables
            && self.stream.format.is_plain()
            && !matches!(self.shortcut, Shortcut::Plain(_))
            && self.first / 4 > table.lock().codes()
            && let Some(lines) = PlainLines::new(table, self.stream.limits)
        {
            self.shortcut = Shortcut::Plain(lines);
        }
    }

    /// Prints some of the codes, and then the piece's own text up to `text_end`.
    fn print<E: From<Error>>(
        &mut self,
        mut codes: Range<usize>,
        text_end: usize,
        out: Out<'_, E>,
    ) -> Result<(), E> {
        while !codes.is_empty() {
            let written = if self.stream.format.is_plain() {
                self.write_plain(&mut codes).map(|()| None)
            } else {
                self.write_one_by_one(&mut codes)
            };
            if written.is_err() || self.text.len() >= self.stream.text_room() {
                self.hand_on(out)?;
            }
            if let Some(error) = written? {
                self.print_unanswered(codes.start, error, out)?;
                codes.start += 1;
            }
        }
        self.text.extend_from_slice(&self.asked.text[self.copied..text_end]);
        self.copied = text_end;
        self.hand_on(out)
    }

    /// Prints the code of this number as a bad line. In CSV that is printed back, its row gets
    /// empty cells.
    fn print_unanswered<E>(&mut self, at: usize, error: Error, out: Out<'_, E>) -> Result<(), E> {
        let place = self.asked.places.get(at).copied().unwrap_or(self.copied);
        let waiting = &self.asked.text[self.copied..place];
        let row_start = memchr::memrchr2(b'\n', b'\r', waiting).map_or(0, |end| end + 1);
        self.text.extend_from_slice(&waiting[..row_start]);
        self.copied += row_start;
        self.hand_on(out)?;
        out(Err(error))?;
        self.text.extend_from_slice(&self.asked.text[self.copied..place]);
        self.copied = place;
        self.stream.format.write_empty_cells(&mut self.text);
        Ok(())
    }

    fn hand_on<E>(&mut self, out: Out<'_, E>) -> Result<(), E> {
        if !self.text.is_empty() {
            out(Ok(&self.text))?;
            self.text.clear();
        }
        Ok(())
    }

    /// Writes a run of plain lines, and takes their codes from the front of `codes`.
    fn write_plain(&mut self, codes: &mut Range<usize>) -> Result<()> {
        let Self { tables, kits, shortcut, asked, turns, text, .. } = self;
        let (lock, run) = first_run(asked, codes);
        let kit = kits.get(lock, run.len(), || Ok(tables.table(asked, run.start)?.lock()))?;
        let printer = &kit.texts.codes;
        let coming = &asked.codes[run.start..];
        let of_run = &coming[..run.len()];
        codes.start = run.end;
        match shortcut {
            Shortcut::Plain(lines) => lines.write(of_run, text),
            Shortcut::Cells(cells) => printer.lines(of_run, cells.turns(coming), text),
            _ => printer.lines(of_run, turns[run].iter().copied(), text),
        }
        Ok(())
    }

    /// Prints lines of any kind, one at a time. It stops early if the text fills its room. It also
    /// stops at a code whose routes exceed a limit, and returns that code's error.
    fn write_one_by_one(&mut self, codes: &mut Range<usize>) -> Result<Option<Error>> {
        let Self { stream, tables, kits, shortcut, asked, first, turns, text, copied } = self;
        let (lock, run) = first_run(asked, codes);
        let kit = kits.get(lock, run.len(), || Ok(tables.table(asked, run.start)?.lock()))?;
        let mut known = if let Shortcut::Known(known) = shortcut { Some(known) } else { None };
        let format = stream.format;
        let room = stream.text_room();
        let no_route = &Trail::default();
        for at in run {
            let code = asked.codes[at];
            let known_line = known.as_ref().and_then(|known| known.get(code));
            let answer = turns[at].map_or(Answer::Unreachable, Answer::Turns);
            let provenance = Provenance::Table;
            let mut line = Line { code, answer, route: no_route, count: 0, provenance };
            if format.needs_table() && known_line.is_none() {
                let table = tables.table(asked, at)?;
                line.count = match stream.follow(table, code, turns[at], *first + at as u64, kit) {
                    Err(error) if error.kind() == ErrorKind::Limit => {
                        let code = table.lock().format(code);
                        return Ok(Some(error.with_prefix(format_args!("for {code},"))));
                    }
                    count => count?,
                };
                line.route = &kit.tracer.route;
                if let Some(&start) = asked.starts.get(at) {
                    line.provenance = Provenance::Start(start);
                } else if !asked.sets.is_empty() {
                    line.provenance = Provenance::Set(table.name());
                }
                if turns[at].is_none() {
                    line.answer = table.answer(code);
                }
            }
            if let Some(&place) = asked.places.get(at) {
                text.extend_from_slice(&asked.text[*copied..place]);
                *copied = place;
            }
            if let Some(known_line) = known_line {
                text.extend_from_slice(known_line);
            } else {
                let start = text.len();
                format.write(&line, &kit.texts, text);
                if let Some(known) = &mut known {
                    known.keep(code, &text[start..]);
                }
            }
            codes.start = at + 1;
            if text.len() >= room {
                break;
            }
        }
        Ok(None)
    }
}

/// The number of the first code's lock, and some codes from that one on that share it.
fn first_run(asked: &Asked, codes: &Range<usize>) -> (u32, Range<usize>) {
    let run = codes.start..codes.end.min(codes.start + RUN);
    let Some([first, others @ ..]) = asked.sets.get(run.clone()) else { return (0, run) };
    let alike = others.iter().take_while(|other| other.lock == first.lock).count();
    (first.lock, run.start..run.start + 1 + alike)
}

impl AnswerStream<'_> {
    /// Leaves a code's route in the kit and gives the number of its routes, as far as the format asks
    /// for those. `number` is the code's place in the stream.
    fn follow(
        &self,
        table: &Table<'_>,
        code: Code,
        turns: Option<u32>,
        number: u64,
        kit: &mut Kit,
    ) -> Result<u128> {
        let Self { format, progress, .. } = *self;
        let Some(turns) = turns else {
            kit.tracer.route = Trail::default();
            return Ok(0);
        };
        let report = |visited| {
            if let Some(report) = progress {
                report(number, visited);
            }
            ensure!(!self.has_failed.load(Relaxed), Cancelled, "an earlier answer has failed");
            Ok(())
        };
        if format.is_slow() {
            report(0)?;
        }
        if format.has_route() && format.simplest {
            kit.tracer.route = Trail::of(routes::simplest_in(table, code, &report)?);
        } else if format.has_route() {
            kit.tracer.trace(table, code, turns)?;
        }
        if format.routes { routes::count_in(table, code, &report)?.exact_or_error() } else { Ok(0) }
    }
}
