//! The one error type, answered as an RFC 9457 problem document.

mod checks;
pub mod decode;

pub use checks::Checks;

use std::fmt::{self, Display};
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::clock::Time;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

macro_rules! codes {
    ($($status:literal $code:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($code,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$code => $name,)* }
            }

            pub fn status(self) -> StatusCode {
                StatusCode::from_u16(match self { $(Code::$code => $status,)* })
                    .expect("the table holds HTTP statuses")
            }
        }
    };
}

codes! {
    400 BadRequest "bad_request",
    400 IdempotencyKeyRequired "idempotency_key_required",
    400 InvalidSignature "invalid_signature",
    401 Unauthorized "unauthorized",
    402 PaymentDeclined "payment_declined",
    403 Forbidden "forbidden",
    403 QueuePassRequired "queue_pass_required",
    404 NotFound "not_found",
    405 MethodNotAllowed "method_not_allowed",
    408 RequestTimeout "request_timeout",
    409 AccessCodeUsedUp "access_code_used_up",
    409 AlreadySent "already_sent",
    409 BuyerLimit "buyer_limit",
    409 CartCheckedOut "cart_checked_out",
    409 CartExpired "cart_expired",
    409 IdempotencyKeyInUse "idempotency_key_in_use",
    409 LastAdminKey "last_admin_key",
    409 NothingToInvoice "nothing_to_invoice",
    409 NotOnSale "not_on_sale",
    409 OrderAlreadyPaid "order_already_paid",
    409 OrderCancelled "order_cancelled",
    409 OrderExpired "order_expired",
    409 OrderNotPaid "order_not_paid",
    409 PaymentInProgress "payment_in_progress",
    409 PromoCodeUsedUp "promo_code_used_up",
    409 QueueTurnNotReached "queue_turn_not_reached",
    409 QueueTurnOver "queue_turn_over",
    409 RefundExceedsPayment "refund_exceeds_payment",
    409 ScanOutOfSequence "scan_out_of_sequence",
    409 SeatsInUse "seats_in_use",
    409 SeatsUnavailable "seats_unavailable",
    409 ShowHasOrders "show_has_orders",
    409 SingleSeatLeft "single_seat_left",
    409 TicketVoid "ticket_void",
    409 WaitingListFirst "waiting_list_first",
    409 WrongState "wrong_state",
    410 CursorExpired "cursor_expired",
    412 PreconditionFailed "precondition_failed",
    413 PayloadTooLarge "payload_too_large",
    415 UnsupportedMediaType "unsupported_media_type",
    422 CartLimit "cart_limit",
    422 IdempotencyKeyReused "idempotency_key_reused",
    422 ValidationFailed "validation_failed",
    428 PreconditionRequired "precondition_required",
    429 RateLimited "rate_limited",
    500 Internal "internal_error",
    503 Contended "contended",
    503 DatabaseUnavailable "database_unavailable",
    503 Overloaded "overloaded",
    503 ProviderUnavailable "provider_unavailable",
}

impl Code {
    /// `detail` tells the caller what to do.
    pub fn because(self, detail: impl Into<String>) -> Problem {
        let document = Document {
            r#type: format!("urn:boxoffice:problem:{}", self.name()),
            title: self.status().canonical_reason().unwrap_or_default(),
            status: self.status().as_u16(),
            code: self.name(),
            detail: detail.into(),
            ..Document::default()
        };
        Problem { code: self, document: Box::new(document), cause: None, retry_after_seconds: 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub code: Code,
    pub document: Box<Document>,
    /// For the operator's log, never for the caller.
    cause: Option<String>,
    retry_after_seconds: u32,
}

/// An error (RFC 9457).
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct Document {
    #[schema(example = "urn:boxoffice:problem:seats_unavailable")]
    r#type: String,
    #[schema(example = "Conflict")]
    title: &'static str,
    #[schema(example = 409)]
    status: u16,
    /// Stable: branch on this.
    #[schema(example = "seats_unavailable")]
    code: &'static str,
    /// What happened and what to do, for people.
    pub detail: String,
    /// With a 422: each fault in the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub errors: Option<Vec<Fault>>,
    /// With a 412: the resource as it is now. Left out for plans.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<std::collections::HashMap<String, Value>>, nullable = false)]
    pub current: Option<Value>,
    /// With `seats_unavailable` and `seats_in_use`: the seats in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub unavailable: Option<Vec<Unavailable>>,
    /// With `seats_unavailable`: ids of free seats nearby. With `single_seat_left`: a whole pick.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub alternatives: Option<Vec<i64>>,
    /// With `single_seat_left`: ids of the seats that would be left alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub stranded: Option<Vec<i64>>,
    /// With `seats_in_use`: ids of the standing areas in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub unavailable_areas: Option<Vec<i64>>,
    /// With a 422: the categories that need a price first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub unpriced: Option<Vec<String>>,
    /// Where a cart or an order can have several shows: the one in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub show_id: Option<String>,
    /// With `not_on_sale`, for an access code that is early: when its presale starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub opens_at: Option<Time>,
}

/// One fault in a request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Fault {
    /// A JSON pointer into the body, or a slash and the name of a query parameter.
    #[schema(example = "/prices/0/amount")]
    pub pointer: String,
    pub detail: String,
    /// Where a valid value can be refused for several reasons: a stable name for this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "used_up")]
    pub reason: Option<&'static str>,
    /// In a spreadsheet: the line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub line: Option<u64>,
    /// In a spreadsheet: the column's heading.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub column: Option<String>,
}

impl Fault {
    pub fn at(pointer: impl Into<String>, detail: impl Into<String>) -> Fault {
        Fault { pointer: pointer.into(), detail: detail.into(), ..Fault::default() }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.line, &self.column, self.pointer.as_str()) {
            (Some(line), Some(column), _) => write!(f, "Line {line}, column {column}: ")?,
            (Some(line), None, _) => write!(f, "Line {line}: ")?,
            (None, _, "") => {}
            (None, _, pointer) => write!(f, "{pointer}: ")?,
        }
        f.write_str(&self.detail)
    }
}

