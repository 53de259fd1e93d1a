//! Answers as lines of text or JSON, for `query`, `solve` and `pick`.

use std::io::Write;

use lockbase::{Answer, Code, CodePrinter, Limits, Lock, Route, Table};
use serde_json::json;

use super::lines::{KnownLines, ReadyLines, plain_line};
use crate::args::AnswerArgs;
use crate::failure::Outcome;

/// How many answers are written at a time.
const BATCH: usize = 1 << 13;
/// The same in bytes, for longer lines.
const BUFFER: usize = 1 << 16;

/// All that is said of one code.
pub struct Line<'a> {
    /// For a row that names its own set: the key for that in JSON, and the name.
    pub set: Option<(&'a str, &'a str)>,
    pub code: Code,
    pub answer: Answer,
    pub route: Option<Route>,
    pub routes: Option<u128>,
}

impl Line<'_> {
    #[inline]
    pub fn of(
        table: &Table<'_>,
        code: Code,
        wanted: AnswerArgs,
        limits: &Limits,
    ) -> lockbase::Result<Self> {
        let route = match wanted.has_route() {
            true if wanted.simplest => table.simplest_route(code, limits)?,
            true => table.route(code)?,
            false => None,
        };
        let routes = wanted.routes.then(|| table.count_routes(code, limits)).transpose()?;
        Ok(Self { set: None, code, answer: table.answer(code), route, routes })
    }
}

/// Prints answers in the form that the flags ask for.
pub struct Printer<'a> {
    form: Form<'a>,
    limits: &'a Limits,
    /// These are made once enough codes have come to repay them.
    ready: Option<ReadyLines>,
    known: KnownLines,
    answered: u64,
    turns: Vec<Option<u32>>,
    text: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub fn new(lock: Lock<'a>, json: bool, wanted: AnswerArgs, limits: &'a Limits) -> Self {
        let form = Form::new(lock, json, wanted);
        Self {
            form,
            limits,
            ready: None,
            known: KnownLines::new(lock),
            answered: 0,
            turns: Vec::new(),
            text: Vec::new(),
        }
    }

    /// Looks codes up and prints their answers.
    pub fn look_up(&mut self, out: &mut dyn Write, table: &Table<'_>, codes: &[Code]) -> Outcome {
        let Form { json, wanted, .. } = self.form;
        if !json && !wanted.has_route() && !wanted.routes {
            return self.look_up_plain(out, table, codes);
        }
        let Self { form, known, text, limits, .. } = self;
        text.clear();
        for &code in codes {
            let written = known.write(code, text, |text| {
                form.line(&Line::of(table, code, wanted, limits)?, text);
                Ok(())
            });
            if written.is_err() || text.len() >= BUFFER {
                out.write_all(text)?;
                text.clear();
            }
            written?;
        }
        Ok(out.write_all(text)?)
    }

    fn look_up_plain(&mut self, out: &mut dyn Write, table: &Table<'_>, codes: &[Code]) -> Outcome {
        let (before, count) = (self.answered, table.lock().codes());
        self.answered += codes.len() as u64;
        if count <= ReadyLines::MAX_CODES && (before..self.answered).contains(&count) {
            self.ready = ReadyLines::new(table, &self.form.codes);
        }
        for codes in codes.chunks(BATCH) {
            if let Some(ready) = &self.ready {
                out.write_all(ready.write(codes, &mut self.text))?;
                continue;
            }
            self.turns.resize(codes.len(), None);
            table.turns_many(codes, &mut self.turns);
            self.text.clear();
            for (&code, &turns) in codes.iter().zip(&self.turns) {
                plain_line(&self.form.codes, code, turns, &mut self.text);
            }
            out.write_all(&self.text)?;
        }
        Ok(())
    }

    pub fn answer(&mut self, out: &mut dyn Write, line: &Line<'_>) -> Outcome {
        self.text.clear();
        self.form.line(line, &mut self.text);
        Ok(out.write_all(&self.text)?)
    }
}

