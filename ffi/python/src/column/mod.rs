//! Presents Python arrays as the library's columns, which are read in place without the GIL.
//!
//! | from | read as |
//! |---|---|
//! | Arrow | its own chunks, in `arrow` |
//! | numpy | one chunk over the array's memory, in `ndarray` |
//! | Python's objects | one chunk of copies, in `objects` |

mod arrow;
mod chunk;
mod ndarray;
mod objects;

use std::sync::Arc;

use lockbase::internal::Integers;
use lockbase::internal::batch::{self, ArrayColumn as _, Cell};
use numpy::{IntoPyArray, PyUntypedArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

pub use arrow::list_capsules;

use crate::codes::Numbers;
use crate::runtime::Outcome;
use chunk::{Chunk, Values};

type Array<'py> = Bound<'py, PyUntypedArray>;

#[pyclass(frozen, module = "lockbase._native")]
#[derive(Clone)]
pub struct Column {
    /// Each with the number of its first cell. Empty chunks are left out.
    chunks: Arc<[(usize, Chunk)]>,
    /// How the rows of a broadcast array come to these cells, with the last axis last.
    axes: Vec<Axis>,
    integers: Integers,
}

#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    /// How many cells on each step along it leads. On the last axis it is 0 or 1.
    stride: usize,
}

impl Column {
    fn new(chunks: impl IntoIterator<Item = Chunk>) -> Self {
        let mut placed = Vec::new();
        let mut length = 0;
        for chunk in chunks.into_iter().filter(|chunk| chunk.rows > 0) {
            let first = length;
            length += chunk.rows;
            placed.push((first, chunk));
        }
        Self {
            chunks: placed.into(),
            axes: vec![Axis { length, stride: 1 }],
            integers: Integers::Indexes,
        }
    }

    /// The chunk that has a cell, and the cell's place in it.
    fn chunk_with(&self, cell: usize) -> (&Chunk, usize) {
        let (first, chunk) =
            &self.chunks[self.chunks.partition_point(|(first, _)| *first <= cell) - 1];
        (chunk, cell - first)
    }

    /// The cell that a row shows.
    fn cell_of(&self, mut row: usize) -> usize {
        let mut cell = 0;
        for axis in self.axes.iter().rev() {
            cell += row % axis.length * axis.stride;
            row /= axis.length;
        }
        cell
    }
}

impl batch::ArrayColumn for Column {
    fn integers(&self) -> Integers {
        self.integers
    }

    fn in_place(&self, first: usize, rows: usize) -> Option<&[u64]> {
        let [Axis { stride: 1, .. }] = self.axes[..] else { return None };
        let (chunk, at) = self.chunk_with(first);
        chunk.wide_integers()?.get(at..at + rows)
    }

    fn rows(&self) -> usize {
        self.axes.iter().map(|axis| axis.length).product()
    }

    fn read(&self, mut row: usize, mut out: &mut [u64], mut meaning: impl FnMut(Cell<'_>) -> u64) {
        let last = *self.axes.last().expect("a column has an axis");
        // Each round takes rows that lie in one chunk, along the last axis.
        while !out.is_empty() {
            let (chunk, at) = self.chunk_with(self.cell_of(row));
            let mut count = out.len().min(last.length - row % last.length);
            if last.stride == 0 {
                chunk.read(at, &mut out[..1], &mut meaning);
                let number = out[0];
                out[..count].fill(number);
            } else {
                count = count.min(chunk.rows - at);
                chunk.read(at, &mut out[..count], &mut meaning);
            }
            out = &mut out[count..];
            row += count;
        }
    }
}

#[pymethods]
impl Column {
    /// A flat, aligned numpy array of integers or strings. With a `dictionary` of one chunk, its
    /// integers are places in that.
    #[staticmethod]
    fn of_numpy(
        array: &Array<'_>,
        nulls: Option<&Array<'_>>,
        dictionary: Option<&Self>,
    ) -> Outcome<Self> {
        let mut chunk = Chunk::new(array.len()?, ndarray::values(array)?);
        chunk.nulls = nulls.map(ndarray::nulls).transpose()?;
        if let Some((_, words)) = dictionary.and_then(|column| column.chunks.first()) {
            chunk.dictionary = Some(Box::new(words.clone()));
        }
        Ok(Self::new([chunk]))
    }

