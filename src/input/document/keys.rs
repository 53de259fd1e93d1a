//! A puzzle from its keys.

use super::fields::{Document, Field, items};
use super::lock::{LockFields, Settings};
use super::node::{Node, Value};
use crate::error::Quoted;
use crate::input::found::{Case, expected};
use crate::input::text::Words;
use crate::puzzle::DeadEnds;
use crate::{Code, LockBuf, Result};

const KEYS: [&str; 12] = [
    "name",
    "wheels",
    "positions",
    "labels",
    "wrap",
    "moves",
    "start",
    "goal",
    "goals",
    "deadends",
    "target",
    "expected",
];

/// The puzzle's wheels and their labels, which are all that a code needs to be read.
pub(super) fn read_wheels(
    settings: &Settings<'_>,
    table: &Node<'_>,
    document: &mut Document<'_>,
) -> Result<LockBuf> {
    let ([_name, wheels, positions, labels, ..], _) = document.fields(table, KEYS)?;
    LockFields { wheels, positions, labels, ..LockFields::default() }.read(settings, document)
}

pub(super) fn read(
    settings: &Settings<'_>,
    table: &Node<'_>,
    document: &mut Document<'_>,
) -> Result<(LockBuf, Case)> {
    read_after_list(settings, table, false, document)
}

/// Reads a puzzle whose dead ends may have been streamed out of it. If one of those was written as
/// positions, then `has_positions` says so, since the target is then read that way too.
pub(super) fn read_after_list(
    settings: &Settings<'_>,
    table: &Node<'_>,
    has_positions: bool,
    document: &mut Document<'_>,
) -> Result<(LockBuf, Case)> {
    document.go_to(table);
    let line = document.source.line;
    let (
        [
            name,
            wheels,
            positions,
            labels,
            wrap,
            moves,
            start,
            goal,
            goals,
            deadends,
            target,
            answers,
        ],
        others,
    ) = document.fields(table, KEYS)?;
    if let (Some(_), Some(goals)) = (goal, goals) {
        return Err(document.invalid(goals, "give goal or goals, and not both"));
    }

    // Under `start` or `goal`, a list of small numbers is one code, by its positions.
    let as_positions = |field: Field<'_, '_>| {
        field?
            .positions()
            .filter(|list| list.len() > 1 && list.iter().all(|&at| at < 100 || labels.is_some()))
    };
    let describes_lock = [wheels, positions, labels, wrap, moves].iter().any(Option::is_some);
    let nested = items(goals).iter().chain(items(deadends)).find_map(Node::positions);
    let spelt = goal
        .and_then(Node::text)
        .filter(|text| !text.contains([',', ' ']))
        .map(|text| text.chars().count());
    let listed = as_positions(start).or(as_positions(goal)).or(nested).map(|list| list.len());
    let implied_wheels = listed.or(spelt.filter(|&length| describes_lock || length > 4));
    let lock = LockFields { wheels, positions, labels, wrap, moves, implied_wheels }
        .read(settings, document)?;

    let words = Words::new(lock.as_lock());
    let is_lost = |node: &Node<'_>| {
        node.holds_code(&words)
            && (node.word().is_none() || (deadends.is_none() && !describes_lock))
    };
    if let Some((key, node)) = others.into_iter().find(|(_, node)| is_lost(node)) {
        return Err(document
            .invalid(node, &format!("it is not clear what the codes under {} are", Quoted(key))));
    }
    let mut case = Case { line, ..Case::new(lock.as_lock(), document.source) };
    let mut codes = Codes { words: &words, document };
    if let Some(name) = name {
        case.name = Some(codes.document.word(name, "name must be text")?.into_owned());
    }
    if let Some(start) = start.filter(|_| !settings.has_start) {
        case.start = Some(codes.one(if let [only] = items(Some(start)) { only } else { start })?);
    }
    let goals = if as_positions(goal).is_some() {
        goal.map(std::slice::from_ref).unwrap_or_default()
    } else {
        items(goal.or(goals))
    };
    for node in goals.iter().filter(|_| !settings.has_goals) {
        match codes.text(node) {
            Some(list) => words.add_goals(list, &mut case.goals, codes.document.source)?,
            None => case.goals.push(codes.one(node)?),
        }
    }
    add_deadends(items(deadends), &words, &mut case.dead, codes.document)?;
    let uses_positions = has_positions || listed.is_some() || moves.is_some() || !describes_lock;
    let is_one_target =
        uses_positions && as_positions(target).is_some_and(|list| list.len() == words.wheels);
    let targets = if is_one_target {
        target.map(std::slice::from_ref).unwrap_or_default()
    } else {
        items(target)
    };
    case.targets = targets.iter().map(|node| codes.one(node)).collect::<Result<_>>()?;
    for node in items(answers) {
        let turns = node.word().and_then(|word| word.trim().parse().ok()).and_then(expected);
        match turns {
            Some(turns) => case.expected.push(turns),
            None => codes
                .document
                .source
                .say(line, "skipped an expected answer that is not a number of turns, or -1"),
        }
    }
    Ok((lock, case))
}

/// Adds items of the list of dead ends.
pub(super) fn add_deadends(
    nodes: &[Node<'_>],
    words: &Words,
    dead: &mut DeadEnds,
    document: &mut Document<'_>,
) -> Result<()> {
    let mut codes = Codes { words, document };
    for node in nodes {
        let code = match codes.text(node) {
            Some(text) if let Some(code) = words.quick(text.as_bytes(), false) => code,
            Some(list) => {
                for word in list.split(',').map(str::trim) {
                    words.add(word, dead, codes.document.source)?;
                }
                continue;
            }
            None => codes.one(node)?,
        };
        dead.add(code.0).map_err(|error| codes.document.source.locate(error))?;
    }
    Ok(())
}

struct Codes<'a, 's> {
    words: &'a Words,
    document: &'a mut Document<'s>,
}

impl Codes<'_, '_> {
    fn text<'n>(&mut self, node: &'n Node<'_>) -> Option<&'n str> {
        self.document.go_to(node);
        node.text()
    }

    /// A code as text, a number or a list of positions.
    fn one(&mut self, node: &Node<'_>) -> Result<Code> {
        const EXPECTED: &str =
            "a code must be text, such as \"0202\", or a list of positions from 0";
        self.document.go_to(node);
        if !matches!(node.value, Value::List(_)) {
            let word = self.document.word(node, EXPECTED)?;
            return self.words.code(word.trim(), self.document.source);
        }
        let positions = node.positions().and_then(|list| {
            list.into_iter().map(|at| usize::try_from(at).ok()).collect::<Option<Vec<_>>>()
        });
        let positions = positions.ok_or_else(|| self.document.invalid(node, EXPECTED))?;
        self.words.lock().code_at(&positions).map_err(|error| self.document.source.locate(error))
    }
}
