//! A puzzle as JSON that the reader takes back.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::lock::CodePrinter;
use crate::{Code, Puzzle};

impl Puzzle {
    /// The puzzle as one line of JSON, with the keys that [`Reader`](crate::input::Reader) reads.
    pub fn to_json(&self) -> String {
        let mut text = Vec::new();
        self.write_json(&mut text).expect("a Vec takes any bytes");
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// Writes what [`to_json`](Self::to_json) gives, without holding it all. The pieces are small,
    /// so `out` should have a buffer.
    ///
    /// # Errors
    ///
    /// The first error of `out`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_json_expecting(None, out)
    }

    /// The same, with the answer that is expected of it, if that is known.
    pub(crate) fn write_json_expecting(
        &self,
        expected: Option<u32>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let lock = self.lock();
        let labels = one_or_each(lock.wheels().map(|wheel| wheel.labels().into()).collect());
        let wrap = one_or_each(lock.wheels().map(|wheel| wheel.wraps().into()).collect());
        write!(out, r#"{{"name":{},"wheels":{}"#, json!(self.get_name()), lock.width())?;
        write!(out, r#","labels":{labels},"wrap":{wrap}"#)?;
        if !lock.has_default_moves() {
            // A `Value` would order its keys by which features serde_json has in this build.
            write!(out, r#","moves":["#)?;
            for (number, (name, turn, reversible)) in lock.rules().enumerate() {
                let comma = if number > 0 { "," } else { "" };
                write!(out, r#"{comma}{{"name":{},"turn":{}"#, json!(name), json!(turn))?;
                write!(out, r#","reversible":{reversible}}}"#)?;
            }
            write!(out, "]")?;
        }
        write!(out, r#","start":"{}","goals":"#, lock.format(self.get_start()))?;
        let printer = CodePrinter::small(lock);
        write_codes(out, &printer, self.get_goals())?;
        if let Some(allowed) = self.dead.allowed() {
            write!(out, r#","allowed":"#)?;
            write_codes(out, &printer, allowed.iter().map(|&code| Code(code)))?;
        } else {
            write!(out, r#","deadends":"#)?;
            write_codes(out, &printer, self.get_deadends())?;
        }
        if let Some(turns) = expected {
            write!(out, r#","expected":{turns}"#)?;
        }
        if let Some(meta) = &self.meta {
            write!(out, r#","meta":{meta}"#)?;
        }
        write!(out, "}}")
    }
}

/// One value if all the wheels have the same, and otherwise a list.
fn one_or_each(each: Vec<Value>) -> Value {
    if each.iter().all(|one| *one == each[0]) { each[0].clone() } else { each.into() }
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
