//! What a buyer may do.

use super::person::Person;
use super::world::PROMO_CODE;
use crate::support::stops::in_turn;
use crate::support::stripe::session_of;
use crate::support::*;

const VISITS: usize = 3;

impl Person {
    pub async fn buy(mut self) {
        for _ in 0..VISITS {
            self.visit().await;
        }
    }

    async fn visit(&mut self) -> Option<()> {
        let show = self.any_show();
        let cart = match self.one_in(7) {
            true => self.wait_for_an_offer(&show).await?,
            false => self.fill_a_cart(&show).await?,
        };
        if self.one_in(10) {
            let delete = self.api.delete(&cart.path).by(&cart.token).if_match("*");
            return self.try_to("empty the cart", delete).await.map(drop);
        }
        let order = self.check_out(&cart).await?;
        match self.up_to(10) {
            1 => self.try_to("cancel the order", order.post("cancel", json!({}))).await.map(drop),
            2 => {
                let cart = self.try_to("reopen the order", order.post("reopen", json!({}))).await?;
                let order = self.check_out(&self.api.cart_of(&cart.json)).await?;
                self.pay(&order).await
            }
            3 => None,
            _ => self.pay(&order).await,
        }
    }

    async fn fill_a_cart(&mut self, show: &str) -> Option<Cart> {
        let open = self.api.post("/v1/carts", json!({ "show_id": show }));
        let cart = self.try_to("open a cart", open).await?;
        let cart = self.api.cart_of(&cart.json);
        for _ in 0..self.up_to(2) {
            let (seat, quantity) = (self.any_seat(), self.up_to(2));
            let (request, hold) = match self.up_to(6) {
                1 => (
                    "hold the best seats",
                    cart.post("holds/best-available", json!({ "quantity": quantity })),
                ),
                2 => ("hold standing places", cart.stand(quantity, "partial")),
                3 => ("hold a package", cart.subscribe(&self.world.package, &[seat])),
                4 => ("hold a seat on any date", cart.hold_in(&self.any_show(), &[seat])),
                _ => ("hold two seats", cart.hold(&[seat, seat % 7 + 1])),
            };
            self.send(request, hold).await;
        }
        if self.one_in(3) {
            self.send("apply a code", cart.edit(json!({ "promo_code": PROMO_CODE }))).await;
        }
        Some(cart)
    }

    /// By telephone, so that there is no mail to confirm.
    async fn wait_for_an_offer(&mut self, show: &str) -> Option<Cart> {
        let wish = json!({ "email": format!("{}@example.org", self.new_mark()), "quantity": self.up_to(2) });
        let join = self.api.post(format!("/v1/shows/{show}/waiting-list"), wish).admin();
        let entry = self.try_to("join the waiting list", join).await?;
        let token = entry.str("link").split_once('#').unwrap().1;
        for _ in 0..4 {
            self.linger().await;
            let read = self.api.get(format!("/v1/waiting-list/{}", entry.str("id"))).by(token);
            let entry = self.try_to("look for an offer", read).await?;
            if entry["cart"].is_object() {
                return Some(self.api.cart_of(&entry["cart"]));
            }
        }
        None
    }

    async fn check_out(&mut self, cart: &Cart) -> Option<Order> {
        let buyer = json!({ "buyer": { "email": format!("{}@example.org", self.new_mark()) } });
        let order = self.try_to("check out", cart.check_out().json(buyer)).await?;
        Some(Order { token: cart.token.clone(), ..self.api.order_of(&order.json) })
    }

    async fn pay(&mut self, order: &Order) -> Option<()> {
        if self.one_in(3) {
            return self.try_to("pay", order.pay("test")).await.map(drop);
        }
        let mut tabs = Vec::new();
        for _ in 0..self.up_to(2) {
            let payment = self.try_to("pay", order.pay("stripe")).await;
            tabs.extend(
                payment.filter(|it| it["redirect_url"].is_string()).map(|it| session_of(&it)),
            );
        }
        for session in tabs {
            while self.one_in(2) {
                self.linger().await;
            }
            let stripe = self.world.stripe.clone();
            let card = async { stripe.try_to_pay(&session) };
            let has_paid = in_turn(format!("{} gives a card to {session}", self.name), card).await;
            if has_paid == Some(true) && self.one_in(2) {
                let url = stripe.session(&session)["success_url"].as_str()?.replace(PUBLIC_URL, "");
                self.send("come back from Stripe", self.api.get(url)).await;
            }
        }
        Some(())
    }
}
