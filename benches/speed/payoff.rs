//! Figures from the program itself: when a table pays off, file sizes and peak memory.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;

use bytesize::ByteSize;
use serde_json::Value;

use crate::inputs;
use crate::report::{Row, duration, number};

const PROGRAM: &str = env!("CARGO_BIN_EXE_lockbase");

pub fn payoffs() -> Vec<Row> {
    let maze = inputs::maze(1)
        .get_deadends()
        .map(|code| format!("{:04}", code.0))
        .collect::<Vec<_>>()
        .join(",");
    let bench = |(name, flags): (&'static str, &str)| {
        let output =
            Command::new(PROGRAM).args(["bench", "--json", "-q"]).args(flags.split(' ')).output();
        (name, serde_json::from_slice(&output.unwrap().stdout).unwrap())
    };
    let is_written = std::env::args().any(|flag| flag == "--write");
    let plot = if is_written { " --plot docs/payoff.svg" } else { "" };
    let cases = [
        ("classic lock, 500 dead ends", &*format!("--random-deadends 500{plot}")),
        ("classic lock, a maze", &format!("--deadends {maze}")),
        ("8 wheels, 5% dead ends", "--wheels 8 --random-deadends 5%"),
        ("16 wheels, 500 dead ends", "--wheels 16 --random-deadends 500"),
    ];
    let payoffs = cases.map(bench);
    let row = |(name, report): &(&str, Value)| {
        let best = report["best_search"].as_str().unwrap();
        let queries =
            |key: &str| report[key].as_u64().map_or("never".into(), |count| count.to_string());
        let figures = [
            duration(query_time(report, "table")),
            format!("`{best}`, {}", duration(query_time(report, best))),
            queries("break_even_in_memory_queries"),
            queries("break_even_queries"),
        ];
        Row::new(&[name], &figures)
    };
    payoffs.iter().map(row).collect()
}

fn query_time(report: &Value, method: &str) -> f64 {
    let methods = report["methods"].as_array().unwrap();
    let found = methods.iter().find(|found| found["name"] == method).unwrap();
    found["ns_per_query"].as_f64().unwrap()
}

pub fn sizes() -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let random = &mut fastrand::Rng::with_seed(1);
    let mut list = |wheels: usize, count: usize| {
        let mut file = BufWriter::new(File::create(folder.path().join("list")).unwrap());
        for _ in 0..count {
            writeln!(file, "{:0wheels$}", random.u64(1..10u64.pow(wheels as u32))).unwrap();
        }
    };
    let run = |name: &str, line: &str| {
        let mut timed = Command::new("time");
        timed.current_dir(&folder).args(["-f", "%e %M", PROGRAM, "-q"]).args(line.split(' '));
        let output =
            timed.stdout(std::process::Stdio::null()).output().expect("GNU time is installed");
        assert!(output.status.success());
        let said = String::from_utf8(output.stderr).unwrap();
        let (seconds, peak) = said.trim().split_once(' ').unwrap();
        let bytes = fs::metadata(folder.path().join("table")).unwrap().len();
        let peak = number(peak.parse::<f64>().unwrap() / 1024.0);
        let time = if seconds == "0.00" { "under 0.01 s".into() } else { format!("{seconds} s") };
        Row::new(
            &[name],
            &[ByteSize(bytes).display().si().to_string(), format!("{peak} MiB"), time],
        )
    };

    let mut rows = Vec::new();
    list(4, 500);
    rows.push(run("`generate`, 4 wheels, 500 dead ends", "generate list -o table"));
    list(4, 10_000_000);
    rows.push(run("`query`, 10 million lines", "query table --targets list"));
    list(16, 500);
    rows.push(run("`generate`, 16 wheels, 500 dead ends", "generate list --wheels 16 -o table"));
    rows.push(run("`generate --every 2`, classic lock", "generate --every 2 -o table"));
    list(9, 50_000_000);
    rows.push(run(
        "`generate`, 9 wheels, 50 million dead ends",
        "generate list --wheels 9 -o table",
    ));
    rows.push(run("`verify`, 9 wheels", "verify table"));
    rows
}
