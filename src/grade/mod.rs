//! Judges an attempt at a level, turn by turn.

mod words;

use std::fmt;

use crate::error::Quoted;
use crate::lock::Cursor;
use crate::prose::grouped;
use crate::{Answer, Code, Move, Result, Table};
use words::Turn;

/// A few bytes of text, as in `4+ x999999999`, can ask for any number of turns. So its counts may add
/// up to no more than this.
const MOST_COUNTED: u64 = 1_000_000;

/// A part of an attempt. A [`Move`], a [`Code`] and a `&str` each convert into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Played<'a> {
    /// One turn, by its move.
    Move(Move),
    /// One turn, by the code that it shows. An attempt may begin with the start itself.
    Code(Code),
    /// Any number of turns, as moves such as `4- x2, 3+` or as codes such as `0009 0008`.
    Text(&'a str),
}

impl From<Move> for Played<'_> {
    fn from(play: Move) -> Self {
        Self::Move(play)
    }
}

impl From<Code> for Played<'_> {
    fn from(code: Code) -> Self {
        Self::Code(code)
    }
}

impl<'a> From<&'a str> for Played<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

/// How an attempt ended. It shows as `optimal`, `longer`, `unfinished`, `illegal` or `dead-end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// On a goal, in the fewest turns.
    Optimal,
    /// On a goal, in more turns than it needed.
    Longer,
    /// Anywhere else, with every turn allowed.
    Unfinished,
    /// At a turn that the lock does not have, or that would push a wheel past its end.
    Illegal,
    /// At a turn that would show a dead end, or at a start that is one.
    DeadEnd,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::DeadEnd => "dead-end",
        })
    }
}

/// What [`Table::grade`] says of an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// How it ended.
    pub verdict: Verdict,
    /// How many turns were played. A turn that is not allowed ends the attempt, and is not counted.
    pub turns: u32,
    /// The first turn, counted from 0, that led no nearer to a goal or was not allowed.
    pub mistake: Option<u32>,
    /// What was not allowed, in words, if that is what ended it.
    pub reason: Option<String>,
}

/// Why a turn cannot be played.
struct Foul {
    verdict: Verdict,
    reason: String,
}

impl Foul {
    fn illegal(reason: String) -> Self {
        Self { verdict: Verdict::Illegal, reason }
    }

    fn ends(self, so_far: Grade) -> Grade {
        Grade { verdict: self.verdict, reason: Some(self.reason), ..so_far }
    }
}

/// [`Table::grade`].
pub(crate) fn judge<'t>(
    table: &Table<'_>,
    start: Code,
    attempt: impl Iterator<Item = Played<'t>>,
) -> Result<Grade> {
    ensure!(
        table.setup.has_goals(),
        Unsupported,
        "this table has no goal to judge an attempt by; generate it with one"
    );
    table.lock().check(start)?;
    let mut runs = words::read(table.lock(), attempt);
    if runs.first().is_some_and(|run| run.turn == Turn::To(start)) {
        runs.remove(0);
    }

    let mut grade = Grade { verdict: Verdict::Unfinished, turns: 0, mistake: None, reason: None };
    let mut left = match turns_if_live(table, start) {
        Ok(left) => left,
        Err(foul) => return Ok(foul.ends(grade)),
    };
    let mut cursor = Cursor::new(table.lock(), start.0);
    for run in runs {
        for _ in 0..run.times {
            table.limits.poll()?;
            let now_left = match take_turn(table, &mut cursor, run.turn) {
                Ok(now_left) => now_left,
                Err(foul) => {
                    grade.mistake.get_or_insert(grade.turns);
                    return Ok(foul.ends(grade));
                }
            };
            let is_nearer = matches!((left, now_left), (Some(was), Some(is)) if is < was);
            if !is_nearer {
                grade.mistake.get_or_insert(grade.turns);
            }
            left = now_left;
            grade.turns += 1;
        }
    }
    if left == Some(0) {
        grade.verdict = if grade.mistake.is_none() { Verdict::Optimal } else { Verdict::Longer };
    }
    Ok(grade)
}

/// Moves the cursor, and gives the turns that are left from there.
fn take_turn(
    table: &Table<'_>,
    cursor: &mut Cursor<'_>,
    turn: Turn<'_>,
) -> Result<Option<u32>, Foul> {
    let lock = table.lock();
    let from = lock.format(Code(cursor.code));
    let play = match turn {
        Turn::By(play) if lock.has(play) => play,
        Turn::By(_) => return Err(Foul::illegal("the move is not one of this lock's".into())),
        Turn::To(to) => {
            lock.check(to).map_err(|outside| Foul::illegal(outside.message().into()))?;
            let play = lock.moves().find(|&play| cursor.peek(play) == Some(to.0));
            let to = lock.format(to);
            play.ok_or_else(|| Foul::illegal(format!("no move leads from {from} to {to}")))?
        }
        Turn::Unknown(word) => {
            let word = Quoted(word);
            return Err(Foul::illegal(format!("{word} is not a move or a code of this lock")));
        }
        Turn::TooMany => {
            let most = grouped(MOST_COUNTED);
            return Err(Foul::illegal(format!("the counts add up to more than {most} turns")));
        }
    };
    let Some(to) = cursor.peek(play) else {
        let name = lock.move_name(play);
        return Err(Foul::illegal(format!("from {from}, {name} pushes a wheel past its end")));
    };
    cursor.advance(play, to);
    turns_if_live(table, Code(to))
}

fn turns_if_live(table: &Table<'_>, code: Code) -> Result<Option<u32>, Foul> {
    match table.answer(code) {
        Answer::DeadEnd => {
            let reason = format!("{} is a dead end", table.lock().format(code));
            Err(Foul { verdict: Verdict::DeadEnd, reason })
        }
        answer => Ok(answer.turns()),
    }
}
