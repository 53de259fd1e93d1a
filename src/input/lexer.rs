//! Splits a list or pasted code into tokens, and skips comments.

use std::borrow::Cow;

/// Each kind of quote, with what closes it. Web pages escape theirs.
const QUOTES: [(&str, &str); 8] = [
    ("\"", "\""),
    ("'", "'"),
    ("`", "`"),
    ("“", "”"),
    ("‘", "’"),
    ("\\\"", "\\\""),
    ("&quot;", "&quot;"),
    ("&#39;", "&#39;"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'t> {
    Word(&'t str),
    /// The text between two quotes.
    Quoted(&'t str),
    Open(char),
    Close,
    Separator(char),
    /// `=` or `:`.
    Assign(char),
    LineEnd,
}

impl<'t> Token<'t> {
    pub fn text(self) -> Option<&'t str> {
        if let Self::Word(text) | Self::Quoted(text) = self { Some(text) } else { None }
    }
}

#[derive(Clone)]
pub(super) struct Lexer<'t> {
    pub rest: &'t str,
    /// A label is never a mark, even if it is a curly quote or a Chinese comma.
    labels: &'t str,
    /// Whether a `/*` is open.
    pub in_comment: bool,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str, labels: &'t str, in_comment: bool) -> Self {
        Self { rest: text, labels, in_comment }
    }

    pub fn peek(&self) -> Option<Token<'t>> {
        self.clone().next()
    }

    /// Moves to the end of the line, and returns what it skipped.
    pub fn skip_line(&mut self) -> &'t str {
        self.advance(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()))
    }

    /// Skips spaces, comments and Markdown fences, but no line end.
    pub fn skip_blanks(&mut self) {
        loop {
            if self.in_comment {
                let end = self.rest.find("*/");
                self.in_comment = end.is_none();
                self.advance(end.map_or(self.rest.len(), |end| end + 2));
            }
            self.rest =
                self.rest.trim_start_matches(|c| is_space(c) && !matches!(c, '\n' | '\r' | '\t'));
            match self.rest.as_bytes() {
                [b'/', b'*', ..] => {
                    self.advance(2);
                    self.in_comment = true;
                }
                [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => _ = self.skip_line(),
                _ => return,
            }
        }
    }

    pub fn advance(&mut self, length: usize) -> &'t str {
        let passed;
        (passed, self.rest) = self.rest.split_at(length);
        passed
    }

    /// The mark at the front of `text`, with its length.
    #[inline(always)]
    fn mark(&self, text: &str) -> Option<(Token<'t>, usize)> {
        Some(match *text.as_bytes() {
            [open @ (b'[' | b'(' | b'{'), ..] => (Token::Open(open.into()), 1),
            [b']' | b')' | b'}', ..] => (Token::Close, 1),
            [b'\\', b'[', ..] => (Token::Open('['), 2),
            [b'\\', b']', ..] => (Token::Close, 2),
            [mark @ (b',' | b';' | b'|' | b'\t'), ..] => (Token::Separator(mark.into()), 1),
            [b'\r', b'\n', ..] => (Token::LineEnd, 2),
            [b'\n' | b'\r', ..] => (Token::LineEnd, 1),
            [b':', b'=', ..] | [b'<', b'-', ..] => (Token::Assign('='), 2),
            // The end of `**Input:**`.
            [b':', b'*', b'*', b' ' | b'\n' | b'\r', ..] => (Token::Assign(':'), 3),
            [mark @ (b'=' | b':'), ..] => (Token::Assign(mark.into()), 1),
            [] | [..0x80, ..] => return None,
            _ => match text.chars().next().filter(|&c| !self.labels.contains(c))? {
                '、' | '，' | '；' => (Token::Separator(','), 3),
                '：' => (Token::Assign(':'), 3),
                _ => return None,
            },
        })
    }

    fn quoted(&mut self) -> Option<&'t str> {
        let (open, close) = QUOTES
            .into_iter()
            .find(|(open, _)| self.rest.starts_with(open) && !self.labels.contains(open))?;
        let inside = &self.rest[open.len()..];
        // Many curly quotes that never close must not each search a long line.
        let most = if open == close { usize::MAX } else { 256 };
        let mut bytes =
            inside.bytes().take(most).enumerate().take_while(|(_, byte)| !b"\n\r".contains(byte));
        while let Some((at, byte)) = bytes.next() {
            if byte == close.as_bytes()[0] && inside[at..].starts_with(close) {
                self.rest = &inside[at + close.len()..];
                return Some(&inside[..at]);
            } else if byte == b'\\' {
                bytes.next();
            }
        }
        None
    }

    fn word(&mut self) -> &'t str {
        let mut chars = self.rest.char_indices().skip(1);
        while let Some((at, c)) = chars.next() {
            let rest = &self.rest[at..];
            if c.is_ascii_alphanumeric() {
            } else if rest.starts_with("::") {
                chars.next();
            } else if is_space(c)
                || self.mark(rest).is_some()
                || ["#", "//", "/*"].iter().any(|mark| rest.starts_with(mark))
            {
                return self.advance(at);
            }
        }
        self.advance(self.rest.len())
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Token<'t>;

    #[inline]
    fn next(&mut self) -> Option<Token<'t>> {
        self.skip_blanks();
        if let Some((mark, length)) = self.mark(self.rest) {
            self.advance(length);
            return Some(mark);
        }
        let first = self.rest.chars().next()?;
        let quoted = if first.is_ascii_alphanumeric() { None } else { self.quoted() };
        Some(quoted.map_or_else(|| Token::Word(self.word()), Token::Quoted))
    }
}

/// Where files were joined, a byte order mark may stand anywhere.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{FEFF}'
}

/// Decodes the escapes of a quoted text, such as `\u03b1`.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    serde_json::from_str(&format!("\"{text}\"")).map_or(text.into(), Cow::Owned)
}

/// Removes a bullet or a number such as `1.` from the front of a line.
pub(super) fn without_bullet(line: &str) -> &str {
    let Some((first, rest)) = line.trim_start().split_once([' ', '\t']) else { return line };
    let number = first.strip_suffix(['.', ')']).unwrap_or_default();
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    let is_bullet = is_number || matches!(first, "-" | "*" | "+" | "•");
    if is_bullet && !rest.trim_start().is_empty() { rest } else { line }
}
