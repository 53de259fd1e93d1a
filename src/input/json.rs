//! Reads JSON objects, from JSON Lines or from an array. Each object is a record with one code, a
//! puzzle, or a wrapper around several puzzles.

use super::collector::Collector;
use super::columns::{Columns, is_same_name, no_codes_among};
use super::document::Document;
use super::object::{Object, text_of};
use super::text::{BOM, PIECE, count_lines, first_line};
use super::{Reader, Role};
use crate::spec::{Case, Key, Parser};
use crate::{Advice, Error, Result, threads};

/// The most lines that the threads read at a time.
const MOST_LINES: usize = 64;
/// The most memory that the dead ends of a small puzzle take.
const SMALL: usize = 128 << 10;

#[derive(Default)]
pub(super) struct Objects {
    /// A copy of the collector's, which puzzles are made with while the collector takes them.
    reader: Reader,
    /// Whether each puzzle is an object of its own at the top of the text, as in JSON Lines.
    pub is_by_line: bool,
    /// The line of the open array.
    pub open: Option<u64>,
    needs_comma: bool,
    /// Whether the first object was a record, and named a set. The others must be alike.
    first: Option<(bool, bool)>,
    /// How many bytes of the current line have been taken, for the column of an error.
    column: usize,
    /// How many small puzzles have come in a row. The threads try that many more lines, so little
    /// work is wasted where the run ends.
    run: usize,
}

impl Objects {
    pub fn new(reader: &Reader, is_by_line: bool) -> Self {
        Self { reader: reader.clone(), is_by_line, ..Self::default() }
    }

    /// Reads from the front of `bytes`, and returns how many it took.
    pub fn step(&mut self, bytes: &[u8], is_last: bool, out: &mut Collector) -> Result<usize> {
        let taken = match (bytes, self.open) {
            ([], _) => 0,
            ([b' ' | b'\t' | b'\n' | b'\r', ..], _) => bytes.len() - bytes.trim_ascii_start().len(),
            _ if bytes.starts_with(BOM) => BOM.len(),
            ([b'[', ..], None) => {
                self.open = Some(out.source.line);
                self.is_by_line = false;
                1
            }
            ([mark @ (b',' | b']'), ..], Some(_)) if std::mem::take(&mut self.needs_comma) => {
                self.open.take_if(|_| *mark == b']');
                1
            }
            ([b']', ..], Some(_)) => return Err(self.broken("trailing comma", 1)),
            (_, Some(_)) if self.needs_comma => return Err(self.broken("expected `,` or `]`", 1)),
            // Where a line has many objects, looking for its end each time would be quadratic.
            ([b'{', ..], None) if self.column > 80 => self.object(bytes, is_last, out)?,
            (_, Some(_)) => self.object(bytes, is_last, out)?,
            (_, None) if let taken @ 1.. = self.plain_puzzles(bytes, out)? => taken,
            (_, None) => self.line(bytes, is_last, out)?,
        };
        let passed = &bytes[..taken];
        let last_end = memchr::memrchr2(b'\n', b'\r', passed);
        self.column = last_end.map_or(self.column + taken, |end| taken - end - 1);
        out.source.line += count_lines(passed);
        Ok(taken)
    }

    /// The fast path, which reads lines on all threads. It stops at a line that has an error or a
    /// note, so that those still come in order.
    fn plain_puzzles(&mut self, bytes: &[u8], out: &mut Collector) -> Result<usize> {
        if self.run == 0 {
            return Ok(0);
        }
        let most = self.run.min(out.source.limits.buffer(MOST_LINES * SMALL) / SMALL);
        let mut lines = Vec::new();
        let mut end = 0;
        while lines.len() < most
            && let Some((line, ending)) = first_line(&bytes[end..bytes.len().min(PIECE)], false)
        {
            end += line.len() + ending.len();
            lines.push((line, out.source.line + lines.len() as u64, end));
        }
        let read = |(line, number, end)| Some((self.plain_puzzle(line, number, out)?, end));
        let mut taken = 0;
        for puzzle in threads::map(lines, read) {
            let Some((entry, end)) = puzzle else {
                self.run = 0;
                break;
            };
            out.hold(entry)?;
            self.run += 1;
            taken = end;
        }
        Ok(taken)
    }

    /// Returns `None` unless the line is one small puzzle with no error and no note.
    fn plain_puzzle(&self, line: &[u8], number: u64, out: &Collector) -> Option<Case> {
        let mut copy = Vec::new();
        let object = Object::of_line(line, &mut copy)?;
        let (source, has_note) = out.source.muted(number);
        let document = Document { reader: &self.reader, source };
        let mut entry = None;
        let count = document.each_puzzle(&object, line, &mut |fields, line| {
            entry = Some(document.draft(fields, line)?.finish()?);
            Ok(())
        });
        let is_plain = matches!((count, self.as_record(&object, out)), (Ok(1), Ok(None)));
        entry.filter(|entry| is_plain && is_small(entry) && has_note.get().is_none())
    }

