//! Parses a player's attempt into runs of moves.
//!
//! A move's name may contain spaces and commas, so the text cannot be split at those first. At each
//! position, the parser takes the longest name that ends at a word boundary. With the moves `up`
//! and `up, twice`:
//!
//! ```text
//! up, twice x3, up, 0019   ->   3 times "up, twice";  once "up";  once to the code 0019
//! ```

use std::cmp::Reverse;

use super::{MOST_COUNTED, Played};
use crate::{Code, Lock, Move};

/// What may stand between two turns, besides spaces and arrows such as `->`.
const MARKS: &str = ",;.|()[]{}\"'`“”‘’→⇒•";
/// What Markdown puts round a word to make it bold or italic.
const EMPHASIS: [char; 2] = ['*', '_'];
/// What may begin an item of a list, besides a mark or an asterisk.
const BULLETS: [char; 4] = ['-', '+', '–', '—'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn<'t> {
    By(Move),
    To(Code),
    Unknown(&'t str),
    /// It has a count that passes the limit.
    TooMany,
}

/// A turn, played once or more in a row.
pub(super) struct Run<'t> {
    pub turn: Turn<'t>,
    pub times: u64,
    /// The code that the move's name could also stand for.
    namesake: Option<Code>,
}

impl<'t> Run<'t> {
    fn once(turn: Turn<'t>) -> Self {
        Self { turn, times: 1, namesake: None }
    }
}

pub(super) fn read<'t>(lock: Lock<'_>, attempt: impl Iterator<Item = Played<'t>>) -> Vec<Run<'t>> {
    let mut words = Words::new(lock);
    let mut runs = Vec::new();
    for played in attempt {
        match played {
            Played::Move(play) => runs.push(Run::once(Turn::By(play))),
            Played::Code(code) => runs.push(Run::once(Turn::To(code))),
            Played::Text(text) => {
                words.has_lines = text.trim().contains(['\n', '\r']);
                for line in text.split(['\n', '\r']) {
                    words.read_line(line, &mut runs);
                }
            }
        }
    }

    let mut counted = 0u64;
    for run in runs.iter_mut().filter(|run| run.times > 1) {
        counted = counted.saturating_add(run.times);
        if counted > MOST_COUNTED {
            run.turn = Turn::TooMany;
        }
    }
    if runs.iter().any(|run| matches!(run.turn, Turn::To(_))) {
        for run in &mut runs {
            if let Some(code) = run.namesake {
                run.turn = Turn::To(code);
            }
        }
    }
    runs
}

struct Words<'a> {
    lock: Lock<'a>,
    /// The longest comes first.
    names: Vec<(String, Move)>,
    /// The number of the next item and the mark after it, once a numbered list has begun.
    next_item: Option<(u32, char)>,
    /// Whether the text that is being read has several lines.
    has_lines: bool,
}

impl<'a> Words<'a> {
    fn new(lock: Lock<'a>) -> Self {
        let named = |play| (lock.move_name(play).to_string(), play);
        let mut names: Vec<_> = lock.moves().map(named).collect();
        // Typeset text has a true minus sign or a dash. The sort keeps these after any real name.
        for (name, play) in names.clone() {
            if let Some(stem) = name.strip_suffix('-') {
                names.extend(['−', '–'].map(|minus| (format!("{stem}{minus}"), play)));
            }
        }
        names.sort_by_key(|(name, _)| Reverse(name.len()));
        Self { lock, names, next_item: None, has_lines: false }
    }

