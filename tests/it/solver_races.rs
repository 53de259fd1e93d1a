//! `bench` on files of cases, and with a user's solver. No test depends on how long anything takes.

#![cfg(target_os = "linux")]

use serde_json::{Value, json};

use crate::support::folder::{Folder, Ran};

/// Runs `bench` with a shell script for its solver, in which `$0` is lockbase.
fn race(folder: &Folder, flags: &str, solver: &str) -> Ran {
    folder.write("solver", solver);
    folder.shell(&format!("lockbase bench {flags} -- sh -c '. ./solver' \"$0\""))
}

/// A correct solver, which also keeps the input of its first run.
const CORRECT: &str = r#"[ -e first ] && copy=/dev/null || copy=first
tee $copy | "$0" solve - --quiet | cut -f2"#;

const TWO_CASES: &str = r#"{"name": "big", "deadends": ["0100", "0001", "0100"], "target": "0002", "expected": 4}
{"name": "small", "deadends": ["0009"], "target": "0008"}"#;

fn first_input(folder: &Folder) -> Vec<Value> {
    let text = String::from_utf8(folder.read("first")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_case_is_asked_equally_often() {
    let folder = Folder::new();
    folder.write("cases", folder.ok("cases --count 30"));
    let report = folder.json("bench cases --queries 31");
    assert!(report["methods"].as_array().unwrap().iter().all(|method| method["queries"] == 60));
    assert_eq!((&report["cases"], &report["deadends"]), (&json!(30), &json!(500)));
    assert_eq!(report["notes"], json!([]));
    assert!(folder.ok("bench cases --queries 1").contains("includes generating a table"));

    folder.write("cases", r#"[{"wheels": 2, "target": "01"}, {"wheels": 3, "target": "001"}]"#);
    assert_eq!(folder.json("bench cases --queries 1 --random-deadends 10%")["deadends"], 100);

    folder.write("cases", TWO_CASES.replace("4}", "5}"));
    let notes = folder.json("bench cases --queries 1")["notes"].to_string();
    assert!(
        notes.contains("the first at cases:1, the input's expected answer is wrong"),
        "{notes}"
    );
    folder.write("cases", TWO_CASES.replace(r#", "target": "0008""#, ""));
    folder.fails("bench cases", 1, &["cases:2: this case has no target"]);
}

#[test]
fn a_target_that_is_the_goal_is_noted_and_a_level_with_an_answer_is_timed_from_its_start() {
    let folder = Folder::new();
    folder.write("one", r#"{"goals": ["0504"], "deadends": ["0001"], "expected": 9}"#);
    let notes = folder.json("bench one --target 0504 --queries 1")["notes"].to_string();
    assert!(notes.contains("0504 is also the goal, so its search is empty"), "{notes}");
    assert!(race(&folder, "one --target 0504", "echo 9").err.contains("is also the goal"));
    assert!(folder.run("bench --target 0000 --queries 1", "").err.contains("is also the start"));
    let report = folder.json("bench one --queries 1");
    assert_eq!((&report["targets"], &report["notes"]), (&json!(["0000"]), &json!([])));
}

#[test]
fn a_solver_gets_the_cases_as_written_and_joins_the_report_and_the_chart() {
    let folder = Folder::new();
    folder.write("cases", TWO_CASES);
    let ran = race(&folder, "cases --queries 2 --json --plot race.svg", CORRECT);
    let expected = [
        json!({"name": "big", "deadends": ["0100", "0001", "0100"], "target": "0002"}),
        json!({"name": "small", "deadends": ["0009"], "target": "0008"}),
    ];
    assert_eq!(first_input(&folder), expected);
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let solver = &report["methods"][5];
    for key in ["ns_per_query", "start_up_ns", "table_speed_up", "break_even_queries"] {
        assert!(solver[key].is_number(), "{key}: {solver}");
    }
    let svg = String::from_utf8(folder.read("race.svg")).unwrap();
    assert!(svg.contains(&format!(">{}</text>", solver["name"].as_str().unwrap())));
}

#[test]
fn with_one_puzzle_a_solver_gets_the_targets_of_the_other_methods() {
    let folder = Folder::new();
    let flags = "--wheels 2 --goal 55 --deadends 54 --target 00 --target 12 --queries 3";
    let ran = race(&folder, flags, CORRECT);
    assert!(
        ran.out.contains("of start-up") && ran.out.matches("Break-even").count() == 2,
        "{ran:?}"
    );
    let ends = |case: &Value| json!([case["wheels"], case["start"], case["target"]]);
    let asked = Value::from_iter(first_input(&folder).iter().map(ends));
    assert_eq!(asked, json!([[2, null, "55"], [2, "12", "55"], [2, null, "55"]]));
    assert!(race(&folder, "--goal 0001,0002", CORRECT).err.contains("one goal or none"));
}

#[test]
fn a_wrong_answer_shows_the_smallest_failing_case() {
    let folder = Folder::new();
    folder.write("cases", TWO_CASES);
    let ran = race(&folder, "cases --plot race.svg", "sed s/.*/2/");
    assert!(ran.status == Some(1) && ran.err.contains("wrong answer for 2 of 2 cases"), "{ran:?}");
    assert!(
        ran.out.contains("\n[\"0009\"]\n\"0008\"\n\nfound     2\nexpected  4\nroute     0000 ")
    );
    assert!(!folder.path("race.svg").exists());

    let ran = race(&folder, "cases --json", "echo 2; echo 4");
    let shown: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&shown["name"], &shown["found"]), (&json!("big"), &json!(2)));
    assert_eq!(shown["route"].as_array().unwrap().len(), 5);

    // A judge's two lines cannot say which lock they are for.
    let ran = race(&folder, "--wheels 2 --target 05", "sed s/.*/2/");
    let line = ran.out.lines().nth(2).unwrap();
    assert_eq!(folder.run("solve - --check", line).out, "05\t5\n");
}

/// Waits until the process in the file `pid` has ended. A zombie has.
fn assert_has_ended(folder: &Folder) {
    let pid: u32 = String::from_utf8(folder.read("pid")).unwrap().trim().parse().unwrap();
    let state = || std::fs::read_to_string(format!("/proc/{pid}/stat"));
    for _ in 0..1000 {
        if !state().is_ok_and(|state| !state.contains(") Z ")) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("process {pid} still runs");
}

#[test]
fn each_fault_of_a_solver_has_its_error_and_leaves_no_process() {
    let folder = Folder::new();
    folder.write("cases", TWO_CASES);
    for (flags, solver, says) in [
        (
            "",
            "echo 4; exit 3",
            r#"failed (exit status: 3); it had answered 1 of 2 cases, and the next is number 2, "small""#,
        ),
        ("", "kill -s SEGV $$", "SIGSEGV"),
        ("", "echo 4", "printed too few lines"),
        ("", "yes 4", "printed too many lines"),
        ("", "echo 4; echo turns: 4; wait", r#"printed "turns: 4", which is not an integer"#),
        ("", "tr -d '\\n' </dev/zero", "which is not an integer"),
        ("--timeout 0.5", "wait", "exceeded --timeout 500ms"),
    ] {
        let solver = format!("sleep 600 & echo $! >pid\n{solver}");
        let ran = race(&folder, &format!("cases {flags}"), &solver);
        assert!(ran.status == Some(1) && ran.err.contains(says), "{solver}: {ran:?}");
        assert_has_ended(&folder);
    }
    folder.write("solver", "echo $$ >pid; exec sleep 600");
    folder.fails("bench cases --timeout 1 -- timeout 600 sh solver", 1, &["--timeout"]);
    assert_has_ended(&folder);
    folder.fails("bench cases -- ./missing", 1, &["cannot run \"./missing\""]);
    folder.fails("bench cases --timeout 0 -- cat", 2, &["seconds above 0"]);
}

#[test]
fn killing_lockbase_ends_the_solver_too() {
    let folder = Folder::new();
    folder.write("solver", "sleep 600 & echo $! >pid; kill -s KILL $PPID; wait");
    assert_eq!(folder.run("bench -- sh solver", "").status, None);
    assert_has_ended(&folder);
}
