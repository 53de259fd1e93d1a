//! Cuts lines into cells. CSV has its own quoting, which may carry a row over several lines. In
//! TSV and Markdown a line is a row, whatever quotes it holds.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::Result;

const MAX_COLUMNS: usize = 1 << 14;
const MAX_ROW: usize = 16 << 20;

pub(super) struct Splitter {
    pub delimiter: u8,
    /// Whether rows stand between bars, as in Markdown.
    pub is_framed: bool,
    reader: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// Whether a quote has left a row unfinished.
    pub is_open: bool,
}

impl Splitter {
    pub fn new(delimiter: u8, is_framed: bool) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, is_framed, reader, text: Vec::new(), ends: Vec::new(), is_open: false }
    }

    pub fn is_csv(&self) -> bool {
        matches!(self.delimiter, b',' | b';')
    }

    /// Takes a line by the rules of CSV, and gives the row if that ends it.
    pub fn quoted(&mut self, line: &str) -> Result<Option<Vec<String>>> {
        if !std::mem::take(&mut self.is_open) {
            self.reader.reset();
            self.text.clear();
            self.ends.clear();
        }
        let (line, text, ends) = (format!("{line}\n"), self.text.len(), self.ends.len());
        self.text.resize((text + line.len()).min(MAX_ROW), 0);
        self.ends.resize((ends + line.len()).min(MAX_COLUMNS + 1), 0);
        let (result, _, written, ended) = self.reader.read_record(
            line.as_bytes(),
            &mut self.text[text..],
            &mut self.ends[ends..],
        );
        self.text.truncate(text + written);
        self.ends.truncate(ends + ended);
        let is_within = matches!(result, ReadRecordResult::Record | ReadRecordResult::InputEmpty);
        ensure!(
            is_within && self.ends.len() <= MAX_COLUMNS,
            Limit,
            "the limits for a row are 16 MiB and {MAX_COLUMNS} columns"
        );
        self.is_open = result != ReadRecordResult::Record;
        let bounds = [&0].into_iter().chain(&self.ends).zip(&self.ends);
        let cell =
            |(&start, &end)| String::from_utf8_lossy(&self.text[start..end]).trim().to_owned();
        Ok((!self.is_open).then(|| bounds.map(cell).collect()))
    }

    /// Cuts a line at every delimiter but Markdown's `\|`.
    pub fn bare(&self, line: &str) -> Vec<String> {
        let line = if self.delimiter == b'|' { line.replace("\\|", "¦") } else { line.to_owned() };
        let line =
            if self.is_framed { line.trim().strip_prefix('|').unwrap_or(&line) } else { &line };
        line.split(char::from(self.delimiter)).map(|cell| cell.trim().replace('¦', "|")).collect()
    }

    /// The fast path. If the first line is plainly a row of `width` cells, this gives its length
    /// and two of its cells.
    #[inline(always)]
    pub fn quick<'b>(
        &self,
        bytes: &'b [u8],
        width: usize,
        wanted: [usize; 2],
    ) -> Option<(usize, [&'b [u8]; 2])> {
        let first = *bytes.first()?;
        let mut start = usize::from(self.is_framed && first == b'|');
        let mut cells = [&bytes[..0]; 2];
        let mut column = 0;
        let mut in_quotes = false;
        for (at, &byte) in bytes.iter().enumerate().skip(start) {
            if byte > b'"' && byte != self.delimiter && byte != b'\\' {
                continue;
            }
            let ends_row = byte == b'\n';
            if ends_row || (byte == self.delimiter && !in_quotes) {
                for (cell, _) in
                    cells.iter_mut().zip(wanted).filter(|&(_, wanted)| wanted == column)
                {
                    *cell = match bytes[start..at].trim_ascii() {
                        [b'"', inside @ .., b'"'] => inside,
                        cell => cell,
                    };
                }
                (start, column) = (at + 1, column + 1);
            }
            match byte {
                b'\n' => {
                    return (column == width && !in_quotes && first != b'#')
                        .then_some((at + 1, cells));
                }
                b'"' => in_quotes = !in_quotes,
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
                b'\r' | b'\\' | 0 => return None,
                _ => {}
            }
        }
        None
    }
}
