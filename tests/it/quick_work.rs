//! Work whose time and memory must follow the question, and not the size of the lock.

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::{Code, Generator, Layout, Limits, LockBuf, Method, Puzzle, Searcher};

use crate::support::METHODS;
use crate::support::folder::Folder;
use crate::support::model::Model;

fn read(json: &str) -> Puzzle {
    Reader::new().parse(json).unwrap().puzzle.name("")
}

#[test]
fn auto_walks_to_the_route_that_a_table_gives() {
    for (dead, least_walked) in [(5, 990), (500, 900), (3000, 600)] {
        let puzzle = Puzzle::classic().random_deadends(dead, 1).unwrap();
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        let table = file.table().unwrap();
        let mut walked = 0;
        for code in (0..1000).map(|number| Code(number * 7919 % 10_000)) {
            let mut searcher = Searcher::new(&puzzle);
            let route = searcher.route(code).unwrap();
            assert_eq!(route.as_ref().map(|route| route.len() as u32), table.turns(code));
            walked += usize::from(route.is_some() && route == table.route(code).unwrap());
        }
        assert!(walked >= least_walked, "{walked} with {dead} dead ends");
    }
}

#[test]
fn any_amount_takes_a_turn_for_each_wheel_that_differs() {
    let folder = Folder::new();
    for wrap in ["", " --no-wrap"] {
        let solve = format!("solve --wheels 12 --any-amount{wrap} --target 123456789120");
        let answer = folder.json(&format!("{solve} --routes --simplest --moves"));
        assert_eq!((&answer["turns"], &answer["expanded"]), (&11.into(), &1.into()));
        assert_eq!(answer["routes"], (1..=11).product::<u64>());
    }
}

#[test]
fn a_word_ladder_takes_the_memory_of_its_words() {
    let ladder = r#"{"labels": "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "any_amount": true, "start": "BATTERED",
        "allowed": ["BATTERED", "BETTERED", "BITTERED", "LETTERED", "LITTERED"], "deadends": ["BETTERED"],
        "goal": "LETTERED"}"#;
    let puzzle = read(ladder);
    assert_eq!(read(&puzzle.to_json()), puzzle);
    for method in METHODS {
        let limits = Limits::new().max_memory(1 << 20);
        let mut searcher = Searcher::new(&puzzle).method(method).limits(limits);
        let route = searcher.simplest_route(puzzle.get_start()).unwrap().unwrap();
        assert_eq!(route.to_string(), "BATTERED BITTERED LITTERED LETTERED");
        assert_eq!(searcher.count_routes(puzzle.get_start()).unwrap(), 1);
    }
}

#[test]
fn a_short_allowed_list_is_the_same_puzzle_as_its_dead_ends() {
    let puzzle = read(r#"{"wheels": 21, "positions": 2, "allowed": ["000000000000000000***"]}"#);
    let lock = LockBuf::new(["01"; 21]).unwrap();
    let listed = Puzzle::new(lock).deadend_codes((8..1 << 21).map(Code)).unwrap();
    assert_eq!(puzzle, listed);
    let [file, expected] =
        [&puzzle, &listed].map(|puzzle| Generator::new().build([puzzle.clone()]).unwrap());
    assert!(file.as_bytes() == expected.as_bytes());
    assert_eq!(file.find(&puzzle).unwrap().turns(Code(7)), Some(3));
    let mut searcher = Searcher::new(puzzle.clone().deadend_codes([Code(1)]).unwrap());
    // Each of the three wheels can turn up or down, in each order that is open.
    assert_eq!(searcher.count_routes(Code(7)).unwrap(), 8 * 4);
    assert_eq!(Searcher::new(&puzzle).count_routes(Code(7)).unwrap(), 8 * 6);
}

#[test]
fn routes_are_counted_from_one_search_on_a_vast_lock_with_no_closed_form() {
    let mut compared = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let model = Model::linked(random, 600);
        let file = Generator::new().build([model.puzzle()]).unwrap();
        let table = file.table().unwrap();
        let vast = model.with_idle_wheels(&[10; 9]).puzzle();
        for method in [Method::Auto, Method::Bfs, Method::AStar] {
            let code = Code(random.u64(..model.codes()));
            let mut searcher = Searcher::new(&vast).method(method);
            let count = searcher.count_routes(code).ok();
            assert_eq!(count, table.count_routes(code).ok(), "{seed}");
            let runs = |route: Option<lockbase::Route>| route.map(|route| route.runs().count());
            assert_eq!(
                runs(searcher.simplest_route(code).unwrap()),
                runs(table.simplest_route(code).unwrap())
            );
            compared += usize::from(count > Some(1));
        }
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn the_formula_for_a_linked_table_names_the_hardest_codes_of_a_dense_one() {
    let mut lock = LockBuf::new(["012"; 7]).unwrap();
    for wheel in 0..7 {
        let turn: Vec<i32> = (0..7).map(|at| i32::from(at == wheel || at + 1 == wheel)).collect();
        lock = lock.add_move(&wheel.to_string(), &turn).unwrap();
    }
    let summary = |layout| {
        let file = Generator::new().layout(layout).build([Puzzle::new(lock.clone())]).unwrap();
        file.table().unwrap().summary().unwrap()
    };
    assert_eq!(summary(Layout::Compact), summary(Layout::Dense));
}

#[test]
fn many_searches_of_a_short_allowed_list_add_up_to_a_table_of_that_list() {
    let mut looked_up = 0;
    for seed in 0..60 {
        let model = Model::linked(&mut Rng::with_seed(seed), 300);
        let small = model.puzzle();
        let file = Generator::new().build([small.clone()]).unwrap();
        let table = file.table().unwrap();
        let vast = model.with_idle_wheels(&[10; 9]).puzzle();
        let codes = || (0..small.lock().codes()).map(Code);
        let live = codes().filter(|&code| small.get_deadends().all(|dead| dead != code));
        let mut spec: serde_json::Value = serde_json::from_str(&vast.to_json()).unwrap();
        spec["allowed"] = live.map(|code| vast.lock().format(code).to_string()).collect();
        let limits = Limits::new().max_memory(1 << 20);
        let mut searcher = Searcher::new(read(&spec.to_string())).limits(limits);
        for code in codes() {
            let route = searcher.route(code).unwrap();
            assert_eq!(route.as_ref().map(|route| route.len() as u32), table.turns(code), "{seed}");
            looked_up += usize::from(table.turns(code) > Some(0) && searcher.expanded() == 0);
        }
    }
    assert!(looked_up > 500, "{looked_up}");
}

#[test]
fn a_compact_route_from_behind_dead_ends_is_that_of_the_dense_table() {
    let puzzle = read(
        r#"{"positions": [5, 6], "start": "01", "goal": "20",
        "moves": [{"turn": [1, 1], "reversible": false}, [-1, 0], [0, 2], [-1, -1]],
        "deadends": ["04", "11", "15", "24", "34", "41", "45"]}"#,
    );
    let codes: Vec<Code> = (0..30).map(Code).collect();
    let routes = |layout| {
        let file = Generator::new().layout(layout).build([puzzle.clone()]).unwrap();
        file.table().unwrap().routes(&codes).unwrap()
    };
    assert!(routes(Layout::Compact) == routes(Layout::Dense));
}
