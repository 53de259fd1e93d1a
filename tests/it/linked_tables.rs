//! Compact tables of locks with their own moves, against dense ones and the model.

use fastrand::Rng;
use lockbase::{
    Answer, Code, ErrorKind, Generator, Kernel, Layout, Limits, Pick, Puzzle, Table, TableFile,
};
use proptest::prelude::*;

use crate::support::folder::Folder;
use crate::support::model::{Model, cases};

/// `None` if the lock has no closed form, and reaches too many codes to store them.
fn compact(puzzle: &Puzzle) -> Option<TableFile<Vec<u8>>> {
    match Generator::new().layout(Layout::Compact).build([puzzle.clone()]) {
        Ok(file) => Some(file),
        Err(error) if error.message().contains("needs a closed form") => None,
        Err(error) => panic!("{error}"),
    }
}

fn dense_by_the_queue(puzzle: &Puzzle) -> TableFile<Vec<u8>> {
    Generator::new().layout(Layout::Dense).kernel(Kernel::Queue).build([puzzle.clone()]).unwrap()
}

fn assert_same_routes(tables: [&Table<'_>; 2], code: Code) {
    let [ours, theirs] = tables.map(|table| {
        let runs = table.simplest_route(code).unwrap().map(|route| route.runs().count());
        (table.route(code), runs, table.count_routes(code))
    });
    assert_eq!(ours, theirs);
}

/// Plates of seven positions, each dragging the next. All must come to the middle.
fn plates(count: usize) -> Model {
    let turn = |own: usize| (0..count).map(|at| i32::from(at == own || at == own + 1)).collect();
    let mut model = Model {
        sizes: vec![7; count],
        wraps: vec![false; count],
        moves: (0..count).map(|own| (turn(own), true)).collect(),
        ..Model::default()
    };
    model.goals.push(model.code(&vec![3; count]));
    model
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn compact_equals_dense_in_answers_routes_counts_and_draws(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let model = Model::linked(random, 2500);
        let puzzle = model.puzzle();
        let file = compact(&puzzle);
        prop_assume!(file.is_some());
        let file = file.unwrap();
        let table = file.table().unwrap();
        assert_eq!(table.layout(), Layout::Compact);
        model.assert_table(&table);
        model.assert_summary(&table);
        file.verify().unwrap();

        let dense = dense_by_the_queue(&puzzle);
        let dense = dense.table().unwrap();
        assert!(table.answers().unwrap().eq(dense.answers().unwrap()));
        assert_eq!(table.summary().unwrap(), dense.summary().unwrap());
        assert_eq!(table.stats().unwrap().audit, dense.stats().unwrap().audit);
        for _ in 0..10 {
            assert_same_routes([&table, &dense], Code(random.u64(..model.codes())));
        }
        for detour in [0, 1] {
            let pick = Pick::new(2..=9).count(5).seed(seed).min_detour(detour);
            let picked = dense.pick(&pick).unwrap();
            assert_eq!(table.pick(&pick).unwrap(), picked);
            match table.pick_one(&pick) {
                Ok(one) => assert_eq!(one.as_ref(), picked.first()),
                Err(error) => assert!(detour > 0 && error.kind() == ErrorKind::Unsupported),
            }
        }
    }

    #[test]
    fn a_lock_too_large_to_list_is_counted_as_the_same_lock_without_its_idle_wheels(seed: u64) {
        let mut small = Model::linked(&mut Rng::with_seed(seed), 600);
        small.wraps.fill(true);
        small.dead.clear();
        let large = small.with_idle_wheels(&[256; 4]);
        let file = Generator::new().build([large.puzzle()]).unwrap();
        file.verify().unwrap();
        let table = file.table().unwrap();
        assert!((0..small.codes()).map(|code| table.answer(Code(code))).eq(small.answers()));
        if lockbase::internal::has_summary(&table) {
            small.assert_summary(&table);
        } else {
            assert_eq!(table.summary().unwrap_err().kind(), ErrorKind::Limit);
        }
    }
}

#[test]
fn five_by_five_lights_take_under_4_kilobytes_and_have_their_known_histogram() {
    let file = Generator::new().build([Model::lights(5, 5).puzzle()]).unwrap();
    assert!(file.as_bytes().len() < 4000, "{}", file.as_bytes().len());
    file.verify().unwrap();
    let summary = file.table().unwrap().summary().unwrap();
    // A quarter of the boards can be won, and 7,350 of them take the most presses.
    assert_eq!(summary.reachable(), 1 << 23);
    assert_eq!((summary.max_turns(), summary.histogram[15]), (Some(15), 7350));
}

#[test]
fn an_exact_table_takes_no_search_and_no_memory_to_make_or_prove() {
    let limits = Limits::new().max_memory(1 << 20);
    let puzzle = Model::lights(7, 7).puzzle();
    let file = Generator::new().limits(limits.clone()).build([puzzle]).unwrap();
    file.clone().limits(limits.clone()).verify().unwrap();
    let table = file.table().unwrap();
    assert_eq!(table.turns(Code((1 << 49) - 1)), Some(33));
    assert_eq!(table.summary().unwrap().histogram[..3], [1, 49, 49 * 48 / 2]);
}

#[test]
fn a_lone_solution_is_played_in_the_order_that_a_dense_table_gives() {
    let random = &mut Rng::with_seed(7);
    let one_way = Model::lights(3, 4);
    let mut both_ways = one_way.clone();
    for (_, reversible) in &mut both_ways.moves {
        *reversible = true;
    }
    let three_colours = Model { sizes: vec![3; 12], ..both_ways.clone() };
    for model in [one_way, both_ways, three_colours] {
        let files = [compact(&model.puzzle()).unwrap(), dense_by_the_queue(&model.puzzle())];
        let [table, dense] = files.each_ref().map(|file| file.table().unwrap());
        let hardest = dense.summary().unwrap().hardest[0];
        for code in (0..30).map(|_| Code(random.u64(..model.codes()))).chain([hardest]) {
            assert_same_routes([&table, &dense], code);
        }
    }
}

#[test]
fn the_simplest_route_of_a_large_board_does_not_go_through_every_order() {
    let file = Generator::new().build([Model::lights(4, 8).puzzle()]).unwrap();
    let table = file.table().unwrap();
    let code = (0..).map(Code).find(|&code| table.turns(code) >= Some(24)).unwrap();
    let route =
        table.limits(&Limits::new().max_memory(1 << 20)).simplest_route(code).unwrap().unwrap();
    assert_eq!(Some(route.runs().count() as u32), table.turns(code));
}

#[test]
fn auto_keeps_a_lone_table_dense_up_to_a_million_codes() {
    let layout = |models: &[Model]| {
        let file = Generator::new().build(models.iter().map(Model::puzzle)).unwrap();
        file.sets().next().unwrap().unwrap().layout()
    };
    assert_eq!(layout(&[Model::lights(4, 5)]), Layout::Dense);
    assert_eq!(layout(&[Model::lights(3, 7)]), Layout::Compact);
    assert_eq!(layout(&[plates(4), plates(5)]), Layout::Dense);
    assert_eq!(layout(&[plates(5), plates(4)]), Layout::Compact);
}

#[test]
fn the_comparison_is_the_same_in_any_number_of_threads_and_windows() {
    let mut model = plates(7);
    model.dead = (1..model.codes()).step_by(9973).collect();
    let compact = Generator::new().layout(Layout::Compact);
    let file = compact.clone().threads(2).build([model.puzzle()]).unwrap();
    let thrifty = compact
        .threads(1)
        .limits(Limits::new().max_memory(3 << 20))
        .build([model.puzzle()])
        .unwrap();
    assert!(file.as_bytes() == thrifty.as_bytes());
    file.verify().unwrap();
    let dense = dense_by_the_queue(&model.puzzle());
    assert!(file.table().unwrap().answers().unwrap().eq(dense.table().unwrap().answers().unwrap()));
}

#[test]
fn a_goal_that_few_codes_can_reach_is_compact_on_any_lock() {
    // With one-way moves, only the last plate can ever have been moved to reach this goal.
    let mut model = plates(16);
    for (_, reversible) in &mut model.moves {
        *reversible = false;
    }
    model.goals = vec![1];
    let file = Generator::new().build([model.puzzle()]).unwrap();
    file.verify().unwrap();
    let table = file.table().unwrap();
    assert_eq!([0, 1, 2].map(|code| table.turns(Code(code))), [Some(1), Some(0), None]);
    assert_eq!(table.summary().unwrap().reachable(), 2);
}

#[test]
fn answers_far_above_a_byte_come_from_the_closed_form() {
    let model = Model {
        sizes: vec![41, 43, 47],
        wraps: vec![true; 3],
        moves: vec![(vec![1; 3], false)],
        ..Model::default()
    };
    let file = compact(&model.puzzle()).unwrap();
    let table = file.table().unwrap();
    assert!(table.size() < 100);
    assert_eq!(table.answer(Code(model.codes() - 1)), Answer::Turns(41 * 43 * 47 - 1));
    model.assert_table(&table);
    file.verify().unwrap();
}

#[test]
fn a_lock_with_no_closed_form_or_no_room_for_its_search_says_why() {
    let folder = Folder::new();
    let dependent = "--no-wrap --move 1,1,0,0,0,0,0 --move 2,2,0,0,0,0,0 --move 0,1,1,0,0,0,0 \
        --move 0,0,1,1,0,0,0 --move 0,0,0,1,1,0,0 --move 0,0,0,0,1,1,0 --move 0,0,0,0,0,1,1 \
        --move 0,0,0,0,0,0,1 --goal 5555555";
    let says = ["needs a closed form", "a combination of moves", "--layout dense"];
    folder.fails(&format!("generate {dependent} --layout compact -o table"), 1, &says);

    folder.write("plates.json", plates(16).puzzle().to_json());
    folder.fails("generate plates.json -o table", 1, &["require a search", "solve"]);
}

#[test]
fn info_describes_a_table_whose_codes_it_cannot_count() {
    let folder = Folder::new();
    folder.write("lights.json", Model::lights(5, 7).puzzle().to_json());
    folder.ok("generate lights.json -o table");
    let ran = folder.run("info table", "");
    assert!(
        ran.out.contains("compact") && ran.err.contains("the histogram is left out"),
        "{ran:?}"
    );
    let described = folder.json("info table");
    assert!(described["codes"] == 1u64 << 35 && described["histogram"].is_null());
}

/// Wheels of ten, each with a move of its own, and `extra` more moves that each turn two of them.
/// Every extra move gives a code ten times the solutions.
fn with_extra_moves(wheels: usize, extra: usize) -> Model {
    let turning = |these: &[usize]| (0..wheels).map(|at| i32::from(these.contains(&at))).collect();
    let alone = (0..wheels).map(|wheel| (turning(&[wheel]), true));
    let pairs = (0..extra).map(|wheel| (turning(&[wheel, wheel + 1]), true));
    Model {
        sizes: vec![10; wheels],
        wraps: vec![true; wheels],
        moves: alone.chain(pairs).collect(),
        ..Model::default()
    }
}

#[test]
fn a_table_of_many_solutions_is_counted_by_a_search_or_refused() {
    let model = with_extra_moves(5, 4);
    let file = compact(&model.puzzle()).unwrap();
    let table = file.table().unwrap();
    model.assert_summary(&table);

    let error = table.limits(&Limits::new().max_memory(50_000)).summary().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message().contains("requires a search"), "{error}");
}

