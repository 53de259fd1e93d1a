//! Bytes into lines of UTF-8, reading no more than is there, so that a pipe is answered at once.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::limits::Claim;
use crate::spec::Source;
use crate::{Advice, Error, Result};

/// Room for a JSON list of twenty million codes on one line.
const MAX_LINE: usize = 256 << 20;
/// A line is looked at ahead of time up to this length.
const MAX_PEEK: usize = 3 << 19;
const BOM: &[u8] = "\u{FEFF}".as_bytes();
const PIECE: usize = 1 << 20;
const FIRST_READ: usize = 64 << 10;
/// How the files that hold a data frame begin. They are refused by name.
const DATA_FRAMES: [(&[u8], &str); 3] =
    [(b"PAR1\x15", "a Parquet"), (b"ARROW1\0", "an Arrow"), (b"\xFF\xFF\xFF\xFF", "an Arrow")];

pub(crate) struct Lines<'a> {
    stream: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    claim: Claim,
    start: usize,
    end: usize,
    /// This many bytes from `start` hold no line end.
    searched: usize,
    /// What ended the last line that was taken.
    pub ending: Ending,
    pub has_ended: bool,
    /// Whether every whole line that has arrived has been taken.
    is_drained: bool,
    /// The byte order mark that the text began with, as UTF-8, or nothing.
    pub bom: &'static [u8],
    /// Whether a line feed has been passed over, as the end of a `\r\n`.
    has_passed_feed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Feed,
    /// A line feed that comes next ends no line.
    Return,
    /// It was only a piece of a line.
    Cut,
    /// The text stopped, as one that was cut off does.
    Nothing,
}

impl<'a> Lines<'a> {
    pub fn new(stream: impl Read + Send + 'a, source: &Source) -> Result<Self> {
        // The decoder waits for three bytes, which a pipe may never send, so it is only brought
        // in for the first byte of a UTF-16 mark.
        let mut stream = BufReader::new(stream);
        let front = stream.fill_buf().map_err(|error| Error::io(source.at(0), error))?;
        if let Some((_, format)) = DATA_FRAMES.iter().find(|(magic, _)| front.starts_with(magic)) {
            let error = error!(Invalid, "this is {format} file, and lockbase reads text");
            return Err(error.at(source.at(0)).advise(Advice::ConvertDataFrame));
        }
        let first = front.first().copied();
        let is_wide = matches!(first, Some(0xFE | 0xFF));
        let mut lines = Self {
            stream: if is_wide {
                Box::new(DecodeReaderBytes::new(stream))
            } else {
                Box::new(stream)
            },
            buffer: vec![0; FIRST_READ],
            claim: source.limits.empty_claim(),
            start: 0,
            end: 0,
            searched: 0,
            ending: Ending::Feed,
            has_ended: first.is_none(),
            is_drained: false,
            bom: if is_wide { BOM } else { &[] },
            has_passed_feed: false,
        };
        if first == Some(BOM[0]) && lines.hold(BOM.len(), source)?.starts_with(BOM) {
            lines.take(BOM.len());
            lines.bom = BOM;
        }
        Ok(lines)
    }

