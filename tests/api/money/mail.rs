//! What buyers are sent, and replacing or erasing it.

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};

use super::shop::*;
use crate::support::smtp::Mail;

fn token_in(mail: &Mail) -> &str {
    let link = mail.text.split_once("https://tickets.example.org/order#").unwrap().1;
    link.split_whitespace().next().unwrap()
}

#[tokio::test]
async fn mail_gives_the_local_time_a_working_link_and_codes_that_scan() {
    let show = json!({ "starts_at": "2099-03-28T03:00:00Z", "time_zone": "America/Los_Angeles" });
    let shop = Shop::with(show).await;
    let order = shop.paid_order(&shop.show, &[1, 2]).await;
    shop.run_jobs().await;
    let mail = shop.inbox.only("Your tickets for The Tempest");
    assert_eq!(mail.to, ["ada@example.org"]);
    let read = shop.get(&order.path).by(token_in(&mail)).await.is(200);
    assert_eq!(mail.images.len(), 2);
    for (image, ticket) in mail.images.iter().zip(read["tickets"].as_array().unwrap()) {
        let (id, code) = (ticket["id"].as_str().unwrap(), ticket["code"].as_str().unwrap());
        assert_eq!(qr_text(image), format!("https://tickets.example.org/door#{code}"));
        assert!(mail.text.contains(code));
        let served = shop.get(format!("{}/tickets/{id}/qr.png", order.path)).by(&order.token);
        assert_eq!(&served.await.is(200).bytes, image);
    }

    refund(&order, json!({ "amount": 1 })).await.is(201);
    shop.cancel_show().await.is(200);
    shop.run_jobs().await;
    let later = shop.inbox.take();
    assert_eq!(later.len(), 2);
    for mail in later.iter().chain([&mail]) {
        let local = "Friday, 27 March 2099 at 20:00";
        assert!(mail.text.contains(local) && mail.html.contains(local), "{}", mail.text);
        assert!(mail.html.contains(token_in(mail)));
    }
}

#[tokio::test]
async fn markup_and_line_breaks_stay_text() {
    let shop = Shop::with(json!({ "title": "<b>Café</b> 夜\r\nBcc: eve@example.org" })).await;
    let order = shop.paid_order(&shop.show, &[1]).await;
    let edit =
        |buyer: Value| shop.patch(&order.path, json!({ "buyer": buyer })).admin().if_match("*");
    edit(json!({ "email": "ada@example.org\r\nBcc: eve@example.org" })).await.is(422);
    edit(json!({ "email": "ada@example.org, eve@example.org" })).await.is(422);
    edit(json!({ "name": "<a href=x>Ada</a>\r\n.\r\nRCPT TO:<eve@example.org>" })).await.is(200);
    shop.run_jobs().await;
    let mail = shop.inbox.only("<b>Café</b> 夜");
    assert_eq!(mail.to, ["ada@example.org"]);
    assert!(!mail.header_names.contains(&"bcc".to_owned()));
    assert!(mail.text.contains("<a href=x>Ada</a>") && mail.text.contains("RCPT TO:<eve"));
    assert!(mail.html.contains("&lt;b&gt;Café") && mail.html.contains("&lt;a href=x&gt;"));
    assert!(!mail.html.contains("<b>") && !mail.html.contains("<a href=x"));
}

#[tokio::test]
async fn resending_keeps_the_codes_and_reissuing_ends_them_and_the_tokens() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    let code = order.read().await["tickets"][0]["code"].as_str().unwrap().to_owned();
    order.post("resend", json!({})).await.is(403);
    shop.post(format!("{}/resend", order.path), json!({})).admin().await.is(200);
    shop.run_jobs().await;
    let old = shop.inbox.only("Your tickets");
    assert!(old.text.contains(&code));

    order.post("resend", json!({ "reissue": true })).admin().await.is(200);
    shop.run_jobs().await;
    let new = shop.inbox.only("Your tickets");
    for token in [&order.token, token_in(&old)] {
        shop.get(&order.path).by(token).await.is(401);
    }
    let read = shop.get(&order.path).by(token_in(&new)).await.is(200);
    assert!(qr_text(&new.images[0]).ends_with(read["tickets"][0]["code"].as_str().unwrap()));
    assert!(tables_with(&shop.database, &code).await.is_empty());
    shop.unpaid(&[2]).await.post("resend", json!({})).admin().await.is(409);
}

