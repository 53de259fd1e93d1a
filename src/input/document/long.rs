//! A JSON puzzle with too many dead ends to parse whole, such as `design` prints.
//!
//! ```text
//! {"wheels":7,"labels":"0123456789","deadends":["0000003","0000008", ... "9999998"],"name":"a"}
//! |------------------ head --------------------|-------------- list --------------|-- tail ---|
//! ```
//!
//! Once the head has given the wheels and their labels, no later key can change what a dead end
//! means. So the list streams into the dead ends. Every other key waits until the head and the tail
//! are joined, as an ordinary puzzle whose list is empty.

use memchr::{memchr, memmem};

use super::fields::Document;
use super::json::{self, Next};
use super::node::{Node, Value};
use super::{SAMPLE, Settings, keys};
use crate::input::found::Case;
use crate::input::text::{Lines, Source, Words};
use crate::puzzle::DeadEnds;
use crate::{Error, LockBuf, Result};

const KEY: &[u8] = br#""deadends""#;
const CLOSING: &[u8] = b"]}";

/// The length of the head, if `text` begins such a puzzle.
pub(super) fn head_length(text: &[u8]) -> Option<usize> {
    let list = memmem::find_iter(text, KEY).find_map(|at| {
        let value = text[at + KEY.len()..].trim_ascii_start().strip_prefix(b":")?;
        value.trim_ascii_start().strip_prefix(b"[")
    })?;
    if !list.trim_ascii_start().starts_with(b"\"") {
        return None;
    }
    let length = text.len() - list.len();
    // Closing the head makes valid JSON only if the key belongs to the outermost object.
    let closed = [&text[..length], CLOSING].concat();
    let Ok(Node { value: Value::Table(entries), .. }) = serde_json::from_slice(&closed) else {
        return None;
    };
    let has = |wanted| {
        entries.iter().any(|(key, node)| key == wanted && !matches!(node.value, Value::Null))
    };
    (has("wheels") && has("labels")).then_some(length)
}

/// Reads the puzzle whose head is the first `length` bytes that are waiting.
pub(super) fn read(
    settings: &Settings<'_>,
    length: usize,
    lines: &mut Lines<'_>,
    source: &mut Source,
) -> Result<(LockBuf, Case)> {
    let head = lines.waiting()[..length].to_vec();
    let first_line = source.line;
    lines.put_back(&[&head, CLOSING].concat());
    let (wheels, line) = take_value(lines, source, |node, document| {
        document.go_to(node);
        let line = document.source.line;
        Ok((keys::read_wheels(settings, node, document)?, line))
    })?;

    source.line = first_line;
    let head_lines = lines.skip(length);
    source.line += head_lines;
    let List { dead, has_positions } = read_list(&Words::new(wheels.as_lock()), lines, source)?;

    // The head now counts as standing just before the tail, so that errors there get their lines.
    lines.put_back(&head);
    source.line -= head_lines;
    let (lock, case) = take_value(lines, source, |node, document| {
        keys::read_after_list(settings, node, has_positions, document)
    })?;
    Ok((lock, Case { line, dead, ..case }))
}

struct List {
    dead: DeadEnds,
    /// Whether an item was written as positions, such as `[0, 2, 0, 1]`.
    has_positions: bool,
}

/// Reads the items of the list, up to its closing bracket.
fn read_list(words: &Words, lines: &mut Lines<'_>, source: &mut Source) -> Result<List> {
    let mut dead = DeadEnds::new(words.lock().codes(), &source.limits);
    let mut has_positions = false;
    loop {
        let mut rest = lines.fill_to(SAMPLE, source)?;
        let waiting = rest.len();
        while let Some((word, after)) = plain_item(rest)
            && let Some(code) = words.quick(word, false)
        {
            dead.add(code.0).map_err(|error| error.at(source.at(source.line + 1)))?;
            rest = after;
        }
        let taken = waiting - rest.len();
        source.line += lines.skip(taken);

        // What stopped that loop is the last item, an unusual one, or one that the buffer cuts.
        next_byte(lines, source)?;
        take_value(lines, source, |node, document| {
            has_positions |= node.positions().is_some();
            keys::add_deadends(std::slice::from_ref(node), words, &mut dead, document)
        })?;
        match next_byte(lines, source)? {
            b',' => lines.take(1),
            b']' => return Ok(List { dead, has_positions }),
            _ => return Err(not_json("expected `,` or `]`", source)),
        }
    }
}

/// The text between the quotes of an item that a comma follows, and what comes after the comma.
fn plain_item(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let inside = text.trim_ascii_start().strip_prefix(b"\"")?;
    let (word, rest) = inside.split_at(memchr(b'"', inside)?);
    Some((word, rest.strip_prefix(b"\",")?))
}

/// Skips any space, and gives the byte after it without taking that.
fn next_byte(lines: &mut Lines<'_>, source: &mut Source) -> Result<u8> {
    loop {
        // Two bytes, so that a line end of two is never split.
        let text = lines.fill_to(2, source)?;
        if text.is_empty() {
            return Err(not_json("the list of dead ends is never closed", source));
        }
        let rest = text.trim_ascii_start();
        let space = text.len() - rest.len();
        let next = rest.first().copied();
        source.line += lines.skip(space);
        if let Some(byte) = next {
            return Ok(byte);
        }
    }
}

/// Takes the next value, which must be short enough to parse whole.
fn take_value<T>(
    lines: &mut Lines<'_>,
    source: &mut Source,
    read: impl FnOnce(&Node<'_>, &mut Document<'_>) -> Result<T>,
) -> Result<T> {
    match json::take(lines, source, read)? {
        Next::Whole(value) => Ok(value),
        Next::LongList(_) | Next::End => Err(not_json("expected a code", source)),
    }
}

fn not_json(why: &str, source: &Source) -> Error {
    error!(Invalid, "not valid JSON: {why}").at(source.at(source.line + 1))
}
