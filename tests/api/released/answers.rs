//! Requests that the release answered get the same answers after an upgrade.

use super::recording::assert_same_answers;
use super::upgraded::Upgraded;
use crate::support::*;

#[tokio::test]
async fn everything_stored_reads_the_same_with_the_old_links_tokens_and_keys() {
    let shop = Upgraded::from_format(5).await;
    assert_same_answers(&shop, &shop.released.reads).await;
    shop.audit().await;
}

#[tokio::test]
async fn the_order_lists_differ_only_in_where_moved_orders_are() {
    let shop = Upgraded::from_format(5).await;
    let moved = shop.order("moved").read().await;
    let new_show = moved["tickets"][0]["show_id"].as_str().unwrap();
    let lists = || shop.released.reads.iter().filter(|it| it.request.path.ends_with("/orders.csv"));
    let is_moved = |row: &&str| row.starts_with(moved.str("reference"));
    let moved_row =
        lists().flat_map(|it| it.answer["body"].as_str().unwrap().lines()).find(is_moved);
    for list in lists() {
        let others = list.answer["body"].as_str().unwrap().lines().filter(|row| !is_moved(row));
        let arrived = list.request.path.contains(new_show).then(|| moved_row.unwrap());
        let today = list.request.to(&shop).await.text();
        let released_columns = today.lines().map(|row| row.rsplitn(3, ',').last().unwrap());
        assert_eq!(Vec::from_iter(released_columns), Vec::from_iter(others.chain(arrived)));
    }
}

#[tokio::test]
async fn retries_get_their_first_answers_and_change_nothing() {
    let shop = Upgraded::from_format(5).await;
    assert_same_answers(&shop, &shop.released.replays).await;
    assert_same_answers(&shop, &shop.released.reads).await;
}

#[tokio::test]
async fn old_ticket_codes_get_the_same_verdicts_and_a_doors_unsent_scans_are_taken() {
    let shop = Upgraded::from_format(5).await;
    assert_same_answers(&shop, &shop.released.scans).await;
    assert_same_answers(&shop, &shop.released.syncs).await;
    shop.audit().await;
}

#[tokio::test]
async fn erasing_reaches_the_buyers_stored_answers_and_nobody_elses() {
    let details = ["Erin Private", "erin@example.org", "Erin is ill"];
    let mut shop = Upgraded::from_format(5).await;
    shop.order("to_erase").post("erase", json!({})).admin().await.is(200);

    let mut erased_from = Vec::new();
    for replay in &mut shop.released.replays {
        let first = replay.answer.to_string();
        let erased =
            details.iter().fold(first.clone(), |text, it| text.replace(&format!("{it:?}"), "null"));
        if erased != first {
            erased_from.push(replay.request.path.rsplit('/').next().unwrap());
        }
        replay.answer = serde_json::from_str(&erased).unwrap();
    }
    assert_eq!(
        erased_from,
        ["holds", "area", "best-available", "checkout", "refunds", "exchanges", "scans"]
    );
    assert_same_answers(&shop, &shop.released.replays).await;
    // Nor in a member that the release did not have.
    for replay in &shop.released.replays {
        let answer = replay.request.to(&shop).await.text();
        assert!(!details.iter().any(|detail| answer.contains(detail)), "{answer}");
    }
    shop.audit().await;
}
