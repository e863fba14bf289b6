//! An invoice or credit note. It is stored as it was issued, so it has copies and no references.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::line::LineKind;
use crate::clock::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum InvoiceKind {
    #[default]
    Invoice,
    CreditNote,
}

/// Never changed once issued. A credit note's amounts are negative.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Invoice {
    pub id: String,
    pub kind: InvoiceKind,
    /// Each kind counts from 1, without gaps.
    pub number: i64,
    pub order_id: String,
    pub order_reference: String,
    pub issued_at: Time,
    /// For reading `issued_at` and `due_at` as days.
    pub time_zone: String,
    /// The order's language at the time, or else the venue's.
    pub locale: String,
    pub seller: InvoiceSeller,
    pub billing_address: String,
    pub lines: Vec<InvoiceLine>,
    /// The lines' sums for each rate, lowest first.
    pub taxes: Vec<InvoiceTax>,
    pub currency: String,
    pub total: i64,
    /// The tax inside `total`.
    pub tax: i64,
    /// How much of `total` was unpaid when it was issued.
    pub amount_due: i64,
    /// Null if nothing was due.
    #[schema(required)]
    pub due_at: Option<Time>,
    /// Of a credit note: the numbers of the invoices that it lowers.
    pub corrects: Vec<i64>,
}

/// From the venue's profile.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct InvoiceSeller {
    #[schema(required)]
    pub name: Option<String>,
    #[schema(required)]
    pub address: Option<String>,
    #[schema(required)]
    pub contact_email: Option<String>,
    #[schema(required)]
    pub contact_phone: Option<String>,
    #[schema(required)]
    pub tax_number: Option<String>,
    /// How to pay.
    #[schema(required)]
    pub payment_details: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct InvoiceLine {
    pub kind: LineKind,
    #[schema(required)]
    pub ticket_id: Option<String>,
    /// 1 for a charge, -1 for one that is taken back, and 0 for a change of price or an adjustment.
    pub quantity: i64,
    pub amount: i64,
    /// The tax inside `amount`.
    pub tax: i64,
    pub tax_basis_points: i64,
    /// With `ticket_id`.
    pub ticket: Option<InvoiceTicket>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct InvoiceTicket {
    pub show_id: String,
    pub title: String,
    pub starts_at: Time,
    pub time_zone: String,
    pub label: String,
    #[schema(required)]
    pub seat_id: Option<i64>,
    pub ticket_type: String,
    /// The title of the package that it was sold in.
    #[schema(required)]
    pub package: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct InvoiceTax {
    pub tax_basis_points: i64,
    /// With the tax.
    pub amount: i64,
    pub tax: i64,
}
