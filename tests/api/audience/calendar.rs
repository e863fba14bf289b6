use super::*;

/// The value of `name` in each entry.
fn values<'m>(mail: &'m Mail, name: &str) -> Vec<&'m str> {
    let lines = mail.calendar.as_ref().expect("it has a calendar").split("\r\n");
    lines.filter_map(|line| line.strip_prefix(name)?.strip_prefix(':')).collect()
}

#[tokio::test]
async fn a_date_has_one_entry_which_follows_it_over_a_change_of_the_clocks() {
    let title = "A; B, C\\D\r\nEND:VEVENT\u{2028}x";
    let shop = Shop::with(json!({ "title": title })).await;
    let order = shop.paid_order(&shop.show, &[1, 2]).await;
    let tickets = shop.mail().await.remove(0);
    assert_eq!(values(&tickets, "SUMMARY"), ["A\\; B\\, C\\\\D  END:VEVENT x"]);
    assert_eq!(values(&tickets, "DTSTART"), ["20990327T183000Z"]);
    assert_eq!(values(&tickets, "DTEND"), ["20990327T203000Z"]);
    let file =
        shop.get(format!("{}/calendar.ics", order.path)).by(&order.token).await.is(200).text();
    assert_eq!(Some(file.replace("\r\n ", "")), tickets.calendar);
    assert!(!file.contains("/order#"));

    move_show(&shop, json!("2099-03-30T19:30:00")).await.is(200);
    let moved = shop.mail().await.remove(0);
    assert_eq!(values(&moved, "DTSTART"), ["20990330T173000Z"]);
    shop.cancel_show().await.is(200);
    let cancelled = shop.mail().await.remove(0);
    assert_eq!(values(&cancelled, "STATUS"), ["CANCELLED"]);
    let mails = [&tickets, &moved, &cancelled];
    assert!(mails.iter().all(|mail| values(mail, "UID") == values(&tickets, "UID")));
    let revisions = mails.map(|mail| values(mail, "SEQUENCE")[0].parse::<u32>().unwrap());
    assert!(revisions.is_sorted_by(|a, b| a < b), "{revisions:?}");
}

#[tokio::test]
async fn an_order_on_two_dates_has_two_entries() {
    let shop = Shop::open().await;
    let production = shop.production(json!({ "title": "Ajax", "running_minutes": 75 })).await;
    let other = json!({ "starts_at": "2099-07-01T20:00:00", "production_id": production });
    let other = shop.show_with(other, grid(1, 2)).await;
    let order = shop.paid_order(&shop.show, &[1, 2, 3]).await;
    let before = shop.mail().await.remove(0);
    let ticket = order.read().await["tickets"][2]["id"].clone();
    let exchange = json!({ "ticket_id": ticket, "show_id": other, "seat_id": 1 });
    order.post("exchanges", exchange).admin().if_match("*").await.is(200);
    let after = shop.mail().await.remove(0);
    assert_eq!(values(&after, "DTEND"), ["20990327T203000Z", "20990701T191500Z"]);
    let ids = values(&after, "UID");
    assert!(ids[0] == values(&before, "UID")[0] && ids[0] != ids[1]);
}
