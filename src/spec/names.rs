//! What a name means. Documents, free text, tables and Python all ask here.

use super::Key;

/// What a name says that its values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    DeadEnds,
    /// Codes of whatever kind the reader is after.
    Code,
    Target,
    Start,
    Goal,
    /// The answer that a problem page gives.
    Expected,
    /// The prose after that, which is full of codes.
    Explanation,
    /// Part of the rules, which only a document may hold.
    Rule,
}

impl Keyword {
    /// The keyword that a name is, in any case, singular or plural.
    pub fn whole(name: &str) -> Option<Self> {
        if name.len() > LONGEST_NAME {
            return None;
        }
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        let squashed: String = letters.flat_map(char::to_lowercase).collect();
        Some(match singular(&squashed) {
            "deadend" | "deadendcode" | "死亡数字" => Self::DeadEnds,
            "code" => Self::Code,
            "target" | "targetcode" | "目标" => Self::Target,
            "start" | "startcode" => Self::Start,
            "goal" => Self::Goal,
            "output" | "expected" | "expectedoutput" | "answer" | "输出" => Self::Expected,
            "explanation" | "constraint" | "解释" | "提示" => Self::Explanation,
            "wheel" | "position" | "label" | "wrap" | "move" | "anyamount" | "allowed" => {
                Self::Rule
            }
            _ => return None,
        })
    }

    /// The same, or the keyword among the words of a variable's name.
    pub fn of(name: &str) -> Option<Self> {
        Self::whole(name).or_else(|| Self::by_words(name))
    }

    /// `myDeadEnds` and `target_state` hold codes. `started` has no such word, and `goal_turns`
    /// measures something.
    fn by_words(name: &str) -> Option<Self> {
        let words = words_of(name);
        let has_word = |stem: &str| {
            let mut endings = words.iter().filter_map(|word| word.strip_prefix(stem));
            endings.any(is_ending)
        };
        let (_, keyword) = STEMS.into_iter().find(|(stem, _)| has_word(stem))?;
        (!is_measure(name)).then_some(keyword)
    }

    /// Whether it names codes that have a part in a puzzle.
    pub fn holds_codes(self) -> bool {
        matches!(self, Self::DeadEnds | Self::Target | Self::Start | Self::Goal)
    }

    pub fn key(self) -> Option<Key> {
        match self {
            Self::DeadEnds => Some(Key::DeadEnds),
            Self::Target => Some(Key::Target),
            Self::Start => Some(Key::Start),
            Self::Goal => Some(Key::Goal),
            Self::Expected => Some(Key::Expected),
            Self::Code | Self::Explanation | Self::Rule => None,
        }
    }
}

/// What a name that a person chose means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// It is the keyword.
    Whole(Keyword),
    /// One of its words is.
    ByWords(Keyword),
    /// It is a slip away from this name for codes.
    Misspelt(&'static str),
    Unknown,
}

impl Meaning {
    pub fn of(name: &str) -> Self {
        const FOR_CODES: [&str; 5] = ["deadends", "target", "start", "goal", "goals"];
        if let Some(keyword) = Keyword::whole(name) {
            Self::Whole(keyword)
        } else if let Some(keyword) = Keyword::by_words(name) {
            Self::ByWords(keyword)
        } else {
            near_miss(name, &FOR_CODES).map_or(Self::Unknown, Self::Misspelt)
        }
    }

    pub fn keyword(self) -> Option<Keyword> {
        match self {
            Self::Whole(keyword) | Self::ByWords(keyword) => Some(keyword),
            Self::Misspelt(_) | Self::Unknown => None,
        }
    }
}

/// The words that give a variable's name its keyword.
const STEMS: [(&str, Keyword); 5] = [
    ("deadend", Keyword::DeadEnds),
    ("deadends", Keyword::DeadEnds),
    ("target", Keyword::Target),
    ("start", Keyword::Start),
    ("goal", Keyword::Goal),
];
/// What may follow a keyword in a name, even with nothing between, and leave it the name of a code.
const ENDINGS: &str = "s ing code combo combination pin word node list array set pos position point \
    state str string val value num";
/// A longer name has no meaning.
const LONGEST_NAME: usize = 200;

