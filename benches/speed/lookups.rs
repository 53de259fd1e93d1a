//! Batches of lookups, routes, and opening a file.

use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;

use lockbase::{Code, Generator, Layout, Puzzle, Sets, TableFile};

use crate::inputs::{lock, scattered, targets};
use crate::peers::{self, Classic, deadends};
use crate::report::{Report, Row, race, work};

pub fn all() -> Vec<Row> {
    let mut report = Report::default();
    batches(&mut report);
    texts(&mut report);
    pairs(&mut report);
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
        let mut out = vec![None; codes.len()];
        let mut expected = vec![None; codes.len()];
        index(&cells_of(puzzle), &mut expected);
        table.turns_many(codes, &mut out);
        assert_eq!(out, expected);
        work(move || black_box(&table).turns_many(codes, black_box(&mut out)))
    });
    let cells = cells_of(&puzzle);
    let mut out = vec![None; codes.len()];
    let slice = work(|| index(black_box(&cells), black_box(&mut out)));
    let [plain, turned, hashed, slice] =
        race([plain, turned, hashed, slice]).map(|time| time / codes.len() as f64);
    report.row("a lookup in a batch, classic lock", plain, "indexing a byte slice", slice);
    report.row("a lookup through a symmetry", turned, "a dense table", plain);
    report.row("a lookup in a compact table, classic lock", hashed, "a dense table", plain);

    let table = dense.table().unwrap();
    let dead = peers::dead_flags(&puzzle);
    let codes = &codes[..1000];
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
        "a route from a table, classic lock",
        "`pathfinding` A*",
        codes.len(),
        [work(routes), work(searches)],
    );
}

fn texts(report: &mut Report) {
    for wheels in [4, 12] {
        let owned = lock(wheels, 10);
        let lock = black_box(owned.as_lock());
        let codes = targets(lock.codes(), 10_000);
        let texts: Vec<String> =
            codes.iter().map(|Code(code)| format!("{code:0wheels$}")).collect();
        let ours = || texts.iter().map(|text| lock.parse(text).unwrap().0).sum::<u64>();
        let theirs = || texts.iter().map(|text| text.parse::<u64>().unwrap()).sum::<u64>();
        assert_eq!(ours(), theirs());
        let name = format!("`Lock::parse`, {wheels} digits");
        report.compare(&name, "`str::parse`", codes.len(), [work(ours), work(theirs)]);

        let written = |write: &dyn Fn(&mut String, Code) -> std::fmt::Result| {
            let mut text = String::with_capacity(wheels * codes.len());
            codes.iter().try_for_each(|&code| write(&mut text, code)).map(|()| text).unwrap()
        };
        let ours = || written(&|text, code| write!(text, "{}", lock.format(code)));
        let theirs = || written(&|text, Code(code)| write!(text, "{code:0wheels$}"));
        assert_eq!(ours(), theirs());
        let name = format!("`Lock::format`, {wheels} digits");
        report.compare(&name, "`write!` of an integer", codes.len(), [work(ours), work(theirs)]);
    }
}

fn pairs(report: &mut Report) {
    let pairs: Vec<[Code; 2]> = targets(100_000_000, 10_000)
        .into_iter()
        .map(|Code(pair)| [pair / 10_000, pair % 10_000].map(Code))
        .collect();
    let puzzle = Puzzle::classic().deadends(["0201", "0101", "0102", "1212", "2002"]).unwrap();
    let file = Generator::new().build(Sets::all_pairs(puzzle).unwrap()).unwrap();
    let free = Generator::new().build([Puzzle::classic()]).unwrap();
    let between = |table: lockbase::Table<'_>| {
        let turns = |&[from, to]: &[Code; 2]| table.turns_between(from, to).unwrap();
        pairs.iter().filter_map(turns).sum::<u32>()
    };
    let by_set = || {
        let turns = |&[from, to]: &[Code; 2]| file.nth_set(from.0 as usize).unwrap().turns(to);
        pairs.iter().filter_map(turns).sum::<u32>()
    };
    let by_formula = || {
        let turns =
            |&[from, to]: &[Code; 2]| Classic::distance(black_box(from.0 as u32), to.0 as u32);
        pairs.iter().map(turns).sum::<u32>()
    };
    let [any, plain] = [file.nth_set(0).unwrap(), free.table().unwrap()];
    assert_eq!([between(any), between(plain)], [by_set(), by_formula()]);
    let works = [work(|| between(any)), work(by_set)];
    report.compare(
        "`turns_between`, from a file of all pairs",
        "choosing the start's set",
        pairs.len(),
        works,
    );
    let works = [work(|| between(plain)), work(by_formula)];
    report.compare(
        "`turns_between`, from an ordinary table",
        "the classic lock's formula",
        pairs.len(),
        works,
    );
}

fn opening(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    // SAFETY: the files are in a private folder, and are written once.
    let map = |path: &Path| unsafe { TableFile::map(path) }.unwrap();
    let open_unchecked = |wheels: u32| {
        let path = folder.path().join(wheels.to_string());
        let far = Code((10u64.pow(wheels) - 1) / 9 * 5);
        Generator::new()
            .layout(Layout::Dense)
            .save([Puzzle::new(lock(wheels as usize, 10))], &path)
            .unwrap();
        work(move || {
            // SAFETY: as above.
            let file = unsafe { TableFile::map_unchecked(&path) }.unwrap();
            assert_eq!(file.table().unwrap().turns(far), Some(5 * wheels));
        })
    };
    report.compare(
        "open a table of 1 GB unchecked, answer a code",
        "a table of 10 KB",
        1,
        [open_unchecked(9), open_unchecked(4)],
    );

    let [[name_many, find_many], [name_few, find_few]] = [100_000, 100].map(|count| {
        let set = |number| scattered(lock(4, 10), 20, number).name(format!("level-{number}"));
        let path = folder.path().join(count.to_string());
        let wanted = set(count / 2);
        Generator::new().save((0..count).map(set), &path).unwrap();
        let same_path = path.clone();
        let name = wanted.get_name().to_owned();
        [
            work(move || assert_eq!(map(&same_path).set(&name).unwrap().class() as u64, count / 2)),
            work(move || assert_eq!(map(&path).find(&wanted).unwrap().class() as u64, count / 2)),
        ]
    });
    report.compare("open 100,000 sets, choose by name", "100 sets", 1, [name_many, name_few]);
    report.compare("open 100,000 sets, choose by dead ends", "100 sets", 1, [find_many, find_few]);
}
