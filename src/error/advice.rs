//! Suggested fixes for errors, as values that each front end can put in its own words.

use core::fmt;

/// A suggested fix for an [`Error`](crate::Error). `Display` describes it without naming any flag
/// or argument, so that an application can substitute its own wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Advice {
    /// Raise the limit on memory.
    AllowMoreMemory,
    /// Write to a disk with more room.
    UseAnotherDisk,
    /// Search for each answer instead of generating a table.
    Search,
    /// Search by another method.
    UseAnotherMethod,
    /// Use the dense layout.
    UseDenseLayout,
    /// Generate only the sets that are needed.
    ListSets,
    /// Give the lock this many wheels.
    SetWheels(usize),
    /// Name the column to read.
    ChooseColumn,
    /// Read the input as a plain list, in which every number is a code.
    ReadAsList,
    /// Choose a set by its name.
    ChooseSet,
    /// Choose a table by its dead ends.
    ChooseDeadEnds,
    /// Choose a start.
    ChooseStart,
    /// Specify the result to return for a null value.
    AllowNulls,
    /// Convert the data frame to CSV or JSON Lines, or pass one of its columns.
    ConvertDataFrame,
    /// Raise the bound on the codes that a search may expand.
    AllowLongerSearch,
    /// Write to a file of another name.
    ChooseAnotherName,
    /// Replace the file anyway.
    Force,
    /// Write a code as text, and not as a number.
    WriteAsText,
    /// Tell the reader to skip the key or column.
    #[cfg(feature = "input")]
    Ignore,
    /// Specify whether quotes in the CSV file are standard quoting or ordinary characters.
    #[cfg(feature = "input")]
    ChooseQuoting,
    /// Put several codes under `goals` or `targets`.
    #[cfg(feature = "input")]
    UsePluralKey,
    /// Open a table file and query it, instead of reading it as text.
    #[cfg(feature = "input")]
    QueryTable,
    /// Generate a table for every start, or search from the start that you need.
    UseAllPairs,
    /// Remove the goals, and then follow [`UseAllPairs`](Self::UseAllPairs).
    UseAllPairsWithoutGoals,
    /// Write the puzzles as JSON or TOML instead of as CSV rows.
    #[cfg(feature = "input")]
    WriteAsPuzzles,
    /// Call `solve`, which takes a lock of any size.
    #[cfg(feature = "input")]
    Solve,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AllowMoreMemory => "allow more memory",
            Self::UseAnotherDisk => "write to another disk",
            Self::Search => "search with no table",
            Self::UseAnotherMethod => "try another method",
            Self::UseDenseLayout => "use the dense layout if it fits",
            Self::ListSets => "list the sets that you need",
            Self::SetWheels(count) => {
                return write!(f, "for a lock of that size, set wheels = {count}");
            }
            Self::ChooseColumn => "name the column to read",
            Self::ReadAsList => "if each is a code, write all its digits",
            Self::ChooseSet => "choose a set by its name",
            Self::ChooseDeadEnds => "choose a table by its dead ends",
            Self::ChooseStart => "choose a start",
            Self::AllowNulls => "set a result for nulls",
            Self::ConvertDataFrame => "save it as CSV or JSON Lines",
            Self::AllowLongerSearch => "raise the search's limit",
            Self::ChooseAnotherName => "choose another file name",
            Self::Force => "set force to replace it",
            Self::WriteAsText => "write it as text",
            #[cfg(feature = "input")]
            Self::Ignore => "if it does not affect the answer, remove it or name it in ignore",
            #[cfg(feature = "input")]
            Self::ChooseQuoting => "remove the stray quote, or set the format to csv or tsv",
            Self::UseAllPairs => "generate a table for every start or search from this one",
            Self::UseAllPairsWithoutGoals => {
                "without the goals, generate a table for every start or search from this one"
            }
            #[cfg(feature = "input")]
            Self::WriteAsPuzzles => "write the puzzles as JSON or TOML",
            #[cfg(feature = "input")]
            Self::Solve => "use solve, which takes larger locks",
            #[cfg(feature = "input")]
            Self::QueryTable => "open it as a table and query it",
            #[cfg(feature = "input")]
            Self::UsePluralKey => "put several codes under goals or targets",
        })
    }
}
