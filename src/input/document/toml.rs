//! Tells whether a text is TOML, and what it would cost to parse.

use std::ops::Range;

use rustc_hash::FxHashMap;
use toml_parser::lexer::TokenKind;

use super::rewrite::{plain_items, to_json};
use super::{First, SAMPLE, json, past_asides};
use crate::input::MAX_DEPTH;
use crate::input::lines::{Lines, count_lines};
use crate::spec::{Key, Source, Words};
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
    if !begins_as_toml(lines, words, source)? {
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

/// Judges a sample, so that a long list of another form is never held whole.
fn begins_as_toml(lines: &mut Lines<'_>, words: &Words, source: &Source) -> Result<bool> {
    let length = past_asides(lines, 0, source)? + SAMPLE;
    let waiting = lines.waiting();
    let sample = String::from_utf8_lossy(&waiting[..length.min(waiting.len())]);
    let first_line = sample.lines().map(str::trim).find(|line| !line.is_empty());
    let opens_well = first_line.is_some_and(|line| is_statement(line, words));
    Ok((opens_well && Survey::of(&sample, words).may_be_toml) || must_be_toml(&sample))
}

/// Whether some line is one that free text cannot have, such as `wheels = 3` or `name = "a"`.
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
    /// Whether each line is a `key = value` or heads a table.
    may_be_toml: bool,
    /// Whether it has any `=`.
    assigns: bool,
    /// The parser limits brackets and the parts of a key, but not their product, which could
    /// overflow the stack.
    too_deep_at: Option<usize>,
    /// The plain items that lists begin with, by the offset of each list.
    hidden: FxHashMap<usize, Range<usize>>,
    /// How many tokens the parser would see.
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

/// Whether a line is blank, a comment, a `key = value` or the head of a table.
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
