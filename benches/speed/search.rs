//! Each search method beside the `pathfinding` crate's, on the same live targets. Both sides give
//! the route, and not just its length.

use std::hint::black_box;

use lockbase::{Code, Generator, Method, Puzzle, Searcher};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

use crate::inputs::{lock, maze, scattered, targets};
use crate::peers::{self, Shape, successors};
use crate::report::{Report, Row, Work, work};

const TARGETS: usize = 100;

/// Live targets with their answers.
fn questions(puzzle: &Puzzle) -> Vec<(Code, Option<u32>)> {
    let file = Generator::new().build([puzzle.clone()]).unwrap();
    let live = targets(puzzle.lock().codes(), 10 * TARGETS)
        .into_iter()
        .filter(|&code| !puzzle.is_deadend(code));
    live.take(TARGETS).map(|code| (code, file.table().unwrap().turns(code))).collect()
}

fn checked<'a>(
    questions: &'a [(Code, Option<u32>)],
    mut search: impl FnMut(u32) -> Option<u32> + 'a,
) -> Work<'a> {
    work(move || {
        for &(code, turns) in questions {
            assert_eq!(search(black_box(code.0 as u32)), turns);
        }
    })
}

/// Each target gets a new `Searcher`, so no work is shared between them.
fn route(puzzle: &Puzzle, method: Method, code: u32) -> Option<u32> {
    let mut searcher = Searcher::new(puzzle).method(method);
    Some(searcher.route(Code(code.into())).unwrap()?.moves().len() as u32)
}

pub fn all() -> Vec<Row> {
    let mut report = Report::default();
    let scatter = |count| scattered(lock(4, 10), count, 1);
    for (kind, puzzle) in
        [("500 dead ends", scatter(500)), ("3,000 dead ends", scatter(3000)), ("a maze", maze(1))]
    {
        let dead = peers::dead_flags(&puzzle);
        let questions = questions(&puzzle);
        let next = |&code: &u32| successors(code, &dead);
        let turns = |path: Vec<u32>| path.len() as u32 - 1;
        let peer = |method, target| match method {
            Method::Bfs => bfs(&0, next, |&code| code == target).map(turns),
            Method::Bidirectional => bfs_bidirectional(&0, &target, next, next).map(turns),
            _ => peers::astar(&dead, target),
        };
        for (method, peer_name) in [
            (Method::Bfs, "`pathfinding` BFS"),
            (Method::Bidirectional, "`pathfinding` bidirectional"),
            (Method::AStar, "`pathfinding` A*"),
            (Method::Auto, "`pathfinding` A*"),
        ] {
            let works = [
                checked(&questions, |code| route(&puzzle, method, code)),
                checked(&questions, |code| peer(method, code)),
            ];
            report.compare(&format!("`{method}`, classic lock, {kind}"), peer_name, TARGETS, works);
        }
        let words = peers::dead_words(&puzzle);
        let works = [
            checked(&questions, |code| route(&puzzle, Method::Auto, code)),
            checked(&questions, |code| peers::textbook(&words, code)),
        ];
        report.compare(&format!("`auto`, classic lock, {kind}"), "textbook", TARGETS, works);
    }
    hashed(&mut report);
    report.finish()
}

/// On eight wheels A* keeps its marks in a hash map, as pathfinding always does.
fn hashed(report: &mut Report) {
    let puzzle = scattered(lock(8, 10), 5_000_000, 1);
    let dead = peers::dead_flags(&puzzle);
    let questions = questions(&puzzle);
    let next = |&code: &u32| Shape::<8, 10>::live::<16>(code, &dead).map(|next| (next, 1));
    let peer = |target| {
        Some(
            astar(
                &0,
                next,
                |&code| Shape::<8, 10>::distance(code, target),
                |&code| code == target,
            )?
            .1,
        )
    };
    let works =
        [checked(&questions, |code| route(&puzzle, Method::Auto, code)), checked(&questions, peer)];
    report.compare("`auto`, 8 wheels, 5% dead ends", "`pathfinding` A*", TARGETS, works);
}
