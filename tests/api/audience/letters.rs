use image::ImageFormat::WebP;
use mail_parser::MessageParser;

use super::*;
use crate::venue::{MARKUP, picture};

#[tokio::test]
async fn an_order_is_written_to_in_its_own_language_or_else_the_venues() {
    let shop = Shop::with(priced("EUR", 125_050)).await;
    shop.edit_profile(json!({ "locale": "es" })).await.is(200);
    for (seat, (locale, date, money)) in (1..).zip([
        (
            json!("de"),
            "Freitag, 27. März 2099 um 19:30 · Old Mill\r\nReihe 1, Platz 1",
            "1.250,50 €",
        ),
        (json!("fr-FR"), "vendredi 27 mars 2099 à 19:30", "1 250,50 €"),
        (json!("en"), "Friday, 27 March 2099 at 19:30", "1,250.50 EUR"),
        (json!("en-US"), "Friday, March 27, 2099 at 7:30 PM", "1,250.50 EUR"),
        (json!("pt-BR"), "viernes, 27 de marzo de 2099", "1250,50 €"),
        (json!(null), "viernes, 27 de marzo de 2099", "1250,50 €"),
    ]) {
        let order = shop
            .sold(seat, json!({ "buyer": { "email": "a@example.org" }, "locale": locale }))
            .await;
        assert_eq!(order.read().await["locale"], locale);
        let text = shop.mail().await[0].text.replace(['\u{a0}', '\u{202f}'], " ");
        assert!(text.contains(date) && text.contains(money), "{text}");
        order.edit(json!({ "locale": "no such" })).await.fault_at("/locale");
        order.edit(json!({ "locale": "de" })).await.is(200);
    }
    shop.cancel_show().await.is(200);
    let notices = shop.mail().await;
    assert_eq!(notices.iter().filter(|mail| mail.html.contains("<html lang=\"de\">")).count(), 6);
}

#[tokio::test]
async fn mail_carries_the_profile_and_its_text_stays_text() {
    let shop = Shop::open().await;
    let name = format!("{MARKUP}, =?utf-8?q?x?= Mühle\r\nBcc: b@example.org");
    let profile = json!({
        "name": name, "colour": "#ffee00", "address": "1 Mill Lane\nWeirbridge",
        "contact_email": "desk@example.org", "terms_url": "https://example.org/terms?a=\"b\"",
    });
    shop.edit_profile(profile).await.is(200);
    shop.put("/v1/shop/profile/logo")
        .bytes("image/webp", picture(WebP, 8, 8))
        .admin()
        .await
        .is(200);
    shop.sold(1, buyer("a@example.org")).await;
    shop.restarted_with(&["--mail-from=tickets@example.org"]).await.run_jobs().await;

    let mail = shop.inbox.only("Your tickets");
    let parsed = MessageParser::default().parse(&mail.raw).unwrap();
    let sender = parsed.from().unwrap().first().unwrap();
    assert_eq!(sender.address(), Some("tickets@example.org"));
    assert_eq!(
        sender.name(),
        Some(&*format!("{MARKUP}, = ?utf-8?q?x?= Mühle  Bcc: b@example.org"))
    );
    assert_eq!(parsed.reply_to().unwrap().first().unwrap().address(), Some("desk@example.org"));
    assert!(!mail.header_names.contains(&"bcc".to_owned()) && !mail.html.contains("<b>"));
    for part in ["1 Mill Lane, Weirbridge", "desk@example.org", "https://example.org/terms?a="] {
        assert!(mail.text.contains(part) && mail.html.contains(part), "{part}");
    }
    assert!(mail.html.contains("background:#ffee00;color:#000000"));
    assert_eq!(image::guess_format(&mail.images[1]).unwrap(), image::ImageFormat::Jpeg);
}
