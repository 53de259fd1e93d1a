//! A program that names every public item that the third release added, with its types.

use std::io::Write;

use lockbase::{
    Code, Generator, Layout, Limits, LockBuf, Puzzle, Result, SearchCache, Searcher, Summary,
    builtin,
};

#[test]
fn work_within_limits() -> Result<()> {
    let summary: Summary = builtin("classic")?.table()?.summary_within(&Limits::new())?;
    assert_eq!(summary.reachable(), 9995);
    let svg: String = builtin("classic")?.table()?.plot_within(None, &Limits::new())?;
    assert!(svg.contains("<svg"));

    let puzzle = Puzzle::classic().deadends(["0001"])?;
    let mut text = Vec::new();
    let written: std::io::Result<()> = puzzle.write_json(&mut text as &mut dyn Write);
    assert!(written.is_ok() && text == puzzle.to_json().as_bytes());
    Ok(())
}

#[test]
fn locks_with_their_own_moves() -> Result<()> {
    let puzzle = Puzzle::new(LockBuf::new(["0123"; 2])?.add_move("both", &[1, 1])?);
    let mut cache: SearchCache = SearchCache::default();
    let searcher: Searcher<'_> = Searcher::new(&puzzle).progress(|_expanded: u64| {});
    let mut searcher: Searcher<'_> = cache.resume(searcher);
    assert_eq!(searcher.turns(Code(10))?, Some(2));
    let why: Option<String> = searcher.why_unreachable(Code(1));
    assert!(why.is_some() && searcher.why_unreachable(Code(10)).is_none());
    cache.keep(searcher);

    let file = Generator::new().layout(Layout::Compact).build([puzzle])?;
    let has_summary: bool = file.table()?.has_summary();
    assert!(has_summary && file.table()?.turns(Code(15)) == Some(1));
    Ok(())
}

#[test]
fn locks_of_63_wheels() -> Result<()> {
    let file = Generator::new().build([Puzzle::new(LockBuf::new(["01"; 63])?)])?;
    assert_eq!(file.table()?.turns(Code(u64::MAX >> 1)), Some(63));
    Ok(())
}
