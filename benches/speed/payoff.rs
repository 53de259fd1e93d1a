//! Figures from the program itself: when a table pays off, file sizes and peak memory.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;

use serde_json::Value;

use crate::chart::{self, query_time};
use crate::inputs;
use crate::report::{duration, number, table};

const PROGRAM: &str = env!("CARGO_BIN_EXE_lockbase");

pub fn payoffs() -> String {
    let maze = inputs::maze()
        .get_deadends()
        .map(|code| format!("{:04}", code.0))
        .collect::<Vec<_>>()
        .join(",");
    let bench = |(name, flags): (&'static str, &str)| {
        let output =
            Command::new(PROGRAM).args(["bench", "--json", "-q"]).args(flags.split(' ')).output();
        (name, serde_json::from_slice(&output.unwrap().stdout).unwrap())
    };
    let cases = [
        ("classic, 500 dead ends", "--random-deadends 500"),
        ("classic, 5 dead ends", "--random-deadends 5"),
        ("classic, a maze", &format!("--deadends {maze}")),
        ("6 wheels, 5% dead", "--wheels 6 --random-deadends 5%"),
        ("8 wheels, 5% dead", "--wheels 8 --random-deadends 5%"),
        ("16 wheels, 500 dead ends", "--wheels 16 --random-deadends 500"),
    ];
    let payoffs = cases.map(bench);
    if std::env::args().any(|flag| flag == "--write") {
        fs::write("docs/payoff.svg", chart::draw(&payoffs[0].1)).unwrap();
    }
    let row = |(name, report): &(&str, Value)| {
        let best = report["best_search"].as_str().unwrap();
        let queries =
            |key: &str| report[key].as_u64().map_or("never".into(), |count| count.to_string());
        [
            (*name).to_owned(),
            duration(query_time(report, "table")),
            format!("{best}, {}", duration(query_time(report, best))),
            queries("break_even_in_memory_queries"),
            queries("break_even_queries"),
        ]
    };
    table(
        ["puzzle", "a lookup", "the best search", "break-even in memory", "with a file"],
        payoffs.iter().map(row),
    )
}

pub fn sizes() -> String {
    let folder = tempfile::tempdir().unwrap();
    let random = &mut fastrand::Rng::with_seed(1);
    let mut list = |wheels: usize, count: usize| {
        let mut file = BufWriter::new(File::create(folder.path().join("list")).unwrap());
        (0..count).for_each(|_| {
            writeln!(file, "{:0wheels$}", random.u64(1..10u64.pow(wheels as u32))).unwrap()
        });
    };
    let run = |name: &str, line: &str, target: &str| {
        let mut timed = Command::new("time");
        timed.current_dir(&folder).args(["-f", "%e %M", PROGRAM, "-q"]).args(line.split(' '));
        let output =
            timed.stdout(std::process::Stdio::null()).output().expect("GNU time is installed");
        assert!(output.status.success());
        let said = String::from_utf8(output.stderr).unwrap();
        let (seconds, peak) = said.trim().split_once(' ').unwrap();
        let bytes = fs::metadata(folder.path().join("table")).unwrap().len();
        let peak = number(peak.parse::<f64>().unwrap() / 1024.0);
        [
            name.to_owned(),
            format!("{bytes} bytes"),
            format!("{peak} MiB"),
            if seconds == "0.00" { "under 0.01 s".into() } else { format!("{seconds} s") },
            target.to_owned(),
        ]
    };

    let mut rows = Vec::new();
    list(4, 5);
    rows.push(run(
        "compact, classic, 5 dead ends",
        "generate list --layout compact -o table",
        "file under 512 bytes",
    ));
    rows.push(run("dense, the same", "generate list -o table", ""));
    list(4, 10_000_000);
    rows.push(run(
        "`query` on that, 10 million lines",
        "query table --targets list",
        "memory under 32 MiB",
    ));
    list(16, 500);
    rows.push(run(
        "compact, 16 wheels, 500 dead ends",
        "generate list --wheels 16 -o table",
        "file under 16 KiB",
    ));
    rows.push(run("`--every 2`, classic", "generate --every 2 -o table", "file under 32 MiB"));
    list(9, 50_000_000);
    rows.push(run(
        "dense, 9 wheels, 50 million lines",
        "generate list --wheels 9 -o table",
        "memory under 286 MiB (0.3 bytes a code)",
    ));
    rows.push(run("`verify` on that", "verify table", ""));
    table(["command", "file", "peak memory", "time", "target"], rows)
}
