//! A program that names every public item that the third release added, with its types.

use std::io::Write;

use lockbase::{Limits, Puzzle, Result, Summary, builtin};

#[test]
fn work_within_limits() -> Result<()> {
    let summary: Summary = builtin("classic")?.table()?.summary_within(&Limits::new())?;
    assert_eq!(summary.reachable(), 9995);

    let puzzle = Puzzle::classic().deadends(["0001"])?;
    let mut text = Vec::new();
    let written: std::io::Result<()> = puzzle.write_json(&mut text as &mut dyn Write);
    assert!(written.is_ok() && text == puzzle.to_json().as_bytes());
    Ok(())
}
