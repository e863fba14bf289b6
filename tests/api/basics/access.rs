//! Proves each operation's access rule from what its `security` declares.

use super::scene::{Operation, Scene};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Who {
    Nobody,
    UnknownKey,
    RevokedKey,
    ForgedToken,
    OtherCart,
    OtherOrder,
    TheCart,
    TheOrdersCart,
    TheOrder,
    Door,
    Viewer,
    Seller,
    Admin,
}

use Who::*;

const EVERYONE: [Who; 13] = [
    Nobody,
    UnknownKey,
    RevokedKey,
    ForgedToken,
    OtherCart,
    OtherOrder,
    TheCart,
    TheOrdersCart,
    TheOrder,
    Door,
    Viewer,
    Seller,
    Admin,
];

/// `open` ignores credentials; `optional` needs none, but checks one that is sent.
fn rule(operation: &Value) -> Option<&str> {
    let security = &operation["security"];
    if *security == json!([{}]) {
        return Some("open");
    }
    if *security == json!([{}, { "bearer": [] }]) {
        return Some("optional");
    }
    let ways =
        |rule: &str| Value::from_iter(rule.split(" or ").map(|role| json!({ "bearer": [role] })));
    let rules = [
        "door",
        "viewer",
        "seller",
        "admin",
        "cart",
        "order",
        "entry",
        "pass",
        "door or viewer",
        "order or viewer",
    ];
    rules.into_iter().find(|rule| *security == ways(rule))
}

fn refusal(rule: &str, who: Who, is_read: bool) -> Option<u16> {
    match (rule, who) {
        ("optional", Viewer) if !is_read => Some(403),
        ("viewer" | "door or viewer" | "order or viewer", Viewer) => None,
        ("door or viewer", _) => refusal("door", who, is_read),
        ("order or viewer", _) => refusal("order", who, is_read),
        ("open", _) | ("optional", Nobody) => None,
        (_, Nobody | UnknownKey | RevokedKey | ForgedToken) => Some(401),
        ("pass", _) => Some(403),
        ("optional", _) | (_, Admin) | ("door", Door) => None,
        ("door" | "viewer" | "seller" | "cart" | "order" | "entry", Seller) => None,
        ("cart", TheCart) | ("order", TheOrder | TheOrdersCart) => None,
        ("cart" | "order" | "entry", _) if who < Door => Some(404),
        _ => Some(403),
    }
}

struct Walk {
    app: TestApp,
    scene: Scene,
    others: Scene,
    door: String,
    viewer: String,
    seller: String,
    revoked: String,
}

impl Walk {
    async fn start() -> Walk {
        let app = TestApp::start().await;
        let key = app.post("/v1/keys", json!({ "name": "gone", "role": "admin" })).admin().await;
        app.post(format!("/v1/keys/{}/revoke", key.str("id")), json!({})).admin().await.is(200);
        Walk {
            scene: Scene::new(&app).await,
            others: Scene::new(&app).await,
            door: app.staff_key("door").await,
            viewer: app.staff_key("viewer").await,
            seller: app.staff_key("seller").await,
            revoked: key.str("key").to_owned(),
            app,
        }
    }

    /// The body is broken, so whoever is let in changes as little as possible.
    async fn status(&self, operation: &Operation, path: &str, who: Who) -> u16 {
        let mut call = self.app.call(operation.method.clone(), path);
        if operation.takes_json() {
            call = call.bytes("application/json", "{");
        }
        let claim = self.scene.cart.token.rsplit_once('.').unwrap().0;
        let signature = self.others.cart.token.rsplit_once('.').unwrap().1;
        let call = match who {
            Nobody => call,
            UnknownKey => call.by("bo_0123456789abcdef"),
            RevokedKey => call.by(&self.revoked),
            ForgedToken => call.by(&format!("{claim}.{signature}")),
            OtherCart => call.by(&self.others.order.token),
            OtherOrder => call.by(&self.others.order_token),
            TheCart => call.by(&self.scene.cart.token),
            TheOrdersCart => call.by(&self.scene.order.token),
            TheOrder => call.by(&self.scene.order_token),
            Door => call.by(&self.door),
            Viewer => call.by(&self.viewer),
            Seller => call.by(&self.seller),
            Admin => call.admin(),
        };
        // Only the head, since an event stream never ends.
        call.0.send().await.unwrap().status().as_u16()
    }

