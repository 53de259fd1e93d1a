//! The crate's error type. It has a kind, a location and advice for programs, and a message for
//! people.

#[cfg(feature = "std")]
mod advice;
#[cfg(feature = "std")]
mod location;

use core::fmt::{self, Write};

#[cfg(feature = "std")]
pub use {advice::Advice, location::Location};

/// A result whose error is lockbase's [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// The category of an [`Error`], for programs to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A code, lock, puzzle or input is not valid.
    Invalid,
    /// The bytes are not a table file, or the file is damaged.
    Damaged,
    /// This version of lockbase, or this kind of table, does not support the operation.
    Unsupported,
    /// The file has no such set or class, or no code matches.
    NotFound,
    /// The file holds several tables, and none was chosen.
    Ambiguous,
    /// The work does not fit in memory, on the disk, or within a stated limit.
    Limit,
    /// Reading or writing failed.
    Io,
    /// The work was cancelled through `Limits::cancel_on`.
    Cancelled,
}

#[cfg(feature = "std")]
type Message = String;
#[cfg(not(feature = "std"))]
type Message = arrayvec::ArrayString<112>;

/// An error. Its text says what was wrong, where, and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    #[cfg(feature = "std")]
    details: Box<Details>,
}

#[cfg(feature = "std")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    location: Option<Location>,
    advice: Vec<Advice>,
    io: Option<IoError>,
}

/// An `io::Error` that can be cloned and compared.
#[cfg(feature = "std")]
#[derive(Clone, Debug)]
struct IoError(std::sync::Arc<std::io::Error>);

#[cfg(feature = "std")]
impl PartialEq for IoError {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

#[cfg(feature = "std")]
impl Eq for IoError {}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, text: fmt::Arguments<'_>) -> Self {
        let mut message = Message::new();
        // Only the fixed buffer of a build with no heap can fail, and it keeps what fitted.
        let _ = message.write_fmt(text);
        Self {
            kind,
            message,
            #[cfg(feature = "std")]
            details: Box::default(),
        }
    }

    /// Returns the category of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns what was wrong, without the location and the advice.
    pub fn message(&self) -> &str {
        &self.message
    }
}

#[cfg(feature = "std")]
impl Error {
    /// Returns the file, line or setting that the error is about.
    pub fn location(&self) -> Option<&Location> {
        self.details.location.as_ref()
    }

    /// Returns the suggested fixes, best first.
    pub fn advice(&self) -> &[Advice] {
        &self.details.advice
    }

    /// Returns the I/O error that caused this error. `source` returns it too.
    pub fn io_error(&self) -> Option<&std::io::Error> {
        self.details.io.as_ref().map(|error| &*error.0)
    }

    /// An error of lockbase's own that has travelled as an I/O error comes back as it was.
    pub(crate) fn io(location: impl Into<Location>, error: std::io::Error) -> Self {
        let error = match error.downcast::<Self>() {
            Ok(own) => return own,
            Err(error) => error,
        };
        let mut new = Self::new(ErrorKind::Io, format_args!("{error}"));
        new.details.io = Some(IoError(error.into()));
        new.at(location)
    }

    /// Says where it happened, unless that is known already.
    pub(crate) fn at(mut self, location: impl Into<Location>) -> Self {
        self.details.location.get_or_insert(location.into());
        self
    }

    /// Puts some words and a space before the message.
    pub(crate) fn with_prefix(mut self, words: impl fmt::Display) -> Self {
        self.message = format!("{words} {}", self.message);
        self
    }

    /// Puts some words after the message.
    pub(crate) fn with_suffix(mut self, words: impl fmt::Display) -> Self {
        self.message = format!("{}{words}", self.message);
        self
    }

    pub(crate) fn advise(mut self, advice: Advice) -> Self {
        if !self.details.advice.contains(&advice) {
            self.details.advice.push(advice);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "std")]
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.message)?;
        #[cfg(feature = "std")]
        for (number, advice) in self.advice().iter().enumerate() {
            write!(f, "{} {advice}", if number == 0 { ";" } else { ", or" })?;
        }
        Ok(())
    }
}

impl core::error::Error for Error {
    #[cfg(feature = "std")]
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        Some(self.io_error()?)
    }
}

/// Users' text in a message: quoted, cut short, and with no control characters.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.chars();
        f.write_char('"')?;
        for c in chars.by_ref().take(60) {
            if c.is_control() {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        f.write_str(if chars.next().is_some() { "...\"" } else { "\"" })
    }
}

/// Makes an [`Error`] from a kind and a format string.
macro_rules! error {
    ($kind:ident, $($text:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($text)*))
    };
}

/// Returns an [`Error`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)*) => {
        if !$condition {
            return Err(error!($($error)*));
        }
    };
}