    /// Reads once more, with room for at least `room` bytes in all.
    fn fill(&mut self, room: usize, source: &Source) -> Result<()> {
        source.limits.poll()?;
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        let more = room.max(self.end + 1).saturating_sub(self.buffer.len());
        if more > 0 {
            let reserved = self.claim.reserve(&mut self.buffer, more, "holding this text");
            reserved.map_err(|error| error.at(source.at(source.line + 1)))?;
            self.buffer.resize(self.buffer.capacity(), 0);
        }
        while !self.has_ended {
            match self.stream.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(source.at(0), error)),
                Ok(0) => self.has_ended = true,
                Ok(read) => {
                    self.end += read;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Reads once more if no whole line is waiting, and claims memory for the codes of what is.
    pub fn refill(&mut self, room: usize, source: &Source) -> Result<()> {
        let here = |error: Error| error.at(source.at(source.line + 1));
        if std::mem::take(&mut self.is_drained) {
            if self.end - self.start >= MAX_LINE {
                return Err(here(error!(Limit, "the limit for a line is 256 MiB")));
            }
            self.fill(room, source)?;
        }
        if self.buffer.len() > 2 * FIRST_READ {
            // The codes of a text take up to four times its size.
            self.claim.require(5 * self.buffer.len() as u64, "reading this line").map_err(here)?;
        }
        Ok(())
    }

    /// The line at an offset into [`waiting`](Self::waiting), and the offset of the next.
    pub fn peek(&mut self, mut at: usize, source: &Source) -> Result<Option<(String, usize)>> {
        // The line above was given as soon as its `\r` came, perhaps without the `\n`.
        if at > 0 && self.hold(at + 1, source)?[at - 1..].starts_with(b"\r\n") {
            at += 1;
        }
        let mut searched = 0;
        loop {
            let has_ended = self.has_ended;
            let rest = &self.waiting()[at..];
            let end = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|end| searched + end);
            if end.is_some() || has_ended || rest.len() >= MAX_PEEK {
                let length = end.unwrap_or(rest.len());
                let ending =
                    usize::from(end.is_some()) + usize::from(rest[length..].starts_with(b"\r\n"));
                let line = String::from_utf8_lossy(&rest[..length.min(MAX_PEEK)]).into_owned();
                return Ok((length + ending > 0).then_some((line, at + length + ending)));
            }
            searched = rest.len();
            self.fill(0, source)?;
        }
    }

    /// Takes bytes from the front of [`waiting`](Self::waiting), and gives how many lines they end.
    pub fn skip(&mut self, bytes: usize) -> u64 {
        let skipped = &self.waiting()[..bytes];
        let count = count_lines(skipped);
        self.ending = if skipped.ends_with(b"\r") { Ending::Return } else { Ending::Feed };
        self.take(bytes);
        count
    }

    /// Reads until at least `length` bytes are waiting, or all that there are.
    pub fn hold(&mut self, length: usize, source: &Source) -> Result<&[u8]> {
        while !self.has_ended && self.waiting().len() < length {
            self.fill(length.min(2 * FIRST_READ.max(self.end - self.start)), source)?;
        }
        Ok(self.waiting())
    }

    /// The bytes that are read and not yet taken. They begin a line.
    pub fn waiting(&mut self) -> &[u8] {
        if self.start < self.end && self.ending == Ending::Return {
            self.has_passed_feed = self.buffer[self.start] == b'\n';
            self.start += usize::from(self.has_passed_feed);
            self.ending = Ending::Feed;
        }
        &self.buffer[self.start..self.end]
    }

    /// Gives `true` once, when the `\r` that ended the last line proves to have a `\n` after it.
    pub fn take_feed(&mut self) -> bool {
        self.waiting();
        std::mem::take(&mut self.has_passed_feed)
    }

    /// [`refill`](Self::refill), with more room the longer the text proves to be.
    pub fn refill_up_to(&mut self, most_room: usize, source: &Source) -> Result<()> {
        let allowed = source.limits.buffer(4 * most_room) / 4;
        self.refill((source.line as usize).saturating_mul(16).min(allowed), source)
    }

    /// Takes whole lines from the front of [`waiting`](Self::waiting).
    pub fn take(&mut self, bytes: usize) {
        self.start += bytes;
        self.searched = self.searched.saturating_sub(bytes);
    }

    /// The next line that has arrived whole, and what ended it. With `may_cut`, a very long one
    /// comes in pieces where it safely can, so that it need not be held.
    pub fn line(&mut self, may_cut: bool, source: &mut Source) -> Option<(&[u8], Ending)> {
        let is_new_line = self.ending != Ending::Cut;
        let line = if may_cut && let Some(cut) = self.cut_in_long_line() {
            self.take_ended(cut, Ending::Cut)
        } else {
            let end = self.end_of_line(0)?;
            self.take_to(end)
        };
        source.line += u64::from(is_new_line);
        Some(line)
    }

    /// Where the next line may be cut, if it is longer than a piece.
    fn cut_in_long_line(&mut self) -> Option<usize> {
        let searched = self.searched;
        let waiting = self.waiting();
        // A line that has been searched past its first piece had no safe cut there.
        let is_long = searched < PIECE
            && memchr::memchr2(b'\n', b'\r', waiting.get(searched..=PIECE)?).is_none();
        if is_long { safe_cut(&waiting[..PIECE]) } else { None }
    }

    /// Where the line that begins at an offset into [`waiting`](Self::waiting) ends, if it has
    /// arrived whole. If it has not, it must be the next to be asked for.
    pub fn end_of_line(&mut self, start: usize) -> Option<usize> {
        let searched = std::mem::take(&mut self.searched).max(start);
        let has_ended = self.has_ended;
        let waiting = self.waiting();
        let length = waiting.len();
        match memchr::memchr2(b'\n', b'\r', waiting.get(searched..)?) {
            Some(at) => Some(searched + at),
            None if has_ended => (start < length).then_some(length),
            None => {
                self.searched = length;
                self.is_drained = true;
                None
            }
        }
    }

    /// Takes the text up to the [end of a line](Self::end_of_line), and what ended that.
    pub fn take_to(&mut self, end: usize) -> (&[u8], Ending) {
        let ending = match self.waiting().get(end) {
            Some(b'\r') => Ending::Return,
            Some(_) => Ending::Feed,
            None => Ending::Nothing,
        };
        self.take_ended(end, ending)
    }

    fn take_ended(&mut self, length: usize, ending: Ending) -> (&[u8], Ending) {
        let start = self.start;
        self.take(length + usize::from(ending != Ending::Nothing));
        self.ending = ending;
        (&self.buffer[start..start + length], ending)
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
    Ok(String::from_utf8_lossy(without_bom(bytes)))
}

/// Where files were joined, any line may begin with a byte order mark.
pub(crate) fn without_bom(line: &[u8]) -> &[u8] {
    line.strip_prefix(BOM).unwrap_or(line)
}

/// How many line ends there are, of any kind.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let is_end = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(is_end).count() as u64
}

/// A line that has arrived whole.
#[derive(Clone, Copy)]
pub(crate) struct PlainLine<'b> {
    pub text: &'b [u8],
    pub ending: &'b [u8],
}

impl PlainLine<'_> {
    pub fn length(self) -> usize {
        self.text.len() + self.ending.len()
    }
}

/// The line end at the front of `bytes`. A last `\r` is none yet, as a `\n` may still come.
#[inline(always)]
pub(crate) fn ending_of(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\n', ..] => Some(&bytes[..1]),
        [b'\r', b'\n', ..] => Some(&bytes[..2]),
        [b'\r', _, ..] => Some(&bytes[..1]),
        _ => None,
    }
}

/// The whole lines at the front of `bytes`, up to any that is not text.
#[inline]
pub(crate) fn plain_lines(bytes: &[u8]) -> impl Iterator<Item = PlainLine<'_>> {
    let mut rest = bytes;
    std::iter::from_fn(move || {
        let (text, after) = rest.split_at(memchr::memchr3(b'\n', b'\r', 0, rest)?);
        let ending = ending_of(after)?;
        rest = &after[ending.len()..];
        Some(PlainLine { text, ending })
    })
}
