use super::*;

fn csv(text: impl AsRef<[u8]>) -> Result<PlanFile> {
    read("text/csv", text)
}

const CLEAN: &str = "section,row,number,category\nCafé,A,1,Top\nCafé,A,2,Top\n";

#[test]
fn every_way_of_saving_gives_the_same_seats() {
    let clean = csv(CLEAN).unwrap();
    assert_eq!(labels(&clean), ["Café/A/1", "Café/A/2"]);
    assert_eq!((clean.seats[0].blocked, &clean.areas), (None, &None));
    for text in [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', " ,\u{a0} "),
        CLEAN.replace('\n', ",,\n\n,,,\n"),
        CLEAN.replace('é', "e\u{301}"),
        CLEAN.replace('1', "1.0"),
        CLEAN.replace("Top", " \"Top\""),
        format!("\u{feff}{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("Old Mill; plan, 2031\nSeat\n\n{CLEAN}"),
        CLEAN.replace("Café,A,2", "section,row,number,category\nCafé,A,2"),
        "Category,Seat No.,ROW,Sector\nTop,1,A,Café\nTop,2,A,Café".into(),
        "seat_section,seat_row,seat_number,category_name\nCafé,A,1,Top\nCafé,A,2,Top".into(),
        "zoneName,seatRowLabel,firstSeatNo,lastSeatNo,seatCategory\nCafé,A,1,2,Top".into(),
        "Ｓｅｃｔｉｏｎ,ＲＯＷ,Ｓｅａｔ（１－２）,席種\nCafé,A,1,Top\nCafé,A,2,Top".into(),
        "ブロック,列,座席番号,席種\nCafé,A,1,Top\nCafé,A,2,Top".into(),
        "Block,Row,Seat (from),Seat (to),Type\nCafé,A,1,2,Top".into(),
    ] {
        assert_eq!(csv(&text).unwrap(), clean, "{text:?}");
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<_> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect();
        assert_eq!(csv(&utf16).unwrap(), clean);
        refused(csv(&utf16[2..]), "CSV UTF-8");
    }
}

#[test]
fn a_legacy_encoding_needs_its_name() {
    let latin = encoding_rs::WINDOWS_1252.encode(CLEAN).0;
    assert_eq!(read("text/csv; charset=latin1", &latin).unwrap(), csv(CLEAN).unwrap());
    refused(csv(&latin), "Line 2: is not UTF-8 text. Save the file as");
    let japanese = encoding_rs::SHIFT_JIS.encode("section,seat\n桟敷,1").0;
    assert_eq!(labels(&read("text/csv; charset=Shift_JIS", japanese).unwrap()), ["桟敷//1"]);
}

#[test]
fn ranges_count_in_their_own_spelling() {
    for (range, numbers) in [
        ("1,7,2", "1 3 5 7"),
        ("6,1,2", "6 4 2"),
        ("A08,A10,", "A08 A09 A10"),
        ("III,VI,", "III IV V VI"),
        ("A,C,", "A B C"),
        ("12a,,", "12a"),
        ("9E+00,1.1E+01,", "9 10 11"),
        ("９,１２,", "9 10 11 12"),
        ("Ａ１,Ａ５,２", "A1 A3 A5"),
        ("١,٣,", "1 2 3"),
        ("Ⅰ,Ⅲ,", "I II III"),
        ("１番,３番,", "1番 2番 3番"),
        ("A1,a2,", "A1 A2"),
        ("Ａ1,Ａ2,", "Ａ1 Ａ2"),
    ] {
        let plan = csv(format!("seat from,seat to,step\n{range}")).unwrap();
        assert_eq!(labels(&plan).join(" ").replace('/', ""), numbers);
    }
    refused(csv("from,to,step\n1,9,0"), "Line 2, column step");
    refused(csv("from,to\n1a,3b"), "is not a range");
    refused(csv("from,to\n1,Z"), "is not a range");
    refused(csv("from,to,x,y\n1,2,0,0"), "Line 2, column x");
    refused(csv("from,to\n1,20\n5,30"), "seat \"5\" is listed twice, at line 2 and at line 3");
}

#[test]
fn labels_are_kept_as_written() {
    let plan = csv("seat\nRow B Seat 3\n8-9\n007\nXIV").unwrap();
    assert_eq!(labels(&plan), ["//Row B Seat 3", "//8-9", "//007", "//XIV"]);
}

#[test]
fn reads_decimal_commas_and_yes_or_no() {
    let plan = csv("seat;x;y;wheelchair\n1;1,5;-1.234,5;Ja\n2;1,250;2.5;\n3;;;X").unwrap();
    let read: Vec<_> =
        plan.seats.iter().map(|s| (s.position.map(|at| (at.x, at.y)), s.accessible)).collect();
    let (yes, no) = (Some(true), Some(false));
    assert_eq!(read, [(Some((1.5, -1234.5)), yes), (Some((1.25, 2.5)), no), (None, yes)]);
    refused(csv("seat,x,y\n1,\"1,250\",0"), "write 1250 or 1.250");
    refused(
        csv("seat;x;y\n1;1.250;0\n2;0;2,5"),
        "Line 2, column x: \"1.250\" can be read two ways",
    );
    assert_eq!(csv("seat;x;y\n1;1.250;2.5").unwrap().seats[0].position.unwrap().x, 1.25);
    refused(csv("seat,x,y\n1,1,5,2,5"), "Line 2: has more cells than the header");
}

#[test]
fn reports_several_faults_with_line_and_column() {
    let text = "Plan\r\n\r\nRow,Seat,X,Y,Blocked,Note\r\nA,1,0,0,,\"two\r\nlines\"\r\n\r\n\
                A,,0,0\r\nA,2,NaN,0,maybe\r\nA,3,5,\r\nA,1,0,0\r\nA,9-Aug\r\nA\0,4";
    assert_eq!(
        faults(csv(text)),
        [
            "Line 7, column Seat: must not be blank",
            "Line 8, column X: must be a number, not \"NaN\"",
            "Line 8, column Blocked: must be yes or no, not \"maybe\"",
            "Line 9, column Y: is blank: give both x and y, or neither",
            "Line 10, column Seat: seat \"A 1\" is listed twice, at line 4 and at line 10",
            &format!("Line 11, column Seat: {}", cells::DATE),
            "Line 12, column Row: must not contain NUL",
        ]
    );
}

#[test]
fn values_are_not_taken_for_the_header() {
    let plan = csv("seat,aisle,kind\n1,Yes,Chair\n2,No,Wheelchair\n3,No,Chair").unwrap();
    assert_eq!(labels(&plan), ["//1", "//2", "//3"]);
}

#[test]
fn names_unused_columns() {
    let plan = csv(",seat,Price,category,type\n0,1,45,Top,aisle").unwrap();
    assert_eq!(plan.ignored_columns, ["column A", "Price", "type"]);
}

#[test]
fn a_heading_with_an_affix_gives_way_to_any_other() {
    let plan = csv("seat_row,row,seat,zone_name,zone_code,is_blocked\nX,A,1,Pit,P,ＹＥＳ").unwrap();
    assert_eq!((labels(&plan), plan.seats[0].blocked), (vec!["Pit/A/1".into()], Some(true)));
    assert_eq!(plan.ignored_columns, ["seat_row", "zone_code"]);
}

#[test]
fn an_unclear_file_is_told_the_cause() {
    refused(csv("Section,Row,Seats\nStalls,A,20"), "Line 1: has no seat column");
    refused(csv("Seat,Number\n1,2"), "column Number: means the same as \"Seat\" in column A");
    refused(csv("seat,x\n1,2"), "needs a column \"y\"");
    refused(csv("Stalls,A,1"), "names the columns");
    refused(csv(""), "names the columns");
    refused(csv("row,seat\n"), "no seats");
    refused(csv("row,seat\nA,#N/A"), "column seat: holds a formula");
    refused(csv("row,seat\nA,-"), "holds a dash");
    refused(csv("seat,note\n1,\"pillar\n2,\n3,"), "Line 2: has a quote");
    refused(csv("section,row,seat\nStalls,A,1\nTotal,,1"), "Line 3: is a total");
    refused(read("application/vnd.ms-excel", b"\xd0\xcf\x11\xe0"), "old .xls");
}

#[test]
fn refuses_what_is_past_the_limits() {
    assert_eq!(
        csv("from,to\n1,150000").unwrap().seats.len(),
        crate::plans::import::file::MAX_SEATS
    );
    for last in [150_000, 1_000_000_000, u64::MAX] {
        refused(csv(format!("from,to\n0,{last}")), "Line 2, column to: takes the plan past");
    }
    refused(csv(format!("from,to,note\n1,150000,{}", "席".repeat(1_000))), "past 64 MB");
    refused(csv(format!("seat\n{}", ",".repeat(300_000))), "Line 2: is far too long");
    refused(csv(format!("seat\n{}", ",".repeat(16_384))), "Line 2: has more than 16384 columns");
    let categories: String = (0..=200).map(|n| format!("{n},c{n}\n")).collect();
    refused(csv(format!("seat,category\n{categories}")), "Line 202, column category");
    assert_eq!(faults(csv(format!("seat\n{}", "1\n".repeat(500)))).len(), 50);
}
