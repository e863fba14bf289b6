//! The door's rows.
//!
//! A sync locks its device's counter, then admissions by ticket id. An online scan locks one
//! admission, then the server's counter, which no sync takes. So the two cannot deadlock.

use std::collections::BTreeMap;

use serde_json::json;

use super::history::{Admission, History, Scan};
use super::vector::VersionVector;
use crate::auth::Actor;
use crate::db::{Conn, Json, Tx};
use crate::events::{self, Details, EventType, NewEvent};
use crate::problem::Result;

pub const MAX_ID_CHARS: usize = 64;
pub const MAX_DOOR_CHARS: usize = 100;

/// Every scan that the server has.
pub async fn version(conn: &mut Conn, show_id: &str) -> Result<VersionVector> {
    let counters = conn.sql("SELECT device, last_number FROM door_devices WHERE show_id = $1");
    let mut version = VersionVector::default();
    for (device, number) in counters.bind(show_id).all::<(String, i64)>().await? {
        version.advance(&device, number);
    }
    Ok(version)
}

/// Adds to a device's counter and returns it. The row stays locked, so a device's scans commit in
/// the order of their numbers and no reader sees a gap.
pub async fn count_up(tx: &mut Tx, show_id: &str, device: &str, by: i64) -> Result<i64> {
    let count = tx.sql(
        "INSERT INTO door_devices (show_id, device, last_number) VALUES ($1, $2, $3)
         ON CONFLICT (show_id, device) DO UPDATE SET last_number = door_devices.last_number + $3
         RETURNING last_number",
    );
    Ok(count.bind(show_id).bind(device).bind(by).one::<(i64,)>().await?.0)
}

pub async fn admissions(
    conn: &mut Conn,
    show_id: &str,
    ticket_ids: &[String],
) -> Result<Vec<Admission>> {
    let query = conn.sql("SELECT * FROM admissions WHERE show_id = $1 AND ticket_id = ANY($2)");
    query.bind(show_id).bind_list(ticket_ids).all().await
}

pub async fn histories(
    conn: &mut Conn,
    show_id: &str,
    ticket_ids: &[String],
) -> Result<BTreeMap<String, History>> {
    let query = conn.sql("SELECT * FROM scans WHERE show_id = $1 AND ticket_id = ANY($2)");
    let mut histories = BTreeMap::<_, History>::new();
    for scan in query.bind(show_id).bind_list(ticket_ids).all::<Scan>().await? {
        histories.entry(scan.ticket_id.clone()).or_default().0.push(scan);
    }
    Ok(histories)
}

/// `ticket_ids` are sorted and distinct. Rows that are missing are made.
pub async fn lock_admissions(tx: &mut Tx, show_id: &str, ticket_ids: &[String]) -> Result<()> {
    tx.rows(
        "INSERT INTO admissions (show_id, ticket_id) VALUES {rows}
         ON CONFLICT (show_id, ticket_id) DO UPDATE SET inside = admissions.inside",
        ticket_ids,
    )
    .column(|_| show_id)
    .column(|ticket_id| ticket_id)
    .run()
    .await
}

/// An event for each new scan that is no repeat. An offline door can name a ticket that never was.
pub async fn record_events(
    tx: &mut Tx,
    show_id: &str,
    scans: &[Scan],
    histories: &BTreeMap<String, History>,
    by: &Actor,
) -> Result<()> {
    let tickets =
        tx.sql("SELECT id, order_id FROM tickets WHERE id = ANY($1) AND status <> 'pending'");
    let tickets = tickets.bind_list(&Vec::from_iter(histories.keys())).all().await?;
    let order_ids = BTreeMap::<String, String>::from_iter(tickets);
    let event = |scan: &Scan| {
        let details = Details {
            ticket_id: Some(scan.ticket_id.clone()),
            direction: json!(scan.direction).as_str().map(String::from),
            scanned_at: Some(scan.scanned_at),
            door: Some(scan.door.clone()),
            ..Details::default()
        };
        let order_id = Some(order_ids.get(&scan.ticket_id)?.clone());
        Some(NewEvent { order_id, details, ..NewEvent::of_show(EventType::TicketScanned, show_id) })
    };
    let passages = scans.iter().filter(|scan| !histories[&scan.ticket_id].is_repeat(scan));
    events::record(tx, by, &Vec::from_iter(passages.filter_map(event))).await
}

/// Stores new scans, and the locked admissions that they changed.
pub async fn save(
    tx: &mut Tx,
    show_id: &str,
    scans: &[Scan],
    admissions: &[Admission],
) -> Result<()> {
    tx.rows(
        "INSERT INTO scans (show_id, device, number, scan_id, ticket_id, direction, door, scanned_at, seen)
         VALUES {rows}",
        scans)
.column(|_| show_id)
.column(|scan| &scan.device)
.column(|scan| scan.number)
.column(|scan| &scan.scan_id)
.column(|scan| &scan.ticket_id)
.column(|scan| scan.direction)
.column(|scan| &scan.door)
.column(|scan| scan.scanned_at)
.column(|scan| Json(&scan.seen))
.run()
.await?;
    tx.rows(
        "INSERT INTO admissions (show_id, ticket_id, inside, conflict, first_scanned_at, last_scanned_at,
           last_door, last_scan_id, version) VALUES {rows}
         ON CONFLICT (show_id, ticket_id) DO UPDATE SET inside = excluded.inside,
           conflict = excluded.conflict, first_scanned_at = excluded.first_scanned_at,
           last_scanned_at = excluded.last_scanned_at, last_door = excluded.last_door,
           last_scan_id = excluded.last_scan_id, version = excluded.version",
        admissions)
.column(|_| show_id)
.column(|it| &it.ticket_id)
.column(|it| it.inside)
.column(|it| it.conflict)
.column(|it| it.first_scanned_at)
.column(|it| it.last_scanned_at)
.column(|it| &it.last_door)
.column(|it| &it.last_scan_id)
.column(|it| Json(&it.version))
.run()
.await
}
