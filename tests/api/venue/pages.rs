use image::ImageFormat::Png;

use super::{MARKUP, picture};
use crate::support::*;

fn events(page: &str) -> Vec<Value> {
    let scripts = page.split("<script type=\"application/ld+json\">").skip(1);
    scripts.map(|it| serde_json::from_str(it.split("</script>").next().unwrap()).unwrap()).collect()
}

#[tokio::test]
async fn a_shared_link_has_a_title_a_picture_and_event_data_in_which_text_stays_text() {
    let app =
        TestApp::with_flags(&["--test-payments", &format!("--public-url={PUBLIC_URL}")]).await;
    app.edit_profile(json!({ "name": "Old Mill", "address": "1 Mill Lane,\nWeirbridge" }))
        .await
        .is(200);
    let id = app
        .production(json!({ "title": MARKUP, "description": "A *storm*", "running_minutes": 90 }))
        .await;
    let poster =
        app.put(format!("/v1/productions/{id}/poster")).bytes("image/png", picture(Png, 8, 8));
    let image =
        format!("{PUBLIC_URL}{}", poster.admin().await["poster"]["small_url"].as_str().unwrap());
    let fields = json!({ "title": MARKUP, "production_id": id, "ticket_fee": 150 });
    let show = app.show_with(fields.clone(), grid(1, 1)).await;

    let page = app.get(format!("/?show={show}&lang=de&utm_source=x")).await.is(200).text();
    let title = "&lt;/script&gt;&lt;b&gt;&quot;&amp;' · Freitag, 27. März 2099 um 19:30";
    assert!(page.contains(&format!("<title>{title} · Old Mill</title>")), "{page}");
    assert!(page.contains(&format!("<meta property=\"og:image\" content=\"{image}\">")));
    assert!(!page.contains("<b>"));
    let url = format!("{PUBLIC_URL}/?show={show}");
    let event = json!({
        "@context": "https://schema.org", "@type": "Event", "name": MARKUP, "url": url,
        "description": "A storm", "image": image, "eventStatus": "https://schema.org/EventScheduled",
        "startDate": "2099-03-27T19:30:00+01:00", "endDate": "2099-03-27T21:00:00+01:00",
        "location": { "@type": "Place", "name": "Old Mill", "address": "1 Mill Lane, Weirbridge" },
        "organizer": { "@type": "Organization", "name": "Old Mill", "url": PUBLIC_URL },
        "offers": {
            "@type": "Offer", "url": url, "price": "26.50", "priceCurrency": "EUR",
            "availability": "https://schema.org/InStock", "validThrough": "2099-03-27T19:30:00+01:00",
        },
    });
    assert_eq!(events(&page), [event]);

    let draft = app.draft(fields).await;
    app.paid_order(&show, &[1]).await;
    app.advance_seconds(5);
    let run = events(&app.get(format!("/?production={id}")).await.text());
    assert_eq!(
        (run.len(), &run[0]["offers"]["availability"]),
        (1, &json!("https://schema.org/SoldOut"))
    );
    let programme = app.get("/").await.text();
    for query in [&format!("show={draft}"), "show=%00", "show=a&show=b", "production=none"] {
        assert_eq!(app.get(format!("/?{query}")).await.is(200).text(), programme, "{query}");
    }
}

#[tokio::test]
async fn only_the_shop_can_be_framed_and_only_by_the_origins_allowed() {
    let origins = "--allow-origin=https://a.example/page,http://b.example:81";
    let (open, closed) = (TestApp::with_flags(&["--demo", origins]).await, TestApp::start().await);
    let ancestors = async |app: &TestApp, path: &str| {
        let page = app.get(path).await.is(200);
        page.header("content-security-policy")
            .unwrap()
            .split_once("frame-ancestors ")
            .unwrap()
            .1
            .to_owned()
    };
    for path in ["/", "/?show=x", "/order"] {
        assert_eq!(ancestors(&open, path).await, "https://a.example http://b.example:81");
        assert_eq!(ancestors(&closed, path).await, "'none'");
    }
    for path in ["/staff", "/door", "/docs/", "/race", "/assets/staff.html", "/assets/door.html"] {
        assert_eq!(ancestors(&open, path).await, "'none'", "{path}");
    }
}

#[tokio::test]
async fn past_its_limit_an_address_gets_the_page_without_the_database() {
    let app = TestApp::with_flags(&["--rate-limit=1"]).await;
    app.edit_profile(json!({ "name": "Old Mill" })).await.is(200);
    let pages = at_once((0..25).map(|_| app.get("/"))).await;
    let named = pages.into_iter().filter_map(|page| page.is(200).text().find("Old Mill"));
    assert_eq!(named.count(), 20);
}
