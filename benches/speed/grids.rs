//! Boards that are given as a grid: solving a large one, querying a small one, and designing levels.

use std::hint::black_box;

use lockbase::input::PuzzleSpec;

use crate::report::{Report, Row, duration, race, work};
use crate::shell::Folder;

pub fn all() -> Vec<Row> {
    let mut report = Report::default();
    for side in [15, 25] {
        one_board(&mut report, side);
    }
    let folder = Folder::new();
    boards_in_rows(&mut report, &folder);

    let mut rows = report.finish();
    for (grid, par) in [("7x7", "3..30"), ("25x25", "3..300")] {
        let line = format!("lockbase design --grid {grid} --par {par} --rising --count 1000");
        folder.write("levels.jsonl", folder.output(&line));
        folder.output("lockbase solve --check levels.jsonl");
        let [time] = race([folder.work(&line)]);
        folder.output(&format!("time -f %M -o peak {line}"));
        let kibibytes: f64 =
            std::fs::read_to_string(folder.path("peak")).unwrap().trim().parse().unwrap();
        let figure = format!("{}, {:.1} MB", duration(time), kibibytes * 1024.0 / 1e6);
        rows.push(Row::new(&[&format!("`design` 1,000 rising levels of {grid}")], &[figure]));
    }
    rows
}

/// Boards of these sizes have just one solution, so the peers need not compare any.
fn one_board(report: &mut Report, side: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let lights: Vec<u8> = (0..side * side).map(|_| random.u8(..2)).collect();
    let mut board = PuzzleSpec::default();
    board.grid = Some(format!("{side}x{side}"));
    board.start = Some(String::from_iter(lights.iter().map(u8::to_string)).as_str().into());
    let ours = || lockbase::solve(board.clone()).unwrap().unwrap().turns;
    let peer = |is_jordan| eliminate(black_box(side), &lights, is_jordan);
    assert_eq!([peer(true), peer(false)], [ours(); 2]);
    let [ours, jordan, gauss] = race([work(ours), work(|| peer(true)), work(|| peer(false))]);
    let name = format!("`solve` a {side} x {side} board, with its algebra");
    report.row(&name, ours, "Gauss-Jordan on bytes", jordan);
    report.row(&name, ours, "Gauss and back substitution on bytes", gauss);
}

/// The number of presses, from a row of bytes for each light. Gauss-Jordan clears above each pivot too.
fn eliminate(side: usize, lights: &[u8], is_jordan: bool) -> u32 {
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
        let (above, rest) = rows.split_at_mut(column);
        let (pivot, below) = rest.split_first_mut().unwrap();
        let above = if is_jordan { above } else { &mut [] };
        for row in above.iter_mut().chain(below).filter(|row| row[column] == 1) {
            for (entry, by) in row[column..].iter_mut().zip(&pivot[column..]) {
                *entry ^= by;
            }
        }
    }
    let mut presses: Vec<u8> = rows.iter().map(|row| row[cells]).collect();
    for column in (0..cells).rev().filter(|_| !is_jordan) {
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
