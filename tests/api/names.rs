//! Finding and sorting people. The door page's tests run the searches in `names.json` too.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::*;

#[derive(Deserialize)]
struct Sample {
    people: Vec<String>,
    searches: BTreeMap<String, Vec<String>>,
}

fn sample() -> Sample {
    serde_json::from_str(include_str!("../names.json")).unwrap()
}

/// A show with a paid order for each name.
async fn show_for(app: &TestApp, names: &[impl AsRef<str>]) -> String {
    let show = app.show().await;
    for (seat, name) in (1..).zip(names) {
        let order = app.paid_order(&show, &[seat]).await;
        let buyer =
            json!({ "buyer": { "name": name.as_ref(), "email": format!("{seat}@b-c.de") } });
        app.patch(&order.path, buyer).admin().if_match("*").await.is(200);
    }
    show
}

/// The names that the order list finds, and those that the door finds.
pub async fn found(api: &Api, show: &str, q: &str) -> [Vec<String>; 2] {
    let q = String::from_iter(form_urlencoded::byte_serialize(q.as_bytes()));
    let names = async |path: String, pointer: &str| -> Vec<String> {
        let list = api.get(path).admin().await.is(200);
        let name = |item: &Value| item.pointer(pointer).unwrap().as_str().unwrap_or("").to_owned();
        list["items"].as_array().unwrap().iter().map(name).collect()
    };
    [
        names(format!("/v1/orders?show_id={show}&q={q}"), "/buyer/name").await,
        names(format!("/v1/shows/{show}/guests?q={q}"), "/name").await,
    ]
}

#[tokio::test]
async fn people_are_found_as_their_names_are_typed() {
    let (app, Sample { people, searches }) = (TestApp::start().await, sample());
    let show = show_for(&app, &people).await;
    for (q, expected) in searches {
        let [in_orders, at_the_door] = found(&app, &show, &q).await;
        assert_eq!(at_the_door, expected, "{q}");
        // Every address has a hyphen.
        if q != "-" {
            assert_eq!(in_orders, expected, "{q}");
        }
    }
}

#[tokio::test]
async fn any_part_of_a_name_as_it_is_stored_finds_it() {
    let (app, people) = (TestApp::start().await, sample().people);
    let show = show_for(&app, &people).await;
    for name in people {
        for part in Vec::from_iter(name.chars()).windows(2).map(String::from_iter) {
            let lists = found(&app, &show, &part.to_lowercase()).await;
            assert!(lists.iter().all(|names| names.contains(&name)), "{part} in {name}");
        }
    }
}

#[tokio::test]
async fn an_address_is_one_word_in_orders_and_none_at_the_door() {
    let app = TestApp::start().await;
    let show = show_for(&app, &["Jana Müller", "Maren Holt"]).await;
    for q in ["1@b-c.de", "1@B-C.DE muller", "@b holt"] {
        assert_eq!(found(&app, &show, q).await.map(|names| names.len()), [1, 0], "{q}");
    }
    assert_eq!(found(&app, &show, "1@b-de.c").await.map(|names| names.len()), [0, 0]);
}

#[tokio::test]
async fn an_erased_buyer_is_found_by_no_spelling() {
    let app = TestApp::start().await;
    let show = show_for(&app, &["Jana Müller"]).await;
    let orders = app.get("/v1/orders").admin().await;
    let id = orders["items"][0]["id"].as_str().unwrap();
    app.post(format!("/v1/orders/{id}/erase"), json!({})).admin().await.is(200);
    for q in ["müller", "muller", "mueller"] {
        assert_eq!(found(&app, &show, q).await.map(|names| names.len()), [0, 0], "{q}");
    }
}

#[tokio::test]
async fn the_printed_door_list_is_in_alphabetical_order() {
    let sorted = [
        "Ärmel",
        "de Vries",
        "Émile",
        "Łukasz",
        "Maren",
        "Øystein",
        "Zoë",
        "Вера",
        "Ёлкин",
        "Жанна",
    ];
    let (app, reversed) = (TestApp::start().await, Vec::from_iter(sorted.into_iter().rev()));
    let show = show_for(&app, &reversed).await;
    let csv = app.get(format!("/v1/shows/{show}/door-list.csv")).admin().await.is(200).text();
    let names = csv.lines().skip(1).map(|line| line.split(',').next().unwrap());
    assert_eq!(Vec::from_iter(names), sorted);
}
