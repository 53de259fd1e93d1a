//! Locks of more than 32 wheels.

use fastrand::Rng;
use lockbase::{Code, ErrorKind, Generator, LockBuf, Puzzle, Searcher, Sets, TableFile};
use proptest::prelude::*;

use crate::support::METHODS;
use crate::support::model::{Model, cases};

fn switches(wheels: usize) -> Puzzle {
    Puzzle::new(LockBuf::new(vec!["01"; wheels]).unwrap())
}

fn version(file: &TableFile<Vec<u8>>) -> u8 {
    file.as_bytes()[8]
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn wheels_past_the_32nd_turn_wrap_and_stop_as_the_first_do(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let small = Model::linked(random, 200);
        let wide = small.with_idle_wheels(&vec![2; random.usize(30..=55)]);
        let puzzle = wide.puzzle();
        let answers = small.answers();
        for method in METHODS {
            let mut searcher = Searcher::new(&puzzle).method(method);
            for code in (0..8).map(|_| random.u64(..small.codes())) {
                let route = searcher.route(Code(code)).unwrap();
                wide.assert_route(&puzzle, Code(code), answers[code as usize], route);
            }
        }
        // So few codes can be reached that every such lock has a table.
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        file.verify().unwrap();
        let table = file.table().unwrap();
        assert_eq!(table.lock(), puzzle.lock());
        assert!((0..small.codes()).map(|code| table.answer(Code(code))).eq(answers));
    }
}

#[test]
fn only_the_count_of_codes_limits_a_lock() {
    assert_eq!(switches(63).lock().codes(), 1 << 63);
    assert_eq!(LockBuf::new(["01"; 64]).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn only_a_file_with_more_than_32_wheels_has_format_version_2() {
    let build =
        |wheels: &[usize]| Generator::new().build(wheels.iter().map(|&w| switches(w))).unwrap();
    assert_eq!([&[32][..], &[33], &[4, 33]].map(|wheels| version(&build(wheels))), [1, 2, 2]);
    let mixed = build(&[4, 33]);
    mixed.verify().unwrap();
    let all_on = |set: lockbase::Table<'_>| set.turns(Code(set.lock().codes() - 1));
    assert!(mixed.sets().map(|set| all_on(set.unwrap())).eq([Some(4), Some(33)]));
}

#[test]
fn sets_that_differ_by_swapping_far_wheels_share_a_class() {
    // Each blocks both short ways to the code with two switches on.
    let pairs = [[0, 1], [62, 31], [40, 5]];
    let set =
        |wheels: [u32; 2]| switches(63).deadend_codes(wheels.map(|at| Code(1 << at))).unwrap();
    let file = Generator::new().build(pairs.map(set)).unwrap();
    file.verify().unwrap();
    assert_eq!(file.classes().len(), 1);
    for (table, [a, b]) in file.sets().zip(pairs) {
        let table = table.unwrap();
        assert_eq!(table.turns(Code(1 << a | 1 << b)), Some(4));
        assert_eq!(table.turns(Code(1 << a | 1 << 50)), Some(2));
    }
}

#[test]
fn every_small_class_of_a_wide_lock_can_be_stored_and_found() {
    let file = Generator::new().build(Sets::every(switches(40), 1).unwrap()).unwrap();
    // No dead end, or one with 0 to 40 switches on.
    assert_eq!(file.classes().len(), 42);
    let puzzle = switches(40).deadend_codes([Code(5 << 37)]).unwrap();
    let table = file.find(&puzzle).unwrap();
    assert_eq!([5 << 37, 7 << 37].map(|code| table.turns(Code(code))), [None, Some(3)]);
}
