//! Builds the equations of a lock of any size, in echelon form.

use super::columns::Columns;
use super::derive::NoClosedForm;
use super::echelon::Echelon;

pub(crate) struct System {
    pub columns: Columns,
    /// A row has a place for each wheel, and then for each column's count.
    pub(super) echelon: Echelon,
    /// The place at which each loop begins, and how many of its multiples give different solutions.
    pub(super) loops: Vec<(usize, u32)>,
}

impl System {
    pub(super) fn new(columns: Columns) -> Result<Self, NoClosedForm> {
        let Columns { list, effects, .. } = &columns;
        let wheels = effects.tops.len();
        let moduli = (0..wheels).map(|wheel| effects.modulus(wheel));
        let periods = list.iter().map(|column| column.period.into());
        let mut echelon = Echelon::new(moduli.chain(periods).collect());
        // From the last move up, the rows of a grid need only a few subtractions each, as in the
        // method of "chasing the lights". Counts with no period come last, so that they stay small.
        let (with_period, without): (Vec<_>, Vec<_>) =
            (0..list.len()).rev().partition(|&number| list[number].period > 0);
        for number in with_period.into_iter().chain(without) {
            let turn = effects.offsets(number).iter().map(|&(wheel, by)| (wheel.into(), by.into()));
            echelon.add(turn.chain([(wheels + number, 1)]))?;
        }

        // A row that begins among the counts turns no wheel. Unless it is just a period, it is a loop.
        let mut loops = Vec::new();
        for (place, column) in (wheels..).zip(list) {
            let pivot = echelon.pivot(place);
            if pivot == i64::from(column.period) {
                continue;
            }
            if column.period == 0 {
                return Err(NoClosedForm::DependentMoves);
            }
            loops.push((place, column.period / pivot as u32));
        }
        Ok(Self { columns, echelon, loops })
    }

    /// How many solutions there are between two codes, if there is any.
    pub fn solutions(&self) -> u64 {
        self.loops.iter().fold(1, |all, &(_, repeats)| all.saturating_mul(repeats.into()))
    }
}
