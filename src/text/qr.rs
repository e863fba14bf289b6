//! QR codes as PNG, which every mail program shows.

use qrcode::{Color, QrCode};

use crate::problem::{Problem, Result};

const PIXELS_PER_MODULE: usize = 8;
const QUIET_MODULES: usize = 4;

/// Opaque black on white with its own margin, so that it still scans on a dark page.
pub fn png(text: &str) -> Result<Vec<u8>> {
    let code = QrCode::new(text).map_err(Problem::internal)?;
    let side = (code.width() + 2 * QUIET_MODULES) * PIXELS_PER_MODULE;
    let module = |pixel: usize| {
        (pixel / PIXELS_PER_MODULE).checked_sub(QUIET_MODULES).filter(|&at| at < code.width())
    };
    let shade = |index: usize| match module(index % side).zip(module(index / side)) {
        Some(at) if code[at] == Color::Dark => 0,
        _ => u8::MAX,
    };
    let pixels: Vec<u8> = (0..side * side).map(shade).collect();

    let mut file = Vec::new();
    png::Encoder::new(&mut file, side as u32, side as u32)
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .map_err(Problem::internal)?;
    Ok(file)
}
