//! Converts errors to command-line messages, in which advice names the flag to use.

use std::fmt::{self, Display};
use std::io;

use lockbase::Advice;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// Bad data or I/O.
    Data(String),
    /// Flags that do not go together.
    Usage(String),
    /// The reader of the output has closed it, as `head` does.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    /// Puts where it happened before the message.
    pub fn at(self, location: impl Display) -> Self {
        match self {
            Self::Data(message) => Self::Data(format!("{location}: {message}")),
            other => other,
        }
    }
}

/// A library error in the command line's words: its settings and its advice become flags.
/// `start_flag` is the flag that gives the start in this subcommand.
pub fn worded(error: &lockbase::Error, start_flag: &str) -> impl Display {
    fmt::from_fn(move |f| {
        match error.location() {
            Some(location) if location.is_setting => {
                match location.name.split('[').next().unwrap_or_default() {
                    "start" => write!(f, "{start_flag}: ")?,
                    "goals" => write!(f, "--goal: ")?,
                    "moves" => write!(f, "--move: ")?,
                    name => write!(f, "--{}: ", name.replace('_', "-"))?,
                }
            }
            Some(location) => write!(f, "{location}: ")?,
            None => {}
        }
        f.write_str(error.message())?;
        for (number, advice) in error.advice().iter().enumerate() {
            write!(f, "{} {}", if number == 0 { ";" } else { ", or" }, with_flags(*advice))?;
        }
        Ok(())
    })
}

fn with_flags(advice: Advice) -> String {
    match advice {
        Advice::AllowMoreMemory => "raise --max-memory".into(),
        Advice::Search | Advice::Solve => "use `lockbase solve`".into(),
        Advice::UseAnotherMethod => "try another --method".into(),
        Advice::UseDenseLayout => "use --layout dense if it fits".into(),
        Advice::SetWheels(count) => {
            format!("for a lock of that size, pass --wheels {count} to generate or solve")
        }
        Advice::ChooseColumn => "choose the column with --column NAME".into(),
        Advice::ReadAsList => "if every number is a code, pass --format list".into(),
        Advice::Ignore => "if it does not affect the answer, skip it with --ignore NAME".into(),
        Advice::ChooseQuoting => {
            "pass --format csv for standard quoting, or --format tsv to read quotes as text".into()
        }
        Advice::UseAllPairs => "use `generate --all-pairs` or `solve --start`".into(),
        Advice::UseAllPairsWithoutGoals => {
            format!("without the goals, {}", with_flags(Advice::UseAllPairs))
        }
        Advice::QueryTable => "use `lockbase query` to look up codes in it".into(),
        Advice::ChooseSet => "choose a set with --set NAME".into(),
        Advice::ChooseDeadEnds => "choose a table with --deadends LIST".into(),
        Advice::ChooseStart => "choose a start with --from CODE".into(),
        Advice::Force => "pass --force to replace it".into(),
        other => other.to_string(),
    }
}

impl From<lockbase::Error> for Failure {
    fn from(error: lockbase::Error) -> Self {
        Self::Data(worded(&error, "--start").to_string())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Data(message)
    }
}

/// A bare I/O error is always one of standard output. The others are given their location.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Data(format!("standard output: {error}")),
        }
    }
}
