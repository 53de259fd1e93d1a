//! Translates TOML and the input of UVa 10067 to JSON. Each value stays on its line, so that an
//! error about the JSON has the line of the original.

use std::borrow::Cow;
use std::fmt::Write;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::collector::Collector;
use super::text::{LineCounter, Text, count_lines};
use super::{Format, MAX_DEPTH, MAX_TEXT, Reader, pasted};
use crate::Result;
use crate::error::Quoted;
use crate::limits::Claim;
use crate::spec::{Key, Source};

/// The most memory that the TOML parser takes for a token.
const TOKEN_BYTES: u64 = 200;

/// Reads the rest of a text, and returns its puzzles as JSON objects.
pub(super) fn translate(text: &mut Text<'_>, reader: &Reader, out: &Collector) -> Result<String> {
    let mut source = out.source.clone();
    let bytes = text.hold(MAX_TEXT + 1)?;
    if bytes.len() > MAX_TEXT {
        return Err(source.locate(error!(Limit, "the limit for TOML and pasted code is 1 GiB")));
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        source.line += count_lines(&bytes[..error.valid_up_to()]);
        source.invalid("this is not UTF-8; save the file as UTF-8")
    })?;
    let claim = source.limits.claim(4 * text.len() as u64, "reading this text");
    let mut claim = claim.map_err(|error| source.locate(error))?;
    if reader.format == Format::Uva {
        return uva_to_json(text, out.parser.wheels, &mut source);
    }

    // TOML forbids the line ends of old Macs.
    let text: &str =
        &if text.contains('\n') { Cow::from(text) } else { text.replace('\r', "\n").into() };
    // Text with a line such as `[[moves]]` can only be TOML. Other text is pasted code unless it is valid TOML.
    let toml = text.trim_end().strip_suffix("```").unwrap_or(text);
    let toml = if toml.starts_with("```") { toml.trim_start_matches(|c| c != '\n') } else { toml };
    let is_toml = reader.format == Format::Toml || toml.lines().any(is_toml_table);
    check_size(toml, &mut claim, &mut source)?;
    match DeTable::parse(toml) {
        Ok(table) => {
            let mut json = Json::new(toml);
            json.toml_table(table.get_ref());
            Ok(json.out)
        }
        Err(error) if is_toml => {
            source.line += count_lines(&toml.as_bytes()[..error.span().unwrap_or_default().start]);
            Err(source.invalid(format_args!("not valid TOML: {}", error.message())))
        }
        Err(_) => pasted::to_json(text, out.parser.lock().labels, reader)
            .map_err(|(lines, error)| error.at(source.at(source.line + lines))),
    }
}

/// Whether a line is like `[meta]` or `[[moves]]`.
pub(super) fn is_toml_table(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    let name = line.trim_matches(['[', ']']);
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    line.starts_with('[') && line.ends_with(']') && name.starts_with(char::is_alphabetic) && is_bare
}

/// Claims the parser's memory, and checks the nesting. The parser limits brackets and the parts of
/// a key, but not their product, which could overflow the stack.
fn check_size(toml: &str, claim: &mut Claim, source: &mut Source) -> Result<()> {
    let mut open = Vec::new();
    let mut depth = 0;
    let mut tokens = 0;
    for token in toml_parser::Source::new(toml).lex() {
        tokens += 1;
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                depth += 1;
                open.push(depth);
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
            TokenKind::Comma | TokenKind::Newline => depth = open.last().copied().unwrap_or(0),
            _ => {}
        }
        if depth > MAX_DEPTH {
            source.line += count_lines(&toml.as_bytes()[..token.span().start()]);
            return Err(source
                .locate(error!(Limit, "the limit for nesting is {MAX_DEPTH} brackets and dots")));
        }
    }
    claim.grow_by(TOKEN_BYTES * tokens, "reading this text").map_err(|error| source.locate(error))
}

/// JSON that is being written from another text.
pub(super) struct Json<'t> {
    pub out: String,
    text: &'t str,
    /// Counts from 0, like the line ends in `out`.
    pub lines: LineCounter<'t>,
}

