//! Search on the fly against the model.

use fastrand::Rng;
use lockbase::{Answer, Code, ErrorKind, LockBuf, Method, Puzzle, Searcher};
use proptest::prelude::*;

use crate::support::METHODS;
use crate::support::folder::Folder;
use crate::support::model::{Model, cases};

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_method_equals_the_table_and_gives_a_legal_route(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let model = Model::any(random, 1500);
        let puzzle = model.puzzle();
        let answers = model.answers();
        for method in METHODS {
            let mut searcher = Searcher::new(&puzzle).method(method);
            let drawn: Vec<u64> = (0..25).map(|_| random.u64(..model.codes())).collect();
            for &code in drawn.iter().chain([&model.start]).chain(&model.goals) {
                let expected = answers[code as usize];
                assert_eq!(searcher.answer(Code(code)).unwrap(), expected, "{method:?} {code} {model:?}");
                model.assert_route(&puzzle, Code(code), expected, searcher.route(Code(code)).unwrap());
            }
            assert_eq!(searcher.answer(Code(model.codes())).unwrap(), Answer::OutsideLock);
        }
    }

    #[test]
    fn hashed_state_gives_the_same_answers(seed: u64) {
        // The idle wheels make the lock too large for arrays.
        let random = &mut Rng::with_seed(seed);
        let small = Model::any(random, 300);
        prop_assume!(!small.moves.is_empty());
        let large = small.with_idle_wheels(&[200; 4]);
        let puzzle = large.puzzle();
        let answers = small.answers();
        for method in METHODS {
            let mut searcher = Searcher::new(&puzzle).method(method);
            for code in (0..10).map(|_| random.u64(..small.codes())) {
                large.assert_route(&puzzle, Code(code), answers[code as usize], searcher.route(Code(code)).unwrap());
            }
        }
    }
}

fn sixteen_wheels() -> Puzzle {
    Puzzle::new(LockBuf::new(["0123456789"; 16]).unwrap())
}

#[test]
fn auto_answers_far_walled_in_and_half_walled_targets_at_once() {
    let open = sixteen_wheels();
    let target = Code(4_444_444_444_444_444);
    let around: Vec<Code> =
        open.lock().moves().filter_map(|play| open.lock().play(target, play)).collect();
    let nearer = around.iter().copied().filter(|&code| code < target).collect();
    for (dead, turns) in [(vec![], Some(64)), (around.clone(), None), (nearer, Some(66))] {
        let puzzle = open.clone().deadend_codes(dead).unwrap();
        assert_eq!(Searcher::new(&puzzle).max_expanded(1000).turns(target).unwrap(), turns);
    }
}

#[test]
fn auto_gets_round_half_walls_at_both_ends_of_a_huge_lock() {
    let open = sixteen_wheels();
    let target = 3_333_333_333_333_333;
    let strides = || (0..16).map(|wheel| 10u64.pow(wheel));
    let two_nearer = strides().flat_map(|a| strides().map(move |b| target - a - b));
    for wall in [strides().map(|stride| target - stride).collect::<Vec<_>>(), two_nearer.collect()]
    {
        let puzzle = open.clone().deadend_codes(strides().chain(wall).map(Code)).unwrap();
        assert_eq!(
            Searcher::new(&puzzle).max_expanded(50_000).turns(Code(target)).unwrap(),
            Some(52)
        );
    }
}

#[test]
fn auto_builds_the_table_once_searching_has_cost_as_much_and_only_if_it_fits() {
    let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 6]).unwrap())
        .deadends(["2*****", "8*****"])
        .unwrap();
    let mut searcher = Searcher::new(&puzzle);
    assert_eq!(searcher.answer(Code(555_555)).unwrap(), Answer::Unreachable);
    assert!(searcher.expanded() < 40_000);
    assert_eq!((searcher.turns(Code(155_555)).unwrap(), searcher.expanded()), (Some(26), 0));

    let mut searcher = Searcher::new(&puzzle).limits(lockbase::Limits::new().max_memory(900_000));
    assert_eq!(searcher.answer(Code(555_555)).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(searcher.turns(Code(155_555)).unwrap(), Some(26));
}

#[test]
fn a_search_that_runs_out_of_memory_says_so_and_can_be_used_again() {
    let puzzle = sixteen_wheels();
    let mut searcher = Searcher::new(&puzzle)
        .method(Method::Bfs)
        .limits(lockbase::Limits::new().max_memory(4 << 20));
    let error = searcher.turns(Code(5555_5555)).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("4.0 MiB"), "{error}");
    assert_eq!(searcher.turns(Code(11)).unwrap(), Some(2));
}

#[test]
fn the_flood_from_a_sealed_target_stops_at_any_of_several_goals() {
    let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 5]).unwrap());
    let puzzle = puzzle.deadends(["100**", "900**", "010**", "090**", "001**", "009**"]).unwrap();
    let puzzle = puzzle.goals(["00055", "20000"]).unwrap();
    assert_eq!(Searcher::new(&puzzle).turns(Code(0)).unwrap(), Some(10));
}

#[test]
fn json_names_each_case_and_counts_the_codes_of_its_own_search() {
    let folder = Folder::new();
    folder.write("cases.jsonl", r#"{"name": "a \"b\"", "deadends": ["0001"], "target": "0012"}"#);
    let puzzle = Puzzle::classic().deadends(["0001"]).unwrap();
    for (name, method) in ["auto", "bfs", "bidirectional", "astar"].into_iter().zip(METHODS) {
        let mut searcher = Searcher::new(&puzzle).method(method);
        searcher.turns(Code(12)).unwrap();
        for flags in ["--quiet", "--path", "--simplest --moves --routes"] {
            let line = folder.json(&format!("solve cases.jsonl --method {name} {flags}"));
            assert_eq!(line["name"], r#"a "b""#);
            assert_eq!(line["expanded"], searcher.expanded(), "{name} {flags}");
        }
    }
    // Two goals on a linked lock leave the other codes' turns to further searches.
    let level = "solve --move 1,1,0 --move 0,1,1 --move 0,0,1 --goal 357 --goal 888 --deadends 110";
    let expanded = |flags| folder.json(&format!("{level} {flags}"))["expanded"].clone();
    assert_eq!(expanded("--simplest --moves"), expanded("--quiet"));
}
