//! What the third release added for making, checking and editing levels.

use std::io::Write;

use lockbase::input::Reader;
use lockbase::{
    Advice, Amount, Answer, Audit, Code, Condition, Description, Design, Designer, Flaw, Limits,
    Move, Puzzle, Result, Route, SharedSearcher, Step, builtin,
};

#[test]
fn a_campaign() -> Result<()> {
    let designer: Designer = Designer::new(Puzzle::classic(), 8..=12)
        .rising(true)
        .keep_start(true)
        .random_links(2u32)
        .place_deadends(60u64)
        .min_detour(2)
        .min_runs(3u32)
        .name("crypt");
    let design = designer.count(2).run()?;
    let mut lines = Vec::new();
    let written: std::io::Result<()> = design.write_json_lines(&mut lines as &mut dyn Write);
    assert!(written.is_ok() && lines.ends_with(b"\"expected\":12}\n"));
    assert!(!design.is_out_of_tries);
    let Design { levels, pars, shortfall, .. } = design;
    assert_eq!(
        (levels[1].get_name(), pars, shortfall),
        ("crypt-2", vec![8u32, 12], None::<String>)
    );
    assert_eq!(Condition::Runs as u8, 5);

    let share: Amount = Amount::parse("60%").unwrap();
    assert!(matches!(share, Amount::Percent(60.0)));
    assert_eq!(Amount::Count(5).of(&levels[0]), 5u64);
    let entry = Reader::new().builtin("gears")?;
    let note: Option<&str> = entry.note_for_designer(false, true);
    assert!(note.is_some());
    Ok(())
}

#[test]
fn checking_a_level() -> Result<()> {
    let file = builtin("classic")?;
    let table = file.table()?;
    assert_eq!(table.level_flaw(false, &Limits::new())?, Some(Flaw::NoGoal));
    assert_eq!([Flaw::NoGoal as u8, Flaw::Stuck as u8], [3, 4]);
    assert_eq!(table.deadends().min(), Some(Code(101)));
    let moves: Vec<Move> = table.lock().moves().collect();
    assert_eq!(table.lock().opposite(moves[0]), Some(moves[1]));

    let Audit { runs, .. } = builtin("gears")?.table()?.stats(&Limits::new())?.audit.unwrap();
    assert_eq!(runs, Some(3u32));
    Ok(())
}

#[test]
fn a_searcher_for_an_editor() -> Result<()> {
    fn shared<T: Send + Sync + std::fmt::Debug + 'static>() {}
    shared::<SharedSearcher>();

    let searcher = SharedSearcher::new(Puzzle::classic().goals(["0011"])?, 1000u64, &Limits::new());
    let puzzle: &Puzzle = searcher.puzzle();
    let about: Description = puzzle.describe();
    assert_eq!(about.goals, ["0011"]);
    assert_eq!(searcher.answer(Code(0))?, Answer::Turns(2));
    let best: Vec<Step> = searcher.best_moves(Code(0))?;
    assert_eq!(searcher.hint(Code(1))?.map(|step: Step| step.to), Some(Code(11)));
    assert_eq!(searcher.hint_after(Code(0), best[1].play)?, Some(best[1]));
    let routes: [Option<Route>; 2] = [searcher.route(Code(1))?, searcher.simplest_route(Code(1))?];
    assert!(routes[0].is_some() && routes[0] == routes[1]);
    assert_eq!(searcher.count_routes(Code(0))?, 2u128);

    let hasty = SharedSearcher::new(Puzzle::classic().deadends(["0001"])?, 2, &Limits::new());
    assert_eq!(hasty.answer(Code(5555)).unwrap_err().advice(), [Advice::AllowLongerSearch]);
    Ok(())
}
