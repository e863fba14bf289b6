//! Finds a spreadsheet's header and what each column means.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::cells::{Line, column_letters, line_fault, line_problem};
use super::formats;
use crate::plans::names;
use crate::problem::Checks;
use crate::problem::{Fault, Problem, Result};

/// How many lines, blank ones aside, are searched for the header.
pub const SEARCHED_LINES: usize = 50;

pub const EXPORT_HEADER: [&str; 9] =
    ["section", "row", "number", "category", "x", "y", "accessible", "blocked", "note"];

/// Each member with its headings, in lower case and without spaces or punctuation.
const HEADINGS: [(&str, &str); 12] = [
    ("section", "section sectionname sector zone block bereich sektor"),
    ("row", "row rownumber rowno rownr rowname rowlabel rowletter reihe fila rij"),
    ("number", "number seat seatnumber seatno seatnr seatnum platz sitz sitzplatz asiento stoel"),
    ("from", "from seatfrom seatsfrom fromseat numberfrom firstseat startseat seatstart von"),
    ("to", "to seatto seatsto toseat numberto lastseat endseat seatend bis"),
    ("step", "step seatstep increment schritt"),
    ("category", "category seatcategory pricecategory priceband pricelevel pricezone kategorie"),
    ("x", "x posx xpos positionx xposition xcoordinate"),
    ("y", "y posy ypos positiony yposition ycoordinate"),
    ("accessible", "accessible wheelchair wheelchairaccessible wheelchairspace rollstuhl"),
    ("blocked", "blocked houseseat gesperrt"),
    ("note", "note notes"),
];

/// Vaguer headings, which count only where no column has one of the above.
const FALLBACKS: [(&str, &str); 7] = [
    ("section", "area level"),
    ("number", "label seatlabel seatname no nr num nummer"),
    ("from", "first start"),
    ("to", "last end"),
    ("category", "type seattype class tier"),
    ("accessible", "ada disabled"),
    ("note", "comment comments remark remarks bemerkung"),
];

/// Headings in more languages. These count last, as does any plain heading with an affix.
const TRANSLATIONS: [(&str, &str); 7] = [
    ("section", "secteur sección settore vak ブロック エリア 区画 区域"),
    ("row", "rang rangée rad rząd 列 列番号 排"),
    (
        "number",
        "siège numéro número numero posto butaca platznummer 席 座席 番号 席番 席番号 座席番号 座位",
    ),
    ("from", "開始 開始番号"),
    ("to", "終了 終了番号"),
    ("category", "catégorie categoría categoria categorie 席種"),
    ("note", "備考"),
];

/// What databases put around a heading, as in `seat_row`, `is_blocked` and `zone_name`.
const PREFIXES: [&str; 3] = ["", "seat", "is"];
const SUFFIXES: [&str; 7] = ["", "name", "label", "code", "number", "num", "no"];

/// Longer than any heading above, so a text that is cut here matches none.
const MAX_KEY_CHARS: usize = 32;

/// Members by heading.
type Meanings = HashMap<&'static str, &'static str>;

static PLAIN: LazyLock<Meanings> = LazyLock::new(|| meanings(&HEADINGS));
static VAGUE: LazyLock<Meanings> = LazyLock::new(|| meanings(&FALLBACKS));
static TRANSLATED: LazyLock<Meanings> = LazyLock::new(|| meanings(&TRANSLATIONS));

pub struct Header {
    pub line: u64,
    pub width: Option<usize>,
    pub columns: Vec<Column>,
}

pub struct Column {
    pub index: usize,
    pub heading: String,
    pub member: Option<&'static str>,
}

impl Header {
    /// The first of the lines that name the most members.
    pub fn find(lines: &[Line]) -> Option<Header> {
        // Below a plain seat heading, cells such as "No" or "Wheelchair" are values.
        let is_plain = |line: &Line| {
            let mut texts = line.cells.iter().filter_map(|(_, cell)| cell.as_ref().ok());
            line.cells.len() > 1 && texts.any(|text| meaning(text, &PLAIN) == Some("number"))
        };
        let end = lines.iter().position(is_plain).map_or(lines.len(), |at| at + 1);
        let headers = lines[..end].iter().rev().map(Header::of);
        headers.max_by_key(Header::score).filter(|header| header.score().0 > 0)
    }

