//! A JSON object whose values are kept as raw text, so that they can be parsed once the lock is
//! known.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Error as _, MapAccess, Visitor};
use serde_json::value::RawValue;

const MAX_KEYS: usize = 16_384;

#[derive(Default)]
pub(super) struct Object<'j> {
    pub names: Vec<Cow<'j, str>>,
    pub values: Vec<&'j str>,
}

impl<'j> Deserialize<'j> for Object<'j> {
    fn deserialize<D: serde::Deserializer<'j>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'j> Visitor<'j> for Object<'j> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'j>>(mut self, mut map: M) -> Result<Self, M::Error> {
        #[derive(Deserialize)]
        struct KeyName<'j>(#[serde(borrow)] Cow<'j, str>);

        while let Some((KeyName(name), value)) = map.next_entry::<_, &RawValue>()? {
            if self.names.len() == MAX_KEYS {
                return Err(M::Error::custom(format_args!("there are over {MAX_KEYS} keys")));
            }
            self.names.push(name);
            self.values.push(value.get());
        }
        Ok(self)
    }
}

impl<'j> Object<'j> {
    /// The fast path for a line of JSON Lines, which returns `None` unless the line is one object.
    ///
    /// Serde takes longer over each string of a list than the generator takes over its code. So
    /// serde reads a `copy` in which each run of such strings is one string of the same length:
    ///
    /// ```text
    /// ["0201", "0101", "0102", "1212", "2002"]
    /// ["0201", "xxxxxxxxxxxxxxxxxxxx", "2002"]
    /// ```
    pub fn of_line(line: &'j [u8], copy: &'j mut Vec<u8>) -> Option<Self> {
        line.clone_into(copy);
        let mut at = 0;
        while let Some(bracket) = memchr::memchr(b'[', &line[at..]) {
            at += bracket + 1;
            let Some((step, gap)) = first_step(&line[at..]) else { continue };
            let repeats = repeated(&line[at..], step) / step * step;
            at += step + repeats;
            if repeats > 0 {
                copy[at - repeats + 1..at - gap].fill(b'x');
            }
        }
        let line = str::from_utf8(line).ok()?;
        let mut object: Self = serde_json::from_slice(copy).ok()?;
        for value in &mut object.values {
            *value = &line[value.as_ptr().addr() - copy.as_ptr().addr()..][..value.len()];
        }
        Some(object)
    }
}

/// Returns the length of a front such as `"0201", `, and of its end from the closing quote on.
fn first_step(list: &[u8]) -> Option<(usize, usize)> {
    let word = list.strip_prefix(b"\"")?.iter().take_while(|byte| byte.is_ascii_alphanumeric());
    let length = 1 + word.count();
    let gap = ["\", ", "\","].into_iter().find(|gap| list[length..].starts_with(gap.as_bytes()))?;
    Some((length + gap.len(), gap.len()))
}

/// Counts the bytes that differ from those a `step` before only as one letter or digit from
/// another. It compares 32 at a time, which vectorises.
fn repeated(list: &[u8], step: usize) -> usize {
    let is_plain = |b: u8| (b.wrapping_sub(b'0') < 10) | ((b | 0x20).wrapping_sub(b'a') < 26);
    let are_alike = |all, (&a, &b): (&u8, &u8)| all & ((a == b) | (is_plain(a) & is_plain(b)));
    let runs = list.as_chunks::<32>().0.iter().zip(list[step..].as_chunks::<32>().0);
    32 * runs.take_while(|(a, b)| a.iter().zip(*b).fold(true, are_alike)).count()
}

/// Returns a string's contents, or any other value as it is written. `null` is empty.
pub(super) fn text_of(value: &str) -> Cow<'_, str> {
    match value {
        "null" => "".into(),
        _ if value.contains('\\') => serde_json::from_str(value).map_or(value.into(), Cow::Owned),
        _ => value.trim_matches('"').into(),
    }
}
