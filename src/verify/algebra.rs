//! Proves that a stored algebra is correct. It only multiplies and compares, and derives nothing.
//!
//! Call a list of wheel steps and counts *true* if playing those counts turns the wheels by those
//! steps. A query finds all of a code's solutions, and nothing else, if:
//!
//! 1. the columns are just the lock's moves, with the right directions and periods;
//! 2. every row and loop is true, and they form a triangle, with only zeros above a pivot of 1;
//! 3. every true list is a sum of them. It is enough to test those that all the others are sums of:
//!    one play of a move, a whole round of a wheel, and a whole period of a move.

use crate::closed_form::Algebra;
use crate::{Lock, Move};

#[derive(PartialEq, Eq)]
pub(super) enum Proved {
    /// The closed form is each code's answer, if there are no dead ends.
    Exact,
    /// A non-wrapping wheel may make a route longer.
    Bound,
}

/// What is wrong, for a message.
type Complaint = &'static str;

pub(super) fn prove(lock: Lock<'_>, algebra: &Algebra<'_>) -> Result<Proved, Complaint> {
    let turns = prove_columns(lock, algebra)?;
    let wheels = (0..lock.width()).map(|wheel| modulus(lock, wheel));
    let periods = (0..turns.len()).map(|number| algebra.column(number).period.into());
    let moduli: Vec<i128> = wheels.chain(periods).collect();
    let triangle = Triangle { rows: read_triangle(algebra, lock.width(), &moduli)?, moduli };

    for row in triangle.rows.iter().flatten() {
        let (steps, counts) = row.split_at(lock.width());
        for (wheel, &step) in steps.iter().enumerate() {
            let played: i128 =
                counts.iter().zip(&turns).map(|(count, turn)| count * turn[wheel]).sum();
            require(
                rest(played - step, triangle.moduli[wheel]) == 0,
                "a row is not what its moves do",
            )?;
        }
    }
    for (place, &modulus) in triangle.moduli.iter().enumerate() {
        let mut list = vec![0; triangle.moduli.len()];
        list[place] = modulus;
        require(triangle.has_sum(list.clone()), "the rows leave out a whole round")?;
        if let Some(number) = place.checked_sub(lock.width()) {
            list[..lock.width()].copy_from_slice(&turns[number]);
            list[place] = 1;
            require(triangle.has_sum(list), "the rows leave out a move")?;
        }
    }
    require(algebra.is_safe_from_overflow(lock), "its numbers are too large")?;

    let is_shared = |wheel: usize| turns.iter().filter(|turn| turn[wheel] != 0).count() > 1;
    let may_block = (0..lock.width()).any(|wheel| !lock.wraps(wheel) && is_shared(wheel));
    Ok(if may_block { Proved::Bound } else { Proved::Exact })
}

/// Gives how far each column turns each wheel.
fn prove_columns(lock: Lock<'_>, algebra: &Algebra<'_>) -> Result<Vec<Vec<i128>>, Complaint> {
    let turn = |play: Move| -> Vec<i128> {
        let steps = |wheel| rest(lock.offset(play, wheel).into(), modulus(lock, wheel));
        (0..lock.width()).map(steps).collect()
    };
    let can_be_played = |turn: &Vec<i128>| {
        let fits = turn.iter().zip(lock.tops).all(|(steps, &top)| steps.abs() <= top.into());
        fits && turn.iter().any(|&steps| steps != 0)
    };
    let mut unclaimed: Vec<Vec<i128>> = lock.moves().map(turn).filter(can_be_played).collect();
    let mut turns = Vec::new();
    for number in 0..algebra.column_count() {
        let column = algebra.column(number);
        let forward = turn(column.play);
        let backward = turn(column.play.opposite());
        require(unclaimed.contains(&forward), "a column is not a move of its own")?;
        require(
            unclaimed.contains(&backward) == column.is_reversible,
            "a move has the wrong directions",
        )?;
        unclaimed.retain(|turn| *turn != forward && *turn != backward);

        // A multiple of the least period would do too, as the loops must then make up for it.
        let period = i128::from(column.period);
        let comes_round = |wheel: usize| rest(period * forward[wheel], modulus(lock, wheel)) == 0;
        require((0..lock.width()).all(comes_round), "a move has the wrong period")?;
        turns.push(forward);
    }
    require(unclaimed.is_empty(), "a move has no column")?;
    Ok(turns)
}

