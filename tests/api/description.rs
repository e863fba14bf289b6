use std::collections::{BTreeSet, HashMap};

use crate::support::*;

#[tokio::test]
async fn the_stored_api_description_is_the_served_one() {
    let served = TestApp::start().await.get("/openapi.json").await.is(200).text();
    let stored =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/openapi/openapi.json"));
    assert!(stored.unwrap() == served, "stale: run `cargo run -- openapi > openapi/openapi.json`");
}

/// A generated model starts with its schema's defaults, and in Java with an empty list or map
/// wherever null is not allowed. It sends those along with what was set.
#[tokio::test]
async fn a_generated_client_sends_nothing_unset_that_would_change_anything() {
    let description = TestApp::start().await.get("/openapi.json").await.is(200).json;
    let (mut patches, mut sent_empty) = (0, BTreeSet::new());
    for methods in description["paths"].as_object().unwrap().values() {
        for (method, operation) in methods.as_object().unwrap() {
            let body = &operation["requestBody"]["content"]["application/json"]["schema"];
            let id = operation["operationId"].as_str().unwrap();
            patches += usize::from(method == "patch");
            check_members(&description, id, body, method == "patch", &mut sent_empty);
        }
    }
    assert!(patches >= 5);
    assert_eq!(sent_empty, EMPTY_MEANS_ABSENT.map(String::from).into());
}

const EMPTY_MEANS_ABSENT: [&str; 6] = [
    "create_cart.metadata",
    "create_show.metadata",
    "create_show.prices",
    "sync_scans.known",
    "sync_scans.scans",
    "sync_scans.scans.seen",
];

fn check_members(
    description: &Value,
    at: &str,
    object: &Value,
    is_patch: bool,
    sent_empty: &mut BTreeSet<String>,
) {
    let (object, _) = without_null(description, object);
    for (name, member) in object["properties"].as_object().into_iter().flatten() {
        let at = format!("{at}.{name}");
        let (schema, nullable) = without_null(description, member);
        let required = object["required"].as_array().is_some_and(|it| it.contains(&json!(name)));
        let (items, values) = (&schema["items"], &schema["additionalProperties"]);
        if is_patch {
            let has_default = member.get("default").or(schema.get("default")).is_some();
            assert!(!required && !has_default, "{at} is always sent");
            let is_removable = !values.is_object() || without_null(description, values).1;
            assert!(is_removable, "no entry of {at} can be removed");
        }
        if (items.is_object() || values.is_object()) && !required && !nullable {
            sent_empty.insert(at.clone());
        }
        check_members(description, &at, schema, is_patch, sent_empty);
        // A patch replaces an array's items whole.
        check_members(description, &at, items, false, sent_empty);
    }
}

/// The schema behind a reference or a choice with null, and whether null is allowed.
fn without_null<'a>(description: &'a Value, schema: &'a Value) -> (&'a Value, bool) {
    if let Some(reference) = schema["$ref"].as_str() {
        return without_null(description, description.pointer(&reference[1..]).unwrap());
    }
    if schema["oneOf"][1]["type"] == "null" {
        return (without_null(description, &schema["oneOf"][0]).0, true);
    }
    (schema, schema["type"][1] == "null")
}

#[tokio::test]
async fn metrics_are_plain_text_only_for_a_client_that_takes_nothing_else() {
    let app = TestApp::start().await;
    for (accept, media) in [
        ("text/plain", "text/plain;"),
        ("*/*", "application/openmetrics-text;"),
        ("text/plain;version=0.0.4", "application/openmetrics-text;"),
        ("application/openmetrics-text, text/plain", "application/openmetrics-text;"),
    ] {
        let answer = app.get("/metrics").header("accept", accept).admin().await.is(200);
        assert!(answer.header("content-type").unwrap().starts_with(media), "{accept}");
        assert!(answer.text().ends_with("# EOF\n"));
    }
}

