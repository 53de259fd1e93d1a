//! Makes puzzles from a JSON object. TOML, pasted code and Python's dicts are translated to JSON
//! first, so these rules hold for every form.

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::value::RawValue;

use super::collector::{Collector, SetLookup};
use super::columns::Columns;
use super::object::{Object, text_of};
use super::text::LineCounter;
use super::{Reader, Role, even, pasted};
use crate::error::Quoted;
use crate::spec::{
    Case, Draft, Key, MoveSpec, Note, PuzzleSpec, Source, is_descriptive, unknown_key,
};
use crate::{Advice, Error, Location, Result};

/// The most memory that a byte of JSON takes once it is parsed, as in `[1,2,3]`.
const PARSED_BYTES: u64 = 48;
/// A long list is added to its set in pieces of this many bytes.
const LIST_PIECE: usize = 256 << 10;

/// A known key, with its value as JSON.
#[derive(Clone, Copy)]
pub(super) struct Field<'j> {
    key: Key,
    value: &'j str,
    line: u64,
}

impl<'j> Field<'j> {
    fn lines(self) -> LineCounter<'j> {
        LineCounter::new(self.value.as_bytes(), self.line)
    }
}

pub(super) struct Document<'r> {
    pub reader: &'r Reader,
    /// It is at the line on which the object begins.
    pub source: Source,
}

/// Takes the fields of one puzzle, and the line on which it begins.
type Visit<'v> = &'v mut dyn FnMut(&[Field], u64) -> Result<()>;

