//! Inputs on both sides of each size at which the code changes its ways.
//!
//! The small locks of the other tests never leave the first way.

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::{Code, Generator, Kernel, Layout, LockBuf, Method, Puzzle, Searcher};
use proptest::prelude::*;

use crate::support::METHODS;
use crate::support::folder::Folder;
use crate::support::model::{Model, cases};

/// A lock with scattered dead ends, a pocket that is sealed or has one gap, and perhaps a wall and
/// goals. With it, codes in and out of the pocket.
fn pocketed(sizes: &[i32], random: &mut Rng) -> (Model, Vec<Code>) {
    let wraps = sizes.iter().map(|_| random.u8(..4) > 0).collect();
    let mut model = Model { sizes: sizes.to_vec(), wraps, ..Model::default() };
    let codes = model.codes();
    // In the pocket the first wheels stand still, and the last two or three are free.
    let room: u64 = sizes.iter().rev().take(random.usize(2..=3)).map(|&size| size as u64).product();
    let first = random.u64(..codes / room) * room;
    let pocket = first..first + room;
    let around = pocket.clone().flat_map(|code| model.neighbours(code));
    model.dead = around.filter(|code| !pocket.contains(code)).collect();
    if random.bool() {
        model.dead.pop_first();
    }
    if random.bool() {
        let slab = codes / sizes[0] as u64;
        model.dead.extend(slab + 1..2 * slab);
    }
    model.dead.extend((0..random.u64(..codes / 50)).map(|_| random.u64(..codes)));

    let mut draw = |inside| random.u64(if inside { pocket.clone() } else { 0..codes });
    let asked = (0..6).map(|at| Code(draw(at % 2 == 0))).collect();
    let goals = [draw(false), draw(true), draw(false), draw(true)];
    model.start = *random.choice(&goals).unwrap();
    model.goals = goals[..random.usize(..=4)].to_vec();
    (model, asked)
}

