//! Cuts a line into words, brackets and assignments, dropping quotes, commas and comments.

use std::borrow::Cow;

use crate::Code;
use crate::input::{even, only};
use crate::spec::names::is_measure;
use crate::spec::{Keyword, Words};

/// A line is judged by this many tokens. A list may have millions.
const SAMPLE: usize = 200;

/// What stands between two words. Of several marks, the last of these counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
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
    /// The name in `let NAME: TYPE =`, which stands for all of that.
    Declared(&'a str),
    /// `[`, `{` or `(`. It is attached if a word touches it, as in a call.
    Open {
        is_round: bool,
        is_attached: bool,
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
/// What a copy from a web page leaves between words.
const HTML: &str = "&quot; &apos; &nbsp; &#34; &#39; &#x22; &#x27; &#160; \
    <strong> </strong> <b> </b> <pre> </pre>";
/// The words that open a case on a problem page.
const LABELS: &[&str] = &["example", "input", "case", "test", "testcase", "sample", "示例", "输入"];

/// What one line leaves for the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Carry {
    /// Inside `/* */`.
    pub in_comment: bool,
    /// What has come since the last word.
    gap: Gap,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub words: &'a Words,
    rest: &'a str,
    pub carry: Carry,
    /// Whether the line began with `- ` or the like, and with `Example 2:` or the like.
    pub has_bullet: bool,
    pub has_label: bool,
    /// The last word, what stood before it, and whether it is all that has come since.
    pub last_word: &'a str,
    pub gap_before: Gap,
    is_after_word: bool,
    declared: Option<&'a str>,
}

impl<'a> Tokens<'a> {
    /// The tokens of a line, after any bullet and any label.
    pub fn of_line(words: &'a Words, line: &'a str, carry: Carry) -> Self {
        let bulleted = line
            .trim()
            .split_once([' ', '\t'])
            .filter(|(mark, _)| is_bullet(mark.as_bytes(), words));
        let is_rule = line.len() >= 3 && line.trim().bytes().all(|b| b == b'-' || b == b'=');
        let text = bulleted.map_or(line, |(_, text)| text);
        let mut tokens = Self {
            words,
            rest: if is_rule || line.starts_with("```") { "" } else { text },
            carry: Carry { gap: carry.gap.max(Gap::Line), ..carry },
            has_bullet: bulleted.is_some(),
            has_label: false,
            last_word: "",
            gap_before: Gap::Space,
            is_after_word: false,
            declared: None,
        };
        if let Some(after) = tokens.after_label() {
            tokens = Self { has_label: true, ..after };
        }
        tokens
    }

    /// What follows a label such as `Sample input 2:`, if one comes next.
    fn after_label(&self) -> Option<Self> {
        let is_label = |word: &str| {
            LABELS.iter().any(|label| label.eq_ignore_ascii_case(word))
                && self.words.whole(word).is_none()
        };
        let is_number =
            |word: &str| word.len() < 3 && word.bytes().all(|byte| byte.is_ascii_digit());
        let mut after = self.clone();
        after.next()?.word().filter(|word| is_label(word))?;
        while after
            .peek()
            .and_then(Token::word)
            .is_some_and(|word| is_label(word) || is_number(word))
        {
            after.next();
        }
        let has_colon = after.rest.trim_start().starts_with([':', '：']);
        (after.next().is_none() || has_colon).then_some(after)
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    pub fn sample(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        self.clone().take(SAMPLE)
    }

    /// The keyword that the next word is, unless it is also spelt exactly as a code.
    pub fn first_keyword(&self) -> Option<Keyword> {
        let word = self.peek()?.word().filter(|word| word.contains(char::is_alphabetic))?;
        if self.words.is_exact(word) { None } else { Keyword::whole(word) }
    }

    /// The only token that is left, if that is a word.
    pub fn lone_word(&self) -> Option<&'a str> {
        only(self.clone())?.word()
    }

    /// Goes to the end of the line, which may open a comment.
    pub fn skip_line(&mut self) {
        while self.next().is_some() {}
    }

    pub fn is_used_up(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn has_bracket_ahead(&self) -> bool {
        self.rest.contains(['[', '{', '('])
    }

    pub fn is_before_empty_string(&self) -> bool {
        let after =
            self.rest.trim_start().strip_prefix(QUOTES).and_then(|rest| rest.strip_prefix(QUOTES));
        after.is_some_and(|after| {
            !after.starts_with(|c: char| c.is_alphanumeric() || QUOTES.contains(&c))
        })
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

    /// Straight after a word, takes the whole codes that follow it at even steps, and gives the gap
    /// before each. It leaves the last, since what comes after that may make it something else.
    pub fn take_codes(&mut self, codes: &mut Vec<Code>) -> Gap {
        let length = self.rest.bytes().take_while(|byte| b" \t,;\"'".contains(byte)).count();
        let (marks, text) = self.rest.split_at(length);
        let before = codes.len();
        if length > 0 && even::read(self.words, text.as_bytes(), marks.as_bytes(), codes) > 0 {
            codes.pop();
            self.rest = &self.rest[(codes.len() - before) * (length + self.words.wheels)..];
        }
        marks.chars().map(Gap::of).max().unwrap_or_default()
    }

    /// Makes one token of a line's `TYPE NAME: TYPE =`, and gives whether there was one.
    pub fn join_declaration(&mut self) -> bool {
        let Some(sign) = self.rest.bytes().take(200).position(|byte| byte == b'=') else {
            return false;
        };
        let head = &self.rest[..sign];
        let names: Vec<&str> =
            Self { rest: head, ..self.clone() }.filter_map(Token::word).collect();
        let is_code = |word: &&str| {
            self.words.is_exact(word)
                || (self.words.whole(word).is_some() && Keyword::of(word).is_none())
        };
        let has_more =
            head.contains(QUOTES) || head.contains(['#', '/', '{']) || names.iter().any(is_code);
        if self.carry.in_comment || has_more || names.is_empty() {
            return false;
        }
        // `start year = 2024` names no start.
        let is_name = |word: &&str| {
            Keyword::of(word).is_some_and(|keyword| !keyword.holds_codes() || !is_measure(head))
        };
        self.declared = Some(names.into_iter().rfind(is_name).unwrap_or(head));
        self.rest = &self.rest[sign + 1..];
        true
    }

    /// What the front of `text` is if it is not part of a word, and how long that is.
    fn mark(&self, text: &str) -> Option<(Option<Token<'a>>, usize)> {
        let c = text.chars().next()?;
        if c.is_alphanumeric() || (!c.is_ascii() && self.words.lock().labels.contains(c)) {
            return None;
        }
        let is_attached = self.is_after_word;
        let token = match c {
            '#' => return Some((None, text.len())),
            '/' if text.starts_with("//") => return Some((None, text.len())),
            '/' if text.starts_with("/*") => return Some((None, 2)),
            '&' | '<' => {
                return HTML
                    .split(' ')
                    .find(|html| text.starts_with(html))
                    .map(|html| (None, html.len()));
            }
            ':' if text.starts_with("::") => return Some((Some(Token::Syntax), 2)),
            '=' if text.starts_with("=>") => return Some((Some(Token::Assign), 2)),
            '[' if is_attached
                && text.starts_with("[]")
                && !text[2..].starts_with([',', ')', ';']) =>
            {
                return Some((Some(Token::Syntax), 2));
            }
            '[' | '{' | '［' | '【' => Some(Token::Open { is_round: false, is_attached }),
            '(' | '（' => Some(Token::Open { is_round: true, is_attached }),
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
        // `Dead ends` and `Target code` are one name each.
        let first = &self.rest[..end];
        let may_go_on =
            ["dead", "target", "start"].iter().any(|half| first.eq_ignore_ascii_case(half));
        if may_go_on && self.rest[end..].starts_with(' ') && !self.words.is_exact(first) {
            let both = self.word_end(end + 1);
            if both > end + 2 && Keyword::whole(&self.rest[..both]).is_some() {
                end = both;
            }
        }
        (self.last_word, self.rest) = self.rest.split_at(end);
        self.is_after_word = true;
        self.gap_before = std::mem::take(&mut self.carry.gap);
        // A full stop may end a list that was written as a sentence.
        match self.last_word.strip_suffix('.') {
            Some(code) if self.rest.trim().is_empty() && self.words.whole(code).is_some() => code,
            _ => self.last_word,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(name) = self.declared.take() {
            return Some(Token::Declared(name));
        }
        loop {
            if self.carry.in_comment {
                self.rest = self.rest.split_once("*/")?.1;
                self.carry.in_comment = false;
            }
            let Some((token, length)) = self.mark(self.rest) else {
                return (!self.rest.is_empty()).then(|| Token::Word(self.word()));
            };
            let gap = self.rest.chars().next().map_or(Gap::Space, Gap::of);
            self.carry =
                Carry { in_comment: self.rest.starts_with("/*"), gap: self.carry.gap.max(gap) };
            self.rest = &self.rest[length..];
            self.is_after_word = false;
            if token.is_some() {
                return token;
            }
        }
    }
}

/// `-`, `*` or `12.`, but not the pattern `*` or the code `0012.`
#[inline]
pub(super) fn is_bullet(mark: &[u8], words: &Words) -> bool {
    match mark {
        [number @ .., b'.' | b')'] => {
            (1..words.wheels).contains(&number.len())
                && number.iter().all(u8::is_ascii_digit)
                && number[0] != b'0'
        }
        b"-" | b">" => true,
        b"*" => words.wheels > 1,
        _ => mark == "•".as_bytes(),
    }
}

/// A line without Markdown's bold marks, and with JSON's `\u` escapes read.
pub(super) fn without_markup<'l>(line: &'l str, words: &Words) -> Cow<'l, str> {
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
    // A pair of marks opens a word that is no pattern, unlike `**01`, and closes soon after.
    let is_break = |c: char| c.is_whitespace() || "]}),;|".contains(c) || QUOTES.contains(&c);
    let mut from = 0;
    while line.len() < 1 << 16
        && let Some(open) = line[from..].find("**").map(|at| from + at)
    {
        from = open + 2;
        let word = line[open..].split(is_break).next().unwrap_or_default();
        if let Some((bold, after)) = line[from..].split_once("**")
            && (1..80).contains(&bold.len())
            && !line[..open].ends_with(|c: char| c == '*' || c.is_alphanumeric())
            && !words.is_pattern(word)
        {
            line = [&line[..open], bold, after].concat().into();
            from = open;
        }
    }
    line
}
