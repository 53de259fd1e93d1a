//! Translates TOML, pasted code and UVa's input to JSON. Each value stays on its line, so that an
//! error about the JSON has the line of the original.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::collector::Collector;
use super::text::{LineCounter, Text, count_lines, not_utf8};
use super::{Format, MAX_DEPTH, MAX_TEXT, pasted, uva};
use crate::spec::Key;
use crate::{Error, Result};

/// The most memory that the TOML parser takes for a token.
const TOKEN_BYTES: u64 = 200;

/// JSON, or an error with the number of lines above it.
pub(super) type Translated = Result<String, (u64, Error)>;

/// Reads the rest of a text, and returns its puzzles as JSON objects.
pub(super) fn translate(text: &mut Text, out: &Collector) -> Result<String> {
    let bytes = text.hold(MAX_TEXT + 1)?;
    ensure!(bytes.len() <= MAX_TEXT, Limit, "the limit for TOML and pasted code is 1 GiB");
    let _claim = out.source.limits.claim(4 * bytes.len() as u64, "reading this text")?;
    let json = match str::from_utf8(bytes) {
        Err(error) => Err((count_lines(&bytes[..error.valid_up_to()]), not_utf8())),
        Ok(text) if out.reader.format == Format::Uva => uva::to_json(text, out.parser.wheels),
        // TOML forbids the line ends of old Macs.
        Ok(text) if !text.contains('\n') => toml_or_pasted(&text.replace('\r', "\n"), out),
        Ok(text) => toml_or_pasted(text, out),
    };
    json.map_err(|(lines, error)| error.at(out.source.at(out.source.line + lines)))
}

/// Text that is not valid TOML is pasted code, unless it has a line such as `[[moves]]`.
fn toml_or_pasted(text: &str, out: &Collector) -> Translated {
    let toml = text.trim_end().strip_suffix("```").unwrap_or(text);
    let toml = if toml.starts_with("```") { toml.trim_start_matches(|c| c != '\n') } else { toml };
    let at = |offset: usize, error| (count_lines(&toml.as_bytes()[..offset]), error);
    let too_deep = || error!(Limit, "the limit for nesting is {MAX_DEPTH} brackets and dots");
    let tokens = count_tokens(toml).map_err(|offset| at(offset, too_deep()))?;
    let claim = out.source.limits.claim(TOKEN_BYTES * tokens, "reading this text");
    let _claim = claim.map_err(|error| at(0, error))?;
    match DeTable::parse(toml) {
        Ok(table) => {
            let mut json = Json::new(toml);
            json.toml_table(table.get_ref());
            Ok(json.out)
        }
        Err(error) if out.reader.format == Format::Toml || toml.lines().any(is_toml_table) => {
            let offset = error.span().unwrap_or_default().start;
            Err(at(offset, error!(Invalid, "not valid TOML: {}", error.message())))
        }
        Err(_) => pasted::to_json(text, out.parser.lock().labels, &out.reader),
    }
}

/// Whether a line is like `[meta]` or `[[moves]]`.
pub(super) fn is_toml_table(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    let name = line.trim_matches(['[', ']']);
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    line.starts_with('[') && line.ends_with(']') && name.starts_with(char::is_alphabetic) && is_bare
}

/// Counts the tokens of TOML, or returns the offset at which it nests too deeply. The parser limits
/// brackets and the parts of a key, but not their product, which could overflow the stack.
fn count_tokens(toml: &str) -> Result<u64, usize> {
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
            return Err(token.span().start());
        }
    }
    Ok(tokens)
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

    /// A code such as `0x10` or `12E2` is written as text, so that it is not read as 16 or 1200.
    fn toml_value(&mut self, value: &Spanned<DeValue<'_>>, is_code: bool) {
        let written = &self.text[value.span()];
        self.go_to(written);
        match value.get_ref() {
            DeValue::String(text) => self.string(text),
            DeValue::Boolean(_) => self.out += written,
            DeValue::Integer(number) if number.radix() == 10 || !is_code => {
                let number = i128::from_str_radix(number.as_str(), number.radix());
                self.out += &number.map_or_else(|_| format!("{written:?}"), |n| n.to_string());
            }
            DeValue::Float(number)
                if (!is_code || written.ends_with(".0"))
                    && let Ok(number @ f64::MIN..=f64::MAX) = number.as_str().parse() =>
            {
                self.out += &format!("{number:?}");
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
