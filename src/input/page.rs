//! Finds the examples on a problem page. Each runs from `Input:` to its answer or its explanation.

use super::declaration::name;
use super::lexer::{Lexer, without_bullet};
use super::translate::Translated;
use crate::spec::{Key, squashed};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Above the first example, where keys apply to every example.
    Top,
    Example,
    /// In a judge's result panel, `Output` is the user's own answer, and `Expected` follows it.
    OwnOutput,
    /// The answer's name, with its value still to come.
    AnswerName,
    Answer,
    Prose,
}

/// Whether some line begins with `Input:`.
pub(super) fn is_page(text: &str) -> bool {
    let may_be_input = |line: &&str| line.contains("nput") || line.contains("输入");
    let mut lines = text.split(['\n', '\r']).filter(may_be_input);
    lines.any(|line| Key::named(&split(line).0) == Some(Key::Input))
}

/// Returns the page with its lines of prose left empty, which makes it pasted code.
pub(super) fn without_prose(text: &str) -> Translated {
    let is_panel = text.contains("\nExpected");
    let mut place = Place::Top;
    let mut kept = String::new();
    for (above, line) in (0..).zip(text.lines()) {
        let (name, mark, value) = split(line);
        let is_explanation = matches!(&*squashed(&name), "explanation" | "解释");
        let heads_prose = is_explanation || (mark.is_some() && value.is_empty());
        place = match (place, Key::named(&name)) {
            (_, Some(Key::Input)) if value.contains("Output") => Place::Answer,
            (_, Some(Key::Input)) => Place::Example,
            (Place::Example, _) if is_panel && name == "Output" => Place::OwnOutput,
            (Place::Example | Place::OwnOutput, Some(Key::Expected)) if value.is_empty() => {
                Place::AnswerName
            }
            (Place::Example | Place::OwnOutput, Some(Key::Expected)) => Place::Answer,
            (Place::Example, None) if heads_prose => Place::Prose,
            (Place::AnswerName, _) if !value.is_empty() => Place::Answer,
            (Place::Answer, _) => Place::Prose,
            _ => place,
        };
        let is_outside = matches!(place, Place::Top | Place::Prose);
        let is_data = is_outside && is_data(&name, mark, value, place == Place::Top);
        let is_input = line.to_lowercase().contains("input")
            && line.contains(':')
            && line.contains(['=', '[']);
        if (is_data && place == Place::Prose) || (is_outside && is_input) {
            let error = error!(
                Invalid,
                "this line is outside the examples; move it into an example, or remove it"
            );
            return Err((above, error));
        }
        if is_data || !(is_outside || place == Place::OwnOutput) {
            kept += line;
        }
        kept.push('\n');
    }
    Ok(kept)
}

/// Splits a line into any name, its `=` or `:`, and the rest.
fn split(line: &str) -> (String, Option<char>, &str) {
    let mut lexer = Lexer::new(without_bullet(line), "", false);
    let (name, mark) = name(&mut lexer).unzip();
    (name.unwrap_or_default(), mark, lexer.rest.trim())
}

/// Whether a line outside the examples gives a part of a puzzle. Below the top, an explanation such
/// as `Start: 0000`, or the code of a solution, does not.
fn is_data(name: &str, mark: Option<char>, value: &str, is_top: bool) -> bool {
    let is_key = Key::named(name).is_some();
    let is_item = |c: char| c.is_numeric() || matches!(c, '"' | '\'');
    let is_list = value.strip_prefix('[').is_some_and(|items| items.starts_with(is_item));
    let is_word = !value.contains(' ');
    let is_codes =
        value.len() > 1 && value.starts_with('0') && !value.contains(char::is_alphabetic);
    match mark {
        Some('=') => is_key || (is_top && (is_word || is_list)),
        Some(_) if is_key => is_list || (is_top && is_word),
        Some(_) => is_top && is_list,
        None => is_top && (is_list || is_codes),
    }
}
