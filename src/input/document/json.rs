//! Finds where each JSON value of a text ends, and whether it is valid.

use serde::de::IgnoredAny;

use super::abridge::abridged;
use super::node::Node;
use super::{First, Form, SAMPLE, past_asides};
use crate::input::MAX_DEPTH;
use crate::input::lines::{Lines, count_lines};
use crate::spec::{Key, Source};
use crate::{Error, Result};

enum Next {
    /// A valid value of this length.
    Value(usize),
    Broken(Error),
}

/// The first value, if the text is JSON: an object or an array, or several that hold objects. It is
/// then at the front of `lines`.
///
/// Text that only looks like JSON, such as `{"deadends": [0201]}`, may be free text. But that
/// cannot describe a lock, so there the fault in the JSON is the error.
pub(super) fn first(lines: &mut Lines<'_>, source: &mut Source) -> Result<Form<First>> {
    let start = past_asides(lines, 0, source)?;
    if !matches!(lines.waiting().get(start), Some(b'{' | b'[')) {
        return Ok(Form::Other);
    }
    let describes_lock = |text: &[u8]| {
        let mut names =
            Key::NAMES.iter().filter(|name| Key::named(name).is_some_and(Key::is_of_lock));
        names.any(|name| memchr::memmem::find(text, format!("\"{name}\"").as_bytes()).is_some())
    };
    let length = match value_at(lines, start, source)? {
        Next::Value(length) => length,
        Next::Broken(error) if describes_lock(&lines.waiting()[start..]) => return Err(error),
        Next::Broken(error) if opens_with_key(&lines.waiting()[start..]) => {
            return Ok(Form::BrokenJson(error));
        }
        Next::Broken(_) => return Ok(Form::Other),
    };
    let after = past_asides(lines, start + length, source)?;
    let text = lines.waiting();
    let value = &text[start..start + length];
    let is_alone = after == text.len();
    let is_first_of_several = matches!(text.get(after), Some(b'{' | b'[')) && value.contains(&b'{');
    if !is_alone && !is_first_of_several && !describes_lock(value) {
        return Ok(Form::Other);
    }
    source.line += lines.skip(start);
    Ok(Form::Document(First::Json(length)))
}

/// Whether the first thing in the brackets is a key in quotes, as in `[{"target"`.
fn opens_with_key(text: &[u8]) -> bool {
    let marks = text.iter().filter(|byte| !b"[ \t\r\n".contains(byte));
    marks.take(2).eq(b"{\"")
}

/// The length of the value at the front of `lines`.
pub(super) fn next(lines: &mut Lines<'_>, source: &Source) -> Result<usize> {
    match value_at(lines, 0, source)? {
        Next::Value(length) => Ok(length),
        Next::Broken(error) => Err(error),
    }
}

/// Reads on until the value at `start` is whole.
fn value_at(lines: &mut Lines<'_>, start: usize, source: &Source) -> Result<Next> {
    let mut wanted = start + SAMPLE;
    loop {
        let text = lines.hold(wanted, source)?;
        let at = |offset: usize| source.at(source.line + count_lines(&text[..start + offset]) + 1);
        let mut values = serde_json::Deserializer::from_slice(&text[start..]).into_iter();
        match values.next() {
            None => return Ok(Next::Broken(source.invalid("there is no value"))),
            Some(Ok(IgnoredAny)) => {}
            Some(Err(error)) if error.is_eof() && text.len() >= wanted => {
                wanted = 2 * text.len();
                continue;
            }
            Some(Err(error)) => {
                let (offset, cause) = blame(&error, &text[start..]);
                let error = error!(Invalid, "not valid JSON: {cause}");
                return Ok(Next::Broken(error.at(at(offset))));
            }
        }
        let value = match str::from_utf8(&text[start..start + values.byte_offset()]) {
            Ok(value) => value,
            Err(error) => return Ok(Next::Broken(not_utf8().at(at(error.valid_up_to())))),
        };
        if let Some(offset) = Node(value).too_deep_at() {
            return Err(
                error!(Limit, "the limit for nesting is {MAX_DEPTH} brackets").at(at(offset))
            );
        }
        return Ok(Next::Value(value.len()));
    }
}

/// The text of a line that is one valid value, without the space round it.
pub(super) fn whole_value(line: &[u8]) -> Option<&str> {
    let value = str::from_utf8(line.trim_ascii()).ok()?;
    let is_valid = serde_json::from_slice::<IgnoredAny>(&abridged(value.as_bytes())).is_ok();
    (is_valid && Node(value).too_deep_at().is_none()).then_some(value)
}

pub(super) fn not_utf8() -> Error {
    error!(Invalid, "this is not UTF-8; save it as that")
}

/// The offset of a fault in a text, and its cause.
fn blame(error: &serde_json::Error, text: &[u8]) -> (usize, String) {
    if error.is_eof() {
        return (0, "the value that begins here is never closed".to_owned());
    }
    // The parser's lines end only in `\n`, and its column is that of the last byte that it took.
    let above = text.split_inclusive(|&byte| byte == b'\n').take(error.line() - 1);
    let offset = (above.map(<[u8]>::len).sum::<usize>() + error.column()).saturating_sub(1);
    let before = text[..offset].trim_ascii_end();
    if before.ends_with(b",") && matches!(text.get(offset), Some(b']' | b'}')) {
        return (offset, "trailing comma".to_owned());
    }
    let said = error.to_string();
    (offset, said.rsplit_once(" at line ").map_or(&*said, |(cause, _)| cause).to_owned())
}
