//! Text for people.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use crate::failure::Outcome;

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn say(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", inert(message));
}

/// Writes to standard output, through a buffer.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match io::stdout().is_terminal() {
        true => write(&mut Shielded(&mut out))?,
        false => write(&mut out)?,
    }
    Ok(out.flush()?)
}

/// Spells out whatever could steer a terminal, as JSON would. Every write is whole characters.
struct Shielded<W>(W);

impl<W: Write> Write for Shielded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for c in String::from_utf8_lossy(bytes).chars() {
            match steers(c) && !matches!(c, '\t' | '\n') {
                true => write!(self.0, "\\u{:04x}", u32::from(c))?,
                false => write!(self.0, "{c}")?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Control characters, those that reorder text, and two that XML forbids.
fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{FFFE}' | '\u{FFFF}')
}

pub fn print_json(value: &serde_json::Value) -> Outcome {
    print(|out| Ok(writeln!(out, "{value}")?))
}

/// Users' text, with whatever could steer a terminal spelled out.
pub fn inert(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        match steers(c) {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    shown
}

/// A number with its thousands marked.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 set", "2 sets".
pub fn counted(number: u64, one: &str) -> String {
    let ending = if number == 1 {
        ""
    } else if one.ends_with('s') {
        "es"
    } else {
        "s"
    };
    format!("{} {one}{ending}", grouped(number))
}

/// Prints rows with their cells lined up.
pub fn columns<const N: usize>(out: &mut dyn Write, rows: &[[String; N]]) -> io::Result<()> {
    let widest = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(widest);
    rows.iter().try_for_each(|row| {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())
    })
}
