//! The input of UVa 10067, "Playing with Wheels": a count of cases, and for each a start, a target,
//! a count and that many dead ends. A code is its labels with spaces between.

use super::found::Found;
use crate::Result;
use crate::error::Quoted;
use crate::spec::Source;

/// What the next word belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Next {
    #[default]
    CaseCount,
    Start,
    Target,
    DeadEndCount,
    /// The first of this many.
    DeadEnd(u64),
    Nothing,
}

#[derive(Default)]
pub(super) struct Uva {
    next: Next,
    cases_left: u64,
    /// The labels so far of the next code.
    labels: String,
}

impl Uva {
    pub fn line(&mut self, line: &str, found: &mut Found) -> Result<()> {
        line.split_whitespace().try_for_each(|word| self.word(word, found))
    }

    fn word(&mut self, word: &str, found: &mut Found) -> Result<()> {
        let Found { words, source, .. } = found;
        let unexpected =
            |what| source.invalid(format_args!("expected {what}, and found {}", Quoted(word)));
        self.next = match self.next {
            Next::Nothing => return Err(unexpected("no more after the last case")),
            Next::CaseCount => {
                let count = word.parse().ok().filter(|&count| count > 0);
                self.cases_left = count.ok_or_else(|| unexpected("the number of cases"))?;
                Next::Start
            }
            Next::DeadEndCount => {
                Next::DeadEnd(word.parse().map_err(|_| unexpected("the number of dead ends"))?)
            }
            _ if word.chars().count() != 1 => return Err(unexpected("the label of one wheel")),
            next => {
                self.labels.push_str(word);
                if self.labels.chars().count() < words.wheels {
                    return Ok(());
                }
                let code = words.code(&std::mem::take(&mut self.labels), source)?;
                match next {
                    Next::Start => {
                        found.case.start = Some(code);
                        found.case.line = source.line;
                        Next::Target
                    }
                    Next::DeadEnd(left) => {
                        found.codes.push(code);
                        Next::DeadEnd(left - 1)
                    }
                    _ => {
                        found.case.targets.push(code);
                        Next::DeadEndCount
                    }
                }
            }
        };
        if self.next == Next::DeadEnd(0) {
            self.cases_left -= 1;
            self.next = if self.cases_left == 0 { Next::Nothing } else { Next::Start };
            if self.cases_left > 0 {
                found.next_case()?;
            }
        }
        Ok(())
    }

    pub fn finish(&self, source: &Source) -> Result<()> {
        match self.next {
            Next::Nothing => Ok(()),
            _ => Err(source.invalid("the text ends before its counts say that it should")),
        }
    }
}
