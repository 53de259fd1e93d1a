//! The fastest path: whole codes with the same bytes after each, as in a column or a JSON array.
//!
//! ```text
//! 0201⏎0101⏎0102⏎           the gap is a line end
//! 0201", "0101", "0102", "  the gap is ", "
//! ```
//!
//! Such codes lie at even steps, so nothing has to be searched for.

use crate::spec::Words;
use crate::{Code, threads};

/// How many codes a thread takes at a time.
const SHARE: usize = 1 << 15;

/// The bytes after each code, as a number, so that comparing them takes no loop.
#[derive(Clone, Copy)]
struct Gap {
    bytes: u64,
    mask: u64,
    length: usize,
}

impl Gap {
    const MOST_BYTES: usize = size_of::<u64>();

    fn new(gap: &[u8]) -> Option<Self> {
        let mut bytes = [0; Self::MOST_BYTES];
        bytes.get_mut(..gap.len())?.copy_from_slice(gap);
        let mask = !u64::MAX.unbounded_shl(8 * gap.len() as u32);
        Some(Self { bytes: u64::from_le_bytes(bytes), mask, length: gap.len() })
    }
}

/// Reads codes from the front of `bytes` while `gap` follows each, and gives how many bytes they
/// took. It stops short of the last few bytes, and at any label that is not ASCII.
pub(super) fn read(words: &Words, bytes: &[u8], gap: &[u8], codes: &mut Vec<Code>) -> usize {
    let Some(gap) = Gap::new(gap) else { return 0 };
    let stride = words.wheels + gap.length;
    let read_part = |(text, codes): (&[u8], &mut [Code])| match words.wheels {
        // Constants unroll the loop for the usual locks.
        4 => read_run(words, text, gap, codes, 4),
        6 => read_run(words, text, gap, codes, 6),
        8 => read_run(words, text, gap, codes, 8),
        wheels => read_run(words, text, gap, codes, wheels),
    };

    if read_part((bytes, &mut [Code(0)])) == 0 {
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

/// Fills `codes` while the run lasts, and gives how many it filled.
#[inline(always)]
fn read_run(words: &Words, text: &[u8], gap: Gap, codes: &mut [Code], wheels: usize) -> usize {
    let reader = words.parser.of_last_wheels(wheels);
    let steps = text.windows(wheels + Gap::MOST_BYTES).step_by(wheels + gap.length);
    let mut count = 0;
    for (slot, ahead) in codes.iter_mut().zip(steps) {
        let (word, after) = ahead.split_last_chunk().expect("the window is longer");
        match reader.read(&word[..wheels]) {
            Some(code) if u64::from_le_bytes(*after) & gap.mask == gap.bytes => *slot = code,
            _ => break,
        }
        count += 1;
    }
    count
}
