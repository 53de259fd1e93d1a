//! The rows and columns of a grid, which a board must fit.

use core::fmt::{self, Display};

use super::Lock;
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// Refuses a board whose rows have these `lengths`, unless they are the grid's.
    pub fn check(self, mut lengths: impl Iterator<Item = usize>) -> Result<()> {
        for row in 1..=self.rows + 1 {
            let found = lengths.next().unwrap_or(0);
            let wanted = if row <= self.rows { self.columns } else { 0 };
            let s = if found == 1 { "" } else { "s" };
            ensure!(found > 0 || wanted == 0, Invalid, "row {row} of the {self} board is missing");
            ensure!(found == 0 || wanted > 0, Invalid, "a {self} board has no row {row}");
            ensure!(
                found == wanted,
                Invalid,
                "row {row} of the {self} board has {found} cell{s}, not {wanted}"
            );
        }
        Ok(())
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl Lock<'_> {
    /// The shape of a grid's lock. A table file has no field for it, but the last move has the name
    /// of the last cell, such as `r5c5`, or `r5c5*2` with `any_amount`. The small build has no
    /// room for shapes, and so only ignores slashes.
    pub(crate) fn shape(self) -> Option<Shape> {
        if crate::IS_SMALL_BUILD {
            return None;
        }
        let last = self.names.trim_ascii_end().rsplit('\n').next()?.strip_prefix('r')?;
        let (rows, columns) = last.split('*').next()?.split_once('c')?;
        let shape = Shape { rows: rows.parse().ok()?, columns: columns.parse().ok()? };
        (shape.cells() == self.width()).then_some(shape)
    }
}

/// Names a wheel for a message, as `wheel 7` or as `row 2, column 2`.
pub(super) fn place(wheel: usize, shape: Option<Shape>) -> impl Display {
    fmt::from_fn(move |f| match shape.filter(|_| !crate::IS_SMALL_BUILD) {
        Some(Shape { columns, .. }) => {
            write!(f, "row {}, column {}", wheel / columns + 1, wheel % columns + 1)
        }
        None => write!(f, "wheel {}", wheel + 1),
    })
}
