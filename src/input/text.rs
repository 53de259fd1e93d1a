//! Decodes and buffers a stream as UTF-8. It reads only what has arrived, so that a pipe is
//! answered immediately.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytes;

use crate::limits::Claim;
use crate::spec::Source;
use crate::{Advice, Error, Location, Result};

pub(super) const BOM: &[u8] = "\u{FEFF}".as_bytes();
/// This much of a line is enough to choose the form.
pub(super) const PIECE: usize = 1 << 20;
const FIRST_READ: usize = 64 << 10;

pub(super) struct Text<'a> {
    stream: Box<dyn Read + Send + 'a>,
    origin: Location,
    buffer: Vec<u8>,
    claim: Claim,
    /// The part of the buffer that is read and not yet taken.
    waiting: Range<usize>,
    /// The buffer grows to this size while reads fill it, and beyond it only when it must.
    pub room: usize,
    pub has_ended: bool,
    pub has_bom: bool,
}

impl<'a> Text<'a> {
    pub fn new(stream: impl Read + Send + 'a, room: usize, source: &Source) -> Result<Self> {
        let origin = source.origin.clone();
        let mut stream = BufReader::new(stream);
        let front = stream.fill_buf().map_err(|error| Error::io(origin.clone(), error))?;
        check_is_text(front).map_err(|error| source.locate(error))?;
        // The decoder waits for three bytes, which a pipe may never send, so only UTF-16 gets it.
        let first = front.first().copied();
        let is_utf16 = matches!(first, Some(0xFE | 0xFF));
        let mut text = Self {
            stream: if is_utf16 {
                Box::new(DecodeReaderBytes::new(stream))
            } else {
                Box::new(stream)
            },
            origin,
            buffer: vec![0; FIRST_READ.min(room)],
            claim: source.limits.empty_claim(),
            waiting: 0..0,
            room: source.limits.buffer(4 * room) / 4,
            has_ended: first.is_none(),
            has_bom: is_utf16,
        };
        if first == Some(BOM[0]) && text.hold(BOM.len())?.starts_with(BOM) {
            text.take(BOM.len());
            text.has_bom = true;
        }
        Ok(text)
    }

    pub fn waiting(&self) -> &[u8] {
        &self.buffer[self.waiting.clone()]
    }

    pub fn take(&mut self, bytes: usize) {
        self.waiting.start += bytes;
    }

    /// Reads more text. A long item that is waiting gets twice its text, since it is parsed afresh
    /// after each call.
    pub fn read_more(&mut self) -> Result<()> {
        let length = self.waiting.len();
        self.hold(if length < PIECE { length + 1 } else { 2 * length }).map(drop)
    }

    /// Reads until at least `length` bytes are waiting, or the text ends.
    pub fn hold(&mut self, length: usize) -> Result<&[u8]> {
        while !self.has_ended && self.waiting.len() < length {
            self.claim.limits().poll()?;
            self.make_room().map_err(|error| error.at(self.origin.clone()))?;
            match self.stream.read(&mut self.buffer[self.waiting.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(self.origin.clone(), error)),
                Ok(0) => self.has_ended = true,
                Ok(read) => self.waiting.end += read,
            }
        }
        Ok(self.waiting())
    }

    /// Like [`hold`](Self::hold), but returns no more than `length` bytes.
    pub fn front(&mut self, length: usize) -> Result<&[u8]> {
        self.hold(length).map(|bytes| &bytes[..length.min(bytes.len())])
    }

    fn make_room(&mut self) -> Result<()> {
        let size = self.buffer.len();
        let was_filled = self.waiting.end == size;
        if self.waiting.start > 0 {
            self.buffer.copy_within(self.waiting.clone(), 0);
            self.waiting = 0..self.waiting.len();
        }
        if self.waiting.end == size || (was_filled && size < self.room) {
            let more = if size < self.room { size } else { 1 };
            self.claim.reserve(&mut self.buffer, more, "storing this input")?;
            self.buffer.resize(self.buffer.capacity(), 0);
        }
        Ok(())
    }

    /// Waits for the line at an offset into the waiting text, and returns it with the offset of
    /// the next. A very long line is cut short.
    pub fn line_at(&mut self, at: usize) -> Result<Option<(String, usize)>> {
        loop {
            let rest = &self.waiting()[at..];
            let is_last = self.has_ended || rest.len() >= PIECE;
            // After a final `\r`, a `\n` may still come.
            if let Some((line, ending)) = first_line(&rest[..rest.len().min(PIECE)], is_last)
                && (is_last || ending != b"\r" || line.len() + 1 < rest.len())
            {
                let next = at + line.len() + ending.len();
                return Ok(Some((String::from_utf8_lossy(line).into(), next)));
            }
            if self.has_ended {
                return Ok(None);
            }
            self.hold(self.waiting.len() + 1)?;
        }
    }
}

/// Refuses the binary files that people give by mistake, by their first bytes.
fn check_is_text(front: &[u8]) -> Result<()> {
    let (kind, advice) = match front {
        [b'P', b'A', b'R', b'1', 0x15, ..] => ("a Parquet", Advice::ConvertDataFrame),
        [b'P', b'K', 3, 4, ..] => ("an Excel or ZIP", Advice::ConvertDataFrame),
        [0xFF, 0xFF, 0xFF, 0xFF, ..] => ("an Arrow", Advice::ConvertDataFrame),
        _ if front.starts_with(b"ARROW1\0") => ("an Arrow", Advice::ConvertDataFrame),
        _ if front.starts_with(b"LOCKBASE") && front.get(9) == Some(&0) => {
            ("a table", Advice::QueryTable)
        }
        _ => return Ok(()),
    };
    Err(error!(Invalid, "this is {kind} file, where text was expected").advise(advice))
}

pub(super) fn not_utf8() -> Error {
    error!(Invalid, "this is not UTF-8; save the file as UTF-8")
}

/// Splits off the first line and its line end, if it has arrived whole.
#[inline(always)]
pub(super) fn first_line(bytes: &[u8], is_last: bool) -> Option<(&[u8], &[u8])> {
    let (line, rest) = bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()));
    let ending = line_end(rest).or((is_last && !bytes.is_empty()).then_some(rest))?;
    Some((line, ending))
}

/// The line end at the front of `bytes`.
#[inline(always)]
pub(super) fn line_end(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\r', b'\n', ..] => Some(&bytes[..2]),
        [b'\n' | b'\r', ..] => Some(&bytes[..1]),
        _ => None,
    }
}

/// Counts line ends of any kind.
pub(super) fn count_lines(bytes: &[u8]) -> u64 {
    let is_end = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(is_end).count() as u64
}

/// Turns rising offsets into line numbers, in one pass over the text.
#[derive(Clone, Copy)]
pub(super) struct LineCounter<'t> {
    rest: &'t [u8],
    pub line: u64,
}

impl<'t> LineCounter<'t> {
    pub fn new(text: &'t [u8], line: u64) -> Self {
        Self { rest: text, line }
    }

    /// Returns the line on which `part`, a slice of the text, begins.
    pub fn line_of(&mut self, part: &str) -> u64 {
        let (passed, rest) =
            self.rest.split_at(part.as_ptr().addr().saturating_sub(self.rest.as_ptr().addr()));
        self.rest = rest;
        self.line += count_lines(passed);
        self.line
    }
}
