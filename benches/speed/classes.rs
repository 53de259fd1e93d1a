//! Ten thousand unrelated sets: classify, search and pack them in memory.

use std::cell::LazyCell;

use criterion::Criterion;
use lockbase::{Generator, Puzzle};
use rayon::prelude::*;

use crate::inputs::{lock, scattered};
use crate::peers::Classic;
use crate::{peers, slow_group};

pub fn all(criterion: &mut Criterion) {
    let sets = LazyCell::new(|| {
        let puzzles: Vec<Puzzle> =
            (0..10_000).map(|seed| scattered(lock(4, 10), 500, seed)).collect();
        let lists: Vec<Vec<u32>> = puzzles.iter().map(peers::deadends).collect();
        let file = Generator::new().build(puzzles.clone()).unwrap();
        assert_eq!(file.classes().len(), puzzles.len());
        file.sets().zip(&lists).for_each(|(set, list)| {
            peers::assert_same(&set.unwrap(), &Classic::queue_bfs::<u8, false>(list))
        });
        (puzzles, lists)
    });
    let mut group = slow_group(criterion, "sets");
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        group.bench_function(format!("lockbase-{threads}"), |b| {
            let (puzzles, _) = &*sets;
            b.iter(|| pool.install(|| Generator::new().build(puzzles.iter().cloned()).unwrap()));
        });
        let branchless = Classic::queue_bfs::<u8, true> as fn(&[u32]) -> Vec<u8>;
        for (name, queue) in
            [("queue-branchless", branchless), ("queue", Classic::queue_bfs::<u8, false>)]
        {
            group.bench_function(format!("{name}-{threads}"), |b| {
                let (_, lists) = &*sets;
                b.iter(|| {
                    pool.install(|| lists.par_iter().map(|list| queue(list)).collect::<Vec<_>>())
                });
            });
        }
    }
}
