//! Bytes into lines of UTF-8, reading no more than is there, so that a pipe is answered at once.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::Source;
use crate::limits::Claim;
use crate::{Error, Result};

/// Room for a JSON list of twenty million codes on one line.
const MAX_LINE: usize = 256 << 20;
/// A line is looked at ahead of time up to this length.
const MAX_PEEK: usize = 3 << 19;
const MARK: &[u8] = "\u{FEFF}".as_bytes();
const PIECE: usize = 1 << 20;
const FIRST_READ: usize = 64 << 10;

pub(crate) struct Lines<'a> {
    stream: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    claim: Claim,
    start: usize,
    end: usize,
    /// This many bytes from `start` hold no line end.
    searched: usize,
    /// A line feed that comes next ends no line.
    after_return: bool,
    /// The last line given was only a piece of one.
    pub is_cut: bool,
    /// Whether the stream has ended, and whether the reader has dealt with that.
    pub ended: bool,
    pub is_finished: bool,
    /// Whether every whole line that has arrived has been taken.
    is_drained: bool,
}

impl<'a> Lines<'a> {
    pub fn new(stream: impl Read + Send + 'a, source: &Source) -> Result<Self> {
        // The decoder waits for three bytes, which a pipe may never send, so it is only brought
        // in for the first byte of a UTF-16 mark.
        let mut stream = BufReader::new(stream);
        let first = stream.fill_buf().map_err(|error| Error::io(source.at(0), error))?.first();
        let (wide, ended) = (matches!(first, Some(0xFE | 0xFF)), first.is_none());
        let may_have_mark = first == Some(&MARK[0]);
        let stream: Box<dyn Read + Send> =
            if wide { Box::new(DecodeReaderBytes::new(stream)) } else { Box::new(stream) };
        let buffer = vec![0; FIRST_READ];
        let mut lines = Self {
            stream,
            buffer,
            claim: source.limits.empty_claim(),
            start: 0,
            end: 0,
            searched: 0,
            after_return: false,
            is_cut: false,
            ended,
            is_finished: false,
            is_drained: false,
        };
        if may_have_mark && lines.fill_to(MARK.len(), source)?.starts_with(MARK) {
            lines.take(MARK.len());
        }
        Ok(lines)
    }

    /// Reads once more, with room for at least `room` bytes in all.
    fn fill(&mut self, room: usize, source: &Source) -> Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        source.limits.poll()?;
        let here = |error: Error| error.at(source.at(source.line + 1));
        if self.end >= MAX_LINE {
            return Err(here(error!(Limit, "the limit for a line is 256 MiB")));
        }
        let size = if self.end == self.buffer.len() { 2 * self.end } else { room }.min(MAX_LINE);
        if size > self.buffer.len() {
            // The codes of a text take up to four times its size.
            self.claim.require(5 * size as u64, "reading this line").map_err(here)?;
            self.buffer.resize(size, 0);
        }
        while !self.ended {
            match self.stream.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(source.at(0), error)),
                Ok(0) => self.ended = true,
                Ok(read) => {
                    self.end += read;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Reads once more if no whole line is waiting.
    pub fn refill(&mut self, room: usize, source: &Source) -> Result<()> {
        if std::mem::take(&mut self.is_drained) { self.fill(room, source) } else { Ok(()) }
    }

    /// The line at an offset into [`waiting`](Self::waiting), and the offset of the next.
    pub fn peek(&mut self, at: usize, source: &Source) -> Result<Option<(String, usize)>> {
        let mut searched = 0;
        loop {
            let ended = self.ended;
            let rest = &self.waiting()[at..];
            let end = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|end| searched + end);
            if end.is_some() || ended || rest.len() >= MAX_PEEK {
                let length = end.unwrap_or(rest.len());
                let next = at
                    + length
                    + if rest[length..].starts_with(b"\r\n") {
                        2
                    } else {
                        usize::from(end.is_some())
                    };
                let line = String::from_utf8_lossy(&rest[..length.min(MAX_PEEK)]).into_owned();
                return Ok((next > at).then_some((line, next)));
            }
            searched = rest.len();
            self.fill(0, source)?;
        }
    }