    /// Any iterable. `null` stands for no value, as `None` and NaN do.
    #[staticmethod]
    fn of_objects(name: &str, items: &Bound<'_, PyAny>, null: &Bound<'_, PyAny>) -> Outcome<Self> {
        let objects = objects::Objects::new(name, items, null)?;
        Ok(Self::new([Chunk::new(objects.count(), Values::Objects(Arc::new(objects)))]))
    }

    /// What has Arrow's PyCapsule interface. `None` unless it holds integers or text.
    #[staticmethod]
    fn of_arrow(name: &str, source: &Bound<'_, PyAny>) -> Outcome<Option<Self>> {
        Ok(arrow::chunks(name, source)?.map(Self::new))
    }

    fn __len__(&self) -> usize {
        self.rows()
    }

    /// Whether its first cell that is not null is text.
    fn has_text(&self) -> bool {
        let mut is_text = None;
        let mut row = 0;
        while is_text.is_none() && row < self.rows() {
            self.read(row, &mut [0], |cell| {
                is_text = (cell != Cell::Null).then_some(matches!(cell, Cell::Text(_)));
                0
            });
            row += 1;
        }
        is_text == Some(true)
    }

    /// Returns these cells repeated as rows of a larger array, given each axis's length and stride.
    fn broadcast(&self, axes: Vec<(usize, usize)>) -> Self {
        let axes = axes.into_iter().map(|(length, stride)| Axis { length, stride }).collect();
        Self { axes, ..self.clone() }
    }

    /// Returns these cells with another meaning for their integers.
    fn with_numbers(&self, numbers: Numbers) -> Self {
        Self { integers: numbers.meaning(), ..self.clone() }
    }

    /// The first row whose cell is an integer with a byte other than 0 in `marked`, and that integer.
    fn first_marked(&self, py: Python<'_>, marked: &[u8]) -> Option<(usize, u64)> {
        const BLOCK: usize = 1 << 10;
        const UNMARKED: u64 = u64::MAX;
        let is_marked = |number| usize::try_from(number).is_ok_and(|at| marked.get(at) > Some(&0));
        py.detach(|| {
            let mut block = [0; BLOCK];
            for first in (0..self.rows()).step_by(BLOCK) {
                let block = &mut block[..BLOCK.min(self.rows() - first)];
                self.read(first, block, |cell| match cell {
                    Cell::Integer(number) if is_marked(number) => number as u64,
                    _ => UNMARKED,
                });
                if let Some(at) = block.iter().position(|&number| number != UNMARKED) {
                    return Some((first + at, block[at]));
                }
            }
            None
        })
    }

    /// Up to `count` cells: as an array if all are integers from 0, and otherwise as a list.
    fn piece(&self, py: Python<'_>, first: usize, count: usize) -> PyResult<Py<PyAny>> {
        let mut indexes = vec![0; count.min(self.rows() - first)];
        let mut are_indexes = !self.has_text();
        if are_indexes {
            self.read(first, &mut indexes, |cell| match cell {
                Cell::Integer(number @ 0..) => number as u64,
                _ => {
                    are_indexes = false;
                    0
                }
            });
        }
        if are_indexes {
            return indexes.into_pyarray(py).into_py_any(py);
        }
        let mut items = Vec::new();
        self.read(first, &mut indexes, |cell| {
            items.push(match cell {
                Cell::Null => Ok(py.None()),
                Cell::Integer(number) => number.into_py_any(py),
                Cell::Text(text) => String::from_utf8_lossy(text).into_py_any(py),
            });
            0
        });
        PyList::new(py, items.into_iter().collect::<PyResult<Vec<_>>>()?)?.into_py_any(py)
    }
}
