//! A value of valid JSON, read where it stands. No tree is built, so a document takes only the
//! memory of its text.

use std::borrow::Cow;
use std::fmt::Display;

use crate::input::lines::count_lines;
use crate::input::{MAX_DEPTH, even, only};
use crate::spec::{Key, Source, Words, items};
use crate::{Code, Error};

/// The text of one value. Where that lies in the document tells its line.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub &'a str);

impl<'a> Node<'a> {
    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_list() && !self.is_object()
    }

    /// Whether it surely has no list or object inside.
    pub fn is_flat(self) -> bool {
        memchr::memchr2(b'[', b'{', &self.0.as_bytes()[1..]).is_none()
    }

    /// Whether any of its items is a list.
    pub fn has_lists(self) -> bool {
        !self.is_flat() && self.items().any(Self::is_list)
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn truth(self) -> Option<bool> {
        self.0.parse().ok()
    }

    pub fn number(self) -> Option<i64> {
        self.0.parse().ok()
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') {
            serde_json::from_str(self.0).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inside))
        }
    }

    /// Text, or a number as text.
    pub fn word(self) -> Option<Cow<'a, str>> {
        if self.number().is_some() { Some(self.0.into()) } else { self.text() }
    }

    /// The same as it is written, with any escapes left in.
    #[inline]
    pub fn plain_word(self) -> Option<&'a str> {
        match self.0.strip_prefix('"') {
            Some(rest) => rest.strip_suffix('"'),
            None => self.0.starts_with(|c: char| c.is_ascii_digit()).then_some(self.0),
        }
    }

    /// Whether it has several rows of several small numbers, as links between wheels do.
    pub fn is_matrix(self) -> bool {
        let is_offset = |item: Self| item.number().is_some_and(|number| (-9..=9).contains(&number));
        let is_row = |row: Self| row.items().nth(1).is_some() && row.items().all(is_offset);
        self.items().nth(1).is_some() && self.items().all(is_row)
    }

    pub fn only_item(self) -> Option<Self> {
        only(self.items())
    }

    /// A list, cut short before one of its items. Its items can be read, though it is not closed.
    pub fn before(self, item: Self) -> Self {
        Self(&self.0[..item.0.as_ptr().addr() - self.0.as_ptr().addr()])
    }

    /// The value of an object's key.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// Whether any of an object's own keys is one of a puzzle.
    pub fn has_known_key(self) -> bool {
        self.entries().any(|(name, _)| Key::named(&name).is_some())
    }

    /// The value of an object's only key.
    pub fn only_entry(self) -> Option<Self> {
        only(self.entries()).map(|(_, value)| value)
    }

    /// A list of numbers from 0.
    pub fn positions(self) -> Option<Vec<usize>> {
        if self.is_list() { self.items().map(|item| item.0.parse().ok()).collect() } else { None }
    }

    /// Whether it is only whole codes or patterns, or a list with such an item of its own.
    pub fn has_code(self, words: &Words) -> bool {
        self.items().filter_map(Self::word).any(|text| {
            pieces(&text).next().is_some() && pieces(&text).all(|word| words.is_exact_pattern(word))
        })
    }

    /// Whether it is a list that is kept as text, as a database may keep one: `"[]"`,
    /// `"0201|0101"` or `"201, 101"`, but not `"2024-05-01"` or `"3"`.
    pub fn is_list_in_text(self, words: &Words) -> bool {
        let text = self.text().unwrap_or_default();
        let is_short = |word: &str| words.is_short_number(word.as_bytes());
        text.trim_start().starts_with(['[', '{', '('])
            || pieces(&text).next().is_some_and(|word| words.is_exact_pattern(word))
            || (pieces(&text).nth(1).is_some() && pieces(&text).all(is_short))
    }

    /// Whether it is a code that has lost its zeros.
    pub fn is_short(self, words: &Words) -> bool {
        self.word().is_some_and(|word| words.is_short_number(word.as_bytes()))
    }

    /// A list's items. Any other value stands for a list of one.
    pub fn items(self) -> Values<'a> {
        Values(if self.is_list() { &self.0[1..] } else { self.0 })
    }

    /// An object's keys and values, in order. Any other value has none.
    pub fn entries(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut values = Values(self.0.strip_prefix('{').unwrap_or_default());
        std::iter::from_fn(move || {
            let key = values.next()?;
            Some((key.text().unwrap_or(key.0.into()), values.next()?))
        })
    }

    /// The offset of the first bracket that nests too deeply, if one does.
    pub fn too_deep_at(self) -> Option<usize> {
        // Most values have too few brackets to need a closer look.
        memchr::memchr2_iter(b'[', b'{', self.0.as_bytes()).nth(MAX_DEPTH)?;
        depths(self.0.as_bytes()).find(|&(_, depth)| depth > MAX_DEPTH).map(|(at, _)| at)
    }
}

