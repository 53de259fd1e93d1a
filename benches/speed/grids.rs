//! Boards that are given as a grid: solving a large one, and querying a small one.

use std::hint::black_box;

use lockbase::input::PuzzleSpec;

use crate::report::{Report, Row, work};
use crate::shell::Folder;

pub fn all() -> Vec<Row> {
    let mut report = Report::default();
    for side in [15, 25] {
        one_board(&mut report, side);
    }
    let folder = Folder::new();
    boards_in_rows(&mut report, &folder);
    report.finish()
}

/// Boards of these sizes have just one solution, so the peer need not compare any.
fn one_board(report: &mut Report, side: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let lights: Vec<u8> = (0..side * side).map(|_| random.u8(..2)).collect();
    let mut board = PuzzleSpec::default();
    board.grid = Some(format!("{side}x{side}"));
    board.start = Some(String::from_iter(lights.iter().map(u8::to_string)).as_str().into());
    let ours = || lockbase::solve(board.clone()).unwrap().unwrap().turns;
    let peer = || eliminate(black_box(side), &lights);
    assert_eq!(peer(), ours());
    let name = format!("solve a {side} x {side} Lights Out board");
    report.compare(&name, "Gaussian elimination", 1, [work(ours), work(peer)]);
}

/// Returns the number of presses, by elimination and back substitution on a row of bytes for each
/// light.
fn eliminate(side: usize, lights: &[u8]) -> u32 {
    let cells = lights.len();
    let mut rows = vec![vec![0u8; cells + 1]; cells];
    for (cell, row) in rows.iter_mut().enumerate() {
        let left = cell - usize::from(cell % side > 0);
        let right = cell + usize::from(cell % side + 1 < side);
        for press in [cell, left, right, cell.wrapping_sub(side), cell + side] {
            if press < cells {
                row[press] = 1;
            }
        }
        row[cells] = lights[cell];
    }
    for column in 0..cells {
        let found = (column..cells).find(|&row| rows[row][column] == 1).unwrap();
        rows.swap(column, found);
        let (pivot, below) = rows[column..].split_first_mut().unwrap();
        for row in below.iter_mut().filter(|row| row[column] == 1) {
            for (entry, by) in row[column..].iter_mut().zip(&pivot[column..]) {
                *entry ^= by;
            }
        }
    }
    let mut presses: Vec<u8> = rows.iter().map(|row| row[cells]).collect();
    for column in (0..cells).rev() {
        let later = rows[column][column + 1..].iter().zip(&presses[column + 1..]);
        presses[column] ^= later.fold(0, |sum, (entry, press)| sum ^ entry & press);
    }
    presses.into_iter().map(u32::from).sum()
}

fn boards_in_rows(report: &mut Report, folder: &Folder) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut board =
        || Vec::from_iter((0..5).map(|_| format!("{:05b}", random.u8(..32)))).join("/") + "\n";
    let boards: String = (0..1_000_000).map(|_| board()).collect();
    folder.write("plain", boards.replace('/', ""));
    folder.write("rows", boards);
    folder.output("lockbase generate --grid 5x5 -o table");
    let lines = ["rows", "plain"].map(|name| format!("lockbase query table --targets {name}"));
    assert!(folder.output(&lines[0]) == folder.output(&lines[1]));
    let works = lines.map(|line| folder.work(line));
    report.compare("`query`, a million 5 x 5 boards with slashes", "the same without", 1, works);
}
