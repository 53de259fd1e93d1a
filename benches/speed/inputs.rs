//! Seeded puzzles and targets.

use std::collections::HashSet;

use fastrand::Rng;
use lockbase::{Code, LockBuf, Puzzle};

pub fn lock(wheels: usize, positions: usize) -> LockBuf {
    LockBuf::new(vec![&"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[..positions]; wheels]).unwrap()
}

/// Exactly `count` dead ends, none of them the start.
pub fn scattered(lock: LockBuf, count: u64, seed: u64) -> Puzzle {
    Puzzle::new(lock).random_deadends(count, seed).unwrap()
}

pub fn five_percent(lock: LockBuf) -> Puzzle {
    let count = lock.as_lock().codes() / 20;
    scattered(lock, count, 1)
}

/// A tree of corridors on the classic lock, carved depth first.
pub fn maze(seed: u64) -> Puzzle {
    let puzzle = Puzzle::classic();
    let mut random = Rng::with_seed(seed);
    let lock = puzzle.lock();
    let around = |code| lock.moves().filter_map(move |play| lock.play(code, play));
    let mut open = HashSet::from([Code(0)]);
    let mut trail = vec![Code(0)];
    while let Some(&code) = trail.last() {
        let is_new = |&next: &Code| {
            !open.contains(&next) && around(next).filter(|c| open.contains(c)).count() == 1
        };
        match random.choice(around(code).filter(is_new).collect::<Vec<_>>()) {
            Some(next) => {
                open.insert(next);
                trail.push(next);
            }
            None => {
                trail.pop();
            }
        }
    }
    puzzle.deadend_codes((0..10_000).map(Code).filter(|code| !open.contains(code))).unwrap()
}

pub fn targets(codes: u64, count: usize) -> Vec<Code> {
    let mut random = Rng::with_seed(2);
    (0..count).map(|_| Code(random.u64(..codes))).collect()
}

/// Seven moves of seven wheels, where each drags one or two others.
pub const LINKS: [[i32; 7]; 7] = [
    [1, -1, 0, 0, 0, 0, 0],
    [0, 1, 1, 0, 0, -1, 0],
    [0, 0, 1, 0, 1, 0, 0],
    [-1, 0, 0, 1, 0, 0, 1],
    [0, 0, 0, -1, 1, 0, 0],
    [0, 0, 1, 0, 0, 1, 0],
    [0, 1, 0, 0, 0, 0, 1],
];

/// Wheels of seven with those moves.
fn linked_lock() -> LockBuf {
    (1..)
        .zip(LINKS)
        .fold(lock(7, 7), |lock, (name, turn)| lock.add_move(&format!("{name}"), &turn).unwrap())
}

pub fn linked() -> Puzzle {
    Puzzle::new(linked_lock())
}

/// The same wheels as plates, which stop at their ends and must all come to the middle.
pub fn plates() -> Puzzle {
    Puzzle::new(linked_lock().wrap(false)).goals(["3333333"]).unwrap()
}

/// Lights Out, with the first `presses` of its moves. Each flips a light and those beside it.
pub fn lights(rows: i32, columns: i32, presses: i32) -> LockBuf {
    let apart =
        |a: i32, b: i32| (a / columns - b / columns).abs() + (a % columns - b % columns).abs();
    let mut lock = lock((rows * columns) as usize, 2);
    for at in 0..presses {
        let turn: Vec<i32> =
            (0..rows * columns).map(|other| (apart(at, other) <= 1).into()).collect();
        lock = lock.add_one_way_move(&at.to_string(), &turn).unwrap();
    }
    lock
}
