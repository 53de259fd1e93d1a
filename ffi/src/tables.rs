//! Implements `Set` with a table file.

use lockbase::internal::Description;
use lockbase::{
    Answer, Code, ErrorKind, Lock, Move, Pick, Route, SharedFile, SharedTable, Step, TableFile,
};

use crate::boundary::{Outcome, Status};
use crate::handle::Handle;
use crate::sets::{BATCH, Set, SetList, signed};

/// Checks the directory now, and each set's cells when it is chosen.
pub fn open(file: TableFile<Vec<u8>>) -> Outcome<Box<Handle>> {
    let file = SharedFile::new(file)?;
    let only: Outcome<Box<dyn Set>> = match file.table() {
        Ok(table) => Ok(Box::new(table)),
        Err(error) if error.kind() == ErrorKind::Ambiguous => {
            let advice = match file.sets().len() {
                0 => "only the command line, Python and Rust can choose one by its dead ends",
                _ => "choose one",
            };
            Err(Status::Ambiguous.because(format!("{error}; {advice}")))
        }
        Err(error) => return Err(error.into()),
    };
    Ok(Handle::new(Box::new(file), only))
}

impl SetList for SharedFile {
    fn count(&self) -> usize {
        self.sets().len()
    }

    fn name(&self, number: usize) -> Outcome<String> {
        Ok(self.set_name(number)?.to_owned())
    }

    fn nth(&self, number: usize) -> Outcome<Box<dyn Set>> {
        Ok(Box::new(self.nth_set(number)?))
    }

    fn named(&self, name: &str) -> Outcome<Box<dyn Set>> {
        Ok(Box::new(self.set(name)?))
    }

    fn bytes(&self) -> Outcome<&[u8]> {
        Ok(self.as_bytes())
    }
}

impl Set for SharedTable {
    fn lock(&self) -> Lock<'_> {
        self.lock()
    }

    fn start(&self) -> Code {
        self.start()
    }

    fn goals(&self) -> Vec<Code> {
        self.goals().collect()
    }

    fn describe(&self) -> Description {
        Description::of_table(self.view())
    }

    fn is_deadend(&self, code: Code) -> bool {
        self.answer(code) == Answer::DeadEnd
    }

    fn has_deadends(&self) -> bool {
        self.deadend_count() > 0
    }

    fn deadend_count(&self) -> u64 {
        self.deadend_count()
    }

    fn list_deadends(&self, list: &mut Vec<Code>) {
        for code in self.deadends() {
            list.push(code);
        }
    }

    fn answer(&self, code: Code) -> Outcome<Answer> {
        Ok(self.answer(code))
    }

    fn answer_many(&self, codes: &[Code], answers: &mut [i64]) -> Outcome {
        let found = &mut [None; BATCH][..codes.len()];
        self.turns_many(codes, found);
        for ((answer, &code), turns) in answers.iter_mut().zip(codes).zip(found) {
            *answer = signed(turns.map_or_else(|| self.answer(code), Answer::Turns));
        }
        Ok(())
    }

    fn hint(&self, code: Code, last: Option<Move>) -> Outcome<Option<Step>> {
        Ok(match last {
            Some(last) => self.hint_after(code, last)?,
            None => self.hint(code)?,
        })
    }

    fn best_moves(&self, code: Code) -> Outcome<Vec<Step>> {
        Ok(self.best_moves(code)?.collect())
    }

    fn route(&self, code: Code) -> Outcome<Option<Route>> {
        Ok(self.route(code)?)
    }

    #[cfg(feature = "generate")]
    fn simplest_route(&self, code: Code) -> Outcome<Option<Route>> {
        Ok(self.simplest_route(code)?)
    }

    #[cfg(feature = "generate")]
    fn count_routes(&self, code: Code) -> Outcome<u128> {
        Ok(self.count_routes(code)?)
    }

    fn pick(&self, pick: &Pick) -> Outcome<Option<Code>> {
        // `pick` would make the build with no generator half as large again.
        if cfg!(feature = "generate") {
            Ok(self.pick(pick)?.pop())
        } else {
            Ok(self.pick_one(pick)?)
        }
    }
}
