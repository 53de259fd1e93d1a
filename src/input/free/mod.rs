//! Free text: bare codes, brackets, named values, problem pages and literals from source code.
//!
//! A line goes through these passes. Each hands on an item at a time, so a huge list is never held.
//!
//! | pass | makes of `Input: deadends = ["0201"], target = "0202"` |
//! |---|---|
//! | `tokens` | the label `Input:`, then `deadends`, `=`, `[`, `0201`, `]`, `target`, `=`, `0202` |
//! | `titles` | a line of values, and not prose |
//! | `fields` | `0201` in brackets under `deadends`, and `0202` straight after `target` |
//! | `cases` | a dead end and the target, of one case |
//! | `doubts` | nothing that could mean two things |
//!
//! The lines of a long list mostly skip those passes, by way of `simple`.

mod cases;
mod doubts;
mod fields;
mod simple;
mod titles;
mod tokens;

pub(super) use doubts::{MATRIX, OUTSIDE, WHEELS_OR_CODES};
pub(super) use simple::Taken;
pub(super) use titles::{MAX_TITLES, Opening, note_title};
pub(super) use tokens::QUOTES;

use std::collections::VecDeque;

use super::found::{Found, Trust};
use super::lines::Ending;
use crate::spec::{Keyword, Note, Source, Words};
use crate::{ErrorKind, Result};
use cases::Cases;
use fields::{Fields, Item};
use simple::{Expected, Simple};
use titles::Titles;
use tokens::{Carry, Gap, Token, Tokens};

/// Among targets, a line of more bad items than this is given up.
const MAX_BAD_ITEMS: usize = 100_000;

enum Section {
    /// Above a case's first value.
    Titles(Titles),
    Values,
    /// In prose that is skipped, codes and all, until another case begins.
    Explanation,
}

impl Default for Section {
    fn default() -> Self {
        Self::Titles(Titles::default())
    }
}

#[derive(Default)]
pub(super) struct Free {
    section: Section,
    fields: Fields,
    cases: Cases,
    has_case: bool,
    carry: Carry,
    /// What the coming lines are, as far as they have been looked at, and what those leave.
    ahead: VecDeque<Opening>,
    carry_ahead: Carry,
    /// The first of the blank lines just passed in a column.
    blank_row: Option<u64>,
    /// If the last line was a simple one of the list, the gap that it left.
    simple_gap: Option<Gap>,
}

impl Free {
    /// Says what a line is ahead of reading it. Each line at the top may be asked about in turn.
    pub fn look_ahead(&mut self, line: &str, words: &Words) -> Opening {
        let line = tokens::without_markup(line, words);
        let mut tokens = Tokens::of_line(words, &line, self.carry_ahead);
        let opening = titles::classify(&line, &tokens);
        self.ahead.push_back(opening);
        // `Test: 5` gives a value, unless it is the title of a table.
        if opening > Opening::Doubtful && !(tokens.has_label && tokens.lone_word().is_some()) {
            return Opening::List;
        }
        tokens.skip_line();
        self.carry_ahead = tokens.carry;
        opening.min(Opening::Doubtful)
    }

    /// Takes the simple lines at the front of `bytes`, if they go on with the list.
    pub fn simple_lines(&mut self, bytes: &[u8], found: &mut Found) -> Taken {
        let (Some(gap), Section::Values) = (self.simple_gap, &self.section) else {
            return Taken::default();
        };
        let Found { words, source, codes, trust, .. } = found;
        let bare = &mut self.cases.seen.bare;
        let is_watched = *trust == Trust::File && self.fields.depth() == 0;
        let trusts_short_numbers = *trust > Trust::File || (is_watched && bare.is_spreadsheet());
        let may_pad = source.has_noted(Note::Padded) && trusts_short_numbers && gap == Gap::Line;
        let before = codes.len();
        let taken = Expected { gap, may_pad, may_be_blank: !self.cases.is_column }
            .read(words, bytes, codes);
        if is_watched {
            bare.add_run(&codes[before..], gap, words);
        }
        taken
    }

    pub fn line(&mut self, line: &str, ending: Ending, found: &mut Found) -> Result<()> {
        let words = found.words.clone();
        let line = &*tokens::without_markup(line, &words);
        let whole_line = Tokens::of_line(&words, line, self.carry);
        let mut tokens = whole_line.clone();
        let read = self.read(line, &mut tokens, found);
        self.carry = tokens.carry;
        let has_listed = std::mem::take(&mut self.cases.has_listed) && read.is_ok();
        let simple = if has_listed { Simple::of(line.as_bytes(), &words) } else { None };
        self.simple_gap = simple.map(|simple| simple.gap);
        if matches!(self.section, Section::Values)
            && self.cases.is_answered(found)
            && self.fields.depth() == 0
        {
            self.section = Section::default();
        }
        // What is wrong with the last word of a text that was cut off is the cut.
        if read.is_err() && ending == Ending::Nothing && tokens.is_used_up() {
            self.fields.check_closed(&found.source)?;
        }
        read.map_err(|error| doubts::perhaps_matrix(error, whole_line))
    }

