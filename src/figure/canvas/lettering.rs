//! Writes measured text: whole lines for a browser, and run by run for a file.

use super::{Canvas, Paint};
use crate::figure::Medium;
use crate::figure::fonts::{FAMILY, Font, Weight, is_invisible};
use crate::figure::geometry::{Rect, Span};
use crate::figure::palette::Colour;
use crate::figure::shaping::{Run, Shaped};
use crate::figure::text::{Anchor, Label, Style};
use crate::figure::writer::Px;

const MOST_PARAGRAPH_LINES: usize = 20;
const HIGHLIGHT: Paint = Paint::fill(Colour::EVENT).faded();

impl Canvas<'_> {
    /// Places `label` with its top at `top`, and returns its box.
    pub fn label(&mut self, label: &Label, x: f64, top: f64, anchor: Anchor) -> Rect {
        let (style, height) = (label.style, label.style.line_height());
        for (index, line) in label.lines.iter().enumerate() {
            let down = Span::sized(top + index as f64 * height, height);
            let across = anchor.span(x, line.width_em * style.size_px);
            if let Some(term) = &label.highlighted {
                self.marked.insert(term.clone());
                self.rect(Rect::new(across.padded(1.0), down.padded(-0.5)), HIGHLIGHT);
            }
            self.line(line, style, x, baseline(down.middle(), style), anchor);
            #[cfg(test)]
            self.placed.push((Some(line.text.clone()), Rect::new(across, down)));
        }
        if let Some(note) = &label.note {
            self.label(note, x, top + label.height() - note.height(), anchor);
        }
        Rect::new(anchor.span(x, label.width()), Span::sized(top, label.height()))
    }

    /// Places `label` with its middle at the height `y`.
    pub fn label_level(&mut self, label: &Label, x: f64, y: f64, anchor: Anchor) -> Rect {
        self.label(label, x, y - label.height() / 2.0, anchor)
    }

    /// Places `label` to read upwards from `bottom`, centred on `x`.
    pub fn label_upright(&mut self, label: &Label, x: f64, bottom: f64) {
        let (style, height) = (label.style, label.style.line_height());
        for (index, line) in label.lines.iter().enumerate() {
            let across = Span::sized(x - label.height() / 2.0 + index as f64 * height, height);
            let transform = format!("translate({} {})rotate(-90)", Px(across.middle()), Px(bottom));
            self.body.start("g").attribute("transform", &transform).children();
            self.line(line, style, 0.0, baseline(0.0, style), Anchor::Start);
            self.body.end("g");
            #[cfg(test)]
            self.placed.push((
                Some(line.text.clone()),
                Rect::new(across, Span::sized(bottom, -line.width_em * style.size_px)),
            ));
        }
    }

    /// Wraps `text` into `across` from `top`, and returns its bottom.
    pub fn paragraph(&mut self, text: &str, across: Span, top: f64, style: Style) -> f64 {
        let label = self.set(style).wrap(text, across.length(), MOST_PARAGRAPH_LINES);
        self.label(&label, across.start, top, Anchor::Start).down.end
    }

    fn line(&mut self, line: &Shaped, style: Style, x: f64, y: f64, anchor: Anchor) {
        if self.medium == Medium::File {
            return self.runs(&line.runs, style, x, y, anchor);
        }
        // A browser orders and shapes a whole line itself, in whichever fonts its reader has.
        self.body.start("text");
        self.text_attributes(style, x, y, anchor, &line.runs);
        match line.right_to_left {
            true => self.body.right_to_left_text(&line.text).end("text"),
            false => self.body.text([&line.text]).end("text"),
        };
    }

    fn runs(&mut self, runs: &[Run], style: Style, x: f64, y: f64, anchor: Anchor) {
        let mut left = anchor.span(x, runs.iter().map(|run| run.width_em).sum::<f64>() * style.size_px).start;
        for run in runs {
            let (start, text) = (left, run.text.trim_matches(' '));
            left += run.width_em * style.size_px;
            if text.chars().all(is_invisible) {
                continue;
            }
            // Plain text keeps its anchor, and so its alignment in a substitute font.
            let (x, anchor) = if runs.len() == 1 && run.font == Font::Embedded {
                (x, anchor)
            } else {
                // SVG drops spaces at the ends of a text.
                let spaces = run.text.len() - run.text.trim_start_matches(' ').len();
                (start + self.set(style).width(&run.text[..spaces]), Anchor::Start)
            };
            self.body.start_nudged_text(run.nudges_em.iter().map(|nudge| nudge * style.size_px));
            self.text_attributes(style, x, y, anchor, std::slice::from_ref(run));
            self.body.text([text]).end("text").new_line();
        }
    }

    fn text_attributes(&mut self, style: Style, x: f64, y: f64, anchor: Anchor, runs: &[Run]) {
        self.body.number("x", x).number("y", y);
        match anchor {
            Anchor::Start => &mut self.body,
            Anchor::Middle => self.body.attribute("text-anchor", "middle"),
            Anchor::End => self.body.attribute("text-anchor", "end"),
        };
        if style.size_px != Style::BODY.size_px {
            self.body.number("font-size", style.size_px);
        }
        if style.weight == Weight::Bold {
            self.body.attribute("font-weight", "700");
        }
        if let Some(families) = font_families(runs, self.medium) {
            self.body.attribute("font-family", &families);
        }
        if style.colour != Colour::INK {
            self.paint(Paint::fill(style.colour));
        }
    }
}

/// The baseline that centres text of mixed case on `middle`.
fn baseline(middle: f64, style: Style) -> f64 {
    middle + 0.33 * style.size_px
}

/// The `font-family` that names the system's fonts of `runs`, if there are any.
fn font_families(runs: &[Run], medium: Medium) -> Option<String> {
    let mut families: Vec<String> = Vec::new();
    for run in runs {
        if let Font::System(family) = &run.font {
            let quoted = format!("'{}'", family.replace(['\'', '\\'], ""));
            if !families.contains(&quoted) {
                families.push(quoted);
            }
        }
    }
    let first = if medium == Medium::Page { format!("{FAMILY},") } else { String::new() };
    (!families.is_empty()).then(|| format!("{first}{},sans-serif", families.join(",")))
}
