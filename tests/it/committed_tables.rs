//! Committed table files: the built-ins, and the golden ones that every version must read.

use std::fs;
use std::path::Path;

use lockbase::input::Reader;
use lockbase::{Code, Generator, Layout, Searcher, TableFile};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Never regenerate these files: they stand for those that users already have.
#[test]
fn golden_files_open_and_give_the_same_answers() {
    for (name, layout, sets_and_classes) in [
        ("dense", Layout::Dense, (4, 3)),
        ("compact", Layout::Compact, (4, 3)),
        ("linked", Layout::Compact, (5, 4)),
        ("wide", Layout::Compact, (4, 3)),
    ] {
        let path = Path::new(ROOT).join("tests/golden").join(name);
        let file = TableFile::read(path.with_extension("lockbase")).unwrap();
        file.verify().unwrap();
        assert_eq!((file.sets().len(), file.classes().len()), sets_and_classes);
        for entry in Reader::new().open(&path.with_extension("jsonl")) {
            let puzzle = entry.unwrap().puzzle;
            let mut searcher = Searcher::new(&puzzle);
            for table in [file.set(puzzle.get_name()).unwrap(), file.find(&puzzle).unwrap()] {
                assert_eq!(
                    (table.layout(), table.lock(), table.start()),
                    (layout, puzzle.lock(), puzzle.get_start())
                );
                for code in (0..400).map(Code).chain(puzzle.get_deadends()) {
                    assert_eq!(table.answer(code), searcher.answer(code).unwrap());
                }
            }
        }
    }
}

#[test]
fn each_built_in_is_what_its_puzzle_generates() {
    let mut names = Vec::new();
    for source in
        fs::read_dir(Path::new(ROOT).join("data")).unwrap().map(|entry| entry.unwrap().path())
    {
        if source.extension().unwrap() != "lockbase" {
            let puzzle = Reader::new().open(&source).next().unwrap().unwrap().puzzle;
            names.push(puzzle.get_name().to_owned());
            let embedded = lockbase::builtin(puzzle.get_name()).unwrap();
            assert!(
                embedded.as_bytes() == Generator::new().build([puzzle]).unwrap().as_bytes(),
                "regenerate {source:?}"
            );
        }
    }
    assert_eq!(
        (lockbase::builtin_names().next(), lockbase::builtin_names().count()),
        (Some("classic"), names.len())
    );
}
