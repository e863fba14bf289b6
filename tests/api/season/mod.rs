//! Baskets, packages, presales, renewals and invoices.

mod baskets;
mod cancelled_dates;
mod invoice_numbers;
mod invoices;
mod packages;
mod presales;
mod races;
mod renewals;

use crate::money::shop::*;

impl Api {
    /// A show on that day of April, with one row of six seats.
    pub async fn date(&self, day: i64, amount: i64, changes: Value) -> String {
        let mut fields = priced("EUR", amount);
        fields["starts_at"] = json!(format!("2099-04-{day:02}T19:30:00"));
        json_patch::merge(&mut fields, &changes);
        self.show_with(fields, grid(1, 6)).await
    }

    pub fn new_package(&self, shows: &[&String], amount: i64) -> Call {
        let prices = json!([{ "category": "Standard", "amount": amount }]);
        self.post(
            "/v1/packages",
            json!({ "title": "Fridays", "show_ids": shows, "prices": prices }),
        )
        .admin()
    }

    pub async fn package(&self, shows: &[&String], amount: i64) -> String {
        self.new_package(shows, amount).await.is(201).str("id").to_owned()
    }

    pub fn cancel(&self, show: &str) -> Call {
        self.post(format!("/v1/shows/{show}/cancel"), json!({})).admin().new_key()
    }

    /// With seat `seat` of each show.
    pub async fn basket(&self, shows: &[&String], seat: i64) -> Cart {
        let cart = self.cart(shows[0]).await;
        for show in shows {
            cart.hold_in(show, &[seat]).await.is(200);
        }
        cart
    }
}

impl Cart {
    pub fn hold_in(&self, show: &str, seat_ids: &[i64]) -> Call {
        self.post("holds", json!({ "show_id": show, "seat_ids": seat_ids }))
    }

    pub fn subscribe(&self, package: &str, seat_ids: &[i64]) -> Call {
        self.post("holds/package", json!({ "package_id": package, "seat_ids": seat_ids }))
    }

    pub fn edit(&self, patch: Value) -> Call {
        self.api.patch(&self.path, patch).by(&self.token).if_match("*")
    }

    pub fn release(&self, item: &Value) -> Call {
        let path = format!("{}/items/{}", self.path, item["id"].as_str().unwrap());
        self.api.delete(path).by(&self.token)
    }
}

impl Order {
    pub fn invoice(&self) -> Call {
        self.post("invoices", json!({ "billing_address": "Weirbridge School\n2 Church Road" }))
            .admin()
    }

    pub fn transfer(&self, amount: i64) -> Call {
        self.post("payments", json!({ "method": "transfer", "amount": amount })).admin()
    }
}

fn reason(answer: Answer) -> String {
    answer.is(422)["errors"][0]["reason"].as_str().unwrap().to_owned()
}
