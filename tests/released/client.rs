//! A program that names every public item of the first release, with its types.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use lockbase::input::{Batch, Entry, Reader, Targets};
use lockbase::{
    Answer, Code, Contents, Error, ErrorKind, Generator, Kernel, Layout, Lock, LockBuf, Mapping,
    Method, Move, Pick, Progress, Puzzle, Report, Result, Route, Searcher, Sets, Step, Summary,
    Table, TableFile, Walk, Wheel, builtin, builtin_names, open_lock, replace_file,
};

const DEAD: [&str; 5] = ["0201", "0101", "0102", "1212", "2002"];

// The traits of each type. Losing one stops this file from compiling.
const _: () = {
    const fn sent<T: Debug + Send + Unpin>() {}
    const fn shared<T: Debug + Send + Sync + Unpin>() {}
    const fn plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn value<T: Clone + Eq + Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    const fn key<T: Copy + Eq + Hash + Debug + Send + Sync>() {}
    const fn copied<T: Copy>() {}
    const fn cloned<T: Clone>() {}
    const fn default<T: Default>() {}
    const fn ordered<T: Ord>() {}
    const fn error<T: std::error::Error + Display + 'static>() {}

    key::<(Code, Answer, Move, ErrorKind, Layout, Contents, Method, Kernel)>();
    value::<(Error, Lock<'_>, Wheel<'_>, Step, LockBuf, Route, Pick, Summary, Progress, Report)>();
    copied::<(Lock<'_>, Wheel<'_>, Step, Table<'_>, Progress, Report)>();
    cloned::<(Puzzle, Generator, Reader, Entry, Walk<'_>, TableFile<Vec<u8>>)>();
    default::<(Code, Method, Kernel, Generator, Reader)>();
    ordered::<Code>();
    error::<Error>();
    plain::<(Table<'_>, Walk<'_>, TableFile<Vec<u8>>, TableFile<Mapping>, Puzzle, Entry)>();
    plain::<Searcher<'_>>();
    shared::<(Generator, Reader, Batch<'_>)>();
    sent::<(Sets<'_>, Targets<'_>)>();
};

#[test]
fn locks_codes_and_moves() -> Result<()> {
    let owned: LockBuf = LockBuf::new(["012"; 2])?
        .wrap(true)
        .wrap_each(&[true, false])?
        .add_move("both", &[1i32, 1])?
        .add_one_way_move("left", &[1, 0])?;
    let lock: Lock<'_> = owned.as_lock();
    assert_eq!(LockBuf::from(lock), owned);
    assert_eq!((lock.codes(), lock.has_default_moves()), (9u64, false));
    assert!(LockBuf::classic().as_lock().has_default_moves());

    let wheel: Wheel<'_> = lock.wheels().clone().next().unwrap();
    assert_eq!((wheel.labels(), wheel.positions(), wheel.wraps()), ("012", 3usize, true));
    assert_eq!(lock.wheels().len(), 2);

    let moves: Vec<Move> = lock.moves().clone().collect();
    let names: Vec<String> = moves.iter().map(|&play| lock.move_name(play).to_string()).collect();
    assert_eq!(names, ["both+", "both-", "left"]);
    let Code(index): Code = lock.parse("21")?;
    assert_eq!(index, 7u64);
    assert_eq!(lock.play(Code(index), moves[0]), Some(Code(2)));
    assert_eq!(lock.format(Code(2)).to_string(), "02");
    Ok(())
}

#[test]
fn puzzles_and_searches() -> Result<()> {
    let puzzle: Puzzle = Puzzle::new(LockBuf::classic())
        .name("a")
        .start("0001")?
        .goals(["0202"])?
        .deadends(DEAD)?
        .deadend_codes([Code(9999)])?;
    assert_eq!((puzzle.get_name(), puzzle.get_start()), ("a", Code(1)));
    assert_eq!((puzzle.get_goals().len(), puzzle.get_deadends().count()), (1, 6));
    assert_eq!(puzzle.lock(), Puzzle::classic().lock());

    for method in [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar] {
        let searcher: Searcher<'_> = Searcher::new(&puzzle).method(method);
        let mut searcher = searcher.max_memory(1u64 << 30).max_expanded(1u64 << 30);
        match searcher.answer(Code(0))? {
            Answer::Turns(turns) => assert_eq!(turns, 6u32),
            Answer::DeadEnd | Answer::Unreachable => panic!("0000 has a route"),
        }
        assert!(searcher.expanded() > 0u64);
        assert_eq!(searcher.turns(Code(201))?, Answer::DeadEnd.turns());
        let route: Route = searcher.route(Code(0))?.unwrap();
        let (codes, moves): (&[Code], &[Move]) = (route.codes(), route.moves());
        assert_eq!((codes.len(), moves.len()), (7, 6));
    }
    assert_eq!(open_lock(&DEAD, "0202")?, Some(6u32));
    Ok(())
}

#[test]
fn files_and_tables() -> Result<()> {
    let file: TableFile<&'static [u8]> = builtin("classic")?;
    assert_eq!(builtin_names().collect::<Vec<&'static str>>()[..2], ["classic", "bolts"]);
    assert_eq!((file.sets().len(), file.classes().len(), file.setups().len()), (1, 1, 1));
    assert_eq!(file.contents(), Contents::Sets);
    assert_eq!([Contents::Sets, Contents::Every, Contents::AllPairs].map(|c| c as u8), [0, 1, 2]);
    assert_eq!([Layout::Dense, Layout::Compact].map(|layout| layout as u8), [0, 1]);
    assert_eq!(TableFile::new(file.as_bytes().to_vec())?.into_inner(), file.as_bytes());
    file.verify()?;

    let puzzle: Puzzle = file.setups().next().unwrap()?.deadends(DEAD)?;
    let tables: [Table<'_>; 4] =
        [file.table()?, file.set("classic")?, file.nth_set(0usize)?, file.find(&puzzle)?];
    assert!(tables.iter().all(|table| table.answer(Code(202)) == Answer::Turns(6)));

    let table = tables[0];
    table.check()?;
    assert_eq!((table.name(), table.start(), table.goals().len()), ("classic", Code(0), 0));
    assert_eq!((table.deadend_count(), table.class(), table.size()), (5u64, 0usize, 10_000u64));
    assert_eq!((table.layout(), table.lock()), (Layout::Dense, puzzle.lock()));
    assert!(table.to_puzzle()?.get_deadends().eq(puzzle.get_deadends()));

    let mut turns: [Option<u32>; 2] = [None; 2];
    table.turns_many(&[Code(202), Code(201)], &mut turns);
    assert_eq!(turns, [table.turns(Code(202)), None]);
    assert_eq!(table.answers()?.nth(202), Some((Code(202), Some(6u32))));

    let Step { from, play, to, .. } = table.hint(Code(9))?.unwrap();
    assert_eq!((from, table.lock().play(from, play)), (Code(9), Some(to)));
    let walk: Walk<'_> = table.walk(Code(202));
    assert_eq!(walk.collect::<Result<Vec<Step>>>()?.len(), 6);
    let route = [0, 1, 2, 9002, 9102, 9202, 202].map(Code);
    assert_eq!(table.route(Code(202))?.unwrap().codes(), route);

    let summary: Summary = table.summary()?;
    assert_eq!((summary.reachable(), summary.max_turns()), (9995u64, Some(20u32)));
    let Summary { histogram, hardest, .. } = summary;
    assert_eq!((histogram[1], hardest), (8u64, vec![Code(5555)]));
    let pick = Pick::new(6u32..=6).min_detour(2u32).count(3usize).seed(7u64);
    assert_eq!(table.pick(&pick)?, vec![Code(202)]);
    Ok(())
}

#[test]
fn the_generator() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let small = Puzzle::new(LockBuf::new(["012"; 2])?);
    let generator: Generator = Generator::new()
        .layout(Layout::Dense)
        .kernel(Kernel::Queue)
        .kernel(Kernel::Tuned)
        .threads(2usize)
        .max_memory(1u64 << 30)
        .progress(|progress: Progress| match progress {
            Progress::Searching { done, total } | Progress::Writing { done, total } => {
                let _: [u64; 2] = [done, total];
            }
            Progress::Sets { done, total } => _ = total.map(|total: u64| total.max(done)),
            _ => {}
        });
    let built: TableFile<Vec<u8>> = generator.build([small.clone()])?;
    let Report { sets, classes, bytes, .. } = generator.save(Sets::from([small.clone()]), &path)?;
    assert_eq!((sets, classes, bytes), (1usize, 1usize, built.as_bytes().len() as u64));
    assert_eq!(TableFile::read(&path)?.as_bytes(), built.as_bytes());
    // SAFETY: the file is only ever replaced by a rename.
    let mapped: Mapping = unsafe { TableFile::map(&path) }?.into_inner();
    replace_file(&path, |out: &mut dyn Write| out.write_all(b"text"))?;
    assert_eq!(AsRef::<[u8]>::as_ref(&mapped), built.as_bytes());

    assert_eq!(generator.build(Sets::streamed([Ok(small.clone())]))?.as_bytes(), built.as_bytes());
    assert_eq!(generator.build(Sets::every(small.clone(), 1usize)?)?.classes().len(), 4);
    assert_eq!(generator.build(Sets::all_pairs(small)?)?.sets().len(), 9);
    Ok(())
}

#[test]
fn the_reader() -> Result<()> {
    let mut reader: Reader = Reader::new().on_note(|_: &str| ());
    (reader.wheels, reader.positions, reader.wrap) = (Some(2usize), Some(3usize), Some(false));
    (reader.labels, reader.start) = (Some("ABC".to_owned()), Some("BB".to_owned()));
    (reader.goals, reader.deadends) = (vec!["CC".to_owned()], vec!["AB".to_owned()]);
    reader.column = None::<String>;

    let Entry { puzzle, targets, .. } = reader.parse("deadends = [BA], target = AC")?;
    assert_eq!((puzzle.get_name(), puzzle.get_deadends().count()), ("puzzle", 2));
    assert_eq!((puzzle.get_start(), targets), (Code(4), vec![Code(2)]));
    assert_eq!(reader.read("name", &b"CA\n"[..]).collect::<Result<Vec<Entry>>>()?.len(), 1);
    assert!(reader.open(Path::new("absent")).next().unwrap().is_err());
    assert_eq!(reader.add_deadends(Puzzle::new(puzzle.lock().into()))?.get_deadends().count(), 1);
    assert_eq!(reader.code(puzzle.lock(), "name", "ca")?, Code(6));

    let mut targets: Targets<'_> = reader.targets(puzzle.lock(), "name", &b"AB\nAX\n"[..])?;
    let mut seen: Vec<Result<Vec<Code>, ErrorKind>> = Vec::new();
    while let Some(batch) = targets.next_batch()? {
        seen.push(match batch {
            Batch::Codes(codes) => Ok(codes.to_vec()),
            Batch::Bad(error) => Err(error.kind()),
        });
    }
    assert_eq!(seen, [Ok(vec![Code(1)]), Err(ErrorKind::Invalid)]);
    Ok(())
}

#[test]
fn each_kind_of_error() -> Result<(), Error> {
    let pack = Generator::new().build([Puzzle::classic(), Puzzle::classic()])?;
    let two_goals = Puzzle::classic().goals(["0001", "0002"])?;
    let errors = [
        (Puzzle::classic().start("x").err(), ErrorKind::Invalid),
        (TableFile::new(b"text").err(), ErrorKind::Damaged),
        (Generator::new().layout(Layout::Compact).build([two_goals]).err(), ErrorKind::Unsupported),
        (pack.set("absent").err(), ErrorKind::NotFound),
        (pack.table().err(), ErrorKind::Ambiguous),
        (Sets::every(Puzzle::classic(), 3).err(), ErrorKind::Limit),
        (TableFile::read("absent").err(), ErrorKind::Io),
    ];
    for (error, kind) in errors {
        assert_eq!(error.map(|error| error.kind()), Some(kind));
    }
    Ok(())
}
