//! Measures what an `.xlsx` archive really holds before the workbook reader, which trusts it, runs.

use std::fmt::Display;
use std::io::{BufReader, Cursor, Read};

use quick_xml::events::Event;
use zip::{ZipArchive, ZipWriter};

use crate::problem::{Problem, Result};

/// Leaves nearly 900 bytes of XML for each seat of the largest plan.
pub const MAX_UNPACKED_BYTES: u64 = 128 << 20;
const MAX_PARTS: usize = 2_000;
/// For one tag or one run of text.
const MAX_EVENT_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 64;
const MAX_SHEETS: usize = 100;
const MAX_SHARED_STRINGS: usize = 1_000_000;
/// Styles, merged ranges and the like, each of which the reader keeps in memory.
const MAX_DEFINITIONS: usize = 200_000;
/// A font's name and a number format are copied into every style that uses them.
const MAX_COPIED_BYTES: usize = 600;

pub fn unreadable(cause: impl Display) -> Problem {
    let cause: String = cause.to_string().chars().take(200).collect();
    Problem::invalid(
        "",
        format!(
            "The file cannot be read as an .xlsx workbook ({cause}). Save it again as .xlsx, or \
             send CSV as text/csv."
        ),
    )
}

pub fn within_limit(holds: bool, excess: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    let advice = "Copy the seats into a new workbook, or save them as CSV UTF-8.";
    Err(Problem::invalid("", format!("The workbook is too large: it {excess}. {advice}")))
}

pub struct Vetted {
    /// A copy of the archive with only its XML parts, all of them measured.
    pub bytes: Vec<u8>,
    pub has_merged_cells: bool,
}

pub fn vetted(bytes: &[u8]) -> Result<Vetted> {
    let directory_entries = bytes.windows(4).filter(|bytes| bytes == b"PK\x01\x02");
    within_limit(directory_entries.take(MAX_PARTS).count() < MAX_PARTS, "has too many parts")?;
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let declared = archive.decompressed_size().unwrap_or_default();
    within_limit(declared <= MAX_UNPACKED_BYTES.into(), UNPACKS)?;
    if archive.has_overlapping_files().map_err(unreadable)? {
        return Err(unreadable("its parts overlap"));
    }
    let names = archive.file_names_raw().map(<[u8]>::to_ascii_lowercase);
    let is_xml: Vec<_> = names.map(|n| n.ends_with(b".xml") || n.ends_with(b".rels")).collect();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let mut totals = Totals::default();
    for index in (0..archive.len()).filter(|index| is_xml[*index]) {
        totals.measure(archive.by_index(index).map_err(unreadable)?)?;
        copy.raw_copy_file(archive.by_index_raw(index).map_err(unreadable)?).map_err(unreadable)?;
    }
    let bytes = copy.finish().map_err(unreadable)?.into_inner();
    Ok(Vetted { bytes, has_merged_cells: totals.has_merged_cells })
}

const UNPACKS: &str = "unpacks to more than 128 MB";

#[derive(Default)]
struct Totals {
    bytes: u64,
    sheets: usize,
    shared_strings: usize,
    definitions: usize,
    has_merged_cells: bool,
}

impl Totals {
    /// Goes by content, since the sizes and names in an archive can lie.
    fn measure(&mut self, part: impl Read) -> Result<()> {
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part).take(0));
        let (mut buffer, mut depth) = (Vec::new(), 0_usize);
        loop {
            buffer.clear();
            xml.get_mut().set_limit(MAX_EVENT_BYTES);
            let event = xml.read_event_into(&mut buffer);
            let unused = xml.get_ref().limit();
            within_limit(unused > 0, "holds a text of more than 1 MB")?;
            self.bytes += MAX_EVENT_BYTES - unused;
            within_limit(self.bytes <= MAX_UNPACKED_BYTES, UNPACKS)?;
            match event.map_err(unreadable)? {
                Event::Start(tag) => {
                    depth += 1;
                    within_limit(depth <= MAX_DEPTH, "is nested too deeply")?;
                    self.count(tag.local_name().as_ref(), tag.len())?;
                }
                Event::Empty(tag) => self.count(tag.local_name().as_ref(), tag.len())?,
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn count(&mut self, element: &str, tag_bytes: usize) -> Result<()> {
        self.has_merged_cells |= element == "mergeCell";
        let (total, limit, excess) = match element {
            "sheet" => (&mut self.sheets, MAX_SHEETS, "has more than 100 sheets"),
            "si" => (&mut self.shared_strings, MAX_SHARED_STRINGS, "holds too many texts"),
            "name" | "numFmt" if tag_bytes > MAX_COPIED_BYTES => {
                return within_limit(false, "has an overlong font name or number format");
            }
            "xf" | "font" | "fill" | "border" | "numFmt" | "definedName" | "Relationship"
            | "mergeCell" => (&mut self.definitions, MAX_DEFINITIONS, "has too much formatting"),
            _ => return Ok(()),
        };
        *total += 1;
        within_limit(*total <= limit, excess)
    }
}
