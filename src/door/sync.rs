//! A device hands in the scans that it decided alone, and learns what it has missed.

use std::collections::BTreeSet;

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::history::{Admission, Direction, SERVER, Scan};
use super::store::{self, MAX_DOOR_CHARS, MAX_ID_CHARS};
use super::vector::VersionVector;
use crate::auth::{Actor, Door};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{Conn, Tx};
use crate::http::{Json, Reply};
use crate::problem::Checks;
use crate::problem::{Code, Problem, Result};
use crate::shows::{Terms, VisibleShow, gate};

const MAX_SCANS_IN: usize = 500;
const MAX_SCANS_OUT: i64 = 1000;
/// A vector has an entry for each.
const MAX_DEVICES: usize = 1000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SyncRequest {
    /// An id that the device chose at random and keeps.
    #[schema(max_length = 64, example = "north-1")]
    device: String,
    /// Where the scans were made. By default, the name of the key.
    #[schema(max_length = 100)]
    door: Option<String>,
    /// The `known` of the last answer.
    #[serde(default)]
    known: VersionVector,
    /// The device's oldest scans that `known` does not include, in order.
    #[serde(default)]
    #[schema(max_items = 500)]
    scans: Vec<OfflineScan>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OfflineScan {
    /// Counts from 1 for each device and show.
    #[schema(minimum = 1)]
    number: i64,
    /// Random. If the server was asked first and did not answer, the id that it was sent.
    #[schema(max_length = 64)]
    scan_id: String,
    #[schema(max_length = 64)]
    ticket_id: String,
    direction: Direction,
    scanned_at: Time,
    /// The `version` of the ticket's admission, as the device had it.
    #[serde(default)]
    seen: VersionVector,
}

#[derive(Serialize, ToSchema)]
pub struct SyncAnswer {
    /// Keep it with `admissions`, and drop the device's own scans that it includes.
    known: VersionVector,
    /// The present state of each ticket that has a scan which the device did not know of.
    admissions: Vec<Admission>,
    /// Sync again for the rest.
    more: bool,
    /// The server's time, for a device whose clock is wrong.
    now: Time,
}

/// Sync a door's device
///
/// Safe to repeat: a scan is known by its device and number. Scans are taken whatever has become of
/// their tickets, because those guests are already in.
#[utoipa::path(post, path = "/v1/shows/{id}/scans/sync", tag = "Door", security(("bearer" = ["door"])),
    request_body = SyncRequest,
    responses(
        (status = 200, description = "What up to 1,000 missed scans changed", body = SyncAnswer),
        (status = 409, description = "`scan_out_of_sequence`: a number was skipped or used twice; \
            or `wrong_state`: the show has 1,000 devices")))]
pub async fn sync_scans(
    State(ctx): State<Ctx>,
    Door(staff): Door,
    VisibleShow(show): VisibleShow,
    body: Json,
) -> Result<Reply> {
    let SyncRequest { device, door, known, scans } = body.parse::<SyncRequest>()?.checked()?;
    let (by, door, now) = (staff.actor(), door.unwrap_or(staff.name), ctx.db.clock.now());
    let scans: Vec<_> = (scans.into_iter())
        .map(|OfflineScan { number, scan_id, ticket_id, direction, scanned_at, seen }| {
            let (device, door) = (device.clone(), door.clone());
            let scanned_at = scanned_at.clamp(Time::default(), now);
            Scan { device, number, scan_id, ticket_id, direction, door, scanned_at, seen }
        })
        .collect();
    if !scans.is_empty() {
        let show_id = show.id.clone();
        ctx.db.write("sync_scans", async move |tx| take_in(tx, &show_id, scans, &by).await).await?;
    }
    let answer = catch_up(&mut ctx.db.snapshot().await?, &show.id, &device, &known).await?;
    Ok(Reply::ok(&answer))
}

impl SyncRequest {
    fn checked(self) -> Result<SyncRequest> {
        let mut checks = Checks::default();
        checks.name("/device", &self.device, MAX_ID_CHARS);
        checks.require(self.device != SERVER, "/device", "is the server's own name");
        self.door.iter().for_each(|door| checks.name("/door", door, MAX_DOOR_CHARS));
        if self.scans.len() > MAX_SCANS_IN {
            checks.fail("/scans", format!("send at most {MAX_SCANS_IN} at a time"));
        }
        for (index, scan) in self.scans.iter().enumerate() {
            let at = |member| format!("/scans/{index}/{member}");
            checks.number(at("number"), scan.number, 1..=i32::MAX.into());
            checks.name(at("scan_id"), &scan.scan_id, MAX_ID_CHARS);
            checks.name(at("ticket_id"), &scan.ticket_id, MAX_ID_CHARS);
        }
        checks.finish().map(|()| self)
    }
}

