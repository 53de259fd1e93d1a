//! Each search method beside the `pathfinding` crate's, on the same live targets.

use std::collections::HashSet;
use std::hint::black_box;

use criterion::Criterion;
use lockbase::{Code, Generator, Method, Searcher};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

use crate::inputs::{lock, maze, scattered, targets};
use crate::peers::{self, successors};
use crate::slow_group;

/// One iteration searches for this many targets.
const TARGETS: usize = 200;

pub fn all(criterion: &mut Criterion) {
    let scatter = |count| scattered(lock(4, 10), count, 1);
    for (name, puzzle) in [("sparse", scatter(5)), ("dense", scatter(3000)), ("maze", maze())] {
        let (dead, lock) = (peers::dead_flags(&puzzle), puzzle.lock());
        let live = targets(10_000, 10 * TARGETS).into_iter().filter(|code| !dead[code.0 as usize]);
        let codes: Vec<Code> = live.take(TARGETS).collect();
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        let mut expected = vec![None; TARGETS];
        file.table().unwrap().turns_many(&codes, &mut expected);

        let mut group = slow_group(criterion, &format!("search-{name}"));
        let mut time = |name: &str, search: &mut dyn FnMut(u32) -> Option<u32>| {
            group.bench_function(name, |b| {
                b.iter(|| {
                    let found = codes.iter().map(|code| search(black_box(code.0 as u32)));
                    assert!(found.eq(expected.iter().copied()));
                });
            });
        };
        // Both sides give the route, and not just its length.
        for (name, method) in [
            ("bfs", Method::Bfs),
            ("bidirectional", Method::Bidirectional),
            ("astar", Method::AStar),
        ] {
            let mut searcher = Searcher::new(&puzzle).method(method);
            time(name, &mut |code| {
                Some(searcher.route(Code(code.into())).unwrap()?.moves().len() as u32)
            });
        }

        let (next, turns) =
            (|&code: &u32| successors(code, &dead), |path: Vec<u32>| path.len() as u32 - 1);
        time("pathfinding-bfs", &mut |target| bfs(&0, next, |&code| code == target).map(turns));
        time("pathfinding-bidirectional", &mut |target| {
            bfs_bidirectional(&0, &target, next, next).map(turns)
        });
        time("pathfinding-astar", &mut |target| {
            let digits = |code: u32| [code / 1000, code / 100 % 10, code / 10 % 10, code % 10];
            let aim = digits(target);
            let gap = |(a, b): (u32, u32)| a.abs_diff(b).min(10 - a.abs_diff(b));
            let estimate = |&code: &u32| digits(code).into_iter().zip(aim).map(gap).sum::<u32>();
            let found = astar(
                &0,
                |code| next(code).map(|next| (next, 1)),
                estimate,
                |&code| code == target,
            );
            found.map(|(_, turns)| turns)
        });
        let words: HashSet<String> =
            puzzle.get_deadends().map(|code| lock.format(code).to_string()).collect();
        time("textbook", &mut |target| peers::textbook(&words, &format!("{target:04}")));
    }
}
