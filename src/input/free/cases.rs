//! Gives each value its role, by its name and by where it stands, and tells where a case ends.
//!
//! A case has one list of dead ends. A code with no name after that list, outside its brackets, is
//! the target. Once a case has a list and a target or a goal it is complete, and whatever it has
//! already begins the next.

use super::doubts::{self, Bare, OUTSIDE, Shape, doubt};
use super::fields::{Fields, Item, NO_BRACKET, Name, Value};
use super::tokens::Tokens;
use crate::error::Quoted;
use crate::input::found::{Found, Trust, expected};
use crate::spec::{Key, Keyword, Meaning};
use crate::{Advice, Error, Result};

#[derive(Default)]
pub(super) struct Cases {
    /// Whether the codes stand under a lone heading.
    pub is_column: bool,
    /// What to say of a title that may hold a dead end, if the list turns out bare or absent.
    pub title_doubt: Option<Error>,
    pub seen: Seen,
    /// Whether the last item went into the list: of dead ends, or of the codes to ask about.
    pub has_listed: bool,
    /// The values of this line, and of the one above.
    shape: Shape,
    above: Shape,
}

/// What has been seen of the case that is being read.
#[derive(Default)]
pub(super) struct Seen {
    /// Whether it has a list, even an empty one.
    pub has_list: bool,
    /// The bracket that its dead ends come from, and whether that is one cell of a column.
    list: Option<(u64, bool)>,
    /// The bracket of its list, and the last to hold any of its values. Those with a lower number
    /// than the list's are round the list.
    list_bracket: u64,
    last_bracket: u64,
    pub bare: Bare,
    target_line: u64,
    /// The line of the first short number in its list.
    short_line: Option<u64>,
    /// The line of a start or a goal that may belong to the next case.
    late_line: Option<u64>,
    /// What to say if it ends with no list.
    if_no_list: Option<Error>,
}

impl Cases {
    pub fn begin_column(&mut self, found: &mut Found) {
        self.is_column = true;
        found.trust = found.trust.max(Trust::Column);
        self.begin_line();
    }

    fn is_reading(&self, bracket: u64) -> bool {
        self.seen.list.is_some_and(|(list, _)| list == bracket)
    }

    fn is_complete(&self, found: &Found) -> bool {
        self.seen.has_list && found.case.has_question()
    }

    pub fn is_answered(&self, found: &Found) -> bool {
        self.is_complete(found) && !found.case.expected.is_empty()
    }

    pub fn take(&mut self, item: Item<'_>, found: &mut Found) -> Result<()> {
        self.has_listed = false;
        match item {
            Item::Value(value) => self.value(&value, found),
            Item::Text { name: "name", text, depth: 1 }
                if found.is_puzzle() && !self.is_reading(NO_BRACKET) =>
            {
                self.name_case(text, found)
            }
            Item::Text { name, text, depth } | Item::Prose { name, text, depth } => {
                self.skip(name, text, depth, found)
            }
            Item::EmptyList { bracket, is_literal } => {
                self.begin_case_if(is_literal, found)?;
                self.seen.has_list = true;
                self.seen.list_bracket = bracket;
                self.seen.last_bracket = bracket;
                Ok(())
            }
            Item::Explanation => Ok(()),
        }
    }

    /// Takes the codes that go on with the list straight after one of its own, with no closer look.
    pub fn take_more(&mut self, tokens: &mut Tokens<'_>, depth: usize, found: &mut Found) {
        let before = found.codes.len();
        let gap = tokens.take_codes(&mut found.codes);
        let codes = &found.codes[before..];
        self.shape.add_whole(codes.len(), &found.words);
        if depth == 0 && found.trust == Trust::File {
            self.seen.bare.add_run(codes, gap, &found.words);
        }
    }

    fn name_case(&mut self, name: &str, found: &mut Found) -> Result<()> {
        self.begin_case_if(found.case.name.is_some(), found)?;
        if found.case.name.replace(name.to_owned()).is_some() && !found.is_trusted() {
            return Err(doubts::second_puzzle(&found.source));
        }
        Ok(())
    }

