//! Implements `Set` by searching.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use lockbase::internal::Description;
use lockbase::{Answer, Code, Limits, Lock, Move, Pick, Puzzle, Route, Searcher, Step};

use crate::boundary::{Failure, Outcome, Status};
use crate::handle::Handle;
use crate::sets::{Set, SetList, signed};

struct Puzzles {
    puzzles: Vec<Puzzle>,
    /// Each puzzle's number, by its name.
    numbers: HashMap<String, usize>,
    max_expanded: u64,
    limits: Limits,
}

/// The reader and the level designer have named each of the puzzles.
pub fn open(puzzles: Vec<Puzzle>, max_expanded: u64, limits: &Limits) -> Outcome<Box<Handle>> {
    let mut numbers = HashMap::new();
    for (number, puzzle) in puzzles.iter().enumerate() {
        let name = puzzle.get_name();
        if numbers.insert(name.to_owned(), number).is_some() {
            return Err(Status::Invalid.because(format!("two sets are named {name:?}")));
        }
    }
    let sets = Puzzles { puzzles, numbers, max_expanded, limits: limits.clone() };
    let only = match sets.count() {
        0 => {
            Err(Status::Unsupported.because("a lock of 2^64 codes or more has no sets; use solve"))
        }
        1 => sets.nth(0),
        count => Err(Status::Ambiguous.because(format!("there are {count} sets; choose one"))),
    };
    Ok(Handle::new(Box::new(sets), only))
}

fn no_table() -> Failure {
    Status::Unsupported.because("this function needs a table, but the handle is a search handle")
}

impl Puzzles {
    fn puzzle(&self, number: usize) -> Outcome<&Puzzle> {
        let missing = || Status::NotFound.because(format!("there is no set number {number}"));
        self.puzzles.get(number).ok_or_else(missing)
    }
}

impl SetList for Puzzles {
    fn count(&self) -> usize {
        self.puzzles.len()
    }

    fn name(&self, number: usize) -> Outcome<String> {
        Ok(self.puzzle(number)?.get_name().to_owned())
    }

    fn nth(&self, number: usize) -> Outcome<Box<dyn Set>> {
        let puzzle = self.puzzle(number)?.clone();
        let searcher = Searcher::new(&puzzle).limits(self.limits.clone());
        Ok(Box::new(Searching {
            puzzle,
            searcher: searcher.max_expanded(self.max_expanded).into(),
        }))
    }

    fn named(&self, name: &str) -> Outcome<Box<dyn Set>> {
        let missing = || Status::NotFound.because(format!("no set is named {name:?}"));
        self.nth(*self.numbers.get(name).ok_or_else(missing)?)
    }

    fn bytes(&self) -> Outcome<&[u8]> {
        Err(no_table())
    }
}

/// Threads may share a handle, and then take turns with its searcher.
struct Searching {
    puzzle: Puzzle,
    searcher: Mutex<Searcher>,
}

impl Searching {
    fn searcher(&self) -> MutexGuard<'_, Searcher> {
        // Each call begins afresh, whatever became of the one before.
        self.searcher.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Set for Searching {
    fn lock(&self) -> Lock<'_> {
        self.puzzle.lock()
    }

    fn start(&self) -> Code {
        self.puzzle.get_start()
    }

    fn goals(&self) -> Vec<Code> {
        self.puzzle.get_goals().collect()
    }

    fn describe(&self) -> Description {
        Description::of_puzzle(&self.puzzle)
    }

    fn is_deadend(&self, code: Code) -> bool {
        self.puzzle.is_deadend(code)
    }

    fn has_deadends(&self) -> bool {
        self.puzzle.get_deadends().next().is_some()
    }

    fn deadend_count(&self) -> u64 {
        self.puzzle.get_deadends().count() as u64
    }

    fn list_deadends(&self, list: &mut Vec<Code>) {
        list.extend(self.puzzle.get_deadends());
    }

    fn answer(&self, code: Code) -> Outcome<Answer> {
        Ok(self.searcher().answer(code)?)
    }

    fn answer_many(&self, codes: &[Code], answers: &mut [i64]) -> Outcome {
        for (answer, &code) in answers.iter_mut().zip(codes) {
            *answer = signed(self.searcher().answer(code)?);
        }
        Ok(())
    }

    fn hint(&self, code: Code, last: Option<Move>) -> Outcome<Option<Step>> {
        Ok(match last {
            Some(last) => self.searcher().hint_after(code, last)?,
            None => self.searcher().hint(code)?,
        })
    }

    fn best_moves(&self, code: Code) -> Outcome<Vec<Step>> {
        Ok(self.searcher().best_moves(code)?)
    }

    fn route(&self, code: Code) -> Outcome<Option<Route>> {
        Ok(self.searcher().route(code)?)
    }

    fn simplest_route(&self, code: Code) -> Outcome<Option<Route>> {
        Ok(self.searcher().simplest_route(code)?)
    }

    fn count_routes(&self, code: Code) -> Outcome<u128> {
        Ok(self.searcher().count_routes(code)?)
    }

    fn pick(&self, _: &Pick) -> Outcome<Option<Code>> {
        Err(no_table())
    }
}
