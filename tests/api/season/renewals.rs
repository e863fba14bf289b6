use super::*;
use crate::support::stall::Stall;

const DAY: i64 = 86_400;

struct Seasons {
    shop: Shop,
    old: String,
    new: String,
    new_dates: [String; 2],
    old_dates: [String; 3],
}

impl Seasons {
    /// The new season is not on sale yet, and its second date has lost seat 6.
    async fn start() -> Seasons {
        let shop = Shop::open().await;
        let date = async |day| shop.date(day, 1000, json!({})).await;
        let old_dates = [date(1).await, date(2).await, date(3).await];
        let later = |day| json!({ "starts_at": format!("2100-04-0{day}T19:30:00"), "sales_start": "2098-01-01T00:00:00" });
        let new_dates = [
            shop.show_with(later(1), grid(1, 6)).await,
            shop.show_with(later(2), grid(1, 5)).await,
        ];
        let (old, new) = (
            shop.package(&old_dates.each_ref(), 2400).await,
            shop.package(&new_dates.each_ref(), 4000).await,
        );
        Seasons { shop, old, new, new_dates, old_dates }
    }

    async fn subscriber(&self, seats: &[i64]) -> Order {
        let cart = self.shop.cart(&self.old_dates[0]).await;
        cart.subscribe(&self.old, seats).await.is(200);
        let order = cart.order().await;
        order.pay("test").await.is(201);
        self.shop.mail().await;
        order
    }

    fn offer(&self) -> Call {
        let expires_at = self.shop.ctx.db.clock.now().plus_seconds(14 * DAY);
        let body = json!({ "from_package_id": self.old, "expires_at": expires_at });
        self.shop.post(format!("/v1/packages/{}/renewals", self.new), body).admin()
    }

    async fn list(&self) -> Vec<Value> {
        self.shop.list(&format!("/v1/packages/{}/renewals", self.new)).await
    }

    /// As its buyer reaches it: by the link in the mail.
    fn offer_in(&self, mails: &[Mail], renewal: &Value) -> Order {
        let id = renewal["order_id"].as_str().unwrap().to_owned();
        let link = mails.iter().flat_map(|mail| mail.text.lines()).find(|line| line.contains(&id));
        let token = link.unwrap().split_once('#').unwrap().1.to_owned();
        Order { api: Api::clone(&self.shop), path: format!("/v1/orders/{id}"), id, token }
    }
}

#[tokio::test]
async fn offers_are_paid_declined_or_lapse_and_staff_see_whose_seat_is_gone() {
    let seasons = Seasons::start().await;
    let shop = &seasons.shop;
    for seats in [&[1][..], &[2], &[3, 6]] {
        seasons.subscriber(seats).await;
    }
    refund(&seasons.subscriber(&[5]).await, json!({ "all": true })).await.is(201);
    seasons.subscriber(&[4]).await;
    let block = |blocked| {
        let path = format!("/v1/shows/{}/blocks", seasons.new_dates[1]);
        shop.post(path, json!({ "seat_ids": [4], "blocked": blocked })).admin()
    };
    block(true).await.is(200);

    assert_eq!(seasons.offer().await.is(202)["subscribers"], 4);
    assert_eq!(texts(&seasons.list().await, "status"), ["waiting"; 4]);
    let (mails, list) = (shop.mail().await, seasons.list().await);
    assert_eq!(texts(&list, "status"), ["offered", "offered", "offered", "not_offered"]);
    let lost =
        json!({ "label": "Row 1, seat 6", "outcome": "missing", "show_id": seasons.new_dates[1] });
    assert_eq!((&list[2]["seats"][1], &list[3]["seats"][0]["outcome"]), (&lost, &json!("blocked")));
    assert_eq!(
        seasons.offer_in(&mails, &list[2]).read().await["seats_not_renewed"],
        json!(["Row 1, seat 6"])
    );
    assert_eq!(mails.len(), 3);
    assert!(mails.iter().any(|mail| mail.text.contains("cannot offer you Row 1, seat 6")));
    assert_eq!(shop.states(&seasons.new_dates[0]).await, "hhhaaa");
    shop.audit().await;

    block(false).await.is(200);
    shop.advance_seconds(DAY as u64);
    assert_eq!(seasons.offer().await.is(202)["subscribers"], 1);
    shop.run_jobs().await;
    assert_eq!(seasons.offer_in(&mails, &list[0]).pay("test").await.is(201)["amount"], 4000);
    assert!(
        shop.mail().await.iter().any(|mail| mail.subject.starts_with("Your tickets for Fridays"))
    );
    seasons.offer_in(&mails, &list[1]).post("cancel", json!({})).await.is(200);
    shop.advance_seconds(13 * DAY as u64);
    assert_eq!(
        texts(&seasons.list().await, "status"),
        ["renewed", "declined", "lapsed", "offered"]
    );
    assert_eq!(shop.states(&seasons.new_dates[1]).await, "saaha");
    shop.audit().await;
}

