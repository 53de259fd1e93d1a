//! Documented items of the library that no front end's tests reach.

use lockbase::input::{CodeSpec, Format, MoveSpec, PerWheel, PuzzleSpec, Reader, Selector};
use lockbase::{
    Code, Condition, Designer, ErrorKind, Flaw, Generator, Layout, LockBuf, Puzzle, Result,
    Searcher, Sets, SharedFile, TableFile, builtin,
};

#[test]
fn every_field_of_a_description_reaches_its_puzzle() -> Result<()> {
    let mut play = MoveSpec::new(vec![1, 0]);
    play.name = Some("left".to_owned());
    play.reversible = false;

    let mut spec = PuzzleSpec::default();
    spec.labels = Some(PerWheel::Each(vec!["ABC".to_owned(), "012".to_owned()]));
    spec.wrap = Some(PerWheel::All(false));
    spec.moves = Some(vec![play]);
    spec.any_amount = true;
    spec.goals = vec![CodeSpec::Positions(vec![2, 1])];
    spec.deadends = vec![CodeSpec::Index(4)];
    spec.allowed = Some(vec!["*1".into()]);
    spec.targets = vec!["A1".into()];
    spec.expected = vec![Some(1)];
    spec.meta = Some("[1]".to_owned());

    let entry = Reader::new().build(spec)?;
    assert_eq!(Searcher::new(&entry.puzzle).turns(Code(1))?, Some(1));
    assert!(entry.puzzle.to_json().ends_with(r#""meta":[1]}"#));
    assert_eq!((entry.targets, entry.expected), (vec![Code(1)], vec![Some(1)]));
    Ok(())
}

#[test]
fn a_target_is_a_flaw_in_a_table_and_the_goal_of_a_game() -> Result<()> {
    let entry = Reader::new().parse("deadends = [0055], target = 0012")?;
    assert_eq!((entry.questions(), entry.flaw()), (vec![Code(12)], Some(Flaw::IgnoredTarget)));
    assert!(entry.into_game()?.get_goals().eq([Code(12)]));
    Ok(())
}

#[test]
fn a_selector_joins_its_codes_and_its_lists() -> Result<()> {
    let puzzle = Puzzle::classic().deadends(["0001", "0002"])?;
    let file = SharedFile::new(Generator::new().build([puzzle])?)?;
    let mut selector = Selector::default();
    selector.deadends = Some(vec![CodeSpec::Index(1000)]);
    selector.lists = vec!["2000".to_owned()];
    selector.format = Format::List;
    assert_eq!(file.choose(&selector)?.turns(Code(3000)), Some(5));
    Ok(())
}

#[test]
fn all_the_sets_of_a_file_make_one_array() -> Result<()> {
    let set = |name, dead| Puzzle::classic().name(name).deadends([dead]);
    let file = SharedFile::new(Generator::new().build([set("a", "0001")?, set("b", "0110")?])?)?;
    assert_eq!((file.common_lock()?, file.set_number("b")?), (LockBuf::classic(), 1));
    let all = file.to_vec()?;
    assert_eq!([all[1], all[2], all[10_002]], [-1, 4, 2]);
    assert_eq!(file.set("a")?.to_vec()?, all[..10_000]);
    Ok(())
}

#[test]
fn a_histogram_is_gathered_into_equal_bins() -> Result<()> {
    let file = Generator::new().build([Puzzle::new(LockBuf::new(["012"; 2])?.wrap(false))])?;
    assert_eq!(file.table()?.summary()?.bins(2), [(0..=2, 6), (3..=4, 3)]);
    Ok(())
}

#[test]
fn a_design_names_the_condition_that_stopped_it() -> Result<()> {
    let design = Designer::new(Puzzle::classic(), 21..=21).run()?;
    assert_eq!((design.obstacle, design.is_out_of_tries), (Some(Condition::Par), false));
    Ok(())
}

#[test]
fn each_failure_has_its_kind() -> Result<()> {
    let pack = Generator::new().build([Puzzle::classic(), Puzzle::classic()])?;
    let two_goals = Puzzle::classic().goals(["0001", "0002"])?;
    for (error, kind) in [
        (Puzzle::classic().start("x").err(), ErrorKind::Invalid),
        (TableFile::new(b"text").err(), ErrorKind::Damaged),
        (Generator::new().layout(Layout::Compact).build([two_goals]).err(), ErrorKind::Unsupported),
        (builtin("absent").err(), ErrorKind::NotFound),
        (pack.set("absent").err(), ErrorKind::NotFound),
        (pack.table().err(), ErrorKind::Ambiguous),
        (Sets::every(Puzzle::classic(), 3).err(), ErrorKind::Limit),
        (TableFile::read("absent").err(), ErrorKind::Io),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(kind));
    }
    Ok(())
}
