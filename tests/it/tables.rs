//! Tables of both layouts against the model.

use fastrand::Rng;
use lockbase::{
    Answer, Code, ErrorKind, Generator, Kernel, Layout, LockBuf, Method, Pick, Puzzle, Searcher,
};
use proptest::prelude::*;

use crate::support::model::{Model, cases};

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn both_kernels_equal_pathfinding_and_every_route_is_legal(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let model = Model::any(random, 4000);
        let puzzle = model.puzzle();
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        let plain = Generator::new().kernel(Kernel::Queue).build([puzzle.clone()]).unwrap();
        assert!(file.as_bytes() == plain.as_bytes());
        let table = file.table().unwrap();
        model.assert_table(&table);
        file.verify().unwrap();
        for code in (0..20).map(|_| Code(random.u64(..model.codes()))) {
            model.assert_route(&puzzle, code, table.answer(code), table.route(code).unwrap());
        }
    }

    #[test]
    fn compact_equals_dense_cell_for_cell(seed: u64) {
        let model = Model::plain(&mut Rng::with_seed(seed), 2500);
        let picks = [Layout::Dense, Layout::Compact].map(|layout| {
            let file = Generator::new().layout(layout).build([model.puzzle()]).unwrap();
            let table = file.table().unwrap();
            assert_eq!(table.layout(), layout);
            model.assert_table(&table);
            model.assert_summary(&table);
            file.verify().unwrap();
            let pick = Pick::new(2..=9).count(5).seed(seed).min_detour(seed as u32 % 2);
            let picked = table.pick(&pick).unwrap();
            assert_eq!(table.pick_one(&pick).unwrap().as_ref(), picked.first());
            picked
        });
        assert_eq!(picks[0], picks[1]);
    }

    #[test]
    fn following_hints_reaches_a_goal_in_exactly_its_turns(seed: u64) {
        let model = Model::any(&mut Rng::with_seed(seed), 500);
        let file = Generator::new().build([model.puzzle()]).unwrap();
        let table = file.table().unwrap();
        if model.goals.is_empty() && model.moves.iter().any(|(_, reversible)| !reversible) {
            assert_eq!(table.hint(Code(0)).unwrap_err().kind(), ErrorKind::Unsupported);
            return Ok(());
        }
        for (mut code, turns) in table.answers().unwrap() {
            for _ in 0..turns.unwrap_or(0) {
                let hint = table.hint(code).unwrap().unwrap();
                assert!(model.neighbours(code.0).contains(&hint.to.0) && !model.dead.contains(&hint.to.0));
                assert_eq!(table.lock().play(code, hint.play), Some(hint.to));
                code = hint.to;
            }
            assert_eq!(table.hint(code).unwrap(), None);
            let arrived = if model.goals.is_empty() { code.0 == model.start } else { model.goals.contains(&code.0) };
            assert!(arrived || turns.is_none());
        }
    }

    #[test]
    fn a_least_detour_keeps_just_the_codes_that_dead_ends_lengthen(seed: u64) {
        let model = Model::any(&mut Rng::with_seed(seed), 500);
        let free = Model { dead: [].into(), ..model.clone() }.answers();
        let longer = |(code, (turns, free)): (u64, (Answer, Answer))| (turns.turns()? >= free.turns()? + 2).then_some(Code(code));
        let expected: Vec<Code> = (0..).zip(model.answers().into_iter().zip(free)).filter_map(longer).collect();
        let file = Generator::new().build([model.puzzle()]).unwrap();
        let mut picked = file.table().unwrap().pick(&Pick::new(0..=u32::MAX).min_detour(2).count(9999)).unwrap();
        picked.sort();
        assert_eq!(picked, expected);
    }
}