impl<'t> Json<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { out: String::new(), text, lines: LineCounter::new(text.as_bytes(), 0) }
    }

    /// Moves down to the line of `part`, a slice of the text.
    pub fn go_to(&mut self, part: &str) {
        let above = self.lines.line;
        self.out.extend((above..self.lines.line_of(part)).map(|_| '\n'));
    }

    /// Writes a comma, unless the next item is the first of its list or object.
    pub fn comma(&mut self) {
        if !self.out.trim_end().ends_with(['[', '{']) {
            self.out.push(',');
        }
    }

    pub fn key(&mut self, name: &str) {
        self.comma();
        self.string(name);
        self.out.push(':');
    }

    pub fn string(&mut self, text: &str) {
        self.out += &serde_json::to_string(text).expect("any text is a JSON string");
    }

    fn toml_table(&mut self, table: &DeTable<'_>) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        self.out.push('{');
        for (name, value) in entries {
            self.key(name.get_ref());
            let is_code = Key::named(name.get_ref()).is_some_and(Key::holds_codes);
            self.toml_value(value, is_code);
        }
        self.out.push('}');
    }

    /// A code such as `0x10` is written as text, so that it is not read as 16.
    fn toml_value(&mut self, value: &Spanned<DeValue<'_>>, is_code: bool) {
        let written = &self.text[value.span()];
        self.go_to(written);
        match value.get_ref() {
            DeValue::String(text) => self.string(text),
            DeValue::Boolean(truth) => self.out += &truth.to_string(),
            DeValue::Integer(number)
                if (number.radix() == 10 || !is_code)
                    && let Ok(number) = i128::from_str_radix(number.as_str(), number.radix()) =>
            {
                self.out += &number.to_string();
            }
            DeValue::Float(number)
                if let Some(number) =
                    number.as_str().parse().ok().and_then(serde_json::Number::from_f64) =>
            {
                self.out += &number.to_string();
            }
            DeValue::Array(items) => {
                self.out.push('[');
                for item in items.iter() {
                    self.comma();
                    self.toml_value(item, is_code);
                }
                self.out.push(']');
            }
            DeValue::Table(table) => self.toml_table(table),
            _ => self.string(written),
        }
    }
}

/// UVa's input is a count of cases, and for each a start, a target, a count and that many dead
/// ends. A code is its labels with spaces between them.
fn uva_to_json(text: &str, wheels: usize, source: &mut Source) -> Result<String> {
    let mut words = text.split_whitespace();
    let mut json = Json::new(text);
    let mut next = |json: &mut Json<'_>, what: &str, fits: fn(&str) -> bool| {
        let word = words.next().inspect(|word| json.go_to(word));
        source.line = 1 + json.lines.line;
        let found = word.map_or("the end of the text".to_owned(), |word| Quoted(word).to_string());
        word.filter(|word| fits(word))
            .ok_or_else(|| source.invalid(format_args!("expected {what}, and found {found}")))
    };
    let is_count = |word: &str| word.parse::<u64>().is_ok();
    let is_label =
        |word: &str| word.chars().count() == 1 && word.chars().all(crate::lock::is_label);

    for _ in 0..next(&mut json, "the number of cases", is_count)?.parse().unwrap_or(0u64) {
        let mut count = 2u64;
        let mut number = 0;
        while number < count {
            let mut code = String::new();
            for _ in 0..wheels {
                code += next(&mut json, "the label of one wheel", is_label)?;
            }
            let before = [r#"{"start":"#, r#","target":"#, "", ","][number.min(3) as usize];
            write!(json.out, "{before}\"{code}\"").expect("a String takes any text");
            if number == 1 {
                count = count.saturating_add(
                    next(&mut json, "the number of dead ends", is_count)?.parse().unwrap_or(0u64),
                );
                json.out += r#","deadends":["#;
            }
            number += 1;
        }
        json.out += "]}";
    }
    match words.next() {
        Some(word) => Err(source.invalid(format_args!("{} follows the last case", Quoted(word)))),
        None => Ok(json.out),
    }
}
