//! Free text: bare codes, brackets, named values, problem pages and literals from source code.
//!
//! ```text
//! text    = { case }
//! case    = { title } [ label ] { item } [ answer ] [ explanation ]
//! label   = ("Example" | "Input" | "Case" | "Test") [ number ] [ ":" ]
//! item    = [ name ] ( code | list )
//! list    = open { item | source code } close
//! name    = word ("=" | ":") | keyword | declaration "="
//! answer  = ("Output" | "Expected") [ "=" | ":" ] number
//! ```
//!
//! A case has one list of dead ends. A code after it, outside its brackets, is the target. Once a
//! case has both, another list, target or label begins the next.

mod doubts;
mod lists;
mod title;
mod tokens;
mod values;

pub(super) use title::{Opening, opening};
pub(super) use tokens::QUOTES;

use super::found::{Found, Purpose};
use super::text::{Keyword, Note, Source, Words, near_miss};
use crate::{Code, Result};
use title::Titles;
use tokens::{Gap, Token, Tokens};
use values::Values;

const MATRIX: &str = "if these are the wheels of a code, join them, and if they are links between wheels, \
 give them in a puzzle as moves = [[1, -1, 0], ...]";

enum State {
    /// Above a case's first value.
    Titles(Titles),
    Values,
    /// In prose that is skipped, codes and all, until another case begins.
    Explanation,
}

pub(super) struct Free {
    state: State,
    values: Values,
    has_case: bool,
    /// What the last line left: a `/*` comment, and the gap after its last word.
    in_comment: bool,
    gap: Gap,
    /// The first of the blank lines just passed in a column.
    blank_row: Option<u64>,
}

/// How readily a short number is taken for a code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// In a file, it may be a count, an id or an answer.
    File,
    /// In a column, or a stream of targets, or a setting, it may only be part of something else.
    Column,
    /// The user has said that every value is a dead end.
    List,
}

/// The name that a word is a slip away from.
fn misspelt(word: &str) -> Option<&'static str> {
    near_miss(word, &["deadends", "target", "start", "goal", "goals"])
}

impl Free {
    pub fn new(trust: Trust) -> Self {
        let (state, values) = (State::Titles(Titles::default()), Values::new(trust));
        Self { state, values, has_case: false, in_comment: false, gap: Gap::Line, blank_row: None }
    }

    /// Whether a line of one code would now be one more of the list, and if so, of a short number.
    pub fn takes_plain_lines(&self, purpose: Purpose) -> Option<bool> {
        let is_reading =
            matches!(self.state, State::Values) && !self.in_comment && self.blank_row.is_none();
        is_reading.then(|| self.values.takes_plain_lines(purpose))?
    }

    pub fn add_plain_lines(&mut self, codes: &[Code], words: &Words) {
        self.values.add_plain_lines(codes, words);
    }

    pub fn line(
        &mut self,
        line: &str,
        words: &Words,
        found: &mut Found,
        source: &mut Source,
    ) -> Result<()> {
        let line = &*tokens::plain(line, words);
        let mut tokens = Tokens::of_line(words, line, self.in_comment);
        tokens.gap = self.gap.max(Gap::Line);
        let is_label = tokens.skip_label();
        let whole_line = tokens.clone();
        let read =
            self.advance(line, &whole_line, is_label, words, found, source).and_then(|is_values| {
                match is_values {
                    true => self.values.line(line, &mut tokens, words, found, source),
                    false => Ok(_ = tokens.by_ref().count()),
                }
            });
        // What is wrong with the last word of a text that was cut off is the cut.
        if read.is_err() && source.unended && tokens.rest.is_empty() {
            self.values.check_closed(source)?;
        }
        (self.in_comment, self.gap) = (tokens.in_comment, tokens.gap);
        if std::mem::take(&mut self.values.is_explaining) {
            source.note(Note::Explanation, "skipped the explanation");
            self.state = State::Explanation;
        } else if matches!(self.state, State::Values) && self.values.is_answered(found) {
            self.state = State::Titles(Titles::default());
        }
        read.map_err(|error| {
            if is_matrix_row(whole_line) {
                error.with_suffix(format_args!("; {MATRIX}"))
            } else {
                error
            }
        })
    }

    /// Moves to the state that a line is in, and gives whether it holds values.
    fn advance(
        &mut self,
        line: &str,
        tokens: &Tokens<'_>,
        is_label: bool,
        words: &Words,
        found: &mut Found,
        source: &mut Source,
    ) -> Result<bool> {
        let mut front = tokens.clone();
        let (first, second) = (front.next(), front.next());
        let keyword = first
            .and_then(Token::word)
            .filter(|word| !words.is_exact(word))
            .and_then(Keyword::exact);
        if is_label && self.values.end_case(words, found, source)? {
            self.state = State::Titles(Titles::default());
        }
        match &mut self.state {
            State::Explanation if !is_label && !names_deadends(tokens.clone()) => return Ok(false),
            State::Titles(_) if keyword == Some(Keyword::Explanation) && self.has_case => {}
            State::Titles(titles) => match title::classify(words, line, tokens.clone()) {
                Opening::Blank => return Ok(false),
                Opening::List => {
                    self.values.title_doubt = std::mem::take(titles).end(tokens.clone(), source)?
                }
                Opening::Doubtful
                    if self.values.trust == Trust::List && second == Some(Token::Assign) => {}
                opening => {
                    return titles
                        .add(line, tokens.clone(), opening, words, source)
                        .map(|()| false);
                }
            },
            State::Values if first.is_none() && self.values.is_column => {
                if line.trim().is_empty() {
                    self.blank_row.get_or_insert(source.line);
                } else if line.trim().trim_matches(QUOTES).is_empty() {
                    source.skip_row(source.line, "it is empty");
                }
                return Ok(false);
            }
            _ => {}
        }
        if let Some(line) = self.blank_row.take().filter(|_| keyword.is_none()) {
            source.skip_row(line, "it is empty");
        }
        (self.state, self.has_case) = (State::Values, true);
        Ok(true)
    }

    pub fn finish(&mut self, found: &Found, source: &Source) -> Result<()> {
        if let State::Titles(titles) = &self.state {
            titles.finish(self.has_case, source)?;
        }
        self.values.check_closed(source)?;
        if self.in_comment {
            return Err(error!(Invalid, "a /* comment is never closed").at(source.at(0)));
        }
        self.values.check_case(found, source)
    }
}

/// Whether a line gives a list the name of dead ends.
fn names_deadends(tokens: Tokens<'_>) -> bool {
    let tokens: Vec<Token<'_>> = tokens.take(200).collect();
    tokens.windows(3).any(|three| match *three {
        [Token::Word(name), Token::Assign, Token::Open { .. }] => {
            Keyword::within(name) == Some(Keyword::DeadEnds)
        }
        _ => false,
    })
}

fn is_matrix_row(tokens: Tokens<'_>) -> bool {
    let numbers: Vec<&str> =
        tokens.take(200).filter_map(Token::word).skip_while(|word| word.len() > 2).collect();
    numbers.len() > 1
        && numbers
            .iter()
            .all(|word| word.parse::<i8>().is_ok_and(|offset| (-9..=9).contains(&offset)))
}
