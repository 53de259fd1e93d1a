//! What `bench` reports. No test here depends on how long anything takes.

use lockbase::{Bench, Code, ErrorKind, Puzzle, Searcher};
use serde_json::{Value, json};

use crate::support::METHODS;
use crate::support::folder::Folder;

fn method<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["methods"].as_array().unwrap().iter().find(|method| method["name"] == name).unwrap()
}

#[test]
fn bench_reports_every_method_on_the_same_targets() {
    let report = Folder::new().json("bench --random-deadends 5% --queries 50 --seed 3");
    let methods = report["methods"].as_array().unwrap();
    assert!(methods.iter().map(|method| &method["name"]).eq([
        "table",
        "bfs",
        "bidirectional",
        "astar",
        "auto"
    ]));
    assert!(
        methods.iter().all(|method| method["queries"] == 50 && method["ns_per_query"].is_number())
    );
    assert_eq!(report["deadends"], 500);
    for key in ["generate_ns", "queue_bfs_ns", "save_ns", "open_ns", "file_bytes"] {
        assert!(report[key].is_number(), "{key}");
    }
    assert!(
        report["break_even_queries"].as_u64()
            >= report["break_even_in_memory_queries"].as_u64().max(Some(1))
    );
}

#[test]
fn the_targets_are_those_of_the_flag_or_else_of_the_input() {
    let folder = Folder::new();
    folder.write("case.json", r#"{"deadends": ["0001"], "target": "0002"}"#);
    let puzzle = Puzzle::classic().deadends(["0001"]).unwrap();
    for (flags, targets) in [("--quiet", &[2][..]), ("--target 0345 --target 0011", &[345, 11])] {
        let report = folder.json(&format!("bench case.json --queries 4 {flags}"));
        let texts: Vec<_> = targets.iter().map(|code| format!("{code:04}")).collect();
        assert_eq!(report["targets"], json!(texts));
        for (name, way) in
            ["auto", "bfs", "bidirectional", "astar"].into_iter().zip(METHODS).skip(1)
        {
            let mut searcher = Searcher::new(&puzzle).method(way);
            let mut expanded = 0;
            for &target in targets {
                searcher.turns(Code(target)).unwrap();
                expanded += searcher.expanded();
            }
            assert_eq!(method(&report, name)["expanded"], expanded as f64 / targets.len() as f64);
        }
    }
}

#[test]
fn random_dead_ends_spare_the_targets() {
    let folder = Folder::new();
    let report = folder.json("bench --wheels 1 --random-deadends 8 --target 1 --queries 1");
    assert_eq!(report["notes"], json!([]));
    let says = "--random-deadends: cannot add 9 dead ends, because only 8";
    folder.fails("bench --wheels 1 --random-deadends 9 --target 1", 1, &[says]);
}

#[test]
fn auto_is_timed_as_a_search_and_the_report_compares_medians() {
    let bench = Bench::new(Puzzle::classic().deadends(["0001"]).unwrap()).queries(300);
    let timings = bench.run().unwrap();
    let report: Value = serde_json::from_str(&timings.to_json()).unwrap();
    // With a table it would soon expand nothing, and a walk takes a code for each turn.
    assert!(method(&report, "auto")["expanded"].as_f64().unwrap() > 8.0);

    let figure = |name, key: &str| method(&report, name)[key].as_f64().unwrap();
    let ratio = figure("bfs", "median_ns") / figure("table", "median_ns");
    assert!((figure("bfs", "table_speed_up") / ratio - 1.0).abs() < 1e-9);
}

#[test]
fn notes_say_what_could_mislead() {
    let bench = Bench::new(Puzzle::classic().deadends(["0001"]).unwrap());
    let notes = bench.clone().targets([Code(1), Code(2)]).queries(1).run().unwrap().notes();
    assert!(notes[0].contains("only the first 1") && notes[1].contains("are dead ends"));
    let level = Puzzle::classic().goals(["0202"]).unwrap().random_deadends(6000, 1).unwrap();
    let notes = Bench::new(level).queries(100).run().unwrap().notes();
    assert!(notes[0].contains("its start 0000") && notes[1].contains("of the queries are dead"));
    assert_eq!(bench.clone().queries(0).run().unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(bench.targets([Code(10_000)]).run().unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn the_chart_has_a_curve_for_each_way_and_never_replaces_the_input() {
    let folder = Folder::new();
    folder.ok("bench builtin:classic --target 0202 --queries 5 --plot chart.svg");
    let svg = String::from_utf8(folder.read("chart.svg")).unwrap();
    for text in ["BFS", "bidirectional", "A*", "table in a file", "table in memory", "target 0202"]
    {
        assert!(svg.contains(&format!("{text}</text>")), "{text}");
    }
    assert!(!svg.contains("NaN") && !svg.contains("inf"));

    folder.write("list", "0001");
    folder.fails("bench list --plot list", 1, &["also an input"]);
    folder.fails("bench list --plot chart.png", 2, &["--plot must end in .svg"]);
}
