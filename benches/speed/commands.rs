//! Whole commands, from start to exit.

use std::cell::LazyCell;
use std::fmt::Write;
use std::fs::{self, File};
use std::process::{Command, Stdio};

use criterion::Criterion;

use crate::inputs::{lock, scattered, targets};
use crate::slow_group;

fn lockbase() -> Command {
    Command::new(env!("CARGO_BIN_EXE_lockbase"))
}

fn run(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
}

pub fn all(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let lines = LazyCell::new(|| {
        let (path, file) =
            (folder.path().join("targets.txt"), lockbase::builtin("classic").unwrap());
        let (table, mut text, mut expected) = (file.table().unwrap(), String::new(), String::new());
        for code in targets(10_000, 10_000_000) {
            writeln!(text, "{:04}", code.0).unwrap();
            writeln!(expected, "{:04}\t{}", code.0, table.turns(code).map_or(-1, i64::from))
                .unwrap();
        }
        fs::write(&path, text).unwrap();
        let output = lockbase().args(["query", "builtin:classic", "--targets"]).arg(&path).output();
        assert!(output.unwrap().stdout == expected.as_bytes());
        path
    });
    let mut group = slow_group(criterion, "query");
    group.bench_function("lockbase", |b| {
        let lines = &*lines;
        b.iter(|| {
            run(lockbase().args(["query", "builtin:classic"]).stdin(File::open(lines).unwrap()))
        });
    });
    group.bench_function("cut", |b| {
        let lines = &*lines;
        b.iter(|| run(Command::new("cut").env("LC_ALL", "C").arg("-c1-2").arg(lines)));
    });
    group.finish();

    let mut group = slow_group(criterion, "command");
    for (layout, wheels) in [("compact", 16), ("dense", 7)] {
        let puzzle = scattered(lock(wheels, 10), 500, 1);
        let list: String =
            puzzle.get_deadends().map(|code| format!("{}\n", puzzle.lock().format(code))).collect();
        fs::write(folder.path().join("list.txt"), list).unwrap();
        let generate = format!("generate list.txt -q -o table --layout {layout} --wheels {wheels}");
        let inside = |line: &str| run(lockbase().current_dir(&folder).args(line.split(' ')));
        group.bench_function(layout, |b| {
            b.iter(|| inside(&generate));
            inside("verify table");
        });
    }
}
