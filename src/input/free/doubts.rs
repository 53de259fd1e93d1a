//! What could mean two things, and is refused. Each doubt shows a text that raises it.

use super::fields::{Extent, Name, Value};
use super::tokens::{Gap, QUOTES, Token, Tokens};
use crate::error::Quoted;
use crate::input::found::Found;
use crate::spec::{Keyword, Meaning, Source, Words, changed_rule, heads_no_deadends};
use crate::{Advice, Code, Error, Result};

/// `0 2 0 1`
pub(in crate::input) const WHEELS_OR_CODES: &str =
    "these could be the wheels of a code or codes without their zeros; write each code in full";
/// `assertEquals(6, open(["0201"], "0202"))`
pub(in crate::input) const OUTSIDE: &str = "a short number outside the list may be a count or an \
    answer; remove it, or write the code in full";
pub(in crate::input) const MATRIX: &str = "if these are the wheels of a code, join them, and if \
    they are links between wheels, give them in a puzzle as moves = [[1, -1, 0], ...]";

/// An error that `--format list` would settle.
pub(super) fn doubt(why: &str, line: u64, source: &Source) -> Error {
    source.invalid_at(line, why).advise(Advice::ReadAsList)
}

/// Adds to the error for a line such as `1 0 -1`, which may be a row of links.
pub(super) fn perhaps_matrix(error: Error, line: Tokens<'_>) -> Error {
    let numbers: Vec<&str> =
        line.sample().filter_map(Token::word).skip_while(|word| word.len() > 2).collect();
    let is_offset = |word: &&str| word.parse::<i8>().is_ok_and(|offset| (-9..=9).contains(&offset));
    if numbers.len() > 1 && numbers.iter().all(is_offset) {
        error.with_suffix(format_args!("; {MATRIX}"))
    } else {
        error
    }
}

/// `also = 0007`
pub(super) fn unclear(name: &str, source: &Source) -> Error {
    let why = format!(
        "it is not clear what the codes after {} are; name them, or remove them",
        Quoted(name)
    );
    doubt(&why, source.line, source)
}

/// `tags = ["new", "0007"]`, `{also: 0120, 0007}`, `Output: 6 0007`, `goal_bonus = 12`, or
/// `range: {start: 1}`
pub(super) fn unclear_field(name: &Name, value: &Value<'_>, found: &Found) -> Result<()> {
    let is_doubted = value.is_direct && !found.is_trusted();
    let is_short =
        value.is_direct && found.is_puzzle() && found.words.is_short_number(value.word.as_bytes());
    let is_unclear = match name.meaning {
        Meaning::Unknown => name.has_prose || (is_doubted && name.codes > 1),
        Meaning::Whole(Keyword::Expected) => name.has_prose || (is_doubted && name.values > 1),
        Meaning::ByWords(Keyword::Start | Keyword::Goal) => is_short,
        Meaning::Whole(Keyword::Start | Keyword::Goal) => is_short && name.is_under_unknown,
        _ => false,
    };
    if is_unclear {
        return Err(unclear(&name.text, &found.source));
    }
    if name.values == 1 && name.meaning == Meaning::Unknown {
        other_rules(&name.text, value.word, found)?;
        // `goal_turns = [12, 15]` is no list of dead ends.
        if !value.is_direct
            && found.is_puzzle()
            && !found.is_trusted()
            && heads_no_deadends(&name.text)
        {
            return Err(unclear(&name.text, &found.source));
        }
    }
    Ok(())
}

/// `no_wrap = true`, or `whitelist = [0000, 0001]`
pub(super) fn other_rules(name: &str, text: &str, found: &Found) -> Result<()> {
    match changed_rule(name, text, false, &found.words, found.case.start.unwrap_or_default()) {
        Some(advice) if found.is_puzzle() => {
            let why =
                format_args!("{} would change the rules; in TOML or JSON, {advice}", Quoted(name));
            Err(found.source.invalid(why))
        }
        _ => Ok(()),
    }
}

