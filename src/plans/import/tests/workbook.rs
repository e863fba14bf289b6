use std::io::{Cursor, Write};
use std::ops::Range;

use rust_xlsxwriter::{Format as Style, Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use super::*;

fn sheet(rows: &[&[&str]]) -> Worksheet {
    let mut sheet = Worksheet::new();
    for (row, cells) in (0..).zip(rows) {
        sheet.write_row(row, 0, cells.iter().copied()).unwrap();
    }
    sheet
}

fn saved(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer().unwrap()
}

fn plan_sheet() -> Worksheet {
    sheet(&[&["Old Mill"], &[], &["Section", "Row", "Seat"], &["桟敷 ", "A", "1"]])
}

/// A sound workbook with one more part, made of `chunk` many times over.
fn with_part(chunk: &str, times: usize) -> Vec<u8> {
    with_named_part("xl/extra.xml", chunk, times)
}

fn with_named_part(name: &str, chunk: &str, times: usize) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new_append(Cursor::new(saved([plan_sheet()]))).unwrap();
    let quickly = SimpleFileOptions::default().compression_level(Some(1));
    zip.start_file(name, quickly).unwrap();
    (0..times).for_each(|_| zip.write_all(chunk.as_bytes()).unwrap());
    zip.finish().unwrap().into_inner()
}

