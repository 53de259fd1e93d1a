//! Reads a list of codes, a line at a time.

use super::collector::Collector;
use super::lexer::{Lexer, Token, unescaped, without_bullet};
use super::text::{count_lines, first_line};
use super::{Format, Role, even};
use crate::error::Quoted;
use crate::spec::Parser;
use crate::{Advice, Error, Result};

const MAX_LINE: usize = 256 << 20;
/// A longer line is read in pieces, so that it need not be held.
const LINE_PIECE: usize = 4 << 10;
/// The fast path for commas waits for this many codes, so that `0, 2, 0, 1` is seen whole.
const LONG_LIST: u64 = 64;
const WHAT_TO_WRITE: &str = "start a comment with #, or write deadends = [...], target = ...";

#[derive(Default)]
pub(super) struct List {
    trust: Trust,
    in_comment: bool,
    /// The line of the open bracket.
    pub open: Option<u64>,
    has_brackets: bool,
    count: u64,
    /// The first short number, its line, and whether it is the first code.
    short: Option<(String, u64, bool)>,
    has_kept_zero: bool,
    /// The separator since the last code, and a bit for each kind that has separated two codes.
    gap: Gap,
    gaps: u8,
}

/// How readily a short number is taken for a code.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Trust {
    /// In a file, the first number may be a count or a heading.
    #[default]
    File,
    /// In a flag or a key's text, it may not.
    Typed,
    /// The user has said that every number is a code.
    Full,
}

/// What separates two codes. Of several marks, the last in this order counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    Space,
    Tab,
    Line,
    Comma,
    Semicolon,
    Bar,
}

impl List {
    pub fn new(format: Format, trust: Trust) -> Self {
        Self { trust: if format == Format::List { Trust::Full } else { trust }, ..Self::default() }
    }

    /// Reads from the front of `bytes`, and returns how many it took.
    pub fn step(&mut self, bytes: &[u8], is_last: bool, out: &mut Collector) -> Result<usize> {
        if let taken @ 1.. = self.plain_codes(bytes, out) {
            return Ok(taken);
        }
        let Some((line, ending)) = piece_of_line(bytes).or_else(|| first_line(bytes, is_last))
        else {
            ensure!(bytes.len() < MAX_LINE, Limit, "the limit for a line is 256 MiB");
            return Ok(0);
        };
        let (codes, bad_targets) = (out.asked.codes.len(), out.asked.bad_targets.len());
        if let Err(error) = self.line(&String::from_utf8_lossy(line), out) {
            let is_cut_off =
                self.open.is_some() && line.len() == bytes.len() && !line.contains(&b']');
            ensure!(!(is_last && is_cut_off), Invalid, "this list is never closed");
            out.asked.codes.truncate(codes);
            out.asked.bad_targets.truncate(bad_targets);
            out.fail(error)?;
        }
        if !ending.is_empty() {
            self.gap = self.gap.max(Gap::Line);
            out.source.line += 1;
        }
        Ok(line.len() + ending.len())
    }

    /// The fast path, for codes that are each followed by just a line end or just a comma.
    fn plain_codes(&mut self, bytes: &[u8], out: &mut Collector) -> usize {
        if self.in_comment || self.count == 0 || (self.has_brackets && self.open.is_none()) {
            return 0;
        }
        let most = out.room().saturating_mul(out.parser.wheels + 1) + 256;
        let bytes = &bytes[..bytes.len().min(most)];
        let Collector { parser, asked, source, .. } = out;
        let before = asked.codes.len();
        let is_padding = self.short.is_some();
        let taken = match self.gap {
            Gap::Line => even::read_lines(parser, bytes, is_padding, &mut asked.codes),
            Gap::Comma if self.count > LONG_LIST => {
                even::read_items(parser, bytes, is_padding && self.has_brackets, &mut asked.codes)
            }
            _ => 0,
        };
        let (passed, count) = (&bytes[..taken], (asked.codes.len() - before) as u64);
        if !self.has_kept_zero && !self.has_brackets && parser.pads && out.role != Role::Targets {
            let is_kept = |word: &[u8]| word.len() > 1 && word[0] == b'0';
            self.has_kept_zero = passed.split(|byte| !byte.is_ascii_digit()).any(is_kept);
        }
        if count > 0 {
            self.count_codes(count, self.gap);
        }
        source.line += if self.gap == Gap::Line { count } else { count_lines(passed) };
        taken
    }

    fn count_codes(&mut self, count: u64, gap: Gap) {
        self.gaps |= u8::from(self.count > 0) << gap as u8;
        self.count += count;
    }

