//! Parses a grid's board, written as text with slashes or line ends, or as a list of rows.

use std::borrow::Cow;

use super::{CodeSpec, Key, PuzzleSpec, Source};
use crate::lock::Shape;
use crate::{Error, Result};

impl CodeSpec {
    /// Turns rows into one text or one list of positions. `shape` is that of the lock's grid.
    pub(super) fn flat(&self, shape: Option<Shape>) -> Result<Cow<'_, Self>> {
        let joined = |rows: Vec<String>| Self::Text(rows.join("/"));
        Ok(Cow::Owned(match (self, shape) {
            (Self::Rows(rows), Some(shape)) => {
                let mut text = String::new();
                let mut positions = Vec::new();
                for row in rows {
                    match row {
                        Self::Text(row) if positions.is_empty() => text += row.trim(),
                        Self::Positions(row) if text.is_empty() => positions.extend(row),
                        _ => return Err(error!(Invalid, "a row is text, or a list of numbers")),
                    }
                }
                shape.check(rows.iter().map(Self::length))?;
                if text.is_empty() { Self::Positions(positions) } else { Self::Text(text) }
            }
            // With no grid, these are positions that were written as text.
            (Self::Rows(items), None) => {
                let number = |item: &Self| match item {
                    Self::Text(text) => text.trim().parse().ok(),
                    _ => None,
                };
                let positions = items.iter().map(number).collect::<Option<_>>();
                let no_grid = || error!(Invalid, "a list of rows needs the key grid");
                Self::Positions(positions.ok_or_else(no_grid)?)
            }
            (Self::Text(text), Some(_)) if text.trim().contains('\n') => {
                joined(text.trim().lines().map(|row| row.trim().to_owned()).collect())
            }
            (Self::Positions(rows), Some(shape))
                if rows.len() == shape.rows && shape.columns > 1 =>
            {
                joined(rows.iter().map(usize::to_string).collect())
            }
            _ => return Ok(Cow::Borrowed(self)),
        }))
    }

    /// How many labels or positions it lists.
    fn length(&self) -> usize {
        match self {
            Self::Text(text) => text.trim().chars().count(),
            Self::Positions(positions) => positions.len(),
            Self::Rows(_) | Self::Number(_) | Self::Index(_) | Self::Integer(..) => usize::MAX,
        }
    }
}

impl PuzzleSpec {
    /// Gives a grid its default goal. Serde has read a list under `goal` or `target` as several codes,
    /// so it makes that one board if the items are shorter than boards.
    pub(super) fn read_as_boards(
        &mut self,
        shape: Shape,
        flags: &Self,
        source: &mut Source,
    ) -> Result<()> {
        if self.wrap.is_some() && flags.wrap.is_none() && self.torus.is_none() {
            source.go_to(Key::Wrap, None);
            return Err(source.invalid(
                "wrap applies to a cell's states, not the grid's edges; use \
                 torus for the edges, or give both keys",
            ));
        }
        for codes in [&mut self.goals, &mut self.targets] {
            if codes.len() > 1 && codes.iter().all(|code| code.length() < shape.cells()) {
                *codes = vec![CodeSpec::Rows(std::mem::take(codes))];
            }
        }
        source.go_to(if self.goal.is_some() { Key::Goal } else { Key::Goals }, None);
        for goal in self.goal.iter_mut().chain(&mut self.goals) {
            *goal = goal.flat(Some(shape)).map_err(|error| source.locate(error))?.into_owned();
        }
        if self.goal.is_none() && self.goals.is_empty() {
            if self.start.is_some() && !self.targets.is_empty() {
                source.go_to(Key::Targets, None);
                return Err(source.locate(two_starts()));
            }
            self.goal = Some(CodeSpec::Positions(vec![0; shape.cells()]));
        }
        Ok(())
    }
}

pub(super) fn two_starts() -> Error {
    error!(Invalid, "on a grid, a target is a board to solve; put the board to reach under goal")
}
