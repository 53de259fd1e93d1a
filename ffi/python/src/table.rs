//! The native side of `Table`.

use lockbase::internal::Integers;
use lockbase::internal::batch::{self, ArrayColumn as _, Sentinels};
use lockbase::internal::has_slow_lookups;
use lockbase::{Code, Layout, Limits, Lock, Pick, SharedTable, Step, Wheel};
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Call, Flat, FlatRoutes};
use crate::codes::{self, Numbers, Texts, texts};
use crate::column::Column;
use crate::runtime::{Outcome, QUICK_CODES, QUICK_ROWS, between_checks, invalid, limits, run};
use crate::{grades, stats};

#[pyclass(frozen, module = "lockbase._native")]
pub struct Table(pub SharedTable);

impl Table {
    /// The table, or an error if its mapped file has changed. Longer work uses `unchanged` instead.
    fn view(&self) -> Outcome<&lockbase::Table<'_>> {
        self.0.check_unchanged()?;
        Ok(self.0.view())
    }

    fn lock(&self) -> Outcome<Lock<'_>> {
        Ok(self.view()?.lock())
    }

    /// Work on a column, with a flat array as its result.
    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        column: &Column,
        max_memory: Option<u64>,
        work: impl FnOnce(&lockbase::Table<'_>, &Limits) -> lockbase::Result<Vec<T>> + Send,
    ) -> Outcome<Flat<'py, T>> {
        let table = self.0.view();
        let quick_rows = match table.layout() {
            Layout::Dense => 1 << 20,
            _ if has_slow_lookups(table) => 0,
            _ => QUICK_ROWS / 16,
        };
        let call = Call { py, is_long: column.rows() > quick_rows, max_memory };
        self.unchanged(|| call.array(|limits| work(table, limits)))
    }

    /// Work that may go through all the lock's codes.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        max_memory: Option<u64>,
        work: impl FnOnce(&lockbase::Table<'_>) -> lockbase::Result<T> + Send,
    ) -> Outcome<T> {
        let is_long = self.codes() > QUICK_CODES || has_slow_lookups(self.0.view());
        self.unchanged(|| {
            run(py, is_long, limits(max_memory), |limits| work(&self.0.limits(limits)))
        })
    }

    fn unchanged<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        between_checks(|| self.0.check_unchanged(), work)
    }
}

fn code_of(table: &lockbase::Table<'_>, value: &Bound<'_, PyAny>) -> Outcome<Code> {
    codes::one(table.lock(), value, Integers::Indexes).map_err(invalid)
}

fn step_texts(lock: Lock<'_>, step: Step) -> (String, String) {
    (lock.move_name(step.play).to_string(), lock.format(step.to).to_string())
}

#[pymethods]
impl Table {
    fn name(&self) -> Outcome<&str> {
        Ok(self.view()?.name())
    }

    /// This and `wheels` read nothing from the file.
    fn codes(&self) -> u64 {
        self.0.lock().codes()
    }

    fn wheels(&self) -> usize {
        self.0.lock().wheels().len()
    }

    fn moves(&self) -> Outcome<usize> {
        Ok(self.lock()?.moves().count())
    }

    fn labels(&self) -> Outcome<Vec<&str>> {
        Ok(self.lock()?.wheels().map(Wheel::labels).collect())
    }

    fn wrap(&self) -> Outcome<Vec<bool>> {
        Ok(self.lock()?.wheels().map(Wheel::wraps).collect())
    }

    fn move_names(&self) -> Outcome<Vec<String>> {
        let lock = self.lock()?;
        Ok(lock.moves().map(|play| lock.move_name(play).to_string()).collect())
    }

    fn offsets(&self) -> Outcome<Vec<Vec<i32>>> {
        let lock = self.lock()?;
        Ok(lock.moves().filter_map(|play| lock.offsets(play)).map(Iterator::collect).collect())
    }

    fn start(&self) -> Outcome<String> {
        let table = self.view()?;
        Ok(table.lock().format(table.start()).to_string())
    }

    fn goals(&self) -> Outcome<Vec<String>> {
        let table = self.view()?;
        Ok(table.goals().map(|goal| table.lock().format(goal).to_string()).collect())
    }

