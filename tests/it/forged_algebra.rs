//! Compact tables of locks with their own moves, with right checksums over wrong contents.

use fastrand::Rng;
use lockbase::{Code, ErrorKind, Generator, Layout, TableFile};
use proptest::prelude::*;

use crate::support::forge;
use crate::support::model::{Model, cases};

/// The algebra follows the header and the background.
const ALGEBRA: usize = 53;
const COLUMNS: usize = ALGEBRA + 3;
const ROWS_OF_TRIANGLE: usize = COLUMNS + 3 * 6 + 4;

fn compact(model: &Model) -> Vec<u8> {
    Generator::new().layout(Layout::Compact).build([model.puzzle()]).unwrap().into_inner()
}

/// The worked example of the closed form: three rows, and one loop.
fn triangle() -> Model {
    let moves = [[1, 1, 0], [0, 1, 1], [1, 0, 1]].map(|turn| (turn.to_vec(), true));
    Model {
        sizes: vec![4; 3],
        wraps: vec![true; 3],
        moves: moves.into(),
        goals: vec![0],
        ..Model::default()
    }
}

/// Where the algebra ends, by the sizes in `docs/format.md`.
fn end_of_algebra(bytes: &[u8], wheels: usize) -> usize {
    let [width, columns, loops] = [0, 1, 2].map(|at| usize::from(bytes[ALGEBRA + at]));
    COLUMNS + 6 * columns + 4 * loops + width * (wheels + loops) * (wheels + columns)
}

#[test]
fn each_kind_of_flaw_is_named() {
    for (at, value, says) in [
        (COLUMNS + 6, 0, "a column is not a move of its own"),
        (COLUMNS + 1, 0, "a move has the wrong directions"),
        (COLUMNS + 2, 2, "a move has the wrong period"),
        (ROWS_OF_TRIANGLE - 4, 4, "a loop does not fit the periods"),
        (ROWS_OF_TRIANGLE + 2, 3, "a row is not what its moves do"),
        (ROWS_OF_TRIANGLE + 1, 4, "a pivot of 1 has a number above it"),
        (ROWS_OF_TRIANGLE + 6, 1, "the rows are not a triangle"),
    ] {
        let mut bytes = compact(&triangle());
        bytes[at] = value;
        forge::reseal(&mut bytes);
        let error = TableFile::new(bytes).unwrap().verify().unwrap_err();
        assert!(error.kind() == ErrorKind::Damaged && error.message().ends_with(says), "{error}");
    }
}

#[test]
fn rows_that_are_all_true_but_leave_codes_out_are_refused() {
    // Twice the first row is true, but cannot clear a first wheel that is odd.
    let mut bytes = compact(&triangle());
    for entry in &mut bytes[ROWS_OF_TRIANGLE..][..6] {
        *entry *= 2;
    }
    forge::reseal(&mut bytes);
    let error = TableFile::new(bytes).unwrap().verify().unwrap_err();
    assert!(error.message().ends_with("the rows leave out a move"), "{error}");
}

#[test]
fn a_loop_that_is_left_out_is_refused() {
    // Without the loop's row, the seed and the slots are read from earlier on. Its 10 bytes and
    // those of its repeats are five more slots, which are made empty.
    let whole = compact(&triangle());
    let end = end_of_algebra(&whole, 3);
    let rows = &whole[ROWS_OF_TRIANGLE..end - 6];
    let mut bytes = [&whole[..ROWS_OF_TRIANGLE - 4], rows, &[0xFF; 10], &whole[end..]].concat();
    bytes[ALGEBRA + 2] = 0;
    forge::reseal(&mut bytes);
    let file = TableFile::new(bytes).unwrap();
    assert_eq!(file.table().unwrap().turns(Code(0b11_11_00)), Some(5));
    let error = file.verify().unwrap_err();
    assert!(error.message().contains("the rows leave out"), "{error}");
}

#[test]
fn a_closed_form_that_is_only_a_bound_is_not_proved_without_its_cells() {
    // Counts lead from 060 to the goal 333, but neither move of the first two wheels can begin.
    let moves = [[1, 2, 0], [2, 1, 0], [0, 0, 1]].map(|turn| (turn.to_vec(), true));
    let model = Model {
        sizes: vec![7; 3],
        wraps: vec![false; 3],
        moves: moves.into(),
        goals: vec![171],
        ..Model::default()
    };
    let mut bytes = compact(&model);
    let slots = end_of_algebra(&bytes, 3) + 4;
    let directory = forge::sections(&bytes).unwrap()[0];
    bytes[slots..directory - 7].fill(0xFF);
    forge::reseal(&mut bytes);
    let error = TableFile::new(bytes).unwrap().verify().unwrap_err();
    assert!(error.message().contains("the answer for"), "{error}");
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn forged_algebra_cannot_hurt_the_reader_and_verifies_only_if_every_answer_is_right(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut model = Model::linked(random, 60);
        model.dead.clear();
        let mut bytes = compact(&model);
        prop_assume!(bytes[ALGEBRA - 1] == 0);
        let end = end_of_algebra(&bytes, model.sizes.len());
        for _ in 0..random.usize(1..3) {
            let at = random.usize(ALGEBRA..end);
            bytes[at] = [0, 1, 0xFF, bytes[at].wrapping_add(1), random.u8(..)][random.usize(..5)];
        }
        forge::reseal(&mut bytes);
        forge::exercise(&bytes);
        let file = TableFile::new(bytes).unwrap();
        if file.verify().is_ok() {
            model.assert_table(&file.table().unwrap());
        }
    }
}
