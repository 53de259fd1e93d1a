//! Where a stream's answers come from.

use crate::input::Asked;
use crate::table::Pairs;
use crate::{Contents, Result, SharedFile, Table};

#[derive(Clone, Copy)]
pub(super) enum Tables<'a> {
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

/// The same, as one thread keeps them at hand.
pub(super) enum AtHand<'a> {
    One(&'a Table<'a>),
    OfRows { pairs: Pairs, key: &'static str },
}

impl<'a> AtHand<'a> {
    pub fn new(tables: Tables<'a>) -> Result<Self> {
        match tables {
            Tables::One(table) => Ok(Self::One(table)),
            Tables::OfRows(file) => {
                let key = if file.contents() == Contents::AllPairs { "start" } else { "set" };
                Ok(Self::OfRows { pairs: Pairs::new(file)?, key })
            }
        }
    }

    /// What JSON calls a row's set, if rows name theirs.
    pub fn key(&self) -> Option<&'static str> {
        if let Self::OfRows { key, .. } = self { Some(key) } else { None }
    }

    /// The table of a piece's code of this number.
    #[inline(always)]
    pub fn table(&mut self, asked: &Asked, at: usize) -> Result<&Table<'_>> {
        match self {
            Self::One(table) => Ok(table),
            Self::OfRows { pairs, .. } => pairs.table(asked.sets[at].set as usize),
        }
    }

    /// Finds the turns of all a piece's codes.
    pub fn look_up(&mut self, asked: &Asked, turns: &mut Vec<Option<u32>>) -> Result<()> {
        turns.resize(asked.codes.len(), None);
        match self {
            Self::One(table) => table.turns_many(&asked.codes, turns),
            Self::OfRows { pairs, .. } => {
                let sets = asked.sets.iter().map(|numbers| numbers.set as usize);
                pairs.look_up(sets.zip(asked.codes.iter().copied()), turns)?;
            }
        }
        Ok(())
    }
}
