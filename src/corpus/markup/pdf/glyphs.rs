//! Collects the glyphs that a page draws, visibly or not, since the text that OCR adds to a scan is invisible.

use std::ops::Range;

use hayro_interpret::font::{Glyph as PdfGlyph, GlyphRun, PositionedGlyph};
use hayro_interpret::hayro_cmap::WritingMode;
use hayro_interpret::hayro_syntax::object::{Dict, Name, String as PdfString};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro_interpret::util::x_y_advances;
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};

use super::checks::Budget;
use super::corrections::{correct, set_letter_spacing, unstretched_unit};
use super::letters::{self, Source};

/// The units of a glyph's own space in one em.
const EM: f64 = 1000.0;
/// How far above its baseline a Chinese or Japanese character's square starts.
pub(super) const ASCENT_EM: f32 = 0.88;

/// Its place is in points, on the page turned so that the text runs to the right and its lines go down.
#[derive(Clone)]
pub(super) struct Glyph {
    /// Where [`Drawn::text`] has its letters.
    pub text: Range<usize>,
    pub source: Source,
    /// How far the text is turned on the page, clockwise.
    pub degrees: i32,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// The font's em.
    pub size: f32,
    /// The gap that lies between the letters of a word here.
    pub letter_spacing: f32,
    /// Whether its font is of Type 3, whose em may be any size.
    pub is_drawing: bool,
}

#[derive(Default)]
pub(super) struct Drawn {
    pub bounds: Rect,
    /// In the order in which they are drawn.
    pub glyphs: Vec<Glyph>,
    pub text: String,
    /// Whether one image covers most of the page.
    pub is_picture: bool,
}

pub(super) fn drawn_on<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, budget: &Budget) -> Drawn {
    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    // Annotations are readers' comments.
    let settings = InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let mut context = Context::new(page.initial_transform(true).to_kurbo(), bounds, cache, page.xref(), settings);
    let mut collector = Collector { drawn: Drawn { bounds, ..Drawn::default() }, marks: Vec::new(), steps: 0, budget };
    interpret_page(page, &mut context, &mut collector);
    budget.spend(collector.steps);
    correct(&mut collector.drawn);
    collector.drawn
}

/// Turns the page so that text at `degrees` is level.
pub(super) fn levelling(degrees: i32) -> Affine {
    if degrees == 0 { Affine::IDENTITY } else { Affine::rotate(-f64::from(degrees).to_radians()) }
}

/// An open stretch of marked content.
struct Mark {
    first_glyph: usize,
    /// What the file says that its glyphs stand for.
    actual_text: Option<String>,
    /// Whether the file says that it is a header, a footer or a watermark.
    is_pagination: bool,
}

struct Collector<'b> {
    drawn: Drawn,
    marks: Vec<Mark>,
    steps: u64,
    budget: &'b Budget,
}