    fn read(&mut self, line: &str, tokens: &mut Tokens<'_>, found: &mut Found) -> Result<()> {
        if tokens.has_label && self.cases.end_if_complete(found)? {
            self.section = Section::default();
        }
        if !self.holds_values(line, tokens, found)? {
            tokens.skip_line();
            return Ok(());
        }
        let keyword = tokens.first_keyword();
        if let Some(line) = self.blank_row.take()
            && keyword.is_none()
        {
            found.source.skip_row(line, "it is empty");
        }
        self.section = Section::Values;
        self.has_case = true;

        // Further down, a word that is a code in the other letter case is that code.
        let lone_word = tokens
            .lone_word()
            .filter(|word| !self.cases.seen.has_list || found.words.whole(word).is_none());
        let is_column = matches!(keyword, Some(Keyword::DeadEnds | Keyword::Code))
            || (keyword == Some(Keyword::Target) && !found.is_puzzle());
        let read = match (keyword, lone_word) {
            (Some(_), Some(_)) if is_column => {
                self.cases.begin_column(found);
                self.fields.end_name(&found.source)
            }
            (Some(_), Some(word)) => self.heading(word, found),
            _ => self.values(line, tokens, found),
        };
        self.fields.end_line(&found.source);
        read
    }

    /// Whether a line holds values. If not, this deals with it.
    fn holds_values(&mut self, line: &str, tokens: &Tokens<'_>, found: &mut Found) -> Result<bool> {
        let coming = self.ahead.pop_front();
        match &mut self.section {
            Section::Explanation => Ok(tokens.has_label || titles::names_deadends(tokens)),
            Section::Titles(_)
                if self.has_case && tokens.first_keyword() == Some(Keyword::Explanation) =>
            {
                Ok(true)
            }
            Section::Titles(titles) => match coming
                .unwrap_or_else(|| titles::classify(line, tokens))
            {
                Opening::Blank => Ok(false),
                Opening::Mistyped if titles.count > 0 && found.is_puzzle() => {
                    titles.add(line, tokens, Opening::Mistyped, &found.source).map(|()| false)
                }
                Opening::Mistyped | Opening::List => {
                    self.cases.title_doubt = std::mem::take(titles).end(tokens, &found.source)?;
                    Ok(true)
                }
                // With every value a dead end, `blocked: 0201` is no title.
                Opening::Doubtful
                    if found.is_trusted() && tokens.clone().nth(1) == Some(Token::Assign) =>
                {
                    Ok(true)
                }
                opening => titles.add(line, tokens, opening, &found.source).map(|()| false),
            },
            Section::Values if tokens.peek().is_none() && self.cases.is_column => {
                if line.trim().is_empty() {
                    self.blank_row.get_or_insert(found.source.line);
                } else if line.trim().trim_matches(QUOTES).is_empty() {
                    found.source.skip_row(found.source.line, "it is empty");
                }
                Ok(false)
            }
            Section::Values => {
                if line.trim().is_empty() {
                    self.fields.pass_blank_line();
                }
                Ok(true)
            }
        }
    }

    /// Takes a name that stands alone on its line.
    fn heading(&mut self, word: &str, found: &Found) -> Result<()> {
        if let Some(Item::Explanation) = self.fields.name(word, found)? {
            self.explain(&found.source);
        }
        Ok(())
    }

    fn explain(&mut self, source: &Source) {
        source.note(Note::Explanation, "skipped the explanation");
        self.section = Section::Explanation;
    }

    fn values(&mut self, line: &str, tokens: &mut Tokens<'_>, found: &mut Found) -> Result<()> {
        self.fields.begin_line(tokens);
        self.cases.begin_line();
        let mut bad_items = 0;
        while let Some(token) = tokens.next() {
            let taken = match self.fields.read(token, tokens, found) {
                Ok(Some(Item::Explanation)) => {
                    self.explain(&found.source);
                    break;
                }
                Ok(Some(item)) => {
                    let taken = self.cases.take(item, found);
                    if taken.is_ok() && self.cases.has_listed {
                        self.cases.take_more(tokens, self.fields.depth(), found);
                    }
                    taken
                }
                other => other.map(drop),
            };
            // A bad item in a list of targets spoils only itself.
            let is_target =
                !found.is_puzzle() && self.fields.depth() > 0 && bad_items < MAX_BAD_ITEMS;
            match taken {
                Err(error) if is_target && error.kind() == ErrorKind::Invalid => found.fail(error),
                Err(error) => return Err(error),
                Ok(()) => continue,
            }
            bad_items += 1;
        }
        self.fields.check_prose(found)?;
        self.cases.check_line(line, &self.fields, found)
    }

    pub fn finish(&mut self, found: &Found) -> Result<()> {
        if let Section::Titles(titles) = &self.section {
            titles.finish(self.has_case, &found.source)?;
        }
        self.fields.check_closed(&found.source)?;
        self.fields.check_answered(&found.source)?;
        if self.carry.in_comment {
            return Err(found.source.invalid_at(0, "a /* comment is never closed"));
        }
        self.cases.check_case(found)
    }
}