    fn deadends<'py>(&self, py: Python<'py>, max_memory: Option<u64>) -> Outcome<Flat<'py, u64>> {
        Ok(self.run(py, max_memory, batch::deadends)?.into_pyarray(py))
    }

    fn turns_of_one(&self, code: &Bound<'_, PyAny>) -> Outcome<i64> {
        let table = self.view()?;
        Ok(table.turns(code_of(table, code)?).map_or(-1, i64::from))
    }

    fn turns_of_pair(&self, code: &Bound<'_, PyAny>, start: &Bound<'_, PyAny>) -> Outcome<i64> {
        let table = self.view()?;
        let turns = table.turns_between(code_of(table, start)?, code_of(table, code)?)?;
        Ok(turns.map_or(-1, i64::from))
    }

    fn turns<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        missing: Option<i32>,
        dead: i32,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, i32>> {
        let sentinels = Sentinels { missing, dead };
        self.array(py, codes, max_memory, |table, limits| {
            batch::turns(&table.limits(limits), codes, sentinels)
        })
    }

    fn turns_between<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        starts: &Column,
        missing: Option<i32>,
        dead: i32,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, i32>> {
        let sentinels = Sentinels { missing, dead };
        self.array(py, codes, max_memory, |table, limits| {
            batch::turns_between(&table.limits(limits), starts, codes, sentinels)
        })
    }

    fn indexes<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u64>> {
        self.array(py, codes, max_memory, |table, limits| {
            batch::indexes(table.lock(), codes, limits)
        })
    }

    fn codes_at<'py>(
        &self,
        py: Python<'py>,
        positions: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u64>> {
        self.array(py, positions, max_memory, |table, limits| {
            batch::codes_at(table.lock(), positions, limits)
        })
    }

    fn positions<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, i32>> {
        self.array(py, codes, max_memory, |table, limits| {
            batch::positions(table.lock(), codes, limits)
        })
    }

    fn format<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u32>> {
        self.array(py, codes, max_memory, |table, limits| {
            batch::format(table.lock(), codes, limits)
        })
    }

    fn play<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        moves: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u64>> {
        self.array(py, codes, max_memory, |table, limits| {
            batch::play(table.lock(), codes, moves, limits)
        })
    }

    fn best_move_mask<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, bool>> {
        self.array(py, codes, max_memory, |table, limits| {
            batch::best_move_mask(&table.limits(limits), codes)
        })
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<FlatRoutes<'py>> {
        let call = Call { py, is_long: true, max_memory };
        self.unchanged(|| call.routes(|limits| batch::routes(&self.0.limits(limits), codes)))
    }

    /// The verdict, the turns, the first mistake and the reason.
    fn grade(
        &self,
        py: Python<'_>,
        attempt: &Column,
        start: Option<&Bound<'_, PyAny>>,
        numbers: Numbers,
    ) -> Outcome<(String, u32, Option<u32>, Option<String>)> {
        let table = self.view()?;
        let start = match start {
            Some(start) => codes::one(table.lock(), start, numbers.meaning())
                .map_err(|why| invalid(format!("start: {why}")))?,
            None => table.start(),
        };
        let grade = self.unchanged(|| grades::grade(py, table, start, attempt))?;
        Ok((grade.verdict.to_string(), grade.turns, grade.mistake, grade.reason))
    }

    fn route(
        &self,
        py: Python<'_>,
        code: &Bound<'_, PyAny>,
        simplest: bool,
    ) -> Outcome<Option<Texts>> {
        let table = self.view()?;
        let code = code_of(table, code)?;
        let route = if simplest {
            self.run(py, None, |table| table.simplest_route(code))?
        } else if has_slow_lookups(table) {
            self.run(py, None, |table| table.route(code))?
        } else {
            table.route(code)?
        };
        Ok(route.map(|route| texts(table.lock(), &route)))
    }

    fn count_routes(&self, py: Python<'_>, code: &Bound<'_, PyAny>) -> Outcome<u128> {
        let code = code_of(self.view()?, code)?;
        self.run(py, None, |table| table.count_routes(code))
    }

    fn hint(
        &self,
        code: &Bound<'_, PyAny>,
        after: Option<&str>,
    ) -> Outcome<Option<(String, String)>> {
        let table = self.view()?;
        let lock = table.lock();
        let code = code_of(table, code)?;
        let hint = match after {
            Some(name) => {
                let last = lock.moves().find(|&play| lock.move_name(play).to_string() == name);
                let unknown = || invalid(format!("after: the lock has no move named {name:?}"));
                table.hint_after(code, last.ok_or_else(unknown)?)?
            }
            None => table.hint(code)?,
        };
        Ok(hint.map(|step| step_texts(lock, step)))
    }

    fn best_moves(&self, code: &Bound<'_, PyAny>) -> Outcome<Vec<(String, String)>> {
        let table = self.view()?;
        let best = table.best_moves(code_of(table, code)?)?;
        Ok(best.map(|step| step_texts(table.lock(), step)).collect())
    }

    fn pick(
        &self,
        py: Python<'_>,
        turns: (u32, u32),
        min_detour: u32,
        count: usize,
        seed: u64,
    ) -> Outcome<Vec<String>> {
        let pick = Pick::new(turns.0..=turns.1).min_detour(min_detour).count(count).seed(seed);
        let codes = self.run(py, None, |table| table.pick(&pick))?;
        let lock = self.lock()?;
        Ok(codes.into_iter().map(|code| lock.format(code).to_string()).collect())
    }

    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        max_memory: Option<u64>,
    ) -> Outcome<Bound<'py, PyArray1<i32>>> {
        Ok(self.run(py, max_memory, |table| table.to_vec())?.into_pyarray(py))
    }

    fn stats<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyDict>> {
        let stats = self.run(py, None, |table| table.stats())?;
        Ok(stats::columns(py, &[*self.0.view()], &[stats])?)
    }

    fn plot(&self, py: Python<'_>, route: Option<&Bound<'_, PyAny>>) -> Outcome<String> {
        let code = route.map(|code| code_of(self.view()?, code)).transpose()?;
        self.run(py, None, |table| {
            let route = match code {
                Some(code) => table.route(code)?,
                None => None,
            };
            table.plot(route.as_ref())
        })
    }
}
