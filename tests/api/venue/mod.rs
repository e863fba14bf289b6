//! The venue's profile, its productions and pictures, and what its pages say of themselves.

mod pages;
mod pictures;
mod productions;
mod profile;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage};

pub const MARKUP: &str = "</script><b>\"&'";

pub fn picture(format: ImageFormat, width: u32, height: u32) -> Vec<u8> {
    let image = RgbImage::from_fn(width, height, |x, y| [x as u8, y as u8, (x * y) as u8].into());
    let mut file = Cursor::new(Vec::new());
    DynamicImage::from(image).write_to(&mut file, format).unwrap();
    file.into_inner()
}