    /// Takes bytes from the front of [`waiting`](Self::waiting), and gives how many lines they end.
    pub fn skip(&mut self, bytes: usize) -> u64 {
        let skipped = &self.waiting()[..bytes];
        let (count, ends_in_return) = (count_lines(skipped), skipped.ends_with(b"\r"));
        self.take(bytes);
        self.after_return = ends_in_return;
        count
    }

    /// Reads until at least `length` bytes are waiting, or all that there are.
    pub fn fill_to(&mut self, length: usize, source: &Source) -> Result<&[u8]> {
        while !self.ended && self.end - self.start < length {
            self.fill(0, source)?;
        }
        Ok(self.waiting())
    }

    /// The bytes that are read and not yet taken. They begin a line.
    pub fn waiting(&mut self) -> &[u8] {
        if self.start < self.end && std::mem::take(&mut self.after_return) {
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
        &self.buffer[self.start..self.end]
    }

    /// Takes whole lines from the front of [`waiting`](Self::waiting).
    pub fn take(&mut self, bytes: usize) {
        self.start += bytes;
        self.searched = self.searched.saturating_sub(bytes);
    }

    /// Puts bytes in front of [`waiting`](Self::waiting).
    pub fn put_back(&mut self, bytes: &[u8]) {
        let waiting = self.waiting().len();
        self.buffer.resize(self.buffer.len().max(bytes.len() + waiting), 0);
        self.buffer.copy_within(self.start..self.end, bytes.len());
        self.buffer[..bytes.len()].copy_from_slice(bytes);
        self.start = 0;
        self.end = bytes.len() + waiting;
        self.searched = 0;
    }

    /// The next line that has arrived whole, without its end. With `may_cut`, a very long one
    /// comes in pieces where it safely can, so that it need not be held.
    pub fn line(&mut self, may_cut: bool, source: &mut Source) -> Option<&[u8]> {
        let (searched, ended) = (self.searched, self.ended);
        let waiting = self.waiting();
        let line_end = memchr::memchr2(b'\n', b'\r', &waiting[searched..]).map(|at| searched + at);
        let is_long = may_cut && searched < PIECE && line_end.unwrap_or(waiting.len()) > PIECE;
        let (length, end) = match (is_long.then(|| safe_cut(&waiting[..PIECE])).flatten(), line_end)
        {
            (Some(cut), _) => (cut, Some(b',')),
            (None, Some(at)) => (at, Some(waiting[at])),
            (None, None) if ended && !waiting.is_empty() => (waiting.len(), None),
            (None, None) => {
                (self.searched, self.is_drained) = (waiting.len(), true);
                return None;
            }
        };
        let start = self.start;
        self.take(length + usize::from(end.is_some()));
        self.after_return = end == Some(b'\r');
        source.line += u64::from(!std::mem::replace(&mut self.is_cut, end == Some(b',')));
        source.unended = end.is_none();
        Some(&self.buffer[start..start + length])
    }
}

/// The last comma of a piece, unless it may be in a comment or a named value.
fn safe_cut(piece: &[u8]) -> Option<usize> {
    let holds = |bytes: &[u8], a, b| memchr::memchr2(a, b, bytes).is_some();
    let is_safe = !holds(piece, b'#', b'/') && !holds(&piece[PIECE / 2..], b':', b'=');
    memchr::memrchr(b',', piece).filter(|&at| is_safe && at > PIECE / 2)
}

/// A line as text. Bytes of an older encoding can only matter in a code, and are an error there.
pub(crate) fn decode<'b>(bytes: &'b [u8], source: &Source) -> Result<Cow<'b, str>> {
    if bytes.contains(&0) || (bytes.len() > FIRST_READ && str::from_utf8(bytes).is_err()) {
        return Err(source.invalid("this is not text; save it as UTF-8"));
    }
    Ok(String::from_utf8_lossy(bytes.strip_prefix(MARK).unwrap_or(bytes)))
}

/// How many line ends there are, of any kind.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let is_end = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(is_end).count() as u64
}