#[tokio::test]
async fn one_evenings_exchange_keeps_the_seat_and_a_move_for_good_changes_it() {
    let seasons = Seasons::start().await;
    for (seat, other, evenings) in [(1, 3, 1), (2, 4, 2)] {
        let order = seasons.subscriber(&[seat]).await;
        for ticket in &order.read().await["tickets"].as_array().unwrap()[..evenings] {
            let exchange = json!({ "ticket_id": ticket["id"], "seat_id": other });
            order.post("exchanges", exchange).admin().await.is(200);
        }
    }
    seasons.offer().await.is(202);
    seasons.shop.run_jobs().await;
    assert_eq!(seasons.shop.states(&seasons.new_dates[0]).await, "haahaa");
}

#[tokio::test]
async fn an_erased_buyer_gets_no_offer_and_a_deadline_follows_only_the_first_date() {
    let seasons = Seasons::start().await;
    let shop = &seasons.shop;
    seasons.subscriber(&[1]).await.post("erase", json!({})).admin().await.is(200);
    seasons.subscriber(&[2]).await;
    seasons.offer().await.is(202);
    shop.run_jobs().await;
    assert_eq!(seasons.list().await[0]["seats"][0]["outcome"], "anonymous");
    let first = shop.ctx.db.clock.now().plus_seconds(14 * DAY);
    for (date, start, days) in [(1, "2100-06-02", 0), (0, "2100-04-08", 7)] {
        let path = format!("{}?move_deadlines=true", seasons.new_dates[date]);
        shop.edit_show(&path, json!({ "starts_at": format!("{start}T19:30:00") })).await.is(200);
        assert_eq!(seasons.list().await[1]["expires_at"], json!(first.plus_seconds(days * DAY)));
    }
}

#[tokio::test]
async fn two_runs_at_once_make_each_offer_once() {
    let seasons = Seasons::start().await;
    let shop = &seasons.shop;
    seasons.subscriber(&[1]).await;
    assert_eq!(sorted_statuses(&at_once([seasons.offer(), seasons.offer()]).await), [202, 202]);
    let mut stall = Stall::at(&shop.database, "seats").await;
    tokio::join!(shop.run_jobs(), async move { stall.has_stopped(2).await });
    assert_eq!(texts(&seasons.list().await, "status"), ["offered"]);
    shop.inbox.only("Renew your subscription: Fridays");
    shop.audit().await;
}

#[tokio::test]
async fn a_round_that_could_not_be_paid_for_is_refused() {
    let seasons = Seasons::start().await;
    let body = |from: &str, until| json!({ "from_package_id": from, "expires_at": until });
    for (from, until, pointer) in [
        (&*seasons.new, "2099-01-01T00:00:00Z", "/from_package_id"),
        ("pkg_none", "2099-01-01T00:00:00Z", "/from_package_id"),
        (&seasons.old, "2020-01-01T00:00:00Z", "/expires_at"),
        (&seasons.old, "2100-04-02T00:00:00Z", "/expires_at"),
    ] {
        seasons.offer().json(body(from, until)).await.fault_at(pointer);
    }
    seasons.shop.cancel(&seasons.new_dates[1]).await.is(200);
    assert_eq!(
        seasons.offer().await.refused_with(409, "not_on_sale")["show_id"],
        seasons.new_dates[1]
    );
}
