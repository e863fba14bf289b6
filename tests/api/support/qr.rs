/// Reads the code as it would lie on a black page.
pub fn qr_text(file: &[u8]) -> String {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(frame.color_type, png::ColorType::Grayscale);
    let (side, border) = (frame.width as usize, 16);
    let inside = |at: usize| at.checked_sub(border).filter(|&at| at < side);
    let shade = |x, y| inside(x).zip(inside(y)).map_or(0, |(x, y)| pixels[y * side + x]);
    let page = side + 2 * border;
    let mut image = rqrr::PreparedImage::prepare_from_greyscale(page, page, shade);
    image.detect_grids()[0].decode().unwrap().1
}
