//! The search methods and their names.

use std::fmt;
use std::str::FromStr;

use crate::error::Quoted;
use crate::{Error, Result};

/// The algorithm of a [`Searcher`](crate::Searcher). All methods find the same number of turns.
///
/// It prints and parses as `auto`, `bfs`, `bidirectional` or `astar`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Chooses the fastest method for the puzzle.
    ///
    /// It uses a formula where one is exact, as with wrapping wheels and no dead ends. Otherwise it
    /// first tries a direct route, and then runs A* from both ends, or a bidirectional search if A*
    /// has no estimate. Once its searches have cost about as much as a whole table, it builds that
    /// table in memory if it fits.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first search from both ends, always growing the smaller frontier.
    Bidirectional,
    /// A*, whose estimate is the closed form: the turns needed if nothing were in the way. It uses
    /// no estimate if the lock has no closed form, or if computing it would cost more than it
    /// saves.
    AStar,
}

impl Method {
    /// Each method with its name, from the plainest to the default.
    pub(crate) const NAMED: [(&str, Self); 4] = [
        ("bfs", Self::Bfs),
        ("bidirectional", Self::Bidirectional),
        ("astar", Self::AStar),
        ("auto", Self::Auto),
    ];
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED.iter().find(|(_, method)| method == self).map_or("", |(name, _)| name))
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::NAMED.into_iter().find(|(name, _)| *name == text);
        found.map(|(_, method)| method).ok_or_else(|| {
            error!(
                Invalid,
                "method must be auto, bfs, bidirectional or astar, not {}",
                Quoted(text)
            )
        })
    }
}
