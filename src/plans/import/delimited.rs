//! CSV and its relatives with semicolons or tabs.

use std::io::{Read, Take};

use encoding_rs::Encoding;

use super::cells::{Line, MAX_COLUMNS, line_fault, line_problem, text_cell};
use super::file::PlanFile;
use super::header::{self, Header, SEARCHED_LINES};
use super::table;
use crate::problem::{Code, Fault, Problem, Result};

/// The parser keeps a whole record, at eight bytes for each separator in it.
const MAX_RECORD_BYTES: u64 = 256 << 10;
/// As many as Excel can save.
const MAX_LINES: u64 = 1 << 20;

pub fn read(bytes: &[u8], encoding: &'static Encoding) -> Result<PlanFile> {
    let (text, encoding, malformed) = encoding.decode(bytes);
    // UTF-16 without its byte order mark passes for UTF-8 that is full of NULs.
    if malformed || text.chars().take(2).any(|c| c == '\0') {
        let before = text.split(['\u{fffd}', '\0']).next().unwrap_or_default();
        let detail = format!(
            "is not {} text. Save the file as \"CSV UTF-8\", or name its charset, as in \
             Content-Type: text/csv; charset=windows-1252",
            encoding.name()
        );
        let fault = line_fault(1 + line_breaks(before.as_bytes()), detail);
        let fault = Fault { reason: Some("wrong_encoding"), ..fault };
        return Err(Problem::with_faults(Code::ValidationFailed, vec![fault]));
    }
    let separators = declared_separator(&text).map_or(b",;\t|".to_vec(), |only| vec![only]);
    let readings = separators.into_iter().rev().filter_map(|separator| {
        let top = Lines::new(&text, separator).map_while(Result::ok).take(SEARCHED_LINES);
        Some((separator, Header::find(&top.collect::<Vec<_>>())?))
    });
    let Some((separator, header)) =
        readings.max_by_key(|(_, header)| (header.score(), header.width))
    else {
        let unreadable = Lines::new(&text, b',').take(SEARCHED_LINES).find_map(Result::err);
        return Err(unreadable.unwrap_or_else(header::missing));
    };
    // Excel separates with semicolons exactly where the comma is the decimal mark.
    table::read(&header, Lines::new(&text, separator), separator == b';')
}

/// Excel's `sep=;` line, which is otherwise passed over like a title.
fn declared_separator(text: &str) -> Option<u8> {
    let rest = text.trim_start_matches('"').strip_prefix("sep=")?;
    rest.bytes().next().filter(|byte| byte.is_ascii_punctuation() || *byte == b'\t')
}

fn line_breaks(text: &[u8]) -> u64 {
    let ends_line =
        |at: &usize| text[*at] == b'\n' || (text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    (0..text.len()).filter(ends_line).count() as u64
}

struct Lines<'a> {
    text: &'a [u8],
    reader: csv::Reader<Take<&'a [u8]>>,
    record: csv::StringRecord,
    /// The offset and line of the latest record. The parser's own count misses blank lines.
    start: usize,
    number: u64,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let text = text.as_bytes();
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.take(0));
        Lines { text, reader, record: csv::StringRecord::new(), start: 0, number: 1 }
    }

    fn read_record(&mut self) -> Result<bool> {
        let previous_end = self.reader.position().byte() as usize;
        let breaks = self.text[previous_end..].iter().take_while(|byte| b"\r\n".contains(byte));
        let start = previous_end + breaks.count();
        if start == self.text.len() {
            return Ok(false);
        }
        self.number += line_breaks(&self.text[self.start..start]);
        self.start = start;
        if self.number > MAX_LINES {
            return Err(line_problem(
                self.number,
                format!("is past the limit of {MAX_LINES} lines"),
            ));
        }
        self.reader.get_mut().set_limit((start - previous_end) as u64 + MAX_RECORD_BYTES);
        let found = self.reader.read_record(&mut self.record);
        if self.reader.get_ref().limit() == 0 {
            let detail = "is far too long, or has a quote (\") that is never closed";
            return Err(line_problem(self.number, detail));
        }
        if self.record.len() > MAX_COLUMNS {
            return Err(line_problem(self.number, format!("has more than {MAX_COLUMNS} columns")));
        }
        // The parser lets an open quote swallow the lines below it without a word.
        let raw = self.text.get(start..self.reader.position().byte() as usize).unwrap_or_default();
        if self.record.as_slice().contains(['\r', '\n'])
            && raw.iter().filter(|byte| **byte == b'"').count() % 2 == 1
        {
            return Err(line_problem(self.number, "has a quote (\") that is never closed"));
        }
        found.map_err(Problem::internal)
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        loop {
            match self.read_record() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(problem) => return Some(Err(problem)),
            }
            let cells = self.record.iter().map(unquote).enumerate();
            let cells: Vec<_> = cells.filter_map(|(at, raw)| Some((at, text_cell(raw)?))).collect();
            if !cells.is_empty() {
                return Some(Ok(Line {
                    number: self.number,
                    cells,
                    width: Some(self.record.len()),
                }));
            }
        }
    }
}

/// The parser takes quotes for text when a space comes first, as in `A, "Stalls"`.
fn unquote(raw: &str) -> &str {
    let inner = || raw.strip_prefix(' ')?.trim().strip_prefix('"')?.strip_suffix('"');
    inner().unwrap_or(raw)
}
