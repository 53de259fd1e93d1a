//! Batches of lookups, and opening a file.

use std::cell::LazyCell;
use std::hint::black_box;
use std::path::Path;

use criterion::Criterion;
use lockbase::{Code, Generator, Layout, Puzzle, TableFile};

use crate::inputs::{lock, scattered, targets};
use crate::peers::{Classic, deadends};

pub fn all(criterion: &mut Criterion) {
    batches(criterion);
    opening(criterion);
}

fn batches(criterion: &mut Criterion) {
    let puzzle = Puzzle::classic().deadends(["0201", "0101", "0102", "1212", "2002"]).unwrap();
    // The same dead ends with the wheels reversed, and one of them mirrored.
    let image = Puzzle::classic().deadends(["9020", "9010", "8010", "8121", "8002"]).unwrap();
    let dense = Generator::new().build([puzzle.clone()]).unwrap();
    let compact = Generator::new().layout(Layout::Compact).build([puzzle.clone()]).unwrap();
    let (codes, mut out) = (targets(10_000, 1 << 16), vec![None; 1 << 16]);
    let cells_of = |puzzle| Classic::queue_bfs::<u8, false>(&deadends(puzzle));
    let index = |cells: &[u8], codes: &[Code], out: &mut [Option<u32>]| {
        for (code, out) in codes.iter().zip(out) {
            let cell = cells[code.0 as usize];
            *out = (cell < 254).then_some(cell.into());
        }
    };

    let mut group = criterion.benchmark_group("batch");
    let cells = cells_of(&puzzle);
    group.bench_function("slice", |b| {
        b.iter(|| index(black_box(&cells), &codes, black_box(&mut out)))
    });
    for (name, table, puzzle) in [
        ("dense", dense.table().unwrap(), &puzzle),
        ("symmetry", dense.find(&image).unwrap(), &image),
        ("compact", compact.table().unwrap(), &puzzle),
    ] {
        let mut expected = out.clone();
        index(&cells_of(puzzle), &codes, &mut expected);
        table.turns_many(&codes, &mut out);
        assert_eq!(out, expected);
        group.bench_function(name, |b| {
            b.iter(|| black_box(&table).turns_many(&codes, black_box(&mut out)))
        });
    }
}

fn opening(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    // SAFETY: the files are in a private folder, and are written once.
    let map = |path: &Path| unsafe { TableFile::map(path) }.unwrap();

    let mut group = criterion.benchmark_group("open");
    for (name, wheels) in [("10KB", 4), ("1GB", 9)] {
        let path = LazyCell::new(|| {
            let path = folder.path().join(name);
            Generator::new()
                .layout(Layout::Dense)
                .save([Puzzle::new(lock(wheels, 10))], &path)
                .unwrap();
            path
        });
        group.bench_function(name, |b| {
            let (path, far) = (&*path, Code((10u64.pow(wheels as u32) - 1) / 9 * 5));
            b.iter(|| assert_eq!(map(path).table().unwrap().turns(far), Some(5 * wheels as u32)));
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("choose");
    for count in [100, 100_000] {
        let set = |number| scattered(lock(4, 10), 20, number).name(format!("level-{number}"));
        let path = LazyCell::new(|| {
            let path = folder.path().join(count.to_string());
            Generator::new().save((0..count).map(set), &path).unwrap();
            path
        });
        let wanted = set(count / 2);
        group.bench_function(format!("name-{count}"), |b| {
            let path = &*path;
            b.iter(|| {
                assert_eq!(map(path).set(wanted.get_name()).unwrap().class() as u64, count / 2)
            });
        });
        group.bench_function(format!("deadends-{count}"), |b| {
            let path = &*path;
            b.iter(|| assert_eq!(map(path).find(&wanted).unwrap().class() as u64, count / 2));
        });
    }
}