/// The items of a list that is kept as text, without any brackets and quotes.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(['[', ']', '{', '}', '(', ')', '"', '\'', '|']).flat_map(items)
}

/// The values at the front of a text, up to the bracket that closes them.
#[derive(Clone)]
pub(super) struct Values<'a>(&'a str);

impl Values<'_> {
    /// Takes up to `most` of the coming strings, while they are whole codes at even steps.
    pub fn take_codes(&mut self, words: &Words, most: usize, codes: &mut Vec<Code>) {
        // In `, "0101", "0102"`, the first code begins after `, "`. Each is followed by `", "`.
        let Some(lead) = self.0.bytes().take(16).position(|byte| !b", \t\r\n".contains(&byte))
        else {
            return;
        };
        let Some(text) = self.0.as_bytes()[lead..].strip_prefix(b"\"") else { return };
        let mut gap = [b'"'; 18];
        gap[1..=lead].copy_from_slice(&self.0.as_bytes()[..lead]);
        let gap = &gap[..lead + 2];
        let text = &text[..text.len().min(most * (words.wheels + gap.len()))];
        self.0 = &self.0[even::read(words, text, gap, codes)..];
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let is_between = |byte: u8| byte <= b' ' || byte == b',' || byte == b':';
        let text = &self.0[self.0.bytes().position(|byte| !is_between(byte))?..];
        let length = match text.as_bytes()[0] {
            b']' | b'}' => return None,
            b'"' => string_length(text.as_bytes()),
            b'[' | b'{' => depths(text.as_bytes()).find(|&(_, depth)| depth == 0)?.0 + 1,
            _ => text.find([',', ']', '}', ' ', '\t', '\n', '\r']).unwrap_or(text.len()),
        };
        self.0 = &text[length..];
        Some(Node(&text[..length]))
    }
}

/// The length of a list that has no list and no escape in it, which is found without a look at each
/// item. Its first `]` closes it, if that is not between quotes.
fn plain_list_length(text: &[u8]) -> Option<usize> {
    let end = 1 + memchr::memchr3(b']', b'[', b'\\', &text[1..])?;
    let quotes = memchr::memchr_iter(b'"', &text[..end]).count();
    (text[end] == b']' && quotes.is_multiple_of(2)).then_some(end + 1)
}

/// The offset of each bracket that is not in a string, and how many are open after it.
fn depths(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let mut next = 0;
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let at = next;
            next += if *text.get(at)? == b'"' { string_length(&text[at..]) } else { 1 };
            match text[at] {
                b'[' if let Some(length) = plain_list_length(&text[at..]) => {
                    next = at + length - 1;
                    depth += 1;
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => continue,
            }
            return Some((at, depth));
        }
    })
}

/// The length of the string at the front of `text`, with its quotes.
#[inline]
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while text[at] != b'"' {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// Puts a source at the line of any node of a text.
pub(super) struct Cursor<'a> {
    text: &'a [u8],
    /// The line that each block of the text begins on.
    lines: Vec<u64>,
    source: Source,
}

impl<'a> Cursor<'a> {
    const BLOCK: usize = 512;

    /// `source` is at the last line before `text`.
    pub fn new(text: &'a str, source: &Source) -> Self {
        let mut cursor =
            Self { text: text.as_bytes(), lines: vec![source.line + 1], source: source.clone() };
        for block in 0..text.len() / Self::BLOCK {
            cursor.lines.push(cursor.line(block, (block + 1) * Self::BLOCK));
        }
        cursor
    }

    /// The line of an offset, counting on from the start of a block before it.
    fn line(&self, block: usize, offset: usize) -> u64 {
        let passed = &self.text[block * Self::BLOCK..offset];
        let splits_ending = passed.ends_with(b"\r") && self.text[offset..].starts_with(b"\n");
        self.lines[block] + count_lines(passed) - u64::from(splits_ending)
    }

    pub fn is_whole(&self, node: Node<'_>) -> bool {
        node.0.len() == self.text.len()
    }

    pub fn at(&mut self, node: Node<'_>) -> &Source {
        let offset = node.0.as_ptr().addr() - self.text.as_ptr().addr();
        self.source.line = self.line(offset / Self::BLOCK, offset);
        &self.source
    }

    /// A value if there is one, or else an error at the node that should have given it.
    pub fn expect<T>(
        &mut self,
        node: Node<'_>,
        value: Option<T>,
        why: impl Display,
    ) -> Result<T, Error> {
        value.ok_or_else(|| self.at(node).invalid(why))
    }
}
