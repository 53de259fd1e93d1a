//! Writes a puzzle as JSON that the reader can parse again.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::BigPuzzle;
use crate::lock::{AnyLock, CodePrinter, Grid};
use crate::spec::{Case, Entry};
use crate::{Code, LockBuf, Puzzle, Wheel};

impl Puzzle {
    /// Returns the puzzle as one line of JSON, which [`Reader`](crate::input::Reader) can parse.
    pub fn to_json(&self) -> String {
        let mut text = Vec::new();
        self.write_json(&mut text).expect("a Vec takes any bytes");
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// Like [`to_json`](Self::to_json), but streams the JSON to `out`. The writes are small, so
    /// `out` should be buffered.
    ///
    /// # Errors
    ///
    /// The first error of `out`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_json_expecting(None, out)
    }

    /// Like `write_json`, but includes the expected answer if it is known.
    pub(crate) fn write_json_expecting(
        &self,
        expected: Option<u32>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let lock = self.lock();
        self.write_keys(out)?;
        let printer = CodePrinter::small(lock);
        if let Some(allowed) = self.dead.allowed() {
            write!(out, r#","allowed":"#)?;
            write_codes(out, &printer, allowed.iter().map(|&code| Code(code)))?;
        } else {
            write!(out, r#","deadends":"#)?;
            write_codes(out, &printer, self.get_deadends())?;
        }
        write_close(out, expected.map(i64::from), self.meta.as_deref())
    }

    /// Opens an object with the name, the lock, the start and the goals.
    fn write_keys(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"name":{}"#, json!(self.get_name()))?;
        self.write_lock(out)?;
        let text = |code| self.lock().format(code).to_string();
        write_ends(out, self.board.as_deref(), text(self.get_start()), self.get_goals().map(text))
    }

    /// Writes a case on this puzzle's lock as a line of JSON. The classic lock and the default start
    /// are left out, so that a case of the classic problem has only that problem's keys.
    pub(crate) fn write_case(
        &self,
        name: &str,
        deadends: impl Iterator<Item = Code>,
        [start, target]: [Code; 2],
        expected: Option<i64>,
        out: &mut Vec<u8>,
    ) {
        let lock = self.lock();
        let write = || {
            write!(out, r#"{{"name":{}"#, json!(name))?;
            if lock != LockBuf::classic().as_lock() {
                self.write_lock(out)?;
            }
            if start != Code(0) {
                write!(out, r#","start":"{}""#, lock.format(start))?;
            }
            write!(out, r#","deadends":"#)?;
            write_codes(out, &CodePrinter::small(lock), deadends)?;
            write!(out, r#","target":"{}""#, lock.format(target))?;
            write_close(out, expected, None)
        };
        write().expect("a Vec takes any bytes");
        out.push(b'\n');
    }

    fn write_lock(&self, out: &mut dyn Write) -> io::Result<()> {
        let lock = self.lock();
        let moves = lock.rules().filter(|_| !lock.has_default_moves());
        write_lock(out, lock.wheels(), self.board.as_deref(), moves)
    }
}

impl BigPuzzle {
    pub(crate) fn write_json_expecting(&self, turns: u32, out: &mut dyn Write) -> io::Result<()> {
        self.write_keys(out)?;
        write!(out, r#","deadends":[]"#)?;
        write_close(out, Some(turns.into()), self.meta.as_deref())
    }

    /// Opens an object with the name, the lock, the start and the goals.
    fn write_keys(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { lock, name, start, goals, .. } = self;
        write!(out, r#"{{"name":{}"#, json!(name))?;
        write_lock(out, lock.wheels(), Some(lock), lock.listed_moves())?;
        write_ends(out, Some(lock), lock.format(start), goals.iter().map(|goal| lock.format(goal)))
    }
}

impl Case {
    /// Writes the object that `lockbase_inspect` returns for a puzzle. The dead ends are only
    /// counted, because a pattern can stand for millions of them.
    ///
    /// # Errors
    ///
    /// The first error of `out`.
    pub fn write_outline(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"keys":"#)?;
        let (lock, targets, deadends): (_, Vec<_>, _) = match self {
            Self::Indexed(Entry { puzzle, targets, .. }) => {
                puzzle.write_keys(out)?;
                let targets = targets.iter().map(|&code| puzzle.lock().format(code).to_string());
                (puzzle.board.as_ref(), targets.collect(), puzzle.dead().count())
            }
            Self::Big(entry) => {
                entry.puzzle.write_keys(out)?;
                let lock = &entry.puzzle.lock;
                (Some(lock), entry.targets.iter().map(|code| lock.format(code)).collect(), 0)
            }
        };
        let (.., expected) = self.about();
        let expected = Vec::from_iter(expected.iter().map(|turns| turns.map_or(-1, i64::from)));
        let presses = lock.map_or_else(Vec::new, |lock| lock.presses());
        write!(out, r#"}},"targets":{},"expected":{}"#, json!(targets), json!(expected))?;
        write!(out, r#","deadend_count":{deadends},"presses":{}}}"#, json!(presses))
    }
}

/// Writes the keys of a lock. A grid is written in place of its moves.
fn write_lock<'a>(
    out: &mut dyn Write,
    wheels: impl ExactSizeIterator<Item = Wheel<'a>> + Clone,
    described: Option<&AnyLock>,
    moves: impl Iterator<Item = (String, Vec<i32>, bool)>,
) -> io::Result<()> {
    write!(out, r#","wheels":{}"#, wheels.len())?;
    let labels = one_or_each(wheels.clone().map(Wheel::labels).collect());
    let wrap = one_or_each(wheels.map(Wheel::wraps).collect());
    write!(out, r#","labels":{labels},"wrap":{wrap}"#)?;
    if described.is_some_and(|lock| lock.any_amount) {
        write!(out, r#","any_amount":true"#)?;
    }
    if let Some(AnyLock { grid: Some(Grid { shape, press, torus }), .. }) = described {
        return write!(out, r#","grid":"{shape}","press":"{press}","torus":{torus}"#);
    }
    // A `Value` would order its keys by which features serde_json has in this build.
    let mut close = "";
    for (name, turn, reversible) in moves {
        let before = if close.is_empty() { r#","moves":["# } else { "," };
        write!(out, r#"{before}{{"name":{},"turn":{}"#, json!(name), json!(turn))?;
        write!(out, r#","reversible":{reversible}}}"#)?;
        close = "]";
    }
    write!(out, "{close}")
}

/// Writes the start and the goals, with a slash between the rows of a board.
fn write_ends(
    out: &mut dyn Write,
    described: Option<&AnyLock>,
    start: String,
    goals: impl Iterator<Item = String>,
) -> io::Result<()> {
    let in_rows = |code: String| {
        let Some(shape) = described.and_then(AnyLock::shape) else { return code };
        let cells: Vec<char> = code.chars().collect();
        Vec::from_iter(cells.chunks(shape.columns).map(String::from_iter)).join("/")
    };
    let goals = json!(Vec::from_iter(goals.map(in_rows)));
    write!(out, r#","start":"{}","goals":{goals}"#, in_rows(start))
}

fn write_close(out: &mut dyn Write, expected: Option<i64>, meta: Option<&str>) -> io::Result<()> {
    if let Some(turns) = expected {
        write!(out, r#","expected":{turns}"#)?;
    }
    if let Some(meta) = meta {
        write!(out, r#","meta":{meta}"#)?;
    }
    write!(out, "}}")
}

/// One value if all the wheels have the same, and otherwise a list.
fn one_or_each<T: Copy + PartialEq + Into<Value>>(each: Vec<T>) -> Value {
    if each.iter().all(|one| *one == each[0]) { each[0].into() } else { each.into() }
}

/// No label needs escaping.
fn write_codes(
    out: &mut dyn Write,
    printer: &CodePrinter,
    codes: impl Iterator<Item = Code>,
) -> io::Result<()> {
    let mut text = Vec::new();
    out.write_all(b"[")?;
    for (number, code) in codes.enumerate() {
        text.clear();
        if number > 0 {
            text.push(b',');
        }
        text.push(b'"');
        printer.code(code, &mut text);
        text.push(b'"');
        out.write_all(&text)?;
    }
    out.write_all(b"]")
}