    /// Passes over a value under an unknown name. A code is only passed over in a record, such as
    /// `{id: 1001, code: "0201"}`.
    fn skip(&mut self, name: &str, text: &str, depth: usize, found: &mut Found) -> Result<()> {
        doubts::other_rules(name, text, found)?;
        if found.is_puzzle() && found.words.is_pattern(text) {
            if found.is_trusted() {
                return found.add(Keyword::Code, text);
            } else if depth == 0 {
                return Err(doubts::unclear(name, &found.source));
            }
            let why = "it is not clear what the code here is; name it deadend";
            self.seen.if_no_list.get_or_insert_with(|| found.source.invalid(why));
        }
        found.source.note_once(format!("skipped the name {}", Quoted(name)));
        Ok(())
    }

    fn value(&mut self, value: &Value<'_>, found: &mut Found) -> Result<()> {
        let keyword = value.name.and_then(Name::keyword);
        if let Some(name) = value.name {
            doubts::unclear_field(name, value, found)?;
            if keyword.is_some() && name.record > self.seen.last_bracket {
                self.end_if_complete(found)?;
            }
            match keyword {
                None if value.is_direct => {
                    return self.skip(&name.text, value.word, value.depth, found);
                }
                Some(Keyword::Expected) if !found.is_puzzle() => return Ok(()),
                Some(Keyword::Expected) => {
                    found.case.expected.truncate(name.values - 1);
                    found.case.expected.extend(expected(value.word.trim_end_matches('.')));
                    return Ok(());
                }
                _ => {}
            }
        }
        self.shape.add(value.word, &found.words);
        if !found.is_puzzle() {
            self.seen.has_list = true;
            self.has_listed = matches!(keyword, None | Some(Keyword::Code | Keyword::Target));
            return found.add(keyword.unwrap_or(Keyword::Code), value.word);
        }

        let is_past_list = value.bracket < self.seen.list_bracket && !found.is_trusted();
        let role =
            keyword.unwrap_or(if is_past_list { Keyword::Target } else { Keyword::DeadEnds });
        match (role, value.name) {
            (Keyword::Target, _) => self.target(value, found)?,
            (Keyword::Start, Some(name)) => self.start(name, value.word, found)?,
            (Keyword::Goal, Some(name)) => self.goal(name, found)?,
            _ => self.deadend(value, found)?,
        }
        self.seen.last_bracket = self.seen.last_bracket.max(value.bracket);
        if let Some(name) = value.name {
            if let Some(doubt) = doubts::long_heading(name, value, &found.source) {
                self.seen.if_no_list.get_or_insert(doubt);
            }
            if name.values == 1 && !matches!(name.meaning, Meaning::Whole(_)) {
                found.source.note_taken(&name.text, role.key().unwrap_or(Key::DeadEnds));
            }
        }
        found.add(role, value.word)
    }

    fn target(&mut self, value: &Value<'_>, found: &mut Found) -> Result<()> {
        let name = value.name.filter(|name| name.keyword().is_some());
        if name.is_none() && found.words.is_short_number(value.word.as_bytes()) {
            return Err(doubt(OUTSIDE, found.source.line, &found.source));
        }
        let is_named_again = name.is_some_and(|name| name.values == 1);
        self.begin_case_if(is_named_again && !found.case.targets.is_empty(), found)?;
        self.seen.target_line = found.source.line;
        let takes_several = name.is_some_and(|name| !value.is_direct || name.is_plural());
        if !takes_several && !found.case.targets.is_empty() {
            return Err(second("target", value.word, found));
        }
        Ok(())
    }

    fn start(&mut self, name: &Name, word: &str, found: &mut Found) -> Result<()> {
        self.begin_case_if(found.case.start.is_some() || is_after_answer(name, found), found)?;
        if found.case.start.is_some() {
            return Err(second("start", word, found));
        }
        self.watch_if_late(name, true, found);
        Ok(())
    }

    fn goal(&mut self, name: &Name, found: &mut Found) -> Result<()> {
        if name.values > 1 {
            return Ok(());
        }
        // `goal = 1111` and `goal = 2222` are two goals, but not if each has a record of its own.
        let is_again = !found.case.goals.is_empty();
        let is_in_new_record = name.bracket > self.seen.last_bracket;
        self.begin_case_if(is_again && (is_in_new_record || is_after_answer(name, found)), found)?;
        if is_in_new_record && !found.case.goals.is_empty() {
            return Err(doubts::second_puzzle(&found.source));
        }
        self.watch_if_late(name, is_again, found);
        Ok(())
    }