    /// Outside an array, a line may be a comment, and reading can go on after a bad one.
    fn line(&mut self, bytes: &[u8], is_last: bool, out: &mut Collector) -> Result<usize> {
        let Some((line, _)) = first_line(bytes, is_last) else { return Ok(0) };
        let number = out.source.line;
        let mut copy = Vec::new();
        if (256..PIECE).contains(&line.len())
            && let Some(object) = Object::of_line(line, &mut copy)
        {
            self.add(&object, line, out).or_else(|error| out.fail(error))?;
        } else if !matches!(line, [b'#' | b'`', ..] | [b'/', b'/', ..]) {
            match self.object(bytes, is_last, out) {
                Err(error) => out.fail(error)?,
                taken => return taken,
            }
        }
        out.source.line = number;
        Ok(line.len())
    }

    fn object(&mut self, bytes: &[u8], is_last: bool, out: &mut Collector) -> Result<usize> {
        let mut objects = serde_json::Deserializer::from_slice(bytes).into_iter();
        match objects.next().expect("the text is not blank") {
            Ok(object) => {
                self.needs_comma = self.open.is_some();
                self.add(&object, bytes, out).or_else(|error| out.fail(error))?;
                Ok(objects.byte_offset())
            }
            Err(error) if error.is_eof() && !is_last => Ok(0),
            Err(error) if error.is_eof() => Err(error!(Invalid, "this object is never closed")),
            Err(error) => {
                let message = error.to_string();
                let (why, _) = message.rsplit_once(" at line ").unwrap_or_default();
                self.column *= usize::from(error.line() == 1);
                out.source.line += error.line() as u64 - 1;
                Err(self.broken(&why.chars().take(80).collect::<String>(), error.column()))
            }
        }
    }

    fn broken(&self, why: &str, column: usize) -> Error {
        error!(Invalid, "not valid JSON at column {}: {why}", self.column + column)
    }

    /// `text` begins with the object.
    fn add(&mut self, object: &Object, text: &[u8], out: &mut Collector) -> Result<()> {
        let record = self.as_record(object, out)?;
        let kind = (record.is_some(), record.is_some_and(|columns| columns.set.is_some()));
        let is_alike = *self.first.get_or_insert(kind) == kind || out.role == Role::Targets;
        ensure!(is_alike, Invalid, "the objects must be all puzzles, or all records of one kind");
        if let Some(columns @ Columns { code, set, .. }) = record {
            out.obey(columns)?;
            let set = set.map(|set| text_of(object.values[set]));
            return out.add(set.as_deref(), &text_of(object.values[code]), Parser::cell);
        }
        out.has_begun = true;
        let is_foreign = !object.names.iter().any(|name| Key::named(name).is_some());
        if out.role == Role::Allowed || (out.role == Role::Targets && is_foreign) {
            return Err(no_codes_among(&object.names, out));
        }
        let document = Document { reader: &self.reader, source: out.source.clone() };
        let count = document.each_puzzle(object, text, &mut |fields, line| match out.role {
            Role::Targets => document.ask(fields, line, out),
            _ => out.hold(document.draft(fields, line)?.finish()?),
        });
        let hint =
            |error: Error| if is_foreign { error.advise(Advice::ChooseColumn) } else { error };
        self.is_by_line &= count.map_err(hint)? == 1;
        let goes_on = self.is_by_line && out.entries.last().is_some_and(is_small);
        self.run = if goes_on { self.run + 1 } else { 0 };
        Ok(())
    }

    /// A record has a column of codes with one value, and no key that only a puzzle has.
    fn as_record(&self, object: &Object, out: &Collector) -> Result<Option<Columns>> {
        let Object { names, values } = object;
        let column = self.reader.column.as_deref();
        let is_scalar = |at: usize| !values[at].starts_with(['[', '{']);
        let is_of_puzzle = |at: usize| match Key::named(&names[at]) {
            None | Some(Key::Name | Key::Meta | Key::Expected | Key::Start | Key::Goal) => false,
            _ if self.reader.ignores(&names[at])
                || column.is_some_and(|column| is_same_name(column, &names[at])) =>
            {
                false
            }
            Some(Key::DeadEnds) => !is_scalar(at) || names[at].ends_with(['s', 'S']),
            Some(Key::Levels | Key::Input) => true,
            Some(_) => out.role != Role::Targets,
        };
        if (0..names.len()).any(is_of_puzzle) {
            return Ok(None);
        }
        let columns = Columns::find(names, &self.reader, out.role, &out.sets)?;
        let Some(Columns { code, .. }) = columns else { return Ok(None) };
        let is_clear = is_scalar(code) || Key::named(&names[code]).is_some();
        ensure!(
            is_clear,
            Invalid,
            "a record holds one code; put a list of codes under deadends or targets"
        );
        Ok(columns.filter(|_| is_scalar(code)))
    }
}

fn is_small(case: &Case) -> bool {
    matches!(case, Case::Indexed(entry) if entry.puzzle.dead().bytes() <= SMALL as u64)
}
