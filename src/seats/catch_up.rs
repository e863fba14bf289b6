//! The best seats now, from an old view of a large hall and a few of its rows.
//!
//! A view can be wrong in two ways. It shows seats as free that have gone since, which matters only
//! where the best block might be. And it shows seats as taken that have come free, which takes a
//! lapse, an edit of the plan, or a release: the view knows its first deadline, the plan has a
//! version, and a release stamps `freed_at`.

use std::collections::BTreeSet;

use super::best::{self, Contenders, Wish};
use super::view::{self, HELD, View};
use crate::db::Conn;
use crate::problem::Result;

/// Past either, reading the whole hall is about as quick.
const MAX_READS: usize = 4;
const MAX_SEATS: usize = 2000;
/// A release is stamped before it commits, and by another replica's clock.
const OVERLAP_SECONDS: i64 = 60;

impl View {
    /// The block that a fresh view would give. `None` means that only a fresh view can tell.
    pub async fn best_by_now(&self, mut conn: Conn, wish: &Wish<'_>) -> Result<Option<Vec<i64>>> {
        let mut states = self.states().to_vec();
        let mut doubted = self.promised();
        if self.first_lapse <= conn.now {
            doubted
                .extend((1..).zip(&states).filter(|&(_, &state)| state == HELD).map(|(id, _)| id));
        }
        doubted.extend(best::contenders(&self.hall, &states, wish).seat_ids);
        let mut read = BTreeSet::new();
        for _ in 0..MAX_READS {
            if read.len() + doubted.len() > MAX_SEATS {
                break;
            }
            let Some(changes) = self.read_again(&mut conn, &doubted).await? else { break };
            view::overwrite(&mut states, &changes);
            read.extend(doubted);
            let Contenders { best, seat_ids } = best::contenders(&self.hall, &states, wish);
            doubted = seat_ids.into_iter().filter(|id| !read.contains(id)).collect();
            if doubted.is_empty() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// Whether each of `seat_ids`, and each seat released since, is free. `None` if the plan changed.
    async fn read_again(&self, conn: &mut Conn, seat_ids: &[i64]) -> Result<Option<String>> {
        let now = conn.now;
        conn.sql(
            "SELECT COALESCE((
               SELECT string_agg(CAST(id AS TEXT) || CASE WHEN held_until > $2 OR blocked THEN 'h' ELSE 'a' END, '')
               FROM (SELECT id, held_until, blocked FROM seats WHERE show_id = $1 AND id = ANY($3)
                     UNION ALL
                     SELECT id, held_until, blocked FROM seats WHERE show_id = $1 AND freed_at > $4) AS seats), '')
             FROM plans WHERE show_id = $1 AND version = $5",
        )
        .bind(&self.show_id)
        .bind(now)
        .bind_list(seat_ids)
        .bind(self.now.plus_seconds(-OVERLAP_SECONDS))
        .bind(self.plan_version)
        .value()
        .await
    }
}
