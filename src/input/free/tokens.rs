//! Cuts a line into words, brackets and assignments, dropping quotes, commas and comments.

use std::borrow::Cow;

use crate::input::text::{Keyword, Words};

/// What stands between two words. Of several marks, the last of these counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Line,
    Tab,
    Bar,
    Semicolon,
    Comma,
}

impl Gap {
    fn of(c: char) -> Self {
        match c {
            '\t' => Self::Tab,
            '|' => Self::Bar,
            ';' | '；' => Self::Semicolon,
            ',' | '、' | '，' => Self::Comma,
            _ => Self::Space,
        }
    }

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// `[`, `{` or `(`. It is `attached` if a word touches it, as in a call.
    Open {
        round: bool,
        attached: bool,
    },
    Close,
    /// `::`, or the `[]` of a type. The word before it is source code.
    Syntax,
    /// `=` or `:`.
    Assign,
}

impl<'a> Token<'a> {
    pub fn word(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

pub(in crate::input) const QUOTES: &[char] =
    &['"', '\'', '`', '“', '”', '‘', '’', '„', '«', '»', '「', '」', '＂'];
const SEPARATORS: &[char] =
    &[',', ';', '|', '\\', '、', '，', '；', '。', '\u{FEFF}', '\u{200B}', '\u{1A}'];
const ENTITIES: &[&str] = &[
    "&quot;",
    "&apos;",
    "&nbsp;",
    "&#34;",
    "&#39;",
    "&#x22;",
    "&#x27;",
    "&#160;",
    "<strong>",
    "</strong>",
    "<b>",
    "</b>",
    "<pre>",
    "</pre>",
];
/// The words that open a case on a problem page.
const LABELS: &[&str] = &["example", "input", "case", "test", "testcase", "sample", "示例", "输入"];

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    words: &'a Words,
    pub rest: &'a str,
    after_word: bool,
    /// Inside `/* */`, which may last for lines.
    pub in_comment: bool,
    /// The gaps since the last word, and before it.
    pub gap: Gap,
    pub gap_before: Gap,
}

impl<'a> Tokens<'a> {
    fn new(words: &'a Words, text: &'a str, in_comment: bool) -> Self {
        Self {
            words,
            rest: text,
            after_word: false,
            in_comment,
            gap: Gap::Space,
            gap_before: Gap::Space,
        }
    }

    /// The tokens of a whole line, less any bullet or item number before them.
    pub fn of_line(words: &'a Words, line: &'a str, in_comment: bool) -> Self {
        let is_marker = |mark: &str| match mark.strip_suffix(['.', ')']) {
            Some(number) => {
                !number.is_empty()
                    && number.bytes().all(|b| b.is_ascii_digit())
                    && !number.starts_with('0')
                    && number.len() < words.wheels
            }
            None => matches!(mark, "-" | "•" | ">") || mark == "*" && words.wheels > 1,
        };
        let marked = line.trim().split_once([' ', '\t']).filter(|(mark, _)| is_marker(mark));
        let is_rule = line.len() >= 3 && line.trim().bytes().all(|b| b == b'-' || b == b'=');
        let text =
            if is_rule || line.starts_with("```") { "" } else { marked.map_or(line, |m| m.1) };
        Self::new(words, text, in_comment)
    }

    /// Passes over a label such as `Example 2:`, if one comes next.
    pub fn skip_label(&mut self) -> bool {
        let is_label = |word: &str| {
            LABELS.iter().any(|label| label.eq_ignore_ascii_case(word))
                && self.words.whole(word).is_none()
        };
        let is_number =
            |word: &str| word.len() < 3 && word.bytes().all(|byte| byte.is_ascii_digit());
        let mut after = self.clone();
        if !after.next().and_then(Token::word).is_some_and(is_label) {
            return false;
        }
        while after
            .clone()
            .next()
            .and_then(Token::word)
            .is_some_and(|word| is_label(word) || is_number(word))
        {
            after.next();
        }
        let is_ended =
            after.rest.trim_start().starts_with([':', '：']) || after.clone().next().is_none();
        if is_ended {
            after.next();
            *self = after;
        }
        is_ended
    }

    /// Takes a string in double quotes, whatever it holds, if one comes next.
    pub fn string(&mut self) -> Option<&'a str> {
        let inside = self.rest.trim_start().strip_prefix('"')?;
        let mut escaped = false;
        let end = inside.find(|c| {
            let closes = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        })?;
        self.rest = &inside[end + 1..];
        Some(&inside[..end])
    }

    /// The name in a line's `TYPE NAME: TYPE =`, and all the text before the sign.
    pub fn declaration(&self) -> Option<(Option<Keyword>, &'a str)> {
        let head = &self.rest[..self.rest.bytes().take(200).position(|byte| byte == b'=')?];
        if self.in_comment || head.contains(QUOTES) || head.contains(['#', '/', '{']) {
            return None;
        }
        let names: Vec<&str> = Self::new(self.words, head, false).filter_map(Token::word).collect();
        let is_code = |word: &&str| {
            self.words.is_exact(word)
                || (self.words.whole(word).is_some() && Keyword::within(word).is_none())
        };
        let keyword = names.iter().rev().find_map(|word| Keyword::within(word));
        (!names.is_empty() && !names.iter().any(is_code)).then_some((keyword, head))
    }