/// A seat that a request could not have.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Unavailable {
    pub seat_id: i64,
    /// `held`, `sold` or `blocked`. In a package also `missing`: that date has no seat of this name.
    #[schema(example = "held")]
    pub reason: &'static str,
    /// In a package: the date. `seat_id` is still that of its first show.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub show_id: Option<String>,
}

impl Problem {
    pub fn not_found(what: &str) -> Problem {
        Code::NotFound.because(format!("There is no such {what}. Check the id and the credential."))
    }

    pub fn invalid(pointer: impl Into<String>, detail: impl Into<String>) -> Problem {
        Problem::with_faults(Code::ValidationFailed, vec![Fault::at(pointer, detail)])
    }

    /// For a value that is well formed, and can be refused for several reasons.
    pub fn refused(pointer: &str, reason: &'static str, detail: impl Into<String>) -> Problem {
        let fault = Fault { reason: Some(reason), ..Fault::at(pointer, detail) };
        Problem::with_faults(Code::ValidationFailed, vec![fault])
    }

    /// A 422 whose `detail` repeats the first of `faults`.
    pub fn with_faults(code: Code, faults: Vec<Fault>) -> Problem {
        let mut problem = code.because(match faults.as_slice() {
            [] => String::new(),
            [only] => only.to_string(),
            [first, rest @ ..] => format!("{first} (and {} more in `errors`)", rest.len()),
        });
        problem.document.errors = Some(faults);
        problem
    }

    pub fn internal(cause: impl Display) -> Problem {
        Code::Internal
            .because("The server failed. Its log has the cause under this answer's X-Request-Id.")
            .caused_by(cause)
    }

    /// Turns a panic in `work` into an error, so that it takes nothing else with it.
    pub fn for_panic<T>(work: impl Future<Output = Result<T>>) -> impl Future<Output = Result<T>> {
        let outcome = AssertUnwindSafe(work).catch_unwind();
        outcome.map(|it| it.unwrap_or_else(|_| Err(Problem::internal("it panicked"))))
    }

    pub fn caused_by(self, cause: impl Display) -> Problem {
        Problem { cause: Some(cause.to_string()), ..self }
    }

    /// Rounds up, so that whoever waits as told is not refused again.
    pub fn retry_after(self, wait: Duration) -> Problem {
        Problem { retry_after_seconds: (wait.as_secs_f64().ceil() as u32).max(1), ..self }
    }

    /// What the body names and does not exist is a fault of that member, and no 404.
    pub fn at(self, pointer: &str) -> Problem {
        match self.code {
            Code::NotFound => Problem::invalid(pointer, "there is none with this id"),
            _ => self,
        }
    }

    pub fn about_show(mut self, show_id: &str) -> Problem {
        self.document.show_id = Some(show_id.to_owned());
        self
    }

    pub fn with_seats(mut self, unavailable: Vec<Unavailable>, alternatives: Vec<i64>) -> Problem {
        self.document.unavailable = Some(unavailable);
        self.document.alternatives = Some(alternatives);
        self
    }
}

/// What an operator should read: the cause where there is one.
impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.cause.as_ref().unwrap_or(&self.document.detail))
    }
}

impl std::error::Error for Problem {}

pub const PROBLEM_JSON: &str = "application/problem+json";

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        if let Some(cause) = &self.cause {
            tracing::error!(code = self.code.name(), cause, "request failed");
        }
        let status = self.code.status();
        let mut response = (status, axum::Json(self.document)).into_response();
        let mut set =
            |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
        set(header::CONTENT_TYPE, PROBLEM_JSON);
        if status == StatusCode::UNAUTHORIZED {
            set(header::WWW_AUTHENTICATE, "Bearer");
        }
        // An open connection takes memory, and those turned away may be many.
        if self.code == Code::Overloaded {
            set(header::CONNECTION, "close");
        }
        if matches!(status.as_u16(), 429 | 503) || self.code == Code::IdempotencyKeyInUse {
            response.headers_mut().insert(header::RETRY_AFTER, self.retry_after_seconds.into());
        }
        response
    }
}
