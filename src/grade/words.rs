//! Reads an attempt into runs.
//!
//! A move's name may hold spaces and commas, so text is not cut at those first. At each place, the
//! longest name that ends a word is taken. With the moves `up` and `up, twice`:
//!
//! ```text
//! up, twice x3, up, 0019   ->   3 times "up, twice";  once "up";  once to the code 0019
//! ```

use std::cmp::Reverse;

use super::{MOST_COUNTED, Played};
use crate::{Code, Lock, Move};

/// What may stand between two turns, besides spaces and arrows such as `->`.
const MARKS: &str = ",;.|()[]{}\"'`“”‘’→⇒";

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
    let words = Words::new(lock);
    let mut runs = Vec::new();
    for played in attempt {
        match played {
            Played::Move(play) => runs.push(Run::once(Turn::By(play))),
            Played::Code(code) => runs.push(Run::once(Turn::To(code))),
            Played::Text(mut text) => {
                while let Some((run, rest)) = words.first_run(text) {
                    runs.push(run);
                    text = rest;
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
        Self { lock, names }
    }

    /// The first run of a text, and what follows it. `None` if it has only separators.
    fn first_run<'t>(&self, mut text: &'t str) -> Option<(Run<'t>, &'t str)> {
        while !text.is_empty() {
            if let Some(found) = self.leading_move(text) {
                return Some(found);
            }
            match self.past_separator(text) {
                Some(rest) => text = rest,
                None => return Some(self.leading_word(text)),
            }
        }
        None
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

    /// Reads the ` x2` or ` (x2` after a move, which may itself end in a backtick.
    fn leading_count<'t>(&self, text: &'t str) -> Option<(u64, &'t str)> {
        let text = text.trim_start_matches([' ', '`', '(']);
        let number = text.strip_prefix(['x', 'X', '×'])?.trim_start_matches(' ');
        let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &number[..number.len() - rest.len()];
        if digits.is_empty() || !self.ends_word(rest) {
            return None;
        }
        // Digits fail to parse only if they are too many, and so past the limit.
        Some((digits.parse().unwrap_or(u64::MAX), rest))
    }

    /// Takes a word that is not a move.
    fn leading_word<'t>(&self, text: &'t str) -> (Run<'t>, &'t str) {
        let mut ends = text.char_indices().map(|(at, _)| at);
        let end = ends.find(|&at| self.ends_word(&text[at..])).unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        (Run::once(self.code(word).map_or(Turn::Unknown(word), Turn::To)), rest)
    }

    fn code(&self, word: &str) -> Option<Code> {
        if word.chars().count() == self.lock.width() { self.lock.parse(word).ok() } else { None }
    }

    fn ends_word(&self, rest: &str) -> bool {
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
