//! Titles: the prose above a case.

use super::tokens::{QUOTES, Token, Tokens};
use crate::error::Quoted;
use crate::spec::{Keyword, Meaning, Note, Source, Words, heads_no_deadends};
use crate::{Advice, Code, Error, Result};

pub(in crate::input) const MAX_TITLES: u64 = 10_000;

/// What a line is, given that no code has come before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) enum Opening {
    /// Nothing but space or a comment.
    Blank,
    Title,
    /// A title if a heading, a name or a bracket follows. Above bare codes, it may hold a code.
    Doubtful,
    /// A lone word such as `oops` or `Hint`: a mistyped code, unless titles stand above it.
    Mistyped,
    List,
}

pub(super) fn classify(text: &str, tokens: &Tokens<'_>) -> Opening {
    let words = tokens.words;
    let tokens: Vec<Token<'_>> = tokens.sample().collect();
    let texts: Vec<&str> = tokens.iter().copied().filter_map(Token::word).collect();
    let line = Line { text, tokens, texts, words };
    match line.tokens[..] {
        [] => Opening::Blank,
        [Token::Word(word)] => classify_word(word, words),
        _ if line.names_values() || line.has_list() || line.ends_in_codes() => Opening::List,
        _ if line.texts.iter().all(|word| words.is_code_like(word)) => Opening::List,
        _ if line.quotes_only_start() => Opening::Doubtful,
        // `use "0201"`
        _ if line.has_code_between(QUOTES, QUOTES) => Opening::List,
        _ if line.may_hold_deadend() => Opening::Doubtful,
        _ => Opening::Title,
    }
}

/// `Cellar` and `2026-01-02` are titles, but not the heading `code`.
fn classify_word(word: &str, words: &Words) -> Opening {
    if word.len() == 10 && word.matches(['-', '/', '.']).count() == 2 {
        Opening::Title
    } else if words.is_code_like(word)
        || Keyword::whole(word).is_some()
        || word.chars().all(|c| words.has_label(c))
    {
        Opening::List
    } else if word.chars().count() == words.wheels {
        Opening::Mistyped
    } else {
        Opening::Title
    }
}

/// Whether a line of an explanation begins another case, as `deadends = [` does.
pub(super) fn names_deadends(tokens: &Tokens<'_>) -> bool {
    let tokens: Vec<Token<'_>> = tokens.sample().collect();
    tokens.windows(3).any(|three| match *three {
        [Token::Word(name), Token::Assign, Token::Open { .. }] => {
            Keyword::of(name) == Some(Keyword::DeadEnds)
        }
        _ => false,
    })
}

/// The front of a line that is being classified.
struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    texts: Vec<&'a str>,
    words: &'a Words,
}

impl Line<'_> {
    /// `target: 0202`, `target 0202` and `taget = 0202`, but not `Dead ends: level 3`.
    fn names_values(&self) -> bool {
        let is_code = |word| self.words.is_pattern(word);
        self.tokens.windows(2).enumerate().any(|(at, pair)| {
            let [Token::Word(name), next] = *pair else { return false };
            let meaning = Meaning::of(name);
            match (meaning.keyword(), next, self.tokens.get(at + 2)) {
                (Some(Keyword::Rule), Token::Assign, _) => at == 0,
                (Some(Keyword::Explanation), Token::Assign, _) => false,
                (Some(_), Token::Assign, Some(Token::Word(value))) => {
                    self.has_bracket() || self.words.is_code_like(value)
                }
                (Some(_), Token::Assign, _) => true,
                (
                    Some(Keyword::Target | Keyword::Start | Keyword::Goal),
                    Token::Word(value),
                    None,
                ) => at == 0 && is_code(value),
                (None, Token::Assign, Some(Token::Word(value))) => {
                    is_code(value) && meaning != Meaning::Unknown
                }
                (None, Token::Assign, None) => heads_no_deadends(name),
                _ => false,
            }
        })
    }

    fn has_bracket(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Open { is_round: false, .. }))
    }

    /// `[oops,`, `mine = [` and `vec![0201]`, but not `[draft]` or `Level 3 [draft]`.
    fn has_list(&self) -> bool {
        let is_left_open = matches!(self.tokens[0], Token::Open { is_round: false, .. })
            && self.tokens.last() != Some(&Token::Close);
        let has_code = self.texts.iter().any(|word| self.words.is_pattern(word));
        is_left_open || (self.has_bracket() && (has_code || self.text.contains(['=', '{'])))
    }

    /// `blocked 0201 0101`, but not `Report for 2026`.
    fn ends_in_codes(&self) -> bool {
        self.texts.iter().rev().take_while(|word| self.words.is_pattern(word)).count() >= 2
    }

    /// `The lock starts at '0000', which is its first code.` Any other code might be a part of the
    /// puzzle, so it is not passed over.
    fn quotes_only_start(&self) -> bool {
        let mut codes = self.texts.iter().filter(|word| self.words.is_pattern(word));
        let is_sentence =
            self.texts.iter().filter(|word| !self.words.is_code_like(word)).count() >= 4;
        let ends_in_code = self.text.trim_end().ends_with(QUOTES);
        is_sentence
            && !ends_in_code
            && self.has_code_between(QUOTES, QUOTES)
            && codes.all(|word| self.words.whole(word) == Some(Code(0)))
    }

    /// `2026 report`, `code 0201 is new` and `ann,0201`
    fn may_hold_deadend(&self) -> bool {
        const CELL: [char; 6] = [':', '=', ',', ';', '|', '\t'];
        let names_code =
            |pair: &[&str]| Keyword::of(pair[0]).is_some() && self.words.is_pattern(pair[1]);
        self.words.is_code_like(self.texts[0])
            || self.texts.windows(2).any(names_code)
            || self.has_code_between(&CELL, &CELL[2..])
    }

    /// Whether some code has one of these marks before it, and one of those or nothing after it.
    fn has_code_between(&self, before: &[char], after: &[char]) -> bool {
        let is_set_off = |(at, word): (usize, &str)| {
            let rest = self.text[at + word.len()..].trim_start_matches(' ');
            self.text[..at].trim_end_matches(' ').ends_with(before)
                && (rest.is_empty() || rest.starts_with(after))
        };
        let mut codes = self.texts.iter().filter(|word| self.words.is_pattern(word));
        codes.any(|word| self.text.match_indices(word).any(is_set_off))
    }
}

