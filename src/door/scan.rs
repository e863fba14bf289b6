//! A scan that the server decides.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::history::{Admission, Direction, SERVER, Scan};
use super::store::{self, MAX_DOOR_CHARS, MAX_ID_CHARS};
use crate::auth::{Actor, Door};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, Reply};
use crate::problem::Checks;
use crate::problem::Result;
use crate::shows::{ShowStatus, Terms, VisibleShow, gate};
use crate::text;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewScan {
    /// The ticket's code, or the whole text of its QR code. Y and Z may have changed places, as they
    /// do on a German keyboard.
    #[schema(example = "7KQ2M9XDW4TR8HBN3VEC6YGA")]
    code: Option<String>,
    /// Instead of `code`, for a guest who was found by name.
    ticket_id: Option<String>,
    /// `in` by default.
    direction: Option<Direction>,
    /// Where the scan was made. By default, the name of the key.
    #[schema(max_length = 100)]
    door: Option<String>,
    /// A device that gets no answer and decides by itself syncs its scan under this same id.
    #[schema(max_length = 64)]
    scan_id: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScanResult {
    Admitted,
    AlreadyUsed,
    ScannedOut,
    NotInside,
    Void,
    WrongShow,
    #[default]
    Unknown,
}

/// All but `result` is null for an unknown ticket.
#[derive(Default, Serialize, ToSchema)]
pub struct Verdict {
    result: ScanResult,
    /// The seat or standing area.
    #[schema(required)]
    label: Option<String>,
    #[schema(required)]
    ticket_type: Option<String>,
    /// The buyer's.
    #[schema(required)]
    name: Option<String>,
    #[schema(required)]
    order_id: Option<String>,
    /// The show that the ticket is for.
    #[schema(required)]
    show_id: Option<String>,
    /// Whether the ticket is good for this show. If not, its holder can only be scanned out.
    valid: Option<bool>,
    /// What is still to pay on the whole order. The ticket admits all the same.
    balance_due: Option<i64>,
    currency: Option<String>,
    /// When the ticket was first admitted.
    #[schema(required)]
    first_scanned_at: Option<Time>,
    #[schema(required)]
    admission: Option<Admission>,
}

#[derive(sqlx::FromRow)]
struct Ticket {
    id: String,
    order_id: String,
    show_id: String,
    valid: bool,
    label: String,
    ticket_type: String,
    buyer_name: Option<String>,
    balance: i64,
    currency: String,
}

/// Scan a ticket, in or out
///
/// Of any number of simultaneous scans of one ticket, one is `admitted`. Text that is no ticket's
/// code is `unknown`, not an error.
#[utoipa::path(post, path = "/v1/shows/{id}/scans", tag = "Door", security(("bearer" = ["door"])),
    params(OptionalKey), request_body = NewScan,
    responses((status = 200, description = "The verdict", body = Verdict)))]
pub async fn scan_ticket(
    State(ctx): State<Ctx>,
    Door(staff): Door,
    VisibleShow(show): VisibleShow,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let (once, show_id) = (key.guard(&staff.id, &body), show.id);
    ctx.db
        .write("scan_ticket", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let mut request = body.parse::<NewScan>()?.checked()?;
            request.door.get_or_insert(staff.name.clone());
            let verdict = decide(tx, &show_id, request, &staff.actor()).await?;
            once.turns_out_about(tx, verdict.order_id.as_deref()).await?;
            once.answer(tx, Reply::ok(&verdict)).await
        })
        .await
}

impl NewScan {
    fn checked(self) -> Result<NewScan> {
        let mut checks = Checks::default();
        let names_one = self.code.is_some() != self.ticket_id.is_some();
        checks.require(names_one, "/code", "send either `code` or `ticket_id`");
        self.door.iter().for_each(|door| checks.name("/door", door, MAX_DOOR_CHARS));
        self.scan_id.iter().for_each(|id| checks.name("/scan_id", id, MAX_ID_CHARS));
        checks.finish().map(|()| self)
    }
}

/// The last run of letters and digits. A hand scanner types the QR code's link as a keyboard would,
/// so Caps Lock may change its case and a foreign layout its `#`.
fn code_in(scanned: &str) -> String {
    let mut words = scanned.split(|letter: char| !letter.is_ascii_alphanumeric());
    text::fold(words.rfind(|word| !word.is_empty()).unwrap_or_default())
}

/// What a scanner types where it and the computer disagree on a German keyboard layout.
fn with_y_and_z_swapped(code: &str) -> String {
    let swap = |letter| match letter {
        'Y' => 'Z',
        'Z' => 'Y',
        other => other,
    };
    code.chars().map(swap).collect()
}

