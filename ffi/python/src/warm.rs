//! Sets up, at import, all that pyo3 and rust-numpy would set up on first use.
//!
//! They lock a cell and then wait for the GIL. If another thread forks at that moment, the child has
//! a cell that stays locked for ever. So this crate uses no `PyOnceLock` and no `intern!`,
//! and whatever it asks of those two crates is first asked here.

use lockbase::{Generator, Puzzle};
use numpy::{IntoPyArray, PyArrayDescrMethods, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::panic::PanicException;
use pyo3::prelude::*;
use pyo3::types::PySequence;

use crate::arrays::HeldRoutes;
use crate::runtime::Failure;

pub fn up(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    let array = vec![0u64].into_pyarray(py);
    array.try_readonly()?;
    array.dtype().itemsize();
    array.call_method0("any")?.extract::<bool>()?;

    py.get_type::<HeldRoutes>();
    py.get_type::<PanicException>();
    let kind = py.get_type::<PySequence>();
    kind.module()?;
    kind.name()?;
    kind.qualname()?;
    // The error for an argument of the wrong type has a cell too.
    module.call_method1("is_about_target", (0,)).expect_err("a key's name is text");

    // The first table finds out what the processor can do, behind a lock of the same kind.
    let puzzle = Puzzle::classic().deadends(["0001"]).map_err(Failure::from)?;
    Generator::new().build([puzzle]).map_err(Failure::from)?;
    Ok(())
}
