//! Truncated, flipped and forged files.

use std::sync::Arc;

use fastrand::Rng;
use lockbase::{
    Answer, Code, ErrorKind, Generator, Layout, Limits, LockBuf, Puzzle, Result, Sets, SharedFile,
    TableFile,
};
use proptest::prelude::*;

use crate::support::folder::Folder;
use crate::support::forge;
use crate::support::model::{Model, cases};

const LAYOUTS: [Layout; 2] = [Layout::Dense, Layout::Compact];
/// Where the first table's cells begin, and where records have some of their fields.
const CELLS: usize = 52;
const DEADENDS_IN_CLASS: usize = 8;
const LAYOUT_IN_CLASS: usize = 40;
const SETUP_IN_SET: usize = 16;

fn puzzles() -> [Puzzle; 3] {
    let base = Puzzle::new(LockBuf::new(["0123"; 3]).unwrap());
    let set = |name: &str, dead: &[&str]| base.clone().name(name).deadends(dead).unwrap();
    [
        set("a", &["001", "010"]),
        set("b", &["300", "003"]),
        set("c", &["222"]).goals(["123"]).unwrap(),
    ]
}

fn pack(layout: Layout) -> Vec<u8> {
    Generator::new().layout(layout).build(puzzles()).unwrap().into_inner()
}

/// Every truncation, then every single-bit flip.
fn injuries(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let flip = |bit: usize| {
        let mut flipped = bytes.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        flipped
    };
    (0..bytes.len()).map(|length| bytes[..length].to_vec()).chain((0..8 * bytes.len()).map(flip))
}

#[test]
fn every_truncation_and_bit_flip_is_refused_or_harmless_and_never_verifies() {
    let folder = Folder::new();
    let answers =
        |file: &TableFile<Vec<u8>>, puzzle: &Puzzle, by_name: bool| -> Result<Vec<Answer>> {
            let table = if by_name { file.set(puzzle.get_name()) } else { file.find(puzzle) }?;
            Ok((0..64).map(|code| table.answer(Code(code))).collect())
        };
    let puzzles = puzzles();
    for whole in LAYOUTS.map(pack) {
        let choices = || puzzles.iter().flat_map(|puzzle| [(puzzle, true), (puzzle, false)]);
        let file = TableFile::new(whole.clone()).unwrap();
        let right: Vec<_> =
            choices().map(|(puzzle, by_name)| answers(&file, puzzle, by_name).unwrap()).collect();
        for hurt in injuries(&whole) {
            assert!(TableFile::new(&hurt).is_err());
            assert!(TableFile::new_unchecked(&hurt).and_then(|file| file.verify()).is_err());
            folder.write("file", hurt);
            let Ok(file) = TableFile::read(folder.path("file")) else { continue };
            for ((puzzle, by_name), right) in choices().zip(&right) {
                assert!(answers(&file, puzzle, by_name).map_or(true, |found| found == *right));
            }
        }
    }
}

/// A folder with a `file` of 19 MB, which is too large to be copied, and whose cell for 0000002
/// says 3.
fn with_large_damaged_table() -> Folder {
    let folder = Folder::new();
    folder.ok("generate --wheels 7 --positions 11 -o file");
    let mut bytes = folder.read("file");
    bytes[CELLS + 2] ^= 1;
    folder.write("file", bytes);
    folder
}

