//! Converts errors and panics to C statuses and error messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use lockbase::{Advice, ErrorKind};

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

#[derive(Clone)]
pub struct Failure(Status, String);

pub type Outcome<T = ()> = Result<T, Failure>;

impl Status {
    pub fn because(self, why: impl Into<String>) -> Failure {
        Failure(self, why.into())
    }
}

impl Failure {
    /// Says which set it is about.
    pub fn of_set(self, name: &str) -> Self {
        Self(self.0, format!("{name}: {}", self.1))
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
        Self(status, worded(&error))
    }
}

/// An error's text, with its advice in the names of the options.
fn worded(error: &lockbase::Error) -> String {
    // A build with no generator takes no options.
    if !cfg!(feature = "generate") {
        return error.to_string();
    }
    let mut text = match error.location() {
        Some(location) => format!("{location}: {}", error.message()),
        None => error.message().to_owned(),
    };
    let mut separator = "; ";
    for advice in error.advice() {
        text += &match advice {
            Advice::UseAnotherMethod => continue,
            Advice::AllowMoreMemory => format!("{separator}raise maxMemory"),
            Advice::AllowLongerSearch => format!("{separator}raise maxExpanded"),
            Advice::ChooseColumn => format!("{separator}name only the column of codes \"code\""),
            #[cfg(feature = "generate")]
            Advice::ChooseQuoting => format!("{separator}remove the stray quote"),
            other => format!("{separator}{other}"),
        };
        separator = ", or ";
    }
    text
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
        Err(failure) => keep(failure),
    }
}

/// Keeps a failure's text for `lockbase_error`. One copy of this serves every function.
#[inline(never)]
fn keep(Failure(status, why): Failure) -> Status {
    // While a thread ends there is nowhere to keep the text, and the status must do.
    let _ = ERROR.try_with(|error| error.replace(CString::new(why).unwrap_or_default()));
    status
}