    /// What the front of `text` is if it is not part of a word, and how long that is.
    fn mark(&self, text: &str) -> Option<(Option<Token<'a>>, usize)> {
        let c = text.chars().next()?;
        if c.is_alphanumeric() || (!c.is_ascii() && self.words.lock().labels.contains(c)) {
            return None;
        }
        let attached = self.after_word;
        let token = match c {
            '#' => return Some((None, text.len())),
            '/' if text.starts_with("//") => return Some((None, text.len())),
            '/' if text.starts_with("/*") => return Some((None, 2)),
            '&' | '<' => {
                return ENTITIES.iter().find(|e| text.starts_with(**e)).map(|e| (None, e.len()));
            }
            ':' if text.starts_with("::") => return Some((Some(Token::Syntax), 2)),
            '=' if text.starts_with("=>") => return Some((Some(Token::Assign), 2)),
            '[' if attached
                && text.starts_with("[]")
                && !text[2..].starts_with([',', ')', ';']) =>
            {
                return Some((Some(Token::Syntax), 2));
            }
            '[' | '{' | '［' | '【' => Some(Token::Open { round: false, attached }),
            '(' | '（' => Some(Token::Open { round: true, attached }),
            ']' | '}' | ')' | '］' | '】' | '）' => Some(Token::Close),
            '=' | ':' | '：' | '＝' => Some(Token::Assign),
            c if c.is_whitespace() || SEPARATORS.contains(&c) || QUOTES.contains(&c) => None,
            _ => return None,
        };
        Some((token, c.len_utf8()))
    }

    fn word_end(&self, from: usize) -> usize {
        let mut ends = self.rest[from..].char_indices().map(|(at, _)| from + at);
        ends.find(|&at| self.mark(&self.rest[at..]).is_some()).unwrap_or(self.rest.len())
    }

    fn word(&mut self) -> &'a str {
        let mut end = self.word_end(0);
        let first = &self.rest[..end];
        if first.eq_ignore_ascii_case("dead") && self.rest[end..].starts_with(' ') {
            let both = self.word_end(end + 1);
            if Keyword::exact(&self.rest[..both]).is_some() && !self.words.is_exact(first) {
                end = both;
            }
        }
        let word;
        (word, self.rest) = self.rest.split_at(end);
        self.after_word = true;
        self.gap_before = std::mem::replace(&mut self.gap, Gap::Space);
        // A full stop may end a list that was written as a sentence.
        let ended = word.strip_suffix('.').filter(|_| self.rest.trim().is_empty());
        ended.filter(|code| self.words.whole(code).is_some()).unwrap_or(word)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            if self.in_comment {
                let (_, rest) = self.rest.split_once("*/")?;
                (self.rest, self.in_comment) = (rest, false);
            }
            let Some((token, length)) = self.mark(self.rest) else {
                return (!self.rest.is_empty()).then(|| Token::Word(self.word()));
            };
            self.in_comment = self.rest.starts_with("/*");
            self.gap = self.gap.max(self.rest.chars().next().map_or(Gap::Space, Gap::of));
            (self.rest, self.after_word) = (&self.rest[length..], false);
            if token.is_some() {
                return token;
            }
        }
    }
}

/// A line without Markdown's bold marks, and with JSON's `\u` escapes read.
pub(super) fn plain<'l>(line: &'l str, words: &Words) -> Cow<'l, str> {
    let mut line = Cow::Borrowed(line);
    if line.contains("\\u") {
        let read = |part: &str| {
            serde_json::from_str::<String>(&format!("\"{part}\""))
                .ok()
                .filter(|text| !text.contains('"'))
        };
        let parts = line.split('"').map(|part| {
            part.contains("\\u").then(|| read(part)).flatten().unwrap_or_else(|| part.into())
        });
        line = parts.collect::<Vec<_>>().join("\"").into();
    }
    // A pair of marks opens a word that is no pattern, and closes soon after.
    let is_break = |c: char| c.is_whitespace() || "]}),;|".contains(c) || QUOTES.contains(&c);
    let mut from = 0;
    while let Some(open) =
        line[from..].find("**").map(|at| from + at).filter(|_| line.len() < 1 << 16)
    {
        from = open + 2;
        let opens_word = !line[..open].ends_with(|c: char| c == '*' || c.is_alphanumeric());
        let word = line[open..].split(is_break).next().unwrap_or_default();
        let bold = line[from..]
            .split_once("**")
            .map(|(bold, _)| bold)
            .filter(|bold| !bold.is_empty() && bold.len() < 80);
        if let Some(bold) = bold.filter(|_| opens_word && !words.is_pattern(word)) {
            line = [&line[..open], bold, &line[from + bold.len() + 2..]].concat().into();
            from = open;
        }
    }
    line
}
