//! Finds the columns of codes and sets in a CSV header or a JSON record.

use super::collector::{Collector, SetLookup};
use super::{Reader, Role};
use crate::error::Quoted;
use crate::spec::squashed;
use crate::{Advice, Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub code: usize,
    pub set: Option<usize>,
    /// Whether the column `set` holds starts.
    pub has_starts: bool,
}

impl Columns {
    /// Returns `None` if no name is that of a column of codes.
    pub fn find(
        names: &[impl AsRef<str>],
        reader: &Reader,
        role: Role,
        sets: &SetLookup,
    ) -> Result<Option<Self>> {
        let matching = |chosen: &Option<String>, usual: &[&str]| -> Vec<usize> {
            let fits = |name: &str| match chosen {
                Some(chosen) => is_same_name(chosen, name),
                None => is_among(name, usual) && !reader.ignores(name),
            };
            (0..names.len()).filter(|&at| fits(names[at].as_ref())).collect()
        };
        let mut codes = matching(&reader.column, role.headings());
        if codes.is_empty() && role == Role::Targets {
            codes = matching(&reader.column, Role::DeadEnds.headings());
        }
        let code = match codes[..] {
            [] => return Ok(None),
            [only] => only,
            _ => {
                let names = quoted_list(codes.iter().map(|&at| names[at].as_ref()));
                let error = error!(Invalid, "more than one column could hold the codes: {names}");
                return Err(error.advise(Advice::ChooseColumn));
            }
        };

        let find = |usual| matching(&reader.set_column, usual).into_iter().find(|&at| at != code);
        let start = match sets {
            SetLookup::Starts => find(&["start", "startcode", "from"]).or(find(&["set"])),
            SetLookup::Only { starts: Ok(()), .. } => find(&["start", "startcode", "from"]),
            _ => None,
        };
        let set = start.or(find(&["set"])).filter(|_| !matches!(sets, SetLookup::None));
        if let (Some(wanted), None) = (&reader.set_column, set) {
            return Err(no_such_column(wanted, names));
        }
        for at in matching(&None, &["set", "start", "startcode", "from", "goal"]) {
            if at != code && Some(at) != set {
                let name = names[at].as_ref();
                let refusal = format_args!("{} cannot be used", Quoted(name));
                let is_start = role == Role::Targets && !is_among(name, &["set", "goal"]);
                let error = match sets {
                    SetLookup::Only { starts: Err(why), .. } if is_start => {
                        why.clone().with_prefix(format_args!("{refusal}:"))
                    }
                    _ if is_start => error!(Invalid, "{refusal} here").advise(Advice::UseAllPairs),
                    _ => error!(Invalid, "{refusal} here").advise(Advice::WriteAsPuzzles),
                };
                return Err(error.advise(Advice::Ignore));
            }
        }
        Ok(Some(Self { code, set, has_starts: start.is_some() }))
    }
}

impl Role {
    /// The headings of a column of such codes.
    pub(super) fn headings(self) -> &'static [&'static str] {
        match self {
            Self::DeadEnds => &["code", "deadend", "deadendcode", "死亡数字"],
            Self::Allowed => &["code", "allowed"],
            Self::Targets => &["code", "target", "targetcode", "目标"],
        }
    }
}

/// Whether a name is one of `usual`, in any case, singular or plural.
pub(super) fn is_among(name: &str, usual: &[&str]) -> bool {
    let name = squashed(name);
    usual.contains(&name.strip_suffix('s').unwrap_or(&name))
}

pub(super) fn is_same_name(given: &str, name: &str) -> bool {
    given == name || (squashed(given) == squashed(name) && !squashed(name).is_empty())
}

/// The error for a header or a record in which no name is that of a column of codes.
pub(super) fn no_codes_among(names: &[impl AsRef<str>], out: &Collector) -> Error {
    let error = no_such_column(out.reader.column.as_deref().unwrap_or("code"), names);
    // `column` is for the input, and not for the list of allowed codes.
    if out.role == Role::Allowed { error } else { error.advise(Advice::ChooseColumn) }
}

pub(super) fn no_such_column(wanted: &str, names: &[impl AsRef<str>]) -> Error {
    let names = quoted_list(names.iter().map(AsRef::as_ref).filter(|name| !name.is_empty()));
    error!(Invalid, "no column is named {}; the columns are {names}", Quoted(wanted))
}

fn quoted_list<'n>(mut names: impl Iterator<Item = &'n str>) -> String {
    let shown: Vec<String> = names.by_ref().take(10).map(|name| Quoted(name).to_string()).collect();
    shown.join(", ") + if names.next().is_some() { ", ..." } else { "" }
}
