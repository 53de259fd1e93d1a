//! How a table writes its cells.

use crate::analysis::needs_apostrophe;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(super) delimiter: u8,
    /// Whether a cell has a space on either side, as is usual in Markdown.
    pub(super) is_spaced: bool,
}

impl Dialect {
    /// The columns of plain answers.
    pub const TABS: Self = Self { delimiter: b'\t', is_spaced: false };

    /// Adds a cell, whose text `write` appends.
    #[inline(always)]
    pub fn cell(self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        out.push(self.delimiter);
        if self.is_spaced {
            out.push(b' ');
        }
        write(out);
        if self.is_spaced {
            out.push(b' ');
        }
    }

    /// Rewrites `out` from `start` on, so that it is one cell, and is text and not a formula or
    /// markup.
    pub fn keep_as_text(self, out: &mut Vec<u8>, start: usize) {
        let (special, before): (&[u8], u8) = match self.delimiter {
            b'|' => (b"\\|<>&*_`[]~", b'\\'),
            _ => (b"\"", b'"'),
        };
        let text = &out[start..];
        let is_formula = self.delimiter != b'|' && needs_apostrophe(text);
        let has_special = text.iter().any(|byte| special.contains(byte));
        let needs_quotes = match self.delimiter {
            b'|' => false,
            b'\t' => has_special,
            _ => has_special || memchr::memchr2(b',', b';', text).is_some(),
        };
        if has_special {
            for byte in out.split_off(start) {
                if special.contains(&byte) {
                    out.push(before);
                }
                out.push(byte);
            }
        }
        if is_formula {
            out.insert(start, b'\'');
        }
        if needs_quotes {
            out.insert(start, b'"');
            out.push(b'"');
        }
    }
}
