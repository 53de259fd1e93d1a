//! The functions that need the `generate` feature: creating handles from a puzzle, and the simplest
//! route and route count.

mod design;
mod options;
mod searches;

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};

use lockbase::input::Reader;
use lockbase::internal::{Case, Integers, Solver, set_integers};
use lockbase::{Code, Generator, Limits, Puzzle, Route, Sets};

use crate::boundary::{Outcome, Status};
use crate::handle::Handle;
use crate::tables;
use options::{
    DesignOptions, GenerateOptions, InspectOptions, ReadOptions, SearchOptions, SolveOptions,
};

/// The default bound on a call to a search handle. A call that reaches it takes about a second.
const MAX_EXPANDED: u64 = 100_000;

pub fn generate(text: &str, options: &str) -> Outcome<Box<Handle>> {
    let (reading, GenerateOptions { game }) = options::read(options)?;
    let mut source = PuzzleText::new(text, reading);
    let generator = Generator::new().limits(source.limits.clone());
    let file = generator.build(Sets::streamed(source.puzzles(game)))?.limits(source.limits.clone());
    Ok(source.leave_with(tables::open(file)?))
}

pub fn search(text: &str, options: &str) -> Outcome<Box<Handle>> {
    let (reading, SearchOptions { game, max_expanded }) = options::read(options)?;
    let mut source = PuzzleText::new(text, reading);
    let puzzles: Vec<_> = source.puzzles(game).collect::<lockbase::Result<_>>()?;
    if puzzles.is_empty() {
        return Err(Status::Invalid.because("there is no puzzle"));
    }
    let handle = searches::open(puzzles, max_expanded.unwrap_or(MAX_EXPANDED), &source.limits)?;
    Ok(source.leave_with(handle))
}

pub fn design(text: &str, options: &str) -> Outcome<Box<Handle>> {
    let (reading, options) = options::read::<DesignOptions>(options)?;
    let source = PuzzleText::new(text, reading);
    let case = source.only_case("design")?;
    let ignored = case.note_for_designer(options.keep_start);
    let designer = design::designer(case, options)?;

    let design = designer.limits(source.limits.clone()).run()?;
    if let Some(why) = design.shortfall {
        return Err(Status::NotFound.because(why));
    }
    let mut lines = Vec::new();
    design.write_json_lines(&mut lines).expect("a Vec takes any bytes");
    let handle = searches::open(design.levels, MAX_EXPANDED, &source.limits)?;
    let mut handle = source.leave_with(handle);
    handle.notes.extend(ignored.map(|note| format!("{note}\n")));
    handle.designed = Some(String::from_utf8(lines).expect("JSON is UTF-8"));
    Ok(handle)
}

/// The turns or -1, and the name of each move with a newline after it.
pub fn solve(text: &str, options: &str) -> Outcome<(i64, String)> {
    let (reading, SolveOptions {}) = options::read(options)?;
    let source = PuzzleText::new(text, reading);
    let mut solver = Solver::default();
    solver.moves = true;
    solver.limits = source.limits.clone();
    let solved = solver.only(&source.only_case("solve")?)?;
    let moves = solved.moves().flat_map(|name| [name, "\n"]).collect();
    Ok((solved.answer.turns().map_or(-1, i64::from), moves))
}

/// The JSON that the header describes.
pub fn inspect(text: &str, options: &str) -> Outcome<String> {
    let (reading, InspectOptions { most }) = options::read(options)?;
    let source = PuzzleText::new(text, reading);
    let mut puzzles = Vec::new();
    for case in source.reader.read_cases("puzzle", text.as_bytes()).take(most.unwrap_or(usize::MAX))
    {
        if !puzzles.is_empty() {
            puzzles.push(b',');
        }
        case?.write_outline(&mut puzzles).expect("a Vec takes any bytes");
    }
    let puzzles = String::from_utf8(puzzles).expect("JSON is UTF-8");
    let notes: String = source.notes.try_iter().collect();
    let notes = serde_json::Value::from_iter(notes.lines());
    Ok(format!(r#"{{"puzzles":[{puzzles}],"notes":{notes}}}"#))
}

pub fn simplest_route(handle: &Handle, code: Code) -> Outcome<Option<Route>> {
    handle.set()?.simplest_route(code)
}

pub fn count_routes(handle: &Handle, code: Code) -> Outcome<u128> {
    handle.set()?.count_routes(code)
}

/// A text, and what reading it has given rise to.
struct PuzzleText<'a> {
    text: &'a str,
    reader: Reader,
    limits: Limits,
    notes: Receiver<String>,
    /// The targets that stood beside a goal, by the name of their set.
    targets: HashMap<String, Vec<String>>,
}

impl<'a> PuzzleText<'a> {
    fn new(text: &'a str, reading: ReadOptions) -> Self {
        let limits =
            reading.max_memory.map_or_else(Limits::new, |bytes| Limits::new().max_memory(bytes));
        let (sender, notes) = mpsc::channel();
        let mut reader = Reader::new().on_note(move |note| drop(sender.send(format!("{note}\n"))));
        reader.ignore = reading.ignore;
        set_integers(&mut reader, reading.decimal_numbers.then_some(Integers::Decimal));
        Self { text, reader: reader.limits(limits.clone()), limits, notes, targets: HashMap::new() }
    }

    /// For a game, each counts to what a player is to reach.
    fn puzzles(&mut self, is_game: bool) -> impl Iterator<Item = lockbase::Result<Puzzle>> + Send {
        let targets = &mut self.targets;
        self.reader.read("puzzle", self.text.as_bytes()).map(move |entry| {
            let entry = entry?;
            if !is_game {
                return Ok(entry.puzzle);
            }
            let puzzle = &entry.puzzle;
            if puzzle.get_goals().len() > 0 && !entry.targets.is_empty() {
                let codes =
                    entry.targets.iter().map(|&code| puzzle.lock().format(code).to_string());
                targets.insert(puzzle.get_name().to_owned(), codes.collect());
            }
            entry.into_game()
        })
    }

    fn only_case(&self, function: &str) -> Outcome<Case> {
        let mut cases = self.reader.read_cases("puzzle", self.text.as_bytes());
        match (cases.next().transpose()?, cases.next().transpose()?) {
            (Some(only), None) => Ok(only),
            _ => Err(Status::Invalid.because(format!("{function} takes just one puzzle"))),
        }
    }

    /// Gives a handle the notes and the targets.
    fn leave_with(self, mut handle: Box<Handle>) -> Box<Handle> {
        handle.notes = self.notes.try_iter().collect();
        handle.targets = self.targets;
        handle
    }
}
