//! Shortens the lists of codes in a line of JSON, without changing whether it is valid.
//!
//! Parsing each string of such a list takes longer than making the puzzle's table. But the list is
//! one *step* over and over, with only its letters and digits changing:
//!
//! ```text
//! {"deadends": ["0201", "0101", "0102", "1212", "2002"]}
//!               └ step ┘└ step ┘└ step ┘└ step ┘
//! {"deadends": ["0201", "2002"]}
//! ```
//!
//! A step leaves a parser as it found it. So if one is valid, any number are.

/// Steps are compared this many bytes at a time, which vectorises.
const RUN: usize = 32;

pub(super) fn abridged(mut text: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(256);
    while let Some(bracket) = memchr::memchr(b'[', text) {
        let (head, list) = text.split_at(bracket + 1);
        kept.extend(head);
        text = list;
        if let Some(step) = first_step(list) {
            kept.extend(&list[..step]);
            text = &list[step + repeated(list, step) / step * step..];
        }
    }
    kept.extend(text);
    kept
}

/// The length of the step at the front of a list, such as `"0201", `.
fn first_step(list: &[u8]) -> Option<usize> {
    let inside = list.strip_prefix(b"\"")?;
    let length = inside.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let after = inside[length..].strip_prefix(b"\",")?;
    let after = after.strip_prefix(b" ").unwrap_or(after);
    (length > 0).then_some(list.len() - after.len())
}

/// How many bytes after the first step are each like the one a step before.
fn repeated(list: &[u8], step: usize) -> usize {
    let is_plain =
        |byte: u8| (byte.wrapping_sub(b'0') < 10) | ((byte | 0x20).wrapping_sub(b'a') < 26);
    let are_alike = |(&a, &b): (&u8, &u8)| (a == b) | (is_plain(a) & is_plain(b));
    let runs = list.as_chunks::<RUN>().0.iter().zip(list[step..].as_chunks::<RUN>().0);
    let is_repeat = |(a, b): &(&[u8; RUN], &[u8; RUN])| {
        a.iter().zip(*b).fold(true, |all, pair| all & are_alike(pair))
    };
    RUN * runs.take_while(is_repeat).count()
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;

    use super::abridged;

    #[test]
    fn a_line_with_any_one_byte_changed_is_valid_just_if_it_is_so_abridged() {
        let is_valid = |text: &[u8]| serde_json::from_slice::<IgnoredAny>(text).is_ok();
        for gap in [",", ", "] {
            let list = vec!["\"0aZ9\""; 20].join(gap);
            let line = format!(r#"{{"a": "[", "deadends": [{list}], "b": [[{list}]]}}"#);
            assert!(is_valid(line.as_bytes()) && abridged(line.as_bytes()).len() < line.len() / 2);
            for at in 0..line.len() {
                for byte in *b"\"\\,:[]{} \t\x01@`/7x" {
                    let mut changed = line.clone().into_bytes();
                    changed[at] = byte;
                    assert_eq!(is_valid(&abridged(&changed)), is_valid(&changed), "{byte} at {at}");
                }
            }
        }
    }
}
