//! Memory, disk and threads that run short.

#![cfg(target_os = "linux")]

use std::fs;
use std::process::Stdio;

use fastrand::Rng;
use lockbase::input::Reader;
use serde_json::json;

use crate::support::folder::Folder;

/// What the program takes before it does anything, and the pages of a mapped table.
const OVERHEAD_MIB: u64 = 14;

/// A folder with inputs whose work is far larger than they are.
fn with_large_work() -> Folder {
    let folder = Folder::new();
    let random = &mut Rng::with_seed(1);
    let mut turn = || json!({"turn": (0..6).map(|_| random.i32(1..10)).collect::<Vec<_>>()});
    let moves: Vec<_> = (0..40).map(|_| turn()).collect();
    folder.write("moves.jsonl", json!({"wheels": 6, "moves": moves}).to_string());
    let wall = |at| {
        json!({"wheels": 7, "deadends": ["1******", format!("{at}000000")]}).to_string() + "\n"
    };
    folder.write("walls.jsonl", (2..5).chain(2..4).map(wall).collect::<String>());
    folder.ok("generate --wheels 6 --goal 000001 --goal 555555 --deadends 1***** -o goals");
    folder.write("long.toml", "positions = [31, 33, 35, 29]\nmoves = [[1, 1, 1, 1]]");
    folder.ok("generate long.toml --one-way -o long");
    let grid = json!(vec![vec![vec![0; 64]; 64]; 64]);
    folder.write("nested.json", format!(r#"{{"wheels": 4, "meta": {grid}}}"#));
    write_many_locks(&folder);
    folder
}

/// A file of small sets that each have a lock of their own, and a row for each.
fn write_many_locks(folder: &Folder) {
    let mut sets = String::new();
    let mut rows = "set,code\n".to_owned();
    for number in 0..16_000 {
        let moves = json!([{"name": number.to_string(), "turn": [1, 0, 1]}]);
        let deadends =
            [number % 124 + 1, number / 124 % 124 + 1].map(|n| [n / 25, n / 5 % 5, n % 5]);
        let set = json!({"name": number.to_string(), "positions": 5, "moves": moves, "deadends": deadends});
        sets += &format!("{set}\n");
        rows += &format!("{number},101\n");
    }
    folder.write("locks.jsonl", sets);
    folder.write("rows.csv", rows);
    folder.ok("generate locks.jsonl -o locks");
}

const LARGE_WORK: [&str; 14] = [
    "generate nested.json -o table",
    "query locks --targets rows.csv",
    "info locks --stats --json",
    "info long --json",
    "design --wheels 6 --par 10 --random-deadends 30%",
    "design --wheels 6 --par 1.. --random-deadends 1",
    "solve --wheels 10 --deadends *******005 --target 0000000001",
    "generate --wheels 10 --deadends *******005 -o table",
    "solve --wheels 16 --method bfs --target 0000000000001111",
    "generate moves.jsonl -o table",
    "generate walls.jsonl --layout dense -o table",
    "generate --all-pairs --deadends 1234 -o table",
    "pick goals --turns 0.. --count 10000000",
    "pick goals --turns 0.. --min-detour 1",
];

/// The exit status, and the most memory that the run was seen to hold, in MiB.
fn watch(folder: &Folder, line: &str) -> (Option<i32>, u64) {
    let mut child =
        folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let figure =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = figure
            .filter(|_| status.starts_with("Name:\tlockbase"))
            .map_or(peak, |kib| kib.trim().parse().unwrap());
        if let Some(status) = child.try_wait().unwrap() {
            return (status.code(), peak / 1024);
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

#[test]
fn work_stays_within_max_memory_or_is_refused() {
    let folder = with_large_work();
    let mut statuses = Vec::new();
    for line in LARGE_WORK {
        for limit in [2, 16] {
            let (status, peak) = watch(&folder, &format!("{line} --max-memory {limit}MiB"));
            assert!(peak <= limit + OVERHEAD_MIB, "{line}: {peak} MiB of {limit}");
            assert!(matches!(status, Some(0 | 1)), "{line}: {status:?}");
            statuses.push(status);
        }
    }
    assert!(statuses.contains(&Some(0)) && statuses.contains(&Some(1)));
}

#[test]
fn a_draw_that_cannot_fit_is_refused_with_its_whole_need_before_it_takes_any() {
    let folder = Folder::new();
    folder.ok("generate --wheels 7 -o table");
    let line = "pick table --turns 1..40 --count 9000000 --max-memory 48M";
    let (status, peak) = watch(&folder, line);
    assert!(status == Some(1) && peak <= 10 + OVERHEAD_MIB, "{status:?}, {peak} MiB");
    folder.fails(line, 1, &["needs 152.6 MiB"]);
    assert_eq!(folder.ok(&line.replace("1..40", "1")).lines().count(), 14);
}

#[test]
fn a_small_address_space_never_aborts_the_program() {
    let folder = with_large_work();
    for line in LARGE_WORK {
        for kib in [24_000, 50_000] {
            let ran =
                folder.shell(&format!("set -f; ulimit -v {kib}; lockbase {line} > /dev/null"));
            let is_refused = ran.status == Some(1) && ran.err.contains("memory");
            assert!(ran.status == Some(0) || is_refused, "{line} in {kib} KiB: {ran:?}");
        }
    }
}

#[test]
fn many_small_allocations_on_threads_never_abort_in_a_small_address_space() {
    let folder = Folder::new();
    let line = "design --wheels 3 --par 1..20 --random-deadends 2 --count 20000 --threads 2";
    for kib in [22_000, 30_000, 60_000] {
        let ran = folder.shell(&format!("ulimit -v {kib}; lockbase {line} > /dev/null"));
        let is_refused = ran.status == Some(1) && ran.err.contains("this process may have");
        assert!(ran.status == Some(0) || is_refused, "{kib} KiB: {ran:?}");
    }
}

#[test]
fn routes_are_found_by_searching_when_the_repairs_do_not_fit() {
    let folder = Folder::new();
    let deadends: Vec<_> = (0..12_000).map(|at| format!("{:08}", 1000 + at * 7919)).collect();
    folder.write("list", deadends.join("\n"));
    let line = "solve list --wheels 8 --target 00000123 --routes --simplest --moves";
    assert_eq!(folder.ok(&format!("{line} --max-memory 1M")), folder.ok(line));
}

#[test]
fn where_no_thread_can_start_the_caller_does_the_work() {
    // No system grants a thread this much stack.
    let ran = Folder::new().shell(
        "export RUST_MIN_STACK=$((1 << 60))
        seq -w 1 5 9999999 | lockbase generate - --wheels 7 --threads 1 -o table
        lockbase generate --every 1 --threads 2 -o every
        lockbase verify table; lockbase verify every",
    );
    assert!(
        ran.status == Some(0) && ran.out.matches("every answer proved").count() == 2,
        "{ran:?}"
    );
}

#[test]
fn a_tight_limit_changes_no_row_or_figure_of_a_file_of_many_locks() {
    let folder = Folder::new();
    write_many_locks(&folder);
    for line in ["query locks --targets rows.csv --moves", "info locks --stats --json"] {
        assert!(folder.ok(&format!("{line} --max-memory 6M")) == folder.ok(line), "{line}");
    }
    let rows = folder.ok("query locks --targets rows.csv --moves --path --json");
    for number in [0, 3, 4, 15_999] {
        let alone = folder.ok(&format!("query locks --set {number} 101 --moves --path --json"));
        let with_set = alone.replace("}\n", &format!(r#","set":"{number}"}}"#));
        assert_eq!(rows.lines().nth(number), Some(&*with_set));
    }
}

#[test]
fn a_repair_is_charged_for_the_cells_that_it_changes_and_not_for_those_that_it_might() {
    let folder = Folder::new();
    let line = "generate --wheels 8 --layout dense --max-memory 1M -o table";
    folder.ok(&format!("{line} --deadends 00000001"));
    assert_eq!(folder.ok("query table 00000002"), "00000002\t4\n");
    folder.fails(&format!("{line} --deadends 0001****"), 1, &["the dead ends change", "memory"]);
    folder.ok("generate --wheels 16 --deadends 0000000000000001 --max-memory 100K -o table");
}

#[test]
fn all_pairs_is_sized_by_its_classes_and_not_by_its_starts() {
    let lock = lockbase::LockBuf::new(["0123456789"; 4]).unwrap();
    let sets = lockbase::Sets::all_pairs(lockbase::Puzzle::new(lock)).unwrap();
    let file = lockbase::Generator::new()
        .limits(lockbase::Limits::new().max_memory(16 << 20))
        .build(sets)
        .unwrap();
    assert_eq!((file.sets().len(), file.classes().len()), (10_000, 1));
}

#[test]
fn deeply_nested_toml_is_refused_on_a_small_stack() {
    let opening = format!("{} = {{", ["a"; 60].join("."));
    let text = format!("wheels = 4\n{}{}", opening.repeat(60), "}".repeat(60));
    let read = move || Reader::new().parse(&text).unwrap_err();
    let error =
        std::thread::Builder::new().stack_size(1 << 18).spawn(read).unwrap().join().unwrap();
    assert!(error.to_string().starts_with("puzzle:2: the limit for nesting"), "{error}");
}

#[test]
fn a_need_just_past_the_limit_is_not_given_as_equal_to_it() {
    let file = lockbase::builtin("classic").unwrap();
    let table = file.table().unwrap();
    let refusal =
        |bytes| table.limits(&lockbase::Limits::new().max_memory(bytes)).to_vec().unwrap_err();
    let says = "needs more than 39.1 KiB of memory, and the limit is 39.1 KiB";
    assert!(refusal(39_999).message().contains(says), "{}", refusal(39_999));
    assert!(refusal(20_000).message().contains("needs 39.1 KiB of memory"));
}