/// The titles above one case.
#[derive(Default)]
pub(super) struct Titles {
    /// The first, with its line.
    first: Option<(String, u64)>,
    pub count: u64,
    /// How many words the last one has, if one of them is a keyword.
    spaced_headings: Option<usize>,
    /// What to say if bare codes follow a doubtful one.
    doubt: Option<Error>,
}

impl Titles {
    pub fn add(
        &mut self,
        line: &str,
        tokens: &Tokens<'_>,
        opening: Opening,
        source: &Source,
    ) -> Result<()> {
        self.count += 1;
        if self.count > MAX_TITLES {
            let error = error!(Limit, "there is text but no code in {MAX_TITLES} lines");
            return Err(error.at(source.at(0)));
        }
        let texts: Vec<&str> = tokens.sample().filter_map(Token::word).collect();
        let has_keyword = texts.iter().any(|word| Keyword::whole(word).is_some());
        self.spaced_headings = has_keyword.then_some(texts.len());
        self.first.get_or_insert_with(|| (line.trim().chars().take(80).collect(), source.line));
        if opening != Opening::Title
            && self.doubt.is_none()
            && let Some(prose) = texts.iter().find(|word| !tokens.words.is_code_like(word))
        {
            let why = "is not a code, so this may be a title or part of the list; \
                remove it, or put # before it";
            self.doubt = Some(
                source.invalid(format_args!("{} {why}", Quoted(prose))).advise(Advice::ReadAsList),
            );
        }
        Ok(())
    }

    /// Checks that a case may begin with these tokens, and notes what was skipped. Gives any
    /// doubt that only a name or a bracket round the dead ends can still lift.
    pub fn end(self, tokens: &Tokens<'_>, source: &Source) -> Result<Option<Error>> {
        let is_bare =
            |token: Token<'_>| token.word().is_some_and(|word| Keyword::whole(word).is_none());
        if tokens.sample().all(is_bare) {
            if let Some(doubt) = self.doubt {
                return Err(doubt);
            }
            // `id code` above `1001 4242`
            if self.spaced_headings == Some(tokens.sample().count()) {
                return Err(source
                    .invalid("this looks like a row of columns; separate them by commas or tabs"));
            }
        }
        if let Some((title, line)) = &self.first {
            note_title(title, *line, self.count - 1, source);
        }
        Ok(self.doubt)
    }

    /// Checks the end of a text that has had a case, or not.
    pub fn finish(&self, has_case: bool, source: &Source) -> Result<()> {
        match (&self.doubt, &self.first) {
            (Some(doubt), _) => Err(doubt.clone()),
            (None, Some((title, line))) if !has_case => Err(source
                .invalid_at(*line, format_args!("there is text but no code: {}", Quoted(title)))),
            _ => Ok(()),
        }
    }
}

/// Notes the first title of a text, and how many `others` follow it.
pub(in crate::input) fn note_title(title: &str, line: u64, others: u64, source: &Source) {
    let more = if others > 0 { format!(" and {others} more") } else { String::new() };
    let mut source = source.clone();
    source.line = line;
    source.note(Note::Title, format_args!("skipped the title {}{more}", Quoted(title)));
}
