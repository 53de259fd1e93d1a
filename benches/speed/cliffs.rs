//! Sweeps of the things that a table's or a search's time should follow smoothly, and each `auto`
//! beside the best choice that a user could have made.

use fastrand::Rng;
use lockbase::{Code, Generator, Layout, LockBuf, Method, Puzzle, Searcher, Sets};

use crate::inputs::{lights, linked, lock, scattered};
use crate::report::{Report, Row, race, work};

pub fn all() -> Vec<Row> {
    let mut report = Report::default();
    moves(&mut report);
    layouts(&mut report);
    matching(&mut report);
    searches(&mut report);
    report.finish()
}

fn build(generator: &Generator, sets: &[Puzzle]) -> lockbase::TableFile<Vec<u8>> {
    generator.build(sets.iter().cloned()).unwrap()
}

fn moves(report: &mut Report) {
    let with = |count| {
        let random = &mut Rng::with_seed(1);
        let add = |lock: LockBuf, name: u32| {
            lock.add_move(&name.to_string(), &[(); 6].map(|()| random.i32(1..10))).unwrap()
        };
        let sets = [Puzzle::new((0..count).fold(lock(6, 10), add))];
        build(&Generator::new(), &sets).verify().unwrap();
        work(move || build(&Generator::new(), &sets))
    };
    let counts = [16, 32, 33, 64, 128, 256];
    let times = race(counts.map(with));
    for (counts, times) in counts.windows(2).zip(times.windows(2)) {
        report.row(
            &format!("6 wheels, {} moves", counts[1]),
            times[1],
            &format!("{} moves", counts[0]),
            times[0],
        );
    }
}

/// Tables are timed on their way to a file, since a layout's size is part of its cost.
fn layouts(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    let wall = |seed| scattered(lock(7, 10), 1, seed).deadends(["1******"]).unwrap();
    let mut cases = vec![("with a wall".to_owned(), (0..5).map(wall).collect::<Vec<_>>())];
    for count in [100, 10_000, 70_000, 500_000] {
        cases.push((
            format!("of {count}"),
            (0..5).map(|seed| scattered(lock(7, 10), count, seed)).collect(),
        ));
    }
    for (name, sets) in &cases {
        // Each has its own file, so that none pays for deleting another's.
        let save = |generator: &Generator, name: &str| {
            generator.save(sets.iter().cloned(), folder.path().join(name)).unwrap()
        };
        let dense = Generator::new().layout(Layout::Dense);
        let compact = Generator::new().layout(Layout::Compact);
        let other = if name.contains("wall") { &dense } else { &compact };
        build(&Generator::new(), sets).verify().unwrap();
        let [auto, dense, other] = race([
            work(|| save(&Generator::new(), "auto")),
            work(|| save(&dense, "dense")),
            work(|| save(other, "other")),
        ]);
        report.row(
            &format!("5 sets {name}, 7 wheels, `auto`"),
            auto,
            "the best layout",
            dense.min(other),
        );
    }
}

fn matching(report: &mut Report) {
    let random = &mut Rng::with_seed(1);
    for wheels in [6, 18] {
        let base = Puzzle::new(lock(wheels, 10));
        // Dead ends that join the wheels in rings look alike from every wheel.
        let mut rings = |number: usize| {
            let mut strides: Vec<u64> =
                (0..wheels as u32).map(|wheel| 5 * 10u64.pow(wheel)).collect();
            random.shuffle(&mut strides);
            let joined = |ring: &[u64]| {
                (0..ring.len())
                    .map(|at| Code(ring[at] + ring[(at + 1) % ring.len()]))
                    .collect::<Vec<_>>()
            };
            base.clone()
                .deadend_codes(strides.chunks([3, 6, wheels][number % 3]).flat_map(joined))
                .unwrap()
        };
        let symmetric: Vec<Puzzle> = (0..30).map(&mut rings).collect();
        let plain: Vec<Puzzle> =
            (0..30).map(|seed| scattered(lock(wheels, 10), wheels as u64, seed)).collect();
        assert!(build(&Generator::new(), &symmetric).classes().len() <= 3);
        let works = [&symmetric, &plain].map(|sets| work(|| build(&Generator::new(), sets)));
        report.compare(
            &format!("30 highly symmetric sets, {wheels} wheels"),
            "random sets",
            1,
            works,
        );
    }

    let level = Puzzle::new(lock(7, 10)).goals(["1234567", "7654321"]).unwrap();
    let sets: Vec<Puzzle> =
        (0..3000).map(|start| level.clone().start_code(Code(start)).unwrap()).collect();
    assert_eq!(build(&Generator::new(), &sets).classes().len(), 1);
    let works = [&sets[..], &sets[..1]].map(|sets| work(|| build(&Generator::new(), sets)));
    report.compare("3,000 sets of one class, 7 wheels", "one set", 1, works);

    let pairs = |dead: &'static [&str]| {
        let base = Puzzle::new(lock(5, 10)).deadends(dead).unwrap();
        work(move || Generator::new().build(Sets::all_pairs(base.clone()).unwrap()).unwrap())
    };
    report.compare(
        "all pairs, 5 wheels, `12***`",
        "two dead ends",
        1,
        [pairs(&["12***"]), pairs(&["12345", "70701"])],
    );
}

fn searches(report: &mut Report) {
    let walled = |wheels: usize| {
        Puzzle::new(lock(wheels, 10))
            .deadends(["2", "8"].map(|wall| format!("{wall:*<wheels$}")))
            .unwrap()
    };
    for (name, puzzle, code) in [
        ("5 wheels, a target behind two walls", walled(5), 55_555),
        ("8 wheels, a target behind two walls", walled(8), 55_555_555),
        ("lights out, 20 lights", Puzzle::new(lights(4, 5, 19)), 1),
        ("7 linked wheels of 7", linked(), 411_771),
    ] {
        let table =
            || Generator::new().build([puzzle.clone()]).unwrap().table().unwrap().turns(Code(code));
        let search = |method| Searcher::new(&puzzle).method(method).turns(Code(code)).unwrap();
        assert_eq!(search(Method::Auto), table());
        let name = format!("`auto`, {name}");
        if puzzle.lock().has_default_moves() {
            let works = [work(|| search(Method::Auto)), work(table)];
            report.compare(&name, "generating the whole table", 1, works);
        } else {
            let [auto, table, bidirectional] = race([
                work(|| search(Method::Auto)),
                work(table),
                work(|| search(Method::Bidirectional)),
            ]);
            report.row(&name, auto, "the table, or bidirectional search", table.min(bidirectional));
        }
    }

    let open = Puzzle::new(lock(16, 10));
    let target = 3_333_333_333_333_333;
    let strides = (0..16).map(|wheel| 10u64.pow(wheel));
    let half_walled = open
        .clone()
        .deadend_codes(strides.flat_map(|stride| [stride, target - stride]).map(Code))
        .unwrap();
    let works = [(&half_walled, 52), (&open, 48)].map(|(puzzle, turns)| {
        work(move || assert_eq!(Searcher::new(puzzle).turns(Code(target)).unwrap(), Some(turns)))
    });
    report.compare(
        "`auto`, 16 wheels, half walled in at both ends",
        "`auto` with no dead ends",
        1,
        works,
    );
}
