//! Cuts a line into words, brackets and assignments, dropping quotes, commas and comments.

use super::words::{Keyword, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// `[`, `{` or `(`. It is `attached` if a word touches it, as in a call.
    Open {
        round: bool,
        attached: bool,
    },
    Close,
    /// `::`, or the `[]` of a type or an empty `vec![]`. The word before it is source code.
    Syntax,
    /// `=` or `:`.
    Assign,
}

impl<'a> Token<'a> {
    pub fn word(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

pub(super) const QUOTES: &[char] =
    &['"', '\'', '`', '“', '”', '‘', '’', '„', '«', '»', '「', '」', '＂'];
const SEPARATORS: &[char] =
    &[',', ';', '|', '\\', '、', '，', '；', '。', '\u{FEFF}', '\u{200B}', '\u{1A}'];
const ENTITIES: &[&str] =
    &["&quot;", "&apos;", "&nbsp;", "&#34;", "&#39;", "&#x22;", "&#x27;", "&#160;"];

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    words: &'a Words<'a>,
    pub rest: &'a str,
    after_word: bool,
    /// Inside `/* */`, which may last for lines.
    pub in_comment: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(words: &'a Words<'a>, text: &'a str, in_comment: bool) -> Self {
        Self { words, rest: text, after_word: false, in_comment }
    }

    /// The tokens of a whole line, less any bullet or item number before them.
    pub fn of_line(words: &'a Words<'a>, line: &'a str, in_comment: bool) -> Self {
        let is_marker = |mark: &str| match mark.strip_suffix(['.', ')']) {
            Some(number) => {
                !number.is_empty()
                    && number.bytes().all(|b| b.is_ascii_digit())
                    && !number.starts_with('0')
                    && number.len() < words.lock.width()
            }
            None => matches!(mark, "-" | "•" | ">") || mark == "*" && words.lock.width() > 1,
        };
        let marked = line.trim().split_once([' ', '\t']).filter(|(mark, _)| is_marker(mark));
        let is_rule = line.len() >= 3 && line.trim().bytes().all(|b| b == b'-' || b == b'=');
        let text =
            if is_rule || line.starts_with("```") { "" } else { marked.map_or(line, |m| m.1) };
        Self::new(words, text, in_comment)
    }

    /// Passes over a string in double quotes, whatever it holds, if one comes next.
    pub fn skip_string(&mut self) -> bool {
        let Some(inside) = self.rest.trim_start().strip_prefix('"') else { return false };
        let mut escaped = false;
        let end = inside.find(|c| {
            let closes = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        });
        end.map(|end| self.rest = &inside[end + 1..]).is_some()
    }

    /// What the front of `text` is if it is not part of a word, and how long that is.
    fn mark(&self, text: &str) -> Option<(Option<Token<'a>>, usize)> {
        let c = text.chars().next()?;
        if c.is_alphanumeric() || (!c.is_ascii() && self.words.lock.labels.contains(c)) {
            return None;
        }
        let attached = self.after_word;
        let token = match c {
            '#' => return Some((None, text.len())),
            '/' if text.starts_with("//") => return Some((None, text.len())),
            '/' if text.starts_with("/*") => return Some((None, 2)),
            '&' => return ENTITIES.iter().find(|e| text.starts_with(**e)).map(|e| (None, e.len())),
            ':' if text.starts_with("::") => return Some((Some(Token::Syntax), 2)),
            '=' if text.starts_with("=>") => return Some((Some(Token::Assign), 2)),
            '[' if attached && text.starts_with("[]") => return Some((Some(Token::Syntax), 2)),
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
            (self.rest, self.after_word) = (&self.rest[length..], false);
            if token.is_some() {
                return token;
            }
        }
    }
}
