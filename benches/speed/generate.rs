//! A whole table in memory. lockbase's time includes the file's header and checksums.

use std::hint::black_box;

use lockbase::{Code, Generator, Kernel, Layout, Puzzle, TableFile};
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

/// The mean times of the default kernel, the search alone and the faster queue.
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
    let name = format!("{WHEELS} wheels of {SIZE}{}", if WRAP { "" } else { ", no wrap" });
    let [tuned, searched, queue] = times::<WHEELS, SIZE, WRAP, u8>(&[five_percent(
        lock(WHEELS as usize, SIZE as usize).wrap(WRAP),
    )]);
    report.row(&name, tuned, "queue", queue);
    report.row(&format!("{name}, BFS alone"), searched, "queue", queue);
}

pub fn small() -> Vec<Row> {
    let mut report = Report::default();
    let many = |count| (0..200).map(|seed| scattered(lock(4, 10), count, seed)).collect::<Vec<_>>();
    for count in [5, 500] {
        let name = format!("generate the classic table, {count} dead ends");
        let puzzles = many(count);
        let [tuned, searched, queue] = times::<4, 10, true, u8>(&puzzles);
        report.row(&name, tuned, "queue", queue);
        report.row(&format!("classic, {count} dead ends, BFS alone"), searched, "queue", queue);

        let dead: Vec<Vec<bool>> = puzzles.iter().map(peers::dead_flags).collect();
        let live = |dead: &Vec<bool>, seed| {
            targets(10_000, 999).into_iter().skip(seed).find(|code| !dead[code.0 as usize]).unwrap()
        };
        let asked: Vec<Code> = dead.iter().zip(0..).map(|(dead, seed)| live(dead, seed)).collect();
        let search =
            || dead.iter().zip(&asked).map(|(dead, code)| peers::astar(dead, code.0 as u32));
        assert!(
            search().eq(puzzles.iter().zip(&asked).map(|(puzzle, &code)| dense(
                Kernel::Tuned,
                puzzle
            )
            .table()
            .unwrap()
            .turns(code)))
        );
        let works = [each_dense(Kernel::Tuned, &puzzles), work(|| search().flatten().sum::<u32>())];
        report.compare(&name, "one A* query by pathfinding", puzzles.len(), works);
    }
    let wall = Puzzle::classic().deadends(["1***"]).unwrap();
    for (name, [tuned, searched, queue]) in [
        ("classic, 3,000 dead ends", times::<4, 10, true, u8>(&many(3000))),
        ("classic, a wall", times::<4, 10, true, u8>(&[wall])),
        ("classic, a maze", times::<4, 10, true, u16>(&[maze(1)])),
        (
            "classic, each of 32 mazes",
            times::<4, 10, true, u16>(&Vec::from_iter((1..=32).map(maze))),
        ),
    ] {
        report.row(name, tuned, "BFS alone", searched);
        report.row(name, tuned, "queue", queue);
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
        "generate 7 wheels of 7 with linked moves, no dead ends",
        "pathfinding",
        1,
        [work(|| dense(Kernel::Tuned, &puzzle)), work(reach)],
    );
    report.finish()
}

pub fn large() -> Vec<Row> {
    let mut report = Report::default();
    shape::<7, 10, true>(&mut report);
    let eight = five_percent(lock(8, 10));
    let nine = five_percent(lock(9, 10));
    assert!(dense(Kernel::Tuned, &eight).as_bytes() == dense(Kernel::Search, &eight).as_bytes());
    dense(Kernel::Tuned, &nine).verify().unwrap();
    let fill =
        |cells: &mut [u8]| cells.par_chunks_mut(1 << 18).for_each(|part| part.fill(black_box(1)));
    let [tuned, searched, plain_fill, huge_fill, larger] = race([
        work(|| dense(Kernel::Tuned, &eight)),
        work(|| dense(Kernel::Search, &eight)),
        work(|| fill(&mut vec![0u8; 100_000_000])),
        work(|| {
            let mut cells = memmap2::MmapMut::map_anon(100_000_000).unwrap();
            #[cfg(target_os = "linux")]
            let _ = cells.advise(memmap2::Advice::HugePage);
            fill(&mut cells);
        }),
        work(|| dense(Kernel::Tuned, &nine)),
    ]);
    report.row("generate 100 million codes", tuned, "fill, on small pages", plain_fill);
    report.row("generate 100 million codes", tuned, "fill, on huge pages", huge_fill);
    report.row("generate 100 million codes, BFS alone", searched, "fill, on huge pages", huge_fill);
    report.row("each of a billion codes", larger / 1e9, "each of 100 million", tuned / 1e8);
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