/// For each place, the row that begins there, if any does.
fn read_triangle(
    algebra: &Algebra<'_>,
    wheels: usize,
    moduli: &[i128],
) -> Result<Vec<Option<Vec<i128>>>, Complaint> {
    let read =
        |row| -> Vec<i128> { (0..moduli.len()).map(|at| algebra.entry(row, at).into()).collect() };
    let beginning = |row: &[i128]| row.iter().position(|&entry| entry != 0);
    let mut rows = vec![None; moduli.len()];
    for (wheel, slot) in rows[..wheels].iter_mut().enumerate() {
        let row = read(wheel);
        if let Some(place) = beginning(&row) {
            require(place == wheel && row[place] > 0, "the rows are not a triangle")?;
            let is_alone =
                row[place] > 1 || (0..wheel).all(|above| algebra.entry(above, wheel) == 0);
            require(is_alone, "a pivot of 1 has a number above it")?;
            *slot = Some(row);
        }
    }
    let mut earliest = wheels;
    for number in 0..algebra.loop_count() {
        let row = read(wheels + number);
        let place = beginning(&row).filter(|&place| place >= earliest);
        let place = place.ok_or("the loops are not a triangle")?;
        let is_wrapped =
            row.iter().zip(moduli).all(|(&entry, &modulus)| (0..modulus.max(1)).contains(&entry));
        let goes_round = row[place] * i128::from(algebra.repeats(number)) == moduli[place];
        require(is_wrapped && goes_round, "a loop does not fit the periods")?;
        rows[place] = Some(row);
        earliest = place + 1;
    }
    // Where no loop begins, a query takes a whole period as the row.
    for place in (wheels..moduli.len()).filter(|&place| moduli[place] > 0) {
        rows[place].get_or_insert_with(|| {
            (0..moduli.len()).map(|at| if at == place { moduli[place] } else { 0 }).collect()
        });
    }
    Ok(rows)
}

struct Triangle {
    rows: Vec<Option<Vec<i128>>>,
    /// The size of each wheel that wraps, and then the period of each column. Otherwise 0.
    moduli: Vec<i128>,
}

impl Triangle {
    /// Whether a list is a sum of rows. It drops whole rounds and periods at the later places to
    /// keep the numbers small, which is sound as each of those is tested to be a sum too.
    fn has_sum(&self, mut list: Vec<i128>) -> bool {
        for place in 0..list.len() {
            if list[place] == 0 {
                continue;
            }
            let Some(row) = &self.rows[place] else { return false };
            if list[place] % row[place] != 0 {
                return false;
            }
            let times = list[place] / row[place];
            for at in (place + 1..list.len()).filter(|&at| row[at] != 0) {
                let less = times.checked_mul(row[at]).and_then(|part| list[at].checked_sub(part));
                let Some(less) = less else { return false };
                list[at] = rest(less, self.moduli[at]);
            }
        }
        true
    }
}

fn modulus(lock: Lock<'_>, wheel: usize) -> i128 {
    if lock.wraps(wheel) { lock.size(wheel) as i128 } else { 0 }
}

/// A number modulo another, or as it is for a modulus of 0.
fn rest(number: i128, modulus: i128) -> i128 {
    number.checked_rem_euclid(modulus).unwrap_or(number)
}

fn require(holds: bool, flaw: Complaint) -> Result<(), Complaint> {
    if holds { Ok(()) } else { Err(flaw) }
}
