//! The native side of `Pack`, which is a table file.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

use lockbase::input::{Format, Selector};
use lockbase::internal::Output;
use lockbase::internal::batch::{self, ArrayColumn as _, Sentinels};
use lockbase::internal::has_slow_lookups;
use lockbase::{Limits, SharedFile, TableFile};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::arrays::{Call, Flat, FlatRoutes};
use crate::codes::Numbers;
use crate::column::Column;
use crate::runtime::{Notes, Outcome, QUICK_ROWS, between_checks, invalid, limits, run};
use crate::table::Table;
use crate::{lists, spec, stats};

#[pyclass(frozen, module = "lockbase._native")]
pub struct File {
    file: SharedFile,
    /// Whether any table has slow lookups, once that is known.
    is_slow: OnceLock<bool>,
}

impl From<SharedFile> for File {
    fn from(file: SharedFile) -> Self {
        Self { file, is_slow: OnceLock::new() }
    }
}

/// Checking a table of this size takes too little time for Ctrl-C to matter.
const QUICK_BYTES: usize = 256 << 20;

#[pyfunction]
pub fn open_path(py: Python<'_>, path: PathBuf, check: bool) -> Outcome<File> {
    let open = if check { SharedFile::open } else { SharedFile::open_unchecked };
    // SAFETY: the package's manual says to replace a table file only by renaming, and every call
    // checks that the file has not changed.
    Ok(py.detach(|| unsafe { open(path, &Limits::new()) })?.into())
}

#[pyfunction]
pub fn open_bytes(data: &[u8], check: bool) -> Outcome<File> {
    let file = TableFile::new_unchecked(data.to_vec())?;
    Ok(File::from(if check { SharedFile::new(file)? } else { SharedFile::new_unchecked(file) }))
}

impl File {
    /// The file's directory, unless the file is mapped and has changed.
    fn directory(&self) -> Outcome<TableFile<&[u8]>> {
        self.file.check_unchanged()?;
        Ok(self.file.view_unchecked())
    }

    fn unchanged<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        between_checks(|| self.file.check_unchanged(), work)
    }

    /// Whether choosing a table may take a long check.
    fn is_large(&self) -> bool {
        self.file.as_bytes().len() / self.file.classes().len() > QUICK_BYTES
    }

    fn is_slow(&self) -> Outcome<bool> {
        if let Some(&is_slow) = self.is_slow.get() {
            return Ok(is_slow);
        }
        // A table that cannot be read is refused by the call that asks for it.
        let is_slow = self.directory()?.classes().flatten().any(|class| has_slow_lookups(&class));
        Ok(*self.is_slow.get_or_init(|| is_slow))
    }

    /// The file, working within these limits.
    fn within(&self, limits: &Limits) -> SharedFile {
        self.file.clone().limits(limits.clone())
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        is_long: bool,
        max_memory: Option<u64>,
        work: impl FnOnce(&SharedFile) -> lockbase::Result<T> + Send,
    ) -> Outcome<T> {
        let work = |limits: &Limits| work(&self.within(limits));
        self.unchanged(|| run(py, is_long, limits(max_memory), work))
    }
}

#[pymethods]
impl File {
    fn count(&self) -> usize {
        self.file.sets().len()
    }

    fn names(&self) -> Outcome<Vec<String>> {
        let file = self.directory()?;
        (0..self.count()).map(|number| Ok(file.set_name(number)?.to_owned())).collect()
    }

    /// `deadends` may be text, which is a list as it would be typed.
    fn select(
        &self,
        py: Python<'_>,
        name: Option<String>,
        deadends: Option<&Bound<'_, PyAny>>,
        start: Option<&Bound<'_, PyAny>>,
        numbers: Numbers,
    ) -> Outcome<Table> {
        let notes = Notes::default();
        let mut selector = Selector::default().on_note(notes.handler());
        selector.name = name;
        selector.format = Format::List;
        match deadends {
            Some(text) if text.is_instance_of::<PyString>() => {
                selector.lists = vec![text.extract()?]
            }
            Some(codes) => {
                selector.deadends = Some(lists::all("deadends", codes, numbers.meaning())?)
            }
            None => {}
        }
        if let Some(start) = start {
            let code = spec::code(&spec::converted("plain", "start", start)?, numbers.meaning());
            selector.start = Some(
                code.ok_or_else(|| invalid(format!("start must be a code, and not {start:?}")))?,
            );
        }
        let table = self.run(py, self.is_large(), None, |file| file.choose(&selector))?;
        notes.warn(py)?;
        Ok(Table(table))
    }

    fn fingerprint(&self, py: Python<'_>) -> Outcome<u64> {
        let file = self.directory()?;
        Ok(py.detach(|| lockbase::internal::fingerprint(&file)))
    }

    /// How many codes the largest lock has.
    fn most_codes(&self) -> Outcome<u64> {
        let mut most = 0;
        for setup in self.directory()?.setups() {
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
        let is_long = codes.rows() > QUICK_ROWS || self.is_large() || self.is_slow()?;
        let call = Call { py, is_long, max_memory };
        let sentinels = Sentinels { missing, dead };
        let work =
            |limits: &Limits| batch::turns_in_sets(&self.within(limits), sets, codes, sentinels);
        self.unchanged(|| call.array(work))
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        sets: &Column,
        codes: &Column,
        max_memory: Option<u64>,
    ) -> Outcome<FlatRoutes<'py>> {
        let call = Call { py, is_long: true, max_memory };
        let work = |limits: &Limits| batch::routes_in_sets(&self.within(limits), sets, codes);
        self.unchanged(|| call.routes(work))
    }

    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        max_memory: Option<u64>,
    ) -> Outcome<Bound<'py, PyArray1<i32>>> {
        Ok(self.run(py, true, max_memory, SharedFile::to_vec)?.into_pyarray(py))
    }

    fn stats<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyDict>> {
        let all: Vec<_> = self.run(py, true, None, |file| file.stats().collect())?;
        let tables = py.detach(|| self.file.sets().collect::<lockbase::Result<Vec<_>>>())?;
        Ok(stats::columns(py, &tables, &all)?)
    }

    fn verify(&self, py: Python<'_>) -> Outcome<()> {
        self.run(py, true, None, |file| file.verify())
    }

    fn save(&self, py: Python<'_>, path: PathBuf, force: bool, check: bool) -> Outcome<()> {
        if !force {
            Output::Table.check_replaces(&path)?;
        }
        let file = self.directory()?;
        let write = |out: &mut dyn io::Write| {
            if check {
                TableFile::new(file.as_bytes()).map_err(io::Error::other)?;
            }
            out.write_all(file.as_bytes())?;
            self.file.check_unchanged().map_err(io::Error::other)
        };
        Ok(py.detach(|| lockbase::replace_file(path, write))?)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyBytes>> {
        self.unchanged(|| Ok(PyBytes::new(py, self.file.as_bytes())))
    }
}
