//! Caches the formatted output line of each code on a small lock.
//!
//! A million targets on the classic lock repeat each code a hundred times. Copying a line is twice
//! as fast as formatting a plain one, and many times as fast as tracing a route.

use std::ops::Range;

use crate::limits::Claim;
use crate::lock::CodePrinter;
use crate::{Code, Limits, Lock, Table, Wheel};

/// On a larger lock, too few codes would come again.
const MOST_CODES: u64 = 1 << 16;
const MOST_TEXT: usize = 2 << 20;
/// With a tab, five digits and a line end, a code of this length fills a plain line.
const MOST_CODE_BYTES: usize = 8;

/// Lines of any length, kept as they are printed.
pub(super) struct KnownLines {
    /// Where each code's line is in `text`.
    lines: Vec<Range<u32>>,
    text: Vec<u8>,
    _claim: Claim,
}

impl KnownLines {
    /// `None` on a large lock, or if memory is short: the lines only add speed.
    pub fn new(lock: Lock<'_>, limits: &Limits) -> Option<Self> {
        if lock.codes() > MOST_CODES || limits.buffer(MOST_TEXT) < MOST_TEXT {
            return None;
        }
        let bytes = MOST_TEXT as u64 + lock.codes() * size_of::<Range<u32>>() as u64;
        let claim = limits.claim(bytes, "keeping lines").ok()?;
        let lines = vec![0..0; lock.codes() as usize];
        Some(Self { lines, text: Vec::with_capacity(MOST_TEXT), _claim: claim })
    }

    #[inline]
    pub fn get(&self, code: Code) -> Option<&[u8]> {
        let Range { start, end } = self.lines[code.0 as usize];
        (start < end).then(|| &self.text[start as usize..end as usize])
    }

    pub fn keep(&mut self, code: Code, line: &[u8]) {
        let start = self.text.len();
        if start + line.len() <= MOST_TEXT {
            self.text.extend_from_slice(line);
            self.lines[code.0 as usize] = start as u32..self.text.len() as u32;
        }
    }
}

/// Every plain line, so that an answer is one load and one store.
pub(super) struct PlainLines {
    /// Each line, with its length in the last byte.
    lines: Vec<[u8; 16]>,
    _claim: Claim,
}

impl PlainLines {
    /// `None` on a large lock, if a line is too long, or if memory is short.
    pub fn new(table: &Table<'_>, limits: &Limits) -> Option<Self> {
        let codes = table.lock().codes();
        let code_bytes: usize = table.lock().wheels().map(Wheel::widest_label).sum();
        if codes > MOST_CODES
            || code_bytes > MOST_CODE_BYTES
            || limits.buffer(MOST_TEXT) < MOST_TEXT
        {
            return None;
        }
        let claim = limits.claim(16 * codes, "keeping lines").ok()?;
        let printer = CodePrinter::small(table.lock());
        let mut lines = Vec::with_capacity(codes as usize);
        let mut line = Vec::new();
        for code in (0..codes).map(Code) {
            line.clear();
            printer.lines(&[code], [table.turns(code)].into_iter(), &mut line);
            let mut packed = [line.len() as u8; 16];
            packed[..15].get_mut(..line.len())?.copy_from_slice(&line);
            lines.push(packed);
        }
        Some(Self { lines, _claim: claim })
    }

    pub fn write(&self, codes: &[Code], text: &mut Vec<u8>) {
        let mut at = text.len();
        text.resize(at + 16 * codes.len(), 0);
        let lines = &self.lines[..];
        let out = &mut text[..];
        for &Code(code) in codes {
            let line = &lines[code as usize];
            out[at..at + 16].copy_from_slice(line);
            at += usize::from(line[15]);
        }
        text.truncate(at);
    }
}
