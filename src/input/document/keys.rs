//! Fills in a puzzle's description from its keys.

use super::Document;
use super::contents::{Holds, Outer};
use super::node::Node;
use super::skip::{Among, Skipper};
use super::walk::{Field, keys_of};
use crate::error::Quoted;
use crate::input::found::expected;
use crate::spec::{
    CodeSpec, Draft, GOAL_OR_GOALS, Key, Keys, MoveSpec, Origin, PerWheel, PuzzleSpec, Source,
};
use crate::{Error, Result};

/// The most that a description takes for each item of a list, and a puzzle besides.
const ITEM_BYTES: u64 = 80;
const ENTRY_BYTES: u64 = 1024;
const WORK: &str = "reading these puzzles";

/// Gives `None` for a value of another type.
type Read<'a, T> = fn(Node<'a>) -> Option<T>;

impl<'a> Document<'a> {
    /// Reads the one puzzle that these keys describe.
    pub fn puzzle(&mut self, node: Node<'a>, fields: Vec<Field<'a>>) -> Result<()> {
        let draft = self.draft(node, fields)?;
        self.entries.push_back(self.flags.finish(draft)?);
        Ok(())
    }

    /// The same, before the reader's own dead ends are added.
    pub fn draft(&mut self, node: Node<'a>, mut fields: Vec<Field<'a>>) -> Result<Draft> {
        let size = ENTRY_BYTES + fields.iter().map(bytes_for).sum::<u64>();
        self.claim.grow_by(size, WORK).map_err(|error| self.cursor.at(node).locate(error))?;
        let given = keys_of(&fields);
        let adopted = self.adopt(&mut fields, given);
        let mut draft = self.describe(&fields)?.draft(self.cursor.at(node).clone())?;

        let keys = keys_of(&fields).union(keys_of(&adopted));
        let is_named =
            fields.iter().any(|field| field.key == Some(Key::Name) && field.is_outermost);
        let mut skipper = Skipper::new(&mut self.cursor, &draft.words, draft.start);
        // TOML that was written for lockbase has no keys for other programs.
        skipper.is_strict =
            self.is_toml && (is_named || keys.meets(Keys::OF_LOCK) || keys.is_empty());
        let without_short = Outer::new(given, &draft.words);
        let is_short_list = |list| {
            self.bare.holds(list) == Holds::List && without_short.holds(list) == Holds::Nothing
        };
        skipper.took_short_numbers = adopted
            .iter()
            .any(|list| list.value.is_short(&draft.words) || is_short_list(list.value));
        skipper.puzzle(&fields, keys)?;
        for list in &adopted {
            skipper.check_rules(&list.name, list.value, Among::Puzzle)?;
        }

        for field in &fields {
            if let Some(key @ (Key::DeadEnds | Key::Allowed)) = field.key {
                // `{"deadends": {"list": ["0201"]}}`
                let inner = field.value.only_entry().filter(|inner| inner.is_list());
                self.add_list(&mut draft, key, inner.unwrap_or(field.value))?;
            }
        }
        for list in adopted {
            self.add_unnamed(&mut draft, list.value)?;
        }
        Ok(draft)
    }