    /// After a complete case, a start or a goal in another record may be the next case's. So may
    /// one on a line below the target, if `may_lead` says that a case could open with it.
    fn watch_if_late(&mut self, name: &Name, may_lead: bool, found: &Found) {
        let is_below =
            may_lead && name.bracket == NO_BRACKET && found.source.line > self.seen.target_line;
        if self.is_complete(found) && (is_below || name.bracket > self.seen.last_bracket) {
            self.seen.late_line = Some(found.source.line);
        }
    }

    /// Checks that a dead end is of the case's one list, or begins another case.
    fn deadend(&mut self, value: &Value<'_>, found: &mut Found) -> Result<()> {
        let line = found.source.line;
        // Records such as `{code: 0120}, {code: 0007}` make one list.
        let bracket = if value.is_direct { NO_BRACKET } else { value.bracket };
        let is_named_again = value
            .name
            .is_some_and(|name| name.values == 1 && name.depth == 0 && name.keyword().is_some());
        self.begin_case_if(is_named_again || !self.is_reading(bracket), found)?;

        let is_bare = value.depth == 0 && value.name.is_none() && !self.is_column;
        if let Some(doubt) = self.title_doubt.take()
            && is_bare
        {
            return Err(doubt);
        }
        let is_reading = self.is_reading(bracket);
        let fits =
            self.seen.list.is_none_or(|(_, was_cell)| is_reading || (was_cell && value.is_cell));
        if !fits && !found.is_trusted() {
            return Err(doubts::second_list(value.word, self.seen.short_line, &found.source));
        }
        self.has_listed = true;
        self.seen.has_list = true;
        self.seen.list = Some((bracket, value.is_cell && !is_reading));
        self.seen.list_bracket = self.seen.list_bracket.max(bracket);
        if found.words.is_short_number(value.word.as_bytes()) {
            self.seen.short_line.get_or_insert(line);
        }
        if value.depth == 0 && found.trust == Trust::File {
            self.seen.bare.add(value.word, value.gap, &found.words, line);
        }
        Ok(())
    }

    /// Begins another case if this one is complete and `is_new` says that something repeats.
    fn begin_case_if(&mut self, is_new: bool, found: &mut Found) -> Result<()> {
        if !is_new || !self.is_complete(found) {
            return Ok(());
        }
        if let Some(line) = self.seen.late_line
            && found.case.expected.is_empty()
        {
            let why =
                "it is not clear which case this belongs to; put it before that case's target";
            return Err(found.source.invalid_at(line, why));
        }
        self.end_if_complete(found).map(drop)
    }

    /// Hands on the case if it is complete, and gives whether it was.
    pub fn end_if_complete(&mut self, found: &mut Found) -> Result<bool> {
        if !self.is_complete(found) {
            return Ok(false);
        }
        self.check_case(found)?;
        found.next_case().map(|()| true)
    }

    pub fn begin_line(&mut self) {
        self.above = std::mem::take(&mut self.shape);
    }

    /// The doubts that need a whole line.
    pub fn check_line(&self, line: &str, fields: &Fields, found: &Found) -> Result<()> {
        let above = if fields.is_structured { None } else { Some(self.above) };
        match self.shape.doubt(line, found.words.wheels, above, fields.is_after_deadends()) {
            Some(why) if !found.is_trusted() => Err(doubt(why, found.source.line, &found.source)),
            _ => Ok(()),
        }
    }

    /// The doubts that need a whole case. What was seen of it is then forgotten.
    pub fn check_case(&mut self, found: &Found) -> Result<()> {
        let is_complete = self.is_complete(found);
        let seen = std::mem::take(&mut self.seen);
        seen.bare.finish(&found.source)?;
        if let Some(doubt) = self.title_doubt.take().or(seen.if_no_list)
            && !seen.has_list
        {
            return Err(doubt);
        }
        let why = if found.case.line == 0 || is_complete {
            return Ok(());
        } else if seen.has_list {
            "a second list begins here, with no target of its own"
        } else if found.case.has_question() {
            "a second target is here, with no list of its own"
        } else {
            "a case begins here, and has no list and no target"
        };
        Err(found.source.invalid_at(found.case.line, why))
    }
}

/// An answer ends a case on a page, but a record may give its keys in any order.
fn is_after_answer(name: &Name, found: &Found) -> bool {
    name.bracket == NO_BRACKET && !found.case.expected.is_empty()
}

fn second(noun: &str, word: &str, found: &Found) -> Error {
    let why = format_args!(
        "{} would be a second {noun}; if it is a dead end, put it in their list",
        Quoted(word)
    );
    found.source.invalid(why).advise(Advice::ChooseColumn)
}
