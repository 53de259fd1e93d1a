//! Documents: a puzzle in TOML, or any number of them in JSON. Each may describe its own lock.

mod fields;
mod json;
mod keys;
mod lock;
mod long;
mod node;

use std::collections::VecDeque;

pub(super) use lock::{Settings, plain_lock};

use super::found::Case;
use super::text::{Keyword, Lines, Source, Words};
use crate::{ErrorKind, LockBuf, Result};
use fields::{Document, LOCK_KEYS, Role};
use json::Next;
use node::{Node, Value};

/// A document is parsed whole, in about [`PARSED_SIZE`] times its size.
const MAX_TEXT: usize = 8 << 20;
const PARSED_SIZE: u64 = 48;
/// The form is told from this much of a text.
const SAMPLE: usize = 64 << 10;

fn sample(lines: &mut Lines<'_>, source: &Source) -> Result<String> {
    let bytes = lines.fill_to(SAMPLE, source)?;
    Ok(String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE)]).into_owned())
}

/// The length of the space, comment lines and Markdown fences that a text begins with.
fn asides(text: &[u8]) -> usize {
    let mut rest = text.trim_ascii_start();
    while ["#", "//", "```"].iter().any(|mark| rest.starts_with(mark.as_bytes())) {
        rest = rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..].trim_ascii_start();
    }
    text.len() - rest.len()
}

fn skip_asides(lines: &mut Lines<'_>, source: &mut Source) -> Result<()> {
    let length = asides(lines.fill_to(SAMPLE, source)?);
    source.line += lines.skip(length);
    Ok(())
}

/// Objects that are records of a list, or that hold lists under names of their own, are left to
/// the reader of free text. So is JSON that does not parse, unless it describes a lock.
pub(super) fn is_json(lines: &mut Lines<'_>, words: &Words, source: &mut Source) -> Result<bool> {
    let sample = sample(lines, source)?;
    let text = sample.get(asides(sample.as_bytes())..).unwrap_or_default();
    if !text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{') {
        return Ok(false);
    }
    skip_asides(lines, source)?;
    let describes_lock =
        text.starts_with('{') && LOCK_KEYS.iter().any(|key| text.contains(&format!("\"{key}\"")));
    let is_puzzle = |node: &Node<'_>| {
        let first = if let Value::List(items) = &node.value { items.first() } else { Some(node) };
        let Some(Value::Table(entries)) = first.map(|first| &first.value) else { return false };
        let roles = || entries.iter().map(|(key, node)| Role::of(key, node, words));
        roles().any(|role| role == Role::Lock)
            || (roles().all(|role| role != Role::Foreign)
                && (entries.is_empty() || roles().any(|role| role == Role::Known)))
    };
    match json::peek(lines, source, |_, node| Ok(is_puzzle(node))) {
        Ok(Next::Whole((is_puzzle, _))) => Ok(is_puzzle),
        Ok(Next::LongList(_)) => Ok(true),
        Ok(Next::End) => Ok(false),
        Err(error) if error.kind() == ErrorKind::Invalid => Ok(describes_lock),
        // What does not fit streams as free text. But that can mix up the cases of an array, so
        // those stay JSON, to be refused, if they lack only memory and are not too long.
        Err(error) if error.kind() == ErrorKind::Limit => {
            let holds_cases = text.strip_prefix('[').is_some_and(|items| {
                json::short_value(items.as_bytes()).is_none_or(|first| is_puzzle(&first))
            });
            Ok(describes_lock || (holds_cases && lines.waiting().len() <= MAX_TEXT))
        }
        Err(error) => Err(error),
    }
}

pub(super) fn is_toml(lines: &mut Lines<'_>, source: &Source) -> Result<bool> {
    let sample = sample(lines, source)?;
    let rows = || sample.lines().map(str::trim);
    let assigned = || {
        rows()
            .filter_map(|row| row.split_once('='))
            .map(|(key, _)| key.trim_end().trim_matches('"'))
    };
    if rows().any(|row| row.starts_with("[[moves]]"))
        || assigned().any(|key| key == "name" || LOCK_KEYS.contains(&key))
    {
        return Ok(true);
    }
    let is_known = |key: &str| Keyword::exact(key).is_some_and(|keyword| keyword != Keyword::Code);
    if assigned().next().is_none_or(|key| !is_known(key)) {
        return Ok(false);
    }
    let text = lines.fill_to(MAX_TEXT + 1, source)?;
    let _claim = source
        .limits
        .claim(PARSED_SIZE * text.len().min(MAX_TEXT) as u64, "reading this puzzle")?;
    let parsed = str::from_utf8(text)
        .ok()
        .filter(|_| text.len() <= MAX_TEXT)
        .and_then(|text| Node::from_toml(text).ok());
    Ok(
        matches!(parsed, Some(Node { value: Value::Table(entries), .. }) if entries.iter().all(|(key, _)| is_known(key))),
    )
}

/// The one puzzle of a TOML text.
pub(super) fn read_toml(
    settings: &Settings<'_>,
    lines: &mut Lines<'_>,
    source: &mut Source,
) -> Result<(LockBuf, Case)> {
    let text = lines.fill_to(MAX_TEXT + 1, source)?;
    let _claim = admit(text, source)?;
    let mut document = Document::new(text, true, source);
    let text = str::from_utf8(text).map_err(|error| {
        document
            .at_offset(error.valid_up_to(), error!(Invalid, "this is not UTF-8; save it as that"))
    })?;
    let table =
        Node::from_toml(text).map_err(|(offset, error)| document.at_offset(offset, error))?;
    keys::read(settings, &table, &mut document).map(|(lock, case)| (lock, Case { line: 0, ..case }))
}

/// The puzzles of the next JSON value, and whether it is an array of them. `None` at the end.
pub(super) fn read_json(
    settings: &Settings<'_>,
    lines: &mut Lines<'_>,
    source: &mut Source,
) -> Result<Option<(Cases, bool)>> {
    skip_asides(lines, source)?;
    let next = json::take(lines, source, |node, document| {
        let tables = fields::items(Some(node));
        let cases = tables.iter().map(|table| keys::read(settings, table, document));
        Ok((cases.collect::<Result<Cases>>()?, matches!(node.value, Value::List(_))))
    })?;
    match next {
        Next::Whole(cases) => Ok(Some(cases)),
        Next::LongList(head) => {
            Ok(Some(([long::read(settings, head, lines, source)?].into(), false)))
        }
        Next::End => Ok(None),
    }
}

pub(super) type Cases = VecDeque<(LockBuf, Case)>;

fn admit(text: &[u8], source: &Source) -> Result<crate::limits::Claim> {
    if text.len() > MAX_TEXT {
        let error =
            error!(Limit, "the limit for a puzzle's text is 8 MiB; give its dead ends as a list");
        return Err(error.at(source.at(source.line + 1)));
    }
    source
        .limits
        .claim(PARSED_SIZE * text.len() as u64, "reading this puzzle")
        .map_err(|error| source.locate(error))
}
