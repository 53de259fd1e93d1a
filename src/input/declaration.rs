//! Recognises the syntax that programming languages put around a name and a list.

use super::lexer::{Lexer, Token};
use crate::spec::Key;

/// The words of declarations, types and list constructors, which say nothing about a puzzle.
const SYNTAX: &str = "let const var val mut final static auto public private readonly export self \
    this new std java util np str String string char int Int i32 u32 u64 number bool boolean Vec \
    vec vector array Array Arrays ArrayList list List set Set HashSet unordered_set tuple \
    frozenset c w of from asList listOf arrayOf setOf mutableListOf to_string to_owned into";
/// A declaration has at most this many tokens before its value.
const MAX_TOKENS: usize = 24;

fn parts(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| !part.is_empty())
}

/// Whether a token is only syntax, such as `vec!` or `Arrays.asList`.
pub(super) fn is_syntax(token: Option<Token>) -> bool {
    let Some(Token::Word(word)) = token else { return false };
    let is_known = |part| SYNTAX.split(' ').any(|known| known == part);
    (word == "&" || word.contains(char::is_alphabetic)) && parts(word).all(is_known)
}

/// Whether a list comes next: a bracket, perhaps after a constructor.
pub(super) fn starts_list(lexer: &Lexer) -> bool {
    matches!(lexer.peek(), Some(Token::Open(_))) || skip_constructor(&mut lexer.clone())
}

/// Skips a front such as `new String[]` or `[]string`, if a bracket follows it.
pub(super) fn skip_constructor(lexer: &mut Lexer) -> bool {
    let mut ahead = lexer.clone();
    let mut is_skipped = false;
    for _ in 0..MAX_TOKENS {
        let token = ahead.next();
        let is_empty_pair =
            matches!(token, Some(Token::Open('[' | '('))) && ahead.next() == Some(Token::Close);
        if !is_empty_pair && !is_syntax(token) {
            break;
        } else if let Some(Token::Open(_)) = ahead.peek() {
            *lexer = ahead.clone();
            is_skipped = true;
        }
    }
    is_skipped
}

/// Takes the front of a statement, such as `let deadends: Vec<String> =`, if one comes next.
/// Returns its name, and `=` or `:`.
pub(super) fn name(lexer: &mut Lexer) -> Option<(String, char)> {
    let mut ahead = lexer.clone();
    let mut name = String::new();
    // After a `:`, this goes on only to see whether a type and `=` follow.
    let mut found = None;
    let mut in_brackets = false;
    for count in 0..MAX_TOKENS {
        let before = ahead.clone();
        let token = ahead.next();
        match token {
            // `==`, `!=` and `<=` compare.
            Some(Token::Word("<" | ">" | "!" | "+") | Token::Assign(_))
                if ahead.rest.starts_with('=') =>
            {
                break;
            }
            Some(Token::Assign('=')) => {
                found = Some((ahead, '='));
                break;
            }
            Some(Token::Assign(_)) if found.is_none() => found = Some((ahead.clone(), ':')),
            // C++ needs no `=` before a list.
            Some(Token::Open('{')) if found.is_none() && Key::named(&name).is_some() => {
                found = Some((before, '='));
                break;
            }
            Some(Token::Open('['))
                if found.is_none() || is_syntax(ahead.peek()) || ahead.rest.starts_with("] =") =>
            {
                in_brackets = true
            }
            Some(Token::Close) if in_brackets => in_brackets = false,
            Some(Token::Word(_) | Token::Separator(_)) if in_brackets || is_syntax(token) => {}
            Some(Token::Word(word)) if found.is_none() => {
                name.extend(parts(word).filter(|&part| !is_syntax(Some(Token::Word(part)))));
            }
            Some(Token::Quoted(text)) if count == 0 => name += text,
            // A judge's result panel has no colons.
            Some(Token::LineEnd) | None
                if count == 1 && matches!(&*name, "Input" | "Output" | "Expected") =>
            {
                found = Some((before, ':'));
                break;
            }
            _ => break,
        }
    }
    let (after, mark) = found.filter(|_| !name.is_empty())?;
    *lexer = after;
    Some((name, mark))
}
