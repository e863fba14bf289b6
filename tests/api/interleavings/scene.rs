//! A show of one row, in which everything is a second from its deadline.
//!
//! | Seat | On Monday |
//! | --- | --- |
//! | 1 | In a cart, with one of the two standing places |
//! | 2 | In an unpaid order, with the other |
//! | 3 | In an order that has been paid at Stripe, which has yet to tell us |
//! | 4, 5 | Sold, through Stripe |
//! | 6 | Free, as is all of Friday |

use crate::money::shop::*;
use crate::stage::Stage;

const DEADLINE_SECONDS: u64 = 600;

pub struct Scene {
    pub api: Api,
    pub monday: String,
    pub friday: String,
    pub package: String,
    pub cart: Cart,
    pub unpaid: Order,
    pub stripe_event: Call,
    pub paid: Order,
    /// Its ticket for seat 4.
    pub ticket: Value,
    /// One for each side of a race.
    pub empty_carts: [Cart; 2],
}

impl Scene {
    pub async fn set(stage: &Stage) -> Scene {
        let terms =
            json!({ "hold_seconds": DEADLINE_SECONDS, "payment_seconds": DEADLINE_SECONDS });
        let monday = stage.show_with(terms, row_and_pit(6, 2)).await;
        let friday = stage.date(9, 3000, json!({})).await;
        let package = stage.package(&[&monday, &friday], 5000).await;
        let cart_with = async |seat| {
            let cart = stage.cart(&monday).await;
            cart.hold(&[seat]).await.is(200);
            cart.stand(1, "partial").await.is(200);
            cart
        };
        let (cart, unpaid) = (cart_with(1).await, cart_with(2).await.order().await);
        let at_stripe = stage.order(&monday, &[3]).await;
        let paid = stage.order(&monday, &[4, 5]).await;
        stage.stripe.pay(&session_of(&paid.pay("stripe").await.is(201)));
        stage.deliver().await;
        stage.stripe.pay(&session_of(&at_stripe.pay("stripe").await.is(201)));

        stage.advance_seconds(DEADLINE_SECONDS - 1);
        Scene {
            api: Api::clone(stage),
            stripe_event: stage.stripe.send(stage, &stage.stripe.take_events()[0]),
            ticket: paid.read().await["tickets"][0]["id"].clone(),
            empty_carts: [stage.cart(&monday).await, stage.cart(&monday).await],
            monday,
            friday,
            package,
            cart,
            unpaid,
            paid,
        }
    }
}
