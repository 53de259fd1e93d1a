//! The fast paths for lists. The fastest handles full-length codes that are each followed by the
//! same separator:
//!
//! ```text
//! 0201⏎0101⏎0102⏎           the gap is a line end
//! 0201", "0101", "0102", "  the gap is ", "
//! ```
//!
//! Such codes are evenly spaced, so there is no need to search for separators.

use super::text::{first_line, line_end};
use crate::spec::Parser;
use crate::{Code, threads};

/// How many codes a thread takes at a time.
const SHARE: usize = 1 << 15;
/// After this many whole codes in a row, a slower loop returns, so that the fastest is tried again.
const EVEN_CODES: usize = 64;
const MAX_GAP: usize = size_of::<u64>();

/// Reads lines that each hold just a code, and returns how many bytes they took.
pub(super) fn read_lines(parser: &Parser, bytes: &[u8], pads: bool, out: &mut Vec<Code>) -> usize {
    let ending = bytes.get(parser.wheels..).and_then(line_end);
    let mut at = ending.map_or(0, |ending| read_even(parser, bytes, ending, out));
    // The last `\r` may be the first half of a `\r\n`.
    at += usize::from(bytes[..at].ends_with(b"\r") && bytes[at..].starts_with(b"\n"));
    let mut even = 0;
    while even < EVEN_CODES
        && let Some((line, ending)) = first_line(&bytes[at..], false)
        && let Some(code) = parser.quick(line, pads)
    {
        out.push(code);
        even = if line.len() == parser.wheels { even + 1 } else { 0 };
        at += line.len() + ending.len();
    }
    at
}

/// Reads codes that are each followed by a comma, and are all in the same quotes or in none.
pub(super) fn read_items(parser: &Parser, bytes: &[u8], pads: bool, out: &mut Vec<Code>) -> usize {
    let first = bytes.trim_ascii_start();
    let quote = first.first().filter(|byte| b"\"'".contains(byte));
    let quotes = usize::from(quote.is_some());
    let ends_item = |after: &[u8]| {
        after.get(quotes) == Some(&b',') && quote.is_none_or(|quote| after[0] == *quote)
    };

    let mut rest = bytes;
    if let Some(after) = first.get(quotes + parser.wheels..).filter(|after| ends_item(after))
        && let next = after[quotes + 1..].trim_ascii_start()
        && let Some(gap) = after.get(..after.len() - next.len() + quotes)
        && quote.is_none_or(|quote| next.first() == Some(quote))
    {
        rest = &first[read_even(parser, &first[quotes..], gap, out)..];
    }
    let mut even = 0;
    while even < EVEN_CODES
        && let item = rest.trim_ascii_start()
        && quote.is_none_or(|quote| item.first() == Some(quote))
        && let length = item[quotes..].iter().take_while(|&&byte| byte >= b'/').count()
        && let (word, after) = item[quotes..].split_at(length)
        && let Some(code) = parser.quick(word, pads).filter(|_| ends_item(after))
    {
        out.push(code);
        even = if length == parser.wheels { even + 1 } else { 0 };
        rest = &after[quotes + 1..];
    }
    if rest.len() == first.len() { 0 } else { bytes.len() - rest.len() }
}

/// Reads codes from the front of `bytes` while `gap` follows each, and returns how many bytes they
/// took. It stops short of the last few bytes, and at any label that is not ASCII.
fn read_even(parser: &Parser, bytes: &[u8], gap: &[u8], codes: &mut Vec<Code>) -> usize {
    let stride = parser.wheels + gap.len();
    let read_part = |(text, codes): (&[u8], &mut [Code])| match parser.wheels {
        // Constants unroll the loop for the usual locks.
        4 => read_run(parser, text, gap, codes, 4),
        6 => read_run(parser, text, gap, codes, 6),
        8 => read_run(parser, text, gap, codes, 8),
        wheels => read_run(parser, text, gap, codes, wheels),
    };
    if gap.len() > MAX_GAP || read_part((bytes, &mut [Code(0)])) == 0 {
        return 0;
    }

    // Each try is longer than the run so far, so little is wasted where the run ends.
    let first = codes.len();
    let mut run = 0;
    loop {
        let text = &bytes[run * stride..];
        let count = (text.len() / stride).min(7 * run + 32);
        codes.resize(first + run + count, Code(0));
        let slots = &mut codes[first + run..];
        let good = if count < 2 * SHARE {
            read_part((text, slots))
        } else {
            let texts = (0..count).step_by(SHARE).map(|at| &text[at * stride..]);
            let counts = threads::map(texts.zip(slots.chunks_mut(SHARE)), read_part);
            let whole = counts.iter().take_while(|&&count| count == SHARE).count();
            whole * SHARE + counts.get(whole).unwrap_or(&0)
        };
        run += good;
        if good < count || count == 0 {
            codes.truncate(first + run);
            return run * stride;
        }
    }
}

/// Fills `codes` while the run lasts, and returns how many it filled.
#[inline(always)]
fn read_run(parser: &Parser, text: &[u8], gap: &[u8], codes: &mut [Code], wheels: usize) -> usize {
    // As a number, the gap is compared with no loop.
    let wanted = gap.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
    let mask = !u64::MAX.unbounded_shl(8 * gap.len() as u32);
    let reader = parser.fast.of_last_wheels(wheels);
    let steps = text.windows(wheels + MAX_GAP).step_by(wheels + gap.len());
    let mut count = 0;
    for (slot, ahead) in codes.iter_mut().zip(steps) {
        let (word, after) = ahead.split_last_chunk().expect("the window is longer");
        match reader.read(&word[..wheels]) {
            Some(code) if u64::from_le_bytes(*after) & mask == wanted => *slot = code,
            _ => break,
        }
        count += 1;
    }
    count
}
