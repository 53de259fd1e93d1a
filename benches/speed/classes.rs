//! Ten thousand unrelated sets: classify, search and pack them in memory.

use lockbase::{Generator, Puzzle};
use rayon::prelude::*;

use crate::inputs::{lock, scattered};
use crate::peers::{self, Classic};
use crate::report::{Report, Row, race, work};

const SETS: u64 = 10_000;

pub fn all() -> Vec<Row> {
    let puzzles: Vec<Puzzle> = (0..SETS).map(|seed| scattered(lock(4, 10), 500, seed)).collect();
    let lists: Vec<Vec<u32>> = puzzles.iter().map(peers::deadends).collect();
    let file = Generator::new().build(puzzles.clone()).unwrap();
    assert_eq!(file.classes().len(), puzzles.len());
    for (set, list) in file.sets().zip(&lists) {
        peers::assert_same(&set.unwrap(), &Classic::queue_bfs::<u8, false>(list));
    }

    let mut report = Report::default();
    for (threads, name) in [(1, "1 thread"), (2, "2 threads")] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let queue = |search: fn(&[u32]) -> Vec<u8>| {
            pool.install(|| lists.par_iter().map(|list| search(list)).collect::<Vec<_>>())
        };
        let build = || pool.install(|| Generator::new().build(puzzles.iter().cloned()).unwrap());
        let [ours, plain, branchless, again] = race([
            work(build),
            work(|| queue(Classic::queue_bfs::<u8, false>)),
            work(|| queue(Classic::queue_bfs::<u8, true>)),
            work(build),
        ]);
        report.row(
            &format!("10,000 classic sets of 500 dead ends, on {name}"),
            ours.min(again),
            "tuned BFS",
            plain.min(branchless),
        );
    }
    report.finish()
}