#[test]
fn picks_are_uniform() {
    let file = Generator::new().build([Puzzle::new(LockBuf::new(["0123"; 4]).unwrap())]).unwrap();
    let mut counts = std::collections::HashMap::new();
    for seed in 0..4000 {
        *counts
            .entry(file.table().unwrap().pick(&Pick::new(1..=1).seed(seed)).unwrap()[0])
            .or_insert(0) += 1;
    }
    assert!(
        counts.len() == 8 && counts.values().all(|count| (420..580).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn a_maze_has_answers_far_above_255() {
    let mut model = Model::classic([]);
    model.carve_maze(&mut Rng::with_seed(1));
    for layout in [Layout::Dense, Layout::Compact] {
        let file = Generator::new().layout(layout).build([model.puzzle()]).unwrap();
        model.assert_table(&file.table().unwrap());
        assert!(file.table().unwrap().summary().unwrap().max_turns() > Some(1000));
    }
}

#[test]
fn answers_above_65535_get_cells_of_four_bytes() {
    // One move that steps wheels of coprime sizes together passes every code once.
    let model = Model {
        sizes: vec![41, 43, 47],
        wraps: vec![true; 3],
        moves: vec![(vec![1; 3], false)],
        ..Model::default()
    };
    let file = Generator::new().build([model.puzzle()]).unwrap();
    assert_eq!(file.table().unwrap().size(), 4 * model.codes());
    model.assert_table(&file.table().unwrap());
    file.verify().unwrap();
}

#[test]
fn one_and_two_threads_write_the_same_bytes() {
    let large = Puzzle::new(LockBuf::new(["0123456789"; 7]).unwrap());
    let large = large.deadend_codes((1..10_000_000).step_by(19).map(Code)).unwrap();
    let random = &mut Rng::with_seed(1);
    let many: Vec<Puzzle> = (0..700).map(|_| Model::any(random, 60).puzzle()).collect();
    for puzzles in [vec![large], many] {
        let folder = tempfile::tempdir().unwrap();
        let one = Generator::new().threads(1).build(puzzles.clone()).unwrap();
        Generator::new().threads(2).save(puzzles, folder.path().join("two")).unwrap();
        assert!(one.as_bytes() == std::fs::read(folder.path().join("two")).unwrap());
    }
}

#[test]
fn compact_equals_astar_on_sixteen_wheels_even_in_the_shadow_of_the_start() {
    let random = &mut Rng::with_seed(1);
    let codes = 10u64.pow(16);
    let beside_start = [1, 10, 100, 9000].map(Code);
    let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 16]).unwrap());
    let puzzle = puzzle
        .deadend_codes((0..500).map(|_| Code(random.u64(1..codes))).chain(beside_start))
        .unwrap();
    let file = Generator::new().build([puzzle.clone()]).unwrap();
    let table = file.table().unwrap();
    let mut searcher = Searcher::new(&puzzle).method(Method::AStar);
    file.verify().unwrap();
    assert_eq!(table.turns(Code(2)), Some(4));
    assert_eq!(table.summary().unwrap().reachable(), codes - 504);
    assert_eq!(table.answers().err().unwrap().kind(), ErrorKind::Limit);
    for round in 0..1000 {
        let code = Code(random.u64(..if round % 2 == 0 { 10_000 } else { codes }));
        assert_eq!(table.answer(code), searcher.answer(code).unwrap());
    }
}

#[test]
fn a_dead_or_sealed_start_is_compact_on_any_lock() {
    let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 19]).unwrap());
    let around: Vec<Code> =
        puzzle.lock().moves().filter_map(|play| puzzle.lock().play(Code(0), play)).collect();
    for (dead, reachable) in [(vec![Code(0)], 0), (around, 1)] {
        let file = Generator::new().build([puzzle.clone().deadend_codes(dead).unwrap()]).unwrap();
        file.verify().unwrap();
        assert_eq!(file.table().unwrap().summary().unwrap().reachable(), reachable);
        assert_eq!(file.table().unwrap().answer(Code(22)), Answer::Unreachable);
    }
}

#[test]
fn auto_falls_back_to_dense_when_a_wall_changes_too_much() {
    let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 5]).unwrap());
    let sets = [puzzle.clone().deadends(["1****"]).unwrap(), puzzle.deadends(["10000"]).unwrap()];
    let file = Generator::new().build(sets).unwrap();
    assert_eq!(
        file.sets().map(|set| set.unwrap().layout()).collect::<Vec<_>>(),
        [Layout::Dense, Layout::Compact]
    );
}
