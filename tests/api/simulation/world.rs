//! What is on sale, and what people have been told about it.

use std::sync::Mutex;

use tokio_util::sync::CancellationToken;

use crate::stage::Stage;
use crate::support::stripe::Stripe;
use crate::support::*;

pub const SEATS: i64 = 14;
pub const PROMO_CODE: &str = "FRIENDS";

pub struct World {
    pub replicas: Vec<Api>,
    pub stripe: Stripe,
    /// The package has the first two.
    pub shows: [String; 3],
    pub package: String,
    /// Every answer that a server gave, even if it was lost on the way.
    pub told: Mutex<Vec<Told>>,
    /// As one reader has met them.
    pub events: Mutex<Vec<Value>>,
    pub events_before_the_webhook: usize,
    /// The people have gone home.
    pub closing: CancellationToken,
}

#[derive(Clone, Debug)]
pub struct Told {
    pub request: &'static str,
    pub key: String,
    pub status: u16,
    pub body: Value,
}

impl World {
    pub async fn build(stage: &Stage, receiver: &Receiver) -> World {
        let events_before_the_webhook = stage.events("").await.len();
        let hook = json!({ "url": receiver.url });
        stage.replicas[0].post("/v1/webhooks", hook).admin().await.is(201);
        let terms = json!({ "hold_seconds": 300, "payment_seconds": 400, "offer_seconds": 300 });
        let show = async || stage.show_with(terms.clone(), row_and_pit(SEATS, 4)).await;
        let shows = [show().await, show().await, show().await];
        let promo = json!({ "code": PROMO_CODE, "percent": 10, "uses": 4 });
        stage.post("/v1/promo-codes", promo).admin().await.is(201);
        World {
            replicas: stage.replicas.iter().map(|replica| Api::clone(replica)).collect(),
            stripe: stage.stripe.clone(),
            package: stage.package(&[&shows[0], &shows[1]], 5000).await,
            shows,
            told: Mutex::default(),
            events: Mutex::default(),
            events_before_the_webhook,
            closing: CancellationToken::new(),
        }
    }

    pub fn successes(&self, request: &str) -> Vec<Told> {
        let told = self.told.lock().unwrap();
        told.iter().filter(|it| it.request == request && it.status < 300).cloned().collect()
    }
}
