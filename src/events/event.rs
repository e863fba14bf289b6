//! An event. It has ids and no personal details, so erasing a buyer leaves the log alone.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::auth::Actor;
use crate::clock::Time;

// utoipa does not see a name that is passed on as a `literal`.
macro_rules! event_types {
    ($($variant:ident $name:tt,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
        pub enum EventType { $(#[serde(rename = $name)] $variant,)* }

        impl EventType {
            pub fn name(self) -> &'static str {
                match self { $(EventType::$variant => $name,)* }
            }
        }
    };
}

event_types! {
    OrderCreated "order.created",
    OrderPaid "order.paid",
    OrderUpdated "order.updated",
    OrderRefunded "order.refunded",
    OrderExpired "order.expired",
    OrderCancelled "order.cancelled",
    PaymentSucceeded "payment.succeeded",
    PaymentFailed "payment.failed",
    RefundSucceeded "refund.succeeded",
    RefundFailed "refund.failed",
    InvoiceIssued "invoice.issued",
    CreditNoteIssued "credit_note.issued",
    TicketMoved "ticket.moved",
    TicketScanned "ticket.scanned",
    ShowCreated "show.created",
    ShowUpdated "show.updated",
    ShowCancelled "show.cancelled",
    ShowDeleted "show.deleted",
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Event {
    /// Pass as `after` to read on from here.
    pub id: String,
    /// An `EventType`, or one that a later release adds.
    #[schema(example = "order.paid")]
    pub r#type: String,
    /// When the change was made. It may be before that of the event ahead of it.
    pub created_at: Time,
    #[sqlx(json)]
    pub actor: Actor,
    #[schema(required)]
    pub order_id: Option<String>,
    /// Each show that the order has a line for; of a scan or a show's event, that show.
    #[sqlx(json)]
    pub show_ids: Vec<String>,
    #[sqlx(json)]
    pub details: Details,
    #[serde(skip)]
    pub position: i64,
}

/// Has the members that the type calls for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = EventDetails)]
pub struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub payment_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub refund_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub ticket_id: Option<String>,
    /// Of an invoice or a credit note.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub invoice_id: Option<String>,
    /// With `ticket.moved`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub from: Option<Place>,
    /// With `ticket.moved`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub to: Option<Place>,
    /// With `ticket.scanned`: `in` or `out`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub direction: Option<String>,
    /// With `ticket.scanned`. An offline door's scan is older than its event.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub scanned_at: Option<Time>,
    /// With `ticket.scanned`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub door: Option<String>,
    /// The new deadline, if it is among the `changes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub expires_at: Option<Time>,
    /// With `order.updated`, some of `name`, `email`, `phone`, `locale`, `consent_given`,
    /// `consent_withdrawn`, `erased`, `metadata`, `expires_at`, `revived`, `codes`, `price`,
    /// `show_cancelled`, `payments` and `refunds`. With `show.updated`, the members that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub changes: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = EventPlace)]
pub struct Place {
    pub show_id: String,
    /// The seat or standing area.
    pub label: String,
}

pub struct NewEvent {
    pub r#type: EventType,
    pub order_id: Option<String>,
    pub show_ids: Vec<String>,
    pub details: Details,
}

impl NewEvent {
    pub fn of_show(r#type: EventType, show_id: &str) -> NewEvent {
        let show_ids = vec![show_id.to_owned()];
        NewEvent { r#type, order_id: None, show_ids, details: Details::default() }
    }
}
