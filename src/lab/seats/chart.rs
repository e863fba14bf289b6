//! The runs as an SVG bar chart: a row for each strategy and a column for each size of hall.

use maud::{Markup, html};

use super::Run;

const MARGIN: usize = 20;
const NAMES_WIDTH: usize = 165;
const COLUMN_WIDTH: usize = 175;
const LONGEST_BAR: f64 = 120.0;
const ROW_HEIGHT: usize = 21;
const HEADINGS_HEIGHT: usize = 58;

const BLUE: &str = "#2a6fb8";
const GREY: &str = "#8c96a3";
const RED: &str = "#c8372d";

/// It brings its own background, so it reads the same on light and dark pages.
pub fn draw(runs: &[Run], caption: &str) -> String {
    let grid = Grid {
        runs,
        rows: distinct(runs.iter().map(|run| run.strategy.as_str())),
        columns: distinct(runs.iter().map(|run| run.seats)),
    };
    let width = 2 * MARGIN + NAMES_WIDTH + grid.columns.len().max(3) * COLUMN_WIDTH;
    let panel = HEADINGS_HEIGHT + grid.rows.len() * ROW_HEIGHT + 12;
    let height = 2 * panel + 70;
    let chart = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) role="img"
            viewBox={ "0 0 " (width) " " (height) }
            font-family="system-ui, sans-serif" font-size="13" fill="#1f2328" {
            title { (caption) }
            rect width=(width) height=(height) rx="8" fill="#fff" stroke="#d0d7de" {}
            (grid.panel(0, "Bookings per second (more is better)", 0, |run| run.per_second))
            (grid.panel(panel, "Wait for an answer, p99 in ms (less is better)", 1, |run| run.p99_ms))
            @for (index, (colour, meaning)) in
                [(BLUE, "what the service does"), (GREY, "other strategies"), (RED, "sold a seat twice")]
                    .into_iter().enumerate() {
                @let x = MARGIN + index * COLUMN_WIDTH;
                rect x=(x) y=(height - 54) width="12" height="12" fill=(colour) {}
                text x=(x + 18) y=(height - 43) { (meaning) }
            }
            text x=(MARGIN) y=(height - 18) fill="#59636e" { (caption) }
        }
    };
    chart.into_string() + "\n"
}

struct Grid<'a> {
    runs: &'a [Run],
    rows: Vec<&'a str>,
    columns: Vec<u32>,
}

impl Grid<'_> {
    fn panel(&self, top: usize, title: &str, decimals: usize, value: fn(&Run) -> f64) -> Markup {
        let largest = self.runs.iter().map(value).fold(f64::MIN_POSITIVE, f64::max);
        let left = |column| MARGIN + NAMES_WIDTH + column * COLUMN_WIDTH;
        html! {
            text x=(MARGIN) y=(top + 28) font-size="15" font-weight="bold" { (title) }
            @for (column, seats) in self.columns.iter().enumerate() {
                text x=(left(column)) y=(top + 50) fill="#59636e" { "hall of " (seats) " seats" }
            }
            @for (row, &name) in self.rows.iter().enumerate() {
                @let y = top + HEADINGS_HEIGHT + row * ROW_HEIGHT;
                text x=(MARGIN) y=(y + 12) { (name) }
                @for (column, &seats) in self.columns.iter().enumerate() {
                    @if let Some(run) = self.runs.iter().find(|run| run.strategy == name && run.seats == seats) {
                        @let length = (value(run) / largest * LONGEST_BAR).ceil() as usize;
                        rect x=(left(column)) y=(y) width=(length) height="15" fill=(colour(run)) {}
                        text x=(left(column) + length + 5) y=(y + 12) font-size="12" {
                            (format!("{:.decimals$}", value(run)))
                        }
                    }
                }
            }
        }
    }
}

fn colour(run: &Run) -> &'static str {
    match run.strategy.as_str() {
        _ if run.oversold > 0 => RED,
        "state-cas" => BLUE,
        _ => GREY,
    }
}

fn distinct<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}
