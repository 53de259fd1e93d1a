//! A lock from its keys, and from the reader's settings, which win over them.

use super::fields::{Document, Field, items};
use super::node::{Node, Value};
use crate::error::Quoted;
use crate::input::text::{Note, Source};
use crate::lock::MAX_WHEELS;
use crate::{Location, LockBuf, Result};

const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// What the user has said besides the text.
#[derive(Default, PartialEq)]
pub(in crate::input) struct Settings<'r> {
    pub wheels: Option<usize>,
    pub positions: Option<usize>,
    pub labels: Option<&'r str>,
    pub wrap: Option<bool>,
    pub moves: &'r [Vec<i32>],
    pub one_way: bool,
    pub has_start: bool,
    pub has_goals: bool,
}

/// The lock of a text that does not describe one.
pub(in crate::input) fn plain_lock(settings: &Settings<'_>, source: &Source) -> Result<LockBuf> {
    LockFields::default().read(settings, &mut Document::new(&[], true, &mut source.clone()))
}

#[derive(Default)]
pub(super) struct LockFields<'n, 'a> {
    pub wheels: Field<'n, 'a>,
    pub positions: Field<'n, 'a>,
    pub labels: Field<'n, 'a>,
    pub wrap: Field<'n, 'a>,
    pub moves: Field<'n, 'a>,
    /// The number of wheels that the puzzle's codes show.
    pub implied_wheels: Option<usize>,
}

struct Rule<'n, 'a> {
    name: Option<String>,
    offsets: Vec<i32>,
    is_reversible: bool,
    node: Field<'n, 'a>,
}

fn list_length(field: Field<'_, '_>) -> Option<usize> {
    matches!(field?.value, Value::List(_)).then(|| items(field).len())
}

impl<'n, 'a> LockFields<'n, 'a> {
    pub fn read(&self, settings: &Settings<'_>, document: &mut Document<'_>) -> Result<LockBuf> {
        let rules = self.rules(settings, document)?;
        let written = self
            .wheels
            .map(|node| document.number(node, "wheels must be a whole number"))
            .transpose()?;
        let count = settings
            .wheels
            .or(written.map(|count| usize::try_from(count).unwrap_or(0)))
            .or(list_length(self.labels).or(list_length(self.positions)))
            .or(rules.first().map(|rule| rule.offsets.len()))
            .or(self.implied_wheels)
            .unwrap_or(4);
        if !(1..=MAX_WHEELS).contains(&count) {
            let field = self.wheels.or(self.labels).or(self.positions).or(self.moves);
            return Err(document.at(field, error!(Invalid, "a lock has 1 to {MAX_WHEELS} wheels")));
        }
        let mut lock = self.wrap(self.wheels(count, settings, document)?, settings, document)?;
        for (number, Rule { name, offsets, is_reversible, node }) in (1..).zip(rules) {
            let add = if is_reversible && !settings.one_way {
                LockBuf::add_move
            } else {
                LockBuf::add_one_way_move
            };
            let added = add(lock, &name.unwrap_or_else(|| format!("{number}")), &offsets);
            lock =
                added.map_err(|error| document.at(node, error).at(Location::setting("moves")))?;
        }
        Ok(lock)
    }

