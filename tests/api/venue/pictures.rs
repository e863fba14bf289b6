use image::ImageFormat::{Jpeg, Png, WebP};

use super::picture;
use crate::support::*;

fn upload(app: &TestApp, path: &str, file: Vec<u8>) -> Call {
    app.put(path).bytes("application/x-www-form-urlencoded", file).admin()
}

#[tokio::test]
async fn each_format_comes_back_whole_from_any_replica_with_a_copy_for_pages() {
    let app = TestApp::start().await;
    let replica = app.replica().await;
    let mut last: Option<String> = None;
    for (format, width, small_format, small_width) in
        [(Png, 64, Png, 64), (Jpeg, 960, Jpeg, 480), (WebP, 64, Jpeg, 64)]
    {
        let file = picture(format, width, 32);
        let saved = upload(&app, "/v1/shop/profile/logo", file.clone()).if_match("*").await.is(200);
        let [url, small_url] = ["url", "small_url"].map(|it| saved["logo"][it].as_str().unwrap());
        let (original, small) = (replica.get(url).await, replica.get(small_url).await);
        assert_eq!(original.header("content-type"), Some(format.to_mime_type()));
        assert!(original.bytes == file && saved["logo"]["width"] == width);
        assert_eq!(small.header("content-type"), Some(small_format.to_mime_type()));
        let small = image::load_from_memory_with_format(&small.bytes, small_format).unwrap();
        assert_eq!(small.width(), small_width);
        if let Some(replaced) = last.replace(url.to_owned()) {
            replica.get(replaced).await.is(404);
        }
    }
    assert!(
        app.delete("/v1/shop/profile/logo").admin().if_match("*").await.is(200)["logo"].is_null()
    );
    app.get(last.unwrap()).await.is(404);
}

#[tokio::test]
async fn anything_else_is_refused_and_the_poster_stays() {
    let app = TestApp::start().await;
    let production =
        format!("/v1/productions/{}", app.production(json!({ "title": "Ajax" })).await);
    let poster = format!("{production}/poster");
    let first = upload(&app, &poster, picture(Png, 8, 8)).await.is(200);
    upload(&app, &poster, picture(Png, 9, 9)).await.is(428);
    upload(&app, &poster, picture(Png, 9, 9)).if_match("\"1\"").await.is(412);

    // A JPEG's frame header has its height and width.
    let mut vast = picture(Jpeg, 8, 8);
    let frame = vast.windows(2).position(|bytes| bytes == [0xff, 0xc0]).unwrap();
    vast[frame + 5..frame + 9].copy_from_slice(&[0x20, 0, 0x20, 0]);
    let halved = |format| {
        let file = picture(format, 200, 200);
        file[..file.len() / 2].to_vec()
    };
    for (file, status, cause) in [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec(), 415, "PNG, JPEG or WebP"),
        (b"GIF89a\x01\0\x01\0".to_vec(), 415, "PNG, JPEG or WebP"),
        (Vec::new(), 415, "PNG, JPEG or WebP"),
        (b"\x89PNG\r\n\x1a\n<script>".to_vec(), 422, "damaged"),
        (halved(Png), 422, "damaged"),
        (halved(Jpeg), 422, "damaged"),
        (halved(WebP), 422, "damaged"),
        (vast, 422, "25 million pixels"),
        (vec![0; (5 << 20) + 1], 413, "5 MB"),
    ] {
        let refusal = upload(&app, &poster, file).if_match("*").await.is(status).text();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(app.get(production).await.json, first.json);
}
