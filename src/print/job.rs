//! Answers one piece of a stream: first all its lookups, so that their cache misses overlap, and
//! then its lines.

use std::cell::OnceCell;
use std::ops::Range;

use super::cells::ByteCells;
use super::known::{KnownLines, PlainLines};
use super::line::Line;
use super::locks::{Kit, Kits};
use super::stream::Stream;
use crate::input::Asked;
use crate::table::Pairs;
use crate::{Answer, Code, Contents, Error, Result, Route, SharedFile, Table};

/// The most lines that are written between two looks at the room for text.
const RUN: usize = 512;

/// Where a stream's answers come from.
#[derive(Clone, Copy)]
pub(super) enum Tables<'a> {
    One(&'a Table<'a>),
    /// Each row names a set of this file.
    OfRows(&'a SharedFile),
}

/// The same, as one thread keeps them at hand.
enum AtHand<'a> {
    One(&'a Table<'a>),
    /// `key` is what JSON calls a row's set.
    OfRows {
        pairs: Pairs,
        key: &'static str,
    },
}

impl AtHand<'_> {
    /// The table of a piece's code of this number.
    #[inline(always)]
    fn table(&mut self, asked: &Asked, at: usize) -> Result<&Table<'_>> {
        match self {
            Self::One(table) => Ok(table),
            Self::OfRows { pairs, .. } => pairs.table(asked.sets[at].set as usize),
        }
    }
}

/// One thread's piece, with all that the thread keeps from one piece to the next.
pub(super) struct Job<'a> {
    stream: &'a Stream<'a>,
    tables: AtHand<'a>,
    kits: Kits,
    known: Option<KnownLines>,
    /// These are tried once the stream has been long enough to repay them.
    plain: OnceCell<Option<PlainLines>>,
    /// For plain lines, which then need no lookups beforehand.
    cells: Option<ByteCells<'a>>,
    pub asked: Asked,
    /// How many codes of the stream come before this piece.
    pub first: u64,
    turns: Vec<Option<u32>>,
    /// The text that is not yet handed on, and how much of the piece's own text is copied.
    text: Vec<u8>,
    copied: usize,
}

/// Takes text, or the error of a bad line.
pub(super) type Out<'o, E> = &'o mut dyn FnMut(Result<&[u8]>) -> Result<(), E>;

impl<'a> Job<'a> {
    pub fn new(stream: &'a Stream<'a>) -> Result<Self> {
        let mut known = None;
        let mut cells = None;
        let tables = match stream.tables {
            Tables::One(table) => {
                if stream.form.needs_table() {
                    known = KnownLines::new(table.lock(), stream.limits);
                } else if stream.form.is_plain() {
                    cells = ByteCells::of(table);
                }
                AtHand::One(table)
            }
            Tables::OfRows(file) => {
                let key =
                    if file.view().contents() == Contents::AllPairs { "start" } else { "set" };
                AtHand::OfRows { pairs: Pairs::new(file, stream.limits)?, key }
            }
        };
        Ok(Self {
            stream,
            tables,
            kits: Kits::new(stream.form.has_route(), stream.limits),
            known,
            plain: OnceCell::new(),
            cells,
            asked: Asked::default(),
            first: 0,
            turns: Vec::new(),
            text: Vec::new(),
            copied: 0,
        })
    }

    /// Prints the piece. The answers before a failure are still printed.
    pub fn answer<E: From<Error>>(&mut self, out: Out<'_, E>) -> Result<(), E> {
        if let AtHand::One(table) = self.tables
            && self.stream.form.is_plain()
            && self.first / 4 > table.lock().codes()
        {
            self.plain.get_or_init(|| PlainLines::new(table, self.stream.limits));
        }
        if self.cells.is_none() && !matches!(self.plain.get(), Some(Some(_))) {
            self.look_up()?;
        }
        self.copied = 0;
        let mut first = 0;
        for fault in std::mem::take(&mut self.asked.faults) {
            self.print(first..fault.codes, fault.text, out)?;
            out(Err(fault.error))?;
            first = fault.codes;
        }
        self.print(first..self.asked.codes.len(), self.asked.text.len(), out)
    }