impl Collector<'_> {
    fn step(&mut self, steps: usize) {
        self.steps += steps as u64;
        if self.steps > Budget::MOST_STEPS_A_PAGE {
            self.budget.stop();
        }
    }

    fn add(&mut self, glyph: &PositionedGlyph, to_page: Affine, mode: WritingMode) {
        let (across, up) = x_y_advances(&to_page);
        let (start, direction, advance, size) = match mode {
            WritingMode::Horizontal => (Point::ZERO, across, advance(glyph), up.length()),
            // From the middle of its top edge, downwards.
            WritingMode::Vertical => (Point::new(EM / 2.0, f64::from(ASCENT_EM) * EM), -up, EM, across.length()),
        };
        let (start, size) = (to_page * start, size * EM);
        let end = start + direction * advance;
        if !self.drawn.bounds.inflate(size, size).contains(start) || !size.is_normal() || !end.is_finite() {
            return;
        }
        let degrees = rounded_degrees(direction);
        let (start, end) = (levelling(degrees) * start, levelling(degrees) * end);
        let text_start = self.drawn.text.len();
        let source = letters::push_letters(glyph, &mut self.drawn.text);
        self.step(self.drawn.text.len() - text_start);
        self.drawn.glyphs.push(Glyph {
            text: text_start..self.drawn.text.len(),
            source,
            degrees,
            left: start.x.min(end.x) as f32,
            right: start.x.max(end.x) as f32,
            baseline: start.y as f32,
            size: size as f32,
            letter_spacing: 0.0,
            is_drawing: matches!(**glyph, PdfGlyph::Type3(_)),
        });
    }

    /// Makes the glyphs from `first` on into one that has `text`, if they are on one line.
    fn replace(&mut self, first: usize, text: &str) {
        let Drawn { glyphs, text: all_text, .. } = &mut self.drawn;
        let Some(mut merged) = glyphs.get(first).cloned() else { return };
        for glyph in &glyphs[first..] {
            if (glyph.baseline - merged.baseline).abs() > merged.size {
                return;
            }
            (merged.left, merged.right) = (merged.left.min(glyph.left), merged.right.max(glyph.right));
        }
        let start = all_text.len();
        merged.source = letters::push_text(text, all_text);
        merged.text = start..all_text.len();
        glyphs.truncate(first);
        glyphs.push(merged);
    }
}

impl<'a> Device<'a> for Collector<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        self.step(run.glyphs().len());
        let first = self.drawn.glyphs.len();
        let unit = unstretched_unit(run.glyphs());
        for glyph in run.glyphs() {
            let stretch = unit.map_or(1.0, |unit| x_y_advances(&glyph.transform()).0.length() / unit);
            let to_page = props.transform * glyph.transform().pre_scale_non_uniform(stretch.recip(), 1.0);
            self.add(glyph, to_page, run.writing_mode());
        }
        set_letter_spacing(&mut self.drawn.glyphs[first..], &self.drawn.text);
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict>) {
        self.step(1);
        let kind = properties.and_then(|properties| properties.get::<Name>("Type"));
        let actual_text = properties.and_then(|properties| properties.get::<PdfString>("ActualText"));
        self.marks.push(Mark {
            first_glyph: self.drawn.glyphs.len(),
            actual_text: actual_text.and_then(|text| letters::text_string(text.as_bytes())),
            is_pagination: tag == b"Artifact" && kind.as_deref() == Some(b"Pagination"),
        });
    }

    fn end_marked_content(&mut self) {
        match self.marks.pop() {
            Some(Mark { first_glyph, is_pagination: true, .. }) => self.drawn.glyphs.truncate(first_glyph),
            Some(Mark { first_glyph, actual_text: Some(text), .. }) => {
                self.step(text.len() + self.drawn.glyphs.len().saturating_sub(first_glyph));
                self.replace(first_glyph, &text);
            }
            _ => {}
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = f64::from(image.width()) * f64::from(image.height());
        self.drawn.is_picture |= pixels * props.transform.determinant().abs() > self.drawn.bounds.area() / 2.0;
    }

    /// Each form is drawn within a clip.
    fn push_clip_path(&mut self, _: &ClipPath) {
        const STEPS_A_CLIP: usize = 8;
        self.step(STEPS_A_CLIP);
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {
        self.step(1);
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

/// From 0 to 359. The lines of a scan are a little askew, and count as level.
fn rounded_degrees(direction: Vec2) -> i32 {
    const MOST_SKEW: f64 = 10.0;
    let degrees = direction.atan2().to_degrees();
    let right_angle = (degrees / 90.0).round() * 90.0;
    let rounded = if (degrees - right_angle).abs() <= MOST_SKEW { right_angle } else { degrees.round() };
    (rounded as i32).rem_euclid(360)
}

pub(super) fn advance(glyph: &PdfGlyph) -> f64 {
    let advance = match glyph {
        PdfGlyph::Outline(outline) => outline.advance_width(),
        PdfGlyph::Type3(drawing) => drawing.advance_width(),
    };
    advance.map_or(EM / 2.0, f64::from)
}
