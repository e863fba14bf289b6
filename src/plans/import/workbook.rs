//! `.xlsx` workbooks, read cell by cell so that the distance between cells costs nothing.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};

use super::archive::{self, MAX_UNPACKED_BYTES, unreadable, within_limit};
use super::cells::{self, Cell, Line, MAX_COLUMNS, text_cell};
use super::file::PlanFile;
use super::header::{self, Header, SEARCHED_LINES};
use super::table;
use crate::problem::{Problem, Result};

/// For the lines that are searched for a header, on all sheets together.
const MAX_SEARCHED_BYTES: u64 = 16 << 20;

type Workbook = Xlsx<Cursor<Vec<u8>>>;
/// The last row of each merged range, by the row and column of its first cell.
type Merges = HashMap<(u32, u32), u32>;

/// Bytes that may still be read. Shared and merged text is stored once but counts for each use.
struct Allowance(u64);

impl Allowance {
    fn spend_on_cell(&mut self, text: &str) -> Result<()> {
        let cost = text.len() as u64 + 16;
        within_limit(cost <= self.0, "holds too much text")?;
        self.0 -= cost;
        Ok(())
    }
}

pub fn read(bytes: &[u8]) -> Result<PlanFile> {
    let archive = archive::vetted(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(archive.bytes)).map_err(unreadable)?;
    let (sheet, header) = find_plan(&mut workbook)?;
    // Finding them takes a pass over the whole sheet.
    let merged = archive.has_merged_cells.then(|| workbook.merge_cells_by_sheet_name(&sheet));
    let merged = merged.transpose().map_err(unreadable)?.unwrap_or_default();
    let merges = merged.iter().map(|range| (range.start, range.end.0)).collect();
    let allowance = &mut Allowance(MAX_UNPACKED_BYTES);
    table::read(&header, lines(&mut workbook, &sheet, merges, allowance)?, false)
}

fn find_plan(workbook: &mut Workbook) -> Result<(String, Header)> {
    let mut found = Vec::new();
    let allowance = &mut Allowance(MAX_SEARCHED_BYTES);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            let top = lines(workbook, &sheet.name, Merges::new(), allowance)?.take(SEARCHED_LINES);
            let header = Header::find(&top.collect::<Result<Vec<_>>>()?);
            found.extend(header.map(|header| (sheet.name, header)));
        }
    }
    let plans = found.iter().filter(|(_, header)| header.has_seats());
    let names: Vec<_> = plans.map(|(name, _)| format!("\"{name:.50}\"")).collect();
    if names.len() > 1 {
        let detail = format!(
            "Several sheets could be the plan: {}. Put all seats on one sheet, and hide or delete \
             the others.",
            names.join(", ")
        );
        return Err(Problem::invalid("", detail));
    }
    let best = found.into_iter().max_by_key(|(_, header)| (header.has_seats(), header.score()));
    best.ok_or_else(header::missing)
}

fn lines<'a>(
    workbook: &'a mut Workbook,
    sheet: &str,
    merges: Merges,
    allowance: &'a mut Allowance,
) -> Result<impl Iterator<Item = Result<Line>> + use<'a>> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut filled = std::iter::from_fn(move || reader.next_cell().transpose())
        .filter(|cell| !cell.as_ref().is_ok_and(|cell| *cell.get_value() == DataRef::Empty))
        .peekable();
    // By column: a merged cell's last row, and the value that it gives to every row until then.
    let mut carried = BTreeMap::<usize, (u32, Cell)>::new();
    let mut line_from = move |row: u32, values: Vec<calamine::Cell<DataRef>>| {
        within_limit(values.len() <= MAX_COLUMNS, "has too many columns")?;
        carried.retain(|_, (last_row, _)| *last_row >= row);
        let mut cells = BTreeMap::new();
        for (column, (_, cell)) in &carried {
            allowance.spend_on_cell(cell.as_deref().unwrap_or_default())?;
            cells.insert(*column, cell.clone());
        }
        for value in values {
            allowance.spend_on_cell(value.get_value().get_string().unwrap_or_default())?;
            let Some(cell) = cell_of(value.get_value()) else { continue };
            let column = value.get_position().1 as usize;
            if let Some(last_row) = merges.get(&value.get_position()) {
                carried.insert(column, (*last_row, cell.clone()));
            }
            cells.insert(column, cell);
        }
        Ok(Line { number: u64::from(row) + 1, cells: cells.into_iter().collect(), width: None })
    };
    let lines = std::iter::from_fn(move || {
        Some(filled.next()?.map_err(unreadable).and_then(|first| {
            let row = first.get_position().0;
            let same_row = std::iter::from_fn(|| {
                filled.next_if(|cell| cell.as_ref().is_ok_and(|c| c.get_position().0 == row))?.ok()
            });
            line_from(row, std::iter::once(first).chain(same_row.take(MAX_COLUMNS)).collect())
        }))
    });
    Ok(lines.filter(|line| !line.as_ref().is_ok_and(|line| line.cells.is_empty())))
}

fn cell_of(value: &DataRef) -> Option<Cell> {
    Some(match value {
        DataRef::Empty => return None,
        DataRef::String(text) => return text_cell(text),
        DataRef::SharedString(text) => return text_cell(text),
        DataRef::Int(number) => Ok(number.to_string()),
        DataRef::Float(number) => Ok(number.to_string()),
        DataRef::Bool(flag) => Ok(flag.to_string()),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            Err(cells::DATE)
        }
        DataRef::Error(_) => Err(cells::FORMULA_ERROR),
    })
}
