//! Seeded random dead ends.

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::{Code, ErrorKind, Limits, LockBuf, Puzzle};
use proptest::prelude::*;

use crate::support::model::{Model, cases};

#[test]
fn random_dead_ends_are_uniform() {
    let base = Puzzle::new(LockBuf::new(["0123456789"; 2]).unwrap());
    let mut counts = [0; 100];
    for seed in 0..2000 {
        for code in base.clone().random_deadends(33, seed).unwrap().get_deadends() {
            counts[code.0 as usize] += 1;
        }
    }
    assert!(
        counts[0] == 0 && counts[1..].iter().all(|count| (580..760).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn a_seed_draws_the_same_dead_ends_under_any_memory_limit_or_is_refused() {
    let draw = |limits: Limits| {
        let mut reader = Reader::new().limits(limits);
        reader.spec.wheels = Some(7);
        let puzzle = reader.parse("").unwrap().puzzle.random_deadends(10_000, 1)?;
        Ok::<_, lockbase::Error>(puzzle.get_deadends().collect::<Vec<_>>())
    };
    assert!(draw(Limits::new().max_memory(4 << 20)) == draw(Limits::new()));
    // Here a list of them would fit, and their bits do not.
    assert_eq!(draw(Limits::new().max_memory(1 << 20)).err().unwrap().kind(), ErrorKind::Limit);
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn random_dead_ends_are_new_exactly_counted_and_never_the_start_or_a_goal(seed: u64, huge: bool) {
        let random = &mut Rng::with_seed(seed);
        let mut model = Model::any(random, 500);
        let spared: Vec<u64> = model.goals.iter().copied().chain([model.start]).collect();
        let room = (0..model.codes()).filter(|code| !model.dead.contains(code) && !spared.contains(code)).count();
        assert!(model.puzzle().random_deadends(room as u64 + 1, seed).is_err());
        if huge {
            model = Model { sizes: vec![10; 12], wraps: vec![true; 12], moves: Vec::new(), ..model };
        }
        let count = random.usize(..=room);
        let puzzle = model.puzzle().random_deadends(count as u64, seed).unwrap();
        let new: Vec<Code> = puzzle.get_deadends().filter(|code| !model.dead.contains(&code.0)).collect();
        assert_eq!((new.len(), puzzle.get_deadends().count()), (count, count + model.dead.len()));
        assert!(new.iter().all(|code| code.0 < model.codes() && !spared.contains(&code.0)));
    }
}