#[test]
fn every_command_that_searches_in_place_of_a_listing_keeps_to_the_limit() {
    let folder = Folder::new();
    // The smaller lock's plot has a map, and the larger one's only a histogram.
    for wheels in [5, 6] {
        folder.write("table", compact(&with_extra_moves(wheels, 4).puzzle()).unwrap().as_bytes());
        for command in [
            "info table",
            "info table --stats",
            "pick table --turns 3",
            "plot table -o plot.svg",
            "export table -o all.npy",
        ] {
            folder.fails(&format!("{command} --max-memory 50K"), 1, &["memory", "limit"]);
        }
    }
}

#[test]
fn a_comparison_that_would_take_hours_is_refused_before_its_search() {
    let mut model = with_extra_moves(9, 4);
    model.dead = [5].into();
    let generator =
        Generator::new().layout(Layout::Compact).limits(Limits::new().max_memory(10 << 20));
    let error = generator.build([model.puzzle()]).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message().contains("10000 solutions for each of 1000000000 codes"), "{error}");
}

#[test]
fn a_table_that_stores_the_codes_it_reaches_names_the_lowest_of_the_hardest() {
    // Twelve moves that each turn the first wheel to its end, and one other wheel with it.
    let turn = |own: usize| (0..13).map(|at| i32::from(at == 0 || at == own)).collect();
    let model = Model {
        sizes: vec![2; 13],
        wraps: vec![false; 13],
        moves: (1..13).map(|own| (turn(own), false)).collect(),
        ..Model::default()
    };
    let file = compact(&model.puzzle()).unwrap();
    let lowest: Vec<Code> = (0..10).map(|bit| Code(1 << 12 | 1 << bit)).collect();
    assert_eq!(file.table().unwrap().summary().unwrap().hardest, lowest);
}
