//! Grades a player's attempt at a level, turn by turn.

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

/// One part of a player's attempt, for [`Table::grade`]. A [`Move`], a [`Code`] and a `&str` each
/// convert into this type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Played<'a> {
    /// One turn, given as its move.
    Move(Move),
    /// One turn, given as the code that it leads to. An attempt may begin with the start code.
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

/// How an attempt ended. It prints as `optimal`, `longer`, `unfinished`, `illegal` or `dead-end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The attempt ended on a goal, in the fewest turns.
    Optimal,
    /// The attempt ended on a goal, in more turns than necessary.
    Longer,
    /// Every turn was legal, but the attempt did not end on a goal.
    Unfinished,
    /// A turn was not one of the lock's moves, or would have pushed a wheel past its end.
    Illegal,
    /// A turn led to a dead end, or the start is a dead end.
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

/// The result of [`Table::grade`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// How the attempt ended.
    pub verdict: Verdict,
    /// The number of legal turns played. An illegal turn ends the attempt, and is not counted.
    pub turns: u32,
    /// The first turn, counted from 0, that was illegal or did not lead nearer to a goal.
    pub mistake: Option<u32>,
    /// If an illegal turn or a dead end ended the attempt, a message that explains it.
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
        "grading needs a goal, and this table has none; generate it with a goal"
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
            return Err(Foul::illegal(format!(
                "the repeat counts add up to more than {most} turns"
            )));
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
