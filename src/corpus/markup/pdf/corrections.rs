//! Corrects the places and sizes of glyphs where the way in which a file draws them would mislead.

use hayro_interpret::font::{Glyph as PdfGlyph, PositionedGlyph};
use hayro_interpret::util::x_y_advances;

use super::glyphs::{ASCENT_EM, Drawn, Glyph, advance};
use super::median;
use super::words::SPACE_EM;
use crate::text::is_unspaced;

/// Those that need the whole page.
pub(super) fn correct(Drawn { glyphs, text, .. }: &mut Drawn) {
    correct_drawing_sizes(glyphs);
    turn_stacked_characters(glyphs, text);
    // Some files draw each glyph as a run of its own.
    for line in glyphs.chunk_by_mut(|a, b| a.baseline == b.baseline && a.size == b.size) {
        set_letter_spacing(line, text);
    }
}

/// TeX's bitmap fonts have a pixel for an em. A letter is about half an em wide, which gives the true size.
fn correct_drawing_sizes(glyphs: &mut [Glyph]) {
    let drawings = glyphs.iter().filter(|glyph| glyph.is_drawing);
    let Some(width_em) = median(drawings.map(|glyph| (glyph.right - glyph.left) / glyph.size)) else { return };
    if width_em > 0.0 && !(0.2..=1.5).contains(&width_em) {
        glyphs.iter_mut().filter(|glyph| glyph.is_drawing).for_each(|glyph| glyph.size *= 2.0 * width_em);
    }
}

/// Vertical Chinese and Japanese are often drawn in a horizontal font, one character under another.
fn turn_stacked_characters(glyphs: &mut [Glyph], text: &str) {
    let is_over = |upper: &Glyph, lower: &Glyph| {
        let (across_em, down_em) =
            ((lower.left - upper.left) / upper.size, (lower.baseline - upper.baseline) / upper.size);
        upper.degrees == 0 && lower.degrees == 0 && across_em.abs() < 0.2 && (0.7..1.3).contains(&down_em)
    };
    for stack in glyphs.chunk_by_mut(is_over).filter(|stack| stack.len() > 1) {
        if stack.iter().any(|glyph| text[glyph.text.clone()].starts_with(is_unspaced)) {
            for glyph in stack {
                let (top, middle) = (glyph.baseline - ASCENT_EM * glyph.size, glyph.left.midpoint(glyph.right));
                (glyph.degrees, glyph.left, glyph.right, glyph.baseline) = (90, top, top + glyph.size, -middle);
            }
        }
    }
}

/// In a run of spaced-out letters, most gaps between letters are as wide as a narrow space.
pub(super) fn set_letter_spacing(run: &mut [Glyph], text: &str) {
    const WIDEST_SPACING_EM: f32 = 0.6;
    let is_letter = |glyph: &Glyph| text[glyph.text.clone()].starts_with(char::is_alphabetic);
    let gaps = run.windows(2).filter(|pair| pair.iter().all(is_letter)).map(|pair| pair[1].left - pair[0].right);
    if let Some(gap) = typical(gaps).filter(|&gap| (SPACE_EM / 2.0..WIDEST_SPACING_EM).contains(&(gap / run[0].size))) {
        run.iter_mut().for_each(|glyph| glyph.letter_spacing = gap);
    }
}

/// The median of the gaps in a run, if there are enough for most of them to lie within words.
fn typical(gaps: impl Iterator<Item = f32> + Clone) -> Option<f32> {
    const FEWEST_GAPS: usize = 3;
    gaps.clone().nth(FEWEST_GAPS - 1).and_then(|_| median(gaps))
}

/// For a font that the file does not carry, the library stretches each glyph of another to the right width. That
/// stretch has to come off again, or it would apply twice. This gives the true width of a unit, in text space.
pub(super) fn unstretched_unit(run: &[PositionedGlyph]) -> Option<f64> {
    let first = run.first()?;
    let PdfGlyph::Outline(outline) = &**first else { return None };
    let unit = |glyph: &PositionedGlyph| x_y_advances(&glyph.transform()).0.length();
    let is_stretched = match run {
        [_] => outline.font_data().is_none(),
        _ => run.iter().any(|glyph| (unit(glyph) / unit(first) - 1.0).abs() > 1e-3),
    };
    if !is_stretched {
        return None;
    }
    let step = |pair: &[PositionedGlyph]| {
        let distance = (pair[1].transform().translation() - pair[0].transform().translation()).length();
        (distance / advance(&pair[0])) as f32
    };
    let steps = run.windows(2).map(step).filter(|step| step.is_finite());
    Some(typical(steps).map_or(x_y_advances(&first.transform()).1.length(), f64::from))
}
