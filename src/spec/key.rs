//! The keys of a puzzle: one for each field of its description.

use super::Keyword;

/// A key of a puzzle.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    Name,
    Wheels,
    Positions,
    Labels,
    Wrap,
    Moves,
    AnyAmount,
    Start,
    Goal,
    Goals,
    DeadEnds,
    Allowed,
    Target,
    Expected,
    Meta,
}

impl Key {
    /// In the order of the keys themselves.
    pub(crate) const NAMES: [&str; 15] = [
        "name",
        "wheels",
        "positions",
        "labels",
        "wrap",
        "moves",
        "any_amount",
        "start",
        "goal",
        "goals",
        "deadends",
        "allowed",
        "target",
        "expected",
        "meta",
    ];

    /// The key that a name is, whole. Those that hold codes or answers may be spelt as a problem
    /// page or a program would, such as `deadEnds`, `targets` or `output`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "name" => Self::Name,
            "wheels" => Self::Wheels,
            "positions" => Self::Positions,
            "labels" => Self::Labels,
            "wrap" => Self::Wrap,
            "moves" => Self::Moves,
            "any_amount" => Self::AnyAmount,
            "goals" => Self::Goals,
            "allowed" => Self::Allowed,
            "meta" => Self::Meta,
            _ => return Keyword::whole(name)?.key(),
        })
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The kind of value that it takes, for messages.
    pub fn takes(self) -> &'static str {
        match self {
            Self::Name => "text",
            Self::Wheels => "a whole number",
            Self::Positions => "a whole number, or one for each wheel",
            Self::Labels => "text, or a list with text for each wheel",
            Self::Wrap => "true or false, or a list with one for each wheel",
            Self::Moves => "a list of moves, each with a whole number for each wheel",
            Self::AnyAmount => "true or false",
            Self::Start | Self::Goal => "a code",
            Self::Goals | Self::DeadEnds | Self::Allowed | Self::Target => {
                "a code, or a list of them"
            }
            Self::Expected => "a number of turns, or a list of them",
            Self::Meta => "any value",
        }
    }

    /// It, and the keys that could stand in its place in a puzzle.
    pub(crate) fn part(self) -> Keys {
        [Keys::LISTS, Keys::QUESTIONS]
            .into_iter()
            .find(|keys| keys.has(self))
            .unwrap_or(self.into())
    }

    pub(crate) fn is_of_lock(self) -> bool {
        Keys::OF_LOCK.has(self)
    }
}

/// A set of keys, with a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keys(u16);

impl Keys {
    pub const OF_LOCK: Self = Self::of(&[
        Key::Wheels,
        Key::Positions,
        Key::Labels,
        Key::Wrap,
        Key::Moves,
        Key::AnyAmount,
    ]);
    /// Those of a puzzle that lacks nothing.
    pub const ALL: Self = Self(u16::MAX);
    pub const LISTS: Self = Self::of(&[Key::DeadEnds, Key::Allowed]);
    pub const QUESTIONS: Self = Self::of(&[Key::Target, Key::Goal, Key::Goals]);

    const fn of(keys: &[Key]) -> Self {
        match keys {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub fn has(self, key: Key) -> bool {
        self.meets(key.into())
    }

    /// The same, where `goals` counts as a goal.
    pub fn has_like(self, key: Key) -> bool {
        self.has(key) || (key == Key::Goal && self.has(Key::Goals))
    }

    /// Whether some key is in both.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, key: Key) -> Self {
        Self(self.0 & !Self::from(key).0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::of(&[key])
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self(0), |all, key| all.union(key.into()))
    }
}
