//! How one answer looks, as columns or as JSON.

use lockbase::{Answer, Code, Limits, Lock, Route, Table};
use serde_json::json;

use super::texts::{Texts, append};
use crate::args::AnswerArgs;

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
    #[inline(always)]
    pub fn of(
        table: &Table<'_>,
        code: Code,
        wanted: AnswerArgs,
        limits: &Limits,
    ) -> lockbase::Result<Self> {
        let route = if !wanted.has_route() {
            None
        } else if wanted.simplest {
            table.simplest_route(code, limits)?
        } else {
            table.route(code)?
        };
        let routes = if wanted.routes { Some(table.count_routes(code, limits)?) } else { None };
        Ok(Self { set: None, code, answer: table.answer(code), route, routes })
    }
}

/// What the flags ask for.
#[derive(Clone, Copy)]
pub struct Form {
    pub json: bool,
    pub wanted: AnswerArgs,
}

impl Form {
    /// Whether a line is just `CODE<TAB>TURNS`.
    pub fn is_plain(self) -> bool {
        !self.json && !self.wanted.has_route() && !self.wanted.routes
    }

    /// Appends a line.
    pub fn write(self, line: &Line<'_>, lock: Lock<'_>, texts: &impl Texts, out: &mut Vec<u8>) {
        if self.json {
            self.write_json(line, lock, texts, out);
        } else {
            self.write_columns(line, lock, texts, out);
        }
    }

    fn write_columns(self, line: &Line<'_>, lock: Lock<'_>, texts: &impl Texts, out: &mut Vec<u8>) {
        let route = line.route.as_ref();
        texts.code(lock, line.code, out);
        out.push(b'\t');
        texts.turns(line.answer.turns(), out);
        if self.wanted.route.path {
            out.push(b'\t');
            let codes = route.map_or(&[][..], Route::codes);
            list(out, b" ", codes, |out, &code| texts.code(lock, code, out));
        }
        if self.wanted.route.moves {
            out.push(b'\t');
            if let Some(route) = route {
                list(out, b", ", route.runs(), |out, (play, count)| {
                    texts.name(lock, play, out);
                    if count > 1 {
                        out.extend_from_slice(b" x");
                        texts.turns(Some(count as u32), out);
                    }
                });
            }
        }
        if let Some(routes) = line.routes {
            append(out, format_args!("\t{routes}"));
        }
        out.push(b'\n');
    }

    fn write_json(self, line: &Line<'_>, lock: Lock<'_>, texts: &impl Texts, out: &mut Vec<u8>) {
        let route = line.route.as_ref();
        // No label needs escaping.
        let quoted = |out: &mut Vec<u8>, &code: &Code| {
            out.push(b'"');
            texts.code(lock, code, out);
            out.push(b'"');
        };
        out.extend_from_slice(br#"{"code":"#);
        quoted(out, &line.code);
        out.extend_from_slice(br#","turns":"#);
        texts.turns(line.answer.turns(), out);
        match line.answer {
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
            list(out, b",", moves, |out, &play| texts.name(lock, play, out));
            out.push(b']');
        }
        if let Some(routes) = line.routes {
            append(out, format_args!(r#","routes":{routes}"#));
        }
        if let Some((key, name)) = line.set {
            append(out, format_args!(r#","{key}":{}"#, json!(name)));
        }
        out.extend_from_slice(b"}\n");
    }
}

/// Appends items with a separator between them.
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
    if out.len() > start {
        out.truncate(out.len() - separator.len());
    }
}
