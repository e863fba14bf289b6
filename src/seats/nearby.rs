//! Seats that a buyer would accept in place of those that went: close by, of the same category,
//! and together where they can be.

use std::collections::{BTreeMap, BinaryHeap};

use super::hall::Spot;
use super::seat::SeatStatus;
use super::states::{self, Reader, SeatState};
use super::view::View;
use crate::problem::Result;

/// How many of the view's nearest seats to check, when those before have all gone since.
const WIDENING_SEARCH: [usize; 3] = [24, 400, 5000];
const MAX_AT_ONCE: usize = 100;

/// Up to one free seat for each of `lost`, and none of `except`, which is sorted. The seats of
/// `except` that are not lost are where the rest of the party sits.
pub async fn alternatives(
    reader: &mut Reader<'_>,
    view: &View,
    lost: &[SeatState],
    except: &[i64],
) -> Result<Vec<i64>> {
    let mut kinds = BTreeMap::<_, Vec<Spot>>::new();
    for seat in lost.iter().take(MAX_AT_ONCE) {
        if let Some(spot) = view.hall.spot(seat.id) {
            kinds.entry((spot.category, seat.accessible)).or_default().push(*spot);
        }
    }
    let in_party = |spot: &Spot| {
        let id = i64::from(spot.id);
        except.binary_search(&id).is_ok() && lost.iter().all(|seat| seat.id != id)
    };
    let mut found = Vec::new();
    for ((category, accessible), lost) in kinds {
        let middle = lost[lost.len() / 2];
        let will_do = |spot: &Spot| {
            (spot.category, spot.accessible) == (category, accessible)
                && view.is_free(spot)
                && except.binary_search(&spot.id.into()).is_err()
        };
        let around = |extra| nearest(view, (middle.x, middle.y), lost.len() + extra, will_do);
        // The view is usually right, and then only the seats that it picks need reading.
        let mut chosen = together(view, around(WIDENING_SEARCH[0]), &lost, in_party);
        if really_free(reader, view, accessible, &chosen).await?.len() < chosen.len() {
            let mut free = Vec::new();
            for extra in WIDENING_SEARCH {
                let nearest = around(extra);
                free = really_free(reader, view, accessible, &nearest).await?;
                if nearest.len() < lost.len() + extra || free.len() >= lost.len() {
                    break;
                }
            }
            chosen = together(view, free, &lost, in_party);
        }
        found.extend(chosen.iter().map(|&index| i64::from(view.hall.spots[index as usize].id)));
    }
    Ok(found)
}

/// Indexes of the `count` nearest spots that will do, nearest first. It works outward from the
/// target's depth and stops where depth alone is too far.
fn nearest(view: &View, to: (f32, f32), count: usize, will_do: impl Fn(&Spot) -> bool) -> Vec<u32> {
    let spots = &view.hall.spots;
    let by_depth = &view.hall.by_depth;
    let (front, back) =
        by_depth.split_at(by_depth.partition_point(|&i| spots[i as usize].y < to.1));
    // A distance is never negative, so its bits sort as it does.
    let mut kept = BinaryHeap::<(u32, u32)>::with_capacity(count + 1);
    let mut consider = |&index: &u32| {
        let spot = &spots[index as usize];
        let limit = kept.peek().filter(|_| kept.len() == count).map_or(u32::MAX, |worst| worst.0);
        if will_do(spot) && spot.distance(to).to_bits() < limit {
            kept.push((spot.distance(to).to_bits(), index));
            if kept.len() > count {
                kept.pop();
            }
        }
        (spot.y - to.1).abs().to_bits() <= limit
    };
    let _ = back.iter().all(&mut consider);
    let _ = front.iter().rev().all(&mut consider);
    kept.into_sorted_vec().into_iter().map(|(_, index)| index).collect()
}

async fn really_free(
    reader: &mut Reader<'_>,
    view: &View,
    accessible: bool,
    indexes: &[u32],
) -> Result<Vec<u32>> {
    let id = |index: &u32| i64::from(view.hall.spots[*index as usize].id);
    let ids: Vec<i64> = indexes.iter().map(id).collect();
    let (seats, now) = (reader.existing(&view.show_id, &ids).await?, reader.now());
    let is_free = |index: &u32| {
        states::find(&seats, id(index)).is_some_and(|seat| {
            seat.status(now) == SeatStatus::Available && seat.accessible == accessible
        })
    };
    Ok(indexes.iter().copied().filter(is_free).collect())
}

/// A block of `free` as long as `lost`, beside the party or else the nearest. Without a block, the
/// nearest seats.
fn together(
    view: &View,
    free: Vec<u32>,
    lost: &[Spot],
    in_party: impl Fn(&Spot) -> bool,
) -> Vec<u32> {
    let spot = |index: &u32| &view.hall.spots[*index as usize];
    let middle = lost[lost.len() / 2];
    let distance = |block: &&[u32]| -> f32 {
        block.iter().map(|index| spot(index).distance((middle.x, middle.y))).sum()
    };
    let apart = |block: &&[u32]| {
        let beside = [block[0].wrapping_sub(1), block[block.len() - 1] + 1];
        let mut beside = beside.iter().filter_map(|&index| view.hall.spots.get(index as usize));
        !beside.any(|other| other.run == spot(&block[0]).run && in_party(other))
    };
    let mut along_rows = free.clone();
    along_rows.sort_unstable();
    let block = along_rows
        .chunk_by(|a, b| a + 1 == *b && spot(a).run == spot(b).run)
        .flat_map(|stretch| stretch.windows(lost.len()))
        .min_by(|a, b| apart(a).cmp(&apart(b)).then(distance(a).total_cmp(&distance(b))));
    block.unwrap_or(&free).iter().take(lost.len()).copied().collect()
}
