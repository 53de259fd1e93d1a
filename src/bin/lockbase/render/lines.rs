//! The lines of a small table, made once and then copied.

use std::ops::Range;

use lockbase::{Code, CodePrinter, Lock};

use crate::failure::Outcome;

/// Every line of a table, so that an answer is one load and one store.
pub struct ReadyLines {
    /// Each line, with its length in the last byte.
    lines: Vec<[u8; 16]>,
}

impl ReadyLines {
    /// Beyond this many codes the lines would not stay in the cache.
    pub const MAX_CODES: u64 = 1 << 16;

    /// `answers` has every code in order. `None` if a line is too long.
    pub fn new(
        answers: impl Iterator<Item = (Code, Option<u32>)>,
        printer: &CodePrinter,
    ) -> Option<Self> {
        let mut lines = Vec::new();
        let mut line = Vec::new();
        for (code, turns) in answers {
            line.clear();
            plain_line(printer, code, turns, &mut line);
            let mut packed = [line.len() as u8; 16];
            packed[..15].get_mut(..line.len())?.copy_from_slice(&line);
            lines.push(packed);
        }
        Some(Self { lines })
    }

    /// Writes the lines of `codes` into `buffer`, and gives them.
    pub fn write<'b>(&self, codes: &[Code], buffer: &'b mut Vec<u8>) -> &'b [u8] {
        buffer.resize(buffer.len().max(16 * codes.len()), 0);
        let lines = &self.lines[..];
        let buffer = &mut buffer[..];
        let mut length = 0;
        for &Code(code) in codes {
            let line = &lines[code as usize];
            buffer[length..length + 16].copy_from_slice(line);
            length += usize::from(line[15]);
        }
        &buffer[..length]
    }
}

/// The longer lines that have been printed, with routes or as JSON.
pub struct KnownLines {
    /// Where each code's line is in `text`. A large lock has none.
    lines: Vec<Range<u32>>,
    text: Vec<u8>,
}

impl KnownLines {
    const MAX_TEXT: usize = 2 << 20;

    pub fn new(lock: Lock<'_>) -> Self {
        let codes = if lock.codes() <= ReadyLines::MAX_CODES { lock.codes() } else { 0 };
        Self { lines: vec![0..0; codes as usize], text: Vec::new() }
    }

    /// Appends a code's line, which `make` appends the first time.
    #[inline]
    pub fn write(
        &mut self,
        code: Code,
        out: &mut Vec<u8>,
        make: impl FnOnce(&mut Vec<u8>) -> Outcome,
    ) -> Outcome {
        let Some(line) = self.lines.get_mut(code.0 as usize) else { return make(out) };
        if line.start < line.end {
            out.extend_from_slice(&self.text[line.start as usize..line.end as usize]);
            return Ok(());
        }
        let start = self.text.len();
        let before = out.len();
        make(out)?;
        if start < Self::MAX_TEXT {
            self.text.extend_from_slice(&out[before..]);
            *line = start as u32..self.text.len() as u32;
        }
        Ok(())
    }
}

/// Appends `CODE<TAB>TURNS` and a line end.
#[inline(always)]
pub fn plain_line(printer: &CodePrinter, code: Code, turns: Option<u32>, out: &mut Vec<u8>) {
    printer.code(code, out);
    out.push(b'\t');
    printer.turns(turns, out);
    out.push(b'\n');
}
