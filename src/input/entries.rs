//! The puzzles of one text, one at a time, each with its name.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use super::document::{Documents, Form};
use super::found::{Found, Purpose, Trust};
use super::lines::Lines;
use super::list::{Body, List};
use super::table::Wanted;
use super::uva::Uva;
use super::{Flags, Format, Reader};
use crate::spec::{Entry, Source};
use crate::{Error, ErrorKind, Location, Result};

/// What is left to read. The entries end at the first error.
enum Rest<'a> {
    Documents(Box<(Documents, Lines<'a>)>, Flags),
    /// The error says why it is not JSON, if it looks like that.
    List(Box<List<'a>>, Flags, Option<Error>),
    Failed(Error),
    Nothing,
}

pub(super) struct Entries<'a> {
    rest: Rest<'a>,
    source: Source,
    ready: VecDeque<Entry>,
    given: u64,
    /// Whether puzzles are told apart by their lines, as in JSON Lines, and not by their order.
    is_by_line: bool,
}

impl<'a> Entries<'a> {
    pub fn new(reader: &Reader, name: String, stream: Result<impl Read + Send + 'a>) -> Self {
        let source = reader.source(Location::named(name));
        let rest =
            stream.and_then(|stream| open(reader, stream, &source)).unwrap_or_else(Rest::Failed);
        Self { rest, source, ready: VecDeque::new(), given: 0, is_by_line: false }
    }

    fn read_more(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.rest, Rest::Nothing) {
            Rest::Documents(mut text, flags) => {
                let (documents, lines) = &mut *text;
                let has_more = documents.read(lines, &flags, &mut self.ready)?;
                self.is_by_line = documents.is_by_line;
                if has_more {
                    self.rest = Rest::Documents(text, flags);
                }
            }
            Rest::List(mut list, flags, not_json) => {
                let case = list.next_case().map_err(|error| match &not_json {
                    Some(fault) if error.kind() == ErrorKind::Invalid => {
                        error.with_suffix(format_args!(" ({fault})"))
                    }
                    _ => error,
                });
                if let Some(case) = case? {
                    self.ready.push_back(case.into_entry(&flags, &self.source)?);
                    self.rest = Rest::List(list, flags, not_json);
                }
            }
            Rest::Failed(error) => return Err(error),
            Rest::Nothing => {}
        }
        Ok(())
    }

    /// Gives an entry its place, and a name if it has none.
    fn named(&self, mut entry: Entry) -> Entry {
        let path = Path::new(&self.source.origin.name);
        let kind = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_json_lines = self.is_by_line && (kind == "jsonl" || kind == "ndjson");
        let is_alone = self.given == 1 && self.ready.is_empty() && !is_json_lines;
        let line = entry.location.line.unwrap_or(1);
        if entry.puzzle.get_name().is_empty() {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let number = if self.is_by_line { line } else { self.given };
            let name = if is_alone { stem.into_owned() } else { format!("{stem}-{number}") };
            entry.puzzle = entry.puzzle.name(name);
        }
        entry.location = self.source.at(if is_alone { 0 } else { line });
        entry.puzzle.location = Some(entry.location.clone());
        entry
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        // Only the second puzzle tells whether the first is alone, and so what it is named.
        let wanted = if self.given == 0 { 2 } else { 1 };
        while self.ready.len() < wanted && !matches!(self.rest, Rest::Nothing) {
            if let Err(error) = self.read_more() {
                self.ready.clear();
                return Some(Err(error));
            }
        }
        let entry = self.ready.pop_front()?;
        self.given += 1;
        Some(Ok(self.named(entry)))
    }
}

/// Tells the form of a text, once, from its content alone.
fn open<'a>(reader: &Reader, stream: impl Read + Send + 'a, source: &Source) -> Result<Rest<'a>> {
    let flags = Flags::new(reader)?;
    let mut lines = Lines::new(stream, source)?;
    let trust = if reader.format == Format::List { Trust::List } else { Trust::File };
    let found = Found::new(Purpose::DeadEnds, trust, flags.words.clone(), source.clone());
    if reader.format == Format::Uva {
        let mut list = List::new(lines, found);
        list.body = Body::Uva(Uva::default());
        return Ok(Rest::List(list.into(), flags, None));
    }
    let not_json = match Documents::open(&mut lines, &flags, source)? {
        Form::Document(documents) => return Ok(Rest::Documents((documents, lines).into(), flags)),
        Form::BrokenJson(fault) => Some(fault),
        Form::Other => None,
    };
    let mut list = List::new(lines, found);
    list.look_for_table(&Wanted::new(reader, &["set"]))?;
    Ok(Rest::List(list.into(), flags, not_json))
}
