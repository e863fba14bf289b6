//! The free places of a hall or of a few of its rows, as a transaction sees them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::areas::{self, Area};
use super::best::{self, Wish};
use super::hall::Hall;
use super::view::{FREE, HELD};
use crate::db::Conn;
use crate::problem::Result;

/// What has not been read counts as taken.
pub struct Vacancy {
    pub(super) hall: Arc<Hall>,
    pub(super) states: Vec<u8>,
    pub areas: Vec<Area>,
}

impl Vacancy {
    pub fn none(hall: Arc<Hall>) -> Vacancy {
        Vacancy { states: vec![HELD; hall.last_id()], hall, areas: Vec::new() }
    }

    pub async fn read_all(&mut self, conn: &mut Conn, show_id: &str) -> Result<()> {
        let now = conn.now;
        let free = conn
            .sql("SELECT id FROM seats WHERE show_id = $1 AND held_until <= $2 AND NOT blocked");
        self.set(&free.bind(show_id).bind(now).column().await?, FREE);
        self.read_areas(conn, show_id).await
    }

    pub async fn read_areas(&mut self, conn: &mut Conn, show_id: &str) -> Result<()> {
        self.areas = areas::of_show(conn, show_id).await?;
        Ok(())
    }

    /// From aisle to aisle around `taken`, as it was before this transaction took them.
    pub async fn read_around(
        &mut self,
        conn: &mut Conn,
        show_id: &str,
        taken: &[i64],
    ) -> Result<()> {
        let runs = self.runs_of(taken).into_iter().map(|run| self.hall.runs[run].clone());
        let ids = Vec::from_iter(runs.flat_map(|run| best::ids(&self.hall.spots[run])));
        let now = conn.now;
        let free = conn.sql(
            "SELECT id FROM seats WHERE show_id = $1 AND id = ANY($2) AND held_until <= $3 AND NOT blocked",
        );
        self.set(&free.bind(show_id).bind_list(&ids).bind(now).column().await?, FREE);
        self.set(taken, FREE);
        Ok(())
    }

    /// Indexes into the hall's runs.
    pub fn runs_of(&self, seat_ids: &[i64]) -> BTreeSet<usize> {
        seat_ids.iter().filter_map(|&id| self.hall.spot(id)).map(|spot| spot.run as usize).collect()
    }

    pub(super) fn set(&mut self, seat_ids: &[i64], state: u8) {
        for spot in seat_ids.iter().filter_map(|&id| self.hall.spot(id)) {
            self.states[spot.id as usize - 1] = state;
        }
    }

    pub fn has_seats(&self) -> bool {
        !self.hall.spots.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.states.contains(&FREE) && self.areas.iter().all(|area| area.remaining == 0)
    }

    pub fn best(&self, wish: &Wish) -> Option<Vec<i64>> {
        best::best(&self.hall, &self.states, wish)
    }
}
