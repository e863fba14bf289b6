//! Tells whoever sends another kind of file which kinds would do.

use crate::problem::{Code, Fault, Problem, Result};

pub const KNOWN: &str = "A plan can be CSV, an Excel workbook (.xlsx), pretix's seating-plan JSON, \
                         or boxoffice's own JSON with `seats` or `areas`.";

/// What a venue is likely to have its plan as, by how the file starts.
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\xd0\xcf\x11\xe0", "is an old .xls workbook, or one with a password"),
    (b"%PDF-", "is a PDF"),
    (b"\x89PNG", "is a picture"),
    (b"\xff\xd8\xff", "is a picture"),
    (b"<svg", "is a drawing"),
    (b"<?xml", "is XML"),
    (b"<!DOCTYPE", "is a web page"),
];

pub fn check_signature(bytes: &[u8]) -> Result<()> {
    let foreign = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start));
    foreign.map_or(Ok(()), |(_, what)| Err(unknown(what)))
}

/// `what` completes "The file …".
pub fn unknown(what: &str) -> Problem {
    let fault = Fault::at("", format!("The file {what}. {KNOWN}"));
    let fault = Fault { reason: Some("unknown_format"), ..fault };
    Problem::with_faults(Code::ValidationFailed, vec![fault])
}
