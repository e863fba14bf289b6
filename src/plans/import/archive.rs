//! Measures what an `.xlsx` archive really holds before the workbook reader, which trusts it, runs.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use zip::{ZipArchive, ZipWriter};

use super::formats;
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
    formats::unknown(&format!("cannot be read as an .xlsx workbook ({cause})"))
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
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let mut totals = Totals::default();
    for index in parts_by_size(&mut archive)? {
        totals.measure(archive.by_index(index).map_err(unreadable)?)?;
        copy.raw_copy_file(archive.by_index_raw(index).map_err(unreadable)?).map_err(unreadable)?;
    }
    let bytes = copy.finish().map_err(unreadable)?.into_inner();
    Ok(Vetted { bytes, has_merged_cells: totals.has_merged_cells })
}

const UNPACKS: &str = "unpacks to more than 128 MB";

/// Smallest first, so that a faulty list of sheets is found before their cells are parsed. Each part
/// is unpacked to learn its size, which the archive may misstate or leave out.
fn parts_by_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<usize>> {
    let (mut parts, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    let names: Vec<_> = archive.file_names_raw().map(<[u8]>::to_ascii_lowercase).collect();
    for (index, name) in names.iter().enumerate() {
        let is_xml = name.ends_with(b".xml") || name.ends_with(b".rels");
        // Add-ins keep their own XML there, in which `sheet` may mean anything.
        if is_xml && !name.starts_with(b"customxml/") {
            let mut part = archive.by_index(index).map_err(unreadable)?.take(room + 1);
            let size = io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
            within_limit(size <= room, UNPACKS)?;
            room -= size;
            parts.push((size, index));
        }
    }
    parts.sort_unstable();
    Ok(parts.into_iter().map(|(_, index)| index).collect())
}

#[derive(Default)]
struct Totals {
    sheets: usize,
    shared_strings: usize,
    definitions: usize,
    has_merged_cells: bool,
}

impl Totals {
    /// Goes by content, since the names in an archive can lie.
    fn measure(&mut self, part: impl Read) -> Result<()> {
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part).take(0));
        let (mut buffer, mut depth) = (Vec::new(), 0_usize);
        let mut links = SheetLinks::default();
        loop {
            buffer.clear();
            xml.get_mut().set_limit(MAX_EVENT_BYTES);
            let event = xml.read_event_into(&mut buffer);
            within_limit(xml.get_ref().limit() > 0, "holds a text of more than 1 MB")?;
            match event.map_err(unreadable)? {
                Event::Start(tag) => {
                    depth += 1;
                    within_limit(depth <= MAX_DEPTH, "is nested too deeply")?;
                    self.count(&tag)?;
                    links.add(&tag)?;
                }
                Event::Empty(tag) => {
                    self.count(&tag)?;
                    links.add(&tag)?;
                }
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn count(&mut self, tag: &BytesStart) -> Result<()> {
        let element = tag.local_name().into_inner();
        self.has_merged_cells |= element == "mergeCell";
        let (total, limit, excess) = match element {
            "sheet" => (&mut self.sheets, MAX_SHEETS, "has more than 100 sheets"),
            "si" => (&mut self.shared_strings, MAX_SHARED_STRINGS, "holds too many texts"),
            "name" | "numFmt" if tag.len() > MAX_COPIED_BYTES => {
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

/// A sheet's name leads to an id, and the id to a file. Sheets that met on the way would have the
/// reader unpack one file again for each of them.
#[derive(Default)]
struct SheetLinks(HashSet<(&'static str, String)>);

impl SheetLinks {
    fn add(&mut self, tag: &BytesStart) -> Result<()> {
        let element = tag.local_name().into_inner();
        if !matches!(element, "sheet" | "Relationship") {
            return Ok(());
        }
        let attributes: Vec<_> = tag.attributes().collect::<Result<_, _>>().map_err(unreadable)?;
        // As the reader does, takes the last that fits, or else an empty text.
        let value = |fits: fn(&str) -> bool| {
            let found = attributes.iter().rfind(|attribute| fits(attribute.key.as_ref()));
            found.map_or("", |attribute| &attribute.value)
        };
        if element == "sheet" {
            self.claim("a name", &unescape(value(|key| key == "name")).map_err(unreadable)?)?;
            self.claim("an id", value(|key| key == "id" || key.ends_with(":id")))?;
        } else if value(|key| key == "Type").ends_with("worksheet") {
            let path = value(|key| key == "Target").to_ascii_lowercase();
            self.claim("a file", path.rsplit(['/', '\\']).next().unwrap_or_default())?;
        }
        Ok(())
    }

    fn claim(&mut self, kind: &'static str, value: &str) -> Result<()> {
        let is_first = self.0.insert((kind, value.into()));
        is_first.then_some(()).ok_or_else(|| unreadable(format_args!("two sheets share {kind}")))
    }
}
