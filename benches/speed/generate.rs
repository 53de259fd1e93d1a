//! Generating a whole table in memory. lockbase's time includes the file's header and checksums.

use std::hint::black_box;

use lockbase::{Generator, Kernel, Layout, Puzzle, TableFile};
use pathfinding::prelude::bfs_reach;
use rayon::prelude::*;

use crate::inputs::{LINKS, five_percent, linked, lock, maze, scattered, targets};
use crate::peers::{self, Cell, Shape};
use crate::report::{Report, Row, Work, race, work};

fn dense(kernel: Kernel, puzzle: &Puzzle) -> TableFile<Vec<u8>> {
    Generator::new().layout(Layout::Dense).kernel(kernel).build([puzzle.clone()]).unwrap()
}

fn each_dense(kernel: Kernel, puzzles: &[Puzzle]) -> Work<'_> {
    work(move || {
        for puzzle in puzzles {
            black_box(dense(kernel, puzzle));
        }
    })
}

/// The mean times of the default kernel, the BFS kernel, and the faster variant of the tuned BFS.
fn times<const WHEELS: u32, const SIZE: u32, const WRAP: bool, C: Cell>(
    puzzles: &[Puzzle],
) -> [f64; 3] {
    let lists: Vec<Vec<u32>> = puzzles.iter().map(peers::deadends).collect();
    let queue = |search: fn(&[u32]) -> Vec<C>| {
        let lists = &lists;
        let mut is_checked = false;
        work(move || {
            for (list, puzzle) in lists.iter().zip(puzzles) {
                let cells = black_box(search(list));
                if !is_checked {
                    peers::assert_same(&dense(Kernel::Tuned, puzzle).table().unwrap(), &cells);
                }
            }
            is_checked = true;
        })
    };
    let mut queues = [
        Shape::<WHEELS, SIZE, WRAP>::queue_bfs::<C, false>,
        Shape::<WHEELS, SIZE, WRAP>::queue_bfs::<C, true>,
    ]
    .map(queue);
    for check in &mut queues {
        check();
    }
    assert!(puzzles.iter().all(|puzzle| dense(Kernel::Tuned, puzzle).as_bytes()
        == dense(Kernel::Search, puzzle).as_bytes()));
    let [plain, branchless] = queues;
    let [tuned, searched, plain, branchless] = race([
        each_dense(Kernel::Tuned, puzzles),
        each_dense(Kernel::Search, puzzles),
        plain,
        branchless,
    ]);
    [tuned, searched, plain.min(branchless)].map(|time| time / puzzles.len() as f64)
}

fn shape<const WHEELS: u32, const SIZE: u32, const WRAP: bool>(report: &mut Report) {
    let name =
        format!("{WHEELS} wheels of {SIZE}{}, 5% dead ends", if WRAP { "" } else { ", no wrap" });
    let [tuned, searched, queue] = times::<WHEELS, SIZE, WRAP, u8>(&[five_percent(
        lock(WHEELS as usize, SIZE as usize).wrap(WRAP),
    )]);
    report.row(&name, tuned, "tuned BFS", queue);
    report.row(&format!("{name}, BFS only"), searched, "tuned BFS", queue);
}

/// Generating a whole table to answer one live target, beside searching for that target.
fn one_question(report: &mut Report, puzzles: &[Puzzle]) {
    let mut codes = targets(10_000, 10 * puzzles.len()).into_iter();
    let mut question = |puzzle: &Puzzle| {
        let target = codes.find(|&code| !puzzle.is_deadend(code)).unwrap();
        (target, peers::dead_flags(puzzle), peers::dead_words(puzzle))
    };
    let questions: Vec<_> = puzzles.iter().map(&mut question).collect();
    let by_table = || -> Vec<Option<u32>> {
        let pairs = puzzles.iter().zip(&questions);
        pairs
            .map(|(puzzle, asked)| dense(Kernel::Tuned, puzzle).table().unwrap().turns(asked.0))
            .collect()
    };
    let by_astar = || -> Vec<Option<u32>> {
        questions.iter().map(|(code, dead, _)| peers::astar(dead, code.0 as u32)).collect()
    };
    let by_textbook = || -> Vec<Option<u32>> {
        questions.iter().map(|(code, _, dead)| peers::textbook(dead, code.0 as u32)).collect()
    };
    assert!(by_table() == by_astar() && by_table() == by_textbook());
    let [ours, astar, textbook] = race([work(by_table), work(by_astar), work(by_textbook)])
        .map(|time| time / puzzles.len() as f64);
    let name = "classic lock, 500 dead ends, then one lookup";
    report.row(name, ours, "textbook, for one target", textbook);
    report.row(name, ours, "`pathfinding` A*, for one target", astar);
}

