//! The border with C: statuses, error text, and checked use of the caller's pointers.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lockbase::ErrorKind;

/// The values of `lockbase_status`.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Status {
    Ok,
    Null,
    ShortBuffer,
    Invalid,
    Damaged,
    Unsupported,
    NotFound,
    Ambiguous,
    Limit,
    Io,
    Internal,
}

pub struct Failure(Status, String);

pub type Outcome<T = ()> = Result<T, Failure>;

impl Status {
    pub fn because(self, why: &str) -> Failure {
        Failure(self, why.to_owned())
    }
}

impl From<lockbase::Error> for Failure {
    fn from(error: lockbase::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Damaged => Status::Damaged,
            ErrorKind::Unsupported => Status::Unsupported,
            ErrorKind::NotFound => Status::NotFound,
            ErrorKind::Ambiguous => Status::Ambiguous,
            ErrorKind::Limit => Status::Limit,
            ErrorKind::Io => Status::Io,
            _ => Status::Invalid,
        };
        Self(status, error.to_string())
    }
}

thread_local!(static ERROR: RefCell<CString> = RefCell::default());

pub fn last_error() -> *const c_char {
    ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function, so that no error or panic crosses into C.
pub fn guard(body: impl FnOnce() -> Outcome) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body));
    match outcome.unwrap_or_else(|_| Err(Status::Internal.because("lockbase panicked"))) {
        Ok(()) => Status::Ok,
        Err(Failure(status, why)) => {
            // While a thread ends there is nowhere to keep the text, and the status must do.
            let _ = ERROR.try_with(|error| error.replace(CString::new(why).unwrap_or_default()));
            status
        }
    }
}

fn null() -> Failure {
    Status::Null.because("a pointer is null")
}

pub fn given<T>(pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(null)
}

/// # Safety
///
/// `text` is null or ends with a zero byte.
pub unsafe fn text<'a>(text: *const c_char) -> Outcome<&'a str> {
    let text = given((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }))?;
    text.to_str().map_err(|_| Status::Invalid.because("the text is not UTF-8"))
}

/// # Safety
///
/// `items` is null or points to `count` of them.
pub unsafe fn slice<'a, T>(items: *const T, count: usize) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ => given((!items.is_null()).then(|| unsafe { std::slice::from_raw_parts(items, count) })),
    }
}

/// Copies `items` into the caller's buffer.
///
/// # Safety
///
/// `buffer` is null or has room for `capacity` items.
unsafe fn fill<T: Copy>(buffer: *mut T, capacity: usize, items: &[T]) -> Outcome {
    if buffer.is_null() && capacity > 0 {
        return Err(null());
    }
    if items.len() > capacity {
        return Err(Status::ShortBuffer.because("the buffer is too short"));
    }
    if !items.is_empty() {
        unsafe { buffer.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    }
    Ok(())
}

/// Where an exported function puts one result. It may not have been written yet.
pub type Out<'a, T> = Option<&'a mut std::mem::MaybeUninit<T>>;

pub fn put<T>(out: Out<'_, T>, value: T) -> Outcome {
    given(out)?.write(value);
    Ok(())
}

/// # Safety
///
/// As for [`fill`].
pub unsafe fn put_text(
    text: impl Display,
    buffer: *mut c_char,
    capacity: usize,
    length: Out<'_, usize>,
) -> Outcome {
    let text = format!("{text}\0");
    if let Some(length) = length {
        length.write(text.len() - 1);
    }
    unsafe { fill(buffer.cast(), capacity, text.as_bytes()) }
}

/// # Safety
///
/// As for [`fill`].
pub unsafe fn put_list<T: Copy>(
    items: &[T],
    buffer: *mut T,
    capacity: usize,
    count: Out<'_, usize>,
) -> Outcome {
    put(count, items.len())?;
    unsafe { fill(buffer, capacity, items) }
}
