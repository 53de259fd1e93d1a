//! Why a candidate does not become a level.

use std::fmt;

/// Something that a level must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// Have a par in the range.
    Par,
    /// Be made long enough by its dead ends.
    Detour,
    /// Have few enough shortest routes.
    Routes,
    /// Have enough runs in its simplest route.
    Runs,
    /// Have no code that a player can reach and never win from.
    Stuck,
    /// Differ from the levels before it.
    Different,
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
            Self::Runs => "the simplest route has too few runs",
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Rejection {
    /// The highest par that it could have is this one, which is too low.
    BelowPar(u32),
    /// The end that is kept is a dead end, so there is no par at all.
    NoLiveOrigin,
    Unmet(Condition),
}
