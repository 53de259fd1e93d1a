//! Describes a table's puzzle as strings, for the front ends.

use crate::lock::Setup;
use crate::prose::counted;
use crate::{Code, Puzzle, Table};

/// A table's puzzle as text, for a front end to show or pass on.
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
    /// Describes a table, without reading a cell.
    pub fn of_table(table: &Table<'_>) -> Self {
        Self::of(table.name(), table.setup)
    }

    /// What the puzzle's table would describe.
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self::of(puzzle.get_name(), puzzle.setup())
    }

    fn of(name: &str, setup: Setup<'_>) -> Self {
        let lock = setup.lock;
        let text = |code| lock.format(Code(code)).to_string();
        Self {
            name: name.to_owned(),
            labels: lock.wheels().map(|wheel| wheel.labels().to_owned()).collect(),
            wrap: lock.wheels().map(|wheel| wheel.wraps()).collect(),
            moves: lock.moves().map(|play| lock.move_name(play).to_string()).collect(),
            start: text(setup.start),
            goals: setup.goals().map(text).collect(),
        }
    }

    /// Where the turns are counted: "from 0000", or "to 333 or 444".
    pub fn direction(&self) -> String {
        match self.goals.len() {
            0 => format!("from {}", self.start),
            1..=4 => format!("to {}", self.goals.join(" or ")),
            goals => format!("to the nearest of {}", counted(goals as u64, "goal")),
        }
    }
}
