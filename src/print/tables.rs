//! Finds the table that answers each row of a stream.

use crate::input::Asked;
use crate::table::Pairs;
use crate::{Result, SharedFile, Table};

#[derive(Clone, Copy)]
pub(super) enum Tables<'a> {
    /// One table, which may be asked about other starts.
    One(&'a Table<'a>),
    /// Each row names a set of this file.
    OfRows(&'a SharedFile),
}

impl Tables<'_> {
    pub fn check_unchanged(self) -> Result<()> {
        match self {
            Self::One(table) => table.check_unchanged(),
            Self::OfRows(file) => file.check_unchanged(),
        }
    }
}

/// The tables as one thread keeps them at hand.
pub(super) enum AtHand<'a> {
    One(&'a Table<'a>),
    /// One table whose rows have starts, and that table shifted to the latest start.
    OfStarts(&'a Table<'a>, Box<Table<'a>>),
    OfRows(Pairs),
}

impl<'a> AtHand<'a> {
    pub fn new(tables: Tables<'a>) -> Result<Self> {
        match tables {
            Tables::One(table) => Ok(Self::One(table)),
            Tables::OfRows(file) => Pairs::new(file).map(Self::OfRows),
        }
    }

    /// The table of a piece's code of this number.
    #[inline(always)]
    pub fn table(&mut self, asked: &Asked, at: usize) -> Result<&Table<'_>> {
        match self {
            Self::One(table) => Ok(table),
            Self::OfStarts(table, shifted) => {
                **shifted = table.shifted_to(asked.starts[at].0)?;
                Ok(shifted)
            }
            // In a file of all pairs, a start's index is the number of its set.
            Self::OfRows(pairs) => match asked.starts.get(at) {
                Some(start) => pairs.table(start.0 as usize),
                None => pairs.table(asked.sets[at].set as usize),
            },
        }
    }

    /// Finds the turns of all a piece's codes.
    pub fn look_up(&mut self, asked: &Asked, turns: &mut Vec<Option<u32>>) -> Result<()> {
        turns.resize(asked.codes.len(), None);
        let table = match self {
            Self::One(table) => {
                return table.look_up_polling(asked.codes.iter().map(|code| code.0), turns);
            }
            Self::OfRows(pairs) if asked.starts.is_empty() => {
                let sets = asked.sets.iter().map(|numbers| numbers.set as usize);
                return pairs.look_up(sets.zip(asked.codes.iter().copied()), turns);
            }
            _ => self.table(asked, 0)?,
        };
        let pairs = asked.starts.iter().zip(&asked.codes);
        table.look_up_between(pairs.map(|(start, code)| (start.0, code.0)), turns)
    }
}
