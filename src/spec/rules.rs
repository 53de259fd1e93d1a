//! Names that lockbase does not know, but that plainly speak of the rules.
//!
//! Skipping `no_wrap = true` would answer another puzzle than the one that was meant, so it is an
//! error. `circular = true` agrees with the lock, and is skipped like any unknown name.

use super::Words;
use super::names::{is_lookalike, singular, words_of};
use crate::Code;

/// Words that add nothing to a name's meaning.
const FILLERS: &str = "is has can use enable enabled only n num number of count per each the lock \
    code state list around let var const int bool boolean";
const NEGATIONS: &str = "no non not disable disabled";

const ALLOWING: &str = "allow allowed whitelist permitted valid legal safe word dictionary";

/// What to say of a value that describes other rules than those of the lock and its start, if it
/// does. `written` is the value with any quotes, and `is_in_move` says that it is among the keys of
/// a move.
pub(crate) fn changed_rule(
    name: &str,
    written: &str,
    is_in_move: bool,
    words: &Words,
    start: Code,
) -> Option<&'static str> {
    let (topic, is_negated) = topic(name);
    let is = |topics: &str| is_among(&topic, topics);
    let lock = words.lock();
    let text = written.trim_matches('"');
    let says = |truth: bool| {
        let spellings = if truth != is_negated { "true True yes 1" } else { "false False no 0" };
        spellings.split(' ').any(|spelling| spelling == text)
    };
    let other_number = |than: &dyn Fn(f64) -> bool| text.parse().is_ok_and(|number| !than(number));
    let is_size = |number| lock.wheels().any(|wheel| wheel.positions() as f64 == number);
    // `slots` and `slot_count` are a size, but `slot` is a place.
    let counts = name.ends_with('s') || words_of(name).len() > 1 || is("radix");
    // With none, `bidirectional = false` more likely speaks of a search.
    let has_own_moves = !lock.has_default_moves();
    // `from = 2020` is a year.
    let is_code =
        words.is_pattern(text) && (text != written || text.starts_with('0') || is("start"));

    if (is("wrap wrapping wraparound allowwrap wheelwrap circular cyclic")
        && lock.wheels().all(|wheel| says(!wheel.wraps())))
        || (is("nowrap clamp clamped bounded") && lock.wheels().all(|wheel| says(wheel.wraps())))
    {
        Some("say whether the wheels wrap with the key wrap")
    } else if (is("oneway irreversible unidirectional") && says(true))
        || (is("reversible twoway") && says(false))
        || (has_own_moves && is("forward directed") && says(true))
        || (has_own_moves && is("bidirectional") && says(false))
    {
        (is_in_move || !lock.has_one_way_moves())
            .then_some("give a one-way move reversible = false")
    } else if is("movecost turncost stepcost moveweight") || (is_in_move && is("cost weight price"))
    {
        other_number(&|cost| cost == 1.0).then_some("every move takes one turn")
    } else if is("wheel dial digit plate tumbler") && counts {
        let fits = |number| number == words.wheels as f64 || (is("digit") && is_size(number));
        other_number(&fits).then_some("give the number of wheels with the key wheels")
    } else if is("position slot radix wheelsize positionwheel slotwheel") && counts {
        other_number(&is_size).then_some("give the size of a wheel with the key positions")
    } else if is("alphabet charset") || name == "labels" {
        // `labels = "bug"` shares no label with the lock, so its codes could not be misread.
        let is_other = text != written
            && text.chars().any(|c| words.has_label(c))
            && lock.wheels().all(|wheel| wheel.labels() != text);
        is_other.then_some("give a wheel's labels with the key labels")
    } else if is("start initial init begin from origin") {
        (is_code && words.whole(text) != Some(start)).then_some("give the start with the key start")
    } else if is_lookalike(name) && text.starts_with('0') {
        // `start_index = "0005"`. A count or a year has no leading zero.
        (is_code && words.whole(text) != Some(start))
            .then_some("give a code with the key start, goal or target")
    } else if is("anyamount") {
        says(true).then_some("did you mean any_amount?")
    } else {
        (is(ALLOWING) && !is_negated && words.is_pattern(text))
            .then_some("give the only codes that may be shown with the key allowed")
    }
}

/// Whether the codes below a heading are surely no dead ends, as under `whitelist` or `goal_turns`.
pub(crate) fn heads_no_deadends(name: &str) -> bool {
    let (topic, is_negated) = topic(name);
    is_lookalike(name) || (is_among(&topic, ALLOWING) && !is_negated)
}

/// A name's telling words, joined, and whether it denies them: `no_wrap_around` denies `wrap`.
fn topic(name: &str) -> (String, bool) {
    let mut topic = String::new();
    let mut is_negated = false;
    for word in words_of(name) {
        if is_among(&word, NEGATIONS) {
            is_negated = true;
        } else if !is_among(&word, FILLERS) {
            topic.push_str(singular(&word));
        }
    }
    (topic, is_negated)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| singular(listed) == singular(word))
}
