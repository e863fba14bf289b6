//! Completes the API description. A route declares what is its own; what follows from the
//! conventions, such as the 412 of every edit, is added here so that no route can forget it.

mod patch;
mod walkthrough;

use serde_json::{Map, Value, json};
use utoipa::OpenApi;

use crate::problem::{Document, PROBLEM_JSON};

const INTRODUCTION: &str = "\
Reserved seats over HTTP. Edits need `If-Match` and answer 412 when someone else got there first. \
Holds are state-based and may partly succeed, with 207. Requests that move money need an \
`Idempotency-Key` and are safe to retry. Amounts are integers in the currency's minor unit.

Be ready for new members, enum values, error codes and `states` characters, and for a null \
`show_id`, `expires_at` or `redirect_url`.";

const CREDENTIALS: &str = "\
A staff key or a buyer's token. Each operation names the least that it takes: `door`, \
`seller` or `admin` is a staff key of that role or a later one; `viewer` is a viewer's, seller's \
or admin's key; `cart` is that cart's token or a seller's key; `order` is that order's token, its \
cart's token or a seller's key; `entry` is that waiting-list entry's token or a seller's key; `pass` is \
a pass from that show's waiting room.";

const TAGS: [(&str, &str); 18] = [
    ("Shows", "What is on, when, and at what prices"),
    ("Productions", "Runs of shows, with a poster and a description"),
    ("Packages", "One seat on several dates, and its renewal"),
    ("Venue", "The profile that pages, tickets and mail carry, and pictures"),
    ("Seats", "Plans, seats and their availability"),
    ("Carts", "Holding seats and standing places"),
    ("Orders", "Checkout and tickets"),
    ("Payments", "Money in and out"),
    ("Promo codes", "Discounts with a number of uses"),
    ("Access codes", "Presales"),
    ("On-sale", "The waiting room and the waiting list"),
    ("Invoices", "Invoices and credit notes"),
    ("Door", "Admitting ticket holders"),
    ("Audience", "Messages to ticket holders, lost tickets and consent to marketing"),
    ("Reports", "Sales, takings and lists"),
    ("Events", "What has happened, as a feed and by webhook"),
    ("Staff", "Keys, and background work that needs attention"),
    ("Server", "Health and capabilities"),
];

#[derive(OpenApi)]
#[openapi(components(schemas(Document)))]
struct Shared;

const HEADERS: [(&str, &str); 7] = [
    ("Accept-Patch", "After a PATCH: the media types that it takes"),
    ("Cache-Control", "`no-cache, no-transform`, and `private` unless public"),
    ("ETag", "The same as the body's `etag`"),
    ("Idempotent-Replayed", "`true` when this repeats the first answer"),
    ("Retry-After", "Seconds to wait"),
    ("WWW-Authenticate", "`Bearer`"),
    ("X-Request-Id", "Names this request in the server's log"),
];

pub fn describe(routes: utoipa::openapi::OpenApi) -> String {
    let mut generated = json!(routes.merge_from(Shared::openapi()));
    let mut schemas = generated["components"]["schemas"].take();
    let (mut paths, mut refusals) = (generated["paths"].take(), json!({}));
    for (path, operations) in members(&mut paths) {
        for (method, operation) in members(operations) {
            complete(path, method, operation, &mut schemas, &mut refusals);
        }
    }
    // utoipa names a generic type's schema `List_Show`, and copies `Show` into it.
    for (name, schema) in members(&mut schemas) {
        if let Some(item) = name.strip_prefix("List_") {
            schema["properties"]["items"]["items"] = reference("schemas", item);
        }
    }
    let headers = HEADERS.map(|(name, description)| {
        (name, json!({ "description": description, "schema": { "type": "string" } }))
    });
    let chapters = walkthrough::add_examples(&mut paths);
    let description = json!({
        "openapi": generated["openapi"],
        "info": {
            "title": "boxoffice",
            "version": env!("CARGO_PKG_VERSION"),
            "description": INTRODUCTION,
            "license": { "name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE") },
        },
        "servers": [{ "url": "/" }],
        "tags": TAGS.map(|(name, description)| json!({ "name": name, "description": description })),
        "x-walkthrough": chapters,
        "paths": paths,
        "components": {
            "schemas": schemas,
            "responses": refusals,
            "headers": Value::from_iter(headers),
            "securitySchemes": { "bearer": { "type": "http", "scheme": "bearer", "description": CREDENTIALS } },
        },
    });
    format!("{description:#}\n").replace("List_", "PageOf")
}

