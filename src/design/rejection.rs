//! The reasons for which a candidate is rejected.

use std::fmt;

/// A condition that a [`Designer`](crate::Designer) requires of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// The par is in the range.
    Par,
    /// The dead ends add enough turns.
    Detour,
    /// There are few enough shortest routes.
    Routes,
    /// Every shortest route has enough runs.
    Runs,
    /// A player cannot get stuck.
    Stuck,
    /// The level differs from all the earlier ones.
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
            Self::Different => "the candidates repeat earlier levels",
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
