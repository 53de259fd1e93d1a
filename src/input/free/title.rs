//! Titles: the prose above a case.

use super::tokens::{QUOTES, Token, Tokens};
use crate::error::Quoted;
use crate::input::text::{Keyword, Note, Source, Words};
use crate::{Advice, Error, Result};

/// A line is judged by this many tokens. A list may have millions.
const SAMPLE: usize = 200;
const MAX_TITLES: u64 = 10_000;

/// What a line is, given that no code has come before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Opening {
    /// Nothing but space or a comment.
    Blank,
    Title,
    /// A title if a heading, a name or a bracket follows. Above bare codes, it may hold one of them.
    Doubtful,
    List,
}

pub(in crate::input) fn opening(words: &Words, line: &str) -> Opening {
    let line = super::tokens::plain(line, words);
    classify(words, &line, Tokens::of_line(words, &line, false))
}

pub(super) fn classify(words: &Words, line: &str, tokens: Tokens<'_>) -> Opening {
    let tokens: Vec<Token<'_>> = tokens.take(SAMPLE).collect();
    let texts: Vec<&str> = tokens.iter().copied().filter_map(Token::word).collect();
    let is_prose = |word: &&str| !words.is_code_like(word);
    let is_code = |word: &&str| words.is_pattern(word);
    match tokens[..] {
        [] => return Opening::Blank,
        [Token::Word(word)] => {
            let mistyped =
                word.chars().count() == words.wheels || word.chars().all(|c| words.has_label(c));
            let is_date = word.matches(['-', '/', '.']).count() == 2 && word.len() == 10;
            let is_title = is_prose(&word) && !mistyped && Keyword::exact(word).is_none();
            return if is_date || is_title { Opening::Title } else { Opening::List };
        }
        _ => {}
    }

    let has_list = tokens.iter().any(|token| matches!(token, Token::Open { round: false, .. }));
    let names_values = tokens.windows(2).enumerate().any(|(at, pair)| {
        let [Token::Word(word), next] = *pair else { return false };
        match (Keyword::within(word), next, tokens.get(at + 2)) {
            (Some(Keyword::Lock), Token::Assign, _) => at == 0,
            (Some(Keyword::Explanation), Token::Assign, _) => false,
            (Some(_), Token::Assign, Some(Token::Word(value))) => has_list || !is_prose(value),
            (Some(_), Token::Assign, _) => true,
            (Some(Keyword::Target | Keyword::Start | Keyword::Goal), Token::Word(value), None) => {
                at == 0 && is_code(&value)
            }
            (None, Token::Assign, Some(Token::Word(value))) => {
                is_code(value) && super::misspelt(word).is_some()
            }
            _ => false,
        }
    });
    // Whether some code has one of these marks before it, and one of those or nothing after it.
    let is_between = |before: &[char], after: &[char]| {
        let is_set_off = |(at, word): (usize, &str)| {
            let rest = line[at + word.len()..].trim_start_matches(' ');
            line[..at].trim_end_matches(' ').ends_with(before)
                && (rest.is_empty() || rest.starts_with(after))
        };
        texts
            .iter()
            .filter(|word| is_code(word))
            .any(|word| line.match_indices(word).any(is_set_off))
    };
    let opens_list = matches!(tokens[0], Token::Open { round: false, .. })
        && tokens.last() != Some(&Token::Close);
    let has_literal = has_list && (line.contains(['=', '{']) || texts.iter().any(is_code));
    let ends_in_codes = texts.iter().rev().take_while(|word| is_code(word)).count() >= 2;
    if !texts.iter().any(is_prose)
        || names_values
        || opens_list
        || has_literal
        || ends_in_codes
        || is_between(QUOTES, QUOTES)
    {
        return Opening::List;
    }
    const CELL: [char; 6] = [':', '=', ',', ';', '|', '\t'];
    let names_code =
        texts.windows(2).any(|pair| Keyword::within(pair[0]).is_some() && is_code(&pair[1]));
    if !is_prose(&texts[0]) || names_code || is_between(&CELL, &CELL[2..]) {
        Opening::Doubtful
    } else {
        Opening::Title
    }
}

/// The titles above one case.
#[derive(Default)]
pub(super) struct Titles {
    /// The first, with its line.
    first: Option<(String, u64)>,
    count: u64,
    /// How many words the last one has, if one of them is a keyword.
    spaced_headings: Option<usize>,
    /// What to say if bare codes follow a doubtful one.
    doubt: Option<Error>,
}

impl Titles {
    pub fn add(
        &mut self,
        line: &str,
        tokens: Tokens<'_>,
        opening: Opening,
        words: &Words,
        source: &Source,
    ) -> Result<()> {
        self.count += 1;
        if self.count > MAX_TITLES {
            return Err(
                error!(Limit, "there is text but no code in {MAX_TITLES} lines").at(source.at(0))
            );
        }
        let texts: Vec<&str> = tokens.take(SAMPLE).filter_map(Token::word).collect();
        self.spaced_headings =
            texts.iter().any(|word| Keyword::exact(word).is_some()).then_some(texts.len());
        self.first.get_or_insert_with(|| (line.trim().chars().take(80).collect(), source.line));
        let prose = texts.iter().find(|word| !words.is_code_like(word));
        if let Some(prose) = prose.filter(|_| opening == Opening::Doubtful && self.doubt.is_none())
        {
            let why = format_args!(
                "{} is not a code, so this may be a title or part of the list; remove it, or put # before it",
                Quoted(prose)
            );
            self.doubt = Some(source.invalid(why).advise(Advice::ReadAsList));
        }
        Ok(())
    }

    /// Checks that a case may begin with these tokens, and notes what was skipped. Gives any
    /// doubt that only a name or a bracket round the dead ends can still lift.
    pub fn end(self, tokens: Tokens<'_>, source: &mut Source) -> Result<Option<Error>> {
        let is_bare =
            |token: Token<'_>| token.word().is_some_and(|word| Keyword::exact(word).is_none());
        let sample = tokens.take(SAMPLE);
        if sample.clone().all(is_bare) {
            self.doubt.clone().map_or(Ok(()), Err)?;
            if self.spaced_headings == Some(sample.count()) {
                return Err(source
                    .invalid("this looks like a row of columns; separate them by commas or tabs"));
            }
        }
        if let Some((title, line)) = &self.first {
            let more = if self.count > 1 {
                format!(" and {} more", self.count - 1)
            } else {
                String::new()
            };
            let here = std::mem::replace(&mut source.line, *line);
            source.note(Note::Title, format_args!("skipped the title {}{more}", Quoted(title)));
            source.line = here;
        }
        Ok(self.doubt)
    }

    /// Checks the end of a text that has had a case, or not.
    pub fn finish(&self, has_case: bool, source: &Source) -> Result<()> {
        match (&self.doubt, &self.first) {
            (Some(doubt), _) => Err(doubt.clone()),
            (None, Some((title, line))) if !has_case => {
                Err(error!(Invalid, "there is text but no code: {}", Quoted(title))
                    .at(source.at(*line)))
            }
            _ => Ok(()),
        }
    }
}
