//! A file of sets.

use std::path::PathBuf;

use lockbase::batch::{self, Column as _, Marks};
use lockbase::input::{Format, Selector};
use lockbase::{Limits, SharedFile, TableFile};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::arrays::{Call, Flat, FlatRoutes};
use crate::column::Column;
use crate::runtime::{Notes, Outcome, QUICK_ROWS, invalid, limits, run};
use crate::table::Table;
use crate::{lists, spec, stats};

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

    fn fingerprint(&self, py: Python<'_>) -> u64 {
        py.detach(|| self.0.view().fingerprint())
    }

    /// How many codes the largest lock has.
    fn most_codes(&self) -> Outcome<u64> {
        let mut most = 0;
        for setup in self.0.view().setups() {
            most = setup?.lock().codes().max(most);
        }
        Ok(most)
    }

    fn turns<'py>(
        &self,
        py: Python<'py>,
        sets: &Column,
        codes: &Column,
        missing: Option<i32>,
        dead: i32,
        max_memory: Option<u64>,
    ) -> Outcome<Flat<'py, i32>> {
        let call = Call { py, is_long: codes.rows() > QUICK_ROWS, max_memory };
        call.array(|limits| {
            batch::turns_in_sets(&self.0, sets, codes, Marks { missing, dead }, limits)
        })
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        sets: &Column,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<FlatRoutes<'py>> {
        let call = Call { py, is_long: true, max_memory };
        call.routes(|limits| batch::routes_in_sets(&self.0, sets, codes, limits))
    }

    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        max_memory: Option<u64>,
    ) -> Outcome<Bound<'py, PyArray1<i32>>> {
        Ok(run(py, true, limits(max_memory), |limits| self.0.to_vec(limits))?.into_pyarray(py))
    }

    fn stats<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyDict>> {
        let file = self.0.view();
        let (tables, all) = run(py, true, Limits::new(), |limits| {
            let tables = file.sets().collect::<lockbase::Result<Vec<_>>>()?;
            Ok((tables, self.0.stats(limits).collect::<lockbase::Result<Vec<_>>>()?))
        })?;
        Ok(stats::columns(py, &tables, &all)?)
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