    fn of(line: &Line) -> Header {
        let headings = line.cells.iter().filter_map(|(at, cell)| Some((*at, cell.as_ref().ok()?)));
        let columns = headings.map(|(index, heading)| Column {
            index,
            heading: heading.clone(),
            member: meaning(heading, &PLAIN),
        });
        let mut header =
            Header { line: line.number, width: line.width, columns: columns.collect() };
        let taken = header.taken();
        for column in header.columns.iter_mut().filter(|column| column.member.is_none()) {
            column.member =
                meaning(&column.heading, &VAGUE).filter(|member| !taken.contains(member));
        }
        // From the left, and only for a member that has no column, so these never clash.
        let mut taken = header.taken();
        for column in header.columns.iter_mut().filter(|column| column.member.is_none()) {
            column.member = loose_meaning(&column.heading).filter(|member| !taken.contains(member));
            taken.extend(column.member);
        }
        header
    }

    fn taken(&self) -> Vec<&'static str> {
        self.members().chain(self.column("from").map(|_| "number")).collect()
    }

    fn members(&self) -> impl Iterator<Item = &'static str> {
        HEADINGS.iter().map(|(member, _)| *member).filter(|member| self.column(member).is_some())
    }

    pub fn score(&self) -> (usize, bool) {
        (self.members().count(), self.has_seats())
    }

    pub fn is_export(&self) -> bool {
        self.columns.iter().map(|column| &column.heading).eq(EXPORT_HEADER)
    }

    pub fn has_seats(&self) -> bool {
        self.column("number").or(self.column("from")).is_some()
    }

    pub fn column(&self, member: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.member == Some(member))
    }

    pub fn check(&self) -> Result<()> {
        if !self.has_seats() {
            return Err(line_problem(self.line, format!("has no seat column. {SEAT_COLUMN}")));
        }
        let mut checks = Checks::default();
        let mut fail = |column: &Column, detail: String| {
            let column = Some(column.heading.clone());
            checks.add(Fault { column, ..line_fault(self.line, detail) });
        };
        for column in &self.columns {
            let first = column.member.and_then(|member| self.column(member));
            if let Some(first) = first.filter(|first| first.index != column.index) {
                let (name, letters) = (&first.heading, column_letters(first.index));
                let detail = format!("means the same as \"{name}\" in column {letters}");
                fail(column, format!("{detail}. Rename or remove one of them"));
            }
        }
        for (member, partner) in [("from", "to"), ("x", "y"), ("y", "x")] {
            if let (Some(column), None) = (self.column(member), self.column(partner)) {
                fail(column, format!("needs a column \"{partner}\" beside it"));
            }
        }
        if let (Some(column), None) = (self.column("to"), self.column("from")) {
            fail(column, "needs a column \"from\" beside it".into());
        }
        checks.finish()
    }
}

const SEAT_COLUMN: &str = "Add a column \"seat\" (or \"number\") with a line for each seat, or \
                           \"seat from\" and \"seat to\" with a line for each row.";

pub fn missing() -> Problem {
    let detail = "No line near the top names the columns, such as section, row and seat.";
    line_problem(1, format!("{detail} {SEAT_COLUMN} {}", formats::KNOWN))
}

fn meanings(table: &[(&'static str, &'static str)]) -> Meanings {
    let pairs =
        table.iter().flat_map(|(member, names)| names.split(' ').map(|name| (name, *member)));
    pairs.collect()
}

fn meaning(heading: &str, meanings: &Meanings) -> Option<&'static str> {
    keys(heading).find_map(|key| meanings.get(key.as_str()).copied())
}

fn loose_meaning(heading: &str) -> Option<&'static str> {
    let affixes = || PREFIXES.iter().flat_map(|prefix| SUFFIXES.map(|suffix| (prefix, suffix)));
    let bare = |key: String| {
        let mut stems =
            affixes().filter_map(|(prefix, suffix)| key.strip_prefix(prefix)?.strip_suffix(suffix));
        stems.find_map(|stem| PLAIN.get(stem).copied())
    };
    meaning(heading, &TRANSLATED).or_else(|| keys(heading).find_map(bare))
}

/// The whole heading, as `Seat (from)` needs, and then without a remark in brackets, as in `x (cm)`.
fn keys(heading: &str) -> impl Iterator<Item = String> {
    [heading].into_iter().chain(heading.split(['(', '[', '（']).next()).map(key)
}

fn key(text: &str) -> String {
    let text = names::plain(text);
    let letters = text.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric());
    letters.take(MAX_KEY_CHARS).collect()
}
