//! Files as people bring them, in `tests/samples`, each with its right result.

use std::fs;
use std::path::{Path, PathBuf};

use lockbase::input::Reader;
use lockbase::{Generator, TableFile};

use crate::support::folder::Folder;

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(path)
}

/// Copies the samples of one kind into a folder, and returns their paths there.
fn copy(folder: &Folder, kind: &str) -> Vec<String> {
    fs::create_dir(folder.path(kind)).unwrap();
    let mut paths = Vec::new();
    for entry in fs::read_dir(sample(kind)).unwrap() {
        let path = format!("{kind}/{}", entry.unwrap().file_name().display());
        fs::copy(sample(&path), folder.path(&path)).unwrap();
        paths.push(path);
    }
    assert!(!paths.is_empty());
    paths
}

#[test]
fn one_list_reads_the_same_in_every_form() {
    let folder = Folder::new();
    for path in copy(&folder, "same") {
        let entry = Reader::new().open(&sample(&path)).next().unwrap().unwrap();
        let deadends = entry.puzzle.get_deadends().map(|code| code.0);
        assert!(deadends.eq([19, 110, 301, 4242, 9000]), "{path}");
        if folder.read(&path).windows(4).any(|bytes| bytes == b"0302") {
            assert_eq!(folder.ok(&format!("solve {path}")), "0302\t5\n");
        }
    }
    for path in copy(&folder, "targets") {
        let answers = folder.ok(&format!("query builtin:classic --targets {path}"));
        assert_eq!(answers, "0302\t5\n0009\t1\n0301\t4\n");
    }
}

#[test]
fn each_sample_gives_its_right_result() {
    let folder = Folder::new();
    for kind in ["refused", "reader", "faults", "misreads"] {
        copy(&folder, kind);
    }
    let results = fs::read_to_string(sample("results.txt")).unwrap();
    let mut wrong = Vec::new();
    for (command, right) in results.lines().filter_map(|line| line.split_once(" => ")) {
        let ran = folder.run(command, "");
        let turns = ran.out.lines().map(|line| line.split('\t').nth(1).unwrap());
        let is_right = match right.strip_prefix("error ") {
            Some(parts) => {
                ran.status == Some(1) && parts.split(" ... ").all(|part| ran.err.contains(part))
            }
            None => ran.status == Some(0) && turns.eq(right.split(' ')),
        };
        if !is_right {
            wrong.push(format!("{command}: {ran:?}"));
        }
    }
    assert!(wrong.is_empty() && !folder.path("t").exists(), "{}", wrong.join("\n"));
}

#[test]
fn a_row_for_another_set_than_the_only_one_is_a_bad_line() {
    let folder = Folder::new();
    copy(&folder, "reader");
    folder.write("hall.txt", "0002");
    folder.ok("generate hall.txt -o table");
    let ran = folder.run("query table --targets reader/other-set.csv --keep-going", "");
    assert_eq!((ran.status, &*ran.out), (Some(1), "0001\t1\nerror\n"));
}

#[test]
fn the_trap_that_looked_sound_shows_its_stuck_codes() {
    let puzzle = Reader::new().open(&sample("faults/trap.toml")).next().unwrap().unwrap().puzzle;
    let file = Generator::new().build([puzzle]).unwrap();
    let audit = file.table().unwrap().stats().unwrap().audit.unwrap();
    assert_eq!((audit.stuck, audit.trap.unwrap().moves().len()), (74, 3));
}

#[test]
fn a_table_whose_last_answer_overflowed_its_cell_is_not_proved() {
    let file = TableFile::read(sample("misreads/overflowed.lockbase")).unwrap();
    let error = file.verify().unwrap_err();
    assert!(error.message().ends_with("expected 254 turns, found unreachable"), "{error}");
}
