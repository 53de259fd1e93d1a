//! Formats one answer as a line of output.

use std::io::Write;

use crate::input::Dialect;
use crate::lock::{CodePrinter, Trail};
use crate::{Answer, Code, Lock, Move};

/// All that is said of one code.
pub(super) struct Line<'a> {
    pub code: Code,
    pub answer: Answer,
    /// These two are only read if the format asks for them.
    pub route: &'a Trail,
    pub count: u128,
    pub provenance: Provenance<'a>,
}

/// Where an answer came from, which only JSON tells.
#[derive(Clone, Copy)]
pub(super) enum Provenance<'a> {
    /// The one table that was chosen.
    Table,
    /// The set that its row names.
    Set(&'a str),
    /// The start that its row gives.
    Start(Code),
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    /// `0202⇥6`, and a line end.
    Columns,
    /// `{"code":"0202","turns":6}`, and a line end.
    Json,
    /// `,6`, to go at the end of a row.
    Cells(Dialect),
}

/// What a line holds, and in which style.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag of the program")]
pub(super) struct LineFormat {
    pub style: Style,
    pub path: bool,
    pub moves: bool,
    pub simplest: bool,
    pub routes: bool,
}

/// Writes the codes and the moves of one lock.
pub(super) struct Texts {
    pub codes: CodePrinter,
    /// By the move's column.
    names: Vec<Name>,
}

#[derive(Clone, Default)]
struct Name {
    plain: String,
    json: String,
}

impl Texts {
    pub fn new(lock: Lock<'_>) -> Self {
        let mut names = Vec::new();
        for play in lock.moves() {
            let plain = lock.move_name(play).to_string();
            names.resize(play.column(), Name::default());
            names.push(Name { json: serde_json::Value::from(&*plain).to_string(), plain });
        }
        Self { codes: CodePrinter::small(lock), names }
    }

    /// Roughly its memory.
    pub fn bytes(&self) -> u64 {
        let names: usize = self.names.iter().map(|name| 100 + 2 * name.json.len()).sum();
        (self.codes.bytes() + names) as u64
    }

    fn name(&self, play: Move) -> &Name {
        &self.names[play.column()]
    }

    /// `0000 0009 0008`
    fn path(&self, route: &Trail, out: &mut Vec<u8>) {
        if !route.codes.is_empty() {
            self.codes.joined(&route.codes, b" ", out);
            out.pop();
        }
    }

    /// `"0000","0009","0008"`. No label needs escaping.
    fn quoted_path(&self, route: &Trail, out: &mut Vec<u8>) {
        if !route.codes.is_empty() {
            out.push(b'"');
            self.codes.joined(&route.codes, br#"",""#, out);
            out.truncate(out.len() - 2);
        }
    }

    /// `4- x2, 3+`
    fn runs(&self, route: &Trail, out: &mut Vec<u8>) {
        list(out, b", ", route.runs(), |out, (play, count)| {
            out.extend_from_slice(self.name(play).plain.as_bytes());
            let end = out.len();
            out.extend_from_slice(b" x");
            self.codes.turns(Some(count as u32), out);
            // Writing the count and taking it back is quicker than a branch that is hard to
            // predict.
            out.truncate(if count > 1 { out.len() } else { end });
        });
    }
}

impl LineFormat {
    pub fn has_route(self) -> bool {
        self.path || self.moves
    }

    /// Whether a line is just a code and its turns.
    pub fn is_plain(self) -> bool {
        matches!(self.style, Style::Columns) && !self.has_route() && !self.routes
    }

    /// Whether a line takes more from its table than the turns.
    pub fn needs_table(self) -> bool {
        matches!(self.style, Style::Json) || self.has_route() || self.routes
    }

    /// Whether a line may take a search of its own.
    pub fn is_slow(self) -> bool {
        self.routes || (self.simplest && self.has_route())
    }

    /// Appends a line.
    #[inline(always)]
    pub fn write(self, line: &Line<'_>, texts: &Texts, out: &mut Vec<u8>) {
        match self.style {
            Style::Columns => {
                texts.codes.code(line.code, out);
                self.write_cells(Dialect::TABS, line, texts, out);
                out.push(b'\n');
            }
            Style::Json => self.write_json(line, texts, out),
            Style::Cells(dialect) => self.write_cells(dialect, line, texts, out),
        }
    }

    /// The names of the columns that `--append` adds.
    pub fn headings(self) -> Vec<&'static str> {
        let all =
            [("turns", true), ("path", self.path), ("moves", self.moves), ("routes", self.routes)];
        all.into_iter().filter(|&(_, is_wanted)| is_wanted).map(|(heading, _)| heading).collect()
    }

    /// Appends the empty fields of a row with no answer. Only `--append` prints such a row.
    pub fn write_empty_cells(self, out: &mut Vec<u8>) {
        let Style::Cells(dialect) = self.style else { return };
        for _ in self.headings() {
            dialect.cell(out, |_| {});
        }
    }

    #[inline(always)]
    fn write_cells(self, dialect: Dialect, line: &Line<'_>, texts: &Texts, out: &mut Vec<u8>) {
        dialect.cell(out, |out| texts.codes.turns(line.answer.turns(), out));
        if self.path {
            dialect.cell(out, |out| texts.path(line.route, out));
        }
        if self.moves {
            dialect.cell(out, |out| {
                let start = out.len();
                texts.runs(line.route, out);
                if matches!(self.style, Style::Cells(_)) {
                    dialect.keep_as_text(out, start);
                }
            });
        }
        if self.routes {
            dialect.cell(out, |out| write_count(line.count, out));
        }
    }

    fn write_json(self, line: &Line<'_>, texts: &Texts, out: &mut Vec<u8>) {
        out.extend_from_slice(br#"{"code":""#);
        texts.codes.code(line.code, out);
        out.extend_from_slice(br#"","turns":"#);
        texts.codes.turns(line.answer.turns(), out);
        match line.answer {
            Answer::DeadEnd => out.extend_from_slice(br#","reason":"dead-end""#),
            Answer::Unreachable | Answer::OutsideLock => {
                out.extend_from_slice(br#","reason":"unreachable""#)
            }
            Answer::Turns(_) => {}
        }
        if self.path {
            out.extend_from_slice(br#","path":["#);
            texts.quoted_path(line.route, out);
            out.push(b']');
        }
        if self.moves {
            out.extend_from_slice(br#","moves":["#);
            let name = |out: &mut Vec<u8>, &play| out.extend(texts.name(play).json.as_bytes());
            list(out, b",", &line.route.moves, name);
            out.push(b']');
        }
        if self.routes {
            out.extend_from_slice(br#","routes":"#);
            write_count(line.count, out);
        }
        match line.provenance {
            Provenance::Table => {}
            Provenance::Set(name) => {
                out.extend_from_slice(br#","set":"#);
                serde_json::to_writer(&mut *out, name).expect("a Vec takes any bytes");
            }
            Provenance::Start(start) => {
                out.extend_from_slice(br#","start":""#);
                texts.codes.code(start, out);
                out.push(b'"');
            }
        }
        out.extend_from_slice(b"}\n");
    }
}

fn write_count(count: u128, out: &mut Vec<u8>) {
    write!(out, "{count}").expect("a Vec takes any bytes");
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