fn assert_searches_equal_the_queue(model: &Model, asked: &[Code], methods: &[Method]) {
    let puzzle = model.puzzle();
    let dense = Generator::new().layout(Layout::Dense);
    let plain = dense.clone().kernel(Kernel::Queue).build([puzzle.clone()]).unwrap();
    assert!(dense.build([puzzle.clone()]).unwrap().as_bytes() == plain.as_bytes());
    for &method in methods {
        let mut reused = Searcher::new(&puzzle).method(method);
        for &code in asked {
            let expected = plain.table().unwrap().answer(code);
            assert_eq!(reused.answer(code).unwrap(), expected, "{method:?} {code:?}");
            let route = Searcher::new(&puzzle).method(method).route(code).unwrap();
            model.assert_route(&puzzle, code, expected, route);
        }
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn searches_that_outlast_the_head_start_agree_in_and_out_of_pockets(seed: u64) {
        let (model, asked) = pocketed(&[7, 8, 9, 10, 10], &mut Rng::with_seed(seed));
        assert_searches_equal_the_queue(&model, &asked, &METHODS);
    }

    #[test]
    fn a_searcher_agrees_before_and_after_it_lists_its_neighbours(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (model, mut asked) = pocketed(&[4, 5, 6, 6], random);
        asked.extend((0..150).map(|_| Code(random.u64(..model.codes()))));
        assert_searches_equal_the_queue(&model, &asked, &METHODS);
    }
}

proptest! {
    #![proptest_config(cases(5))]

    #[test]
    fn hashed_search_with_default_moves_and_threaded_kernels_agree(seed: u64) {
        let (model, asked) = pocketed(&[9, 9, 9, 9, 8, 7, 6], &mut Rng::with_seed(seed));
        assert_searches_equal_the_queue(&model, &asked[..4], &[Method::Auto]);
        assert_searches_equal_the_queue(&model, &asked[..1], &[Method::AStar]);
    }
}

#[test]
fn a_table_larger_than_its_window_is_written_and_read_back_in_pieces() {
    let base = Puzzle::new(LockBuf::new(["0123456789"; 7]).unwrap());
    let set = |dead: [&str; 2]| base.clone().deadends(dead).unwrap();
    // The last set meets the first one's class when only the file still has it.
    let mut sets = vec![set(["0000001", "987654*"])];
    sets.extend((0..1000).map(|code| Puzzle::classic().deadend_codes([Code(code % 4)]).unwrap()));
    sets.push(set(["0000009", "987654*"]));

    let folder = Folder::new();
    let generator = Generator::new().layout(Layout::Dense);
    let report = generator
        .clone()
        .limits(lockbase::Limits::new().max_memory(24 << 20))
        .save(sets.clone(), folder.path("t"))
        .unwrap();
    assert_eq!(report.classes, 5);
    assert!(folder.read("t") == generator.build(sets).unwrap().as_bytes());
}

#[test]
fn auto_changes_layout_at_its_stated_sizes() {
    let layout = |wheels: &[&str], copies| {
        let puzzle = Puzzle::new(LockBuf::new(wheels).unwrap());
        Generator::new().build(vec![puzzle; copies]).unwrap().nth_set(0).unwrap().layout()
    };
    assert_eq!(layout(&["01"; 16], 2), Layout::Dense);
    assert_eq!(layout(&["01"; 17], 2), Layout::Compact);
    assert_eq!(layout(&["01"; 17], 1), Layout::Dense);
    assert_eq!(layout(&["01"; 29], 1), Layout::Compact);
}

#[test]
fn dead_ends_are_the_same_as_a_list_and_as_bits() {
    let base = Puzzle::new(LockBuf::new(["0123456789"; 6]).unwrap());
    for count in [1, 900, 1100, 1500, 70_000] {
        let codes = || (1..=count).map(|at| Code(at * 13));
        let puzzle = base.clone().deadend_codes(codes().rev().chain(codes().take(9))).unwrap();
        assert!(puzzle.get_deadends().eq(codes()));
        let file = Generator::new().build([puzzle]).unwrap();
        file.verify().unwrap();
        assert!(file.table().unwrap().to_puzzle().unwrap().get_deadends().eq(codes()));
    }
}

#[test]
fn batches_of_any_length_agree_through_a_symmetry_on_any_size_of_lock() {
    for wheels in [2, 4, 5, 8, 9, 12] {
        let base = Puzzle::new(LockBuf::new(vec!["0123456789"; wheels]).unwrap());
        let sets = [1, 90].map(|code| base.clone().deadend_codes([Code(code)]).unwrap());
        let file = Generator::new().layout(Layout::Compact).build(sets.clone()).unwrap();
        let random = &mut Rng::with_seed(1);
        let mut searcher = Searcher::new(&sets[1]);
        for length in [127, 128] {
            let codes: Vec<Code> =
                (0..length).map(|_| Code(random.u64(..base.lock().codes()))).collect();
            let mut turns = vec![None; length];
            file.nth_set(1).unwrap().turns_many(&codes, &mut turns);
            assert!(codes.iter().map(|&code| searcher.turns(code).unwrap()).eq(turns));
        }
    }
}

#[test]
fn a_list_reads_the_same_wherever_a_buffer_ends_in_it() {
    let lock = LockBuf::classic();
    let expected: Vec<Code> = (0..30_000).map(|at| Code(at * 7 % 10_000)).collect();
    for (head, row) in [("", "{}\r\n"), ("", "\"{}\", "), ("note,code\n", "\"a\nb\",{}\n")] {
        for padding in 0..12 {
            let rows = expected.iter().map(|code| row.replace("{}", &format!("{:04}", code.0)));
            let text = format!("#{}\n{head}{}", " ".repeat(padding), rows.collect::<String>());
            let targets = Reader::new().targets(lock.as_lock(), "in", text.as_bytes()).unwrap();
            let found: Vec<Code> = targets.map(Result::unwrap).collect();
            assert!(found == expected, "{row:?} after {padding}");
        }
    }
}

#[test]
fn long_answers_are_printed_and_exported_in_wider_cells() {
    let folder = Folder::new();
    // One move that steps wheels of coprime sizes together passes every code once.
    for (sizes, width) in [([2, 7, 9], 1), ([3, 4, 11], 2), ([29, 31, 36], 2), ([31, 33, 35], 4)] {
        let moves = "[[moves]]\nturn = [1, 1, 1]\nreversible = false";
        folder.write("long.toml", format!("positions = {sizes:?}\n{moves}"));
        folder.ok("generate long.toml -o table");
        folder.ok("export table -o all.npy");
        folder.ok("export table -o all.csv --force");
        let model = Model {
            sizes: sizes.into(),
            wraps: vec![true; 3],
            moves: vec![(vec![1; 3], false)],
            ..Model::default()
        };
        let turns: Vec<u32> =
            model.answers().iter().map(|answer| answer.turns().unwrap()).collect();

        let npy = folder.read("all.npy");
        assert!(String::from_utf8_lossy(&npy[..128]).contains(&format!("'<i{width}'")));
        assert!(
            npy[128..]
                .iter()
                .copied()
                .eq(turns.iter().flat_map(|t| t.to_le_bytes().into_iter().take(width)))
        );
        let csv = String::from_utf8(folder.read("all.csv")).unwrap();
        assert!(csv.lines().skip(1).map(|row| row[4..].parse::<u32>().unwrap()).eq(turns));
        let codes: String = csv.lines().skip(1).map(|row| format!("{}\n", &row[..3])).collect();
        assert!(
            folder.run("query table", &codes).out == csv["code,turns\n".len()..].replace(',', "\t")
        );
    }
}