/// `scans` are of one device, and there is at least one.
async fn take_in(tx: &mut Tx, show_id: &str, scans: Vec<Scan>, by: &Actor) -> Result<()> {
    // The show cannot be deleted under its new rows.
    gate::enter(tx, &[show_id]).await?;
    Terms::load(tx, show_id).await?;
    let device = scans[0].device.clone();
    let stored = store::count_up(tx, show_id, &device, 0).await?;
    if stored == 0 && store::version(tx, show_id).await?.entries().count() >= MAX_DEVICES {
        let advice = format!("A show has at most {MAX_DEVICES} devices. Keep a device's id.");
        return Err(Code::WrongState.because(advice));
    }
    let new = drop_repeats(tx, show_id, scans, stored).await?;
    store::count_up(tx, show_id, &device, new.len() as i64).await?;

    let ticket_ids = BTreeSet::from_iter(new.iter().map(|scan| scan.ticket_id.clone()));
    let ticket_ids = Vec::from_iter(ticket_ids);
    store::lock_admissions(tx, show_id, &ticket_ids).await?;
    let mut histories = store::histories(tx, show_id, &ticket_ids).await?;
    let new: Vec<_> = (new.into_iter())
        .map(|scan| histories.entry(scan.ticket_id.clone()).or_default().add(scan))
        .collect();
    let admissions: Vec<_> = histories.iter().map(|(id, history)| history.admission(id)).collect();
    store::record_events(tx, show_id, &new, &histories, by).await?;
    store::save(tx, show_id, &new, &admissions).await
}

/// Keeps the scans after number `stored`. With a gap, one number could no longer stand for all the
/// scans before it; and under a number used twice, the second scan would be lost.
async fn drop_repeats(
    tx: &mut Tx,
    show_id: &str,
    mut scans: Vec<Scan>,
    stored: i64,
) -> Result<Vec<Scan>> {
    let first = scans[0].number.min(stored + 1);
    if let Some((_, missing)) = scans.iter().zip(first..).find(|(scan, due)| scan.number != *due) {
        return Err(out_of_sequence(format!("Scan {missing} is missing")));
    }
    let repeats: Vec<String> = tx
        .sql(
            "SELECT scan_id FROM scans WHERE show_id = $1 AND device = $2 AND number >= $3
             ORDER BY number LIMIT $4",
        )
        .bind(show_id)
        .bind(&scans[0].device)
        .bind(first)
        .bind(scans.len() as i64)
        .column()
        .await?;
    if let Some((scan, _)) = scans.iter().zip(&repeats).find(|(scan, id)| scan.scan_id != **id) {
        return Err(out_of_sequence(format!("Number {} belongs to another scan", scan.number)));
    }
    Ok(scans.split_off(repeats.len()))
}

fn out_of_sequence(fault: String) -> Problem {
    Code::ScanOutOfSequence.because(format!(
        "{fault}. Send this device's scans in order, or number them from 1 under a new device id."
    ))
}

/// What the device lacks is the difference between its vector and the server's.
async fn catch_up(
    conn: &mut Conn,
    show_id: &str,
    caller: &str,
    theirs: &VersionVector,
) -> Result<SyncAnswer> {
    let ours = store::version(conn, show_id).await?;
    let mut devices: Vec<_> = ours.entries().collect();
    // The caller's own come first, so that it can empty its queue however far behind it is.
    devices.sort_by_key(|&(device, _)| device != caller);
    let (mut known, mut ticket_ids) = (VersionVector::default(), Vec::<String>::new());
    for (device, last) in devices {
        let after = theirs.get(device).clamp(0, last);
        let until = last.min(after + MAX_SCANS_OUT - ticket_ids.len() as i64);
        known.advance(device, until);
        if after < until {
            let missed = conn.sql(
                "SELECT ticket_id FROM scans
                 WHERE show_id = $1 AND device = $2 AND number > $3 AND number <= $4",
            );
            let missed = missed.bind(show_id).bind(device).bind(after).bind(until);
            ticket_ids.extend(missed.column::<String>().await?);
        }
    }
    let admissions = store::admissions(conn, show_id, &ticket_ids).await?;
    Ok(SyncAnswer { more: known != ours, known, admissions, now: conn.now })
}
