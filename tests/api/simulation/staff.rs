//! What the desks and the admins may do.

use super::person::Person;
use super::world::SEATS;
use crate::support::*;

const CUSTOMERS: usize = 8;
const CHANGES: usize = 5;

impl Person {
    pub async fn serve(mut self) {
        for _ in 0..CUSTOMERS {
            self.linger().await;
            self.linger().await;
            self.help_somebody().await;
        }
    }

    async fn help_somebody(&mut self) -> Option<Answer> {
        // One of the latest, whose buyer may still be at it.
        let orders = self.world.successes("check out");
        let order = self.any(&orders[orders.len().saturating_sub(6)..])?;
        let order = self.api.order_of(&order.body);
        let seen = self.try_to("read an order", self.api.get(&order.path).admin()).await?;
        let ticket = self.any(seen["tickets"].as_array()?)?;
        let (request, action, body) = match (seen.str("status"), self.up_to(6)) {
            ("expired", _) => ("revive an order", "revive", json!({})),
            ("pending", 1..=3) => ("pay", "payments", json!({ "method": "cash" })),
            ("pending", 4 | 5) => ("pay", "payments", json!({ "method": "cash", "amount": 1000 })),
            (_, 6) => {
                ("write an invoice", "invoices", json!({ "billing_address": "2 Church Road" }))
            }
            (_, 1 | 2) => (
                "refund",
                "refunds",
                json!({ "ticket_ids": [ticket["id"]], "reason": self.new_mark() }),
            ),
            (_, 3) => ("refund", "refunds", json!({ "amount": 500, "reason": self.new_mark() })),
            _ => {
                let to = json!({ "ticket_id": ticket["id"], "show_id": self.any_show(), "seat_id": self.any_seat() });
                ("move a ticket", "exchanges", to)
            }
        };
        self.try_to(request, order.post(action, body)).await
    }

    pub async fn manage(mut self) {
        for change in 0..CHANGES {
            self.linger().await;
            self.linger().await;
            let show = self.any_show();
            let (request, call) = match self.up_to(6) {
                1 => {
                    let plan = row_and_pit(SEATS - 2 + self.up_to(3), 2 + self.up_to(3));
                    let upload = self.api.put(format!("/v1/shows/{show}/plan")).json(plan);
                    ("replace a plan", upload.admin().if_match("*"))
                }
                2 => {
                    let start =
                        json!({ "starts_at": format!("2099-03-{}T19:30:00", 10 + self.up_to(9)) });
                    ("move a show", self.api.edit_show(&format!("{show}?tell_buyers=true"), start))
                }
                3 | 4 if change == CHANGES - 1 => ("cancel a show", self.api.cancel(&show)),
                _ => {
                    self.add_a_word().await;
                    continue;
                }
            };
            self.send(request, call).await;
        }
    }

    /// Both admins read, add to and write back one description.
    async fn add_a_word(&mut self) -> Option<()> {
        let (path, word) = (format!("/v1/shows/{}", self.world.shows[0]), self.new_mark());
        let mut show = self.try_to("read a show", self.api.get(&path)).await?.json;
        loop {
            let text = show["description"].as_str().unwrap_or_default();
            // The answer to our own edit was lost.
            if text.split(' ').any(|it| it == word) {
                return Some(());
            }
            let edit =
                self.api.patch(&path, json!({ "description": format!("{text} {word}").trim() }));
            let answer =
                self.send("add a word", edit.admin().if_match(show["etag"].as_str()?)).await;
            show = Some(answer["current"].clone()).filter(|_| answer.status == 412)?;
        }
    }
}
