//! The trait through which a handle answers queries. `tables` and `full::searches` implement it.

use lockbase::internal::Description;
use lockbase::{Answer, Code, Lock, Move, Pick, Route, Step};

use crate::boundary::Outcome;

/// How many codes are looked up at a time.
pub const BATCH: usize = 1024;

/// An answer as C gives it.
pub fn signed(answer: Answer) -> i64 {
    match answer {
        Answer::Turns(turns) => turns.into(),
        // The header promises that a code outside the lock is unreachable.
        Answer::Unreachable | Answer::OutsideLock => -1,
        Answer::DeadEnd => -2,
    }
}

/// The sets of a file or of a text.
pub trait SetList: Send + Sync {
    fn count(&self) -> usize;
    fn name(&self, number: usize) -> Outcome<String>;
    fn nth(&self, number: usize) -> Outcome<Box<dyn Set>>;
    fn named(&self, name: &str) -> Outcome<Box<dyn Set>>;
    /// The table file.
    fn bytes(&self) -> Outcome<&[u8]>;
}

/// One of them. Each method does what a table's method of that name does.
pub trait Set: Send + Sync {
    fn lock(&self) -> Lock<'_>;
    fn start(&self) -> Code;
    fn goals(&self) -> Vec<Code>;
    fn describe(&self) -> Description;
    fn is_deadend(&self, code: Code) -> bool;
    fn has_deadends(&self) -> bool;
    fn deadend_count(&self) -> u64;
    /// Adds them to a list, in any order.
    fn list_deadends(&self, list: &mut Vec<Code>);

    fn answer(&self, code: Code) -> Outcome<Answer>;
    /// Gives each answer as C does.
    fn answer_many(&self, codes: &[Code], answers: &mut [i64]) -> Outcome;
    fn hint(&self, code: Code, last: Option<Move>) -> Outcome<Option<Step>>;
    fn best_moves(&self, code: Code) -> Outcome<Vec<Step>>;
    fn route(&self, code: Code) -> Outcome<Option<Route>>;
    #[cfg(feature = "generate")]
    fn simplest_route(&self, code: Code) -> Outcome<Option<Route>>;
    #[cfg(feature = "generate")]
    fn count_routes(&self, code: Code) -> Outcome<u128>;
    fn pick(&self, pick: &Pick) -> Outcome<Option<Code>>;
}
