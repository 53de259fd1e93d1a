//! One set's table.

use lockbase::batch::{self, Column as _, Marks};
use lockbase::{Code, Layout, Limits, Lock, Pick, SharedTable, Step, Wheel};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Call, Flat, FlatRoutes};
use crate::codes::{self, Texts, texts};
use crate::column::Column;
use crate::runtime::{Outcome, QUICK_CODES, QUICK_ROWS, invalid, limits, run};
use crate::{grades, stats};

#[pyclass(frozen, module = "lockbase._native")]
pub struct Table(pub SharedTable);

impl Table {
    fn lock(&self) -> Lock<'_> {
        self.0.view().lock()
    }

    fn code(&self, value: &Bound<'_, PyAny>) -> Outcome<Code> {
        codes::one(self.lock(), value).map_err(invalid)
    }

    fn step(&self, step: Step) -> (String, String) {
        (self.lock().move_name(step.play).to_string(), self.lock().format(step.to).to_string())
    }

    fn call<'py>(&self, py: Python<'py>, column: &Column, max_memory: Option<u64>) -> Call<'py> {
        // A compact table may compare many solutions for each lookup.
        let quick_rows =
            if self.0.view().layout() == Layout::Dense { 1 << 20 } else { QUICK_ROWS / 16 };
        Call { py, is_long: column.rows() > quick_rows, max_memory }
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        max_memory: Option<u64>,
        work: impl FnOnce(&lockbase::Table<'_>, &Limits) -> lockbase::Result<T> + Send,
    ) -> Outcome<T> {
        run(py, self.lock().codes() > QUICK_CODES, limits(max_memory), |limits| {
            work(self.0.view(), limits)
        })
    }
}

#[pymethods]
impl Table {
    fn name(&self) -> &str {
        self.0.view().name()
    }

    fn codes(&self) -> u64 {
        self.lock().codes()
    }

    fn wheels(&self) -> usize {
        self.lock().wheels().len()
    }

    fn moves(&self) -> usize {
        self.lock().moves().count()
    }

    fn labels(&self) -> Vec<&str> {
        self.lock().wheels().map(Wheel::labels).collect()
    }

    fn wrap(&self) -> Vec<bool> {
        self.lock().wheels().map(Wheel::wraps).collect()
    }

    fn move_names(&self) -> Vec<String> {
        self.lock().moves().map(|play| self.lock().move_name(play).to_string()).collect()
    }

    fn offsets(&self) -> Vec<Vec<i32>> {
        let lock = self.lock();
        lock.moves().filter_map(|play| lock.offsets(play)).map(Iterator::collect).collect()
    }

    fn start(&self) -> String {
        self.lock().format(self.0.view().start()).to_string()
    }

    fn goals(&self) -> Vec<String> {
        self.0.view().goals().map(|goal| self.lock().format(goal).to_string()).collect()
    }

