//! What a Rust user tries first: one value that owns its table, and the standard traits.

use std::error::Error as _;

use fastrand::Rng;
use lockbase::{
    Answer, Code, ErrorKind, Generator, Layout, Limits, LockBuf, Method, Puzzle, Result, Searcher,
    SharedFile, SharedTable, TableFile, builtin,
};

use crate::support::METHODS;
use crate::support::folder::Folder;

fn pack() -> Result<TableFile<Vec<u8>>> {
    let set = |name, dead| Puzzle::classic().name(name).deadends([dead]);
    Generator::new().build([set("a", "0001")?, set("b", "0110")?])
}

#[test]
fn a_table_that_is_opened_in_one_call_answers_on_any_thread() -> Result<()> {
    let read = SharedTable::read("data/classic.lockbase")?;
    // SAFETY: nothing writes to the project's data.
    let mapped = unsafe { SharedTable::map("data/classic.lockbase") }?;
    for table in [read, mapped, SharedTable::new(builtin("classic")?)?] {
        let own = table.clone();
        let asked =
            std::thread::spawn(move || own.lock().parse("0202").map(|code| own.answer(code)));
        assert_eq!(asked.join().unwrap(), Ok(Answer::Turns(6)));
        assert_eq!(table.summary()?.reachable(), 9995);
    }
    Ok(())
}

#[test]
fn a_file_of_several_sets_opens_as_a_file_and_not_as_a_table() -> Result<()> {
    let folder = Folder::new();
    std::fs::write(folder.path("pack"), pack()?.as_bytes()).unwrap();
    let error = SharedTable::read(folder.path("pack")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Ambiguous);
    assert!(error.to_string().contains("pack: the file holds 2 sets; open it as a SharedFile"));
    let read = SharedFile::read(folder.path("pack"))?;
    // SAFETY: the file is in a private folder, and is written once.
    let mapped = unsafe { SharedFile::map(folder.path("pack")) }?;
    for file in [read, mapped] {
        assert_eq!(file.set("b")?.answer(Code(110)), Answer::DeadEnd);
    }
    Ok(())
}

#[test]
fn a_table_has_the_limits_of_its_file_until_it_is_given_others() -> Result<()> {
    let file = SharedFile::new(pack()?.limits(Limits::new().max_memory(1000)))?;
    let table = file.set("a")?;
    assert_eq!(table.to_vec().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(file.to_vec().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(table.limits(&Limits::new()).to_vec()?.len(), 10_000);
    assert_eq!(file.limits(Limits::new()).to_vec()?.len(), 20_000);
    Ok(())
}

#[test]
fn answers_codes_methods_and_layouts_convert_as_text_and_numbers() -> Result<()> {
    let table = SharedTable::new(builtin("classic")?)?;
    let shown = [202, 201, 10_000].map(|index| table.answer(index.into()).to_string());
    assert_eq!(shown, ["6", "dead-end", "outside-lock"]);
    assert_eq!(format!("{:>3}|{:12}|", Answer::Turns(6), Answer::Unreachable), "  6|unreachable |");
    assert_eq!(u64::from(Code(7)), 7);
    for (name, method) in ["auto", "bfs", "bidirectional", "astar"].into_iter().zip(METHODS) {
        assert_eq!((name.parse(), method.to_string()), (Ok(method), name.to_owned()));
    }
    assert_eq!(["dense", "compact"].map(str::parse), [Ok(Layout::Dense), Ok(Layout::Compact)]);
    assert!("dfs".parse::<Method>().unwrap_err().to_string().contains("bidirectional"));
    assert!("auto".parse::<Layout>().unwrap_err().to_string().contains("dense or compact"));
    Ok(())
}

#[test]
fn a_route_prints_as_the_command_line_does() -> Result<()> {
    let folder = Folder::new();
    for (name, code) in [("classic", "0202"), ("classic", "0000"), ("gears", "527")] {
        let table = SharedTable::new(builtin(name)?)?;
        let route = table.route(table.lock().parse(code)?)?.unwrap();
        let line = folder.ok(&format!("query builtin:{name} {code} --path --moves"));
        assert_eq!(format!("{code}\t{}\t{route}\t{route:#}\n", route.len()), line);
        assert_eq!(route.is_empty(), code == "0000");
    }
    let puzzle = Puzzle::new(LockBuf::new(["甲乙丙"; 2])?);
    assert_eq!(Searcher::new(puzzle).route(Code(2))?.unwrap().to_string(), "甲甲 甲丙");
    Ok(())
}

#[test]
fn routes_are_iterated_in_the_order_of_their_codes() -> Result<()> {
    let routes = SharedTable::new(builtin("classic")?)?.routes(&[Code(9), Code(201), Code(0)])?;
    let mut lengths = Vec::new();
    for (codes, moves) in &routes {
        lengths.push((codes.len(), moves.len()));
    }
    assert_eq!((routes.len(), lengths), (3, vec![(2, 1), (0, 0), (1, 0)]));
    assert_eq!(routes.into_iter().next().map(|(codes, _)| codes), Some(vec![Code(0), Code(9)]));
    Ok(())
}

#[test]
fn puzzles_that_differ_in_any_part_are_not_equal() -> Result<()> {
    let base = Puzzle::classic;
    let all = [
        base(),
        base().name("x"),
        base().start("0001")?,
        base().goals(["0001"])?,
        base().deadends(["0001"])?,
        base().deadends(["0002"])?,
        Puzzle::new(LockBuf::classic().wrap(false)),
    ];
    for (at, puzzle) in all.iter().enumerate() {
        assert!(all.iter().enumerate().all(|(other, theirs)| (puzzle == theirs) == (at == other)));
    }
    Ok(())
}

#[test]
fn removing_dead_ends_gives_the_puzzle_and_the_file_that_never_had_them() -> Result<()> {
    let random = &mut Rng::with_seed(1);
    let build =
        |puzzle: &Puzzle| Generator::new().build([puzzle.clone()]).map(TableFile::into_inner);
    for count in [0, 3, 40, 3000] {
        let kept = Puzzle::classic().name("x").random_deadends(count, count)?;
        let mut extra: Vec<Code> = (0..50).map(|_| Code(random.u64(..10_000))).collect();
        extra.retain(|&code| !kept.is_deadend(code));
        let more = kept.clone().deadend_codes(extra.clone())?;
        let removed = more.clone().remove_deadend_codes(extra)?;
        assert!(removed == kept && more != kept && build(&removed)? == build(&kept)?);
        assert_eq!(more.remove_deadends(["****"])?, Puzzle::classic().name("x"));
    }
    assert_eq!(Puzzle::classic().remove_deadends(["12"]).unwrap_err().kind(), ErrorKind::Invalid);
    Ok(())
}

#[test]
fn the_source_of_an_io_error_is_the_systems_own() {
    let error = SharedTable::read("absent").unwrap_err();
    let source: &std::io::Error = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!(source.kind(), std::io::ErrorKind::NotFound);
    assert!(builtin("absent").unwrap_err().source().is_none());
}
