//! One line of a spreadsheet, as a seat or a range of seats.

use super::cells::{self, Line, line_fault};
use super::collect::{Collector, Place, unless_blank};
use super::file::{Position, SeatEntry};
use super::header::Header;
use super::range::Range;
use crate::plans::names::plain;
use crate::problem::{Fault, Result};

pub struct Record<'a> {
    pub header: &'a Header,
    /// Each member with its column.
    pub used: &'a [(&'static str, usize)],
    pub line: &'a Line,
    pub comma_is_decimal: bool,
}

impl Place for Record<'_> {
    fn name(&self) -> String {
        format!("line {}", self.line.number)
    }

    fn fault(&self, member: &str, detail: String) -> Fault {
        let column = self.header.column(member).or(self.header.column("from"));
        let column = column.map(|column| column.heading.clone());
        Fault { column, ..line_fault(self.line.number, detail) }
    }
}

impl Record<'_> {
    /// `None` if the file has no such column.
    pub fn text(&self, member: &str) -> Option<&str> {
        let (_, index) = self.used.iter().find(|(name, _)| *name == member)?;
        Some(self.line.cell(*index).and_then(|cell| cell.as_deref().ok()).unwrap_or_default())
    }

    fn filled(&self, member: &str) -> Option<&str> {
        self.text(member).filter(|text| !text.is_empty())
    }

    /// Lists made for printing, or pasted together, have their header more than once.
    pub fn repeats_header(&self) -> bool {
        self.used.iter().all(|(member, _)| {
            self.text(member) == self.header.column(member).map(|column| column.heading.as_str())
        })
    }

    pub fn add_to(&self, plan: &mut Collector) -> Result<()> {
        let mut faults = self.unreadable();
        if !faults.is_empty() {
            return faults.into_iter().try_for_each(|fault| plan.fault(fault));
        }
        let seat = self.seat(&mut faults);
        let range = self.range().map_err(|fault| faults.push(fault));
        faults.into_iter().try_for_each(|fault| plan.fault(fault))?;
        match range {
            Ok(None) => drop(plan.seat(seat, self)?),
            Ok(Some(range)) => {
                plan.make_room(range.count(), self, "to")?;
                for number in range.numbers() {
                    if !plan.seat(SeatEntry { number, ..seat.clone() }, self)? {
                        break;
                    }
                }
            }
            Err(()) => {}
        }
        Ok(())
    }

    fn unreadable(&self) -> Vec<Fault> {
        let last = self.line.cells.last().map_or(0, |(index, _)| *index);
        if self.header.width.is_some_and(|width| last >= width) {
            let detail = "has more cells than the header. Put quotes around text that holds the \
                          separator, or give every column a heading";
            return vec![line_fault(self.line.number, detail)];
        }
        if self.is_total() {
            return vec![line_fault(self.line.number, "is a total, not a seat. Remove the line")];
        }
        let cause = |member, index| match self.line.cell(index)? {
            Err(cause) => Some(*cause),
            Ok(text) if member != "note" && cells::is_formula_error(text) => {
                (!self.header.is_export()).then_some(cells::FORMULA_ERROR)
            }
            Ok(text) if text == "-" && matches!(member, "number" | "from") => {
                (!self.header.is_export()).then_some("holds a dash, not a seat. Remove the line")
            }
            Ok(text) => (matches!(member, "row" | "number" | "from" | "to")
                && cells::looks_like_date(text))
            .then_some(cells::DATE),
        };
        let faults = self.used.iter().filter_map(|&(member, index)| {
            cause(member, index).map(|cause| self.fault(member, cause.into()))
        });
        faults.collect()
    }

    /// A section may be called Total, but then its seats have a row.
    fn is_total(&self) -> bool {
        let says_total = |text: &str| {
            let words = ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt"];
            words.iter().any(|word| text.trim_end_matches(':').eq_ignore_ascii_case(word))
        };
        matches!(self.line.cells.first(), Some((_, Ok(text))) if says_total(text))
            && self.filled("row").is_none_or(says_total)
            && !self.header.is_export()
    }

    fn seat(&self, faults: &mut Vec<Fault>) -> SeatEntry {
        let text = |member| self.text(member).unwrap_or_default().to_owned();
        let [x, y] = [("x", "y"), ("y", "x")].map(|(member, partner)| {
            let value = match (self.filled(member), self.filled(partner)) {
                (Some(text), _) => cells::decimal(text, self.comma_is_decimal),
                (None, Some(_)) => Err("is blank: give both x and y, or neither".into()),
                (None, None) => return None,
            };
            value.map_err(|detail| faults.push(self.fault(member, detail))).ok()
        });
        let [accessible, blocked] = ["accessible", "blocked"].map(|member| {
            let flag = cells::yes_or_no(self.text(member)?);
            flag.map_err(|detail| faults.push(self.fault(member, detail))).ok()
        });
        let name = |text: Option<&str>| cells::unmarked(text.unwrap_or_default()).to_owned();
        SeatEntry {
            section: text("section"),
            row: name(self.text("row")),
            number: name(self.filled("number").or(self.text("from"))),
            category: unless_blank(text("category")),
            position: x.zip(y).map(|(x, y)| Position { x, y }),
            accessible,
            blocked,
            note: self.text("note").map(String::from),
        }
    }

    /// `None` for a line that lists one seat.
    fn range(&self) -> Result<Option<Range>, Fault> {
        let fail = |member, detail: &str| self.fault(member, detail.into());
        let (from, to) = match (self.filled("from"), self.filled("to")) {
            (None, None) => return Ok(None),
            _ if self.filled("number").is_some() => {
                return Err(fail("number", "give either one seat or a range, not both"));
            }
            (None, Some(_)) => return Err(fail("from", "must not be blank")),
            (Some(from), Some(to)) if from != to => (from, to),
            (Some(_), _) => return Ok(None),
        };
        if self.filled("x").is_some() {
            return Err(fail("x", "a range cannot have one position. Leave x and y blank"));
        }
        let step = plain(self.filled("step").unwrap_or("1")).parse().map(i64::unsigned_abs);
        let step = step.ok().filter(|step| *step > 0);
        let step = step.ok_or_else(|| fail("step", "must be a whole number from 1"))?;
        Range::new(from, to, step).map(Some).ok_or_else(|| {
            let examples = "1 to 20, A1 to A20, I to XII or A to F";
            fail("to", &format!("\"{from}\" to \"{to}\" is not a range such as {examples}"))
        })
    }
}