/// Whether a name has a word that makes its value a count, a time or a flag, and not a code.
pub(crate) fn is_measure(name: &str) -> bool {
    const MEASURES: &str = "count len length size total max min turn move step distance depth \
        cost score points reward time timestamp date year month day hour id index is has";
    let is_listed = |word: &str| MEASURES.split(' ').any(|measure| measure == word);
    // In `step1_target` and `TARGET_DAY_2`, the word only tells one case from another.
    let is_tag = |word: &str| {
        let is_numbered = |rest: &str| rest.trim_start_matches('_').starts_with(char::is_numeric);
        matches!(word, "step" | "day" | "move" | "turn")
            && name.to_lowercase().split(word).skip(1).any(is_numbered)
    };
    let mut words = words_of(name);
    words.retain(|word| !is_tag(word));
    // `num_goals` counts them, but `target_num` is one.
    words.first().is_some_and(|word| word == "num")
        || words.iter().any(|word| is_listed(word) || is_listed(singular(word)))
}

/// Whether a name only has a keyword's letters in it, as `restarts` and `goal_turns` do.
pub(crate) fn is_lookalike(name: &str) -> bool {
    let has_letters =
        |word: &String| ["start", "goal", "target"].iter().any(|stem| word.contains(stem));
    words_of(name).iter().any(has_letters) && Keyword::of(name).is_none()
}

/// Whether a name is of something else than its keyword's codes, as `deadend_color` and
/// `target_fps` are, and `deadend_list` and `my_target` are not.
pub(crate) fn is_about_keyword(name: &str) -> bool {
    let is_stem = |word: &str| matches!(word, "deadend" | "target" | "start" | "goal");
    words_of(name).windows(2).any(|pair| is_stem(&pair[0]) && !is_ending(&pair[1]))
}

/// What a name has besides its keyword, which tells one case from another: `test1` in both
/// `test1_deadEnds` and `test_target_code1`.
pub(crate) fn tag(name: &str) -> String {
    let is_stem =
        |word: &str| STEMS.iter().any(|(stem, _)| word.strip_prefix(stem).is_some_and(is_ending));
    let mut words = words_of(name);
    // A lone `s` is an ending only within a word.
    words.retain(|word| !is_stem(word) && !is_answer(word) && (word == "s" || !is_ending(word)));
    words.concat() + &digits(name)
}

pub(crate) fn digits(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_digit(), "")
}

/// Whether a name has a word for an expected answer, as `expected2` has.
pub(crate) fn is_answer(name: &str) -> bool {
    words_of(name).iter().any(|word| Keyword::whole(word) == Some(Keyword::Expected))
}

/// Whether all that follows a name's first word is an ending, as in `start_state`.
pub(crate) fn is_unqualified(name: &str) -> bool {
    words_of(name).iter().skip(1).all(|word| is_ending(word))
}

/// The words of a name, in small letters: `myDeadEnds_2` has `my` and `deadends`.
pub(super) fn words_of(name: &str) -> Vec<String> {
    if name.len() > LONGEST_NAME {
        return Vec::new();
    }
    let mut spaced = String::new();
    let mut is_after_small = false;
    for c in name.chars() {
        if !c.is_ascii_alphabetic() || (c.is_uppercase() && is_after_small) {
            spaced.push(' ');
        }
        if c.is_ascii_alphabetic() {
            spaced.push(c.to_ascii_lowercase());
        }
        is_after_small = c.is_lowercase();
    }
    spaced.replace("dead end", "deadend").split_whitespace().map(str::to_owned).collect()
}

fn is_ending(word: &str) -> bool {
    word.is_empty() || ENDINGS.split(' ').any(|ending| ending == word || ending == singular(word))
}

pub(crate) fn is_plural(name: &str) -> bool {
    name.ends_with(['s', 'S'])
}

pub(super) fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// The known name that a word is one slip away from, or two if it is long.
pub(crate) fn near_miss<'k>(word: &str, known: &[&'k str]) -> Option<&'k str> {
    if word.len() > 16 {
        return None;
    }
    let word = word.to_lowercase();
    let slips = |name: &&str| strsim::osa_distance(&word, name);
    let is_near = |name: &&str| word.starts_with(&name[..1]) && slips(name) <= 1 + name.len() / 8;
    known.iter().copied().filter(is_near).min_by_key(slips)
}
