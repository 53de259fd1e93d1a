//! Tells a list from a puzzle file, and reads either into a puzzle.

use std::path::Path;

use super::lines::{Lines, without_mark};
use super::list::read_deadends;
use super::node::{Node, Value};
use super::source::Source;
use super::{Entry, Reader, keys};
use crate::Result;

/// A puzzle's text is parsed whole, in many times its size. Longer lists belong in a list file.
const MAX_PUZZLE: usize = 8 << 20;
const PARSED_SIZE: u64 = 48;
/// The keys that no list has.
const LOCK_KEYS: [&str; 5] = ["wheels", "positions", "labels", "wrap", "moves"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    List,
    Toml,
    Json,
    JsonLines,
}

impl Form {
    /// Goes by the name's extension, and otherwise by how the text begins.
    pub fn of(lines: &mut Lines<'_>, source: &Source) -> Result<Self> {
        const SAMPLE: usize = 64 << 10;
        let extension = Path::new(&source.name).extension().map(|text| text.to_ascii_lowercase());
        match extension.as_ref().and_then(|text| text.to_str()) {
            Some("toml") => return Ok(Self::Toml),
            Some("jsonl" | "ndjson") => return Ok(Self::JsonLines),
            _ => {}
        }
        let bytes = without_mark(lines.fill_to(SAMPLE, source)?);
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE)]);
        let rows = || text.lines().map(str::trim).filter(|row| !row.is_empty());
        let is_object = |row: &str| row.starts_with('{') && row.contains("\"deadends\"");
        let assigns = |row: &str, key: &str| {
            row.strip_prefix(key).is_some_and(|rest| rest.trim_start().starts_with('='))
        };
        Ok(if rows().take(2).filter(|row| is_object(row)).count() == 2 {
            Self::JsonLines
        } else if text.trim_start().starts_with('{')
            && LOCK_KEYS.iter().any(|key| text.contains(&format!("\"{key}\"")))
        {
            Self::Json
        } else if rows().any(|row| {
            row == "[[moves]]" || LOCK_KEYS.iter().chain(&["name"]).any(|key| assigns(row, key))
        }) {
            Self::Toml
        } else {
            Self::List
        })
    }

    /// The next puzzle. Only JSON Lines can have none, or more than one.
    pub fn read(
        self,
        reader: &Reader,
        lines: &mut Lines<'_>,
        source: &mut Source,
    ) -> Result<Option<Entry>> {
        let stem = Path::new(&source.name).file_stem().unwrap_or_default();
        let mut name = stem.to_string_lossy().into_owned();
        let mut place = source.place(0);
        let entry = match self {
            Self::List => read_list(reader, lines, source)?,
            Self::Toml | Self::Json => {
                let text = whole(lines.fill_to(MAX_PUZZLE + 1, source)?, source)?;
                let _claim =
                    source.limits.claim(PARSED_SIZE * text.len() as u64, "reading this puzzle")?;
                let table = if self == Self::Toml {
                    Node::from_toml(text, source)
                } else {
                    Node::from_json(text, 0, source)
                };
                keys::read(reader, &table?, source)?
            }
            Self::JsonLines => loop {
                let ended = lines.ended;
                let Some(line) = lines.line(false, source) else {
                    if ended {
                        return Ok(None);
                    }
                    lines.fill(0, source)?;
                    continue;
                };
                let text = whole(line, source)?;
                let _claim =
                    source.limits.claim(PARSED_SIZE * text.len() as u64, "reading this puzzle")?;
                if !text.trim().is_empty() {
                    (name, place) = (format!("{name}-{}", source.line), source.place(source.line));
                    break keys::read(
                        reader,
                        &Node::from_json(text, source.line - 1, source)?,
                        source,
                    )?;
                }
            },
        };

        let Entry { mut puzzle, targets } = entry;
        if let Some(start) = &reader.start {
            puzzle.start = reader.setting_code(puzzle.lock(), "start", start)?.0;
        }
        if !reader.goals.is_empty() {
            let goals =
                reader.goals.iter().map(|goal| reader.setting_code(puzzle.lock(), "goals", goal));
            let goals = goals.collect::<Result<Vec<_>>>()?;
            puzzle = puzzle.goal_codes(goals)?;
        }
        if puzzle.get_name().is_empty() {
            puzzle = puzzle.name(name);
        }
        puzzle.location = Some(place);
        Ok(Some(Entry { puzzle: reader.add_deadends(puzzle)?, targets }))
    }
}

fn read_list(reader: &Reader, lines: &mut Lines<'_>, source: &mut Source) -> Result<Entry> {
    let blank = keys::read(reader, &Node { line: 0, value: Value::Table(Vec::new()) }, source)?;
    let (mut puzzle, named) = read_deadends(blank.puzzle, reader.column.clone(), lines, source)?;
    puzzle.start = named.start.first().map_or(0, |start| start.0);
    Ok(Entry { puzzle: puzzle.goal_codes(named.goals)?, targets: named.targets })
}

/// The text of one puzzle.
fn whole<'b>(bytes: &'b [u8], source: &Source) -> Result<&'b str> {
    if bytes.len() > MAX_PUZZLE {
        let error =
            error!(Limit, "the limit for a puzzle's text is 8 MiB; give its dead ends as a list");
        return Err(source.locate(error));
    }
    let bytes = without_mark(bytes);
    str::from_utf8(bytes).map_err(|error| {
        let line = source.line.max(1)
            + memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count() as u64;
        error!(Invalid, "{}: this is not UTF-8; save it as that", source.place(line))
    })
}
