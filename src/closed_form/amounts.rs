//! Finds the moves that can be played by any amount in one turn.
//!
//! `any_amount` lists each amount as a move, so a wheel of ten has five moves. Treating them as
//! separate unknowns would give thousands of solutions for that wheel alone. Merged into one column
//! they have one solution, which takes one turn unless its count is 0.

use rustc_hash::FxHashSet;

use super::derive::useful_moves;
use crate::{Lock, Move};

/// What a move does to each wheel.
type Effect = Vec<i32>;

#[derive(Default)]
pub(super) struct Amounts {
    /// Every amount of each of these is a move of the lock, and no two of them share an amount.
    pub moves: Vec<Move>,
    effects: FxHashSet<Effect>,
}

impl Amounts {
    pub fn of(lock: Lock<'_>) -> Self {
        let mut found = Self::default();
        let all: FxHashSet<Effect> = lock.moves().filter_map(|play| lock.effect(play, 1)).collect();
        for play in useful_moves(lock) {
            let Some(effects) = every_amount(lock, play, &all) else { continue };
            let once = [1, -1].map(|amount| lock.effect(play, amount));
            let has_others =
                effects.iter().any(|effect| !once.iter().flatten().any(|own| own == effect));
            if has_others && effects.is_disjoint(&found.effects) {
                found.effects.extend(effects);
                found.moves.push(play);
            }
        }
        found
    }

    /// Whether a move, and its other direction if it has one, are amounts of [`moves`](Self::moves).
    pub fn has(&self, lock: Lock<'_>, play: Move) -> bool {
        let mut ways = [play, play.opposite()].into_iter().filter(|&way| lock.has(way));
        ways.all(|way| lock.effect(way, 1).is_some_and(|effect| self.effects.contains(&effect)))
    }
}

/// The effects of all the amounts of a move, and of its opposite if the lock has that. Returns `None`
/// unless they are among those of `all` the lock's moves.
fn every_amount(lock: Lock<'_>, play: Move, all: &FxHashSet<Effect>) -> Option<FxHashSet<Effect>> {
    let signs: &[i32] = if all.contains(&lock.effect(play, -1)?) { &[1, -1] } else { &[1] };
    let mut effects = FxHashSet::default();
    for sign in signs {
        let amounts = (1..).map_while(|amount| lock.effect(play, sign * amount));
        for effect in amounts.take_while(|effect| effect.iter().any(|&offset| offset != 0)) {
            effects.insert(all.get(&effect)?.clone());
        }
    }
    Some(effects)
}
