//! Turns the lines below a spreadsheet's header into seats.

use std::collections::BTreeMap;

use super::cells::{self, Line, column_letters};
use super::collect::{Collector, Place};
use super::file::PlanFile;
use super::header::Header;
use super::record::Record;
use crate::problem::Result;

pub fn read(
    header: &Header,
    lines: impl Iterator<Item = Result<Line>>,
    comma_is_decimal: bool,
) -> Result<PlanFile> {
    header.check()?;
    let used = header.columns.iter().filter_map(|column| Some((column.member?, column.index)));
    let used: Vec<_> = used.collect();
    let unused = header.columns.iter().filter(|column| column.member.is_none());
    let mut ignored: BTreeMap<_, _> =
        unused.map(|column| (column.index, column.heading.clone())).collect();
    let is_export = header.is_export();
    let mut plan = Collector::default();
    let (mut has_decimal_comma, mut doubtful_point) = (false, None);
    for line in lines {
        let mut line = line?;
        // An export holds stored names, and another spelling would make them other seats.
        if !is_export {
            normalize(&mut line, &used);
        }
        let record = Record { header, used: &used, line: &line, comma_is_decimal };
        if line.number <= header.line || record.repeats_header() {
            continue;
        }
        for (index, _) in &line.cells {
            if used.iter().all(|(_, at)| at != index) {
                ignored
                    .entry(*index)
                    .or_insert_with(|| format!("column {}", column_letters(*index)));
            }
        }
        for (member, text) in ["x", "y"].into_iter().filter_map(|it| Some((it, record.text(it)?))) {
            has_decimal_comma |= comma_is_decimal && text.contains(',');
            if let (None, Err(detail)) = (&doubtful_point, cells::ensure_no_thousands(text, '.')) {
                doubtful_point = Some(record.fault(member, detail));
            }
        }
        record.add_to(&mut plan)?;
    }
    // `1.250` is in doubt only once another line has shown what the decimal mark is.
    doubtful_point.filter(|_| has_decimal_comma).map_or(Ok(()), |fault| plan.fault(fault))?;
    Ok(PlanFile { ignored_columns: ignored.into_values().collect(), ..plan.finish("")? })
}

fn normalize(line: &mut Line, used: &[(&str, usize)]) {
    for (index, cell) in &mut line.cells {
        if let (Ok(text), Some((member, _))) = (cell, used.iter().find(|(_, at)| at == index)) {
            cells::normalize(text, !matches!(*member, "category" | "note"));
        }
    }
}
