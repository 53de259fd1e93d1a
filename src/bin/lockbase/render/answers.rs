//! Answers as lines of text or JSON, for `query`, `solve` and `pick`.

use std::io::{self, Write};

use lockbase::{Answer, Code, Lock, Route, Table};
use serde_json::json;

use crate::args::RouteArgs;
use crate::failure::Outcome;
use crate::render::lines::{PlainLines, ReadyLines};

/// Prints answers in the form that the flags ask for.
pub struct Printer<'a> {
    lock: Lock<'a>,
    json: bool,
    route: RouteArgs,
    /// These are made once enough codes have come to repay them.
    plain: Option<PlainLines>,
    ready: Option<ReadyLines>,
    answered: u64,
    turns: Vec<Option<u32>>,
}

impl<'a> Printer<'a> {
    pub fn new(lock: Lock<'a>, json: bool, route: RouteArgs) -> Self {
        Self { lock, json, route, plain: None, ready: None, answered: 0, turns: Vec::new() }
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
        let before = self.answered;
        self.answered += codes.len() as u64;
        let count = self.lock.codes();
        if count <= ReadyLines::MAX_CODES && (before..self.answered).contains(&count) {
            self.ready = ReadyLines::new(table, plain);
        }
        if let Some(ready) = &mut self.ready {
            return Ok(ready.write(out, codes)?);
        }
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