    fn look_up(&mut self) -> Result<()> {
        let Asked { codes, sets, .. } = &self.asked;
        self.turns.resize(codes.len(), None);
        match &mut self.tables {
            AtHand::One(table) => table.turns_many(codes, &mut self.turns),
            AtHand::OfRows { pairs, .. } => {
                let sets = sets.iter().map(|numbers| numbers.set as usize);
                pairs.turns_many(sets.zip(codes.iter().copied()), &mut self.turns)?;
            }
        }
        Ok(())
    }

    /// Prints some of the codes, and then the piece's own text up to `text_end`.
    fn print<E: From<Error>>(
        &mut self,
        mut codes: Range<usize>,
        text_end: usize,
        out: Out<'_, E>,
    ) -> Result<(), E> {
        while !codes.is_empty() {
            let written = self.write_lines(&mut codes);
            if written.is_err() || self.text.len() >= self.stream.text_room() {
                self.hand_on(out)?;
            }
            written?;
        }
        self.text.extend_from_slice(&self.asked.text[self.copied..text_end]);
        self.copied = text_end;
        self.hand_on(out)
    }

    fn hand_on<E>(&mut self, out: Out<'_, E>) -> Result<(), E> {
        if !self.text.is_empty() {
            out(Ok(&self.text))?;
            self.text.clear();
        }
        Ok(())
    }

    /// Writes some lines of one lock, and takes them from the front of `codes`.
    fn write_lines(&mut self, codes: &mut Range<usize>) -> Result<()> {
        let Self { stream, tables, kits, known, plain, cells, asked, first, turns, text, copied } =
            self;
        let mut run = codes.start..codes.end.min(codes.start + RUN);
        if let Some(Some(plain)) = plain.get() {
            codes.start = run.end;
            plain.write(&asked.codes[run], text);
            return Ok(());
        }
        let mut lock = 0;
        if let Some([first, others @ ..]) = asked.sets.get(run.clone()) {
            lock = first.lock;
            run.end = run.start + 1 + others.iter().take_while(|other| other.lock == lock).count();
        }
        let form = stream.form;
        let kit = kits.get(lock, run.len(), || Ok(tables.table(asked, run.start)?.lock()))?;
        if form.is_plain() {
            codes.start = run.end;
            let printer = &kit.texts.codes;
            match cells {
                // The codes after the run are given too, to be fetched ahead.
                Some(cells) => printer.lines(
                    &asked.codes[run.clone()],
                    cells.turns(&asked.codes[run.start..]),
                    text,
                ),
                None => printer.lines(&asked.codes[run.clone()], turns[run].iter().copied(), text),
            }
            return Ok(());
        }

        let key = if let AtHand::OfRows { key, .. } = tables { Some(*key) } else { None };
        let room = stream.text_room();
        for at in run {
            let code = asked.codes[at];
            let known_line = known.as_ref().and_then(|known| known.get(code));
            let answer = turns[at].map_or(Answer::Unreachable, Answer::Turns);
            let mut line = Line { code, answer, route: &Route::NONE, count: 0, set: None };
            if form.needs_table() && known_line.is_none() {
                let table = tables.table(asked, at)?;
                line.count = stream.follow(table, code, turns[at], *first + at as u64, kit)?;
                line.route = &kit.tracer.route;
                line.set = key.map(|key| (key, table.name()));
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
                form.write(&line, &kit.texts, text);
                if let Some(known) = known {
                    known.keep(code, &text[start..]);
                }
            }
            codes.start = at + 1;
            if text.len() >= room {
                break;
            }
        }
        Ok(())
    }
}

impl Stream<'_> {
    /// Leaves a code's route in the kit and gives the number of its routes, as far as the form asks
    /// for those. `number` is the code's place in the stream.
    fn follow(
        &self,
        table: &Table<'_>,
        code: Code,
        turns: Option<u32>,
        number: u64,
        kit: &mut Kit,
    ) -> Result<u128> {
        let Self { form, limits, progress, .. } = *self;
        let Some(turns) = turns else {
            kit.tracer.route = Route::NONE;
            return Ok(0);
        };
        let report = |visited| {
            if let Some(report) = progress {
                report(number, visited);
            }
        };
        if form.is_slow() {
            report(0);
        }
        if form.has_route() && form.simplest {
            kit.tracer.route = table.simplest_reporting(code, turns, limits, &report)?;
        } else if form.has_route() {
            kit.tracer.trace(table, code, turns)?;
        }
        if form.routes { table.route_count(code, limits, &report)?.exact_or_error() } else { Ok(0) }
    }
}
