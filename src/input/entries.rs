//! The puzzles of one text, one at a time, each with its name and the reader's settings.

use std::io::Read;
use std::path::Path;

use super::detect::{Form, detect};
use super::document::{self, Cases};
use super::found::{Case, Found, Purpose};
use super::free::{Free, Trust};
use super::list::{Body, List};
use super::text::{Lines, Source, Words};
use super::uva::Uva;
use super::{Entry, Format, Reader};
use crate::{Location, LockBuf, Puzzle, Result};

enum Rest {
    Json,
    List(Box<List>),
    Nothing,
}

pub(super) struct Entries<'a> {
    reader: &'a Reader,
    lines: Lines<'a>,
    source: Source,
    rest: Rest,
    ready: Cases,
    given: u64,
    /// Whether cases are told apart by their lines, as in JSON Lines, and not by their order.
    is_by_line: bool,
}

impl<'a> Entries<'a> {
    pub fn new(reader: &'a Reader, name: String, stream: impl Read + Send + 'a) -> Result<Self> {
        let mut source = reader.source(Location::named(name));
        let mut lines = Lines::new(stream, &source)?;
        let settings = reader.settings();
        let words = Words::new(document::plain_lock(&settings, &source)?.as_lock());
        let found = Found::new(Purpose::DeadEnds, Case::new(words.lock(), &source));
        let mut ready = Cases::new();
        let body = match reader.format {
            Format::Uva => Ok(Body::Uva(Uva::default())),
            format => {
                match detect(&mut lines, &words, &reader.wanted(Purpose::DeadEnds), &mut source)? {
                    Form::Json => Err(Rest::Json),
                    Form::Toml => {
                        ready.push_back(document::read_toml(&settings, &mut lines, &mut source)?);
                        Err(Rest::Nothing)
                    }
                    Form::Table(table) => Ok(Body::Table(table)),
                    Form::Free { .. } if format == Format::List => {
                        Ok(Body::Free(Free::new(Trust::List).into()))
                    }
                    Form::Free { is_column } => Ok(Body::Free(
                        Free::new(if is_column { Trust::Column } else { Trust::File }).into(),
                    )),
                }
            }
        };
        let rest =
            body.map_or_else(|rest| rest, |body| Rest::List(List::new(words, body, found).into()));
        Ok(Self { reader, lines, source, rest, ready, given: 0, is_by_line: false })
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        // Only the second case tells whether the first is alone, and so what it is named.
        while self.ready.len() < if self.given == 0 { 2 } else { 1 } && self.read_more()? {}
        let Some((lock, mut case)) = self.ready.pop_front() else { return Ok(None) };
        self.given += 1;

        let path = Path::new(&self.source.origin.name);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_json_lines = path.extension().is_some_and(|kind| {
            kind.eq_ignore_ascii_case("jsonl") || kind.eq_ignore_ascii_case("ndjson")
        });
        let is_alone =
            self.given == 1 && self.ready.is_empty() && !(is_json_lines && self.is_by_line);
        let name =
            case.name.take().filter(|name| !name.is_empty()).unwrap_or_else(|| match is_alone {
                true => stem.into_owned(),
                false => format!("{stem}-{}", if self.is_by_line { case.line } else { self.given }),
            });
        let location = self.source.at(if is_alone { 0 } else { case.line.max(1) });
        self.entry(lock, case, name, location.clone()).map(Some).map_err(|error| error.at(location))
    }

    /// Reads at least one more case, unless it gives `false`.
    fn read_more(&mut self) -> Result<bool> {
        match &mut self.rest {
            Rest::Json => {
                let read = document::read_json(
                    &self.reader.settings(),
                    &mut self.lines,
                    &mut self.source,
                )?;
                let Some((cases, is_array)) = read else { return Ok(false) };
                self.is_by_line = !is_array;
                self.ready.extend(cases);
            }
            Rest::List(list) => {
                let Some(case) = list.next_case(&mut self.lines, &mut self.source)? else {
                    return Ok(false);
                };
                self.ready.push_back((list.words.lock().into(), case));
            }
            Rest::Nothing => return Ok(false),
        }
        Ok(true)
    }

    fn entry(&self, lock: LockBuf, case: Case, name: String, location: Location) -> Result<Entry> {
        let Case { dead, start, goals, targets, expected, .. } = case;
        let puzzle = Puzzle::with_deadends(lock, dead).name(name);
        let mut puzzle =
            self.reader.adjust(puzzle.start_code(start.unwrap_or_default())?.goal_codes(goals)?)?;
        puzzle.location = Some(location.clone());
        Ok(Entry { puzzle, targets, expected, location })
    }
}