    /// The description that the known keys give, under the reader's flags.
    pub fn describe(&mut self, fields: &[Field<'a>]) -> Result<PuzzleSpec> {
        let keys = keys_of(fields);
        self.check_once_each(fields)?;
        let mut spec = PuzzleSpec::default();
        for field in fields {
            self.fill(&mut spec, field, keys)?;
        }
        let uses_positions = spec.has_positions() || spec.moves.is_some() || !spec.describes_lock();
        let mut spec = spec.under(&self.flags.spec);
        // `[0, 2, 0, 2]` may be one target or four, and only the wheels can tell.
        if let Some(target) = fields.iter().find(|field| field.key == Some(Key::Target))
            && let Some(positions) = small_positions(target.value, keys)
            && uses_positions
            && Some(positions.len()) == spec.wheels
        {
            spec.targets = vec![CodeSpec::Positions(positions)];
        }
        Ok(spec)
    }

    fn check_once_each(&mut self, fields: &[Field<'a>]) -> Result<()> {
        let mut seen: Vec<&Field<'a>> = Vec::new();
        for field in fields.iter().filter(|field| field.key.is_some()) {
            if let Some(other) = seen.iter().find(|other| other.key == field.key) {
                // A level's own keys come before those that it shares, wherever they stand.
                let mut both = [*other, field];
                both.sort_by_key(|each| self.cursor.at(each.value).line);
                let [first, second] = both;
                let line = self.cursor.at(first.value).line;
                let error = given_twice(&second.name, self.cursor.at(second.value));
                return Err(
                    error.with_suffix(format_args!("; line {line} has {}", Quoted(&first.name)))
                );
            }
            seen.push(field);
        }
        Ok(())
    }

    /// Puts a key's value into its field, and remembers its lines.
    fn fill(&mut self, spec: &mut PuzzleSpec, field: &Field<'a>, keys: Keys) -> Result<()> {
        let node = field.value;
        let Some(key) = field.key else { return Ok(()) };
        let mut lines = vec![self.cursor.at(node).line];
        match key {
            Key::Name => spec.name = Some(self.typed(key, node, word)?),
            Key::Wheels => spec.wheels = Some(self.typed(key, node, count)?),
            Key::Positions => spec.positions = Some(self.per_wheel(key, node, count)?),
            Key::Labels => spec.labels = Some(self.per_wheel(key, node, word)?),
            Key::Wrap => spec.wrap = Some(self.per_wheel(key, node, Node::truth)?),
            Key::AnyAmount => spec.any_amount = self.typed(key, node, Node::truth)?,
            Key::Moves => spec.moves = Some(self.each(node.items(), &mut lines, Self::one_move)?),
            Key::Start => spec.start = Some(self.code(node.only_item().unwrap_or(node))?),
            Key::Goal if node.only_item().is_some() || small_positions(node, keys).is_some() => {
                spec.goal = Some(self.code(node.only_item().unwrap_or(node))?)
            }
            Key::Goal | Key::Goals if keys.has(Key::Goal) && keys.has(Key::Goals) => {
                return Err(self.cursor.at(node).invalid(GOAL_OR_GOALS));
            }
            Key::Goal | Key::Goals => {
                spec.goals = self.each(node.items(), &mut lines, Self::code)?
            }
            Key::Target => spec.targets = self.each(node.items(), &mut lines, Self::code)?,
            Key::DeadEnds => {
                spec.deadends = self.each(samples(node, keys), &mut lines, Self::code)?
            }
            Key::Allowed if !node.is_list() && node.text().is_none() => {
                let why = "allowed must be a list of codes; put other data under meta";
                return Err(self.cursor.at(node).invalid(why));
            }
            Key::Allowed => {
                spec.allowed = Some(self.each(samples(node, keys), &mut lines, Self::code)?)
            }
            Key::Expected => spec.expected = self.answers(node),
            Key::Meta => spec.meta = Some(node.0.to_owned()),
        }
        let key = if key == Key::Goal && spec.goal.is_none() { Key::Goals } else { key };
        spec.origins.insert(key, Origin::Lines(lines));
        Ok(())
    }

    fn typed<T>(&mut self, key: Key, node: Node<'a>, read: Read<'a, T>) -> Result<T> {
        self.cursor.expect(node, read(node), format_args!("{} must be {}", key.name(), key.takes()))
    }

    fn per_wheel<T>(&mut self, key: Key, node: Node<'a>, read: Read<'a, T>) -> Result<PerWheel<T>> {
        if !node.is_list() {
            return self.typed(key, node, read).map(PerWheel::All);
        }
        node.items()
            .map(|item| self.typed(key, item, read))
            .collect::<Result<_>>()
            .map(PerWheel::Each)
    }

    /// Reads each item of a list, and puts their lines in place of the list's.
    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = Node<'a>>,
        lines: &mut Vec<u64>,
        read: fn(&mut Self, Node<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for item in items {
            lines.truncate(values.len());
            lines.push(self.cursor.at(item.get("turn").unwrap_or(item)).line);
            values.push(read(self, item)?);
        }
        Ok(values)
    }

    pub fn code(&mut self, node: Node<'a>) -> Result<CodeSpec> {
        let why = "a code must be text, such as \"0202\", or a list of positions from 0";
        self.cursor.expect(node, code(node), why)
    }

    /// A move is a list of offsets, or keys.
    fn one_move(&mut self, node: Node<'a>) -> Result<MoveSpec> {
        let offset = |item: Node<'_>| Some(i32::try_from(item.number()?).unwrap_or(i32::MAX));
        let turn = if node.is_list() { Some(node) } else { node.get("turn") };
        let turn = turn.and_then(|turn| turn.items().map(offset).collect());
        let why = "a move needs a turn: a list with a whole number for each wheel";
        let mut play = MoveSpec::new(self.cursor.expect(node, turn, why)?);
        let mut seen = Vec::new();
        for (name, value) in node.entries().filter(|(name, _)| MoveSpec::KEYS.contains(&&**name)) {
            if seen.contains(&name) {
                return Err(given_twice(&name, self.cursor.at(value)));
            } else if name == "name" && !value.is_null() {
                play.name = Some(self.typed(Key::Name, value, word)?);
            } else if name == "reversible" && !value.is_null() {
                play.reversible =
                    self.cursor.expect(value, value.truth(), "reversible must be true or false")?;
            }
            seen.push(name);
        }
        Ok(play)
    }

    /// A number of turns or a list of them, perhaps under a key of its own.
    fn answers(&mut self, node: Node<'a>) -> Vec<Option<u32>> {
        let node = node.only_entry().unwrap_or(node);
        let mut answers = Vec::new();
        for item in node.items() {
            match item.word().and_then(|word| expected(word.trim())) {
                Some(turns) => answers.push(turns),
                None => self.cursor.at(item).note_once(
                    "skipped an expected answer that is not a number of turns, or -1".into(),
                ),
            }
        }
        answers
    }
}

fn code(node: Node<'_>) -> Option<CodeSpec> {
    // `["0202"]` is a row of one cell.
    let text = node.only_item().and_then(Node::text).map(|text| CodeSpec::Text(text.into()));
    text.or(node.number().map(CodeSpec::Number))
        .or_else(|| node.positions().map(CodeSpec::Positions))
}

/// The items of a long list that bear on the number of wheels: one in positions, and two of
/// different lengths. The list itself is streamed once that number is known.
fn samples(list: Node<'_>, keys: Keys) -> Vec<Node<'_>> {
    let nested =
        if list.is_flat() { None } else { list.items().find(|item| item.positions().is_some()) };
    let may_tell = (keys.has(Key::Positions) || keys.has(Key::Labels)) && !keys.has(Key::Wheels);
    if !may_tell {
        return Vec::from_iter(nested);
    }
    let length = |item: &Node<'_>| item.word().map(|word| word.chars().count());
    let mut words = list.items().filter(|item| length(item).is_some_and(|length| length > 0));
    let first = words.next();
    let other = words.find(|item| length(item) != first.as_ref().and_then(length));
    [nested, first, other].into_iter().flatten().collect()
}

/// A list of small numbers is one code, by its positions. `[1234, 5678]` is two codes.
fn small_positions(node: Node<'_>, keys: Keys) -> Option<Vec<usize>> {
    let positions = node.positions()?;
    let are_small = keys.has(Key::Labels) || positions.iter().all(|&at| at < 100);
    (positions.len() > 1 && are_small).then_some(positions)
}

fn word(node: Node<'_>) -> Option<String> {
    node.word().map(Into::into)
}

/// A negative count is as wrong as 0, and gets the same message.
fn count(node: Node<'_>) -> Option<usize> {
    Some(usize::try_from(node.number()?).unwrap_or(0))
}

fn given_twice(name: &str, source: &Source) -> Error {
    source.invalid(format_args!("the key {} is given twice", Quoted(name)))
}

/// The most memory that a field takes in a description. Lists of dead ends are streamed instead.
fn bytes_for(field: &Field<'_>) -> u64 {
    let text = field.value.0.as_bytes();
    match field.key {
        None | Some(Key::DeadEnds | Key::Allowed) => 0,
        Some(Key::Name | Key::Meta) => 3 * text.len() as u64,
        Some(_) => text.len() as u64 + ITEM_BYTES * memchr::memchr_iter(b',', text).count() as u64,
    }
}
