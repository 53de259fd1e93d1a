//! What lockbase is measured against. The lock's shape is a compile-time constant in all of
//! them. lockbase has such constants only in its BFS, for three wrapping wheels of ten.

use std::collections::{HashSet, VecDeque};
use std::hint::select_unpredictable as pick;

use lockbase::{Puzzle, Table};

pub fn deadends(puzzle: &Puzzle) -> Vec<u32> {
    puzzle.get_deadends().map(|code| code.0 as u32).collect()
}

pub fn dead_flags(puzzle: &Puzzle) -> Vec<bool> {
    let mut dead = vec![false; puzzle.lock().codes() as usize];
    for code in puzzle.get_deadends() {
        dead[code.0 as usize] = true;
    }
    dead
}

pub fn dead_words(puzzle: &Puzzle) -> HashSet<String> {
    puzzle.get_deadends().map(|code| puzzle.lock().format(code).to_string()).collect()
}

/// A lock of `WHEELS` wheels with `SIZE` positions.
pub struct Shape<const WHEELS: u32, const SIZE: u32, const WRAP: bool = true>;

pub type Classic = Shape<4, 10>;

/// A cell of the queue's table: the narrowest that the puzzle's answers fit.
pub trait Cell: Copy + Eq + From<u8> + Into<u32> + std::ops::Add<Output = Self> {
    const UNSEEN: Self;
    const DEAD: Self;
}

impl Cell for u8 {
    const UNSEEN: u8 = u8::MAX - 1;
    const DEAD: u8 = u8::MAX;
}

impl Cell for u16 {
    const UNSEEN: u16 = u16::MAX - 1;
    const DEAD: u16 = u16::MAX;
}

impl<const WHEELS: u32, const SIZE: u32, const WRAP: bool> Shape<WHEELS, SIZE, WRAP> {
    /// At the end of a wheel that does not wrap, the neighbour is the code itself.
    #[inline(always)]
    pub fn neighbours(code: u32, mut visit: impl FnMut(u32)) {
        let mut rest = code;
        let mut stride = 1;
        for _ in 0..WHEELS {
            let digit = rest % SIZE;
            let span = if WRAP { stride * (SIZE - 1) } else { 0 };
            visit(pick(digit == SIZE - 1, code.wrapping_sub(span), code + stride));
            if SIZE > 2 || !WRAP {
                visit(pick(digit == 0, code + span, code.wrapping_sub(stride)));
            }
            rest /= SIZE;
            stride *= SIZE;
        }
    }

    /// The live neighbours, of which there are at most `N`, with no allocation.
    pub fn live<const N: usize>(code: u32, dead: &[bool]) -> impl Iterator<Item = u32> {
        let mut all = [0; N];
        let mut count = 0;
        Self::neighbours(code, |next| {
            all[count] = next;
            count += 1;
        });
        all.into_iter().filter(|&next| !dead[next as usize])
    }

    /// The turns between two codes of a wrapping lock with no dead ends.
    pub fn distance(a: u32, b: u32) -> u32 {
        let apart = |stride: u32| (a / stride % SIZE).abs_diff(b / stride % SIZE);
        (0..WHEELS).map(|wheel| apart(SIZE.pow(wheel))).map(|apart| apart.min(SIZE - apart)).sum()
    }

    /// The tuned BFS, with one array for the table and one for the queue. Whether it pays to do
    /// without the branch depends on the puzzle, so both are measured and the faster counts.
    pub fn queue_bfs<C: Cell, const BRANCHLESS: bool>(deadends: &[u32]) -> Vec<C> {
        let codes = SIZE.pow(WHEELS) as usize;
        let mut cells = vec![C::UNSEEN; codes];
        let mut queue = vec![0u32; codes + 1];
        for &code in deadends {
            cells[code as usize] = C::DEAD;
        }
        cells[0] = 0.into();
        let mut head = 0;
        let mut tail = 1;
        while head < tail {
            let code = queue[head];
            let turns = cells[code as usize] + 1.into();
            head += 1;
            Self::neighbours(code, |next| {
                let cell = &mut cells[next as usize];
                let is_new = *cell == C::UNSEEN;
                if BRANCHLESS || is_new {
                    *cell = pick(is_new, turns, *cell);
                    queue[tail] = next;
                    tail += usize::from(is_new);
                }
            });
        }
        cells
    }
}

pub fn assert_same<C: Cell>(table: &Table<'_>, cells: &[C]) {
    let turns = |&cell: &C| (cell != C::UNSEEN && cell != C::DEAD).then(|| cell.into());
    assert!(table.answers().unwrap().map(|(_, turns)| turns).eq(cells.iter().map(turns)));
}

/// The live neighbours on the classic lock, with no allocation.
pub fn successors(code: u32, dead: &[bool]) -> impl Iterator<Item = u32> + use<'_> {
    Classic::live::<8>(code, dead)
}

/// The `pathfinding` crate's A* on the classic lock.
pub fn astar(dead: &[bool], target: u32) -> Option<u32> {
    let next = |&code: &u32| successors(code, dead).map(|next| (next, 1));
    let found = pathfinding::prelude::astar(
        &0,
        next,
        |&code| Classic::distance(code, target),
        |&code| code == target,
    );
    found.map(|(_, turns)| turns)
}

/// The usual published solution: strings in a hash set.
pub fn textbook(deadends: &HashSet<String>, target: u32) -> Option<u32> {
    let target = format!("{target:04}");
    let mut seen = HashSet::from(["0000".to_owned()]);
    let mut queue = VecDeque::from([("0000".to_owned(), 0)]);
    while let Some((code, turns)) = queue.pop_front() {
        if code == target {
            return Some(turns);
        }
        for (wheel, step) in (0..4).flat_map(|wheel| [(wheel, 1), (wheel, 9)]) {
            let mut next = code.clone().into_bytes();
            next[wheel] = b'0' + (next[wheel] - b'0' + step) % 10;
            let next = String::from_utf8(next).unwrap();
            if !deadends.contains(&next) && !seen.contains(&next) {
                seen.insert(next.clone());
                queue.push_back((next, turns + 1));
            }
        }
    }
    None
}
