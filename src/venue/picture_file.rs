//! An uploaded picture: whether it is one, and a copy of it that is fit for pages and mail.

use std::io::Cursor;

use axum::body::Bytes;
use axum::extract::Request;
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};
use tokio::sync::Semaphore;

use crate::http::read_bytes;
use crate::problem::{Code, Problem, Result};

const MAX_BYTES: usize = 5 << 20;
const MAX_MEGAPIXELS: u64 = 25;
/// A larger file is worth compressing again.
const LIGHT_BYTES: usize = 300 << 10;
/// A picture takes up to 200 MB while it is open.
static OPEN_PICTURES: Semaphore = Semaphore::const_new(1);

/// With its media type.
type File = (&'static str, Bytes);

#[derive(Clone)]
pub struct PictureFile {
    pub(super) original: File,
    pub(super) small: Option<File>,
    /// The right way up.
    pub(super) size: (u32, u32),
}

impl PictureFile {
    pub const LOGO: (u32, u32) = (480, 160);
    pub const POSTER: (u32, u32) = (1200, 1200);

    /// The bytes say what it is, whatever `Content-Type` does. The small copy fits in `frame`.
    pub async fn from_body(request: Request, frame: (u32, u32)) -> Result<PictureFile> {
        PictureFile::read(read_bytes(request, MAX_BYTES).await?, frame).await
    }

    pub async fn read(bytes: Bytes, frame: (u32, u32)) -> Result<PictureFile> {
        use ImageFormat::{Jpeg, Png, WebP};
        let Ok(format @ (Png | Jpeg | WebP)) = image::guess_format(&bytes) else {
            let advice = "A picture must be a PNG, JPEG or WebP file, sent as the whole body.";
            return Err(Code::UnsupportedMediaType.because(advice));
        };
        let is_cut_short = format == Jpeg && ends_within_a_scan(&bytes);
        let turn = OPEN_PICTURES.acquire().await;
        let opened = tokio::task::spawn_blocking(move || (open(bytes, format, frame), turn).0);
        let advice = match opened.await {
            Ok(Ok(Some(picture))) if !is_cut_short => return Ok(picture),
            Ok(Ok(None)) => {
                format!("The picture has over {MAX_MEGAPIXELS} million pixels. Scale it down.")
            }
            _ => "The picture is damaged or cut short. Save it again.".to_owned(),
        };
        Err(Problem::invalid("", advice))
    }
}

/// The decoder would fill the rest of such a JPEG with grey. Its last marker is the start of a scan.
fn ends_within_a_scan(jpeg: &[u8]) -> bool {
    let is_marker = |pair: &&[u8]| matches!(pair, [0xff, 0xc0..=0xcf | 0xd8..=0xfe]);
    jpeg.windows(2).rfind(is_marker) == Some(&[0xff, 0xda])
}

/// `None` if it has too many pixels.
fn open(bytes: Bytes, format: ImageFormat, frame: (u32, u32)) -> ImageResult<Option<PictureFile>> {
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes.clone()), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Ok(None);
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let size = (image.width(), image.height());
    let fits = size.0 <= frame.0 && size.1 <= frame.1;
    // Some mail programs show no WebP, and turn no photograph.
    let is_plain = format != ImageFormat::WebP && orientation == Orientation::NoTransforms;
    let small = match fits {
        true if is_plain && bytes.len() <= LIGHT_BYTES => None,
        true => Some(encode(&image)?),
        false => Some(encode(&image.thumbnail(frame.0, frame.1))?),
    };
    Ok(Some(PictureFile { original: (format.to_mime_type(), bytes), small, size }))
}

/// PNG only for what shows its background.
fn encode(image: &DynamicImage) -> ImageResult<File> {
    let (pixels, mut file) = (image.to_rgba8(), Cursor::new(Vec::new()));
    let format = if pixels.pixels().all(|pixel| pixel[3] == u8::MAX) {
        image.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut file, 88))?;
        ImageFormat::Jpeg
    } else {
        pixels.write_to(&mut file, ImageFormat::Png)?;
        ImageFormat::Png
    };
    Ok((format.to_mime_type(), file.into_inner().into()))
}
