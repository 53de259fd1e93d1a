//! Imports and exports columns through Arrow's PyCapsule interface.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::types::{
    Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{Array, ArrayReader, ArrayRef, make_array};
use arrow_data::ArrayData;
use arrow_schema::{ArrowError, DataType, Field};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::chunk::{Chunk, Values};
use super::ndarray;
use crate::runtime::{Failure, Outcome, invalid};

type Capsule<'py> = Bound<'py, PyCapsule>;

/// The chunks of an array or a stream. `None` unless they hold integers or text.
pub fn chunks(name: &str, source: &Bound<'_, PyAny>) -> Outcome<Option<Vec<Chunk>>> {
    let arrays = if source.hasattr("__arrow_c_array__")? {
        let capsules: (Capsule<'_>, Capsule<'_>) =
            source.call_method0("__arrow_c_array__")?.extract()?;
        let schema = capsules.0.pointer_checked(Some(c"arrow_schema"))?;
        let array = capsules.1.pointer_checked(Some(c"arrow_array"))?;
        // SAFETY: by the interface, capsules with these names hold these two structures, which
        // agree. The array is moved out, and the schema is only borrowed while its capsule lives.
        unsafe {
            import_array(schema.cast().as_ref(), FFI_ArrowArray::from_raw(array.cast().as_ptr()))
        }
    } else {
        let capsule: Capsule<'_> =
            source.call_method0("__arrow_c_stream__")?.extract().map_err(PyErr::from)?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: by the interface, a capsule with this name holds a stream, which is moved out.
        unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) }.and_then(import_stream)
    };
    let arrays = arrays.map_err(|error| {
        invalid(format!("{name} cannot be read; cast it to strings or 64-bit integers ({error})"))
    })?;
    Ok(arrays.map(|arrays| arrays.iter().map(|array| chunk(array)).collect()))
}

/// # Safety
///
/// The array must be as the schema describes it.
unsafe fn import_array(
    schema: &FFI_ArrowSchema,
    array: FFI_ArrowArray,
) -> Result<Option<Vec<ArrayRef>>, ArrowError> {
    if !is_readable(&DataType::try_from(schema)?) {
        return Ok(None);
    }
    // SAFETY: the caller promises it.
    Ok(Some(vec![make_array(unsafe { from_ffi(array, schema) }?)]))
}

fn import_stream(stream: ArrayStreamReader) -> Result<Option<Vec<ArrayRef>>, ArrowError> {
    if !is_readable(stream.field().data_type()) {
        return Ok(None);
    }
    stream.collect::<Result<_, _>>().map(Some)
}

fn is_readable(kind: &DataType) -> bool {
    let is_plain = |kind: &DataType| kind.is_integer() || kind.is_string();
    match kind {
        DataType::Dictionary(_, words) => is_plain(words),
        kind => is_plain(kind),
    }
}

/// The array is of a type that [`is_readable`].
fn chunk(array: &dyn Array) -> Chunk {
    let values = match array.data_type() {
        DataType::Int8 => Values::I8(array.as_primitive::<Int8Type>().values().clone()),
        DataType::Int16 => Values::I16(array.as_primitive::<Int16Type>().values().clone()),
        DataType::Int32 => Values::I32(array.as_primitive::<Int32Type>().values().clone()),
        DataType::Int64 => Values::I64(array.as_primitive::<Int64Type>().values().clone()),
        DataType::UInt8 => Values::U8(array.as_primitive::<UInt8Type>().values().clone()),
        DataType::UInt16 => Values::U16(array.as_primitive::<UInt16Type>().values().clone()),
        DataType::UInt32 => Values::U32(array.as_primitive::<UInt32Type>().values().clone()),
        DataType::UInt64 => Values::U64(array.as_primitive::<UInt64Type>().values().clone()),
        DataType::Utf8 => Values::Strings(array.as_string().clone()),
        DataType::LargeUtf8 => Values::LargeStrings(array.as_string().clone()),
        DataType::Utf8View => Values::StringViews(array.as_string_view().clone()),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let mut keys = chunk(dictionary.keys());
            keys.dictionary = Some(Box::new(chunk(dictionary.values())));
            return keys;
        }
        other => unreachable!("{other} is not readable"),
    };
    let mut chunk = Chunk::new(array.len(), values);
    chunk.nulls = array.nulls().filter(|nulls| nulls.null_count() > 0).cloned();
    chunk
}

/// The schema and the array of a column of lists, over the memory of two arrays of 64-bit integers.
#[pyfunction]
pub fn list_capsules<'py>(
    offsets: &super::Array<'py>,
    items: &super::Array<'py>,
) -> Outcome<(Capsule<'py>, Capsule<'py>)> {
    let py = offsets.py();
    let broken =
        |error| -> Failure { invalid(format!("the routes are not a list column: {error}")) };
    let kind = if items.dtype().kind() == b'u' { DataType::UInt64 } else { DataType::Int64 };
    let list = DataType::LargeList(Arc::new(Field::new_list_field(kind.clone(), true)));
    let items = ArrayData::builder(kind).len(items.shape()[0]).add_buffer(ndarray::buffer(items)?);
    let lists = ArrayData::builder(list.clone())
        .len(offsets.shape()[0].saturating_sub(1))
        .add_buffer(ndarray::buffer(offsets)?)
        .add_child_data(items.build().map_err(broken)?)
        .build()
        .map_err(broken)?;
    let schema = FFI_ArrowSchema::try_from(Field::new("", list, true)).map_err(broken)?;
    Ok((
        PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
        PyCapsule::new_with_value(py, FFI_ArrowArray::new(&lists), c"arrow_array")?,
    ))
}
