//! A file of sets.

use std::path::PathBuf;

use lockbase::input::{Format, Selector};
use lockbase::{Code, Limits, SetCache, SharedFile, TableFile};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::codes::bad_item;
use crate::runtime::{Notes, Outcome, invalid, limits, run};
use crate::table::{Table, figures};
use crate::{lists, spec};

#[pyclass(frozen, module = "lockbase._native")]
pub struct File(pub SharedFile);

#[pyfunction]
pub fn open_path(py: Python<'_>, path: PathBuf) -> Outcome<File> {
    // SAFETY: the package's manual says to replace a table file only by renaming.
    Ok(File(py.detach(|| unsafe { SharedFile::open(path, &Limits::new()) })?))
}

#[pyfunction]
pub fn open_bytes(data: &[u8]) -> Outcome<File> {
    Ok(File(SharedFile::new(TableFile::new(data.to_vec())?)?))
}

#[pymethods]
impl File {
    fn count(&self) -> usize {
        self.0.view().sets().len()
    }

    fn names(&self) -> Outcome<Vec<String>> {
        Ok(self
            .0
            .view()
            .sets()
            .map(|set| Ok(set?.name().to_owned()))
            .collect::<lockbase::Result<_>>()?)
    }

    fn number(&self, name: &str) -> Outcome<usize> {
        Ok(self.0.view().set_number(name)?)
    }

    /// `deadends` may be text, which is a list as it would be typed.
    fn select(
        &self,
        py: Python<'_>,
        name: Option<String>,
        deadends: Option<&Bound<'_, PyAny>>,
        start: Option<&Bound<'_, PyAny>>,
    ) -> Outcome<Table> {
        let notes = Notes::default();
        let mut selector = Selector::default().on_note(notes.handler());
        selector.name = name;
        selector.format = Format::List;
        match deadends {
            Some(text) if text.is_instance_of::<PyString>() => {
                selector.lists = vec![text.extract()?]
            }
            Some(codes) => selector.deadends = Some(lists::all("deadends", codes)?),
            None => {}
        }
        if let Some(start) = start {
            let code = spec::code(&spec::converted("plain", "start", start)?);
            selector.start = Some(
                code.ok_or_else(|| invalid(format!("start must be a code, and not {start:?}")))?,
            );
        }
        let table = py.detach(|| self.0.choose(&selector))?;
        notes.warn(py)?;
        Ok(Table(table))
    }

    /// The first set, if all share its lock.
    fn common(&self) -> Outcome<Table> {
        self.0.common_lock()?;
        Ok(Table(self.0.nth_set(0)?))
    }

    fn fill_turns(
        &self,
        py: Python<'_>,
        sets: PyReadonlyArray1<'_, u64>,
        codes: PyReadonlyArray1<'_, u64>,
        mut out: PyReadwriteArray1<'_, i32>,
    ) -> Outcome<()> {
        const PIECE: usize = 1 << 20;
        let sets = sets.as_slice().map_err(PyErr::from)?;
        let codes = codes.as_slice().map_err(PyErr::from)?;
        let mut cache = SetCache::new(&self.0);
        for (first, out) in
            (0..).step_by(PIECE).zip(out.as_slice_mut().map_err(PyErr::from)?.chunks_mut(PIECE))
        {
            let outside = py.detach(|| {
                for (at, out) in (first..).zip(out) {
                    let table = cache.nth_set(sets[at] as usize)?.view();
                    if codes[at] >= table.lock().codes() {
                        return Ok(Some((at, table.lock().codes())));
                    }
                    *out = table.turns(Code(codes[at])).map_or(-1, |turns| turns as i32);
                }
                Ok::<_, lockbase::Error>(None)
            });
            if let Some((at, count)) = outside? {
                return Err(bad_item(
                    at,
                    format_args!("{} is outside a lock of {count} codes", codes[at] as i64),
                ));
            }
            py.check_signals()?;
        }
        Ok(())
    }

    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        max_memory: Option<u64>,
    ) -> Outcome<Bound<'py, PyArray1<i32>>> {
        Ok(run(py, true, limits(max_memory), |limits| self.0.to_vec(limits))?.into_pyarray(py))
    }

    fn stats<'py>(&self, py: Python<'py>) -> Outcome<Vec<Bound<'py, PyDict>>> {
        let all = run(py, true, Limits::new(), |limits| {
            self.0.stats(limits).collect::<lockbase::Result<Vec<_>>>()
        })?;
        self.0.view().sets().zip(all).map(|(set, stats)| Ok(figures(py, &set?, &stats)?)).collect()
    }

    fn verify(&self, py: Python<'_>) -> Outcome<()> {
        run(py, true, Limits::new(), |limits| self.0.view().verify_within(limits))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| {
            lockbase::replace_file(path, |out| out.write_all(self.0.view().as_bytes()))
        })?)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.view().as_bytes())
    }
}
