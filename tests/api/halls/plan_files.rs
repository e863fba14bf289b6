use super::*;

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const CLEAN: &str = "section,row,number,category\nParkett Süd,A,1,Premium\nParkett Süd,A,3,Premium\n桟敷,B,10,Standard\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn workbook(csv: &str) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().write(0, 0, "Old Mill").unwrap();
    for (row, line) in (2..).zip(csv.lines()) {
        for (column, cell) in (1..).zip(line.split(',')) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    workbook.save_to_buffer().unwrap()
}

async fn seats_from(app: &TestApp, content_type: &str, file: Vec<u8>) -> Value {
    let show = app.draft(json!({})).await;
    app.put(plan_path(&show)).bytes(content_type, file).admin().await.is(201);
    read_plan(app, &show).await["seats"].clone()
}

#[tokio::test]
async fn a_plan_gives_the_same_seats_however_it_was_saved() {
    let app = TestApp::start().await;
    let clean = seats_from(&app, "text/csv", CLEAN.into()).await;
    assert_eq!(each(&clean, "id"), json!([1, 2, 3]));
    assert_eq!(clean[2]["label"], "桟敷, row B, seat 10");
    let seat = |section, row, number, category| json!({ "section": section, "row": row, "number": number, "category": category });
    let as_json = json!({ "seats": [
        seat("Parkett Süd", "A", "1", "Premium"), seat("Parkett Süd", "A", "3", "Premium"),
        seat("桟敷", "B", "10", "Standard"),
    ] });
    let texts = [
        CLEAN.replace("section,row,number", "SECTOR,Row,Seat No"),
        "Category,Seat,Row,Zone\nPremium,1,A,Parkett Süd\nPremium,3,A,Parkett Süd\n,10,B,桟敷"
            .into(),
        CLEAN.replace(',', ";").replace('\n', "\r\n"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        CLEAN.replace(',', "\t"),
        format!("\u{feff}{CLEAN}"),
        format!("Old Mill, spring season\n\n{CLEAN}"),
        CLEAN.replace('\n', "\n,,,\n\n"),
        CLEAN.replace(',', " ,  "),
        "block,row,seat from,seat to,step,category\nParkett Süd,A,1,3,2,Premium\n桟敷,B,10,10,,"
            .into(),
    ];
    let others = [
        ("text/csv", utf16(&CLEAN.replace(',', "\t"), u16::to_le_bytes)),
        ("text/csv", utf16(CLEAN, u16::to_be_bytes)),
        ("application/vnd.ms-excel", CLEAN.into()),
        (XLSX, workbook(CLEAN)),
        ("application/json", as_json.to_string().into()),
    ];
    let files = texts.map(|text| ("text/csv", text.into_bytes())).into_iter().chain(others);
    for (index, (content_type, file)) in files.enumerate() {
        assert_eq!(seats_from(&app, content_type, file).await, clean, "file {index}");
    }
}

#[tokio::test]
async fn a_legacy_encoding_needs_its_charset() {
    let app = TestApp::start().await;
    let (show, file) = (app.draft(json!({})).await, b"section,seat\nS\xfcd,1\n".to_vec());
    let refused = app.put(plan_path(&show)).bytes("text/csv", file.clone()).admin().await.is(422);
    assert!(refused.text().contains("CSV UTF-8"), "{}", refused.text());
    assert_eq!(refused["errors"][0]["line"], 2);
    let seats = seats_from(&app, "text/csv; charset=windows-1252", file).await;
    assert_eq!(seats[0]["section"], "Süd");
    app.put(plan_path(&show)).bytes("application/pdf", "seat\n1").admin().await.is(415);
}

#[tokio::test]
async fn faults_come_together_with_line_and_column_and_store_nothing() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    let csv = "Row,Seat,Wheelchair\nA,1,no\n\nA,2,perhaps\nA,1,no\nB,,no\n";
    let refused = upload_csv(&app, &show, csv).await.refused_with(422, "validation_failed");
    assert_eq!(each(&refused["errors"], "line"), json!([4, 5, 6]));
    assert_eq!(each(&refused["errors"], "column"), json!(["Wheelchair", "Seat", "Seat"]));
    let twice = json!({ "seats": [{ "number": "1" }, { "number": "1" }] });
    let refused = app.put(plan_path(&show)).json(twice).admin().await.is(422);
    assert_eq!(refused["errors"][0]["pointer"], "/seats/1/number");
    app.get(plan_path(&show)).admin().await.is(404);
}

