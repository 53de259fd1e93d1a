//! The likely mistakes in a level that is otherwise valid.

use core::fmt;

/// A likely mistake in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// No route leads from the start to a goal.
    Unwinnable,
    /// The start is a goal.
    StartsSolved,
    /// The input names a target, which a table ignores. It was probably meant as a goal.
    IgnoredTarget,
    /// The set has no goal, so it cannot be played as a level.
    NoGoal,
    /// A player can reach a code that has no route to a goal.
    Stuck,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unwinnable => "the level cannot be won from its start",
            Self::StartsSolved => "the level starts solved",
            Self::IgnoredTarget => {
                "the target is ignored, because a table answers every code; \
                 to make a level, rename it to goal"
            }
            Self::NoGoal => "the set has no goal",
            Self::Stuck => "a player can get stuck",
        })
    }
}
