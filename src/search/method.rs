//! The ways to search, and their names.

use std::fmt;
use std::str::FromStr;

use crate::error::Quoted;
use crate::{Error, Result};

/// How a [`Searcher`](crate::Searcher) searches. All methods give the same turns.
///
/// It prints and parses as `auto`, `bfs`, `bidirectional` or `astar`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The closed form where that is exact, as with no dead ends and wheels that wrap. Otherwise it
    /// tries to walk straight to the origin, and then uses A* from both ends, so that a walled-in
    /// target ends the search at once. On a lock with no closed form it is bidirectional. Once its
    /// searches have cost about as much as the whole table would, it builds that if it fits, and
    /// answers from it.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first from both ends, growing the smaller frontier.
    Bidirectional,
    /// A*, estimating by the closed form: the turns if nothing were in the way. It makes no
    /// estimate on a lock that has none, or where that would take longer than it saves.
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