fn complete(
    path: &str,
    method: &str,
    operation: &mut Value,
    schemas: &mut Value,
    shared: &mut Value,
) {
    let declared = operation["parameters"].as_array().cloned().unwrap_or_default();
    let takes = |name: &str| declared.iter().any(|parameter| parameter["name"] == name);
    let has_query = declared.iter().any(|parameter| parameter["in"] == "query");
    let has_body = operation.get("requestBody").is_some();
    let is_edit = method == "patch" || operation["responses"].get("412").is_some();
    let takes_credential = operation["security"].to_string().contains("bearer");
    let needs_role = operation["security"][0]["bearer"][0].is_string();
    let (keyed, conditional) = (takes("Idempotency-Key"), is_edit || takes("If-Match"));
    let mut parameters: Vec<_> = path_parameters(path).chain(declared.iter().cloned()).collect();

    if is_edit {
        parameters.push(header(
            "If-Match",
            true,
            "The `etag` that you last read, a list of them, or `*`",
        ));
    }
    if method == "patch" {
        patch::describe(&mut operation["requestBody"], schemas);
    }
    let responses = &mut operation["responses"];
    for (_, response) in members(responses).filter(|(status, _)| status.starts_with('2')) {
        let content = response.pointer("/content/application~1json").unwrap_or_default();
        let schema = schemas.get(schema_name(&content["schema"])).unwrap_or_default();
        // A PUT's answer is not the plan, so it may not carry the plan's tag (RFC 9110, 9.3.4).
        if method != "put" && schema["properties"].get("etag").is_some() {
            add_header(response, "ETag");
            add_header(response, "Cache-Control");
        }
        if keyed {
            add_header(response, "Idempotent-Replayed");
        }
    }
    if method == "get" && responses.pointer("/200/headers/ETag").is_some() {
        parameters.push(header(
            "If-None-Match",
            false,
            "A tag that you have; if it is current, the answer is 304",
        ));
        responses["304"] = json!({ "description": "Not modified" });
    }

    let reads_body = has_body || keyed;
    let refusals = [
        (reads_body, "400", "`bad_request`: broken JSON; or `idempotency_key_required`"),
        (takes_credential, "401", "`unauthorized`: no credential, or an unknown one"),
        (needs_role, "403", "`forbidden`: the credential may not do this"),
        (path.contains('{'), "404", "`not_found`: no such thing, somebody else's, or a draft"),
        (reads_body, "408", "`request_timeout`: the body came too slowly"),
        (keyed, "409", "`idempotency_key_in_use`"),
        (conditional, "412", "`precondition_failed`: the tag is stale; merge with `current`"),
        (reads_body, "413", "`payload_too_large`"),
        (reads_body, "415", "`unsupported_media_type`"),
        (
            reads_body || has_query,
            "422",
            "`validation_failed`, with `errors`; or `idempotency_key_reused`",
        ),
        (is_edit || method == "put", "428", "`precondition_required`: send `If-Match`"),
        (true, "429", "`rate_limited`"),
        (true, "500", "`internal_error`"),
        (true, "503", "Busy or unavailable: send the same request again"),
    ];
    for (status, response) in members(responses) {
        complete_response(status, response);
    }
    for (_, status, description) in refusals.into_iter().filter(|refusal| refusal.0) {
        if responses[status]["description"].as_str().is_none_or(str::is_empty) {
            let name = format!("Error{status}");
            shared[&name] = json!({ "description": description });
            complete_response(status, &mut shared[&name]);
            responses[status] = reference("responses", &name);
        }
    }
    responses.as_object_mut().map(Map::sort_keys);
    operation["parameters"] = parameters.into();
}

fn complete_response(status: &str, response: &mut Value) {
    add_header(response, "X-Request-Id");
    match status {
        "401" => add_header(response, "WWW-Authenticate"),
        "402" => add_header(response, "Idempotent-Replayed"),
        "415" => add_header(response, "Accept-Patch"),
        "429" | "503" => add_header(response, "Retry-After"),
        _ => {}
    }
    if status >= "400" {
        response["content"] =
            json!({ PROBLEM_JSON: { "schema": reference("schemas", "Problem") } });
    }
}

fn path_parameters(path: &str) -> impl Iterator<Item = Value> {
    path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}')).map(|name| {
        let kind = if name == "seat_id" { "integer" } else { "string" };
        json!({ "name": name, "in": "path", "required": true, "schema": { "type": kind } })
    })
}

fn header(name: &str, required: bool, description: &str) -> Value {
    json!({ "name": name, "in": "header", "required": required, "description": description, "schema": { "type": "string" } })
}

fn add_header(response: &mut Value, name: &str) {
    response["headers"][name] = reference("headers", name);
}

fn reference(kind: &str, name: &str) -> Value {
    json!({ "$ref": format!("#/components/{kind}/{name}") })
}

fn schema_name(schema: &Value) -> &str {
    schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()).unwrap_or_default()
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}