    fn read_line<'t>(&mut self, line: &'t str, runs: &mut Vec<Run<'t>>) {
        let mut text = line;
        let mut is_first = true;
        while !text.is_empty() {
            let is_bracketed = line[..line.len() - text.len()].ends_with('(');
            if let Some(rest) = self.past_item_number(text, is_first, is_bracketed) {
                (text, is_first) = (rest, false);
            } else if let Some((run, rest)) = self.leading_move(text) {
                runs.push(run);
                (text, is_first) = (rest, false);
            } else if let Some(rest) = self.past_decoration(text, is_first) {
                text = rest;
            } else {
                let (run, rest) = self.leading_word(text.trim_start());
                runs.push(run);
                (text, is_first) = (rest, false);
            }
        }
    }

    /// Skips the `2.` of a numbered list. It begins a line, or follows item 1 on the same line.
    ///
    /// A number can be a move or a code too, and then it must also look like part of a list. So
    /// `1. 3` is the move `3`, but `3. 1`, `1.3` and `(1) -> (3)` are two moves each.
    fn past_item_number<'t>(
        &mut self,
        text: &'t str,
        is_first: bool,
        is_bracketed: bool,
    ) -> Option<&'t str> {
        let (digits, mark, rest) = split_number(text)?;
        let number: u32 = digits.parse().ok()?;
        let is_next = self.next_item == Some((number, mark));
        let mut is_item = (is_first || is_next) && !self.past_separators(rest).is_empty();
        if self.names.iter().any(|(name, _)| name == digits) || self.code(digits).is_some() {
            is_item &= self.next_item.is_some() || matches!(digits, "0" | "1");
            if is_bracketed {
                let is_before_a_word = rest
                    .trim_start_matches([' ', '`', '*', '_'])
                    .starts_with(char::is_alphanumeric);
                is_item &= self.has_lines && is_first && is_before_a_word;
            } else if mark == '.' {
                is_item &= rest.starts_with(char::is_whitespace) && !self.has_stops_between(rest);
            }
        }
        if !is_item {
            return None;
        }
        self.next_item = Some((number.saturating_add(1), mark));
        Some(rest)
    }

    /// Whether the next word is a number with a full stop too, so that the stops set turns apart. In
    /// a text of several lines, the last stop of a line just ends its item.
    fn has_stops_between(&self, text: &str) -> bool {
        split_number(self.past_separators(text)).is_some_and(|(_, mark, rest)| {
            mark == '.' && !(self.has_lines && rest.trim().is_empty())
        })
    }

    fn past_separators<'t>(&self, mut text: &'t str) -> &'t str {
        while let Some(rest) = self.past_separator(text) {
            text = rest;
        }
        text
    }

    /// Skips a separator, emphasis or a bullet.
    fn past_decoration<'t>(&self, text: &'t str, is_first: bool) -> Option<&'t str> {
        // Between two words, this is a multiplication.
        if !is_first && text.starts_with(" * ") {
            return None;
        }
        let past_bullet = text.strip_prefix(|c| is_first && self.is_among(c, &BULLETS));
        past_bullet
            .filter(|rest| rest.starts_with(char::is_whitespace))
            .or_else(|| text.strip_prefix(|c| self.is_among(c, &EMPHASIS)))
            .or_else(|| self.past_separator(text))
    }

    /// Whether a character is one of these, and is not a label.
    fn is_among(&self, c: char, marks: &[char]) -> bool {
        marks.contains(&c) && !self.lock.labels.contains(c)
    }

    fn leading_move<'t>(&self, text: &'t str) -> Option<(Run<'t>, &'t str)> {
        for (name, play) in &self.names {
            let Some(rest) = text.strip_prefix(name.as_str()) else { continue };
            let once = Run::once(Turn::By(*play));
            if let Some((times, rest)) = self.leading_count(rest) {
                return Some((Run { times, ..once }, rest));
            }
            if self.ends_word(rest) {
                return Some((Run { namesake: self.code(name), ..once }, rest));
            }
        }
        None
    }

    /// Reads the ` x2` or ` (x2` after a move, which may itself end in a backtick or in emphasis.
    fn leading_count<'t>(&self, text: &'t str) -> Option<(u64, &'t str)> {
        let text = text.trim_start_matches([' ', '`', '(', '*', '_']);
        let number = text.strip_prefix(['x', 'X', '×'])?.trim_start_matches(' ');
        let (digits, rest) = split_digits(number).filter(|(_, rest)| self.ends_word(rest))?;
        // Digits fail to parse only if they are too many, and so past the limit.
        Some((digits.parse().unwrap_or(u64::MAX), rest))
    }

    /// Takes a word that is not a move.
    fn leading_word<'t>(&self, text: &'t str) -> (Run<'t>, &'t str) {
        let mut ends = text.char_indices().map(|(at, _)| at);
        let end = ends.find(|&at| self.past_separator(&text[at..]).is_some()).unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        let bare = word.trim_end_matches(|c| self.is_among(c, &EMPHASIS));
        (Run::once(self.code(bare).map_or(Turn::Unknown(word), Turn::To)), rest)
    }

    fn code(&self, word: &str) -> Option<Code> {
        let may_be_code = crate::lock::labels_in(word).count() == self.lock.width();
        if may_be_code { self.lock.parse(word).ok() } else { None }
    }

    fn ends_word(&self, rest: &str) -> bool {
        let rest = rest.trim_start_matches(|c| self.is_among(c, &EMPHASIS));
        rest.is_empty() || self.past_separator(rest).is_some()
    }

    /// What follows the separator that a text begins with. A mark that is a label is none.
    fn past_separator<'t>(&self, text: &'t str) -> Option<&'t str> {
        let is_separator =
            |c: char| c.is_whitespace() || (MARKS.contains(c) && !self.lock.labels.contains(c));
        let past_arrow = ["->", "-->", "=>"].into_iter().find_map(|arrow| text.strip_prefix(arrow));
        past_arrow.or_else(|| text.strip_prefix(is_separator))
    }
}

/// Splits `12. up` or `12)** up` into the digits, the mark after them, and the rest.
fn split_number(text: &str) -> Option<(&str, char, &str)> {
    let (digits, rest) = split_digits(text)?;
    let mut rest = rest.trim_start_matches(EMPHASIS).chars();
    let mark = rest.next().filter(|mark| ".):".contains(*mark))?;
    Some((digits, mark, rest.as_str().trim_start_matches(EMPHASIS)))
}

/// Splits a text after its leading digits, if it has any.
fn split_digits(text: &str) -> Option<(&str, &str)> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    (length > 0).then(|| text.split_at(length))
}
