use std::collections::HashSet;

use super::*;
use crate::plans::import::Format;

fn seats(csv: &str) -> Vec<SeatEntry> {
    Format::of(Some("text/csv")).unwrap().read(csv.as_bytes()).unwrap().seats
}

/// The hall from the stage back, a line for each `y`, with `|` for each aisle.
fn drawing(csv: &str) -> Vec<String> {
    let seats = seats(csv);
    let mut placed: Vec<_> = place(&seats).into_iter().zip(&seats).collect();
    placed.sort_by(|(a, _), (b, _)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    let lines = placed.chunk_by(|(a, _), (b, _)| a.y == b.y).map(|line| {
        let blocks = line.chunk_by(|(a, _), (b, _)| b.x - a.x < 1.45 * PITCH).map(|block| {
            let labels = block.iter().map(|(_, s)| format!("{}{}", s.row, s.number));
            labels.collect::<Vec<_>>().join(" ")
        });
        blocks.collect::<Vec<_>>().join(" | ")
    });
    lines.collect()
}

fn points(csv: &str) -> Vec<(f64, f64)> {
    place(&seats(csv)).iter().map(|at| (at.x, at.y)).collect()
}

#[test]
fn rows_are_centred_behind_each_other() {
    assert_eq!(points("row,from,to\nA,1,2\nB,1,1"), [(-15.0, 0.0), (15.0, 0.0), (0.0, 45.0)]);
}

#[test]
fn numbering_decides_neighbours_and_aisles() {
    for (ranges, expected) in [
        ("10,11,\n8,9,", "8 9 10 11"),
        ("1,7,2\n2,8,2", "7 5 3 1 | 2 4 6 8"),
        ("2,4,2\n3,1,2", "3 1 | 2 4"),
        ("1,7,2", "1 3 5 7"),
        ("1,3,\n5,7,", "1 2 3 | 5 6 7"),
        ("2,6,2\n12,14,2", "2 4 6 | 12 14"),
        ("1,3,2\n101,103,\n2,4,2", "3 1 | 101 102 103 | 2 4"),
        ("IX,X,\nVII,VIII,", "VII VIII IX X"),
        ("13,,\n12a,,\n12,,", "12 12a 13"),
    ] {
        assert_eq!(drawing(&format!("from,to,step\n{ranges}")), [expected]);
    }
}

#[test]
fn rows_come_in_a_sensible_order() {
    for (listed, expected) in [
        ("1 10 2", "1 2 10"),
        ("A AA B Z", "A B Z AA"),
        ("AA BB A B", "AA BB A B"),
        ("AA B A", "A B AA"),
        ("IX V IV X", "IV V IX X"),
        ("Front Middle Back", "Front Middle Back"),
    ] {
        let lines: String = listed.split(' ').map(|row| format!("{row},#\n")).collect();
        assert_eq!(drawing(&format!("row,seat\n{lines}")).join(" ").replace('#', ""), expected);
    }
}

#[test]
fn labels_alone_make_rows() {
    assert_eq!(drawing("seat\nB-1\nA10\nA-9\nB2"), ["A-9 A10", "B-1 B2"]);
    assert_eq!(drawing("seat\n2A\n1B\n1A"), ["1A 1B", "2A"]);
    assert_eq!(row_of("", "Row B Seat 3"), ("Row B Seat", "3"));
    assert_eq!(row_of("", "12"), ("", "12"));
    assert_eq!(row_of("C", "A1"), ("C", "A1"));
}

#[test]
fn labels_without_spaces_make_rows_too() {
    assert_eq!(drawing("seat\nB列1番\nA列10番\nA列9番"), ["A列9番 A列10番", "B列1番"]);
    assert_eq!(
        drawing("seat\n２排１座\n１排１０座\n１排９座"),
        ["１排９座 １排１０座", "２排１座"]
    );
    assert_eq!(row_of("", "3열 5 번"), ("3열", "5 번"));
    assert_eq!(row_of("", "12番"), ("", "12番"));
}

#[test]
fn a_block_that_labels_name_is_kept_whole() {
    let labels: [fn(usize, usize) -> String; 3] = [
        |block, row| format!("東{block}ブロック{row}列#番"),
        |block, row| format!("{block}階{}列#番", "あいうえおかき".chars().nth(row).unwrap()),
        |block, row| format!("Block {block} Row {row} Seat #"),
    ];
    for label in labels {
        let seats = (0..61 * 7 * 9)
            .map(|n| label(n / 63, n / 9 % 7).replace('#', &(n % 9 + 1).to_string()));
        let points = points(&format!("seat\n{}", seats.collect::<Vec<_>>().join("\n")));
        for block in points.chunks(63) {
            let (left, right) = bounds(block.iter().map(|at| at.0)).unwrap();
            let (front, back) = bounds(block.iter().map(|at| at.1)).unwrap();
            assert_eq!((right - left, back - front), (8.0 * PITCH, 9.0 * PITCH), "{}", label(0, 0));
        }
    }
}

#[test]
fn sections_keep_their_order_and_sides() {
    let plan = "section,row,seat\nStalls Right,R,1\nCircle,C,1\nStalls Left,L,1\nStalls,M,1";
    assert_eq!(drawing(plan), ["L1 | M1 | R1", "C1"]);
}

#[test]
fn a_large_hall_is_no_thin_strip() {
    let lines = |line: fn(u32) -> String| (0..1_000).map(line).collect::<String>();
    for ranges in [
        lines(|n| format!("S{},{},1,20\n", n / 20, n % 20)),
        lines(|n| format!("S,{n},1,20\n")),
        ",,1,20000".into(),
    ] {
        let points = points(&format!("section,row,from,to\n{ranges}"));
        let (left, right) = bounds(points.iter().map(|at| at.0)).unwrap();
        let (_, depth) = bounds(points.iter().map(|at| at.1)).unwrap();
        assert!((0.4..2.5).contains(&((right - left) / depth)), "{left} {right} {depth}");
        let squares = points.iter().map(|at| ((at.0 / PITCH).floor() as i64, at.1 as i64));
        assert_eq!(squares.collect::<HashSet<_>>().len(), 20_000);
    }
}

#[test]
fn added_seats_continue_their_row_at_its_pitch() {
    let plan = "row,seat,x,y\nA,2,10,5\nA,3,12,5\nA,5,,\nA,4,,\nA,1,,";
    assert_eq!(points(plan), [(10.0, 5.0), (12.0, 5.0), (16.0, 5.0), (14.0, 5.0), (8.0, 5.0)]);
    let sides = "row,seat,x,y\nA,3,0,0\nA,1,30,0\nA,2,90,0\nA,4,120,0\nA,5,,\nA,6,,";
    assert_eq!(drawing(sides), ["A5 A3 A1 | A2 A4 A6"]);
}

#[test]
fn added_seats_without_room_go_below() {
    let plan = "row,seat,x,y\nA,1,0,0\nA,2,30,0\nB,1,60,0\nA,3,,\nC,1,,";
    assert_eq!(drawing(plan), ["A1 A2 B1", "A3", "C1"]);
}
