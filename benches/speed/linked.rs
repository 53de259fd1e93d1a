//! Compact tables of locks with their own moves: single queries, and whole commands.

use std::hint::black_box;

use lockbase::{Code, Generator, Layout, Puzzle, Table};

use crate::inputs::{lights, lock, plates, scattered, targets};
use crate::report::{Report, Row, race, work};
use crate::shell::Folder;

const QUERIES: usize = 2000;

pub fn all() -> Vec<Row> {
    let mut report = Report::default();
    let board = Puzzle::new(lights(5, 5, 25)).goal_codes([Code(0)]).unwrap();
    let locks = [("7 plates", plates()), ("25 lights", board)];
    for (name, puzzle) in &locks {
        queries(&mut report, name, puzzle);
    }
    boards(&mut report);
    for (name, puzzle) in &locks {
        commands(&mut report, name, puzzle);
    }
    report.finish()
}

/// Only codes that have a route are asked about, since the others are answered sooner.
fn queries(report: &mut Report, name: &str, puzzle: &Puzzle) {
    let build = |layout, puzzle| Generator::new().layout(layout).build([puzzle]).unwrap();
    let dense = build(Layout::Dense, puzzle.clone());
    let dense = dense.table().unwrap();
    let linked = build(Layout::Compact, puzzle.clone());
    let linked = linked.table().unwrap();
    let mut codes = targets(puzzle.lock().codes(), 100 * QUERIES);
    assert!(codes.iter().all(|&code| linked.answer(code) == dense.answer(code)));
    codes.retain(|&code| dense.turns(code).is_some());
    compare_with_plain(report, name, linked, &codes);
}

fn compare_with_plain(report: &mut Report, name: &str, linked: Table<'_>, codes: &[Code]) {
    let plain = Generator::new().build([scattered(lock(16, 10), 500, 1)]).unwrap();
    let plain = plain.table().unwrap();
    let plain_codes = targets(plain.lock().codes(), QUERIES);
    let works = [(linked, &codes[..QUERIES]), (plain, &plain_codes[..])].map(|(table, codes)| {
        work(move || codes.iter().filter_map(|&code| black_box(&table).turns(code)).sum::<u32>())
    });
    report.compare(
        &format!("a lookup in a compact table, {name}"),
        "16 wheels, default moves",
        QUERIES,
        works,
    );
}

/// Boards that can be solved, each made by random presses.
fn scrambled(puzzle: &Puzzle, count: usize) -> Vec<Code> {
    let lock = puzzle.lock();
    let mut random = fastrand::Rng::with_seed(1);
    let board = |_| {
        let presses = lock.moves().filter(|_| random.bool());
        presses.fold(Code(0), |code, play| lock.play(code, play).unwrap())
    };
    (0..count).map(board).collect()
}

fn boards(report: &mut Report) {
    let board = |side| Puzzle::new(lights(side, side, side * side)).goal_codes([Code(0)]).unwrap();
    let build = |layout, puzzle| Generator::new().layout(layout).build([puzzle]).unwrap();
    let folder = Folder::new();
    for (name, side, layout) in
        [("dense", 5, Layout::Dense), ("5", 5, Layout::Compact), ("7", 7, Layout::Compact)]
    {
        let puzzle = board(side);
        let line = |code| format!("{}\n", puzzle.lock().format(code));
        let lines: String = scrambled(&puzzle, 100_000).into_iter().map(line).collect();
        folder.write(&format!("{name}.txt"), lines);
        folder.write(name, build(layout, puzzle).as_bytes());
    }
    let query = |name| format!("lockbase query {name} --targets {name}.txt --moves");
    assert!(folder.output(&query("5")) == folder.output(&query("dense")));
    let [five, seven, dense] = race(["5", "7", "dense"].map(|name| folder.work(query(name))));
    for (size, time) in [("5 x 5", five), ("7 x 7", seven)] {
        let name = format!("`query --moves`, 100,000 boards of {size} lights, compact");
        report.row(&name, time, "5 x 5, dense", dense);
    }

    let puzzle = board(7);
    let file = build(Layout::Compact, puzzle.clone());
    let table = file.table().unwrap();
    let codes = scrambled(&puzzle, QUERIES);
    // Each board has just one solution, so any route that clears it with no press twice is the shortest.
    for &code in &codes {
        let route = table.route(code).unwrap().unwrap();
        assert!(route.codes().last() == Some(&Code(0)) && route.runs().count() == route.len());
    }
    compare_with_plain(report, "49 lights", table, &codes);
}

fn commands(report: &mut Report, name: &str, puzzle: &Puzzle) {
    let folder = Folder::new();
    folder.write("puzzle.json", puzzle.to_json());
    let make_dense = "lockbase generate puzzle.json --layout dense -o dense";
    folder.output(make_dense);
    folder.output("lockbase generate puzzle.json --layout compact -o compact");
    for (command, flags) in [("info", "--json"), ("export", "-o out.npy")] {
        let line = |table| format!("lockbase {command} {table} {flags}");
        let result = |table| {
            let printed = folder.output(&line(table));
            match flags.strip_prefix("-o ") {
                Some(file) => std::fs::read(folder.path(file)).unwrap(),
                None => histogram(&printed),
            }
        };
        assert!(result("compact") == result("dense"), "{command}");
        let [ours, theirs] = race([
            folder.work(line("compact")),
            folder.work(format!("{make_dense} && {}", line("dense"))),
        ]);
        report.row(&format!("`{command}`, compact, {name}"), ours, "dense, made first", theirs);
    }
}

fn histogram(info: &[u8]) -> Vec<u8> {
    let info: serde_json::Value = serde_json::from_slice(info).unwrap();
    info["histogram"].to_string().into_bytes()
}
