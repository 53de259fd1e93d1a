//! Rewrites valid TOML as JSON, with each value on the line that it had.
//!
//! The parser's tree takes many times the memory of its text. So the plain items that a list begins
//! with are hidden from it, and copied across: in `deadends = ['0201', '0101', '0102']`, it sees
//! only the last.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::json;
use toml::de::{DeTable, DeValue};

use crate::input::lines::count_lines;
use crate::spec::Keyword;
use crate::{Error, Result};

/// The length of the codes and commas at the front of a list, but for the last of them.
pub(super) fn plain_items(list: &str) -> usize {
    let is_label = |c: char| c.is_alphanumeric() || c == '*';
    let mut length = 0;
    let mut last = 0;
    for item in list.split_inclusive(',') {
        let word = item.strip_suffix(',').unwrap_or_default().trim_matches([' ', '\t', '\n', '\r']);
        let is_in = |quote: char| {
            let inside = word.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
            inside.is_some_and(|inside| inside.chars().all(is_label))
        };
        let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        if !is_in('"') && !is_in('\'') && !is_number {
            break;
        }
        length += std::mem::replace(&mut last, item.len());
    }
    length
}

/// An error comes with its offset in the text.
type Outcome<T> = Result<T, (usize, Error)>;

pub(super) fn to_json(text: &str, hidden: &FxHashMap<usize, Range<usize>>) -> Outcome<String> {
    let mut shown = text.as_bytes().to_vec();
    for items in hidden.values() {
        shown[items.clone()].fill(b' ');
    }
    let shown = str::from_utf8(&shown).expect("whole items are hidden");
    let table = DeTable::parse(shown).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        (offset, error!(Invalid, "not valid TOML: {}", error.message()))
    })?;
    let mut writer = Writer { text, hidden, offset: 0, json: String::new() };
    writer.value("", 0, &DeValue::Table(table.into_inner()))?;
    Ok(writer.json)
}

struct Writer<'a> {
    text: &'a str,
    hidden: &'a FxHashMap<usize, Range<usize>>,
    /// How far into the text the JSON has come.
    offset: usize,
    json: String,
}

impl Writer<'_> {
    /// Writes a value that stands under `key`, at `offset` in the text.
    fn value(&mut self, key: &str, offset: usize, value: &DeValue<'_>) -> Outcome<()> {
        let passed = self.text.as_bytes().get(self.offset..offset).unwrap_or_default();
        self.json.extend((0..count_lines(passed)).map(|_| '\n'));
        self.offset += passed.len();
        match value {
            DeValue::String(text) => self.json += &json!(text).to_string(),
            DeValue::Boolean(truth) => self.json += &truth.to_string(),
            DeValue::Datetime(time) => self.json += &json!(time.to_string()).to_string(),
            DeValue::Float(number) => match number.as_str().parse::<f64>() {
                Ok(number) if number.is_finite() => self.json += &json!(number).to_string(),
                _ => self.json += &json!(number.as_str()).to_string(),
            },
            DeValue::Integer(number) => {
                // As a code, `0x10` could mean 0010 or 0016, so it stays as it was written.
                let is_code =
                    key == "allowed" || Keyword::of(key).is_some_and(Keyword::holds_codes);
                match i128::from_str_radix(number.as_str(), number.radix()) {
                    Ok(value) if number.radix() == 10 || !is_code => {
                        self.json += &value.to_string()
                    }
                    _ => self.json += &json!(number.to_string()).to_string(),
                }
            }
            DeValue::Array(items) => {
                self.json.push('[');
                self.hidden_items(offset)?;
                for (number, item) in items.iter().enumerate() {
                    self.json += if number == 0 { "" } else { "," };
                    self.value(key, item.span().start, item.get_ref())?;
                }
                self.json.push(']');
            }
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                self.json.push('{');
                for (number, (key, item)) in entries.into_iter().enumerate() {
                    let comma = if number == 0 { "" } else { "," };
                    self.json += &format!("{comma}{}:", json!(key.get_ref()));
                    self.value(key.get_ref(), item.span().start, item.get_ref())?;
                }
                self.json.push('}');
            }
        }
        Ok(())
    }

    /// Copies the items that were hidden in the list at `offset`.
    fn hidden_items(&mut self, offset: usize) -> Outcome<()> {
        let Some(items) = self.hidden.get(&offset) else { return Ok(()) };
        let mut at = items.start;
        for item in self.text[items.clone()].split_inclusive(',') {
            at += item.len();
            if matches!(item.trim_start().as_bytes(), [b'0', b'0'..=b'9', ..]) {
                return Err((at - 1, error!(Invalid, "not valid TOML: unexpected leading zero")));
            }
            self.json.extend(item.chars().map(|c| if c == '\'' { '"' } else { c }));
        }
        self.offset = self.offset.max(items.end);
        Ok(())
    }
}
