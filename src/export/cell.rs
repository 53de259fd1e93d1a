//! Escapes a set's name as a CSV field, which `export` writes and `query` reads back.

/// Whether a spreadsheet would take a name for a formula, and so it gets an apostrophe before it.
/// So does such a name that has apostrophes already, which keeps `=x` and `'=x` apart.
pub(crate) fn needs_apostrophe(name: impl AsRef<[u8]>) -> bool {
    let past_apostrophes = name.as_ref().iter().skip_while(|&&byte| byte == b'\'');
    past_apostrophes
        .copied()
        .find(|&byte| byte != b' ')
        .is_some_and(|first| b"=+-@\t\r\n".contains(&first))
}

pub(super) fn csv_cell(name: &str) -> String {
    let text = if needs_apostrophe(name) { format!("'{name}") } else { name.to_owned() };
    // Unquoted, these would be trimmed, or make the row a Markdown fence.
    let is_fragile = text.trim() != text || text.starts_with('\u{FEFF}') || text.starts_with("```");
    if is_fragile || text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
