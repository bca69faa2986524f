//! Turns an SVG file into a PNG, a strip at a time, so that memory does not grow with its height.

use std::error::Error;
use std::io::Write;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;

use super::Drawing;
use super::fonts::Fonts;

/// For the 300 dots an inch that journals ask for.
pub const PRINT_ZOOM: f64 = 300.0 / CSS_DPI;
const CSS_DPI: f64 = 96.0;
const INCHES_PER_METRE: f64 = 1.0 / 0.0254;
/// Each strip visits every shape, so thinner ones cost time, as thicker ones cost memory.
const STRIP_ROWS: u32 = 315;

/// The drawing's shapes and glyphs, in the fonts and at the places that were measured.
pub fn parse(drawing: &Drawing, fonts: &Fonts) -> Result<Tree, Box<dyn Error>> {
    Ok(Tree::from_str(&drawing.svg.text_for_usvg(), &fonts.usvg_options())?)
}

/// With `zoom` pixels for each CSS pixel.
pub fn png(drawing: &Drawing, fonts: &Fonts, zoom: f64) -> Result<Vec<u8>, Box<dyn Error>> {
    let tree = parse(drawing, fonts)?;
    let [width, height] = [drawing.width_px, drawing.height_px].map(|px| (px * zoom).round() as u32);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    let per_metre = (zoom * CSS_DPI * INCHES_PER_METRE).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    encoder.set_color(png::ColorType::Rgb);
    // The encoder's own fast mode takes as long, for files nearly four times the size.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;

    let mut strip = Pixmap::new(width, STRIP_ROWS).ok_or("its width is out of range")?;
    let mut rgb = vec![[0; 3]; width as usize];
    for top in (0..height).step_by(STRIP_ROWS as usize) {
        strip.fill(Color::WHITE);
        let transform = Transform::from_scale(zoom as f32, zoom as f32).post_translate(0.0, -(top as f32));
        resvg::render(&tree, transform, &mut strip.as_mut());
        let mut above = None;
        for row in strip.data().as_chunks::<4>().0.chunks(width as usize).take((height - top) as usize) {
            drop_alpha(row, above.replace(row), &mut rgb);
            rows.write_all(rgb.as_flattened())?;
        }
    }
    rows.finish()?;
    writer.finish()?;
    Ok(file)
}

/// `rgb` still holds the row `above`, from which few pixels differ.
fn drop_alpha(row: &[[u8; 4]], above: Option<&[[u8; 4]]>, rgb: &mut [[u8; 3]]) {
    const RUN: usize = 16;
    let (runs, above) = (row.as_chunks::<RUN>().0, above.unwrap_or_default().as_chunks::<RUN>().0);
    let is_same = |index: usize| {
        let bits = |run: &[[u8; 4]; RUN]| run.map(u32::from_ne_bytes);
        runs.get(index).zip(above.get(index)).is_some_and(|(own, above)| {
            bits(own).iter().zip(bits(above)).fold(0, |differ, (own, above)| differ | (own ^ above)) == 0
        })
    };
    for (index, (to, from)) in rgb.chunks_mut(RUN).zip(row.chunks(RUN)).enumerate() {
        if !is_same(index) {
            to.iter_mut().zip(from).for_each(|(to, &[red, green, blue, _])| *to = [red, green, blue]);
        }
    }
}
