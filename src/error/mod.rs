//! The one error type: a kind for programs, and a message for people.

use core::fmt::{self, Write};

/// A result whose error is lockbase's [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// What went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A code, lock, puzzle or list is not valid.
    Invalid,
    /// The bytes are not a table file, or are a damaged one.
    Damaged,
    /// This version, or this kind of table, cannot do what was asked.
    Unsupported,
    /// The file has no such set or class, or no code fits.
    NotFound,
    /// The file holds several tables, and none was chosen.
    Ambiguous,
    /// The work does not fit in memory, on the disk, or within a stated limit.
    Limit,
    /// Reading or writing failed.
    Io,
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
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, text: fmt::Arguments<'_>) -> Self {
        let mut message = Message::new();
        // Only the fixed buffer of a build with no heap can fail, and it keeps what fitted.
        let _ = message.write_fmt(text);
        Self { kind, message }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Puts the place where it happened before the message.
    #[cfg(feature = "std")]
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {self}"))
    }

    #[cfg(feature = "std")]
    pub(crate) fn io(place: impl fmt::Display, error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format_args!("{place}: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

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
