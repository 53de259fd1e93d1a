//! One set's table.

use lockbase::{Code, Limits, Lock, Pick, Route, SharedTable, Step};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::codes;
use crate::runtime::{Outcome, QUICK_CODES, failure, limits, run};

#[pyclass(frozen, module = "lockbase._native")]
pub struct Table(pub SharedTable);

/// A route's codes and moves, as text.
pub type Texts = (Vec<String>, Vec<String>);

pub fn texts(lock: Lock<'_>, route: &Route) -> Texts {
    let moves = route.moves().iter().map(|&play| lock.move_name(play).to_string());
    (route.codes().iter().map(|&code| lock.format(code).to_string()).collect(), moves.collect())
}

/// A set's figures, by the names of the command line's JSON.
pub fn figures<'py>(
    py: Python<'py>,
    table: &lockbase::Table<'_>,
    stats: &lockbase::Stats,
) -> PyResult<Bound<'py, PyDict>> {
    let row = PyDict::new(py);
    let lock = table.lock();
    let audit = stats.audit.as_ref();
    row.set_item("name", table.name())?;
    row.set_item("class", table.class())?;
    row.set_item("deadends", table.deadend_count())?;
    row.set_item("reachable", stats.summary.reachable())?;
    row.set_item("max_turns", stats.summary.max_turns())?;
    row.set_item(
        "hardest",
        stats.summary.hardest.iter().map(|&code| lock.format(code).to_string()).collect::<Vec<_>>(),
    )?;
    row.set_item("par", table.par().map(|par| par.turns().map_or(-1, i64::from)))?;
    row.set_item("routes", audit.and_then(|audit| audit.routes))?;
    row.set_item("stuck", audit.map(|audit| audit.stuck))?;
    Ok(row)
}

impl Table {
    fn lock(&self) -> Lock<'_> {
        self.0.view().lock()
    }

    fn code(&self, value: &Bound<'_, PyAny>) -> Outcome<Code> {
        codes::one(self.lock(), value).map_err(|why| failure("Invalid", why, None))
    }

    fn step(&self, step: Step) -> (String, String) {
        (self.lock().move_name(step.play).to_string(), self.lock().format(step.to).to_string())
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
    fn describe(&self) -> (String, Vec<String>, String, Vec<String>, u64) {
        let about = self.0.view().describe();
        (about.name, about.labels, about.start, about.goals, self.lock().codes())
    }

    fn turns(&self, code: &Bound<'_, PyAny>) -> Outcome<i64> {
        Ok(self.0.view().turns(self.code(code)?).map_or(-1, i64::from))
    }

    fn parse_strings<'py>(
        &self,
        py: Python<'py>,
        points: PyReadonlyArray1<'py, u32>,
        width: usize,
    ) -> Outcome<Bound<'py, PyArray1<u64>>> {
        Ok(codes::from_strings(py, self.lock(), &points, width)?.into_pyarray(py))
    }

    fn parse_objects<'py>(&self, values: &Bound<'py, PyAny>) -> Outcome<Bound<'py, PyArray1<u64>>> {
        Ok(codes::from_objects(self.lock(), values)?.into_pyarray(values.py()))
    }

    fn fill_turns(
        &self,
        py: Python<'_>,
        codes: PyReadonlyArray1<'_, u64>,
        mut out: PyReadwriteArray1<'_, i32>,
    ) -> Outcome<()> {
        let codes = codes.as_slice().map_err(PyErr::from)?;
        let out = out.as_slice_mut().map_err(PyErr::from)?;
        for (codes, out) in codes.chunks(1 << 24).zip(out.chunks_mut(1 << 24)) {
            py.detach(|| self.0.view().signed_turns(codes::as_codes(codes), out))?;
            py.check_signals()?;
        }
        Ok(())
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
                let unknown = || {
                    failure("Invalid", format!("after: the lock has no move named {name:?}"), None)
                };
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
        Ok(figures(py, self.0.view(), &self.run(py, None, |table, limits| table.stats(limits))?)?)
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
