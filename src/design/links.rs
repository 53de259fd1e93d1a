//! Generates a random linked lock, with one move for each wheel that may also turn other wheels.
//!
//! Three wheels with three links might get these moves:
//!
//! ```text
//! move 1     1  0 -1     drags wheel 3 the other way
//! move 2     0  1  0
//! move 3     1  1  1     drags wheels 1 and 2 the same way
//! ```
//!
//! The moves are linearly *independent* over the integers, as in nearly every real lock of plates:
//! no move equals a combination of the others. Such a lock has a closed form, which makes its table
//! about a hundred times smaller. On wrapping wheels, moves can still be dependent modulo the wheel
//! size.

use crate::prose::counted;
use crate::puzzle::Random;
use crate::{Lock, LockBuf, Result};

/// On wheels of two that wrap, a step up is a step down, so two moves can be the same. That is
/// avoided for this many draws, and then allowed, since too many links leave no choice.
const DRAWS_FOR_DIFFERENT_MOVES: u32 = 100;

/// Refuses a lock that cannot be given this many links.
pub(super) fn check(lock: Lock<'_>, links: u32) -> Result<()> {
    ensure!(
        lock.has_default_moves(),
        Invalid,
        "random links create the moves, so the lock cannot already have custom moves"
    );
    let wheels = lock.width() as u64;
    let room = wheels * (wheels - 1);
    ensure!(
        u64::from(links) <= room,
        Invalid,
        "a lock of {} has room for {}, not {links}",
        counted(wheels, "wheel"),
        counted(room, "link")
    );
    Ok(())
}

/// The wheels of a lock that has passed [`check`], with random links.
pub(super) fn invent(lock: Lock<'_>, links: u32, random: &mut Random) -> Result<LockBuf> {
    // Whichever wheels are linked, some choice of the directions makes the moves independent.
    let mut draws = 0;
    loop {
        let turns = draw_turns(lock.width(), links, random);
        if !are_independent(&turns) {
            continue;
        }
        let mut invented = LockBuf::from(lock);
        for (number, turn) in (1..).zip(&turns) {
            invented = invented.add_move(&format!("{number}"), turn)?;
        }
        draws += 1;
        if draws == DRAWS_FOR_DIFFERENT_MOVES || !repeats_a_move(invented.as_lock()) {
            return Ok(invented);
        }
    }
}

fn repeats_a_move(lock: Lock<'_>) -> bool {
    lock.moves().any(|play| {
        let mut earlier = lock.moves().take_while(|other| other.rule() < play.rule());
        earlier.any(|other| lock.do_the_same(play, other))
    })
}

/// How far each move turns each wheel.
fn draw_turns(wheels: usize, links: u32, random: &mut Random) -> Vec<Vec<i32>> {
    let mut turns = vec![vec![0; wheels]; wheels];
    let mut unlinked = Vec::new();
    for (wheel, turn) in turns.iter_mut().enumerate() {
        turn[wheel] = 1;
        unlinked.extend((0..wheels).filter(|&other| other != wheel).map(|other| (wheel, other)));
    }
    for _ in 0..links {
        let (wheel, dragged) = unlinked.swap_remove(random.below(unlinked.len() as u64) as usize);
        turns[wheel][dragged] = if random.below(2) == 0 { 1 } else { -1 };
    }
    turns
}

/// Gaussian elimination. It works modulo a large prime, so that no number overflows.
fn are_independent(turns: &[Vec<i32>]) -> bool {
    const PRIME: i64 = (1 << 31) - 1;
    let widened = |turn: &Vec<i32>| turn.iter().map(|&offset| offset.into()).collect();
    let mut rows: Vec<Vec<i64>> = turns.iter().map(widened).collect();
    for wheel in 0..turns.len() {
        let Some(at) = rows.iter().position(|row| row[wheel] != 0) else { return false };
        let pivot = rows.swap_remove(at);
        for row in &mut rows {
            let factor = row[wheel];
            for (own, other) in row.iter_mut().zip(&pivot) {
                *own = (*own * pivot[wheel] - other * factor) % PRIME;
            }
        }
    }
    true
}