/// What no example can reach: a stream that never ends, Stripe's calls, what follows a failure or a deadline,
/// a file, a pass as the bearer, and mail, which the demo does not send. Nor should an example remove the venue's logo.
const UNTRIED: [&str; 12] = [
    "get_queue_place",
    "delete_logo",
    "send_message",
    "test_message",
    "upload_logo",
    "upload_poster",
    "confirm_refund",
    "receive_stripe_event",
    "retry_job",
    "revive_order",
    "return_from_stripe",
    "stream_availability",
];

#[tokio::test]
async fn the_examples_work_in_the_order_of_the_walkthrough_twice_over() {
    let app = TestApp::with_flags(&["--demo", ALLOW_LOOPBACK]).await;
    boxoffice::demo::stock(&app.ctx).await.unwrap();
    let (description, receiver) = (app.get("/openapi.json").await.text(), Receiver::start().await);
    let description = description.replace("https://receiver.example/boxoffice", &receiver.url);
    let description: Value = serde_json::from_str(&description).unwrap();
    let mut operations = HashMap::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            operations
                .insert(operation["operationId"].as_str().unwrap(), (method, path, operation));
        }
    }
    // Swagger UI would fill such a parameter with its type's example, whether that suits or not.
    for (id, (.., operation)) in &operations {
        for parameter in operation["parameters"].as_array().unwrap() {
            let name = parameter["schema"]["$ref"].as_str().unwrap_or("#/none");
            let inherits = description
                .pointer(&name[1..])
                .is_some_and(|it| it.get("example").or(it.get("examples")).is_some());
            assert!(!inherits || parameter.get("example").is_some(), "{id}: {parameter}");
        }
    }
    let chapters = description["x-walkthrough"].as_array().unwrap();
    let steps = chapters.iter().flat_map(|chapter| {
        let ids = chapter["operations"].as_array().unwrap();
        let distinct: BTreeSet<_> = ids.iter().map(Value::as_str).collect();
        assert_eq!(distinct.len(), ids.len(), "Swagger UI shows an operation once in a chapter");
        ids
    });
    let steps: Vec<_> = steps.map(|id| id.as_str().unwrap()).collect();
    let untried: BTreeSet<_> = operations.keys().filter(|id| !steps.contains(id)).collect();
    assert_eq!(untried, UNTRIED.iter().collect(), "add a step to src/openapi/walkthrough.json");

    let mut memory = HashMap::new();
    for id in steps.repeat(2) {
        let (method, path, operation) = operations[id];
        let answer = example(&app, method, path, operation, &memory).admin().await;
        assert!(answer.status < 300, "{id}: {}", answer.text());
        for (name, path) in operation["x-remember"].as_object().into_iter().flatten() {
            let found =
                path.as_str().unwrap().split('.').fold(&answer.json, |value, step| match step {
                    "0" => &value[0],
                    "-1" => value.as_array().unwrap().last().unwrap(),
                    member => &value[member],
                });
            let found = found.as_str().unwrap_or_else(|| panic!("{id} gives no {name}"));
            memory.insert(["{{", name, "}}"].concat(), found.to_owned());
        }
    }
    app.audit().await;
}

fn example(
    api: &Api,
    method: &str,
    path: &str,
    operation: &Value,
    memory: &HashMap<String, String>,
) -> Call {
    let filled = |example: &Value| {
        let text = example.as_str().map_or_else(|| example.to_string(), String::from);
        memory.iter().fold(text, |text, (placeholder, value)| text.replace(placeholder, value))
    };
    let examples = |place: &'static str| {
        let parameters = operation["parameters"].as_array().unwrap().iter();
        let given = parameters.filter(move |it| it["in"] == place && !it["example"].is_null());
        given.map(|it| (it["name"].as_str().unwrap(), filled(&it["example"])))
    };
    let path = examples("path")
        .fold(path.to_owned(), |path, (name, value)| path.replace(&format!("{{{name}}}"), &value));
    let request = api.call(method.to_uppercase().parse().unwrap(), path).0;
    let request = request.query(&examples("query").collect::<Vec<_>>());
    let call = Call(examples("header").fold(request, |it, (name, value)| it.header(name, value)));
    match operation.get("requestBody") {
        Some(body) => {
            call.bytes("application/json", filled(&body["content"]["application/json"]["example"]))
        }
        None => call,
    }
}
