//! Writes to standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use lockbase::internal::prose::{inert, steers};

use crate::failure::Outcome;

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn say(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", inert(message));
}

/// Writes to standard output, through a buffer.
pub fn print(write: impl FnOnce(&mut (dyn Write + Send)) -> Outcome) -> Outcome {
    let mut out = BufWriter::new(io::stdout());
    if io::stdout().is_terminal() {
        write(&mut Shielded(&mut out))?;
    } else {
        write(&mut out)?;
    }
    Ok(out.flush()?)
}

/// Escapes control and bidirectional characters as JSON would, so that a name cannot steer the
/// terminal. No write may end in the middle of a character.
struct Shielded<W>(W);

impl<W: Write> Write for Shielded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for c in String::from_utf8_lossy(bytes).chars() {
            if steers(c) && !matches!(c, '\t' | '\n') {
                write!(self.0, "\\u{:04x}", u32::from(c))?;
            } else {
                write!(self.0, "{c}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn print_json(value: &serde_json::Value) -> Outcome {
    print(|out| Ok(writeln!(out, "{value}")?))
}
