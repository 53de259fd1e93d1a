//! Millions of `CODE<TAB>TURNS` lines, written by copying ready-made pieces.

use std::io::{self, Write};

use lockbase::{Code, Lock, Table};

/// Up to seven bytes and then their number, so that appending them is one store.
#[derive(Clone, Copy)]
struct Snippet([u8; 8]);

impl Snippet {
    const EMPTY: Self = Self([0; 8]);
    const ROOM: usize = 7;

    fn then(self, text: &str) -> Self {
        let Self(mut bytes) = self;
        let length = usize::from(bytes[Self::ROOM]);
        bytes[length..][..text.len()].copy_from_slice(text.as_bytes());
        bytes[Self::ROOM] += text.len() as u8;
        Self(bytes)
    }

    /// Writes at `at`, and past its own end, which it gives.
    #[inline(always)]
    fn put(self, line: &mut Line, at: u8) -> u8 {
        let word = u64::from_le_bytes(self.0);
        line[at.into()..][..8].copy_from_slice(&word.to_le_bytes());
        at + (word >> (8 * Self::ROOM)) as u8
    }
}

/// Room for a snippet at any place that a `u8` can name, which spares every bounds check. The
/// longest line is far shorter.
type Line = [u8; 256 + 8];

/// A few wheels, with the text of each of their settings.
struct Group {
    /// The index that one step of the group's last wheel is worth.
    stride: u64,
    texts: Vec<Snippet>,
}

/// Writes lines of a code and its turns by copying ready-made pieces.
pub struct PlainLines {
    groups: Vec<Group>,
    separator: char,
    /// The end of a line for -1, 0, 1 and so on.
    endings: Vec<Snippet>,
    buffer: Vec<u8>,
}

impl PlainLines {
    const BUFFER: usize = 1 << 16;

    pub fn new(lock: Lock<'_>, separator: char) -> Self {
        let (mut groups, mut stride, mut room) = (Vec::<Group>::new(), lock.codes(), 0);
        for wheel in lock.wheels() {
            let widest = wheel.labels().chars().map(char::len_utf8).max().unwrap_or(1);
            let fits = |group: &mut Group| {
                widest <= room && group.texts.len() * wheel.positions() <= 10_000
            };
            let before = groups.pop_if(fits).map(|group| group.texts);
            room = if before.is_some() { room } else { Snippet::ROOM } - widest;
            stride /= wheel.positions() as u64;
            let texts = before.unwrap_or(vec![Snippet::EMPTY]).into_iter().flat_map(|text| {
                wheel.labels().chars().map(move |label| text.then(label.encode_utf8(&mut [0; 4])))
            });
            groups.push(Group { stride, texts: texts.collect() });
        }
        let endings = (-1..4096).map(|turns| Snippet::EMPTY.then(&format!("{separator}{turns}\n")));
        Self { groups, separator, endings: endings.collect(), buffer: vec![0; Self::BUFFER] }
    }

    pub fn write(
        &mut self,
        out: &mut dyn Write,
        answers: impl Iterator<Item = (Code, Option<u32>)>,
    ) -> io::Result<()> {
        let mut answers = answers.peekable();
        while answers.peek().is_some() {
            let length = self.fill(&mut answers);
            out.write_all(&self.buffer[..length])?;
        }
        Ok(())
    }

    /// Writes lines until the buffer is full, and gives their length.
    #[inline(never)]
    fn fill(&mut self, answers: &mut impl Iterator<Item = (Code, Option<u32>)>) -> usize {
        let (buffer, endings, mut length) = (&mut self.buffer[..], &self.endings[..], 0);
        let Some((last, groups)) = self.groups.split_last() else { return 0 };
        let last = &last.texts[..];
        let _ = answers.try_for_each(|(Code(mut code), turns)| {
            let (line, mut at) = (buffer[length..].first_chunk_mut()?, 0);
            for group in groups {
                at = group.texts[(code / group.stride) as usize].put(line, at);
                code %= group.stride;
            }
            at = last[code as usize].put(line, at);
            let place = turns.map_or(0, |turns| turns as usize + 1);
            length += match endings.get(place) {
                Some(ending) => ending.put(line, at).into(),
                None => long_ending(line, at.into(), self.separator, place - 1),
            };
            (length + size_of::<Line>() <= Self::BUFFER).then_some(())
        });
        length
    }
}

#[cold]
fn long_ending(line: &mut Line, at: usize, separator: char, turns: usize) -> usize {
    let ending = format!("{separator}{turns}\n");
    line[at..][..ending.len()].copy_from_slice(ending.as_bytes());
    at + ending.len()
}

/// Every line of a small table, so that an answer is one load and one store.
pub struct ReadyLines {
    /// Each line, with its length in the last byte.
    lines: Vec<[u8; 16]>,
    buffer: Vec<u8>,
}

impl ReadyLines {
    /// Beyond this many codes the lines would not stay in the cache.
    pub const MAX_CODES: u64 = 1 << 16;
    const BATCH: usize = 1 << 13;

    /// `None` if a line is too long.
    pub fn new(table: &Table<'_>, plain: &mut PlainLines) -> Option<Self> {
        let mut text = Vec::new();
        plain.write(&mut text, table.answers().ok()?).ok()?;
        let pack = |line: &[u8]| {
            let mut packed = [line.len() as u8; 16];
            packed[..15].get_mut(..line.len())?.copy_from_slice(line);
            Some(packed)
        };
        let lines = text.split_inclusive(|&byte| byte == b'\n').map(pack).collect::<Option<_>>()?;
        Some(Self { lines, buffer: vec![0; 16 * Self::BATCH] })
    }

    pub fn write(&mut self, out: &mut dyn Write, codes: &[Code]) -> io::Result<()> {
        let (lines, buffer) = (&self.lines[..], &mut self.buffer[..]);
        codes.chunks(Self::BATCH).try_for_each(|codes| {
            let mut length = 0;
            for &Code(code) in codes {
                let line = &lines[code as usize];
                buffer[length..length + 16].copy_from_slice(line);
                length += usize::from(line[15]);
            }
            out.write_all(&buffer[..length])
        })
    }
}
