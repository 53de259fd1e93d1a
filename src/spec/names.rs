//! The names that a text gives to its values.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    DeadEnds,
    Code,
    Target,
    Start,
    Goal,
    /// The answer that a problem page gives.
    Expected,
    /// The prose after that, which is full of codes.
    Explanation,
    /// Part of a lock's description, which only a document may hold.
    Lock,
}

impl Keyword {
    /// The keyword that a word is, in any case, singular or plural.
    pub fn exact(word: &str) -> Option<Self> {
        Some(match squash(word)?.as_str() {
            "deadend" | "deadendcode" | "死亡数字" => Self::DeadEnds,
            "code" => Self::Code,
            "target" | "targetcode" | "目标" => Self::Target,
            "start" | "startcode" => Self::Start,
            "goal" => Self::Goal,
            "output" | "expected" | "expectedoutput" | "answer" | "输出" => Self::Expected,
            "explanation" | "constraint" | "解释" | "提示" => Self::Explanation,
            "wheel" | "position" | "label" | "wrap" | "move" => Self::Lock,
            _ => return None,
        })
    }

    /// The same, or the keyword within a variable's name.
    pub fn within(word: &str) -> Option<Self> {
        let parts = [
            ("deadend", Self::DeadEnds),
            ("target", Self::Target),
            ("start", Self::Start),
            ("goal", Self::Goal),
        ];
        let squashed = squash(word)?;
        Self::exact(word)
            .or(parts.into_iter().find(|(part, _)| squashed.contains(part)).map(|part| part.1))
    }
}

/// The known name that a word is one slip away from, or two if it is long.
pub(crate) fn near_miss<'k>(word: &str, known: &[&'k str]) -> Option<&'k str> {
    let word = Some(word).filter(|word| word.len() <= 16)?.to_lowercase();
    let slips = |name: &&str| strsim::osa_distance(&word, name);
    let is_near = |name: &&str| word.starts_with(&name[..1]) && slips(name) <= 1 + name.len() / 8;
    known.iter().copied().filter(is_near).min_by_key(slips)
}

fn squash(word: &str) -> Option<String> {
    let letters = (word.len() <= 64).then(|| word.chars().filter(|c| c.is_alphanumeric()))?;
    let mut squashed: String = letters.flat_map(char::to_lowercase).collect();
    squashed.truncate(squashed.strip_suffix('s').unwrap_or(&squashed).len());
    Some(squashed)
}