/// The tables in which any column holds `text`, in any letter case.
async fn tables_with(database: &Database, text: &str) -> Vec<String> {
    macro_rules! search {
        ($driver:ty, $columns:literal) => {{
            let mut conn = <$driver>::connect(&database.url).await.unwrap();
            let columns: Vec<(String, String)> =
                sqlx::query_as($columns).fetch_all(&mut conn).await.unwrap();
            let search = |(table, column): &(String, String)| {
                format!(
                    r#"SELECT '{table}' FROM {table} WHERE upper(CAST("{column}" AS TEXT)) LIKE $1"#
                )
            };
            let searches: Vec<_> = columns.iter().map(search).collect();
            let query = sqlx::query_scalar(AssertSqlSafe(searches.join(" UNION ") + " ORDER BY 1"));
            let mut tables: Vec<String> = query
                .bind(format!("%{}%", text.to_uppercase()))
                .fetch_all(&mut conn)
                .await
                .unwrap();
            let packed =
                sqlx::query_scalar("SELECT packed_body FROM idempotency_keys WHERE status > 0");
            let packed: Vec<Vec<u8>> = packed.fetch_all(&mut conn).await.unwrap();
            let answers = packed
                .iter()
                .flat_map(|it| lz4_flex::block::decompress_size_prepended(it).unwrap());
            if String::from_utf8(answers.collect())
                .unwrap()
                .to_uppercase()
                .contains(&text.to_uppercase())
            {
                tables.push("idempotency_keys".to_owned());
            }
            tables.sort();
            tables.dedup();
            tables
        }};
    }
    if database.is_postgres() {
        search!(
            PgConnection,
            "SELECT table_name::text, column_name::text FROM information_schema.columns
             WHERE table_schema = current_schema()"
        )
    } else {
        search!(
            SqliteConnection,
            "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
             WHERE t.type = 'table'"
        )
    }
}

#[tokio::test]
async fn erasing_removes_the_buyer_from_every_table_and_keeps_the_amounts() {
    let shop = Shop::open().await;
    let cart = shop.cart(&shop.show).await;
    let buyer = json!({ "buyer": { "name": "Ada Buyer", "email": "ada@example.org" } });
    shop.patch(&cart.path, buyer).by(&cart.token).if_match("*").await.is(200);
    cart.hold(&[1, 2]).new_key().await.is(200);
    let order = cart.order().await;
    shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
    shop.inbox.refuse_with(Some(450));
    shop.deliver().await;
    refund(&order, json!({ "amount": 100, "reason": "Ada Buyer rang" })).await.is(201);
    shop.deliver().await;
    let code = json!({ "code": order.read().await["tickets"][0]["code"] });
    let scan = shop.post(format!("/v1/shows/{}/scans", shop.show), code).admin().new_key();
    assert_eq!(scan.await.is(200)["name"], "Ada Buyer");
    let with_address = tables_with(&shop.database, "ada@example.org").await;
    assert_eq!(with_address, ["carts", "idempotency_keys", "jobs", "orders"]);

    order.post("erase", json!({})).by(&shop.staff_key("seller").await).await.is(403);
    let erased = order.post("erase", json!({})).admin().await.is(200);
    assert_eq!([&erased["amount_paid"], &erased["amount_refunded"]], [5000, 100]);
    for detail in ["Ada Buyer", "ada@example.org"] {
        assert_eq!(tables_with(&shop.database, detail).await, [""; 0]);
    }
    shop.inbox.refuse_with(None);
    shop.after(3600).await;
    assert!(shop.inbox.take().is_empty());
    shop.ledger_is(&[5000], &[100]).await;
}

#[tokio::test]
async fn erasing_finds_stored_answers_by_their_order_and_searches_no_others() {
    let shop = Shop::open().await;
    let (order, cart) = (shop.unpaid(&[1]).await, shop.cart(&shop.show).await);
    cart.hold(&[2]).await.is(200);
    let buyer = json!({ "buyer": { "name": format!("Friend of {}", order.id), "email": "bo@example.org" } });
    let check_out = || cart.post("checkout", buyer.clone()).if_match("*").key("k");
    let first = check_out().await.is(201);
    order.post("erase", json!({})).admin().await.is(200);
    assert_eq!(check_out().await.is(201).json, first.json);
}

#[tokio::test]
async fn a_wheelchair_place_is_named_in_the_cart_the_order_and_the_mail() {
    let shop = Shop::open().await;
    let mut plan = grid(1, 2);
    plan["seats"][1]["accessible"] = json!(true);
    let cart = shop.cart(&shop.show_with(json!({}), plan).await).await;
    let accessible = |places: &Value| [0, 1].map(|index| places[index]["accessible"].clone());
    assert_eq!(accessible(&cart.hold(&[1, 2]).await.is(200)["cart"]["items"]), [false, true]);
    let order = cart.order().await;
    order.pay("test").await.is(201);
    assert_eq!(accessible(&order.read().await["tickets"]), [false, true]);
    shop.run_jobs().await;
    let text = shop.inbox.only("Your tickets").text;
    assert_eq!(text.matches("wheelchair").count(), 1);
    assert!(text.contains("seat 2 (wheelchair place)"), "{text}");
}
