//! Converts columns of codes between indexes, positions and text.

use super::read::{Argument, Codes, Nulls, UNREAD, Value};
use super::{ArrayColumn, ResultShape};
use crate::error::Quoted;
use crate::limits::zeroed;
use crate::{Limits, Lock, Result, Table};

/// The index of each code.
pub fn indexes(lock: Lock<'_>, codes: &impl ArrayColumn, limits: &Limits) -> Result<Vec<u64>> {
    let shape = ResultShape::column(codes.rows());
    let codes = Codes::new(lock, codes, Nulls::Refused);
    shape.fill(limits, || Ok(()), |(), first, out| codes.read(first, out))
}

/// Where each wheel stands: a row for each code, with an item for each wheel.
pub fn positions(lock: Lock<'_>, codes: &impl ArrayColumn, limits: &Limits) -> Result<Vec<i32>> {
    for_each_wheel(lock, codes, limits, |_, position| position.into())
}

/// Like [`positions`], but returns each wheel's label as a Unicode code point.
pub fn format(lock: Lock<'_>, codes: &impl ArrayColumn, limits: &Limits) -> Result<Vec<u32>> {
    let labels: Vec<Vec<char>> =
        lock.wheels().map(|wheel| wheel.labels().chars().collect()).collect();
    for_each_wheel(lock, codes, limits, |wheel, position| {
        labels[wheel][usize::from(position)].into()
    })
}

fn for_each_wheel<T: bytemuck::Zeroable + Send>(
    lock: Lock<'_>,
    codes: &impl ArrayColumn,
    limits: &Limits,
    item: impl Fn(usize, u8) -> T + Sync,
) -> Result<Vec<T>> {
    let width = lock.width();
    let shape = ResultShape { rows: codes.rows(), width };
    let codes = Codes::new(lock, codes, Nulls::Refused);
    shape.fill(
        limits,
        || Ok(Vec::new()),
        |block, first, out| {
            let block = codes.block(first, out.len() / width, block)?;
            for (&code, row) in block.iter().zip(out.chunks_mut(width)) {
                for (wheel, (out, &position)) in row.iter_mut().zip(&lock.digits(code)).enumerate()
                {
                    *out = item(wheel, position);
                }
            }
            Ok(())
        },
    )
}

/// The indexes of the codes whose positions stand end to end in a column.
pub fn codes_at(lock: Lock<'_>, positions: &impl ArrayColumn, limits: &Limits) -> Result<Vec<u64>> {
    let width = lock.width();
    let given = positions.rows();
    ensure!(
        given.is_multiple_of(width),
        Invalid,
        "{given} positions do not divide into codes of {width} wheels"
    );
    let positions = Argument { name: "positions", column: positions, nulls: Nulls::Refused };
    ResultShape::column(given / width).fill(
        limits,
        || Ok(Vec::new()),
        |block, first, out| {
            block.resize(out.len() * width, 0);
            positions.skim(first * width, block, UNREAD, |_| None);
            for (row, index) in block.chunks_mut(width).zip(out) {
                for (position, &top) in row.iter_mut().zip(lock.tops) {
                    if *position > top.into() {
                        *position = UNREAD;
                    } else {
                        *index = *index * (u64::from(top) + 1) + *position;
                    }
                }
            }
            positions.settle(first * width, block, &mut |at, value| {
                let wheel = at % width + 1;
                let top = lock.tops[at % width];
                Err(match value {
                    Value::Integer(position) => {
                        error!(
                            Invalid,
                            "wheel {wheel} has positions 0 to {top}, and not {position}"
                        )
                    }
                    Value::Text(text) => error!(Invalid, "{} is not a whole number", Quoted(text)),
                })
            })
        },
    )
}

/// The indexes of a table's dead ends, in ascending order.
pub fn deadends(table: &Table<'_>) -> Result<Vec<u64>> {
    let puzzle = table.to_puzzle()?;
    let count = puzzle.dead().count();
    let _claim =
        table.limits.claim(count.saturating_mul(8), format_args!("listing {count} dead ends"))?;
    let mut indexes = zeroed(count as usize)?;
    for (index, code) in indexes.iter_mut().zip(puzzle.dead().iter()) {
        *index = code;
    }
    Ok(indexes)
}
