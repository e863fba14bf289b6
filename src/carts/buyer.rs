//! Whom a cart or an order is for.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::problem::Checks;
use crate::problem::Result;

#[derive(Clone, PartialEq, Default, Serialize, Deserialize, ToSchema, sqlx::FromRow)]
#[serde(deny_unknown_fields)]
pub struct Buyer {
    #[sqlx(rename = "buyer_name")]
    #[schema(max_length = 200, example = "Ada Buyer")]
    pub name: Option<String>,
    #[sqlx(rename = "buyer_email")]
    #[schema(max_length = 254, example = "ada@example.org")]
    pub email: Option<String>,
}

impl Buyer {
    pub const EMAIL_ADVICE: &str = "must be an email address, such as ada@example.org";

    /// Trimmed, with blanks as null.
    pub fn checked(self) -> Result<Buyer> {
        let tidy = |text: Option<String>| Some(text?.trim().to_owned()).filter(|t| !t.is_empty());
        let buyer = Buyer { name: tidy(self.name), email: tidy(self.email) };
        let mut checks = Checks::default();
        checks.text("/buyer/name", buyer.name.as_deref().unwrap_or_default(), 200);
        let deliverable = |email: &String| email.len() <= 254 && crate::mail::is_address(email);
        checks.require(buyer.email.iter().all(deliverable), "/buyer/email", Buyer::EMAIL_ADVICE);
        checks.finish().map(|()| buyer)
    }
}
