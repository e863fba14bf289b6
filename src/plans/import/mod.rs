//! Reads the plan files that venues have.

mod archive;
mod cells;
mod collect;
mod delimited;
mod file;
mod formats;
mod header;
mod json;
mod pretix;
mod range;
mod record;
pub(super) mod roman;
mod table;
#[cfg(test)]
mod tests;
mod upload;
mod workbook;

use encoding_rs::{Encoding, UTF_8};
use mime::Mime;

pub(super) use cells::mark_as_name;
pub(super) use collect::MAX_COORDINATE;
pub use collect::check_seat;
pub use file::{AreaEntry, Lookalike, PlanFile, Position, SeatEntry};
pub(super) use header::EXPORT_HEADER;
pub use upload::PlanUpload;

use crate::problem::{Code, Result};

pub const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Ours or pretix's.
    Json,
    Delimited(&'static Encoding),
    Workbook,
}

impl Format {
    pub fn of(content_type: Option<&str>) -> Result<Format> {
        let unsupported = || {
            Code::UnsupportedMediaType.because(format!(
                "Set Content-Type to application/json, text/csv (with a charset unless it is \
                 UTF-8), text/tab-separated-values or, for .xlsx, {XLSX}. With curl: \
                 -H 'Content-Type: text/csv' --data-binary @plan.csv"
            ))
        };
        let media: Mime =
            content_type.and_then(|text| text.parse().ok()).ok_or_else(unsupported)?;
        match media.essence_str() {
            "application/json" => Ok(Format::Json),
            XLSX => Ok(Format::Workbook),
            // Browsers take a .csv file's type from the system, which on Windows says Excel.
            "text/csv"
            | "text/tab-separated-values"
            | "application/vnd.ms-excel"
            | "application/csv"
            | "text/x-csv"
            | "text/comma-separated-values" => charset(&media).map(Format::Delimited),
            _ => Err(unsupported()),
        }
    }

    /// Blocks for as long as the file takes to read.
    pub fn read(self, bytes: &[u8]) -> Result<PlanFile> {
        if self != Format::Json {
            formats::check_signature(bytes)?;
        }
        match self {
            Format::Json => match json::well_formed(bytes)? {
                text if pretix::is_plan(text) => pretix::read(text),
                text if upload::is_plan(text) => upload::read(text),
                _ => Err(formats::unknown("is JSON of another kind, such as a seats.io chart")),
            },
            Format::Delimited(encoding) if !bytes.starts_with(ZIP_SIGNATURE) => {
                delimited::read(bytes, encoding)
            }
            _ => workbook::read(bytes),
        }
    }
}

fn charset(media: &Mime) -> Result<&'static Encoding> {
    let Some(name) = media.get_param(mime::CHARSET) else { return Ok(UTF_8) };
    Encoding::for_label_no_replacement(name.as_str().as_bytes()).ok_or_else(|| {
        Code::UnsupportedMediaType.because(format!(
            "The charset \"{name}\" is unknown. Name one such as windows-1252 or shift_jis, or \
             save the file as CSV UTF-8."
        ))
    })
}
