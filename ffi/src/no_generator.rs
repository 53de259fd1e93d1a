//! Replaces `full` in the read-only build, with functions that return `LOCKBASE_UNSUPPORTED`.

use lockbase::{Code, Route};

use crate::boundary::{Failure, Outcome, Status};
use crate::handle::Handle;

pub fn generate(_text: &str, _options: &str) -> Outcome<Box<Handle>> {
    Err(refusal())
}

pub fn search(_text: &str, _options: &str) -> Outcome<Box<Handle>> {
    Err(refusal())
}

pub fn design(_text: &str, _options: &str) -> Outcome<Box<Handle>> {
    Err(refusal())
}

pub fn solve(_text: &str, _options: &str) -> Outcome<(i64, String)> {
    Err(refusal())
}

pub fn inspect(_text: &str, _options: &str) -> Outcome<String> {
    Err(refusal())
}

pub fn simplest_route(_: &Handle, _: Code) -> Outcome<Option<Route>> {
    Err(refusal())
}

pub fn count_routes(_: &Handle, _: Code) -> Outcome<u128> {
    Err(refusal())
}

/// One copy of this serves every function.
#[inline(never)]
fn refusal() -> Failure {
    Status::Unsupported.because("this build has no generator")
}
