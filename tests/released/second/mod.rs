//! A program that names every public item that the second release added, with its types.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lockbase::input::{Entry, Format, Reader, Row, Rows};
use lockbase::{
    Advice, Answer, Audit, Code, CodeParser, CodePrinter, Condition, Description, Design, Designer,
    Error, ErrorKind, Export, Flaw, Generator, Kernel, Layout, Limits, Location, Lock, LockBuf,
    Move, Pick, Puzzle, Result, Route, Searcher, SetCache, SharedFile, SharedTable, Stats, Step,
    Table, TableFile, builtin,
};

// The traits of each type. Losing one stops this file from compiling.
const _: () = {
    const fn sent<T: Debug + Send + Unpin>() {}
    const fn shared<T: Debug + Send + Sync + Unpin>() {}
    const fn plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn value<T: Clone + Eq + Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    const fn key<T: Copy + Eq + Hash + Debug + Send + Sync>() {}
    const fn cloned<T: Clone>() {}
    const fn default<T: Default>() {}
    const fn shown<T: Display>() {}

    key::<(Advice, Condition, Export, Flaw, Format)>();
    value::<(Audit, Description, Location, Stats)>();
    cloned::<(Design, Designer, Limits, SetCache, SharedFile, SharedTable)>();
    default::<(Format, Limits)>();
    plain::<(CodeParser, CodePrinter, Design, Limits, Row<'_>)>();
    shared::<(Designer, SetCache, SharedFile, SharedTable)>();
    sent::<Rows<'_>>();
    shown::<Advice>();
    shown::<Condition>();
    shown::<Flaw>();
    shown::<Layout>();
    shown::<Location>();
    shown::<Lock<'_>>();
};

/// The sets `a` and `b`, with one dead end each.
fn pack() -> Result<SharedFile> {
    let a = Puzzle::classic().name("a").deadends(["0001"])?;
    let b = Puzzle::classic().name("b").deadends(["0110"])?;
    SharedFile::new(Generator::new().kernel(Kernel::Search).build([a, b])?)
}

/// Two wheels that only turn up, so that a player can overshoot the goal.
fn ratchet() -> Result<Puzzle> {
    LockBuf::new(["0123"; 2])?
        .wrap(false)
        .add_one_way_move("left", &[1, 0])?
        .add_one_way_move("right", &[0, 1])
        .map(Puzzle::new)?
        .goal_codes([Code(10)])
}

#[test]
fn the_numbers_of_enums() {
    let conditions = [
        Condition::Par,
        Condition::Detour,
        Condition::Routes,
        Condition::Stuck,
        Condition::Different,
    ];
    assert_eq!(conditions.map(|condition| condition as u8), [0, 1, 2, 3, 4]);
    let flaws = [Flaw::Unwinnable, Flaw::StartsSolved, Flaw::IgnoredTarget];
    assert_eq!(flaws.map(|flaw| flaw as u8), [0, 1, 2]);
    assert_eq!([Format::Auto, Format::List, Format::Uva].map(|format| format as u8), [0, 1, 2]);
    assert_eq!([Export::Npy, Export::Csv].map(|format| format as u8), [0, 1]);
    assert_eq!([Kernel::Tuned, Kernel::Queue, Kernel::Search].map(|k| k as u8), [0, 1, 2]);
}

#[test]
fn positions_offsets_and_fast_text() -> Result<()> {
    let owned = LockBuf::classic();
    let lock: Lock<'_> = owned.as_lock();
    assert_eq!(lock.to_string(), "4 wheels of 10");
    assert_eq!([Layout::Dense, Layout::Compact].map(|l| l.to_string()), ["dense", "compact"]);

    let positions = lock.positions(Code(28)).unwrap();
    assert_eq!(positions.len(), 4);
    assert_eq!(positions.collect::<Vec<usize>>(), [0, 0, 2, 8]);
    assert_eq!(lock.code_at(&[0usize, 0, 2, 8])?, Code(28));

    let last: Move = lock.moves().last().unwrap();
    assert_eq!(lock.move_number(last), Some(7usize));
    assert_eq!(lock.offsets(last).unwrap().len(), 4);
    assert_eq!(lock.offsets(last).unwrap().collect::<Vec<i32>>(), [0, 0, 0, -1]);

    let parser: CodeParser = CodeParser::new(lock);
    assert_eq!(parser.parse("0202".chars()), Some(Code(202)));
    let printer: CodePrinter = CodePrinter::new(lock);
    let mut text: Vec<u8> = Vec::new();
    printer.code(Code(202), &mut text);
    printer.turns(Some(6u32), &mut text);
    printer.turns(None, &mut text);
    assert_eq!(text, b"02026-1");
    Ok(())
}

#[test]
fn puzzles_and_searches() -> Result<()> {
    let small = Puzzle::new(LockBuf::new(["012"; 2])?).name("a");
    let puzzle: Puzzle =
        small.start_code(Code(1))?.goal_codes([Code(8)])?.random_deadends(2u64, 7u64)?;
    assert_eq!(puzzle.get_deadends().collect::<Vec<_>>(), [Code(3), Code(4)]);
    assert!(puzzle.is_deadend(Code(3)) && !puzzle.is_deadend(Code(8)));
    let json: String = puzzle.to_json();
    let expected = r#""start":"01","goals":["22"],"deadends":["10","11"]"#;
    assert!(json.starts_with(r#"{"name":"a","wheels":2,"labels":"012","wrap":true,"#), "{json}");
    assert!(json.contains(expected), "{json}");

    let classic = Puzzle::classic();
    let mut searcher: Searcher<'_> = Searcher::new(&classic).limits(Limits::new());
    assert_eq!(searcher.count_routes(Code(22))?, 6u128);
    let route: Route = searcher.simplest_route(Code(22))?.unwrap();
    let runs: Vec<(Move, usize)> = route.runs().collect();
    assert_eq!(runs.iter().map(|run| run.1).collect::<Vec<_>>(), [2, 2]);
    Ok(())
}

#[test]
fn hints_routes_and_draws() -> Result<()> {
    let limits: Limits = Limits::new().max_memory(1u64 << 30);
    let file = builtin("classic")?;
    file.check()?;
    file.verify_within(&limits)?;
    assert_eq!(file.set_number("classic")?, 0usize);

    let table: Table<'_> = file.table()?;
    assert_eq!(table.par(), None::<Answer>);
    assert_eq!(table.flaw(), None::<Flaw>);
    assert_eq!(table.to_puzzle_within(&limits)?.get_deadends().count(), 5);

    let best: Vec<Step> = table.best_moves(Code(11))?.collect();
    assert_eq!(best.iter().map(|step| step.to).collect::<Vec<_>>(), [Code(1), Code(10)]);
    assert_eq!(table.hint_after(Code(11), best[1].play)?, Some(best[1]));
    assert_eq!(table.simplest_route(Code(202), &limits)?.unwrap().runs().count(), 3);
    assert_eq!(table.count_routes(Code(202), &limits)?, 58u128);

    let pick = Pick::new(6..=6).min_detour(2);
    assert_eq!(table.pick_one(&pick)?, Some(Code(202)));
    assert_eq!(table.pick_within(&pick, &limits)?, vec![Code(202)]);

    let mut turns = [0i32; 2];
    table.signed_turns(&[Code(202), Code(201)], &mut turns)?;
    assert_eq!(turns, [6, -1]);
    let all: Vec<i32> = table.to_vec(&limits)?;
    assert_eq!(all[201..203], [-1, 6]);
    Ok(())
}

#[test]
fn descriptions_stats_and_plots() -> Result<()> {
    let file = Generator::new().limits(Limits::new()).build([ratchet()?.name("a")])?;
    let table = file.table()?;
    assert_eq!(table.par(), Some(Answer::Turns(4)));

    let description: Description = table.describe();
    assert_eq!(description.direction(), "to 22".to_owned());
    let Description { name, labels, wrap, moves, start, goals, .. } = description;
    assert_eq!([name, start], ["a".to_owned(), "00".to_owned()]);
    assert_eq!(wrap, vec![false; 2]);
    let lists: [Vec<String>; 3] = [labels, moves, goals];
    assert_eq!(lists, [&["0123", "0123"][..], &["left", "right"], &["22"]]);

    let Stats { summary, audit, .. } = table.stats(&Limits::new())?;
    let bins: Vec<(RangeInclusive<u32>, u64)> = summary.bins(2usize);
    assert_eq!(bins, [(0..=2, 6), (3..=4, 3)]);
    let Audit { routes, stuck, trap, .. } = audit.unwrap();
    assert_eq!((routes, stuck), (Some(6u128), 7u64));

    let trap: Route = trap.unwrap();
    assert_eq!(trap.moves().len(), 3);
    let svg: String = table.plot(Some(&trap))?;
    assert!(svg.starts_with("<svg"));
    assert_eq!(Table::MAX_PLOTTED, 131_072u64);
    Ok(())
}

#[test]
fn shared_files() -> Result<()> {
    let file: SharedFile = pack()?;
    let view: TableFile<&[u8]> = file.view();
    assert_eq!(view.sets().len(), 2);
    assert_eq!(file.common_lock()?, LockBuf::classic());
    assert_eq!(file.table().unwrap_err().kind(), ErrorKind::Ambiguous);

    let mut cache: SetCache = SetCache::new(&file);
    let tables: [SharedTable; 5] = [
        file.set("a")?,
        file.nth_set(0usize)?,
        file.find(Puzzle::classic().deadends(["0001"])?)?,
        file.select(Some("a"), &Reader::new())?,
        cache.nth_set(0usize)?.clone(),
    ];
    for table in &tables {
        let table: &Table<'_> = table.view();
        assert_eq!(table.turns(Code(2)), Some(4));
    }

    let limits = Limits::default();
    assert_eq!(file.to_vec(&limits)?[10_002], 2i32);
    let stats: Vec<Stats> = file.stats(&limits).collect::<Result<_>>()?;
    assert_eq!(stats[1].summary.reachable(), 9999);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all");
    file.export(Export::Npy, &path, &limits)?;
    assert_eq!(path.metadata().unwrap().len(), 20_128);
    tables[0].view().export(Export::Csv, &path, &limits)?;
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("code,turns\n0000,0\n0001,-1\n"));

    // SAFETY: a built-in table is not a mapped file.
    let opened: SharedFile = unsafe { SharedFile::open("builtin:classic", &limits) }?;
    assert_eq!(opened.table()?.view().name(), "classic");
    Ok(())
}

#[test]
fn the_level_maker() -> Result<()> {
    let designer: Designer = Designer::new(Puzzle::classic(), 8u32..=10)
        .random_deadends(5000u64)
        .min_detour(2u32)
        .max_routes(100u128)
        .allow_stuck(false)
        .count(2usize)
        .seed(3u64)
        .tries(1000u64)
        .limits(Limits::new())
        .progress(|_levels: usize, _tries: u64| ());
    let Design { levels, tries, obstacle, .. } = designer.run()?;
    let levels: Vec<Puzzle> = levels;
    assert_eq!(levels[1].get_name(), "level-2");
    assert_eq!(levels.iter().map(Puzzle::get_start).collect::<Vec<_>>(), [Code(9005), Code(6091)]);
    assert_eq!((tries, obstacle), (2u64, None::<Condition>));
    assert_eq!(Designer::new(Puzzle::classic(), 21..=21).run()?.obstacle, Some(Condition::Par));
    Ok(())
}

#[test]
fn the_reader() -> Result<()> {
    let mut reader: Reader = Reader::new().limits(Limits::new());
    reader.moves = vec![vec![1i32, 1], vec![0, 1]];
    reader.one_way = true;
    reader.format = Format::List;
    reader.set_column = None::<String>;
    let entry: Entry = reader.parse("deadends = [55], target = 12, expected = 2")?;
    assert_eq!(entry.puzzle.lock().moves().count(), 2);
    assert_eq!(entry.expected, vec![Some(2u32)]);
    assert_eq!(entry.questions(), vec![Code(12)]);
    assert_eq!(entry.flaw(), Some(Flaw::IgnoredTarget));
    let location: &Location = &entry.location;
    assert_eq!(location.name, "puzzle");
    assert!(entry.into_game()?.get_goals().eq([Code(12)]));
    assert_eq!(Reader::new().builtin("gears")?.puzzle.get_name(), "gears");

    let text: &[u8] = b"set,code\nb,0002\nz,0002\n";
    let mut rows: Rows<'_> = Reader::new().rows(&pack()?, "name", text)?.unwrap();
    let mut seen: Vec<Result<(String, Code, usize), ErrorKind>> = Vec::new();
    let mut visit = |row: Result<Row<'_>>| -> Result<(), Error> {
        let row = row.map(|Row { table, code, lock, .. }| (table.name().to_owned(), code, lock));
        seen.push(row.map_err(|error| error.kind()));
        Ok(())
    };
    while rows.read(&mut visit)? {}
    assert_eq!(seen, [Ok(("b".to_owned(), Code(2), 0)), Err(ErrorKind::NotFound)]);
    Ok(())
}

#[test]
fn the_parts_of_an_error() {
    let error: Error = Reader::new().parse("0001\n000001").unwrap_err();
    let message: &str = error.message();
    assert!(error.to_string().contains(message));
    let Location { name, line, is_setting, .. } = error.location().unwrap().clone();
    assert_eq!((name, line, is_setting), ("puzzle".to_owned(), Some(2u64), false));
    assert_eq!(Location::from(std::path::Path::new("a")).to_string(), "a");
    let advice: &[Advice] = error.advice();
    assert_eq!(advice, [Advice::SetWheels(6usize)]);

    let others = [
        Advice::AllowMoreMemory,
        Advice::UseAnotherDisk,
        Advice::Search,
        Advice::UseAnotherMethod,
        Advice::UseDenseLayout,
        Advice::ListSets,
        Advice::ChooseColumn,
        Advice::ReadAsList,
        Advice::ChooseSet,
        Advice::ChooseDeadEnds,
        Advice::ChooseStart,
    ];
    assert!(others.iter().all(|advice| !advice.to_string().is_empty()));

    let missing: Option<std::io::Error> = TableFile::read("absent").unwrap_err().io_error();
    assert_eq!(missing.unwrap().kind(), std::io::ErrorKind::NotFound);

    let cancelled = Limits::new().cancel_on(Arc::new(AtomicBool::new(true)));
    let error = builtin("classic").unwrap().verify_within(&cancelled).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}
