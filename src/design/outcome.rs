//! What came of designing: the levels, and why there are too few if there are.

use std::fmt;

use crate::Puzzle;

/// Something that a level must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// Have a par in the range.
    Par,
    /// Be made long enough by its dead ends.
    Detour,
    /// Have few enough shortest routes.
    Routes,
    /// Have no code that a player can reach and never win from.
    Stuck,
    /// Differ from the levels before it.
    Different,
}

impl Condition {
    pub(super) const ALL: [Self; 5] =
        [Self::Par, Self::Detour, Self::Routes, Self::Stuck, Self::Different];
}

/// Its text says what goes wrong when a level does not meet it.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Par => "no start has that par",
            Self::Detour => "the dead ends force too small a detour",
            Self::Routes => "there are too many shortest routes",
            Self::Stuck => "a player can get stuck",
            Self::Different => "no other such level turned up",
        })
    }
}

/// What a [`Designer`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The levels, named `level-1` and so on. Each is proved by its own table.
    pub levels: Vec<Puzzle>,
    /// How many candidates were tried.
    pub tries: u64,
    /// If there are too few levels, the condition that failed most.
    pub obstacle: Option<Condition>,
}
