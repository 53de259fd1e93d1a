//! What can be wrong with a level that is valid all the same.

use core::fmt;

/// A likely mistake in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// No route leads from the start to a goal.
    Unwinnable,
    /// The start is a goal.
    StartsSolved,
    /// Its text names a target, which a table has no use for.
    IgnoredTarget,
    /// The set has no goal, and so is no level.
    NoGoal,
    /// A player can reach a code and never win from it.
    Stuck,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unwinnable => "the level cannot be won from its start",
            Self::StartsSolved => "the level starts solved",
            Self::IgnoredTarget => {
                "the target is ignored, since a table answers every code; for a level, name it goal"
            }
            Self::NoGoal => "the set has no goal",
            Self::Stuck => "a player can get stuck",
        })
    }
}
