//! Bytes into lines of UTF-8, reading no more than is there, so that a pipe is answered at once.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::source::Source;
use crate::limits::Claim;
use crate::{Error, Result};

/// Room for a JSON list of twenty million codes on one line.
const MAX_LINE: usize = 256 << 20;
const PIECE: usize = 1 << 20;
const FIRST_READ: usize = 64 << 10;

pub(super) struct Lines<'a> {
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
    pub ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(stream: impl Read + Send + 'a, source: &Source) -> Result<Self> {
        // The decoder waits for three bytes, which a pipe may never send, so it is only brought
        // in for the first byte of a UTF-16 mark.
        let mut stream = BufReader::new(stream);
        let first = stream.fill_buf().map_err(|error| Error::io(source.place(0), error))?.first();
        let (wide, ended) = (matches!(first, Some(0xFE | 0xFF)), first.is_none());
        let stream: Box<dyn Read + Send> =
            if wide { Box::new(DecodeReaderBytes::new(stream)) } else { Box::new(stream) };
        let buffer = vec![0; FIRST_READ];
        Ok(Self {
            stream,
            buffer,
            claim: source.limits.empty_claim(),
            start: 0,
            end: 0,
            searched: 0,
            after_return: false,
            is_cut: false,
            ended,
        })
    }

    /// Reads once more, with room for at least `room` bytes in all.
    pub fn fill(&mut self, room: usize, source: &Source) -> Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let place = source.place(source.line + 1);
        ensure!(self.end < MAX_LINE, Limit, "{place}: the limit for a line is 256 MiB");
        let size = if self.end == self.buffer.len() { 2 * self.end } else { room };
        if let Some(more) = size.min(MAX_LINE).checked_sub(self.buffer.len()) {
            // The codes of a text take up to four times its size.
            let need = 5 * (self.buffer.len() + more) as u64;
            self.claim
                .require(need, "reading this line")
                .map_err(|error| error.at(place.clone()))?;
            let reserved = self.buffer.try_reserve_exact(more);
            ensure!(reserved.is_ok(), Limit, "{place}: there is not enough memory for this line");
            self.buffer.resize(self.buffer.len() + more, 0);
        }
        while !self.ended {
            match self.stream.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(source.place(0), error)),
                Ok(0) => self.ended = true,
                Ok(read) => {
                    self.end += read;
                    break;
                }
            }
        }
        Ok(())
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

    /// The next line that has arrived whole, without its end. With `may_cut`, a very long one
    /// comes in pieces where it safely can, so that it need not be held.
    pub fn line(&mut self, may_cut: bool, source: &mut Source) -> Option<&[u8]> {
        let (searched, ended) = (self.searched, self.ended);
        let waiting = self.waiting();
        let (length, end) = match memchr::memchr2(b'\n', b'\r', &waiting[searched..]) {
            Some(at) => (searched + at, Some(waiting[searched + at])),
            None if ended && !waiting.is_empty() => (waiting.len(), None),
            None => {
                let (total, is_due) = (waiting.len(), may_cut && searched < PIECE);
                let cut = waiting.get(..PIECE).filter(|_| is_due).and_then(safe_cut);
                self.searched = total;
                (cut?, Some(b','))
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
pub(super) fn decode<'b>(bytes: &'b [u8], source: &Source) -> Result<Cow<'b, str>> {
    if bytes.contains(&0) || (bytes.len() > FIRST_READ && str::from_utf8(bytes).is_err()) {
        return Err(source.invalid("this is not text; save it as UTF-8"));
    }
    Ok(String::from_utf8_lossy(without_mark(bytes)))
}

pub(super) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}
