//! Arranges rows into sections and sections into a hall. Lengths are in pitches.

use super::labels::block_of;
use super::{group_by, order, row_and_number};
use crate::plans::import::{Position, SeatEntry};

const ROW_DEPTH: f64 = 1.5;
const SECTION_GAP: f64 = 2.0;
/// Seats with no row at all are one line up to this many, and a real row up to ten times as many.
const MAX_LINE: usize = 100;
/// A hall this many rows deep, and several times deeper than wide, is rearranged.
const DEEP_ROWS: usize = 100;

/// Seats by their index in the plan, centred on `x = 0`, from `y = 0` down.
#[derive(Default)]
pub struct Block {
    pub seats: Vec<(usize, Position)>,
    width: f64,
    depth: f64,
}

impl Block {
    fn line(slots: &[Option<usize>]) -> Block {
        let width = slots.len() as f64;
        let seats = slots.iter().enumerate().filter_map(|(slot, index)| {
            Some(((*index)?, Position { x: slot as f64 - (width - 1.0) / 2.0, y: 0.0 }))
        });
        Block { seats: seats.collect(), width, depth: ROW_DEPTH }
    }

    fn stacked(blocks: impl IntoIterator<Item = Block>, gap: f64) -> Block {
        let mut whole = Block { depth: -gap, ..Block::default() };
        for block in blocks {
            whole.take(&block, 0.0, whole.depth + gap);
            whole.width = whole.width.max(block.width);
        }
        whole
    }

    fn side_by_side(blocks: Vec<Block>) -> Block {
        let width = blocks.iter().map(|block| block.width + SECTION_GAP).sum::<f64>() - SECTION_GAP;
        let mut whole = Block { width, ..Block::default() };
        let mut left = -width / 2.0;
        for block in blocks {
            whole.take(&block, left + block.width / 2.0, 0.0);
            left += block.width + SECTION_GAP;
        }
        whole
    }

    fn take(&mut self, block: &Block, x: f64, y: f64) {
        let moved =
            |&(index, at): &(usize, Position)| (index, Position { x: at.x + x, y: at.y + y });
        self.seats.extend(block.seats.iter().map(moved));
        self.depth = self.depth.max(y + block.depth);
    }
}

pub fn arrange(seats: &[SeatEntry], indexes: impl Iterator<Item = usize>) -> Block {
    let sections = group_by(indexes, |index| seats[*index].section.as_str());
    let sections = sections.into_iter().flat_map(|(name, all)| blocks(seats, name, all));
    let sections: Vec<_> = sections.map(|(name, all)| (side_of(&name), all)).collect();
    let mut tiers = Vec::new();
    for (_, mut sides) in group_by(&sections, |((tier, _), _)| tier.as_str()) {
        sides.sort_by_key(|((_, side), _)| *side);
        let blocks = sides.iter().map(|(_, indexes)| section(seats, indexes));
        if sides.len() <= 3 {
            tiers.push(Block::side_by_side(blocks.collect()));
        } else {
            tiers.extend(blocks);
        }
    }
    let width = tiers.iter().map(|tier| tier.width).fold(0.0, f64::max);
    if !is_strip(width, tiers.iter().map(|tier| tier.depth).sum()) {
        return Block::stacked(tiers, SECTION_GAP);
    }
    let area = |tier: &Block| (tier.width + SECTION_GAP) * (tier.depth + SECTION_GAP);
    let full_width = (1.5 * tiers.iter().map(area).sum::<f64>()).sqrt();
    let (mut shelves, mut room) = (Vec::<Vec<Block>>::new(), 0.0);
    for tier in tiers {
        let needed = tier.width + SECTION_GAP;
        match shelves.last_mut() {
            Some(shelf) if needed <= room => shelf.push(tier),
            _ => {
                shelves.push(vec![tier]);
                room = full_width;
            }
        }
        room -= needed;
    }
    Block::stacked(shelves.into_iter().map(Block::side_by_side), SECTION_GAP)
}

/// A section, split into the blocks that its labels name if it has no row column.
fn blocks(seats: &[SeatEntry], section: &str, indexes: Vec<usize>) -> Vec<(String, Vec<usize>)> {
    let rows = group_by(indexes.iter().copied(), |index| row_and_number(&seats[*index]).0);
    let blocks = group_by(&rows, |(name, _)| block_of(name));
    let has_row_column = indexes.iter().any(|index| !seats[*index].row.is_empty());
    // If no block has two rows, then what looked like a block's name is the row's.
    if has_row_column || blocks.len() == 1 || blocks.len() == rows.len() {
        return vec![(section.into(), indexes)];
    }
    let blocks = blocks.into_iter().map(|(name, rows)| {
        (format!("{section} {name}"), rows.iter().flat_map(|(_, row)| row).copied().collect())
    });
    blocks.collect()
}

fn is_strip(width: f64, depth: f64) -> bool {
    depth > DEEP_ROWS as f64 * ROW_DEPTH && depth > 4.0 * width
}

/// A section's name without its word for left, centre or right, and that side as -1, 0 or 1.
fn side_of(name: &str) -> (String, i8) {
    let (mut tier, mut side) = (String::new(), 0);
    for word in name.to_lowercase().split(|c: char| !c.is_alphanumeric()) {
        match word {
            "left" | "links" | "gauche" => side = -1,
            "right" | "rechts" | "droite" => side = 1,
            "centre" | "center" | "mitte" | "" => {}
            _ => tier.extend([word, " "]),
        }
    }
    (tier, side)
}

fn section(seats: &[SeatEntry], indexes: &[usize]) -> Block {
    let rows = group_by(indexes.iter().copied(), |index| row_and_number(&seats[*index]).0);
    let names: Vec<_> = rows.iter().map(|(name, _)| *name).collect();
    let mut lines = Vec::new();
    for (name, row) in order::rows(&names).into_iter().map(|at| &rows[at]) {
        let numbers: Vec<_> = row.iter().map(|index| row_and_number(&seats[*index]).1).collect();
        let slots: Vec<_> = order::seats(&numbers).iter().map(|at| at.map(|at| row[at])).collect();
        let longest = if name.is_empty() { MAX_LINE } else { 10 * MAX_LINE };
        let length = if row.len() <= longest { slots.len() } else { (2 * slots.len()).isqrt() };
        lines.extend(slots.chunks(length).map(Block::line));
    }
    let width = lines.iter().map(|line| line.width).fold(0.0, f64::max);
    let depth = lines.len() as f64 * ROW_DEPTH;
    // Rows stay one behind the other for longer than sections do: their order is the buyers' rank.
    let columns =
        if is_strip(width, depth / 3.0) { (depth / (width + SECTION_GAP)).sqrt() } else { 1.0 };
    let per_column = lines.len().div_ceil(columns as usize);
    let mut lines = lines.into_iter();
    let columns =
        (0..columns as usize).map(|_| Block::stacked(lines.by_ref().take(per_column), 0.0));
    Block::side_by_side(columns.collect())
}
