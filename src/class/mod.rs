//! Groups puzzles into classes. Two puzzles are in one class if a symmetry maps the dead ends of
//! one onto those of the other.
//!
//! A class is found by a key that no symmetry changes, and then confirmed by finding the
//! symmetry. Only the key is part of the file format.

#[cfg(feature = "generate")]
mod count;
#[cfg(feature = "generate")]
mod every;
mod frame;
mod key;
mod matching;
#[cfg(feature = "generate")]
mod starts;

pub(crate) use key::{LONE_KEY, Profile, key};
pub(crate) use matching::{Match, match_puzzles};
#[cfg(feature = "generate")]
pub(crate) use {count::count_classes, every::Every, starts::least_classes_of_starts};
