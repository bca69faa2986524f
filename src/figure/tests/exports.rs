//! Figures as PDF, and as previews for shared links.

use super::*;
use crate::figure::renderer::PREVIEW_ZOOM;

#[test]
fn a_pdf_is_a_vector_page_of_the_figures_size_with_text_and_the_same_bytes_each_time() {
    let chart = shift_of(&[("war", -0.2), ("自由", 0.1)]);
    let [pdf, again] =
        [renderer(), renderer()].map(|renderer| renderer.pdf(&renderer.draw(&chart, 320.0, Medium::File)).unwrap());
    assert_eq!(pdf, again);
    let text = String::from_utf8_lossy(&pdf);
    assert!(text.starts_with("%PDF-") && text.contains("/MediaBox[0 0 240 "));
    assert!(text.contains("/ToUnicode") && text.contains("NotoSans-Bold") && !text.contains("/Subtype/Image"));
}

#[test]
fn a_preview_is_1200_by_630_with_the_title_over_the_bars() {
    let (renderer, chart) = (renderer(), shift_of(&[("peace", 1.0)]));
    let image = Pixmap::decode_png(&renderer.preview(&chart).unwrap()).unwrap();
    assert_eq!((image.width(), image.height()), (1200, 630));
    let placed = renderer.lay_out_preview(&chart).placed;
    let bar = placed.iter().find(|(text, _)| text.is_none()).unwrap().1;
    assert!(box_of(&placed, "Title").down.end < bar.down.start);
    let [x, y] = [bar.across, bar.down].map(|span| (span.middle() * PREVIEW_ZOOM) as u32);
    let pixel = image.pixel(x, y).unwrap();
    assert_eq!([pixel.red(), pixel.green(), pixel.blue()], [0x2f, 0x6f, 0xb3]);
}