#[test]
fn every_way_of_opening_a_large_table_finds_a_flipped_bit_unless_it_is_named_unchecked() {
    let folder = with_large_damaged_table();
    let path = folder.path("file");
    let limits = Limits::new();
    let puzzle = Puzzle::new(LockBuf::new(["0123456789A"; 7]).unwrap());
    // SAFETY: nothing writes to the file any more.
    let (mapped, shared) = unsafe { (TableFile::map(&path), SharedFile::open(&path, &limits)) };
    let (mapped, shared) = (mapped.unwrap(), shared.unwrap());
    for error in [
        TableFile::new(folder.read("file")).err(),
        TableFile::read(&path).unwrap().table().err(),
        mapped.table().err(),
        mapped.set("default").err(),
        mapped.find(&puzzle).err(),
        mapped.sets().find_map(Result::err),
        mapped.classes().find_map(Result::err),
        shared.table().err(),
        shared.table().err(),
        shared.clone().limits(limits.clone()).to_vec().err(),
    ] {
        assert!(error.unwrap().message().starts_with("the answers of class 0 are damaged"));
    }

    // SAFETY: as above.
    let mapped = unsafe { TableFile::map_unchecked(&path) }.unwrap();
    assert_eq!(mapped.table().unwrap().turns(Code(2)), Some(3));
    assert_eq!(mapped.table().unwrap().check().unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn every_command_finds_a_flipped_bit_in_a_large_table_unless_told_not_to_check() {
    let folder = with_large_damaged_table();
    folder.write("rows", "set,code\ndefault,0000002\n");
    for line in [
        "query file 0000002",
        "query file --targets rows --set-column set",
        "pick file --turns 3",
        "info file",
        "export file -o all.npy",
        "plot file -o all.svg",
    ] {
        folder.fails(line, 1, &["the answers of class 0 are damaged"]);
        folder.ok(&format!("{line} --no-check"));
    }
    folder.fails("verify file --no-check", 2, &["checks every byte"]);
}

#[test]
fn a_long_check_reports_its_progress_once_and_can_be_cancelled() {
    let lock = LockBuf::new(["0123456789ABCDEFG"; 7]).unwrap();
    let file = Generator::new().layout(Layout::Dense).build([Puzzle::new(lock)]).unwrap();
    let (sender, reports) = std::sync::mpsc::channel();
    let file = SharedFile::new(file).unwrap().progress(move |done, _| sender.send(done).unwrap());
    let cancelled = file.clone().limits(Limits::new().cancel_on(Arc::new(true.into())));
    assert_eq!(cancelled.table().unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(file.table().is_ok() && file.table().is_ok() && cancelled.table().is_ok());
    assert_eq!(Vec::from_iter(reports.try_iter()), [256 << 20, 17u64.pow(7)]);
}

/// Runs the program on every `step`-th injury.
fn assert_the_command_line_survives(step: usize) {
    let folder = Folder::new();
    folder.write(
        "codes",
        (0..64)
            .map(|code| format!("{}{}{}\n", code / 16, code / 4 % 4, code % 4))
            .collect::<String>(),
    );
    let query = "query file --set b --targets codes --path";
    for whole in LAYOUTS.map(pack) {
        folder.write("file", &whole);
        let right = folder.ok(query);
        for hurt in injuries(&whole).step_by(step) {
            folder.write("file", hurt);
            let ran = folder.run(query, "");
            assert!(
                ran.status == Some(1) && ran.out.is_empty()
                    || ran.status == Some(0) && ran.out == right,
                "{ran:?}"
            );
            folder.fails("verify file", 1, &["error: file: "]);
        }
    }
}

#[test]
fn the_command_line_never_answers_wrongly_from_a_sample_of_injuries() {
    assert_the_command_line_survives(61);
}

#[test]
#[ignore = "starts the program some 30,000 times"]
fn the_command_line_never_answers_wrongly_from_any_injury() {
    assert_the_command_line_survives(1);
}

#[test]
fn a_set_that_a_damaged_index_hides_is_reported_as_damage() {
    let folder = Folder::new();
    let mut bytes = pack(Layout::Dense);
    let [_, _, indexes, setups, _] = forge::sections(&bytes).unwrap();
    bytes[indexes..setups].fill(0);
    folder.write("file", bytes);
    folder.fails("query file --set a 000", 1, &["fails its checksum"]);
}

#[test]
fn a_newer_format_says_so() {
    let mut bytes = pack(Layout::Dense);
    bytes[8] = 3;
    let error = TableFile::new(bytes).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Unsupported && error.to_string().contains("version 3, newer"),
        "{error}"
    );
}

#[test]
fn an_unknown_layout_is_refused_table_by_table() {
    let mut bytes = pack(Layout::Dense);
    let second_class = forge::sections(&bytes).unwrap()[1] + forge::CLASS;
    bytes[second_class + LAYOUT_IN_CLASS] = 9;
    forge::reseal(&mut bytes);
    let file = TableFile::new(bytes).unwrap();
    assert_eq!(file.set("a").unwrap().turns(Code(2)), Some(2));
    assert_eq!(file.set("c").unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn verify_names_the_wrong_cell_whatever_the_checksums_say() {
    let whole = pack(Layout::Dense);
    let lock = LockBuf::new(["0123"; 3]).unwrap();
    for code in (0..64).filter(|code| whole[CELLS + code] != 0xFF) {
        for wrong in [0, 1, 3, 200, 0xFE].into_iter().filter(|&wrong| wrong != whole[CELLS + code])
        {
            let mut bytes = whole.clone();
            bytes[CELLS + code] = wrong;
            forge::reseal(&mut bytes);
            let error = TableFile::new(bytes).unwrap().verify().unwrap_err().to_string();
            assert!(
                error.contains(&format!(
                    "the answer for {} is wrong",
                    lock.as_lock().format(Code(code as u64))
                )),
                "{error}"
            );
        }
    }
}

/// A lock whose one move passes every code once, and its dense table with all the answers above
/// `most` stored as unreachable, in cells of `width` bytes.
fn cut_off_at(most: u32, width: usize, sizes: [i32; 3]) -> Vec<u8> {
    let moves = vec![(vec![1; 3], false)];
    let model = Model { sizes: sizes.into(), wraps: vec![true; 3], moves, ..Model::default() };
    // A dead end at the cut gives the generator's file cells of the width that is wanted.
    let cut = model.answers().iter().position(|answer| answer.turns() == Some(most + 1)).unwrap();
    let puzzle = model.puzzle().deadend_codes([Code(cut as u64)]).unwrap();
    let file = Generator::new().layout(Layout::Dense).build([puzzle]).unwrap();
    file.verify().unwrap();
    assert_eq!(file.table().unwrap().size(), model.codes() * width as u64);

    let mut bytes = file.into_inner();
    bytes[CELLS + cut * width] = 0xFE;
    let class = forge::sections(&bytes).unwrap()[1];
    bytes[class + DEADENDS_IN_CLASS] = 0;
    forge::reseal(&mut bytes);
    bytes
}

#[test]
fn verify_refuses_an_answer_stored_as_unreachable_on_both_sides_of_each_widths_edge() {
    let short = [5, 7, 8];
    let long = [41, 43, 47];
    for (most, width, sizes) in [
        (252, 1, short),
        (253, 1, short),
        (254, 2, short),
        (65_532, 2, long),
        (65_533, 2, long),
        (65_534, 4, long),
    ] {
        let error = TableFile::new(cut_off_at(most, width, sizes)).unwrap().verify().unwrap_err();
        let says = format!("expected {} turns, found unreachable", most + 1);
        assert!(error.message().ends_with(&says), "{error}");
    }
}

#[test]
fn verify_refuses_a_compact_cell_that_is_unreachable_only_because_a_byte_is_too_small() {
    // The one code beyond the dead end is unreachable, and is stored in one byte.
    let model =
        Model { sizes: vec![256], wraps: vec![false], dead: [254].into(), ..Model::default() };
    let file = Generator::new().layout(Layout::Compact).build([model.puzzle()]).unwrap();
    let mut bytes = file.into_inner();
    let slot = bytes[CELLS..].windows(3).position(|slot| slot == [254, 0, 0xFF]).unwrap();
    bytes[CELLS + slot + 2] = 0xFE;
    forge::reseal(&mut bytes);
    let error = TableFile::new(bytes).unwrap().verify().unwrap_err();
    assert!(error.message().ends_with("expected 254 turns, found unreachable"), "{error}");
}

#[test]
fn verify_refuses_a_set_of_all_pairs_that_counts_from_another_start() {
    let sets = Sets::all_pairs(Puzzle::new(LockBuf::new(["0123"]).unwrap())).unwrap();
    let mut bytes = Generator::new().build(sets).unwrap().into_inner();
    let first_set = forge::sections(&bytes).unwrap()[0];
    bytes[first_set + SETUP_IN_SET] = 1;
    forge::reseal(&mut bytes);
    let error = TableFile::new(bytes).unwrap().verify().unwrap_err();
    assert!(error.message().starts_with("set 0 does not count from"), "{error}");
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn a_forged_file_cannot_hurt_the_reader_and_verifies_only_if_right(seed: u64, compact: bool) {
        let random = &mut Rng::with_seed(seed);
        let mut bytes = pack(LAYOUTS[usize::from(compact)]);
        for _ in 0..random.usize(1..4) {
            let at = random.usize(12..bytes.len());
            bytes[at] = [0, 1, 0xFF, bytes[at].wrapping_add(1), random.u8(..)][random.usize(..5)];
        }
        forge::reseal(&mut bytes);
        forge::exercise(&bytes);
    }
}
