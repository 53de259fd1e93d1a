//! A whole table in memory. lockbase's time includes the file's header and checksums.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::Criterion;
use lockbase::{Generator, Layout, Puzzle};
use pathfinding::prelude::bfs_reach;
use rayon::prelude::*;

use crate::inputs::{five_percent, lock, maze, scattered};
use crate::peers::{self, Cell, Shape};
use crate::{Group, slow_group};

/// A puzzle that is made only if its benchmark is chosen.
type Lazy<'a> = LazyCell<Puzzle, &'a dyn Fn() -> Puzzle>;

pub fn all(criterion: &mut Criterion) {
    for count in [5, 500] {
        let make = || scattered(lock(4, 10), count, 1);
        let (mut group, puzzle) =
            (criterion.benchmark_group(format!("classic-{count}")), Lazy::new(&make));
        against_queue::<4, 10, true, u8>(&mut group, &puzzle);
        let dead = peers::dead_flags(&puzzle);
        against_pathfinding(&mut group, &puzzle, |&code| peers::successors(code, &dead));
    }
    against_queue::<4, 10, true, u16>(&mut criterion.benchmark_group("maze"), &Lazy::new(&maze));

    shape::<7, 10, true>(criterion);
    shape::<6, 6, true>(criterion);
    shape::<5, 16, true>(criterion);
    shape::<20, 2, true>(criterion);
    shape::<4, 36, true>(criterion);
    shape::<6, 10, false>(criterion);
    linked(&mut slow_group(criterion, "linked"));

    shape::<8, 10, true>(criterion);
    slow_group(criterion, "8x10").bench_function("fill", |b| {
        b.iter(|| {
            let mut cells = vec![0u8; 100_000_000];
            cells.par_chunks_mut(1 << 18).for_each(|part| part.fill(black_box(1)));
            cells
        });
    });
    let make = || five_percent(lock(9, 10));
    let puzzle = Lazy::new(&make);
    let proved = LazyCell::new(|| dense(&puzzle).verify().unwrap());
    slow_group(criterion, "9x10").bench_function("lockbase", |b| {
        LazyCell::force(&proved);
        b.iter(|| dense(&puzzle));
    });
}

fn dense(puzzle: &Puzzle) -> lockbase::TableFile<Vec<u8>> {
    Generator::new().layout(Layout::Dense).build([puzzle.clone()]).unwrap()
}

fn shape<const WHEELS: u32, const SIZE: u32, const WRAP: bool>(criterion: &mut Criterion) {
    let name = format!("{WHEELS}x{SIZE}{}", if WRAP { "" } else { "-no-wrap" });
    let make = || five_percent(lock(WHEELS as usize, SIZE as usize).wrap(WRAP));
    against_queue::<WHEELS, SIZE, WRAP, u8>(&mut slow_group(criterion, &name), &Lazy::new(&make));
}

fn against_queue<const WHEELS: u32, const SIZE: u32, const WRAP: bool, C: Cell>(
    group: &mut Group<'_>,
    puzzle: &Lazy<'_>,
) {
    group.bench_function("lockbase", |b| {
        let puzzle = &**puzzle;
        b.iter(|| dense(puzzle));
    });
    type Queue<C> = fn(&[u32]) -> Vec<C>;
    let queues: [(&str, Queue<C>); 2] = [
        ("queue", Shape::<WHEELS, SIZE, WRAP>::queue_bfs::<C, false>),
        ("queue-branchless", Shape::<WHEELS, SIZE, WRAP>::queue_bfs::<C, true>),
    ];
    for (name, queue) in queues {
        let checked = LazyCell::new(|| {
            let deadends = peers::deadends(puzzle);
            peers::assert_same(&dense(puzzle).table().unwrap(), &queue(&deadends));
            deadends
        });
        group.bench_function(name, |b| {
            let deadends = &*checked;
            b.iter(|| queue(black_box(deadends)));
        });
    }
}

/// `bfs_reach` only lists the codes, which is less than a table needs.
fn against_pathfinding<I: Iterator<Item = u32>>(
    group: &mut Group<'_>,
    puzzle: &Puzzle,
    successors: impl Fn(&u32) -> I + Copy,
) {
    group.bench_function("pathfinding", |b| {
        let file = dense(puzzle);
        let table = file.table().unwrap();
        let turns: Vec<_> =
            bfs_reach(0, successors).map(|code| table.turns(lockbase::Code(code.into()))).collect();
        assert!(turns.is_sorted() && turns[0] == Some(0));
        assert_eq!(turns.len() as u64, table.summary().unwrap().reachable());
        b.iter(|| bfs_reach(black_box(0), successors).count());
    });
}

/// Seven wrapping wheels of seven, where each move drags one or two others.
fn linked(group: &mut Group<'_>) {
    const TURNS: [[i32; 7]; 7] = [
        [1, -1, 0, 0, 0, 0, 0],
        [0, 1, 1, 0, 0, -1, 0],
        [0, 0, 1, 0, 1, 0, 0],
        [-1, 0, 0, 1, 0, 0, 1],
        [0, 0, 0, -1, 1, 0, 0],
        [0, 0, 1, 0, 0, 1, 0],
        [0, 1, 0, 0, 0, 0, 1],
    ];
    let moves = (1..).zip(TURNS);
    let puzzle =
        Puzzle::new(moves.fold(lock(7, 7), |lock, (name, turn)| {
            lock.add_move(&format!("{name}"), &turn).unwrap()
        }));
    assert_eq!(dense(&puzzle).table().unwrap().summary().unwrap().reachable(), 7u64.pow(7));
    group.bench_function("lockbase", |b| b.iter(|| dense(&puzzle)));
    against_pathfinding(group, &puzzle, |&code| {
        let strides: [i32; 7] = std::array::from_fn(|wheel| 7i32.pow(6 - wheel as u32));
        let digits = strides.map(|stride| code as i32 / stride % 7);
        let turned = |turn: &[i32; 7], sign: i32| {
            let wrap = |digit: i32| digit + 7 * (i32::from(digit < 0) - i32::from(digit > 6));
            (0..7).map(|at| wrap(digits[at] + sign * turn[at]) * strides[at]).sum::<i32>() as u32
        };
        std::array::from_fn::<_, 14, _>(|at| turned(&TURNS[at / 2], [1, -1][at % 2])).into_iter()
    });
}
