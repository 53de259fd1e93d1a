//! A grid's rules written out again, and plain elimination to solve them.

use fastrand::Rng;
use lockbase::input::PuzzleSpec;
use serde_json::{Value, json};

pub fn spec(keys: Value) -> PuzzleSpec {
    serde_json::from_value(keys).unwrap()
}

#[derive(Debug)]
pub struct Board {
    pub rows: i32,
    pub columns: i32,
    pub positions: i32,
    /// Three rows of three.
    pub press: Vec<String>,
    pub torus: bool,
}

impl Board {
    pub fn any(random: &mut Rng, rows: i32, columns: i32, positions: i32) -> Self {
        let mut press = match random.u8(..4) {
            0 => ".#.###.#.".to_owned(),
            _ => (0..9).map(|_| if random.bool() { '#' } else { '.' }).collect(),
        };
        let marked = random.usize(..9);
        press.replace_range(marked..=marked, "#");
        let press = [0, 3, 6].map(|at| press[at..at + 3].to_owned()).into();
        Self { rows, columns, positions, press, torus: random.u8(..3) == 0 }
    }

    pub fn keys(&self, start: &[i32]) -> Value {
        let Self { rows, columns, positions, press, torus } = self;
        let start: Vec<&[i32]> = start.chunks(*columns as usize).collect();
        let grid = format!("{rows}x{columns}");
        json!({"grid": grid, "positions": positions, "press": press, "torus": torus, "start": start})
    }

    /// What each press adds to each cell.
    pub fn presses(&self) -> Vec<Vec<i32>> {
        let Self { rows, columns, .. } = *self;
        let mut presses = vec![vec![0; (rows * columns) as usize]; (rows * columns) as usize];
        for (cell, press) in (0..).zip(&mut presses) {
            for (mark, _) in (0..).zip(self.press.concat().chars()).filter(|mark| mark.1 == '#') {
                let mut row = cell / columns + mark / 3 - 1;
                let mut column = cell % columns + mark % 3 - 1;
                if self.torus {
                    (row, column) = (row.rem_euclid(rows), column.rem_euclid(columns));
                }
                if (0..rows).contains(&row) && (0..columns).contains(&column) {
                    press[(row * columns + column) as usize] = 1;
                }
            }
        }
        presses
    }

    /// The board that some presses, such as `r1c2`, lead to.
    pub fn after(&self, start: &[i32], runs: &[(String, u32)]) -> Vec<i32> {
        let presses = self.presses();
        let mut board = start.to_vec();
        for (name, times) in runs {
            let (row, column) = name[1..].split_once('c').unwrap();
            let [row, column] = [row, column].map(|number| number.parse::<i32>().unwrap() - 1);
            for (cell, by) in board.iter_mut().zip(&presses[(row * self.columns + column) as usize])
            {
                *cell = (*cell + by * *times as i32) % self.positions;
            }
        }
        board
    }

    /// The fewest presses by Gauss-Jordan elimination, for a prime number of positions. The outer
    /// `None` is for a board with too many solutions to list.
    pub fn fewest(&self, start: &[i32]) -> Option<Option<u32>> {
        let prime = self.positions;
        let presses = self.presses();
        let cells = start.len();
        let equation = |cell: usize| {
            presses.iter().map(|press| press[cell]).chain([(prime - start[cell]) % prime]).collect()
        };
        let mut rows: Vec<Vec<i32>> = (0..cells).map(equation).collect();
        let mut rank = 0;
        let mut free = Vec::new();
        for column in 0..cells {
            let Some(found) = (rank..cells).find(|&row| rows[row][column] != 0) else {
                free.push(column);
                continue;
            };
            rows.swap(rank, found);
            let inverse = (1..prime).find(|by| by * rows[rank][column] % prime == 1).unwrap();
            let pivot: Vec<i32> = rows[rank].iter().map(|entry| entry * inverse % prime).collect();
            for row in rows.iter_mut().filter(|row| row[column] != 0) {
                let times = prime - row[column];
                for (entry, by) in row.iter_mut().zip(&pivot) {
                    *entry = (*entry + times * by) % prime;
                }
            }
            rows[rank] = pivot;
            rank += 1;
        }
        if rows[rank..].iter().any(|row| row[cells] != 0) {
            return Some(None);
        }
        let solutions = prime.checked_pow(free.len() as u32).filter(|&count| count <= 5000)?;
        let total = |number: i32| {
            let counts: Vec<i32> =
                (0..free.len()).map(|at| number / prime.pow(at as u32) % prime).collect();
            let bound = rows[..rank].iter().map(|row| {
                let taken: i32 = free.iter().zip(&counts).map(|(&at, count)| row[at] * count).sum();
                (row[cells] - taken).rem_euclid(prime)
            });
            (bound.sum::<i32>() + counts.iter().sum::<i32>()) as u32
        };
        Some((0..solutions).map(total).min())
    }
}