    fn wheels(
        &self,
        count: usize,
        settings: &Settings<'_>,
        document: &mut Document<'_>,
    ) -> Result<LockBuf> {
        match (settings.positions, settings.labels) {
            (Some(size), Some(labels)) if size != labels.chars().count() => {
                let error =
                    error!(Invalid, "{size} positions do not match the labels {}", Quoted(labels));
                return Err(error.at(Location::setting("positions")));
            }
            (_, Some(labels)) => return LockBuf::new(vec![labels; count]),
            (Some(size), None) => return LockBuf::new(vec![alphabet(size as i64)?; count]),
            (None, None) => {}
        }
        let sizes = items(self.positions).iter().map(|node| {
            document.number(node, "positions must be a whole number, or one for each wheel")
        });
        let sizes = sizes.collect::<Result<Vec<_>>>()?;
        let labels = items(self.labels).iter().map(|node| {
            document.word(node, "labels must be text, or a list with text for each wheel")
        });
        let labels = labels.collect::<Result<Vec<_>>>()?;

        let build = || {
            let each: Vec<&str> = match (self.labels, self.positions) {
                (Some(_), _) => labels.iter().map(|labels| &**labels).collect(),
                (None, Some(_)) => {
                    sizes.iter().map(|&size| alphabet(size)).collect::<Result<_>>()?
                }
                (None, None) => vec![alphabet(10)?],
            };
            let are_single =
                each.len() > 1 && each.iter().all(|labels| labels.chars().count() == 1);
            ensure!(
                !are_single,
                Invalid,
                "a wheel's labels are one text; did you mean {}?",
                Quoted(&each.concat())
            );
            let lengths = [self.labels, self.positions].map(list_length);
            ensure!(
                lengths.iter().flatten().all(|&length| length == count),
                Invalid,
                "the lock has {count} wheels, and this lists another number"
            );
            let each = || each.iter().cycle().take(count);
            let sizes_fit = each()
                .zip(sizes.iter().cycle())
                .all(|(labels, &size)| labels.chars().count() as i64 == size);
            ensure!(sizes_fit, Invalid, "positions does not match labels");
            LockBuf::new(each())
        };
        build().map_err(|error| document.at(self.labels.or(self.positions).or(self.wheels), error))
    }

    fn wrap(
        &self,
        lock: LockBuf,
        settings: &Settings<'_>,
        document: &mut Document<'_>,
    ) -> Result<LockBuf> {
        const EXPECTED: &str = "wrap must be true or false, or a list with one for each wheel";
        match (settings.wrap, self.wrap) {
            (Some(_), _) | (_, None) => Ok(lock.wrap(settings.wrap.unwrap_or(true))),
            (_, Some(Node { value: Value::List(each), .. })) => {
                let each = each
                    .iter()
                    .map(|node| document.truth(node, EXPECTED))
                    .collect::<Result<Vec<_>>>()?;
                lock.wrap_each(&each).map_err(|error| document.at(self.wrap, error))
            }
            (_, Some(node)) => Ok(lock.wrap(document.truth(node, EXPECTED)?)),
        }
    }

    /// Each move is a list of offsets, or keys.
    fn rules(
        &self,
        settings: &Settings<'_>,
        document: &mut Document<'_>,
    ) -> Result<Vec<Rule<'n, 'a>>> {
        if !settings.moves.is_empty() {
            let rule = |offsets: &Vec<i32>| Rule {
                name: None,
                offsets: offsets.clone(),
                is_reversible: true,
                node: None,
            };
            return Ok(settings.moves.iter().map(rule).collect());
        }
        if let Some(moves) = self.moves.filter(|_| list_length(self.moves) == Some(0)) {
            document.go_to(moves);
            document
                .source
                .note(Note::NoMoves, "moves is empty, so the lock has the default moves");
        }
        let mut rules = Vec::new();
        for node in items(self.moves) {
            let [name, turn, reversible] = match node.value {
                Value::Table(_) => document.fields(node, ["name", "turn", "reversible"])?.0,
                _ => [None, Some(node), None],
            };
            let offsets: Option<Vec<i64>> = items(turn).iter().map(Node::number).collect();
            let offsets = offsets.filter(|_| turn.is_some() && node.number().is_none());
            let offsets = offsets.ok_or_else(|| {
                document
                    .invalid(node, "a move needs a turn: a list with a whole number for each wheel")
            })?;
            rules.push(Rule {
                name: name
                    .map(|name| document.word(name, "name must be text"))
                    .transpose()?
                    .map(Into::into),
                offsets: offsets
                    .into_iter()
                    .map(|offset| i32::try_from(offset).unwrap_or(i32::MAX))
                    .collect(),
                is_reversible: reversible.map_or(Ok(true), |node| {
                    document.truth(node, "reversible must be true or false")
                })?,
                node: turn,
            });
        }
        Ok(rules)
    }
}

fn alphabet(positions: i64) -> Result<&'static str> {
    ensure!((2..=36).contains(&positions), Invalid, "positions is 2 to 36; for more, give labels");
    Ok(&ALPHABET[..positions as usize])
}
