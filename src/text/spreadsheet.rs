//! Writes CSV that Excel opens correctly, with no cell read as a formula.

use std::borrow::Cow;

/// Excel set to semicolons does not see our quotes, and starts a new cell after each of these.
const CELL_BREAKS: [char; 3] = [';', '\r', '\n'];

/// The byte order mark is what tells Excel that the text is UTF-8.
pub fn to_csv<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<u8> {
    write(Vec::from("\u{feff}"), std::iter::once(header.map(String::from)).chain(rows))
}

/// Continues a file that [`to_csv`] began.
pub fn more_rows<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Vec<u8> {
    write(Vec::new(), rows)
}

fn write<const N: usize>(start: Vec<u8>, rows: impl IntoIterator<Item = [String; N]>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    for row in rows {
        writer.write_record(row.map(escape)).expect("rows of one length fit in memory");
    }
    writer.into_inner().expect("writing to memory succeeds")
}

fn escape(cell: String) -> String {
    if is_negative_number(&cell) {
        return cell;
    }
    let guarded = |part| [if could_be_formula(part) { "'" } else { "" }, part];
    cell.split_inclusive(CELL_BREAKS).flat_map(guarded).collect()
}

/// Takes off the apostrophe that [`to_csv`] puts before a formula, and no other.
pub fn unescape(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\'') {
        return cell.into();
    }
    cell.split_inclusive(CELL_BREAKS)
        .map(|part| part.strip_prefix('\'').filter(|rest| could_be_formula(rest)).unwrap_or(part))
        .collect()
}

/// Looks past apostrophes, so that text which already seems escaped survives [`unescape`].
fn could_be_formula(cell: &str) -> bool {
    cell.trim_start_matches(|c: char| matches!(c, '\'' | '"') || c.is_whitespace())
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

fn is_negative_number(cell: &str) -> bool {
    cell.strip_prefix('-').is_some_and(|digits| {
        digits.bytes().all(|b| b.is_ascii_digit() || b == b'.') && digits.parse::<f64>().is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_a_bom_crlf_and_quotes() {
        let csv = to_csv(["name", "seat"], [["Zoë, 山田".into(), "A \"1\"".into()]]);
        assert_eq!(csv, "\u{feff}name,seat\r\n\"Zoë, 山田\",\"A \"\"1\"\"\"\r\n".as_bytes());
    }

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        for formula in ["=1+1", "+49 30", "-1+1", "@SUM(A1)", "\t=1", "＝1", "-inf", "'=1", "'-5"]
        {
            assert_eq!(escape(formula.into()), format!("'{formula}"));
            assert_eq!(unescape(&escape(formula.into())), formula);
        }
        assert_eq!(escape("a;=1\n@b;\"+c;d".into()), "a;'=1\n'@b;'\"+c;d");
        for plain in ["-12.50", "-3", "8-9", "'t Hoekje", ""] {
            assert_eq!(escape(plain.into()), plain);
            assert_eq!(unescape(plain), plain);
        }
    }
}