pub fn small() -> Vec<Row> {
    let mut report = Report::default();
    let many = |count| (0..200).map(|seed| scattered(lock(4, 10), count, seed)).collect::<Vec<_>>();
    one_question(&mut report, &many(500));
    let [tuned, searched, queue] = times::<4, 10, true, u8>(&many(500));
    report.row("classic lock, 500 dead ends", tuned, "tuned BFS", queue);
    report.row("classic lock, 500 dead ends, BFS only", searched, "tuned BFS", queue);

    // Repairing the closed form does not pay here, so the generator must give it up early.
    let [tuned, searched, _] = times::<4, 10, true, u8>(&many(3000));
    report.row("classic lock, 3,000 dead ends", tuned, "lockbase, BFS only", searched);

    let wall = Puzzle::classic().deadends(["1***"]).unwrap();
    let mazes: Vec<Puzzle> = (1..=32).map(maze).collect();
    for (name, [tuned, _, queue]) in [
        ("classic lock, a wall", times::<4, 10, true, u8>(&[wall])),
        ("classic lock, 32 different mazes", times::<4, 10, true, u16>(&mazes)),
        ("classic lock, one maze repeatedly", times::<4, 10, true, u16>(&mazes[..1])),
    ] {
        report.row(name, tuned, "tuned BFS", queue);
    }
    shape::<6, 6, true>(&mut report);
    shape::<5, 16, true>(&mut report);
    shape::<20, 2, true>(&mut report);
    shape::<4, 36, true>(&mut report);
    shape::<6, 10, false>(&mut report);

    // `bfs_reach` only lists the codes, which is less than a table needs.
    let puzzle = linked();
    let reach = || bfs_reach(black_box(0), linked_successors).count() as u64;
    assert_eq!(
        dense(Kernel::Tuned, &puzzle).table().unwrap().summary().unwrap().reachable(),
        reach()
    );
    report.compare(
        "7 wheels of 7, linked moves, no dead ends",
        "`pathfinding` BFS",
        1,
        [work(|| dense(Kernel::Tuned, &puzzle)), work(reach)],
    );
    report.finish()
}

pub fn large() -> Vec<Row> {
    let mut report = Report::default();
    shape::<7, 10, true>(&mut report);
    let eight = five_percent(lock(8, 10));
    assert!(dense(Kernel::Tuned, &eight).as_bytes() == dense(Kernel::Search, &eight).as_bytes());
    let fill = || {
        let mut cells = memmap2::MmapMut::map_anon(100_000_000).unwrap();
        #[cfg(target_os = "linux")]
        let _ = cells.advise(memmap2::Advice::HugePage);
        cells.par_chunks_mut(1 << 18).for_each(|part| part.fill(black_box(1)));
    };
    let [tuned, searched, fill] = race([
        work(|| dense(Kernel::Tuned, &eight)),
        work(|| dense(Kernel::Search, &eight)),
        work(fill),
    ]);
    report.row("generate 8 wheels, 5% dead ends", tuned, "filling 100 MB", fill);
    report.row("generate 8 wheels, 5% dead ends, BFS only", searched, "filling 100 MB", fill);
    report.finish()
}

fn linked_successors(&code: &u32) -> impl Iterator<Item = u32> + use<> {
    let strides: [i32; 7] = std::array::from_fn(|wheel| 7i32.pow(6 - wheel as u32));
    let digits = strides.map(|stride| code as i32 / stride % 7);
    let turned = |turn: &[i32; 7], sign: i32| {
        let wrap = |digit: i32| digit + 7 * (i32::from(digit < 0) - i32::from(digit > 6));
        (0..7).map(|at| wrap(digits[at] + sign * turn[at]) * strides[at]).sum::<i32>() as u32
    };
    std::array::from_fn::<_, 14, _>(|at| turned(&LINKS[at / 2], [1, -1][at % 2])).into_iter()
}