impl Document<'_> {
    /// Visits the puzzle that an object is, or each level that it wraps, and returns how many.
    /// `text` begins with the object.
    pub fn each_puzzle(&self, object: &Object, text: &[u8], visit: Visit) -> Result<usize> {
        let mut outer = self.fields(object, LineCounter::new(text, self.source.line), &[])?;
        let Some(wrapped) = remove(&mut outer, Key::Levels) else {
            return self.with_input(outer, self.source.line, visit).map(|()| 1);
        };
        outer.retain(|field| !matches!(field.key, Key::Name | Key::Meta | Key::Expected));
        let levels = self.items(wrapped)?;
        for &level in &levels {
            let mut copy = Vec::new();
            let object = Object::of_line(level.value.as_bytes(), &mut copy);
            let object = object.ok_or_else(|| self.wrong_type(level))?;
            self.with_input(self.fields(&object, level.lines(), &outer)?, level.line, visit)?;
        }
        if levels.is_empty() { Err(self.wrong_type(wrapped)) } else { Ok(levels.len()) }
    }

    /// Visits a puzzle, with the keys under its `input` as its own.
    fn with_input(&self, fields: Vec<Field>, line: u64, visit: Visit) -> Result<()> {
        let translated;
        let mut fields = fields;
        if let Some(mut input) = remove(&mut fields, Key::Input) {
            if input.value.starts_with('"') {
                let json = pasted::to_json(&text_of(input.value), "", self.reader);
                translated =
                    json.map_err(|(_, error)| self.at(input.line, error))?.replace('\n', " ");
                input.value = &translated;
            }
            fields = self.fields(&self.parse(input)?, input.lines(), &fields)?;
        }
        match remove(&mut fields, Key::Levels).or(remove(&mut fields, Key::Input)) {
            Some(inner) => Err(self.at(inner.line, error!(Invalid, "this is nested too deeply"))),
            None => visit(&fields, line),
        }
    }

    /// Returns the `outer` fields and those of an object. Any unknown or repeated key is an error.
    fn fields<'j>(
        &self,
        object: &Object<'j>,
        mut lines: LineCounter,
        outer: &[Field<'j>],
    ) -> Result<Vec<Field<'j>>> {
        let mut fields = outer.to_vec();
        let mut has_key = object.names.is_empty();
        for (name, &value) in object.names.iter().zip(&object.values) {
            let line = lines.line_of(value);
            let key = match Key::named(name) {
                _ if self.reader.ignores(name) => continue,
                Some(key) => key,
                None if is_descriptive(name) => continue,
                None => return Err(self.at(line, unknown_key(name))),
            };
            has_key = true;
            if value != "null" && fields.iter().any(|field| field.key == key) {
                let error = error!(Invalid, "{} is given twice for one puzzle", key.name());
                return Err(self.at(line, error));
            }
            fields.extend((value != "null").then_some(Field { key, value, line }));
        }
        let error = || {
            self.at(
                lines.line,
                error!(Invalid, "this object has no puzzle key, such as deadends or target"),
            )
        };
        if has_key { Ok(fields) } else { Err(error()) }
    }

    /// Deserializes a puzzle's fields, and returns a source that knows their lines.
    fn spec(&self, fields: &[Field], line: u64) -> Result<(PuzzleSpec, Source)> {
        let mut source = self.source.clone();
        source.line = line;
        let plain = fields.iter().filter(|field| !matches!(field.key, Key::Moves | Key::Meta));
        let size: u64 = plain.clone().map(|field| field.value.len() as u64).sum();
        let _claim = source.limits.claim(PARSED_BYTES * size, "reading this puzzle")?;
        let mut last = None;
        let pairs = plain.map(|field| (last.insert(*field).key.name(), field.value));
        let spec = deserialize(pairs);
        let mut spec: PuzzleSpec =
            spec.ok_or_else(|| self.wrong_type(last.expect("a value failed")))?;

        for &field in fields {
            if field.key == Key::Meta {
                spec.meta = Some(field.value.to_owned());
            } else if field.key == Key::Moves {
                let moves = self.items(field)?;
                source.key_lines.extend(moves.iter().map(|item| (item.key, item.line)));
                spec.moves =
                    Some(moves.into_iter().map(|item| self.one_move(item)).collect::<Result<_>>()?);
            }
            source.key_lines.push((field.key, field.line));
        }
        Ok((spec, source))
    }

    fn one_move(&self, field: Field) -> Result<MoveSpec> {
        if !field.value.starts_with('{') {
            return self.parse(field);
        }
        let Object { names, values } = self.parse(field)?;
        let mut known: Vec<(&str, &str)> = Vec::new();
        for (name, value) in names.iter().zip(values) {
            let is_new = known.iter().all(|(other, _)| other != name);
            if is_new && matches!(&**name, "name" | "turn" | "reversible") {
                known.push((name, value));
            } else if !self.reader.ignores(name) && !is_descriptive(name) && name != "meta" {
                let name = Quoted(name);
                let error = error!(
                    Invalid,
                    "unknown or repeated key {name} in a move, whose keys are \
                     name, turn and reversible"
                );
                return Err(self.at(field.lines().line_of(value), error.advise(Advice::Ignore)));
            }
        }
        deserialize(known.into_iter()).ok_or_else(|| self.wrong_type(field))
    }

    /// Makes a puzzle. Its lists stay JSON text until the lock is known.
    pub fn draft(&self, fields: &[Field], line: u64) -> Result<Case<Draft>> {
        let is_list = |field: &&Field| {
            matches!(field.key, Key::DeadEnds | Key::Allowed) && field.value.starts_with('[')
        };
        let (mut lists, others): (Vec<Field>, Vec<_>) = fields.iter().partition(is_list);
        lists.retain(|list| list.key == Key::DeadEnds || !self.reader.gives_allowed());
        let (mut spec, mut source) = self.spec(&others, line)?;
        for list in &lists {
            let is_allowed = list.key == Key::Allowed;
            let codes =
                if is_allowed { spec.allowed.insert(Vec::new()) } else { &mut spec.deadends };
            // A first code that is written as positions can give the number of wheels.
            let items = list.value[1..].trim_start();
            if items.starts_with('[') {
                codes.push(self.parse(Field { value: first_value(items), ..*list })?);
            }
            source.key_lines.push((list.key, list.line));
        }
        let mut draft = self.reader.draft(spec, source, None)?;
        for list in lists {
            self.add_list(list, &mut draft).map_err(|error| self.at(list.line, error))?;
        }
        Ok(draft)
    }

    fn add_list(&self, list: Field, case: &mut Case<Draft>) -> Result<()> {
        let mut lines = list.lines();
        let mut rest = &list.value[1..];
        let mut codes = Vec::new();
        loop {
            rest = rest.trim_start_matches([',', ' ', '\t', '\n', '\r']);
            if rest.starts_with(']') {
                return Ok(());
            }
            let draft = case.draft()?;
            let piece = &rest.as_bytes()[..rest.len().min(LIST_PIECE)];
            let may_pad = draft.source.has_noted(Note::Padded);
            let is_plain =
                rest.starts_with('"') || (self.source.integers.is_none() && draft.parser.pads);
            let taken = if is_plain {
                even::read_items(&draft.parser, piece, may_pad, &mut codes)
            } else {
                0
            };
            if taken > 0 {
                draft.set(list.key).add_all(&codes)?;
                codes.clear();
                rest = &rest[taken..];
                continue;
            }

            let value = first_value(rest);
            rest = &rest[value.len()..];
            let mut item = Field { value, line: lines.line_of(value), ..list };
            if value.starts_with('{') {
                let Object { names, values } = self.parse(item)?;
                let role = if list.key == Key::Allowed { Role::Allowed } else { Role::DeadEnds };
                let columns = Columns::find(&names, self.reader, role, &SetLookup::None)?;
                item.value = columns.map_or(value, |columns| values[columns.code]);
            }
            draft.source.go_to_line(item.line);
            draft.add_here(list.key, &self.parse(item)?)?;
        }
    }

    /// Asks a table about a puzzle's targets, or else about its dead ends.
    pub fn ask(&self, fields: &[Field], line: u64, out: &mut Collector) -> Result<()> {
        let find = |keys: &[Key]| fields.iter().find(|field| keys.contains(&field.key.plural()));
        if let Some(Field { key, line, .. }) = find(&[Key::Start, Key::Goals]) {
            let error = error!(
                Invalid,
                "the key {} cannot be used in a query, because the table fixes it",
                key.name()
            );
            return Err(self.at(*line, error.advise(Advice::Ignore)));
        }
        ensure!(!matches!(out.sets, SetLookup::OfFile(_)), Invalid, "this puzzle names no set");
        ensure!(
            !matches!(out.sets, SetLookup::Starts),
            Invalid,
            "write one start and one code in each record"
        );
        let asked = find(&[Key::Targets]).or(find(&[Key::DeadEnds]));
        let key = asked.ok_or_else(|| error!(Invalid, "this puzzle has no target"))?.key;
        let (spec, mut source) = self.spec(fields, line)?;
        if spec.describes_lock() || (key != Key::DeadEnds && !spec.deadends.is_empty()) {
            source.note_once(
                Note::OnlyTargets,
                "ignored the input's lock and dead ends, because the table fixes them",
            );
        }
        source.go_to(key, None);
        for code in if key == Key::DeadEnds { &spec.deadends } else { &spec.targets } {
            let code = out.parser.one(code, &source).map(|code| out.asked.add(code, None));
            code.or_else(|error| out.fail(error))?;
        }
        Ok(())
    }

    fn items<'j>(&self, list: Field<'j>) -> Result<Vec<Field<'j>>> {
        let mut lines = list.lines();
        let items = self.parse::<Vec<&RawValue>>(list)?.into_iter().map(RawValue::get);
        Ok(items.map(|value| Field { value, line: lines.line_of(value), ..list }).collect())
    }

    fn parse<'j, T: Deserialize<'j>>(&self, field: Field<'j>) -> Result<T> {
        serde_json::from_str(field.value).map_err(|_| self.wrong_type(field))
    }

    fn wrong_type(&self, field: Field) -> Error {
        self.at(field.line, field.key.wrong_type(field.value))
    }

    fn at(&self, line: u64, error: Error) -> Error {
        error.at(self.source.at(line))
    }
}

