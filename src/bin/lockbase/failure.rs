//! How a run can fail, and the exit status of each way.

use std::io;
use std::process::ExitCode;

use crate::terminal;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// Bad data or I/O.
    Data(String),
    /// Flags that do not go together.
    Usage(String),
    /// Whoever read the output has had enough.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    /// Puts the place where it happened before the message.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Data(message) => Self::Data(format!("{place}: {message}")),
            other => other,
        }
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Data(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        terminal::say("error", message);
        ExitCode::from(status)
    }
}

impl From<lockbase::Error> for Failure {
    fn from(error: lockbase::Error) -> Self {
        Self::Data(error.to_string())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Data(message)
    }
}

/// A bare I/O error is always one of standard output. The others are given their place.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Data(format!("standard output: {error}")),
        }
    }
}
