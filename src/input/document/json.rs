//! One JSON value at a time, from a stream.

use super::fields::Document;
use super::node::Node;
use super::{MAX_TEXT, SAMPLE, admit, long};
use crate::input::text::{Lines, Source, count_lines};
use crate::{Error, Result};

/// A value is first looked for in this many bytes, whose tree takes little memory.
const FIRST_TRY: usize = 1 << 12;

/// What comes next in the stream.
pub(super) enum Next<T> {
    Whole(T),
    /// A puzzle for [`long`] to read, with the length of its head.
    LongList(usize),
    End,
}

/// Takes the next value from the stream, and gives what `read` makes of it.
pub(super) fn take<T>(
    lines: &mut Lines<'_>,
    source: &mut Source,
    read: impl FnOnce(&Node<'_>, &mut Document<'_>) -> Result<T>,
) -> Result<Next<T>> {
    // The notes need the source while the text is borrowed.
    let here = source.clone();
    let next =
        peek(lines, &here, |text, node| read(node, &mut Document::new(text, false, source)))?;
    source.line = here.line;
    Ok(match next {
        Next::Whole((value, length)) => {
            source.line += lines.skip(length);
            Next::Whole(value)
        }
        Next::LongList(head) => Next::LongList(head),
        Next::End => Next::End,
    })
}

/// Parses the next value, reading on until it is whole. Gives what `read` makes of it, and its length.
pub(super) fn peek<T>(
    lines: &mut Lines<'_>,
    source: &Source,
    read: impl FnOnce(&[u8], &Node<'_>) -> Result<T>,
) -> Result<Next<(T, usize)>> {
    let mut wanted = FIRST_TRY;
    loop {
        let waiting = lines.fill_to(wanted, source)?;
        let text = &waiting[..waiting.len().min(wanted)];
        let _claim = admit(text, source)?;
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<Node<'_>>();
        let has_more = text.len() == wanted;
        match values.next() {
            Some(Ok(node)) => return Ok(Next::Whole((read(text, &node)?, values.byte_offset()))),
            Some(Err(error)) if !(error.is_eof() && has_more) => {
                return Err(not_json(&error, &text[..values.byte_offset()], source));
            }
            None if !has_more => return Ok(Next::End),
            _ => {}
        }
        if wanted >= SAMPLE
            && let Some(head) = long::head_length(text)
        {
            return Ok(Next::LongList(head));
        }
        wanted = (4 * wanted).min(MAX_TEXT + usize::from(wanted == MAX_TEXT));
    }
}

/// The value that `text` begins with, if that is short and valid.
pub(super) fn short_value(text: &[u8]) -> Option<Node<'_>> {
    let start = &text[..text.len().min(FIRST_TRY)];
    serde_json::Deserializer::from_slice(start).into_iter().next()?.ok()
}

/// A value that is cut off is blamed on its first line, which follows the text `before` it.
fn not_json(error: &serde_json::Error, before: &[u8], source: &Source) -> Error {
    let said = error.to_string();
    let cause = said.rsplit_once(" at line ").map_or(&*said, |(cause, _)| cause);
    let line = if error.is_eof() { count_lines(before) + 1 } else { error.line() as u64 };
    error!(Invalid, "not valid JSON: {cause}").at(source.at(source.line + line))
}
