use super::*;

const HOUR: u64 = 3600;

#[tokio::test]
async fn holders_are_reminded_once_of_each_start_if_the_venue_wants_it() {
    let shop = Shop::open().await;
    let in_hours = |hours: i64| json!(shop.ctx.db.clock.now().plus_seconds(hours * 3600));
    shop.edit_show(&shop.show, json!({ "starts_at": in_hours(20) })).await.is(200);
    shop.bought(&[1, 2]).await;
    assert_eq!(shop.mail().await.len(), 0);

    shop.edit_show(&shop.show, json!({ "starts_at": in_hours(25) })).await.is(200);
    shop.edit_profile(json!({ "send_reminders": true })).await.is(200);
    assert_eq!(shop.mail().await.len(), 0);
    shop.advance_seconds(HOUR);
    shop.unpaid(&[3]).await;
    let both = async { tokio::join!(shop.run_jobs(), shop.run_jobs()) };
    shop.database.collide("reminders", 2, both).await;
    assert_eq!(shop.inbox.only("Reminder: The Tempest").images.len(), 2);
    shop.advance_seconds(HOUR);
    assert_eq!(shop.mail().await.len(), 0);

    // One that could not be sent in time is dropped, and the new start gets its own.
    shop.edit_show(&shop.show, json!({ "starts_at": in_hours(22) })).await.is(200);
    shop.inbox.refuse_with(Some(451));
    shop.run_jobs().await;
    shop.inbox.refuse_with(None);
    shop.edit_show(&shop.show, json!({ "starts_at": in_hours(48) })).await.is(200);
    shop.advance_seconds(HOUR);
    assert_eq!(shop.mail().await.len(), 0);
    shop.advance_seconds(23 * HOUR);
    assert_eq!(shop.mail().await.len(), 1);
}
