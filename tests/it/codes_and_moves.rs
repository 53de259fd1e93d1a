//! A lock's positions, move numbers and offsets, against the model.

use fastrand::Rng;
use lockbase::{Answer, Code};
use proptest::prelude::*;

use crate::support::model::{Model, cases};

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn positions_move_numbers_and_offsets_are_those_of_the_model(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let model = Model::any(random, 500);
        let puzzle = model.puzzle();
        let code = Code(random.u64(..model.codes()));
        let lock = puzzle.lock();
        let positions: Vec<usize> = lock.positions(code).unwrap().collect();
        assert!(positions.iter().map(|&position| position as i32).eq(model.digits(code.0)));
        assert_eq!(lock.code_at(&positions), Ok(code));
        assert_eq!(puzzle.is_deadend(code), model.answers()[code.0 as usize] == Answer::DeadEnd);

        let outside = Code(model.codes());
        assert!(lock.positions(outside).is_none() && lock.code_at(&vec![7; positions.len()]).is_err());
        assert!(puzzle.clone().start_code(outside).is_err() && puzzle.clone().goal_codes([outside]).is_err());
        for (number, play) in lock.moves().enumerate() {
            assert_eq!(lock.move_number(play), Some(number));
            let offsets: Vec<i32> = lock.offsets(play).unwrap().collect();
            assert_eq!(lock.play(code, play), model.turned(code.0, &offsets, 1).map(Code));
        }
    }
}
