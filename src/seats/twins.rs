//! The same seat on several dates. Each show has its own plan and ids, so seats are paired by name.

use std::collections::BTreeMap;

use super::holds::{Claim, Won};
use super::places::Places;
use super::seat::label;
use super::states::Reader;
use crate::clock::Time;
use crate::db::{Conn, Tx};
use crate::plans::names::{self, Name};
use crate::problem::{Problem, Result, Unavailable};

pub struct Twins {
    show_ids: Vec<String>,
    /// Of each plan, when this was read.
    pub(super) layout_versions: Vec<(String, i64)>,
    /// By its id in the first show.
    pub(super) seats: BTreeMap<i64, Twin>,
}

/// One seat, as the first show has it.
pub struct Twin {
    pub label: String,
    pub category: String,
    name: Name,
    /// Its id on each date, or 0 where there is no seat of that name.
    pub(super) ids: Vec<u32>,
}

impl Twin {
    fn missing_date(&self) -> Option<usize> {
        self.ids.iter().position(|&id| id == 0)
    }
}

/// Id, section, row, number and category.
type Row = (i64, String, String, String, String);

impl Twins {
    pub async fn load(conn: &mut Conn, show_ids: &[String]) -> Result<Twins> {
        let layout_versions = layout_versions(conn, show_ids).await?;
        let (mut seats, mut names) = (Vec::new(), Vec::new());
        for (date, show_id) in show_ids.iter().enumerate() {
            let rows = conn.sql(
                "SELECT id, section, row_name, number, category FROM seats WHERE show_id = $1",
            );
            let rows: Vec<Row> = rows.bind(show_id).all().await?;
            let listed = Vec::from_iter(rows.iter().map(|it| Name::seat(&it.1, &it.2, &it.3)));
            if date == 0 {
                let twin = |((id, section, row, number, category), name): (&Row, &Name)| {
                    let (label, category) = (label(section, row, number), category.clone());
                    (*id, Twin { label, category, name: name.clone(), ids: Vec::new() })
                };
                (seats, names) = (rows.iter().zip(&listed).map(twin).collect(), listed.clone());
            }
            for ((_, twin), index) in seats.iter_mut().zip(names::pair_up(&names, &listed)) {
                twin.ids.push(index.map_or(0, |index| rows[index].0 as u32));
            }
        }
        Ok(Twins {
            show_ids: show_ids.to_vec(),
            layout_versions,
            seats: seats.into_iter().collect(),
        })
    }

    pub fn get(&self, seat_id: i64) -> Result<&Twin> {
        let unknown = || format!("the package's first show has no seat {seat_id}");
        self.seats.get(&seat_id).ok_or_else(|| Problem::invalid("/seat_ids", unknown()))
    }

    /// The id of the seat with this label, or with one that a person would take for the same.
    pub fn find(&self, label: &str) -> Option<i64> {
        let (mut seats, key) = (self.seats.iter(), names::key(label));
        let exact = seats.clone().find(|(_, twin)| twin.label == label);
        exact.or_else(|| seats.find(|(_, twin)| names::key(&twin.label) == key)).map(|(id, _)| *id)
    }

    pub fn on_every_date(&self) -> impl Iterator<Item = &Twin> {
        self.seats.values().filter(|twin| twin.missing_date().is_none())
    }

    pub fn places(&self, seat_ids: &[i64]) -> Places {
        let mut places = Places::default();
        for twin in seat_ids.iter().filter_map(|id| self.seats.get(id)) {
            for (show_id, &id) in self.show_ids.iter().zip(&twin.ids) {
                places.add(show_id, Some(id.into()), None);
            }
        }
        places
    }

    /// Takes the seats on every date, and gives each seat's dates. At the first date that lacks one it
    /// stops and says so, and the caller must roll back or release the rest.
    pub async fn take(
        &self,
        tx: &mut Tx,
        seat_ids: &[i64],
        holder: &str,
        until: Time,
        even_blocked: bool,
    ) -> Result<Result<Vec<Vec<Won>>, Unavailable>> {
        let twins: Vec<_> = seat_ids.iter().map(|&id| self.get(id)).collect::<Result<_>>()?;
        let on = |date: usize, it| Unavailable { show_id: Some(self.show_ids[date].clone()), ..it };
        let missing = |seat_id| Unavailable { seat_id, reason: "missing", show_id: None };
        for (twin, &seat_id) in twins.iter().zip(seat_ids) {
            if let Some(date) = twin.missing_date() {
                return Ok(Err(on(date, missing(seat_id))));
            }
        }

        // By show id, whatever order the package has them in: a rival's may have them in another.
        let in_lock_order = BTreeMap::from_iter(self.show_ids.iter().zip(0_usize..));
        let mut taken = Vec::from_iter(twins.iter().map(|_| BTreeMap::new()));
        for (show_id, date) in in_lock_order {
            let ids = Vec::from_iter(twins.iter().map(|twin| i64::from(twin.ids[date])));
            let won = Claim { show_id, holder, until, even_blocked }.take(tx, &ids).await?;
            let mut won = BTreeMap::from_iter(won.into_iter().map(|seat| (seat.id, seat)));
            for (index, id) in ids.iter().enumerate() {
                let obstacle = match won.remove(id) {
                    Some(seat) if seat.name().key() == twins[index].name.key() => {
                        taken[index].insert(date, seat);
                        continue;
                    }
                    // Renamed since we paired them.
                    Some(_) => None,
                    None => Reader::Own(tx).existing(show_id, &[*id]).await?.pop(),
                };
                let refusal = obstacle.map(|seat| seat.status(tx.now).refusing(seat_ids[index]));
                return Ok(Err(on(date, refusal.unwrap_or_else(|| missing(seat_ids[index])))));
            }
        }
        Ok(Ok(taken.into_iter().map(|dates| dates.into_values().collect()).collect()))
    }
}

pub(super) async fn layout_versions(
    conn: &mut Conn,
    show_ids: &[String],
) -> Result<Vec<(String, i64)>> {
    let query = conn
        .sql("SELECT show_id, layout_version FROM plans WHERE show_id = ANY($1) ORDER BY show_id");
    query.bind_list(show_ids).all().await
}
