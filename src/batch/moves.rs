//! Plays moves on many codes.

use std::slice;

use super::read::{Argument, Codes, Nulls, Value};
use super::{Column, Grid, paired_rows};
use crate::error::Quoted;
use crate::limits::Claim;
use crate::lock::{Cursor, Neighbours};
use crate::{Limits, Lock, Move, Result};

/// Stands for the code after a move that would push a wheel past its end. As a signed number it is
/// -1.
const BLOCKED: u64 = u64::MAX;

/// The code that each move leads to from its row's code, or `u64::MAX` if it would push a wheel past
/// its end. Dead ends play no part.
pub fn play<C: Column>(lock: Lock<'_>, codes: &C, moves: &C, limits: &Limits) -> Result<Vec<u64>> {
    let rows = paired_rows(codes, moves)?;
    let codes = Codes::new(lock, codes, Nulls::Refused);
    let moves = Argument { name: "moves", column: moves, nulls: Nulls::Refused };
    let player = Player::new(lock, rows as u64, limits);
    let begin = || Ok((Vec::new(), Vec::new(), MoveNames::new(lock)));
    Grid::column(rows).fill(limits, begin, |(block, numbers, names), first, out| {
        let block = codes.block(first, out.len(), block)?;
        numbers.resize(out.len(), 0);
        moves.skim(first, numbers, player.moves.len() as u64, |name| names.known(name));
        moves.settle(first, numbers, &mut |_, value| names.number_of(value))?;
        player.play(block, |row| slice::from_ref(&player.moves[numbers[row] as usize]), out);
        Ok(())
    })
}

/// The names of a lock's moves. They are listed when the first is needed.
struct MoveNames<'a> {
    lock: Lock<'a>,
    names: Vec<String>,
}

impl<'a> MoveNames<'a> {
    fn new(lock: Lock<'a>) -> Self {
        Self { lock, names: Vec::new() }
    }

    fn known(&self, name: &[u8]) -> Option<u64> {
        self.names.iter().position(|known| known.as_bytes() == name).map(|number| number as u64)
    }

    /// The number of a move that was not known.
    fn number_of(&mut self, value: Value<'_>) -> Result<u64> {
        let lock = self.lock;
        match value {
            Value::Integer(number) => {
                let last = lock.moves().count() - 1;
                Err(error!(Invalid, "the lock has moves 0 to {last}, and not {number}"))
            }
            Value::Text(name) => {
                if self.names.is_empty() {
                    self.names.extend(lock.moves().map(|play| lock.move_name(play).to_string()));
                }
                let number = self.known(name.as_bytes());
                number.ok_or_else(|| error!(Invalid, "the lock has no move named {}", Quoted(name)))
            }
        }
    }
}

/// Plays a lock's moves, with tables for that if they are repaid.
pub(super) struct Player<'a> {
    lock: Lock<'a>,
    pub moves: Vec<Move>,
    neighbours: Option<Neighbours>,
    _claim: Claim,
}

impl<'a> Player<'a> {
    /// A player for so many `turns` in all.
    pub fn new(lock: Lock<'a>, turns: u64, limits: &Limits) -> Self {
        let mut claim = limits.empty_claim();
        let neighbours = Neighbours::if_repaid(lock, turns, &mut claim);
        Self { lock, moves: lock.moves().collect(), neighbours, _claim: claim }
    }

    /// Plays the `moves` of each row, each from that row's code. `out` gets the codes that they
    /// lead to, end to end.
    #[inline(always)]
    pub fn play<'m>(&self, codes: &[u64], moves: impl Fn(usize) -> &'m [Move], out: &mut [u64]) {
        let Some(neighbours) = &self.neighbours else {
            let mut out = out.iter_mut();
            for (row, &code) in codes.iter().enumerate() {
                let cursor = Cursor::new(self.lock, code);
                for (&play, out) in moves(row).iter().zip(&mut out) {
                    *out = cursor.peek(play).unwrap_or(BLOCKED);
                }
            }
            return;
        };
        match neighbours.part_count() {
            ..=2 => play_by_parts::<2>(neighbours, codes, moves, out),
            3..=4 => play_by_parts::<4>(neighbours, codes, moves, out),
            5..=8 => play_by_parts::<8>(neighbours, codes, moves, out),
            _ => play_by_parts::<16>(neighbours, codes, moves, out),
        }
    }
}

#[inline(always)]
fn play_by_parts<'m, const P: usize>(
    neighbours: &Neighbours,
    codes: &[u64],
    moves: impl Fn(usize) -> &'m [Move],
    mut out: &mut [u64],
) {
    let neighbours = neighbours.unrolled::<P>();
    for (row, &code) in codes.iter().enumerate() {
        let rows = neighbours.rows(code);
        let moves = moves(row);
        let out = out.split_off_mut(..moves.len()).expect("each turn has its place");
        for (&play, out) in moves.iter().zip(out) {
            let to = rows.by(play.column());
            *out = std::hint::select_unpredictable(to < Neighbours::MOST_CODES, to, BLOCKED);
        }
    }
}