/// How the lines of one lock look.
struct Form<'a> {
    lock: Lock<'a>,
    json: bool,
    wanted: AnswerArgs,
    codes: CodePrinter,
    /// Each move's name as it is printed, by number.
    names: Vec<String>,
}

impl<'a> Form<'a> {
    fn new(lock: Lock<'a>, json: bool, wanted: AnswerArgs) -> Self {
        let names = lock.moves().map(|play| lock.move_name(play).to_string());
        let names = names.map(|name| if json { json!(name).to_string() } else { name }).collect();
        Self { lock, json, wanted, codes: CodePrinter::new(lock), names }
    }

    fn line(&self, line: &Line<'_>, out: &mut Vec<u8>) {
        match self.json {
            true => self.json(line, out),
            false => self.columns(line, out),
        }
    }

    fn name(&self, play: lockbase::Move) -> &[u8] {
        self.lock.move_number(play).map_or(&[], |number| self.names[number].as_bytes())
    }

    fn columns(&self, line: &Line<'_>, out: &mut Vec<u8>) {
        let (code, answer, route) = (line.code, line.answer, line.route.as_ref());
        self.codes.code(code, out);
        out.push(b'\t');
        self.codes.turns(answer.turns(), out);
        if self.wanted.route.path {
            out.push(b'\t');
            let codes = route.map_or(&[][..], Route::codes);
            list(out, b" ", codes, |out, &code| self.codes.code(code, out));
        }
        if self.wanted.route.moves {
            out.push(b'\t');
            list(out, b", ", route.iter().flat_map(|route| route.runs()), |out, (play, count)| {
                out.extend_from_slice(self.name(play));
                if count > 1 {
                    out.extend_from_slice(b" x");
                    self.codes.turns(Some(count as u32), out);
                }
            });
        }
        if let Some(routes) = line.routes {
            out.extend_from_slice(format!("\t{routes}").as_bytes());
        }
        out.push(b'\n');
    }

    fn json(&self, line: &Line<'_>, out: &mut Vec<u8>) {
        let (code, answer, route) = (line.code, line.answer, line.route.as_ref());
        // No label needs escaping.
        let quoted = |out: &mut Vec<u8>, &code: &Code| {
            out.push(b'"');
            self.codes.code(code, out);
            out.push(b'"');
        };
        out.extend_from_slice(br#"{"code":"#);
        quoted(out, &code);
        out.extend_from_slice(br#","turns":"#);
        self.codes.turns(answer.turns(), out);
        match answer {
            Answer::DeadEnd => out.extend_from_slice(br#","reason":"dead-end""#),
            Answer::Unreachable => out.extend_from_slice(br#","reason":"unreachable""#),
            Answer::Turns(_) => {}
        }
        if self.wanted.route.path {
            out.extend_from_slice(br#","path":["#);
            list(out, b",", route.map_or(&[][..], Route::codes), quoted);
            out.push(b']');
        }
        if self.wanted.route.moves {
            out.extend_from_slice(br#","moves":["#);
            let moves = route.map_or(&[][..], Route::moves);
            list(out, b",", moves, |out, &play| out.extend_from_slice(self.name(play)));
            out.push(b']');
        }
        if let Some(routes) = line.routes {
            out.extend_from_slice(format!(",\"routes\":{routes}").as_bytes());
        }
        if let Some((key, name)) = line.set {
            out.extend_from_slice(format!(",\"{key}\":{}", json!(name)).as_bytes());
        }
        out.extend_from_slice(b"}\n");
    }
}

/// Writes items with a separator between them.
#[inline(always)]
fn list<T>(
    out: &mut Vec<u8>,
    separator: &[u8],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    let start = out.len();
    for item in items {
        write(out, item);
        out.extend_from_slice(separator);
    }
    out.truncate(start.max(out.len().saturating_sub(separator.len())));
}