    fn line(&mut self, line: &str, out: &mut Collector) -> Result<()> {
        ensure!(!is_excel_error(line.trim()), Invalid, "{} is not a code", Quoted(line.trim()));
        let parser = out.parser.clone();
        let mut lexer = Lexer::new(without_bullet(line), parser.lock().labels, self.in_comment);
        let count_before = self.count;
        let mut shorts = Vec::new();
        for token in &mut lexer {
            let Some(word) = token.text().map(unescaped) else {
                self.mark(token, out)?;
                continue;
            };
            if parser.is_short_number(word.as_bytes()) && shorts.len() <= parser.wheels {
                let first = || (word.to_string(), out.source.line, self.count == 0);
                self.short.get_or_insert_with(first);
                shorts.push(word.to_string());
            }
            match self.word(&word, out) {
                // In brackets each item has its own answer, and elsewhere each line.
                Err(error) if self.open.is_some() => out.fail(error)?,
                added => added?,
            }
        }
        self.in_comment = lexer.in_comment;

        let words = (self.count - count_before) as usize;
        if self.trust == Trust::Full || words < 2 || shorts.is_empty() {
            return Ok(());
        }
        let joined = shorts.concat();
        let is_digits = joined.len() == words && words == parser.wheels;
        let is_grouped = shorts[1..].iter().all(|group| group.len() == 3) && !self.has_brackets;
        if shorts.len() == words && (is_digits || (is_grouped && joined.len() <= parser.wheels)) {
            let error =
                error!(Invalid, "these numbers look like one code (did you mean {joined}?)");
            return Err(error.advise(Advice::ReadAsList));
        }
        if self.gaps.count_ones() > 1 && !self.has_brackets {
            Err(in_other_column(&shorts[0]))
        } else {
            Ok(())
        }
    }

    fn mark(&mut self, mark: Token, out: &Collector) -> Result<()> {
        let may_open = self.open.is_none() && (self.count == 0 || out.role == Role::Targets);
        match mark {
            Token::Separator(mark) => {
                self.gap = self.gap.max(match mark {
                    '\t' => Gap::Tab,
                    ',' => Gap::Comma,
                    ';' => Gap::Semicolon,
                    _ => Gap::Bar,
                });
            }
            Token::Open(_) if may_open => self.open = Some(out.source.line),
            Token::Close if self.open.take().is_some() => {}
            _ => return Err(error!(Invalid, "a list holds only codes; {WHAT_TO_WRITE}")),
        }
        self.has_brackets |= self.open.is_some();
        Ok(())
    }

    fn word(&mut self, word: &str, out: &mut Collector) -> Result<()> {
        let gap = std::mem::take(&mut self.gap);
        self.count_codes(1, gap);
        self.has_kept_zero |= word.len() > 1 && word.starts_with('0');
        let is_outside = self.has_brackets && self.open.is_none();
        ensure!(!is_outside, Invalid, "{} is outside the list's brackets", Quoted(word));
        let added = out.add(None, word, Parser::code);
        let is_prose = added.is_err() && !out.parser.resembles_code(word);
        ensure!(!is_prose, Invalid, "{} is not a code; {WHAT_TO_WRITE}", Quoted(word));
        added
    }

    /// Checks what can only be known at the end.
    pub fn finish(&self, out: &mut Collector) -> Result<()> {
        ensure!(!self.in_comment, Invalid, "a /* comment is never closed");
        let Some((number, line, is_first)) = &self.short else { return Ok(()) };
        // A target may follow the codes that are counted.
        let counts = [0, self.count - 1, self.count.saturating_sub(2)].map(|n| n.to_string());
        let error = if self.trust == Trust::Full || self.has_brackets || out.role == Role::Targets {
            return Ok(());
        } else if *is_first && self.trust == Trust::File && counts.contains(number) {
            error!(
                Invalid,
                "{number} could be a count or a header rather than a code (if so, remove it)"
            )
        } else if self.has_kept_zero {
            error!(
                Invalid,
                "{number} has too few digits, and other codes in this list have their leading zeros"
            )
        } else if self.gaps.count_ones() > 1 {
            in_other_column(number)
        } else {
            return Ok(());
        };
        Err(error.advise(Advice::ReadAsList).at(out.source.at(*line)))
    }
}

fn in_other_column(number: &str) -> Error {
    let error = error!(
        Invalid,
        "{number} could be an id rather than a code (if so, add a header such as id,code)"
    );
    error.advise(Advice::ReadAsList)
}

/// Returns the first piece of a long line, unless a comment makes it unsafe to cut.
fn piece_of_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let piece = bytes.get(..LINE_PIECE)?;
    if first_line(piece, false).is_some() || memchr::memchr2(b'#', b'/', piece).is_some() {
        return None;
    }
    Some((&piece[..=memchr::memrchr3(b',', b';', b' ', piece)?], &[]))
}

/// Whether a line is a value such as `#N/A` or `#REF!`, which is no comment.
fn is_excel_error(line: &str) -> bool {
    let is_capitals = || !line.contains(|c: char| c.is_lowercase() || c == ' ');
    line == "#N/A" || (line.starts_with('#') && line.ends_with(['!', '?']) && is_capitals())
}
