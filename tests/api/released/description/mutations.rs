//! Changes the released description in each way, to see the comparison name it or let it pass.

use super::{Value, breaks, released};

/// A JSON pointer, its new value (`-` removes it), and the end of what is to be reported.
const BREAKING: &str = r##"
    /paths/~1v1~1me | - | /v1/me: is gone
    CART/patch | - | patch: is gone
    CART/patch/operationId | "change_cart" | patch: has another operationId
    CART/patch/tags | ["Orders", "Carts"] | patch: has other tags
    /tags/0/name | "Events" | tag Shows: is gone
    ORDERS/security | [{"bearer": ["admin"]}] | get: demands more security
    CART/patch/security | [{"bearer": ["seller"]}] | patch: demands more security
    /paths/~1v1~1shows/get/security | [{"bearer": []}] | get: demands more security
    /components/securitySchemes/bearer/scheme | "basic" | bearer: changed
    ORDERS/parameters/2 | - | query q: is gone
    ORDERS/parameters/2/in | "header" | query q: is gone
    ORDERS/parameters/2/required | true | query q: is newly required
    ORDERS/parameters/- | {"name": "day", "in": "query", "required": true} | day: is newly required
    ORDERS/parameters/3/schema/maximum | 999 | query limit: has a tighter maximum
    ORDERS/parameters/3/schema/default | 10 | query limit: has another default
    ORDERS/requestBody | {"required": true} | get body: is newly required
    CART/patch/requestBody | - | patch body: is gone
    CART/patch/requestBody/content/application~1json | - | body application/json: is gone
    SCHEMAS/NewRefund/properties/reason | - | NewRefund reason: is gone
    SCHEMAS/NewRefund/required | ["reason"] | NewRefund reason: is newly required
    SCHEMAS/NewRefund/properties/reason/type | "string" | reason: no longer takes "null"
    SCHEMAS/NewRefund/properties/amount/minimum | 2 | amount: has a tighter minimum
    SCHEMAS/NewRefund/properties/ticket_ids/maxItems | 9 | ticket_ids: has a tighter maxItems
    SCHEMAS/NewRefund/properties/ticket_ids/items/type | "integer" | items: no longer takes "string"
    SCHEMAS/NewCart/properties/show_id/pattern | "^show_" | show_id: has a tighter pattern
    SCHEMAS/NewCart/properties/show_id/enum | ["one"] | show_id: has a tighter enum
    SCHEMAS/CartPatch/additionalProperties | false | CartPatch: has a tighter additionalProperties
    SCHEMAS/Buyer/properties/name/maxLength | 199 | Buyer name: has a tighter maxLength
    SCHEMAS/HoldMode/enum/0 | - | HoldMode: lost "partial"
    CART/patch/responses/412 | - | patch 412: is gone
    CART/patch/responses/200/headers/ETag | - | 200 ETag: is gone
    CART/patch/responses/200/content/application~1json | - | 200 application/json: is gone
    /components/responses/Error429/headers/Retry-After | - | 429 Retry-After: is gone
    /components/headers/ETag/schema/type | "integer" | 200 ETag: may now be "integer"
    SCHEMAS/Ticket/properties/label | - | Ticket label: is gone
    SCHEMAS/Ticket/required/0 | - | Ticket id: is no longer required
    SCHEMAS/Ticket/properties/amount/type | "number" | Ticket amount: may now be "number"
    SCHEMAS/Ticket/properties/amount/format | "int32" | Ticket amount: has another format
    SCHEMAS/Ticket/properties/label/type | ["string", "null"] | Ticket label: may now be "null"
    SCHEMAS/Job/properties/created_at | {"oneOf": [{"type": "null"}]} | created_at: may now be "null"
    SCHEMAS/VersionVector/additionalProperties/type | "string" | Properties: may now be "string"
    SCHEMAS/ScanResult/enum/0 | - | ScanResult: lost "admitted"
    SCHEMAS/Cart/properties/etag | {"type": "string"} | Cart etag: is no longer named ETag
"##;

const HARMLESS: &str = r##"
    /paths/~1v2 | {"get": {}}
    CART/put | {}
    CART/patch/summary | "Other words"
    CART/patch/responses/418 | {}
    CART/patch/responses/200/headers/Age | {}
    CART/patch/requestBody/content/text~1csv | {}
    CART/patch/requestBody/required | false
    CART/patch/security/- | {}
    ORDERS/security | [{"bearer": ["door"]}]
    ORDERS/parameters/- | {"name": "day", "in": "query"}
    ORDERS/parameters/3/schema/maximum | 2000
    ORDERS/parameters/3/schema/minimum | -
    SCHEMAS/New | {}
    SCHEMAS/NewCart/properties/note | {"type": "string"}
    SCHEMAS/NewCart/properties/show_id/type | ["string", "null"]
    SCHEMAS/NewCart/required | -
    SCHEMAS/HoldMode/enum/- | "new"
    SCHEMAS/ScanResult/enum/- | "new"
    SCHEMAS/Cart/required/- | "token"
    SCHEMAS/Ticket/properties/order | {"$ref": "#/components/schemas/Order"}
"##;

#[test]
fn each_loss_or_narrowing_is_named() {
    let released = released();
    for row in rows(BREAKING) {
        let breaks = breaks(&released, &mutated(&released, row[0], row[1]));
        assert!(breaks.iter().any(|it| it.ends_with(row[2])), "{row:?}: {breaks:#?}");
    }
}

#[test]
fn a_renamed_schema_is_named() {
    let released = released();
    let renamed = serde_json::from_str(&released.to_string().replace("Verdict", "Ruling")).unwrap();
    assert!(breaks(&released, &renamed).contains(&"schema Verdict: is gone".to_owned()));
}

#[test]
fn additions_and_widenings_pass() {
    let released = released();
    let wider = rows(HARMLESS).fold(released.clone(), |it, row| mutated(&it, row[0], row[1]));
    assert_eq!(breaks(&released, &wider), [""; 0]);
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.trim().lines().map(|line| line.trim().split(" | ").collect())
}

fn mutated(description: &Value, pointer: &str, value: &str) -> Value {
    let path = (pointer.replace("SCHEMAS", "/components/schemas"))
        .replace("CART", "/paths/~1v1~1carts~1{id}")
        .replace("ORDERS", "/paths/~1v1~1orders/get");
    let patch = match value {
        "-" => format!(r#"[{{ "op": "remove", "path": "{path}" }}]"#),
        _ => format!(r#"[{{ "op": "add", "path": "{path}", "value": {value} }}]"#),
    };
    let (mut description, patch) = (description.clone(), serde_json::from_str(&patch).unwrap());
    json_patch::patch(&mut description, &json_patch::Patch(patch)).expect(pointer);
    description
}
