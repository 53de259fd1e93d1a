//! Plans how a method handles one puzzle: how it uses the closed form, and when building a table is
//! cheaper.

use super::Method;
use crate::Puzzle;
use crate::closed_form::{ClosedForm, Derivation};

/// Expanding a code takes about as long as comparing this many solutions.
const SOLUTIONS_PER_EXPANSION: u64 = 4;
/// Estimating all a code's neighbours, by one solution each, makes it this many times as long.
const ESTIMATING: u64 = 8;
/// With fewer codes than this for each solution, the estimates along just one route take longer
/// than a search of the whole lock.
const CODES_PER_SOLUTION: u64 = 64;

#[derive(Clone, Copy)]
pub(super) enum Plan<'a> {
    /// The closed form is the answer.
    Exact(ClosedForm<'a>),
    /// A* on the closed form of a lock with custom moves.
    Guided(ClosedForm<'a>),
    /// A* on the wheels' distances, which it keeps up by itself.
    Aimed,
    /// A search with no estimate.
    Blind,
}

impl<'a> Plan<'a> {
    /// `derivation` is `None` for a method that has no use for one.
    #[inline]
    pub fn new(puzzle: &'a Puzzle, method: Method, derivation: Option<&'a Derivation>) -> Self {
        let Some(derivation) = derivation else { return Self::Blind };
        let may_be_exact = method == Method::Auto && puzzle.dead().count() == 0;
        if puzzle.lock().has_default_moves() && !may_be_exact {
            return Self::Aimed;
        }
        match derivation.closed_form(puzzle.setup()) {
            Ok(form) if may_be_exact && form.is_exact() => Self::Exact(form),
            Ok(form) if is_worth_estimating(&form, puzzle) => Self::Guided(form),
            Ok(_) | Err(_) => Self::Blind,
        }
    }

    /// Roughly how many codes it expands in the time that the whole table takes. An answer from the
    /// closed form counts as one. `None` if a table is never worth making.
    pub fn table_cost(&self, puzzle: &Puzzle) -> Option<u64> {
        let plain = plain_table_cost(puzzle);
        match self {
            Self::Exact(form) if form.has_few_solutions() => None,
            Self::Exact(form) => Some(plain / (form.solutions() / SOLUTIONS_PER_EXPANSION)),
            Self::Guided(form) => Some(plain / (ESTIMATING * form.solutions())),
            Self::Aimed | Self::Blind => Some(plain),
        }
    }
}

/// Roughly how many codes a search with no estimate expands in the time that the table takes.
pub(super) fn plain_table_cost(puzzle: &Puzzle) -> u64 {
    if let Some(allowed) = puzzle.dead().allowed() {
        return allowed.len() as u64;
    }
    let lock = puzzle.lock();
    let codes_per_expansion = match (lock.has_default_moves(), lock.codes() <= 1 << 20) {
        _ if !cfg!(feature = "generate") => 2,
        (true, true) => 512,
        (true, false) => 2048,
        (false, _) => 64,
    };
    128 + lock.codes() / codes_per_expansion
}

fn is_worth_estimating(form: &ClosedForm<'_>, puzzle: &Puzzle) -> bool {
    form.has_few_solutions() || puzzle.lock().codes() / form.solutions() >= CODES_PER_SOLUTION
}
