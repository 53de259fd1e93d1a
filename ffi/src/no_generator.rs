//! What stands for `full` in the builds that only read tables.

use lockbase::{Code, Route};

use crate::boundary::{Outcome, Status};
use crate::handle::Handle;

pub fn generate(_text: &str, _options: &str) -> Outcome<Box<Handle>> {
    refuse()
}

pub fn search(_text: &str, _options: &str) -> Outcome<Box<Handle>> {
    refuse()
}

pub fn design(_text: &str, _options: &str) -> Outcome<Box<Handle>> {
    refuse()
}

pub fn simplest_route(_: &Handle, _: Code) -> Outcome<Option<Route>> {
    refuse()
}

pub fn count_routes(_: &Handle, _: Code) -> Outcome<u128> {
    refuse()
}

/// Only a text has targets.
pub fn targets<'a>(_: &'a Handle, _set: &str) -> &'a [String] {
    &[]
}

/// This build takes no options, so no advice names one.
pub fn worded(error: &lockbase::Error) -> String {
    error.to_string()
}

fn refuse<T>() -> Outcome<T> {
    Err(Status::Unsupported.because("this build has no generator"))
}
