//! Grades, timings and whole columns.

use lockbase::batch::{self, Cell, Column, Marks};
use lockbase::{
    Advice, Bench, Code, Grade, Layout, Limits, Played, Puzzle, Result, Routes, SharedFile,
    Timings, Verdict, builtin,
};

#[test]
fn a_grade() -> Result<()> {
    let file = builtin("gears")?;
    let level = file.table()?;
    let route = level.route(level.start())?.unwrap();
    let attempt =
        [Played::Move(route.moves()[0]), Played::Code(route.codes()[2]), Played::Text("x")];
    assert_eq!([Played::from(route.moves()[0]), route.codes()[2].into(), "x".into()], attempt);
    let Grade { verdict, turns, mistake, reason, .. } = level.grade(level.start(), attempt)?;
    let found: (Verdict, u32, Option<u32>, Option<String>) = (verdict, turns, mistake, reason);
    assert!(matches!(found, (Verdict::Illegal, 2, Some(2), Some(_))));

    let verdicts = [
        Verdict::Optimal,
        Verdict::Longer,
        Verdict::Unfinished,
        Verdict::Illegal,
        Verdict::DeadEnd,
    ];
    let words = ["optimal", "longer", "unfinished", "illegal", "dead-end"];
    assert_eq!(verdicts.map(|verdict| verdict.to_string()), words);
    Ok(())
}

#[test]
fn a_benchmark() -> Result<()> {
    let bench: Bench = Bench::new(Puzzle::classic()).targets([Code(2)]).queries(2usize);
    let bench = bench.random_deadends(3u64).seed(1u64).layout(Layout::Dense).limits(Limits::new());
    let timings: Timings = bench.run()?;
    let notes: Vec<String> = timings.notes();
    assert!(notes.is_empty() && timings.to_json().contains(r#""deadends":3"#));
    assert!(timings.plot().starts_with("<svg") && timings.to_string().contains("bfs"));
    Ok(())
}

struct Cells<'a>(&'a [Cell<'a>]);

impl Column for Cells<'_> {
    fn rows(&self) -> usize {
        self.0.len()
    }

    fn read(&self, first: usize, out: &mut [u64], mut meaning: impl FnMut(Cell<'_>) -> u64) {
        for (out, &cell) in out.iter_mut().zip(&self.0[first..]) {
            *out = meaning(cell);
        }
    }

    fn in_place(&self, _first: usize, _rows: usize) -> Option<&[u64]> {
        None
    }
}

#[test]
fn whole_columns() -> Result<()> {
    let file = SharedFile::new(builtin("classic")?)?;
    let table = file.table()?;
    let table = table.view();
    let lock = table.lock();
    let limits = &Limits::new();
    let marks = Marks { missing: Some(-3i32), dead: -2i32 };
    let gaps = &Cells(&[Cell::Integer(201i128), Cell::Null]);
    let codes = &Cells(&[Cell::Text(b"0001"), Cell::Integer(9)]);
    let zeros = &Cells(&[Cell::Integer(0); 2]);

    assert_eq!(batch::turns(table, gaps, marks, limits)?, [-2i32, -3]);
    assert_eq!(batch::turns_in_sets(&file, zeros, gaps, marks, limits)?, [-2i32, -3]);
    assert_eq!(batch::indexes(lock, codes, limits)?, [1u64, 9]);
    assert_eq!(batch::positions(lock, codes, limits)?, [0i32, 0, 0, 1, 0, 0, 0, 9]);
    assert_eq!(batch::format(lock, codes, limits)?[7], u32::from('9'));
    assert_eq!(batch::codes_at(lock, &Cells(&[Cell::Integer(1); 4]), limits)?, [1111u64]);
    assert_eq!(batch::play(lock, codes, zeros, limits)?, [1001u64, 1009]);
    assert_eq!(batch::best_move_mask(table, codes, limits)?[6..8], [false, true]);
    assert_eq!(batch::deadends(table, limits)?, [101u64, 102, 201, 1212, 2002]);
    let routes: Routes = batch::routes(table, codes, limits)?;
    assert_eq!(batch::routes_in_sets(&file, zeros, codes, limits)?, routes);

    let null = batch::turns(table, gaps, Marks { missing: None, ..marks }, limits).unwrap_err();
    let location = null.location().unwrap();
    assert_eq!((&*location.name, location.line), ("codes", Some(2)));
    assert_eq!(null.advice(), [Advice::AllowNulls]);
    Ok(())
}

#[test]
fn what_else_serves_python() -> Result<()> {
    let parser = lockbase::CodeParser::new(Puzzle::classic().lock());
    assert_eq!([parser.parse_text("0202"), parser.parse_text("02é")], [Some(Code(202)), None]);
    let fingerprint: u64 = builtin("classic")?.fingerprint();
    assert_ne!(fingerprint, builtin("gears")?.fingerprint());
    let parquet = lockbase::input::Reader::new().parse("PAR1\x15").unwrap_err();
    assert_eq!(parquet.advice(), [Advice::ConvertDataFrame]);
    Ok(())
}