    async fn prove(&mut self, operation: &Operation) {
        let name = format!("{} {}", operation.method, operation.path);
        let rule = rule(&operation.described).unwrap_or_else(|| panic!("{name} declares no rule"));
        let mut admitted = Vec::new();
        for who in EVERYONE {
            let status = self.status(operation, &self.scene.path(&operation.path), who).await;
            let described = operation.described["responses"].get(status.to_string()).is_some();
            assert!(described, "{name} answers {who:?} with {status}, which it does not describe");
            match refusal(rule, who, operation.method.is_safe()) {
                Some(refusal) => assert_eq!(status, refusal, "{name} ({rule}) by {who:?}"),
                None => admitted.push(status),
            }
            if status < 300 && !operation.method.is_safe() {
                self.scene = Scene::new(&self.app).await;
            }
        }
        // The admin comes last, and all who are let in fare alike.
        let Some(&admins) = admitted.last() else { return assert_eq!(rule, "pass") };
        assert!(admitted.iter().all(|&status| status == admins), "{name} ({rule}): {admitted:?}");
        assert!(!matches!(admins, 401 | 403 | 500..), "{name} answers an admin with {admins}");
        let hides_by_404 = matches!(rule, "cart" | "entry" | "order" | "order or viewer");
        assert!(admins != 404 || !hides_by_404, "{name} needs a resource that the scene lacks");
    }
}

async fn prove_all(wanted: fn(&Operation) -> bool) {
    let mut walk = Walk::start().await;
    let operations: Vec<_> = Operation::all(&walk.app).await.into_iter().filter(wanted).collect();
    assert!(operations.len() > 20);
    for operation in &operations {
        walk.prove(operation).await;
    }
}

#[tokio::test]
async fn every_read_keeps_the_rule_that_it_declares() {
    prove_all(|operation| operation.method.is_safe()).await;
}

#[tokio::test]
async fn every_write_keeps_the_rule_that_it_declares() {
    prove_all(|operation| !operation.method.is_safe()).await;
}

#[test]
fn a_missing_or_unknown_rule_is_no_rule() {
    for security in
        [Value::Null, json!([]), json!([{ "bearer": [] }]), json!([{ "bearer": ["usher"] }])]
    {
        assert_eq!(rule(&json!({ "security": security })), None);
    }
}

#[tokio::test]
async fn only_admins_can_tell_that_a_draft_exists() {
    let walk = Walk::start().await;
    let draft = walk.app.draft(json!({})).await;
    walk.app.put(format!("/v1/shows/{draft}/plan")).json(grid(1, 3)).admin().await.is(201);
    let mut operations = Operation::all(&walk.app).await;
    operations.retain(|operation| operation.path.starts_with("/v1/shows/{id}"));
    assert!(operations.len() > 10);
    for operation in &operations {
        let path = walk.scene.path(&operation.path).replace(&walk.scene.show, &draft);
        for who in [Nobody, TheCart, Door, Viewer, Seller] {
            let expected =
                refusal(rule(&operation.described).unwrap(), who, operation.method.is_safe())
                    .unwrap_or(404);
            let status = walk.status(operation, &path, who).await;
            assert_eq!(status, expected, "{} {} by {who:?}", operation.method, operation.path);
        }
    }
    let open_cart = walk.app.post("/v1/carts", json!({ "show_id": draft }));
    open_cart.by(&walk.seller).await.refused_with(404, "not_found");
    assert!(!walk.app.get("/v1/shows").by(&walk.seller).await.text().contains(&draft));
    assert!(walk.app.get("/v1/shows").admin().await.text().contains(&draft));
}

#[tokio::test]
async fn what_staff_may_do_follows_the_requests_credential() {
    let app = TestApp::start().await;
    let prices = json!([
        { "category": "Standard", "amount": 2500 },
        { "category": "Standard", "ticket_type": "Crew", "amount": 100, "staff_only": true },
    ]);
    let show =
        app.show_with(json!({ "prices": prices, "max_seats_per_cart": 1 }), grid(1, 4)).await;
    let seller = app.staff_key("seller").await;
    let opened = app.post("/v1/carts", json!({ "show_id": show })).by(&seller).await.is(201);
    let path = opened.header("location").unwrap().to_owned();
    let cart = Cart { api: (*app).clone(), path, token: opened.str("token").to_owned() };

    let crew = || cart.post("holds", json!({ "seat_ids": [1], "ticket_type": "Crew" }));
    crew().await.refused_with(403, "forbidden");
    crew().by(&seller).await.is(200);
    cart.hold(&[2]).await.refused_with(422, "cart_limit");
    cart.hold(&[2]).by(&seller).await.is(200);
    let order = cart.order().await;
    for method in ["cash", "terminal", "comp"] {
        order.pay(method).await.refused_with(403, "forbidden");
    }
    assert_eq!(order.pay("cash").by(&seller).await.is(201)["taken_by"], "a seller");
}
