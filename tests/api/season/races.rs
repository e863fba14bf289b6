//! A crowd takes overlapping baskets and packages in opposite orders, while a show is cancelled.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use boxoffice::random::Random;
use futures_util::future::join_all;

use super::*;

const BUYERS: u64 = 200;
const SEATS: i64 = 150;
/// Both ways round, and two that overlap them in part.
const PACKAGES: [&[usize]; 4] = [&[0, 1, 2, 3], &[3, 2, 1, 0], &[0, 1, 3], &[3, 0]];
const DOOMED: usize = 2;

struct Crowd {
    shows: Vec<String>,
    packages: Vec<String>,
    checkouts: AtomicUsize,
}

fn without_fault(answer: Answer) -> Answer {
    assert!([200, 201, 207, 409].contains(&answer.status), "{}", answer.text());
    answer
}

impl Crowd {
    async fn buy(&self, api: &Api, buyer: u64) {
        // Buyers come in pairs, who want the same seats and name the dates in opposite orders.
        let dice = Random::seeded(buyer / 2);
        let seats = || {
            let first = dice.within(1..=SEATS - 1);
            [first, first + 1]
        };
        let mut shows = Vec::from_iter(&self.shows);
        if buyer % 2 == 1 {
            shows.reverse();
        }
        let cart = api.cart(shows[0]).await;
        let package = &self.packages[2 * dice.within(0..=1) as usize + buyer as usize % 2];
        let holds = match buyer / 2 % 5 {
            0 | 1 => Vec::from_iter(shows.iter().map(|show| cart.hold_in(show, &seats()[..1]))),
            2 => vec![cart.subscribe(package, &seats())],
            3 => vec![cart.hold_in(shows[1], &seats()), cart.subscribe(package, &seats()[..1])],
            _ => vec![cart.post("holds/package", json!({ "package_id": package, "quantity": 1 }))],
        };
        for hold in holds {
            without_fault(hold.await);
        }
        let order = loop {
            let items = cart.read().await["items"].as_array().unwrap().clone();
            if items.is_empty() {
                return;
            }
            let answer = without_fault(cart.check_out().await);
            match items
                .iter()
                .find(|item| answer.status == 409 && item["show_id"] == answer["show_id"])
            {
                Some(cancelled) => cart.release(cancelled).await.is(200),
                None => break answer.is(201),
            };
        };
        if self.checkouts.fetch_add(1, Relaxed) == 20 {
            api.cancel(&self.shows[DOOMED]).await.is(200);
        }
        let path = format!("/v1/orders/{}/payments", order.str("id"));
        without_fault(api.post(path, json!({ "method": "test" })).by(&cart.token).new_key().await);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_sold_twice_or_by_half_and_nobody_deadlocks() {
    let app = TestApp::start().await;
    let replica = app.restarted_with(&[]).await;
    let (mut shows, mut packages) = (Vec::new(), Vec::new());
    for tax in [0, 700, 1900, 2000] {
        shows.push(
            app.show_with(json!({ "tax_basis_points": tax, "ticket_fee": 99 }), grid(5, SEATS / 5))
                .await,
        );
    }
    for dates in PACKAGES {
        packages
            .push(app.package(&Vec::from_iter(dates.iter().map(|&date| &shows[date])), 7001).await);
    }
    let crowd = Crowd { shows, packages, checkouts: AtomicUsize::default() };
    let buyers = join_all(
        (0..BUYERS).map(|buyer| crowd.buy(if buyer % 4 < 2 { &app } else { &replica }, buyer)),
    );
    let wind_up = async {
        loop {
            app.run_jobs().await;
        }
    };
    tokio::select! { _ = buyers => {}, _ = wind_up => {} }
    // Past the claim of a job that was cut short above.
    app.advance_seconds(600);
    app.run_background_work().await;

    let orders =
        app.get("/v1/orders?limit=1000").admin().await["items"].as_array().unwrap().clone();
    let (mut seats, mut subscriptions, mut lost_a_date) =
        (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new(), 0);
    for (order, ticket) in
        orders.iter().flat_map(|it| it["tickets"].as_array().unwrap().iter().map(move |t| (it, t)))
    {
        let (show, seat) = (ticket["show_id"].as_str().unwrap(), ticket["seat_id"].as_i64());
        let is_doomed = show == crowd.shows[DOOMED];
        assert_eq!(ticket["status"], if is_doomed { "void" } else { "valid" }, "{order}");
        assert!(is_doomed || seats.insert((show, seat), ()).is_none(), "{order}");
        lost_a_date += i64::from(is_doomed);
        if let Some(package) = ticket["package_id"].as_str() {
            subscriptions.entry((order["id"].as_str(), package, seat)).or_default().push(show);
        }
    }
    for ((_, package, _), dates) in &subscriptions {
        let whole = PACKAGES[crowd.packages.iter().position(|id| id == package).unwrap()];
        assert_eq!(*dates, Vec::from_iter(whole.iter().map(|&date| &*crowd.shows[date])));
    }
    assert!(
        subscriptions.len() > 10 && lost_a_date > 0,
        "{} and {lost_a_date}",
        subscriptions.len()
    );
    for show in &crowd.shows {
        let takings = app.get(format!("/v1/takings?show_id={show}")).admin().await;
        let net = app.get(format!("/v1/shows/{show}/sales")).admin().await["net"].clone();
        assert_eq!(net, numbers(&takings["items"], "net").iter().sum::<i64>());
    }
    for server in [&app, &replica] {
        let metrics = server.get("/metrics").admin().await.text();
        assert_eq!(metrics.lines().find(|line| line.contains("retries_total{")), None);
    }
    app.audit().await;
}
