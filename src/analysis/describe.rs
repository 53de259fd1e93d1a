//! What a table is about, in words.

use crate::Table;
use crate::prose::counted;

/// A table's puzzle as text, for a front end to show or pass on.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The set's name.
    pub name: String,
    /// The labels of each wheel.
    pub labels: Vec<String>,
    /// Whether each wheel wraps.
    pub wrap: Vec<bool>,
    /// The name of each move.
    pub moves: Vec<String>,
    /// The start.
    pub start: String,
    /// The goals.
    pub goals: Vec<String>,
}

impl Description {
    /// Where the turns are counted: "from 0000", or "to 333 or 444".
    pub fn direction(&self) -> String {
        match self.goals.len() {
            0 => format!("from {}", self.start),
            1..=4 => format!("to {}", self.goals.join(" or ")),
            goals => format!("to the nearest of {}", counted(goals as u64, "goal")),
        }
    }
}

impl Table<'_> {
    /// The table's lock, start and goals as text. It reads no cell.
    #[doc(hidden)]
    pub fn describe(&self) -> Description {
        let lock = self.lock();
        Description {
            name: self.name().to_owned(),
            labels: lock.wheels().map(|wheel| wheel.labels().to_owned()).collect(),
            wrap: lock.wheels().map(|wheel| wheel.wraps()).collect(),
            moves: lock.moves().map(|play| lock.move_name(play).to_string()).collect(),
            start: lock.format(self.start()).to_string(),
            goals: self.goals().map(|goal| lock.format(goal).to_string()).collect(),
        }
    }
}
