//! Short numbers are codes without their zeros, except where they could be something else.

use super::tokens::{Gap, QUOTES};
use crate::input::text::{Source, Words};
use crate::{Advice, Code, Error, Result};

pub(super) fn doubt(why: &str, line: u64, source: &Source) -> Error {
    error!(Invalid, "{why}").at(source.at(line)).advise(Advice::ReadAsList)
}

/// What the values of one line look like.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    values: usize,
    short: usize,
    single_digits: usize,
}

impl Shape {
    pub fn add(&mut self, word: &str, words: &Words) {
        self.values += 1;
        self.short += usize::from(words.is_short_number(word.as_bytes()));
        self.single_digits += usize::from(word.len() == 1);
    }

    /// Why this line is ambiguous, if it is. `above` is the line before, if both are bare, and
    /// `is_named` says that it follows a name such as `Dead ends:`.
    pub fn doubt(
        self,
        line: &str,
        wheels: usize,
        above: Option<Self>,
        is_named: bool,
    ) -> Option<&'static str> {
        let Self { values, short, single_digits } = self;
        let number = line.trim().trim_matches(QUOTES);
        let has_thousands = values > 1
            && number.len() < wheels + values
            && number.split([',', ' ', '\'', '\u{A0}']).skip(1).all(|group| group.len() == 3);
        if above
            .is_some_and(|above| values > 1 && values == above.values && short + above.short > 0)
        {
            Some("these lines look like columns; put headings above them, such as id,code")
        } else if short == 0 {
            None
        } else if single_digits == values && values.is_multiple_of(wheels) {
            Some(
                "these could be the wheels of a code or codes without their zeros; write each code in full",
            )
        } else if has_thousands {
            Some("this could be one code or two; write each code in full, with no separator")
        } else {
            (is_named && values == 1)
                .then_some("this could be a count or a code; write a code in full")
        }
    }
}

/// The dead ends outside brackets, watched for a count or an answer among them.
#[derive(Default)]
pub(super) struct Bare {
    values: u64,
    short_numbers: u64,
    /// Whether a code has kept a leading zero, so that no spreadsheet dropped any.
    has_zeros: bool,
    last: Option<Short>,
    /// The line of a short number that counts the codes after it, and whether it came first.
    count: Option<(u64, bool)>,
    /// The kinds of gap between two full codes on a line, one bit each.
    row_gaps: u8,
    /// For each different set of gaps beside a short number, the first line that has it.
    short_gaps: Vec<(u8, u64)>,
}

struct Short {
    value: u64,
    line: u64,
    is_first: bool,
    gaps: u8,
    /// How many full codes have followed it.
    followers: u64,
}

impl Bare {
    /// Whether short numbers are so usual here that they need no more watching.
    pub fn is_spreadsheet(&self) -> bool {
        self.short_numbers > 1 && !self.has_zeros
    }

    pub fn add(&mut self, word: &str, gap: Gap, words: &Words, line: u64) {
        let is_short = words.is_short_number(word.as_bytes());
        let gap = if self.values == 0 { 0 } else { gap.bit() };
        match &mut self.last {
            Some(last) if last.followers == 0 => last.gaps |= gap,
            _ if !is_short && gap != Gap::Line.bit() => self.row_gaps |= gap,
            _ => {}
        }
        if is_short {
            self.judge_last();
            let value = word.parse().unwrap_or(u64::MAX);
            self.last =
                Some(Short { value, line, is_first: self.values == 0, gaps: gap, followers: 0 });
            self.short_numbers += 1;
            self.values += 1;
        } else {
            self.has_zeros |= word.starts_with('0');
            self.add_full(1);
        }
    }

    /// Adds lines of one code each.
    pub fn add_lines(&mut self, codes: &[Code], words: &Words) {
        if self.is_spreadsheet() && !codes.is_empty() {
            self.last = None;
        } else if let Some(last) =
            self.last.as_mut().filter(|last| last.followers == 0 && !codes.is_empty())
        {
            last.gaps |= Gap::Line.bit();
        }
        let first_stride = words.lock().strides()[0];
        self.has_zeros = self.has_zeros
            || (!self.is_spreadsheet() && codes.iter().any(|code| code.0 < first_stride));
        self.add_full(codes.len() as u64);
    }

    fn add_full(&mut self, count: u64) {
        self.values += count;
        if let Some(last) = &mut self.last {
            last.followers += count;
        }
    }

    fn judge_last(&mut self) {
        let Some(Short { value, line, is_first, gaps, followers }) = self.last.take() else {
            return;
        };
        if followers > 0 && matches!(followers.checked_sub(value), Some(0 | 1)) {
            self.count.get_or_insert((line, is_first));
        }
        if self.short_gaps.iter().all(|known| known.0 != gaps) {
            self.short_gaps.push((gaps, line));
        }
    }

    pub fn finish(mut self, source: &Source) -> Result<()> {
        self.judge_last();
        if let Some((line, _)) =
            self.count.filter(|&(_, is_first)| is_first || !self.is_spreadsheet())
        {
            return Err(doubt(
                "this number may be a count of the codes after it; remove it",
                line,
                source,
            ));
        }
        match self.short_gaps.iter().find(|&&(gaps, _)| self.row_gaps & !gaps != 0) {
            Some(&(_, line)) => Err(doubt(
                "a short number is set off from the codes, as a count or an answer would be; remove it",
                line,
                source,
            )),
            None => Ok(()),
        }
    }
}
