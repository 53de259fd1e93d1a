//! Iterates over the puzzles of one input, and names them.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use super::collector::{Collector, SetLookup};
use super::key_map::KeyMap;
use super::stream::Stream;
use super::{Reader, Role};
use crate::puzzle::DeadEnds;
use crate::spec::{Case, Parser, PuzzleSpec, no_deadends};
use crate::{Location, LockBuf, Result};

pub(super) struct Entries<'a> {
    reader: &'a Reader,
    /// `None` after the end or an error.
    stream: Option<Result<Stream<'a>>>,
    origin: Location,
    /// The dead ends of each set so far, if the text is a list of codes.
    sets: Vec<DeadEnds>,
    ready: VecDeque<Case>,
    given: u64,
    is_by_line: bool,
}

impl<'a> Entries<'a> {
    pub fn new(reader: &'a Reader, name: String, stream: Result<impl Read + Send + 'a>) -> Self {
        let origin = Location::named(name);
        let mut sets = Vec::new();
        let stream = stream.and_then(|stream| {
            let parser = reader.parser()?;
            let is_big = parser.is_none();
            // A big lock has no list of codes to parse, so any parser will do to choose the form.
            let parser = parser.unwrap_or_else(|| Parser::of(LockBuf::classic().as_lock(), true));
            sets.push(DeadEnds::new(parser.lock().codes(), &reader.limits));
            let source = reader.source(origin.clone());
            let mut out = Collector::new(reader, Role::DeadEnds, parser, source);
            out.sets = SetLookup::New(KeyMap::default(), Vec::new());
            let stream = Stream::open(stream, out)?;
            if is_big && !stream.is_json() {
                return Err(no_deadends()
                    .with_suffix("; give a board as start")
                    .at(origin.clone()));
            }
            Ok(stream)
        });
        let ready = VecDeque::new();
        Self { reader, stream: Some(stream), origin, sets, ready, given: 0, is_by_line: false }
    }

    fn read_more(&mut self, mut stream: Stream<'a>) -> Result<()> {
        let has_more = stream.read_into(&mut self.sets)?;
        self.is_by_line = stream.is_by_line();
        self.ready.extend(stream.out.entries.drain(..));
        if has_more {
            self.stream = Some(Ok(stream));
        } else if self.given == 0 && self.ready.is_empty() {
            let SetLookup::New(_, names) = stream.out.sets else {
                unreachable!("the stream began so")
            };
            let mut names = names.into_iter();
            for dead in self.sets.drain(..) {
                let (name, line) = names.next().unzip();
                let mut source = stream.out.source.clone();
                source.line = line.unwrap_or(0);
                let spec = PuzzleSpec { name, ..PuzzleSpec::default() };
                self.ready.push_back(self.reader.draft(spec, source, Some(dead))?.finish()?);
            }
        }
        Ok(())
    }

    /// Gives a puzzle its place, and a name if it has none.
    fn named(&self, case: Case) -> Case {
        let path = Path::new(&self.origin.name);
        let kind = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_json_lines = self.is_by_line && (kind == "jsonl" || kind == "ndjson");
        let is_alone = self.given == 1 && self.ready.is_empty() && !is_json_lines;
        let (name, location, _) = case.about();
        let line = location.line.unwrap_or(1);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = match name {
            "" if is_alone => stem.into_owned(),
            "" => format!("{stem}-{}", if self.is_by_line { line } else { self.given }),
            own => own.to_owned(),
        };
        let location = Location { line: (!is_alone).then_some(line), ..location.clone() };
        case.named(name, location)
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Case>;

    fn next(&mut self) -> Option<Result<Case>> {
        // Only the second puzzle tells whether the first is alone, and so what it is named.
        let wanted = if self.given == 0 { 2 } else { 1 };
        while self.ready.len() < wanted
            && let Some(stream) = self.stream.take()
        {
            if let Err(error) = stream.and_then(|stream| self.read_more(stream)) {
                self.ready.clear();
                return Some(Err(error));
            }
        }
        let entry = self.ready.pop_front()?;
        self.given += 1;
        Some(Ok(self.named(entry)))
    }
}
