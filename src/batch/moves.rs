//! Plays moves on many codes.

use std::hint::select_unpredictable;

use super::read::{Argument, Codes, Nulls, Value};
use super::{ArrayColumn, ResultShape, paired_rows};
use crate::error::Quoted;
use crate::limits::Claim;
use crate::lock::{Cursor, Neighbours, Unrolled};
use crate::{Limits, Lock, Move, Result};

/// Stands for the code after a move that would push a wheel past its end. As a signed number it is
/// -1.
const BLOCKED: u64 = u64::MAX;

/// The code that each move leads to from its row's code, or `u64::MAX` if it would push a wheel past
/// its end. Dead ends play no part.
pub fn play<C: ArrayColumn>(
    lock: Lock<'_>,
    codes: &C,
    moves: &C,
    limits: &Limits,
) -> Result<Vec<u64>> {
    let rows = paired_rows(codes, moves)?;
    let player = Player::new(lock, rows as u64, limits);
    let one_pass = OnePassPlay::if_repaid(&player, rows, limits);
    let codes = Codes::new(lock, codes, Nulls::Refused);
    let moves = Argument { name: "moves", column: moves, nulls: Nulls::Refused };
    let begin = || Ok((Vec::new(), Vec::new(), MoveNames::new(lock)));
    ResultShape::column(rows).fill(limits, begin, |(block, numbers, names), first, out| {
        if let Some(one_pass) = &one_pass
            && let Some(indexes) = codes.indexes_in_place(first, out.len())
            && let Some(numbers) = moves.column.in_place(first, out.len())
            && one_pass.play(indexes, numbers, out)
        {
            return Ok(());
        }
        let block = codes.block(first, out.len(), block)?;
        numbers.resize(out.len(), 0);
        moves.skim(first, numbers, player.moves.len() as u64, |name| names.known(name));
        moves.settle(first, numbers, &mut |_, value| names.number_of(value))?;
        player.play(block, MoveChoice::Each(numbers), out);
        Ok(())
    })
}

/// Many integers in place on a small lock, with one load for each.
struct OnePassPlay {
    /// Where each move leads from each code, or -1.
    following: Vec<i32>,
    codes: u64,
    moves: u64,
}

impl OnePassPlay {
    /// A list this long stays in the processor's second cache.
    const LONGEST: usize = 1 << 17;
    /// It is made if there are this many rows for each of its items.
    const ROWS_PER_ITEM: usize = 8;

    fn if_repaid(player: &Player<'_>, rows: usize, limits: &Limits) -> Option<Self> {
        let codes = player.lock.codes();
        let moves = player.moves.len() as u64;
        let room = limits.buffer(Self::LONGEST * size_of::<u64>()) / size_of::<u64>();
        let length = codes.saturating_mul(moves);
        if length > room.min(rows / Self::ROWS_PER_ITEM) as u64 {
            return None;
        }
        let mut following = vec![0; length as usize];
        player.play(&Vec::from_iter(0..codes), MoveChoice::All, &mut following);
        Some(Self { following: following.iter().map(|&to| to as i32).collect(), codes, moves })
    }

    /// Gives `false` if a code or a move is not the lock's.
    fn play(&self, indexes: &[u64], numbers: &[u64], out: &mut [u64]) -> bool {
        let following = &self.following[..];
        for ((&index, &number), out) in indexes.iter().zip(numbers).zip(out) {
            if index >= self.codes || number >= self.moves {
                return false;
            }
            *out = i64::from(following[(index * self.moves + number) as usize]) as u64;
        }
        true
    }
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

/// Which moves to play from some codes.
#[derive(Clone, Copy)]
pub(super) enum MoveChoice<'a> {
    /// The number of one move for each code.
    Each(&'a [u64]),
    /// Every move from every code.
    All,
}

/// Plays a lock's moves, with tables for that if they are repaid.
pub(super) struct Player<'a> {
    lock: Lock<'a>,
    moves: Vec<Move>,
    neighbours: Option<Neighbours>,
    /// Where each move is in those tables.
    columns: Vec<usize>,
    _claim: Claim,
}

impl<'a> Player<'a> {
    /// A player for so many `turns` in all.
    pub fn new(lock: Lock<'a>, turns: u64, limits: &Limits) -> Self {
        let mut claim = limits.empty_claim();
        let neighbours = Neighbours::if_repaid(lock, turns, &mut claim);
        let moves: Vec<Move> = lock.moves().collect();
        let columns = moves.iter().map(|play| play.column()).collect();
        Self { lock, moves, neighbours, columns, _claim: claim }
    }

    /// Fills `out` with the codes that the moves lead to, in the order of `codes`.
    pub fn play(&self, codes: &[u64], choice: MoveChoice<'_>, out: &mut [u64]) {
        let Some(neighbours) = &self.neighbours else {
            return self.play_plainly(codes, choice, out);
        };
        match neighbours.part_count() {
            ..=2 => self.play_by_parts(&neighbours.unrolled::<2>(), codes, choice, out),
            3..=4 => self.play_by_parts(&neighbours.unrolled::<4>(), codes, choice, out),
            5..=8 => self.play_by_parts(&neighbours.unrolled::<8>(), codes, choice, out),
            _ => self.play_by_parts(&neighbours.unrolled::<16>(), codes, choice, out),
        }
    }

    fn play_plainly(&self, codes: &[u64], choice: MoveChoice<'_>, out: &mut [u64]) {
        let mut out = out.iter_mut();
        for (row, &code) in codes.iter().enumerate() {
            let cursor = Cursor::new(self.lock, code);
            let moves = match choice {
                MoveChoice::Each(numbers) => &self.moves[numbers[row] as usize..][..1],
                MoveChoice::All => &self.moves,
            };
            for (&play, out) in moves.iter().zip(&mut out) {
                *out = cursor.peek(play).unwrap_or(BLOCKED);
            }
        }
    }

    #[inline(never)]
    fn play_by_parts<const P: usize>(
        &self,
        neighbours: &Unrolled<'_, P>,
        codes: &[u64],
        choice: MoveChoice<'_>,
        out: &mut [u64],
    ) {
        let columns = &self.columns[..];
        let or_blocked = |to| select_unpredictable(to < Neighbours::MOST_CODES, to, BLOCKED);
        match choice {
            MoveChoice::Each(numbers) => {
                for ((&code, &number), out) in codes.iter().zip(numbers).zip(out) {
                    *out = or_blocked(neighbours.one(code, columns[number as usize]));
                }
            }
            MoveChoice::All => {
                for (&code, out) in codes.iter().zip(out.chunks_exact_mut(columns.len())) {
                    let rows = neighbours.rows(code);
                    for (&column, out) in columns.iter().zip(out) {
                        *out = or_blocked(rows.by(column));
                    }
                }
            }
        }
    }
}
