//! A searcher's hints and routes against the table, and the bound on its calls.

use fastrand::Rng;
use lockbase::{Advice, Answer, Code, ErrorKind, Generator, LockBuf, Puzzle, Searcher};
use proptest::prelude::*;

use crate::support::METHODS;
use crate::support::model::{Model, cases};

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn it_answers_as_the_table_does(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let model = if random.bool() { Model::any(random, 1500) } else { Model::linked(random, 1500) };
        let puzzle = model.puzzle();
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        let table = file.table().unwrap();
        let mut searcher = Searcher::new(&puzzle).method(METHODS[random.usize(..4)]);
        if random.bool() {
            searcher = searcher.max_expanded(u64::MAX);
        }
        let moves: Vec<_> = puzzle.lock().moves().collect();
        for code in (0..12).map(|_| Code(random.u64(..=model.codes()))).collect::<Vec<_>>() {
            let answer = table.answer(code);
            assert_eq!(searcher.answer(code), Ok(answer));
            model.assert_route(&puzzle, code, answer, searcher.route(code).unwrap());

            let best = table.best_moves(code).map(Vec::from_iter);
            assert_eq!(searcher.best_moves(code), best);
            let Ok(best) = best else {
                assert_eq!(searcher.hint(code).unwrap_err().kind(), ErrorKind::Unsupported);
                continue;
            };
            let hint = searcher.hint(code).unwrap();
            assert!(hint.map_or(best.is_empty(), |hint| best.contains(&hint)), "{model:?}");
            let last = moves[random.usize(..moves.len())];
            let kept = best.iter().copied().find(|step| step.play == last);
            let after = searcher.hint_after(code, last).unwrap();
            assert!(after.map_or(best.is_empty(), |after| best.contains(&after)));
            assert!(kept.is_none() || after == kept);
        }
        let start = puzzle.get_start();
        let runs = |route: Option<lockbase::Route>| route.map(|route| route.runs().count());
        let simplest = table.simplest_route(start).map(runs);
        assert_eq!(searcher.simplest_route(start).map(runs), simplest);
        assert_eq!(searcher.count_routes(start), table.count_routes(start));
    }

    #[test]
    fn a_move_has_an_opposite_just_if_some_move_undoes_it(seed: u64) {
        let mut model = Model::linked(&mut Rng::with_seed(seed), 300);
        model.wraps.fill(true);
        let puzzle = model.puzzle();
        let lock = puzzle.lock();
        for play in lock.moves() {
            let there = lock.play(Code(0), play).unwrap();
            let undoes = |back| lock.play(there, back) == Some(Code(0));
            match lock.opposite(play) {
                Some(back) => assert!(undoes(back)),
                None => assert!(!lock.moves().any(undoes)),
            }
        }
    }
}

/// Twelve plates, of which the first drags the second.
fn plates() -> Puzzle {
    let mut lock = LockBuf::new(["0123456"; 12]).unwrap().wrap(false);
    for plate in 0..12 {
        let mut turn = [0; 12];
        turn[plate] = 1;
        turn[1] += i32::from(plate == 0);
        lock = lock.add_move(&format!("P{plate}"), &turn).unwrap();
    }
    Puzzle::new(lock).goals(["333333333333"]).unwrap()
}

#[test]
fn the_bound_is_on_each_whole_call() {
    let mut searcher = Searcher::new(plates()).max_expanded(100);
    for _ in 0..10 {
        assert_eq!(searcher.answer(Code(0)), Ok(Answer::Turns(33)));
        assert_eq!(searcher.answer(Code(1)), Ok(Answer::Turns(32)));
    }
    // One search fits, but not one for each move, nor going through millions of codes.
    for error in
        [searcher.best_moves(Code(0)).unwrap_err(), searcher.count_routes(Code(0)).unwrap_err()]
    {
        assert_eq!(
            (error.kind(), error.advice()),
            (ErrorKind::Limit, &[Advice::AllowLongerSearch][..])
        );
        assert!(error.message().contains("limit of 100 expanded codes"));
    }
    assert!(searcher.hint(Code(0)).unwrap().is_some());
    let mut roomier = Searcher::new(plates()).max_expanded(1000);
    assert_eq!(roomier.best_moves(Code(0)).unwrap().len(), 11);
}

#[test]
fn a_code_that_is_slow_to_expand_counts_as_several() {
    let many_goals = |lock: &Puzzle, goals: u64| {
        let level = lock.clone().goal_codes((0..goals).map(Code)).unwrap();
        Searcher::new(level.deadend_codes([Code(goals)]).unwrap()).max_expanded(1000)
    };
    let code = plates().lock().parse("003333330000").unwrap();
    assert_eq!(many_goals(&plates(), 1).answer(code), Ok(Answer::Turns(18)));
    assert_eq!(many_goals(&plates(), 2401).answer(code).unwrap_err().kind(), ErrorKind::Limit);
    // Eight codes fit here, which is enough only if the other moves are ruled out with no search.
    let near = plates().lock().parse("000000001000").unwrap();
    assert_eq!(many_goals(&plates(), 196).best_moves(near).unwrap().len(), 1);
    // A small lock's table is within the bound, however slow its search is.
    assert_eq!(many_goals(&Puzzle::classic(), 5000).answer(Code(7555)), Ok(Answer::Turns(3)));
}
