//! Names that lockbase does not know, but that plainly speak of the rules.
//!
//! Skipping `no_wrap = true` would answer another puzzle than the one that was meant, so it is an
//! error. `circular = true` agrees with the lock, and is skipped like any unknown name.

use super::Words;
use super::names::{singular, words_of};
use crate::Code;

/// A single value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalar<'a> {
    Truth(bool),
    Number(i64),
    Text(&'a str),
}

/// Words that add nothing to a name's meaning.
const FILLERS: &str = "is has can use enable enabled only n num number of count per each the lock \
    code state list around let var const int bool boolean";
const NEGATIONS: &str = "no non not disable disabled";

/// What to say of a value that describes other rules than those of the lock and its start, if it
/// does. `is_in_move` says that it stands among the keys of a move.
pub(crate) fn changed_rule(
    name: &str,
    value: Scalar<'_>,
    is_in_move: bool,
    words: &Words,
    start: Code,
) -> Option<&'static str> {
    let (topic, is_negated) = topic(name);
    let is = |topics: &str| is_among(&topic, topics);
    let lock = words.lock();
    match value {
        Scalar::Truth(truth) => {
            let truth = truth != is_negated;
            let some_wheel = |wraps: bool| lock.wheels().any(|wheel| wheel.wraps() == wraps);
            let changes_wrap = (is("wrap wrapping wraparound allowwrap wheelwrap circular cyclic")
                && !some_wheel(truth))
                || (is("nowrap clamp clamped bounded") && !some_wheel(!truth));
            let is_one_way = (is("oneway irreversible forward directed unidirectional") && truth)
                || (is("reversible twoway bidirectional") && !truth);
            if changes_wrap {
                Some("say whether the wheels wrap with the key wrap")
            } else if is_one_way && (is_in_move || !lock.has_one_way_moves()) {
                Some("give a one-way move reversible = false")
            } else {
                (is("anyamount") && truth).then_some("did you mean any_amount?")
            }
        }
        Scalar::Number(number) => {
            let has_size = lock.wheels().any(|wheel| wheel.positions() as i64 == number);
            let is_cost = is("movecost turncost stepcost moveweight")
                || (is_in_move && is("cost weight price"));
            if is("wheel dial digit plate tumbler") && number != words.wheels as i64 && !has_size {
                Some("give the number of wheels with the key wheels")
            } else if is("position slot radix wheelsize positionwheel slotwheel") && !has_size {
                Some("give the size of a wheel with the key positions")
            } else {
                (is_cost && number != 1).then_some("every move takes one turn")
            }
        }
        Scalar::Text(text) => {
            let code = words.whole(text);
            if is("alphabet charset") && lock.wheels().all(|wheel| wheel.labels() != text) {
                Some("give a wheel's labels with the key labels")
            } else if is("start initial init begin from origin")
                && code.is_some_and(|code| code != start)
            {
                Some("give the start with the key start")
            } else {
                let allows = "allow allowed whitelist permitted valid legal safe word dictionary";
                (is(allows) && !is_negated && code.is_some())
                    .then_some("give the only codes that may be shown with the key allowed")
            }
        }
    }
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
