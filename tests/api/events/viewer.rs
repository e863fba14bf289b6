//! What a viewer's answers leave out. `basics/access.rs` proves which routes it may call.

use crate::money::shop::*;

#[tokio::test]
async fn a_viewer_reads_nothing_that_opens_a_door_or_an_order() {
    let shop = Shop::open().await;
    let viewer = shop.staff_key("viewer").await;
    let ((paid, _), (unpaid, _)) = (shop.bought(&[1]).await, shop.at_stripe(&[2]).await);
    let (invoice, package) = (paid.invoice().await, shop.package(&[&shop.show], 100).await);
    let (mut whole, unpaid) = (paid.read().await.json, unpaid.read().await);
    let link = shop.get(format!("{}/link", paid.path)).admin().await;
    let secrets =
        [&whole["tickets"][0]["code"], &unpaid["payments"][0]["redirect_url"], &link["token"]];

    let description = shop.get("/openapi.json").await;
    let mut read = String::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        if methods["get"]["security"].to_string().contains("viewer") {
            let id = match path.split('/').nth(2) {
                Some("orders") => &paid.id,
                Some("packages") => &package,
                _ => &shop.show,
            };
            let path = path.replace("{id}", id).replace("{invoice_id}", invoice.str("id"));
            read += &shop.get(path).by(&viewer).await.is(200).text();
        }
    }
    assert!(read.contains(unpaid.str("reference")));
    for secret in secrets {
        assert!(!read.contains(secret.as_str().unwrap()), "{secret}");
    }
    whole["tickets"][0]["code"] = Value::Null;
    assert_eq!(shop.get(&paid.path).by(&viewer).await.json, whole);
}
