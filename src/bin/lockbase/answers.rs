//! Answers as lines of text or JSON, for `query`, `solve`, `pick` and `export`.

use std::io::{self, Write};

use lockbase::{Answer, Code, Lock, Route, Table};
use serde_json::json;

use crate::args::RouteArgs;
use crate::failure::Outcome;

/// Up to seven bytes and then their number, so that appending them is one store.
#[derive(Clone, Copy)]
struct Snippet([u8; 8]);

impl Snippet {
    const EMPTY: Self = Self([0; 8]);
    const ROOM: usize = 7;

    fn then(self, text: &str) -> Self {
        let Self(mut bytes) = self;
        let length = usize::from(bytes[Self::ROOM]);
        bytes[length..][..text.len()].copy_from_slice(text.as_bytes());
        bytes[Self::ROOM] += text.len() as u8;
        Self(bytes)
    }

    /// Writes at `at`, and past its own end, which it gives.
    #[inline(always)]
    fn put(&self, out: &mut [u8], at: usize) -> usize {
        out[at..at + 8].copy_from_slice(&self.0);
        at + usize::from(self.0[Self::ROOM])
    }
}

/// A few wheels, with the text of each of their settings.
struct Group {
    /// The index that one step of the group's last wheel is worth.
    stride: u64,
    texts: Vec<Snippet>,
}

/// Writes lines of a code and its turns by copying ready-made pieces.
pub struct PlainLines {
    groups: Vec<Group>,
    separator: char,
    /// The end of a line for -1, 0, 1 and so on.
    endings: Vec<Snippet>,
    buffer: Vec<u8>,
}

impl PlainLines {
    const BUFFER: usize = 1 << 17;
    /// Room for the longest line, and for a snippet to run over.
    const LINE: usize = 256;

    pub fn new(lock: Lock<'_>, separator: char) -> Self {
        let (mut groups, mut stride, mut room) = (Vec::<Group>::new(), lock.codes(), 0);
        for wheel in lock.wheels() {
            let widest = wheel.labels().chars().map(char::len_utf8).max().unwrap_or(1);
            let fits = |group: &mut Group| {
                widest <= room && group.texts.len() * wheel.positions() <= 10_000
            };
            let before = groups.pop_if(fits).map(|group| group.texts);
            room = if before.is_some() { room } else { Snippet::ROOM } - widest;
            stride /= wheel.positions() as u64;
            let texts = before.unwrap_or(vec![Snippet::EMPTY]).into_iter().flat_map(|text| {
                wheel.labels().chars().map(move |label| text.then(label.encode_utf8(&mut [0; 4])))
            });
            groups.push(Group { stride, texts: texts.collect() });
        }
        let endings = (-1..256).map(|turns| Snippet::EMPTY.then(&format!("{separator}{turns}\n")));
        Self {
            groups,
            separator,
            endings: endings.collect(),
            buffer: vec![0; Self::BUFFER + Self::LINE],
        }
    }

    pub fn write(
        &mut self,
        out: &mut dyn Write,
        answers: impl Iterator<Item = (Code, Option<u32>)>,
    ) -> io::Result<()> {
        let (buffer, mut at) = (&mut self.buffer[..], 0);
        let Some((last, groups)) = self.groups.split_last() else { return Ok(()) };
        for (Code(mut code), turns) in answers {
            for group in groups {
                at = group.texts[(code / group.stride) as usize].put(buffer, at);
                code %= group.stride;
            }
            at = last.texts[code as usize].put(buffer, at);
            let place = turns.map_or(0, |turns| turns as usize + 1);
            at = match self.endings.get(place) {
                Some(ending) => ending.put(buffer, at),
                None => {
                    let ending = format!("{}{}\n", self.separator, place - 1);
                    buffer[at..][..ending.len()].copy_from_slice(ending.as_bytes());
                    at + ending.len()
                }
            };
            if at >= Self::BUFFER {
                out.write_all(&buffer[..std::mem::take(&mut at)])?;
            }
        }
        out.write_all(&buffer[..at])
    }
}

/// Prints answers in the form that the flags ask for.
pub struct Printer<'a> {
    lock: Lock<'a>,
    json: bool,
    route: RouteArgs,
    /// Made for the first batch that is long enough to repay it.
    plain: Option<PlainLines>,
    turns: Vec<Option<u32>>,
}

impl<'a> Printer<'a> {
    pub fn new(lock: Lock<'a>, json: bool, route: RouteArgs) -> Self {
        Self { lock, json, route, plain: None, turns: Vec::new() }
    }

    pub fn wants_route(&self) -> bool {
        self.route.path || self.route.moves
    }

    /// Looks codes up and prints their answers.
    pub fn look_up(&mut self, out: &mut dyn Write, table: &Table<'_>, codes: &[Code]) -> Outcome {
        if self.json || self.wants_route() || self.plain.is_none() && codes.len() < 256 {
            return codes.iter().try_for_each(|&code| {
                let route = if self.wants_route() { table.route(code)? } else { None };
                Ok(self.answer(out, code, table.answer(code), route.as_ref())?)
            });
        }
        let plain = self.plain.get_or_insert_with(|| PlainLines::new(self.lock, '\t'));
        for codes in codes.chunks(1 << 14) {
            self.turns.resize(codes.len(), None);
            table.turns_many(codes, &mut self.turns);
            plain.write(out, codes.iter().copied().zip(self.turns.iter().copied()))?;
        }
        Ok(())
    }

    pub fn answer(
        &self,
        out: &mut dyn Write,
        code: Code,
        answer: Answer,
        route: Option<&Route>,
    ) -> io::Result<()> {
        let (lock, turns) = (self.lock, answer.turns().map_or(-1, i64::from));
        let path = || {
            route.map_or(&[][..], Route::codes).iter().map(|&code| lock.format(code).to_string())
        };
        let moves = route.map_or(&[][..], Route::moves);
        if !self.json {
            write!(out, "{}\t{turns}", lock.format(code))?;
            if self.route.path {
                write!(out, "\t{}", path().collect::<Vec<_>>().join(" "))?;
            }
            if self.route.moves {
                let runs = moves.chunk_by(|a, b| a == b).map(|run| match run.len() {
                    1 => lock.move_name(run[0]).to_string(),
                    count => format!("{} x{count}", lock.move_name(run[0])),
                });
                write!(out, "\t{}", runs.collect::<Vec<_>>().join(", "))?;
            }
            return writeln!(out);
        }

        // No label needs escaping.
        write!(out, r#"{{"code":"{}","turns":{turns}"#, lock.format(code))?;
        match answer {
            Answer::DeadEnd => write!(out, r#","reason":"dead-end""#)?,
            Answer::Unreachable => write!(out, r#","reason":"unreachable""#)?,
            Answer::Turns(_) => {}
        }
        if self.route.path {
            write!(out, r#","path":{}"#, json!(path().collect::<Vec<_>>()))?;
        }
        if self.route.moves {
            let names: Vec<_> =
                moves.iter().map(|&play| lock.move_name(play).to_string()).collect();
            write!(out, r#","moves":{}"#, json!(names))?;
        }
        writeln!(out, "}}")
    }
}