/// Deserializes a struct from the names of its fields and their values as JSON.
fn deserialize<'j, T: Deserialize<'j>>(
    pairs: impl Iterator<Item = (&'j str, &'j str)>,
) -> Option<T> {
    let raw = |json| serde_json::from_str::<&RawValue>(json).expect("the value is valid JSON");
    let pairs = pairs.map(|(name, json)| (name, raw(json)));
    T::deserialize(MapDeserializer::<_, serde_json::Error>::new(pairs)).ok()
}

/// Returns the first item of the rest of a list, which is valid JSON.
fn first_value(items: &str) -> &str {
    let mut values = serde_json::Deserializer::from_str(items).into_iter::<&RawValue>();
    values.next().and_then(Result::ok).expect("the list is valid JSON").get()
}

fn remove<'j>(fields: &mut Vec<Field<'j>>, key: Key) -> Option<Field<'j>> {
    Some(fields.remove(fields.iter().position(|field| field.key == key)?))
}

/// The puzzles of a JSON object from a binding, whose lists may still grow.
///
/// # Errors
///
/// The errors of [`Reader::parse`].
pub fn drafts(reader: &Reader, json: &str) -> Result<Vec<Case<Draft>>> {
    let object = serde_json::from_str(json).map_err(|error| error!(Invalid, "{error}"))?;
    let document = Document { reader, source: reader.source(Location::setting("puzzle")) };
    let mut drafts = Vec::new();
    document.each_puzzle(&object, json.as_bytes(), &mut |fields, line| {
        drafts.push(document.draft(fields, line)?);
        Ok(())
    })?;
    Ok(drafts)
}
