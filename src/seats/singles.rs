//! Picks that strand a single seat, which few will buy, and the nearest that do not.

use super::best::ids;
use super::hall::Spot;
use super::vacancy::Vacancy;
use super::view::{FREE, HELD};

impl Vacancy {
    fn is_free(&self, spot: &Spot) -> bool {
        self.states[spot.id as usize - 1] == FREE
    }

    /// The seats that taking `pick` would leave alone. A wheelchair place is not stranded.
    pub fn stranded_by(&self, pick: &[i64]) -> Vec<i64> {
        let is_picked = |spot: &Spot| pick.contains(&spot.id.into());
        let runs = self.runs_of(pick).into_iter().map(|run| self.hall.runs[run].clone());
        let stretches = runs.flat_map(|run| self.hall.spots[run].split(|spot| !self.is_free(spot)));
        let left = stretches.filter(|it| it.len() > 1).flat_map(|stretch| stretch.split(is_picked));
        left.filter(|it| is_stranded(it)).flat_map(ids).collect()
    }

    /// `pick`, with each of its blocks that strands a seat moved to the nearest like it that does not.
    /// A block with nowhere better to go stays, or a hall's last seats could not be sold.
    pub fn nearest_tidy(mut self, pick: &[i64]) -> Vec<i64> {
        let hall = self.hall.clone();
        let runs = self.runs_of(pick).into_iter().map(|run| &hall.spots[hall.runs[run].clone()]);
        let blocks = runs.flat_map(|run| run.split(|spot| !pick.contains(&spot.id.into())));
        let mut tidy = Vec::new();
        for block in blocks.filter(|block| !block.is_empty()) {
            let moved = self.nearest_like(block).unwrap_or_else(|| ids(block));
            self.set(&moved, HELD);
            tidy.extend(moved);
        }
        tidy.sort_unstable();
        tidy.dedup();
        tidy
    }

    fn nearest_like(&self, wanted: &[Spot]) -> Option<Vec<i64>> {
        let wheelchairs = |block: &[Spot]| block.iter().filter(|spot| spot.accessible).count();
        let is_alike = |block: &[Spot]| {
            block.iter().all(|spot| wanted.iter().any(|it| it.category == spot.category))
                && wheelchairs(block) == wheelchairs(wanted)
        };
        let distance = |block: &&[Spot]| -> f32 {
            block.iter().zip(wanted).map(|(spot, it)| spot.distance((it.x, it.y))).sum()
        };
        let runs = self.hall.runs.iter().map(|run| &self.hall.spots[run.clone()]);
        let stretches = runs.flat_map(|run| run.split(|spot| !self.is_free(spot)));
        let tidy = stretches.flat_map(|stretch| {
            stretch.windows(wanted.len()).enumerate().filter_map(move |(start, block)| {
                let sides = [&stretch[..start], &stretch[start + block.len()..]];
                (!sides.into_iter().any(is_stranded)).then_some(block)
            })
        });
        tidy.filter(|it| is_alike(it)).min_by(|a, b| distance(a).total_cmp(&distance(b))).map(ids)
    }

    /// Whether `seat_id` has one of `others` on each side.
    pub fn lies_between(&self, seat_id: i64, others: &[i64]) -> bool {
        let runs = self.runs_of(&[seat_id]).into_iter().map(|run| self.hall.runs[run].clone());
        runs.flat_map(|run| self.hall.spots[run].windows(3)).any(|three| {
            let [left, middle, right] = [0, 1, 2].map(|index| i64::from(three[index].id));
            middle == seat_id
                && is_stranded(&three[1..2])
                && [left, right].iter().all(|id| others.contains(id))
        })
    }
}

fn is_stranded(free_side_by_side: &[Spot]) -> bool {
    matches!(free_side_by_side, [only] if !only.accessible)
}
