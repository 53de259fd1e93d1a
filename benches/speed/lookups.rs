//! Batches of lookups, routes, and opening a file.

use std::hint::black_box;
use std::path::Path;

use lockbase::{Code, Generator, Layout, Puzzle, TableFile};

use crate::inputs::{lock, scattered, targets};
use crate::peers::{self, Classic, deadends};
use crate::report::Target::{Noted, Within};
use crate::report::{Report, race, work};

pub fn all() -> String {
    let mut report = Report::default();
    batches(&mut report);
    opening(&mut report);
    report.finish()
}

fn batches(report: &mut Report) {
    let puzzle = Puzzle::classic().deadends(["0201", "0101", "0102", "1212", "2002"]).unwrap();
    // The same dead ends with the wheels reversed, and one of them mirrored.
    let image = Puzzle::classic().deadends(["9020", "9010", "8010", "8121", "8002"]).unwrap();
    let dense = Generator::new().build([puzzle.clone()]).unwrap();
    let compact = Generator::new().layout(Layout::Compact).build([puzzle.clone()]).unwrap();
    let codes = &targets(10_000, 1 << 16);
    let cells_of = |puzzle| Classic::queue_bfs::<u8, false>(&deadends(puzzle));
    let index = |cells: &[u8], out: &mut [Option<u32>]| {
        for (code, out) in codes.iter().zip(out) {
            let cell = cells[code.0 as usize];
            *out = (cell < 254).then_some(cell.into());
        }
    };
    let tables = [
        (dense.table().unwrap(), &puzzle),
        (dense.find(&image).unwrap(), &image),
        (compact.table().unwrap(), &puzzle),
    ];
    let [plain, turned, hashed] = tables.map(|(table, puzzle)| {
        let (mut out, mut expected) = (vec![None; codes.len()], vec![None; codes.len()]);
        index(&cells_of(puzzle), &mut expected);
        table.turns_many(codes, &mut out);
        assert_eq!(out, expected);
        work(move || black_box(&table).turns_many(codes, black_box(&mut out)))
    });
    let (cells, mut out) = (cells_of(&puzzle), vec![None; codes.len()]);
    let slice = work(|| index(black_box(&cells), black_box(&mut out)));
    let [plain, turned, hashed, slice] =
        race([plain, turned, hashed, slice]).map(|time| time / codes.len() as f64);
    report.row("batch lookup, dense", plain, "byte slice", slice, Within(1.5));
    report.row("batch lookup through a symmetry", turned, "dense", plain, Within(5.0));
    report.row("batch lookup, compact", hashed, "dense", plain, Within(20.0));

    let (table, dead, codes) = (dense.table().unwrap(), peers::dead_flags(&puzzle), &codes[..1000]);
    let routes = || {
        codes
            .iter()
            .filter_map(|&code| table.route(code).unwrap())
            .map(|route| route.moves().len() as u32)
            .sum::<u32>()
    };
    let searches = || {
        codes
            .iter()
            .filter(|code| !dead[code.0 as usize])
            .filter_map(|code| peers::astar(&dead, code.0 as u32))
            .sum::<u32>()
    };
    assert_eq!(routes(), searches());
    report.compare(
        "a route",
        "A* by pathfinding",
        codes.len(),
        Noted,
        [work(routes), work(searches)],
    );
}

fn opening(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    // SAFETY: the files are in a private folder, and are written once.
    let map = |path: &Path| unsafe { TableFile::map(path) }.unwrap();
    let open = |wheels: u32| {
        let (path, far) =
            (folder.path().join(wheels.to_string()), Code((10u64.pow(wheels) - 1) / 9 * 5));
        Generator::new()
            .layout(Layout::Dense)
            .save([Puzzle::new(lock(wheels as usize, 10))], &path)
            .unwrap();
        work(move || assert_eq!(map(&path).table().unwrap().turns(far), Some(5 * wheels)))
    };
    report.compare("open 1 GB, answer a code", "10 KB", 1, Within(3.0), [open(9), open(4)]);

    let [[name_many, find_many], [name_few, find_few]] = [100_000, 100].map(|count| {
        let set = |number| scattered(lock(4, 10), 20, number).name(format!("level-{number}"));
        let (path, wanted) = (folder.path().join(count.to_string()), set(count / 2));
        Generator::new().save((0..count).map(set), &path).unwrap();
        let (same_path, name) = (path.clone(), wanted.get_name().to_owned());
        [
            work(move || assert_eq!(map(&same_path).set(&name).unwrap().class() as u64, count / 2)),
            work(move || assert_eq!(map(&path).find(&wanted).unwrap().class() as u64, count / 2)),
        ]
    });
    report.compare(
        "open 100,000 sets, choose by name",
        "100 sets",
        1,
        Within(2.0),
        [name_many, name_few],
    );
    report.compare("the same, by dead ends", "100 sets", 1, Within(2.0), [find_many, find_few]);
}
