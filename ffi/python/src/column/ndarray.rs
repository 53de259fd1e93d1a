//! Borrows a flat numpy array's memory as a buffer that keeps the array alive.

use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::sync::Arc;

use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};

use super::Array;
use super::chunk::Values;
use crate::runtime::{Outcome, invalid};

pub fn buffer(array: &Array<'_>) -> Outcome<Buffer> {
    let kind = array.dtype();
    if !array.is_c_contiguous() || !array.is_aligned() || kind.is_native_byteorder() == Some(false)
    {
        return Err(invalid("the array is not flat, aligned and in native order".into()));
    }
    let bytes = PyUntypedArrayMethods::len(array) * kind.itemsize();
    if bytes == 0 {
        return Ok(Buffer::default());
    }
    // SAFETY: the pointer is that of a live array object.
    let data = unsafe { (*array.as_array_ptr()).fields.data };
    let data = NonNull::new(data.cast()).expect("an array that is not empty has memory");
    let owner = Arc::new(AssertUnwindSafe(array.clone().unbind()));
    // SAFETY: a contiguous array has that many bytes, which stay for as long as it is referred to.
    Ok(unsafe { Buffer::from_custom_allocation(data, bytes, owner) })
}

pub fn values(array: &Array<'_>) -> Outcome<Values> {
    let kind = array.dtype();
    let buffer = buffer(array)?;
    Ok(match (kind.kind(), kind.itemsize()) {
        (b'i', 1) => Values::I8(buffer.into()),
        (b'i', 2) => Values::I16(buffer.into()),
        (b'i', 4) => Values::I32(buffer.into()),
        (b'i', 8) => Values::I64(buffer.into()),
        (b'u', 1) => Values::U8(buffer.into()),
        (b'u', 2) => Values::U16(buffer.into()),
        (b'u', 4) => Values::U32(buffer.into()),
        (b'u', 8) => Values::U64(buffer.into()),
        (b'S', width) => Values::Bytes { bytes: buffer.into(), width },
        (b'U', bytes) => Values::Unicode { points: buffer.into(), width: bytes / size_of::<u32>() },
        _ => return Err(invalid(format!("an array of type {kind} holds no codes"))),
    })
}

/// From an array of bools that is true for each null.
pub fn nulls(mask: &Array<'_>) -> Outcome<NullBuffer> {
    let is_null = buffer(mask)?;
    Ok(BooleanBuffer::collect_bool(is_null.len(), |row| is_null[row] == 0).into())
}