async fn decide(tx: &mut Tx, show_id: &str, request: NewScan, by: &Actor) -> Result<Verdict> {
    gate::enter(tx, &[show_id]).await?;
    let cancelled = Terms::load(tx, show_id).await?.status == ShowStatus::Cancelled;
    let Some(ticket) = find_ticket(tx, show_id, &request).await? else {
        return Ok(Verdict::default());
    };
    let direction = request.direction.unwrap_or_default();
    let refusal = if ticket.valid && ticket.show_id != show_id {
        Some(ScanResult::WrongShow)
    } else {
        (!ticket.valid || cancelled).then_some(ScanResult::Void)
    };
    // Whoever is inside can leave, whatever has become of the ticket.
    let passed = (refusal.is_none() || direction == Direction::Out)
        && pass(tx, show_id, &ticket.id, direction).await?
        && record(tx, show_id, &ticket.id, request, by).await?;
    let result = match (direction, passed) {
        (Direction::In, true) => ScanResult::Admitted,
        (Direction::Out, true) => ScanResult::ScannedOut,
        (Direction::In, false) => refusal.unwrap_or(ScanResult::AlreadyUsed),
        (Direction::Out, false) => refusal.unwrap_or(ScanResult::NotInside),
    };
    let admission = store::admissions(tx, show_id, &[ticket.id]).await?.pop();
    Ok(Verdict {
        result,
        label: Some(ticket.label),
        ticket_type: Some(ticket.ticket_type),
        name: ticket.buyer_name,
        order_id: Some(ticket.order_id),
        show_id: Some(ticket.show_id),
        valid: Some(refusal.is_none()),
        balance_due: Some(ticket.balance.max(0)),
        currency: Some(ticket.currency),
        first_scanned_at: admission.as_ref().and_then(|admission| admission.first_scanned_at),
        admission,
    })
}

/// A ticket has its code from checkout on, but is no ticket until it is paid for.
async fn find_ticket(tx: &mut Tx, show_id: &str, request: &NewScan) -> Result<Option<Ticket>> {
    macro_rules! ticket_where {
        ($condition:literal) => {
            concat!(
                "SELECT tickets.id, tickets.show_id, tickets.status = 'valid' AS valid, label,
                   ticket_type, order_id, buyer_name, balance, currency
                 FROM tickets JOIN orders ON orders.id = order_id WHERE paid_at IS NOT NULL AND ",
                $condition
            )
        };
    }
    let query = match request.code.as_deref().map(code_in) {
        // Should both spellings be codes, the one that was typed wins.
        Some(code) => tx
            .sql(ticket_where!("code IN ($1, $2) ORDER BY code <> $1 LIMIT 1"))
            .bind(&code)
            .bind(with_y_and_z_swapped(&code)),
        None => tx
            .sql(ticket_where!(
                "tickets.id = $2 AND (tickets.show_id = $1 OR EXISTS (
                   SELECT 1 FROM admissions WHERE admissions.show_id = $1 AND ticket_id = $2))"
            ))
            .bind(show_id)
            .bind(&request.ticket_id),
    };
    query.optional().await
}

/// The guarded transition. A rival waits for the row, then finds that its condition is false.
async fn pass(tx: &mut Tx, show_id: &str, ticket_id: &str, direction: Direction) -> Result<bool> {
    let transition = tx.sql(match direction {
        Direction::In => {
            "INSERT INTO admissions (show_id, ticket_id, inside) VALUES ($1, $2, TRUE)
             ON CONFLICT (show_id, ticket_id) DO UPDATE SET inside = TRUE WHERE NOT admissions.inside"
        }
        Direction::Out => {
            "UPDATE admissions SET inside = FALSE WHERE show_id = $1 AND ticket_id = $2 AND inside"
        }
    });
    Ok(transition.bind(show_id).bind(ticket_id).run().await? == 1)
}

/// Adds the scan to the history that offline doors share, as the server's own, having seen all of
/// it. False if it counts for nothing because its twin got here first.
async fn record(
    tx: &mut Tx,
    show_id: &str,
    ticket_id: &str,
    request: NewScan,
    by: &Actor,
) -> Result<bool> {
    let mut histories = store::histories(tx, show_id, &[ticket_id.to_owned()]).await?;
    let history = histories.entry(ticket_id.to_owned()).or_default();
    let direction = request.direction.unwrap_or_default();
    let scan = Scan {
        device: SERVER.to_owned(),
        number: store::count_up(tx, show_id, SERVER, 1).await?,
        scan_id: request.scan_id.unwrap_or_else(|| tx.random.id("scan")),
        ticket_id: ticket_id.to_owned(),
        direction,
        door: request.door.unwrap_or_default(),
        scanned_at: tx.now,
        seen: history.version(),
    };
    let scans = [history.add(scan)];
    let admission = history.admission(ticket_id);
    let counts = admission.inside == (direction == Direction::In);
    store::record_events(tx, show_id, &scans, &histories, by).await?;
    store::save(tx, show_id, &scans, &[admission]).await.map(|()| counts)
}