/// `goal:`, `1111`, a blank line, and `0300`. It stands only if the case has no other list.
pub(super) fn long_heading(name: &Name, value: &Value<'_>, source: &Source) -> Option<Error> {
    let is_below_only_goal =
        name.extent == Extent::Heading && !name.is_plural() && value.gap == Gap::Line;
    let is_question = matches!(name.keyword(), Some(Keyword::Goal | Keyword::Target));
    let is_doubted =
        value.is_direct && name.values > 1 && (name.extent == Extent::Parted || is_below_only_goal);
    (is_question && is_doubted).then(|| {
        source.invalid(format_args!(
            "it is not clear whether {} is under {} or a dead end; \
             head the dead ends with deadends:",
            Quoted(value.word),
            Quoted(&name.text)
        ))
    })
}

/// `["0120"] ["0007"]`. A short number in the first list, as in `[[1, "0120"], [2, "0007"]]`, is
/// the likelier fault.
pub(super) fn second_list(word: &str, short_line: Option<u64>, source: &Source) -> Error {
    if let Some(line) = short_line {
        return doubt(OUTSIDE, line, source);
    }
    let why = format!(
        "{} begins a second list, and it is not clear which holds the dead ends",
        Quoted(word)
    );
    doubt(&why, source.line, source)
}

/// `{goal: 0505}, {goal: 0001}`
pub(super) fn second_puzzle(source: &Source) -> Error {
    source.invalid("a second puzzle begins here; for several, write valid JSON and nothing else")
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

    pub fn add_whole(&mut self, codes: usize, words: &Words) {
        self.values += codes;
        self.single_digits += if words.wheels == 1 { codes } else { 0 };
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
        if above.is_some_and(|above| self.is_row_below(above)) {
            Some("these lines look like columns; put headings above them, such as id,code")
        } else if self.short == 0 {
            None
        } else if self.single_digits == self.values && self.values.is_multiple_of(wheels) {
            Some(WHEELS_OR_CODES)
        } else if self.has_thousands(line, wheels) {
            Some("this could be one code or two; write each code in full, with no separator")
        } else if is_named && self.values == 1 {
            Some("this could be a count or a code; write a code in full")
        } else {
            None
        }
    }

    /// `1,0120` and `2,0007`
    fn is_row_below(self, above: Self) -> bool {
        self.values > 1 && self.values == above.values && self.short + above.short > 0
    }

    /// `4,242`
    fn has_thousands(self, line: &str, wheels: usize) -> bool {
        let number = line.trim().trim_matches(QUOTES);
        self.values > 1
            && number.len() < wheels + self.values
            && number.split([',', ' ', '\'', '\u{A0}']).skip(1).all(|group| group.len() == 3)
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

    /// Adds codes that have the same gap before each.
    pub fn add_run(&mut self, codes: &[Code], gap: Gap, words: &Words) {
        if codes.is_empty() {
            return;
        }
        let may_be_padded = self.is_spreadsheet() && gap == Gap::Line;
        let mut after_full_codes = codes.len();
        if may_be_padded {
            self.last = None;
        } else if let Some(last) = self.last.as_mut().filter(|last| last.followers == 0) {
            last.gaps |= gap.bit();
            after_full_codes -= 1;
        }
        if after_full_codes > 0 && gap != Gap::Line {
            self.row_gaps |= gap.bit();
        }
        let first_stride = words.lock().strides()[0];
        self.has_zeros =
            self.has_zeros || (!may_be_padded && codes.iter().any(|code| code.0 < first_stride));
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
        if let Some(line) = self.likely_count() {
            return Err(doubt(
                "this number may be a count of the codes after it; remove it",
                line,
                source,
            ));
        }
        if let Some(line) = self.set_off_number() {
            let why = "a short number is set off from the codes, as a count or an answer would \
                be; remove it";
            return Err(doubt(why, line, source));
        }
        Ok(())
    }

    /// `2`, `0120` and `0007`. In a spreadsheet's column, only the first number can be a count.
    fn likely_count(&self) -> Option<u64> {
        let (line, is_first) = self.count?;
        (is_first || !self.is_spreadsheet()).then_some(line)
    }

    /// `0120,0007; 6`
    fn set_off_number(&self) -> Option<u64> {
        self.short_gaps.iter().find(|(gaps, _)| self.row_gaps & !gaps != 0).map(|&(_, line)| line)
    }
}