/// A workbook of a plan and an empty sheet, with one of its parts rewritten.
fn edited(part: &str, from: &str, to: &str) -> Vec<u8> {
    let bytes = saved([plan_sheet(), Worksheet::new()]);
    let mut original = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let file = original.by_index(index).unwrap();
        let name = file.name().unwrap().into_owned();
        let text = std::io::read_to_string(file).unwrap();
        let text = if name == part { text.replace(from, to) } else { text };
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Fills `rows` and `columns` with one text, which the file stores once.
fn filled(mut sheet: Worksheet, rows: Range<u32>, columns: u16, text: &str) -> Worksheet {
    for row in rows {
        sheet.write_row(row, 3, (0..columns).map(|_| text)).unwrap();
    }
    sheet
}

#[test]
fn reads_typed_cells_as_they_are_shown() {
    let mut sheet = sheet(&[&["Row", "Seat", "X", "Y", "Accessible"]]);
    sheet.write_row(1, 0, [3.0, 1.0, -1.5, 2.0]).unwrap().write(1, 4, true).unwrap();
    sheet.write(1, 7, "ask Ada").unwrap();
    let plan = read(XLSX, saved([sheet])).unwrap();
    assert_eq!(labels(&plan), ["/3/1"]);
    assert_eq!(plan.seats[0].position, Some(Position { x: -1.5, y: 2.0 }));
    assert_eq!(plan.seats[0].accessible, Some(true));
    assert_eq!(plan.ignored_columns, ["column H"]);
}

#[test]
fn a_merged_cell_counts_for_each_of_its_lines() {
    let mut sheet = sheet(&[&["Section", "Seat"], &["", "1"], &["", "2"], &["", "3"]]);
    sheet.merge_range(1, 0, 2, 0, "Box", &Style::new()).unwrap();
    assert_eq!(labels(&read(XLSX, saved([sheet])).unwrap()), ["Box//1", "Box//2", "//3"]);
}

#[test]
fn says_when_excel_made_a_date() {
    let mut sheet = plan_sheet();
    sheet.write_with_format(3, 2, 48_069, &Style::new().set_num_format("d-mmm")).unwrap();
    refused(read(XLSX, saved([sheet])), "Line 4, column Seat: holds a date");
}

#[test]
fn finds_the_one_sheet_with_seats() {
    let prices = sheet(&[&["Category", "Price"], &["Top", "45"]]);
    let mut old = plan_sheet();
    old.set_hidden(true);
    let bytes = saved([prices, old, plan_sheet()]);
    assert_eq!(labels(&read(XLSX, &bytes).unwrap()), ["桟敷/A/1"]);
    assert_eq!(labels(&read("application/vnd.ms-excel", &bytes).unwrap()), ["桟敷/A/1"]);
    refused(read(XLSX, saved([plan_sheet(), plan_sheet()])), "\"Sheet1\", \"Sheet2\"");
    refused(read(XLSX, "seat\n1"), "cannot be read as an .xlsx");
}

#[test]
fn a_far_cell_is_one_faulty_line() {
    let mut sheet = plan_sheet();
    sheet.write(1_048_575, 16_383, "stray").unwrap();
    refused(read(XLSX, saved([sheet])), "Line 1048576, column Seat");
}

#[test]
fn refuses_what_unpacks_too_far_whatever_its_header_says() {
    let mut bytes = with_part(&format!("<t>{}</t>", "a".repeat(1 << 19)), 257);
    refused(read(XLSX, &bytes), "unpacks to more than 128 MB");
    for (signature, size_offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let header = bytes.windows(4).rposition(|window| window == signature).unwrap();
        bytes[header + size_offset..][..4].copy_from_slice(&100_u32.to_le_bytes());
    }
    refused(read(XLSX, &bytes), "workbook");
}

#[test]
fn refuses_a_streamed_archive_that_unpacks_too_far() {
    let mut zip = zip::ZipWriter::new_stream(Vec::new());
    for name in ["a.xml", "b.xml"] {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(&vec![b'a'; 65 << 20]).unwrap();
    }
    refused(read(XLSX, zip.finish().unwrap().into_inner()), "unpacks to more than 128 MB");
}

#[test]
fn refuses_what_the_reader_would_multiply() {
    assert_eq!(read(XLSX, with_part("<si/>", 10)).unwrap().seats.len(), 1);
    refused(read(XLSX, with_part("a", 2 << 20)), "a text of more than 1 MB");
    refused(read(XLSX, with_part("<si/>", 1_000_001)), "too many texts");
    refused(read(XLSX, with_part("<xf/>", 200_001)), "too much formatting");
    refused(read(XLSX, with_part("<a>", 100)), "nested too deeply");
    let font = format!("<name val='{}'/>", "a".repeat(1_000));
    refused(read(XLSX, with_part(&font, 1)), "overlong font name");
}

#[test]
fn refuses_sheets_that_share_their_cells() {
    let (sheets, links) = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels");
    assert_eq!(read(XLSX, edited(sheets, "Sheet2", "Spare")).unwrap().seats.len(), 1);
    for (part, from, to) in [
        (sheets, "Sheet2", "Sheet1"),
        (sheets, "Sheet2", "Sheet&#49;"),
        (sheets, "rId2", "rId1"),
        (sheets, "rId2\"", "rId2\" a:b:id=\"rId1\""),
        (links, "sheet2.xml", "sheet1.xml"),
        (links, "worksheets/sheet2.xml", "/xl/worksheets\\SHEET1.xml"),
    ] {
        refused(read(XLSX, edited(part, from, to)), "two sheets share");
    }
}

#[test]
fn an_add_ins_data_is_passed_over() {
    let bytes = with_named_part("customXml/item1.xml", "<sheet/>", 200);
    assert_eq!(read(XLSX, bytes).unwrap().seats.len(), 1);
}

#[test]
fn shared_text_counts_for_each_use_on_every_sheet() {
    let wordy = || filled(Worksheet::new(), 0..10, 110, &"a".repeat(8_000));
    assert_eq!(read(XLSX, saved([wordy(), plan_sheet()])).unwrap().seats.len(), 1);
    refused(read(XLSX, saved([wordy(), wordy(), plan_sheet()])), "too much text");
}

#[test]
fn shared_text_counts_even_if_it_is_blank() {
    let blank = filled(plan_sheet(), 4..14, 220, &" ".repeat(8_000));
    refused(read(XLSX, saved([blank])), "too much text");
}
