//! Expands a Lights Out grid into a wheel and a one-way move for each cell, in reading order.

use super::{AnyLock, MAX_BIG, Rules, Shape};
use crate::Result;
use crate::error::Quoted;

/// Enough for a press that marks its whole row and column, on any grid.
const MAX_PATTERN: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub shape: Shape,
    /// The name of the pattern, or its rows with slashes between them.
    pub press: String,
    pub torus: bool,
}

impl Shape {
    /// Reads `5x5`.
    pub fn parse(text: &str) -> Result<Self> {
        let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
        let shape = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| Some(Self { rows: side(rows)?, columns: side(columns)? }));
        let text = Quoted(text);
        let wrong = || error!(Invalid, "grid must be ROWSxCOLUMNS, such as 5x5, not {text}");
        let shape = shape.ok_or_else(wrong)?;
        ensure!(shape.cells() <= MAX_BIG, Invalid, "a grid has at most {MAX_BIG} cells");
        Ok(shape)
    }
}

impl AnyLock {
    /// For each cell of a grid, the cells that pressing it advances. Any other lock has none.
    pub fn presses(&self) -> Vec<Vec<u16>> {
        let advanced = |cell| self.rules.offsets(cell).iter().filter(|&&(_, by)| by == 1);
        let cells = 0..self.shape().map_or(0, Shape::cells);
        cells.map(|cell| advanced(cell).map(|&(other, _)| other).collect()).collect()
    }
}

impl Grid {
    /// Adds the press of each cell.
    pub fn add_presses(&self, rules: &mut Rules) -> Result<()> {
        let marks = self.marks()?;
        let [rows, columns] = [self.shape.rows, self.shape.columns].map(|side| side as i16);
        let inside = |at: i16, side: i16| match at {
            0.. if at < side => Some(at),
            _ => self.torus.then(|| at.rem_euclid(side)),
        };
        let mut offsets = Vec::new();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |at| (row, at))) {
            for &(down, across) in &marks {
                if let Some((y, x)) = inside(row + down, rows).zip(inside(column + across, columns))
                {
                    offsets.push(((y * columns + x) as u16, 1));
                }
            }
            if self.torus {
                offsets.sort_unstable();
                offsets.dedup();
            }
            if offsets.is_empty() {
                // A move must turn some wheel, so a press that misses the board turns one a whole round.
                offsets.push((0, i16::from(rules.tops[0]) + 1));
            }
            rules.add(offsets.drain(..), false);
        }
        Ok(())
    }

    /// How far down and across each marked cell of the pattern is from its centre.
    fn marks(&self) -> Result<Vec<(i16, i16)>> {
        let pattern = match &*self.press.to_ascii_lowercase() {
            "plus" => ".#./###/.#.",
            "x" => "#.#/.#./#.#",
            "square" => "###/###/###",
            _ => &self.press,
        };
        ensure!(
            pattern.contains(['#', '1']) && pattern.chars().all(|c| "#1.0/".contains(c)),
            Invalid,
            "press must be plus, x, square, or rows such as .#./###/.#., not {}",
            Quoted(pattern)
        );
        let rows: Vec<&str> = pattern.split('/').collect();
        let width = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(error!(
                Invalid,
                "row {} of the press is not as long as the first",
                row + 1
            ));
        }
        ensure!(
            rows.len() * width <= MAX_PATTERN,
            Invalid,
            "a press has at most {MAX_PATTERN} cells"
        );
        ensure!(
            rows.len() % 2 == 1 && width % 2 == 1,
            Invalid,
            "a press pattern needs an odd number of rows and of columns; pad it with dots"
        );
        let mut marks = Vec::new();
        for (down, row) in (-(rows.len() as i16 / 2)..).zip(&rows) {
            let cells = (-(width as i16 / 2)..).zip(row.chars());
            marks.extend(cells.filter(|cell| "#1".contains(cell.1)).map(|cell| (down, cell.0)));
        }
        Ok(marks)
    }
}
