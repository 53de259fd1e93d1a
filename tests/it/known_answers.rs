//! Known answers that are kept outside the repository, in `../shared` or
//! where `LOCKBASE_SHARED` points.

use std::fs;
use std::path::{Path, PathBuf};

use lockbase::input::Reader;
use lockbase::{Generator, Layout, Puzzle, Searcher};
use serde_json::{Value, json};

use crate::support::METHODS;
use crate::support::folder::Folder;

fn shared(path: &str) -> PathBuf {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    std::env::var_os("LOCKBASE_SHARED").map_or(beside, PathBuf::from).join(path)
}

fn lines(path: &str) -> Vec<Value> {
    fs::read_to_string(shared(path))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn assert_everything_answers(puzzle: &Puzzle, expected: &[(&str, i64)]) {
    let files = [Layout::Dense, Layout::Compact]
        .map(|layout| Generator::new().layout(layout).build([puzzle.clone()]).unwrap());
    let mut searchers = METHODS.map(|method| Searcher::new(puzzle).method(method));
    for &(text, turns) in expected {
        let code = puzzle.lock().parse(text).unwrap();
        let turns = u32::try_from(turns).ok();
        for file in &files {
            assert_eq!(file.table().unwrap().turns(code), turns, "{text}");
        }
        for searcher in &mut searchers {
            assert_eq!(searcher.turns(code).unwrap(), turns, "{text}");
        }
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn tables_and_searches_give_the_known_answers_on_the_classic_lock() {
    for case in [lines("cases/public.jsonl"), lines("cases/edges.jsonl")].concat() {
        let keys = json!({"wheels": 4, "start": case["start"], "deadends": case["deadends"]});
        let puzzle = Reader::new().parse(&keys.to_string()).unwrap().puzzle;
        assert_everything_answers(
            &puzzle,
            &[(case["target"].as_str().unwrap(), case["expected"].as_i64().unwrap())],
        );
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn tables_and_searches_give_every_known_answer_of_the_maze() {
    let puzzle = Reader::new().open(&shared("cases/maze.txt")).next().unwrap().unwrap().puzzle;
    let text = fs::read_to_string(shared("cases/maze.expected.tsv")).unwrap();
    let expected: Vec<_> =
        text.lines().map(|line| (&line[..4], line[5..].parse().unwrap())).collect();
    assert_eq!(expected.len(), 10_000);
    assert_everything_answers(&puzzle, &expected);
}

#[test]
#[ignore = "needs the shared cases"]
fn published_game_locks_have_their_known_par_and_routes_of_few_runs() {
    for case in lines("cases/games.jsonl") {
        let code = |key: &str| {
            case[key].as_array().unwrap().iter().map(Value::to_string).collect::<String>()
        };
        let keys = json!({"positions": case["positions"], "wrap": case["wrap"], "moves": case["moves"], "start": code("start"), "goals": [code("goal")]});
        let puzzle = Reader::new().parse(&keys.to_string()).unwrap().puzzle;
        assert_everything_answers(&puzzle, &[(&code("start"), case["expected"].as_i64().unwrap())]);
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        let route = file.table().unwrap().route(puzzle.get_start()).unwrap().unwrap();
        assert!(route.moves().chunk_by(|a, b| a == b).count() <= 12);
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn files_of_known_answers_check_as_they_are() {
    let linked =
        ["linked/lights-out", "linked/boards", "linked/wide", "linked/plates", "linked/grids"];
    for name in ["cases/public", "cases/edges", "cases/games"].into_iter().chain(linked) {
        let path = shared(&format!("{name}.jsonl"));
        let ran = Folder::new().shell(&format!("lockbase solve --check {path:?}"));
        let count = lines(&format!("{name}.jsonl")).len();
        assert!(ran.err.contains(&format!("{count} answers as expected")), "{ran:?}");
    }
}

#[test]
#[ignore = "needs the shared linked locks"]
fn tables_of_boards_give_their_known_answers() {
    for name in ["linked/lights-out.jsonl", "linked/boards.jsonl", "linked/wide.jsonl"] {
        for (entry, case) in Reader::new().open(&shared(name)).zip(lines(name)) {
            let puzzle = entry.unwrap().puzzle;
            let file = Generator::new().build([puzzle.clone()]).unwrap();
            file.verify().unwrap();
            let turns = file.table().unwrap().turns(puzzle.get_start());
            assert_eq!(turns.map_or(-1, i64::from), case["expected"], "{}", case["name"]);
        }
    }
}

#[test]
#[ignore = "needs the shared linked locks"]
fn a_campaign_of_linked_levels_packs_into_2_megabytes() {
    let reader = Reader::new();
    let entries = reader.open(&shared("linked/campaign.jsonl"));
    let levels: Vec<Puzzle> = entries.map(|entry| entry.unwrap().puzzle).collect();
    let file = Generator::new().build(levels.clone()).unwrap();
    assert!(file.as_bytes().len() < 2_000_000, "{}", file.as_bytes().len());
    file.verify().unwrap();
    for (table, level) in file.sets().zip(&levels) {
        let start = level.get_start();
        assert_eq!(Ok(table.unwrap().answer(start)), Searcher::new(level).answer(start));
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn real_plate_locks_have_their_known_fewest_runs() {
    for case in lines("cases/plates.jsonl") {
        let goal = vec![3; case["start"].as_array().unwrap().len()];
        let keys = json!({"positions": 7, "wrap": false, "moves": case["turns"], "start": case["start"], "goal": goal});
        let puzzle = Reader::new().parse(&keys.to_string()).unwrap().puzzle;
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        let start = puzzle.get_start();
        for route in [
            file.table().unwrap().limits(&lockbase::Limits::new()).simplest_route(start),
            Searcher::new(&puzzle).simplest_route(start),
        ] {
            let route = route.unwrap().unwrap();
            assert_eq!(
                [route.moves().len(), route.runs().count()].map(Value::from),
                [case["expected"].clone(), case["fewest_runs"].clone()]
            );
        }
    }
}