    fn deadends<'py>(&self, py: Python<'py>, max_memory: Option<u64>) -> Outcome<Flat<'py, u64>> {
        let call = Call { py, is_long: self.codes() > QUICK_CODES, max_memory };
        call.array(|limits| batch::deadends(self.0.view(), limits))
    }

    fn turns_of_one(&self, code: &Bound<'_, PyAny>) -> Outcome<i64> {
        Ok(self.0.view().turns(self.code(code)?).map_or(-1, i64::from))
    }

    fn turns<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        missing: Option<i32>,
        dead: i32,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, i32>> {
        let marks = Marks { missing, dead };
        self.call(py, codes, max_memory)
            .array(|limits| batch::turns(self.0.view(), codes, marks, limits))
    }

    fn indexes<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u64>> {
        self.call(py, codes, max_memory).array(|limits| batch::indexes(self.lock(), codes, limits))
    }

    fn codes_at<'py>(
        &self,
        py: Python<'py>,
        positions: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u64>> {
        self.call(py, positions, max_memory)
            .array(|limits| batch::codes_at(self.lock(), positions, limits))
    }

    fn positions<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, i32>> {
        self.call(py, codes, max_memory)
            .array(|limits| batch::positions(self.lock(), codes, limits))
    }

    fn format<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u32>> {
        self.call(py, codes, max_memory).array(|limits| batch::format(self.lock(), codes, limits))
    }

    fn play<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        moves: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, u64>> {
        self.call(py, codes, max_memory)
            .array(|limits| batch::play(self.lock(), codes, moves, limits))
    }

    fn best_move_mask<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, bool>> {
        self.call(py, codes, max_memory)
            .array(|limits| batch::best_move_mask(self.0.view(), codes, limits))
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<FlatRoutes<'py>> {
        let call = Call { py, is_long: true, max_memory };
        call.routes(|limits| batch::routes(self.0.view(), codes, limits))
    }

    /// The verdict, the turns, the first mistake and the reason.
    fn grade(
        &self,
        py: Python<'_>,
        attempt: &Column,
        start: Option<&Bound<'_, PyAny>>,
    ) -> Outcome<(String, u32, Option<u32>, Option<String>)> {
        let table = self.0.view();
        let start = match start {
            Some(start) => {
                codes::one(self.lock(), start).map_err(|why| invalid(format!("start: {why}")))?
            }
            None => table.start(),
        };
        let grade = grades::grade(py, table, start, attempt)?;
        Ok((grade.verdict.to_string(), grade.turns, grade.mistake, grade.reason))
    }

    fn route(
        &self,
        py: Python<'_>,
        code: &Bound<'_, PyAny>,
        simplest: bool,
    ) -> Outcome<Option<Texts>> {
        let code = self.code(code)?;
        let route = if simplest {
            self.run(py, None, |table, limits| table.simplest_route(code, limits))?
        } else {
            self.0.view().route(code)?
        };
        Ok(route.map(|route| texts(self.lock(), &route)))
    }

    fn count_routes(&self, py: Python<'_>, code: &Bound<'_, PyAny>) -> Outcome<u128> {
        let code = self.code(code)?;
        self.run(py, None, |table, limits| table.count_routes(code, limits))
    }

    fn hint(
        &self,
        code: &Bound<'_, PyAny>,
        after: Option<&str>,
    ) -> Outcome<Option<(String, String)>> {
        let table = self.0.view();
        let lock = self.lock();
        let code = self.code(code)?;
        let hint = match after {
            Some(name) => {
                let last = lock.moves().find(|&play| lock.move_name(play).to_string() == name);
                let unknown = || invalid(format!("after: the lock has no move named {name:?}"));
                table.hint_after(code, last.ok_or_else(unknown)?)?
            }
            None => table.hint(code)?,
        };
        Ok(hint.map(|step| self.step(step)))
    }

    fn best_moves(&self, code: &Bound<'_, PyAny>) -> Outcome<Vec<(String, String)>> {
        Ok(self.0.view().best_moves(self.code(code)?)?.map(|step| self.step(step)).collect())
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
        let codes = self.run(py, None, |table, limits| table.pick_within(&pick, limits))?;
        Ok(codes.into_iter().map(|code| self.lock().format(code).to_string()).collect())
    }

    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        max_memory: Option<u64>,
    ) -> Outcome<Bound<'py, PyArray1<i32>>> {
        Ok(self.run(py, max_memory, |table, limits| table.to_vec(limits))?.into_pyarray(py))
    }

    fn stats<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyDict>> {
        let stats = self.run(py, None, |table, limits| table.stats(limits))?;
        Ok(stats::columns(py, &[*self.0.view()], &[stats])?)
    }

    fn plot(&self, py: Python<'_>, route: Option<&Bound<'_, PyAny>>) -> Outcome<String> {
        let code = route.map(|code| self.code(code)).transpose()?;
        self.run(py, None, |table, limits| {
            let route = match code {
                Some(code) => table.route(code)?,
                None => None,
            };
            table.plot_within(route.as_ref(), limits)
        })
    }
}
