//! Defines the keys of a puzzle and their spellings, for every input format and binding.

use arrayvec::ArrayString;

use crate::error::Quoted;
use crate::{Advice, Error};

/// A key of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "it is internal")]
pub enum Key {
    Name,
    Wheels,
    Positions,
    Labels,
    Wrap,
    Moves,
    AnyAmount,
    Grid,
    Press,
    Torus,
    Start,
    Goal,
    Goals,
    DeadEnds,
    Allowed,
    Target,
    Targets,
    Expected,
    Meta,
    /// More keys of the same puzzle.
    Input,
    /// The puzzles of a wrapper.
    Levels,
}

const ONE_CODE: &str = "a code: text, a number, or a list of positions or of rows";
const CODES: &str = "a list of codes";

/// The name of each key and the value that it takes, in the order of [`Key`].
const KEYS: [(&str, &str); 21] = [
    ("name", "text"),
    ("wheels", "a whole number"),
    ("positions", "a whole number, or a list with one for each wheel"),
    ("labels", "text, or a list with text for each wheel"),
    ("wrap", "true or false, or a list with one for each wheel"),
    ("moves", r#"a list of moves, each like [1, 0] or {"turn": [1, 0], "reversible": false}"#),
    ("any_amount", "true or false"),
    ("grid", r#"rows x columns as text, such as "5x5""#),
    ("press", r#""plus", "x", "square" or a list of rows"#),
    ("torus", "true or false"),
    ("start", ONE_CODE),
    ("goal", ONE_CODE),
    ("goals", CODES),
    ("deadends", CODES),
    ("allowed", CODES),
    ("target", ONE_CODE),
    ("targets", CODES),
    ("expected", "a number of turns or -1, or a list of them"),
    ("meta", "any value"),
    ("input", "the keys of one puzzle, as an object or as text"),
    ("levels", "a list of puzzles"),
];

impl Key {
    /// Returns the key that a name spells, such as `deadEnds` or `Output`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match &*squashed(name) {
            "name" => Self::Name,
            "wheels" => Self::Wheels,
            "positions" => Self::Positions,
            "labels" => Self::Labels,
            "wrap" => Self::Wrap,
            "moves" => Self::Moves,
            "anyamount" => Self::AnyAmount,
            "grid" => Self::Grid,
            "press" => Self::Press,
            "torus" => Self::Torus,
            "start" | "startcode" => Self::Start,
            "goal" => Self::Goal,
            "goals" => Self::Goals,
            "deadends" | "deadend" | "deadendcodes" | "deadendcode" | "死亡数字" => {
                Self::DeadEnds
            }
            "allowed" => Self::Allowed,
            "target" | "targetcode" | "目标" => Self::Target,
            "targets" | "targetcodes" => Self::Targets,
            "expected" | "output" | "expectedoutput" | "answer" | "输出" => Self::Expected,
            "meta" => Self::Meta,
            "input" | "输入" => Self::Input,
            "levels" | "puzzles" | "tests" | "cases" => Self::Levels,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        KEYS[self as usize].0
    }

    /// The error for a `value` of the wrong type.
    pub(crate) fn wrong_type(self, value: &str) -> Error {
        let (name, takes) = KEYS[self as usize];
        let shown: String = value.chars().filter(|c| !c.is_control()).take(40).collect();
        let dots = if value.chars().nth(40).is_some() { "..." } else { "" };
        error!(Invalid, "{name} must be {takes}, and not {shown}{dots}")
    }

    pub(crate) fn holds_codes(self) -> bool {
        (Self::Start as u8..=Self::Targets as u8).contains(&(self as u8))
    }

    /// `goals` for `goal`, and `targets` for `target`.
    pub(crate) fn plural(self) -> Self {
        match self {
            Self::Goal => Self::Goals,
            Self::Target => Self::Targets,
            other => other,
        }
    }
}

/// A name in small letters, without spaces, underscores or hyphens. A long name becomes empty.
pub(crate) fn squashed(name: &str) -> ArrayString<32> {
    let mut letters = ArrayString::new();
    for c in name.chars().filter(|c| !c.is_whitespace() && !matches!(c, '_' | '-')) {
        if letters.try_push(c.to_ascii_lowercase()).is_err() {
            return ArrayString::new();
        }
    }
    letters
}

/// Whether a key only describes a puzzle, and so is always skipped.
pub(crate) fn is_descriptive(name: &str) -> bool {
    const NAMES: &str =
        "id title description comment author license url explanation 解释 difficulty tags version";
    let name = squashed(name);
    NAMES.split(' ').any(|known| known == &*name)
}

/// The error for an unknown key. It names the known key that was probably meant, if there is one.
pub(crate) fn unknown_key(name: &str) -> Error {
    let letters = squashed(name);
    let is_near = |known: &&str| {
        letters.contains(known) || strsim::osa_distance(&letters, known) <= 1 + known.len() / 8
    };
    let name = Quoted(name);
    let error = match KEYS.iter().map(|(known, _)| *known).find(is_near) {
        Some(known) => error!(Invalid, "unknown key {name} (the nearest known key is {known})"),
        None => error!(Invalid, "unknown key {name}"),
    };
    error.advise(Advice::Ignore)
}
