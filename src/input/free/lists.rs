//! Brackets, and the one list of dead ends that each case has.

use crate::Result;
use crate::input::text::Source;

const MAX_NESTING: usize = 64;

pub(super) struct Bracket {
    pub line: u64,
    /// The list that the values directly inside belong to. Bare values are list 0.
    list: u64,
    pub kind: Kind,
    pub is_empty: bool,
    /// Whether the case's list has closed inside it, so that a value here comes after that list.
    is_past_list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    /// The parentheses of a call.
    Call,
    /// A call round one item of a list, such as `String::from("0007")`.
    Wrapper,
}

#[derive(Default)]
pub(super) struct Lists {
    pub open: Vec<Bracket>,
    opened: u64,
    /// The list that the case's dead ends come from, and whether it holds a single one.
    read: Option<(u64, bool)>,
    /// Whether the case has a list, even an empty one.
    pub has_list: bool,
    is_past_list: bool,
}

impl Lists {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn current(&self) -> u64 {
        self.open.last().map_or(0, |bracket| bracket.list)
    }

    pub fn is_reading(&self, list: u64) -> bool {
        self.read.is_some_and(|(read, _)| read == list)
    }

    pub fn is_past_list(&self) -> bool {
        self.open.last().map_or(self.is_past_list, |bracket| bracket.is_past_list)
    }

    pub fn open(&mut self, kind: Kind, source: &Source) -> Result<()> {
        if self.depth() == MAX_NESTING {
            return Err(
                source.locate(error!(Limit, "the limit for nesting is {MAX_NESTING} brackets"))
            );
        }
        self.opened += 1;
        let (list, is_past_list) = match kind {
            Kind::Wrapper => (self.current(), self.is_past_list()),
            _ => (self.opened, false),
        };
        self.fill();
        self.open.push(Bracket { line: source.line, list, kind, is_empty: true, is_past_list });
        Ok(())
    }

    /// Says that the innermost bracket holds something.
    pub fn fill(&mut self) {
        if let Some(bracket) = self.open.last_mut() {
            bracket.is_empty = false;
        }
    }

    pub fn close(&mut self, source: &Source) -> Result<Bracket> {
        let bracket =
            self.open.pop().ok_or_else(|| source.invalid("this bracket closes no list"))?;
        if bracket.kind != Kind::Wrapper && self.is_reading(bracket.list) {
            self.end_list();
        }
        Ok(bracket)
    }

    pub fn end_list(&mut self) {
        (self.has_list, self.is_past_list) = (true, true);
        self.open.iter_mut().for_each(|bracket| bracket.is_past_list = true);
    }

    /// Counts a dead end of `list`. `false` if the case has another list already. A column, as in
    /// `[["0120"], ["0007"]]`, is one list.
    pub fn add(&mut self, list: u64, is_alone: bool) -> bool {
        let fits =
            self.read.is_none_or(|(read, was_alone)| read == list || (was_alone && is_alone));
        self.read = Some((list, is_alone && !self.is_reading(list)));
        self.has_list = true;
        fits
    }

    pub fn begin_case(&mut self) {
        (self.read, self.has_list, self.is_past_list) = (None, false, false);
        self.open.iter_mut().for_each(|bracket| bracket.is_past_list = false);
    }
}
