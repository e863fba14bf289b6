//! Whom a cart or an order is for.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::problem::{Checks, Result};
use crate::text;

#[derive(Clone, PartialEq, Default, Serialize, Deserialize, ToSchema, sqlx::FromRow)]
#[serde(deny_unknown_fields)]
pub struct Buyer {
    #[sqlx(rename = "buyer_name")]
    #[schema(max_length = 200, example = "Ada Buyer")]
    pub name: Option<String>,
    #[sqlx(rename = "buyer_email")]
    #[schema(max_length = 254, example = "ada@example.org")]
    pub email: Option<String>,
    /// Left out of answers while there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[sqlx(rename = "buyer_phone")]
    #[schema(max_length = 40)]
    pub phone: Option<String>,
}

impl Buyer {
    pub const EMAIL_ADVICE: &str = "must be an email address, such as ada@example.org";

    /// With what it lacks taken from `other`.
    pub fn or(self, other: Buyer) -> Buyer {
        let Buyer { name, email, phone } = self;
        Buyer {
            name: name.or(other.name),
            email: email.or(other.email),
            phone: phone.or(other.phone),
        }
    }

    /// Trimmed, with blanks as null.
    pub fn checked(self) -> Result<Buyer> {
        let [name, email, phone] = [self.name, self.email, self.phone].map(text::unless_blank);
        let buyer = Buyer { name, email, phone };
        let mut checks = Checks::default();
        checks.text("/buyer/name", buyer.name.as_deref().unwrap_or_default(), 200);
        let deliverable = |email: &String| email.len() <= 254 && crate::mail::is_address(email);
        checks.require(buyer.email.iter().all(deliverable), "/buyer/email", Buyer::EMAIL_ADVICE);
        checks.text("/buyer/phone", buyer.phone.as_deref().unwrap_or_default(), 40);
        let is_number = buyer.phone.as_deref().is_none_or(text::is_phone_number);
        checks.require(is_number, "/buyer/phone", text::PHONE_ADVICE);
        checks.finish().map(|()| buyer)
    }
}
