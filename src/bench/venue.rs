//! The shows that the rehearsal sells, and the check of what became of them.

use std::fmt::Write;
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use super::api::Api;
use crate::problem::Result;

const SEATS_PER_ROW: u32 = 100;

pub struct Show {
    pub id: String,
    /// Held by staff before the timing starts.
    taken_before: Vec<i64>,
    standing_room: i64,
}

/// What buyers were told that they had.
#[derive(Default)]
pub struct Told {
    pub held: Vec<i64>,
    pub sold: Vec<i64>,
    pub standing: i64,
    pub charged: i64,
}

impl Told {
    pub fn add(&mut self, other: Told) {
        self.held.extend(other.held);
        self.sold.extend(other.sold);
        self.standing += other.standing;
        self.charged += other.charged;
    }
}

impl Show {
    pub async fn put_on_sale(api: &Api, seats: u32) -> Result<Show> {
        let mut plan = String::from("row,number,x,y\n");
        for (row, number) in
            (0..seats).map(|seat| (seat / SEATS_PER_ROW + 1, seat % SEATS_PER_ROW + 1))
        {
            let _ = writeln!(plan, "{row},{number},{},{}", number * 30, row * 30);
        }
        Show::with_plan(api, "text/csv", plan).await
    }

    pub async fn with_standing_room(api: &Api, places: u32) -> Result<Show> {
        let plan = json!({ "seats": [], "areas": [{ "name": "Floor", "capacity": places }] });
        let show = Show::with_plan(api, "application/json", plan.to_string()).await?;
        Ok(Show { standing_room: places.into(), ..show })
    }

    async fn with_plan(api: &Api, media_type: &str, plan: String) -> Result<Show> {
        let fields = json!({
            "title": "Rehearsal", "starts_at": "2099-01-01T20:00:00", "time_zone": "UTC", "currency": "EUR",
            "prices": [{ "category": "Standard", "amount": 5000 }],
            "hold_seconds": 7200, "payment_seconds": 7200,
        });
        let created: Value =
            api.send(|| api.as_admin(Method::POST, "shows").json(&fields)).await?.json()?;
        let show = Show {
            id: created["id"].as_str().unwrap_or_default().to_owned(),
            taken_before: Vec::new(),
            standing_room: 0,
        };
        let upload =
            || api.as_admin(Method::PUT, &show.path("/plan")).header("Content-Type", media_type);
        api.send(|| upload().body(plan.clone())).await?.json::<Value>()?;
        show.edit(api, json!({ "status": "on_sale" })).await?;
        // Buyers look at the hall before they choose.
        show.availability(api).await?;
        Ok(show)
    }

    /// Takes half of every row, so that the free seats are spread over the whole hall.
    pub async fn take_half(&mut self, api: &Api, seats: u32) -> Result<()> {
        self.taken_before =
            (0..i64::from(seats)).filter(|seat| seat % 20 < 10).map(|seat| seat + 1).collect();
        for seat_ids in self.taken_before.chunks(1000) {
            let open = || api.request(Method::POST, "carts").json(&json!({ "show_id": self.id }));
            let cart: Value = api.send(open).await?.json()?;
            let path = format!("carts/{}/holds", cart["id"].as_str().unwrap_or_default());
            let hold = || api.as_admin(Method::POST, &path).json(&json!({ "seat_ids": seat_ids }));
            api.send(hold).await?.json::<Value>()?;
        }
        Ok(())
    }

    pub fn path(&self, rest: &str) -> String {
        format!("shows/{}{rest}", self.id)
    }

    /// Closes the show, and returns the ways in which what is stored differs from `told`.
    pub async fn close_and_check(&self, api: &Api, told: &Told) -> Result<Vec<String>> {
        self.edit(api, json!({ "status": "closed" })).await?;
        // The most that availability may lag by.
        tokio::time::sleep(Duration::from_millis(500)).await;
        let availability = self.availability(api).await?;
        let stored = availability["states"].as_str().unwrap_or_default();
        let mut expected = vec![b'a'; stored.len()];
        let mut faults = Vec::new();
        let held = told.held.iter().chain(&self.taken_before).map(|&id| (id, b'h'));
        for (id, state) in held.chain(told.sold.iter().map(|&id| (id, b's'))) {
            if std::mem::replace(&mut expected[id as usize - 1], state) != b'a' {
                faults.push(format!("{}: seat {id} was given out twice", self.id));
            }
        }
        for ((told, stored), id) in
            expected.into_iter().map(char::from).zip(stored.chars()).zip(1..)
        {
            if told != stored {
                faults.push(format!(
                    "{}: seat {id} is `{stored}`, but buyers were told `{told}`",
                    self.id
                ));
            }
        }
        let standing =
            self.standing_room - availability["areas"][0]["remaining"].as_i64().unwrap_or(0);
        if standing != told.standing {
            faults.push(format!(
                "{}: {standing} stand, but buyers were told {}",
                self.id, told.standing
            ));
        }
        let takings = format!("takings?show_id={}", self.id);
        let takings: Value = api.send(|| api.as_admin(Method::GET, &takings)).await?.json()?;
        let taken = takings["items"][0]["taken"].as_i64().unwrap_or(0);
        if taken != told.charged {
            faults.push(format!(
                "{}: {taken} was taken, but buyers were told {}",
                self.id, told.charged
            ));
        }
        Ok(faults)
    }

    async fn availability(&self, api: &Api) -> Result<Value> {
        api.send(|| api.request(Method::GET, &self.path("/availability"))).await?.json()
    }

    pub async fn edit(&self, api: &Api, patch: Value) -> Result<()> {
        let edit = || api.as_admin(Method::PATCH, &self.path("")).header("If-Match", "*");
        api.send(|| edit().json(&patch)).await?.json::<Value>().map(drop)
    }
}
