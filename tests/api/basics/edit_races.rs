use futures_util::future::join_all;

use super::{Editable, count};
use crate::support::*;

async fn one_of_fifty_edits_wins(which: usize) {
    let app = TestApp::start().await;
    let resource = &Editable::one_of_each(&app).await[which];
    // The first round opens the connections, so the later ones arrive closer together.
    for round in 0..4 {
        let tag = resource.read(&app).await.str("etag").to_owned();
        let edit = |n| resource.write(&app, &format!("edit {round}.{n}")).if_match(&tag);
        let answers = at_once((0..50).map(edit)).await;
        assert_eq!((count(&answers, 200), count(&answers, 412)), (1, 49));
        let stored = resource.read(&app).await.json;
        for answer in &answers {
            let shown = if answer.status == 200 { &answer.json } else { &answer["current"] };
            assert_eq!(shown, &stored);
        }
    }
    app.audit().await;
}

#[tokio::test]
async fn one_of_fifty_edits_of_a_show_wins() {
    one_of_fifty_edits_wins(0).await;
}

#[tokio::test]
async fn one_of_fifty_edits_of_a_seat_wins() {
    one_of_fifty_edits_wins(1).await;
}

#[tokio::test]
async fn one_of_fifty_edits_of_a_cart_wins() {
    one_of_fifty_edits_wins(2).await;
}

#[tokio::test]
async fn one_of_fifty_edits_of_an_order_wins() {
    one_of_fifty_edits_wins(3).await;
}

#[tokio::test]
async fn one_of_fifty_uploads_of_a_plan_wins() {
    let app = TestApp::start().await;
    let path = format!("/v1/shows/{}/plan", app.show_with(json!({}), grid(1, 1)).await);
    let tag = app.get(&path).await.str("etag").to_owned();
    at_once((0..50).map(|_| app.get(&path))).await;

    let upload = |seats| app.put(&path).json(grid(1, seats)).admin().if_match(&tag);
    let answers = at_once((2..52).map(upload)).await;
    assert_eq!((count(&answers, 200), count(&answers, 412)), (1, 49));
    let winner = answers.iter().find(|answer| answer.status == 200).unwrap();
    let stored = app.get(&path).await;
    assert_eq!(stored["etag"], winner["etag"]);
    assert_eq!(stored["seats"].as_array().unwrap().len(), winner["seats"]);
    app.audit().await;
}

#[tokio::test]
async fn two_admins_on_different_fields_lose_nothing() {
    let app = TestApp::start().await;
    let path = format!("/v1/shows/{}", app.show().await);
    // Each sends back the whole show with their own field raised, and merges after a 412.
    let raise_ten_times = async |field: &str| {
        let (mut show, mut raised) = (app.get(&path).await.json, 0);
        while raised < 10 {
            show[field] = json!(show[field].as_i64().unwrap() + 1);
            let tag = show["etag"].as_str().unwrap();
            let answer = app.patch(&path, show.clone()).admin().if_match(tag).await;
            raised += i32::from(answer.status == 200);
            show =
                if answer.status == 200 { answer.json } else { answer.is(412)["current"].clone() };
        }
    };
    join_all(["hold_seconds", "payment_seconds"].map(raise_ten_times)).await;
    let show = app.get(&path).await;
    assert_eq!([&show["hold_seconds"], &show["payment_seconds"]], [610, 910]);
    app.audit().await;
}

#[tokio::test]
async fn overwriting_one_field_spares_the_others() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let fields = ["hold_seconds", "payment_seconds", "tax_basis_points", "max_seats_per_cart"];
    for value in 1..=10 {
        let answers =
            at_once(fields.map(|field| app.edit_show(&show, json!({ field: value })))).await;
        assert_eq!(count(&answers, 200), 4);
        let stored = app.get(format!("/v1/shows/{show}")).await;
        assert_eq!(fields.map(|field| &stored[field]), [value; 4]);
    }
    app.audit().await;
}

#[tokio::test]
async fn editing_a_seats_note_never_fails_a_hold() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "max_seats_per_cart": 20 }), grid(1, 20)).await;
    let cart = app.cart(&show).await;
    for seat in 1..=20 {
        let path = format!("/v1/shows/{show}/seats/{seat}");
        let note = || app.patch(&path, json!({ "note": "Creaks" })).admin().if_match("*");
        // An edit has more to do before it reaches the row, so the hold follows one of them.
        let hold = async {
            note().await.is(200);
            cart.hold(&[seat]).await.is(200);
        };
        let (_, edits) = tokio::join!(hold, at_once([note(), note(), note()]));
        assert_eq!(count(&edits, 200), 3);
    }
    assert_eq!(app.states(&show).await, "h".repeat(20));
    app.audit().await;
}
