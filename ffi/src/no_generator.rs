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

pub fn solve(_text: &str, _options: &str) -> Outcome<(i64, String)> {
    refuse()
}

pub fn simplest_route(_: &Handle, _: Code) -> Outcome<Option<Route>> {
    refuse()
}

pub fn count_routes(_: &Handle, _: Code) -> Outcome<u128> {
    refuse()
}

fn refuse<T>() -> Outcome<T> {
    Err(Status::Unsupported.because("this build has no generator"))
}
