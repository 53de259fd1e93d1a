//! The fast path: lines that each hold one code and nothing else.

use crate::spec::Words;
use crate::{Code, threads};

/// How many lines of one length a thread takes at a time.
const SHARE: usize = 1 << 15;

/// Reads such lines from the front of `bytes`, and gives how many bytes they took.
pub(crate) fn plain_lines(
    words: &Words,
    bytes: &[u8],
    may_pad: bool,
    codes: &mut Vec<Code>,
) -> usize {
    let mut taken = even_lines(words, bytes, codes);
    let start = taken;
    let mut whole_run = 0;
    for end in memchr::memchr_iter(b'\n', &bytes[start..]).map(|at| start + at) {
        let line = &bytes[taken..end];
        let word = line.strip_suffix(b"\r").unwrap_or(line);
        let Some(code) = words.quick(word, may_pad) else { break };
        codes.push(code);
        taken = end + 1;
        whole_run = if word.len() == words.wheels { whole_run + 1 } else { 0 };
        if whole_run == 256 {
            break;
        }
    }
    taken
}

/// The same for lines of one ASCII label a wheel, which need not be searched for their ends.
fn even_lines(words: &Words, bytes: &[u8], codes: &mut Vec<Code>) -> usize {
    let wheels = words.wheels;
    let stride = wheels + if bytes.get(wheels) == Some(&b'\r') { 2 } else { 1 };
    let read = |(lines, codes): (&[u8], &mut [Code])| match (wheels, stride - wheels) {
        // Constants unroll the loop for the usual locks.
        (4, 1) => even_run(words, lines, codes, 4, b"\n"),
        (6, 1) => even_run(words, lines, codes, 6, b"\n"),
        (8, 1) => even_run(words, lines, codes, 8, b"\n"),
        (_, 1) => even_run(words, lines, codes, wheels, b"\n"),
        _ => even_run(words, lines, codes, wheels, b"\r\n"),
    };

    // Each try is longer than the run so far, so little is wasted where the run ends.
    let first = codes.len();
    let mut run = 0;
    loop {
        let lines = &bytes[run * stride..];
        let count = (lines.len() / stride).min(3 * run + 8);
        codes.resize(first + run + count, Code(0));
        let slots = &mut codes[first + run..];
        let good = if count < 2 * SHARE {
            read((lines, slots))
        } else {
            let counts =
                threads::map(lines.chunks(SHARE * stride).zip(slots.chunks_mut(SHARE)), read);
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

/// Reads lines of `wheels` labels and `ending` while they last, and gives how many did.
#[inline(always)]
fn even_run(
    words: &Words,
    lines: &[u8],
    codes: &mut [Code],
    wheels: usize,
    ending: &[u8],
) -> usize {
    let mut count = 0;
    for (line, slot) in lines.chunks_exact(wheels + ending.len()).zip(codes) {
        match words.parser.ending_in(&line[..wheels]) {
            Some(code) if line[wheels..] == *ending => *slot = code,
            _ => break,
        }
        count += 1;
    }
    count
}
