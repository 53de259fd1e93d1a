//! Wraps the caller's pointers in types that check for null and are then safe to use.
//!
//! Output pointers are never held as `&mut`, so it is safe for two of them to overlap.

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use crate::boundary::{Failure, Outcome, Status};

pub fn null() -> Failure {
    Status::Null.because("a pointer is null")
}

pub fn given<T>(pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(null)
}

/// Where an exported function puts one result. It may not have been written yet.
pub type Out<'a, T> = Option<&'a Cell<MaybeUninit<T>>>;

pub fn put<T>(out: Out<'_, T>, value: T) -> Outcome {
    given(out)?.set(MaybeUninit::new(value));
    Ok(())
}

/// A `const char *` argument. Rust has no way to make one, so each comes from C.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text<'a>(*const c_char, PhantomData<&'a CStr>);

impl<'a> Text<'a> {
    pub fn read(self) -> Outcome<&'a str> {
        if self.0.is_null() {
            return Err(null());
        }
        // SAFETY: it is not null, and the header says that text ends with a zero byte.
        let text = unsafe { CStr::from_ptr(self.0) };
        text.to_str().map_err(|_| Status::Invalid.because("the text is not UTF-8"))
    }

    /// Like `read`, but returns `default` for a null pointer.
    pub fn read_or(self, default: &'a str) -> Outcome<&'a str> {
        if self.0.is_null() { Ok(default) } else { self.read() }
    }
}

/// The caller's room for a list or a text.
pub struct Buffer<T> {
    items: *mut T,
    capacity: usize,
}

impl<T: Copy> Buffer<T> {
    /// # Safety
    ///
    /// `items` is null, or has room for `capacity` items for as long as the buffer lives.
    pub unsafe fn new(items: *mut T, capacity: usize) -> Self {
        Self { items, capacity }
    }

    /// `count` gets the length of the list even if that does not fit.
    pub fn put_list(&self, list: &[T], count: Out<'_, usize>) -> Outcome {
        put(count, list.len())?;
        self.fill(list)
    }

    pub fn check_room(&self, length: usize) -> Outcome {
        if self.items.is_null() && self.capacity > 0 {
            return Err(null());
        }
        if length > self.capacity {
            return Err(Status::ShortBuffer.because("the buffer is too short"));
        }
        Ok(())
    }

    fn fill(&self, list: &[T]) -> Outcome {
        self.check_room(list.len())?;
        if !list.is_empty() {
            // SAFETY: the buffer is not null and has room, and the list is the library's own
            // memory.
            unsafe { self.items.copy_from_nonoverlapping(list.as_ptr(), list.len()) };
        }
        Ok(())
    }
}

impl Buffer<u8> {
    /// `length`, which may be null, gets the length of the text even if that does not fit.
    pub fn put_text(&self, text: impl Display, length: Out<'_, usize>) -> Outcome {
        let text = format!("{text}\0");
        if length.is_some() {
            put(length, text.len() - 1)?;
        }
        self.fill(text.as_bytes())
    }
}
