//! Runs the library's batch functions on columns, and passes the results to numpy without copying.

use lockbase::{Code, Limits, Routes};
use numpy::ndarray::ArrayView1;
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::runtime::{self, Outcome, bad_item, worded};

pub type Flat<'py, T> = Bound<'py, PyArray1<T>>;
/// The offsets and the codes of routes.
pub type FlatRoutes<'py> = (Flat<'py, usize>, Flat<'py, u64>);

/// A call on columns.
pub struct Call<'py> {
    pub py: Python<'py>,
    /// Whether Ctrl-C could matter.
    pub is_long: bool,
    pub max_memory: Option<u64>,
}

/// Owns the memory of the two arrays of routes.
#[pyclass(frozen, module = "lockbase._native")]
pub struct HeldRoutes(Routes);

impl<'py> Call<'py> {
    pub fn array<T: Element>(
        self,
        work: impl FnOnce(&Limits) -> lockbase::Result<Vec<T>> + Send,
    ) -> Outcome<Flat<'py, T>> {
        Ok(self.run(work)?.into_pyarray(self.py))
    }

    pub fn routes(
        self,
        work: impl FnOnce(&Limits) -> lockbase::Result<Routes> + Send,
    ) -> Outcome<FlatRoutes<'py>> {
        let held = Bound::new(self.py, HeldRoutes(self.run(work)?))?;
        let routes = &held.get().0;
        let offsets = ArrayView1::from(routes.offsets());
        let codes = ArrayView1::from(as_indexes(routes.codes()));
        // SAFETY: each array keeps `held` alive, and that is frozen, so the memory never moves.
        unsafe {
            let offsets = PyArray1::borrow_from_array(&offsets, held.clone().into_any());
            Ok((offsets, PyArray1::borrow_from_array(&codes, held.clone().into_any())))
        }
    }

    fn run<T: Send>(&self, work: impl FnOnce(&Limits) -> lockbase::Result<T> + Send) -> Outcome<T> {
        let limits = runtime::limits(self.max_memory);
        let outcome = runtime::run(self.py, self.is_long, limits, |limits| Ok(work(limits)))?;
        outcome.map_err(|error| {
            let Some((name, line)) = error.location().and_then(|at| Some((&at.name, at.line?)))
            else {
                return error.into();
            };
            bad_item(&format!("{:?}", error.kind()), name, line as usize - 1, worded(&error))
        })
    }
}

fn as_indexes(codes: &[Code]) -> &[u64] {
    // SAFETY: a `Code` is a transparent `u64`.
    unsafe { std::slice::from_raw_parts(codes.as_ptr().cast(), codes.len()) }
}