#[tokio::test]
async fn a_dry_run_previews_and_changes_nothing() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    let try_out = |csv: &'static str| {
        let path = format!("{}?dry_run=true&preview=true", plan_path(&show));
        app.put(path).bytes("text/csv", csv).admin()
    };
    let tried = try_out("seat,price\nA1,9\nA2,9").await.is(200);
    assert_eq!((&tried["added"], &tried["etag"]), (&json!(2), &Value::Null));
    assert_eq!(tried["ignored_columns"], json!(["price"]));
    app.get(plan_path(&show)).admin().await.is(404);

    let stored = upload_csv(&app, &show, "seat\nA1\nA2").await.is(201);
    assert_eq!(stored.header("etag"), None);
    let plan = read_plan(&app, &show).await;
    assert_eq!((&plan["seats"], &plan["etag"]), (&tried["preview"]["seats"], &stored["etag"]));
    let tried = try_out("seat\nA2\nA3\nA4").await.is(200);
    assert_eq!([&tried["seats"], &tried["added"], &tried["removed"]], [3, 2, 1]);
    assert_eq!(read_plan(&app, &show).await.json, plan.json);
}

#[tokio::test]
async fn both_downloads_upload_again_unchanged() {
    let app = TestApp::start().await;
    let plan = json!({
        "seats": [
            { "section": "桟敷", "row": "É", "number": "1", "note": "=1+1;@a\n\"Zoë\"", "blocked": true },
            { "row": "9-Aug", "number": "8-9", "x": -0.1, "y": 1.25, "accessible": true },
        ],
        "areas": [{ "name": "Pit", "capacity": 5 }],
    });
    let show = app.show_with(json!({}), plan).await;
    let export = || app.get(format!("{}.csv", plan_path(&show))).admin();
    let csv = export().await.is(200).text();
    assert!(csv.starts_with("\u{feff}section,") && csv.contains("桟敷,É,1,"), "{csv}");
    assert!(csv.contains("'=1+1;'@a"), "{csv}");
    let before = read_plan(&app, &show).await;
    for upload in [upload_csv(&app, &show, &csv), replace_plan(&app, &show, before.json.clone())] {
        let again = upload.if_match("*").await.is(200);
        assert_eq!([&again["added"], &again["changed"], &again["removed"]], [0, 0, 0]);
        assert_eq!(read_plan(&app, &show).await["areas"], before["areas"]);
    }
    assert_eq!(export().await.text(), csv);
    app.get(format!("{}.csv", plan_path(&show))).await.is(401);
    assert!(!before.text().contains("Zoë"));
}

#[tokio::test]
async fn seats_1_2_and_10_come_in_that_order() {
    let app = TestApp::start().await;
    let show = show_from_csv(&app, "row,seat\nA,1\nA,2\nA,10").await;
    let listed = app.get(format!("/v1/shows/{show}/seats")).await.is(200);
    assert_eq!(each(&listed["items"], "number"), json!(["1", "2", "10"]));
    let order = app.order(&show, &[3, 1, 2]).await.read().await;
    assert_eq!(each(&order["tickets"], "seat_id"), json!([1, 2, 3]));

    let sorted_as_text = seats_from(&app, "text/csv", "row,seat\nA,1\nA,10\nA,2".into()).await;
    let x = |index: usize| sorted_as_text[index]["x"].as_f64().unwrap();
    assert!(x(0) < x(2) && x(2) < x(1), "{sorted_as_text}");
}

#[tokio::test]
async fn a_large_plan_is_compressed_under_its_own_tag() {
    let app = TestApp::start().await;
    let show = show_from_csv(&app, "from,to\n1,2000").await;
    let gzip = || app.get(plan_path(&show)).header("accept-encoding", "br, gzip");
    let (plain, packed) = (read_plan(&app, &show).await, gzip().await.is(200));
    assert_eq!(plain.header("content-encoding"), None);
    assert_eq!(packed.header("content-encoding"), Some("gzip"));
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(&packed.bytes[..])).unwrap();
    let unpacked: Value = serde_json::from_str(&text).unwrap();
    let tag = packed.header("etag").unwrap();
    assert_eq!((&unpacked["seats"], &unpacked["etag"]), (&plain["seats"], &json!(tag)));
    assert_ne!(tag, plain.str("etag"));
    gzip().header("if-none-match", tag).await.is(304);
    upload_csv(&app, &show, "from,to\n1,5").if_match(tag).await.is(200);
    assert_eq!(gzip().header("if-none-match", tag).await.is(200)["seats"][4]["id"], 5);
}

#[tokio::test]
async fn a_plan_past_the_limits_is_refused() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    let categories: String = (0..201).map(|n| format!("{n},c{n}\n")).collect();
    for (csv, cause) in [
        ("from,to\n1,1000000000".into(), "150000 seats"),
        ("from,to\n1,150001".into(), "150000 seats"),
        (format!("seat,category\n{categories}"), "200 categories"),
        (format!("seat\n{}", "9".repeat(101)), "100 characters"),
        ("section,row\nStalls,A".into(), "no seat column"),
    ] {
        let refused = upload_csv(&app, &show, &csv).await.is(422).text();
        assert!(refused.contains(cause), "{refused}");
    }
    let declared = upload_csv(&app, &show, "").header("content-length", "67108865");
    declared.await.is(413);
}
