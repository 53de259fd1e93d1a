//! Rewrites valid TOML as JSON, with each value on the line that it had.
//!
//! The parser's tree takes many times the memory of its text. So the plain items that a list begins
//! with are hidden from it, and copied across: in `deadends = ['0201', '0101', '0102']`, it sees
//! only the last.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::json;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::{First, SAMPLE, json, past_asides};
use crate::input::MAX_DEPTH;
use crate::input::lines::{Lines, count_lines};
use crate::spec::{Key, Keyword, Source, Words};
use crate::{Error, Result};

const MAX_TEXT: usize = 1 << 30;
/// The most that the parser takes for each token that it sees.
const TOKEN_BYTES: u64 = 200;

/// The text as JSON, if it is TOML.
///
/// Text that only looks like TOML, such as `deadends = [0201]`, may be free text. But that cannot
/// name a puzzle or describe a lock, so there the fault in the TOML is the error.
pub(super) fn first(
    lines: &mut Lines<'_>,
    words: &Words,
    source: &Source,
) -> Result<Option<First>> {
    let length = past_asides(lines, 0, source)? + SAMPLE;
    let waiting = lines.waiting();
    let sample = String::from_utf8_lossy(&waiting[..length.min(waiting.len())]);
    let opens_well = sample
        .lines()
        .find(|line| !line.trim().is_empty())
        .is_some_and(|line| is_statement(line.trim(), words));
    let may_be_toml = opens_well && Survey::of(&sample, words).may_be_toml;
    if !may_be_toml && !must_be_toml(&sample) {
        return Ok(None);
    }
    let bytes = lines.hold(MAX_TEXT + 1, source)?;
    if bytes.len() > MAX_TEXT {
        return Err(error!(Limit, "the limit for TOML is 1 GiB").at(source.at(0)));
    }
    let locate =
        |offset: usize, error: Error| error.at(source.at(count_lines(&bytes[..offset]) + 1));
    let text = String::from_utf8_lossy(bytes);
    let survey = Survey::of(&text, words);
    let may_be_toml = survey.may_be_toml && survey.assigns;
    if !may_be_toml && !must_be_toml(&text) {
        return Ok(None);
    }
    if let Some(offset) = survey.too_deep_at {
        let error = error!(Limit, "the limit for nesting is {MAX_DEPTH} brackets and dots");
        return Err(locate(offset.min(bytes.len()), error));
    }
    let size = 2 * text.len() as u64 + TOKEN_BYTES * survey.tokens;
    let claim = source.limits.claim(size, "reading this TOML").map_err(|error| locate(0, error))?;
    let json = match str::from_utf8(bytes) {
        Ok(text) => to_json(text, &survey.hidden),
        Err(error) => Err((error.valid_up_to(), json::not_utf8())),
    };
    match json {
        Ok(json) => Ok(Some(First::Toml { json, _claim: claim })),
        Err((offset, error)) if must_be_toml(&text) => Err(locate(offset, error)),
        Err(_) => Ok(None),
    }
}

fn must_be_toml(text: &str) -> bool {
    text.contains('=')
        && text.lines().any(|line| {
            let key =
                line.split_once('=').and_then(|(key, _)| Key::named(key.trim().trim_matches('"')));
            line.trim_start().starts_with("[[moves]]")
                || key.is_some_and(|key| key == Key::Name || key.is_of_lock())
        })
}

/// What the tokens of a text show, before it is parsed.
#[derive(Default)]
struct Survey {
    /// Whether each line is a `key = value` or heads a table, and whether any is the first.
    may_be_toml: bool,
    assigns: bool,
    /// The parser limits brackets and the parts of a key, but not their product, which could
    /// overflow the stack.
    too_deep_at: Option<usize>,
    /// The plain items that lists begin with, by the offset of each list.
    hidden: FxHashMap<usize, Range<usize>>,
    tokens: u64,
}

impl Survey {
    fn of(text: &str, words: &Words) -> Self {
        let mut survey = Self { may_be_toml: true, ..Self::default() };
        // The depth inside each open bracket, and at the current token.
        let mut open = Vec::new();
        let mut depth = 0;
        let mut line_start = 0;
        let mut hidden_until = 0;
        for token in toml_parser::Source::new(text).lex() {
            let at = token.span().start();
            survey.tokens += u64::from(at >= hidden_until);
            match token.kind() {
                TokenKind::Equals => survey.assigns = true,
                TokenKind::Dot => depth += 1,
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                    depth += 1;
                    open.push(depth);
                    if text[..at].trim_end().ends_with('=') && text[at..].starts_with('[') {
                        hidden_until = at + 1 + plain_items(&text[at + 1..]);
                        survey.hidden.insert(at, at + 1..hidden_until);
                    }
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
                TokenKind::Comma => depth = open.last().copied().unwrap_or(0),
                TokenKind::Newline if open.is_empty() => {
                    survey.may_be_toml &= is_statement(text[line_start..at].trim(), words);
                    line_start = at;
                    depth = 0;
                }
                _ => {}
            }
            if depth > MAX_DEPTH {
                survey.too_deep_at = Some(at);
                break;
            }
        }
        // A sample may stop before the `=` of its last line.
        let last = text[line_start..].trim();
        let is_cut = text.len() >= SAMPLE && !last.contains('=');
        survey.may_be_toml &= is_cut || is_statement(last, words);
        survey
    }
}

fn is_statement(line: &str, words: &Words) -> bool {
    let Some(header) = line.strip_prefix('[') else {
        // `let deadends` and `Input: deadends` are no keys.
        let is_key = |key: &str| key.contains(['.', '"', '\'']) || !key.trim().contains([' ', ':']);
        return line.is_empty()
            || line.starts_with('#')
            || line.split_once('=').is_some_and(|(key, _)| is_key(key));
    };
    // `["0201"]` could head a table, but is a list.
    let first =
        header.split([']', ',', '.']).next().unwrap_or_default().trim_start_matches('[').trim();
    let name = first.trim_matches(['"', '\'']);
    let is_code = words.is_exact_pattern(name) || (name != first && words.whole(name).is_some());
    first == "meta" || !(is_code || name.chars().all(|c| c.is_ascii_digit()))
}

/// The length of the codes and commas at the front of a list, but for the last of them.
fn plain_items(list: &str) -> usize {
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

fn to_json(text: &str, hidden: &FxHashMap<usize, Range<usize>>) -> Outcome<String> {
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
