//! Tells the lines above a list from the list.

use super::tokens::{QUOTES, Token, Tokens};
use super::words::{Keyword, Words};

/// No title has this many tokens, and a list may have millions.
pub(super) const LONGEST: usize = 200;

#[derive(PartialEq, Eq)]
pub(super) enum Opening {
    /// Nothing but space or a comment.
    Blank,
    Title,
    /// Prose after a number: a title if a heading or a bracket follows, and otherwise an error.
    Doubtful,
    List,
}

/// What a line is, given that no code has come before it.
pub(super) fn classify(words: &Words<'_>, line: &str, tokens: Tokens<'_>) -> Opening {
    let tokens: Vec<Token<'_>> = tokens.take(LONGEST).collect();
    let texts: Vec<&str> = tokens.iter().copied().filter_map(Token::word).collect();
    let is_prose = |word: &str| !words.is_code_like(word);
    let is_code = |word: &&str| words.whole(word).is_some();
    if tokens.is_empty() {
        return Opening::Blank;
    }
    if let [Token::Word(word)] = tokens[..] {
        let mistyped =
            word.chars().count() == words.lock.width() || word.chars().all(|c| words.has_label(c));
        let is_date = word.matches(['-', '/', '.']).count() == 2 && word.len() == 10;
        let is_title = is_prose(word) && !mistyped && Keyword::exact(word).is_none();
        return if is_date || is_title { Opening::Title } else { Opening::List };
    }

    let has_list = tokens.iter().any(|token| matches!(token, Token::Open { round: false, .. }));
    let names_values = tokens.windows(2).enumerate().any(|(at, pair)| {
        let [Token::Word(word), next] = *pair else { return false };
        match (Keyword::within(word), next, tokens.get(at + 2)) {
            (Some(Keyword::Lock), Token::Assign, _) => at == 0,
            (Some(_), Token::Assign, Some(Token::Word(value))) => has_list || !is_prose(value),
            (Some(_), Token::Assign, _) => true,
            (Some(Keyword::Target | Keyword::Start | Keyword::Goal), Token::Word(value), None) => {
                at == 0 && is_code(&value)
            }
            _ => false,
        }
    });
    let is_quoted = |word: &&str| {
        line.match_indices(word).any(|(at, _)| {
            line[..at].ends_with(QUOTES) && line[at + word.len()..].starts_with(QUOTES)
        })
    };
    let is_list = tokens.len() == LONGEST
        || !texts.iter().any(|word| is_prose(word))
        || names_values
        || matches!(tokens[0], Token::Open { round: false, .. })
            && tokens.last() != Some(&Token::Close)
        || has_list && (line.contains(['=', '{']) || texts.iter().any(is_code))
        || texts.iter().filter(|word| is_code(word)).any(is_quoted)
        || texts.iter().rev().take_while(|word| is_code(word)).count() >= 2;
    match texts.first() {
        _ if is_list => Opening::List,
        Some(first) if !is_prose(first) => Opening::Doubtful,
        _ => Opening::Title,
    }
}
