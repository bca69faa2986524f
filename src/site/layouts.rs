//! A figure drawn for a page, once wide and once for a phone.

use std::sync::LazyLock;

use regex::Regex;

use super::compact;
use crate::figure::{Chart, Drawing, Highlights, Medium, Renderer};

/// The width that a figure is laid out again for, so that a phone never shrinks its text.
const PHONE_PX: f64 = 328.0;

/// A figure as pages show it.
#[derive(Default)]
pub struct Layouts {
    pub wide: String,
    pub height_px: f64,
    /// Empty if `wide` fits a phone.
    pub narrow: String,
    /// Whether the marks of `narrow` leave their values to those of `wide`, which are the same in the same order.
    pub shares_tips: bool,
}

impl Layouts {
    pub fn new(renderer: &Renderer, chart: &Chart, width_px: f64, highlights: &Highlights) -> Self {
        static TIP: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("<title>([^<\n]*)[^<]*</title>").expect("the pattern is valid"));
        let draw = |width_px| renderer.draw_highlighted(chart, width_px, Medium::Page, highlights);
        let Drawing { svg, height_px, .. } = draw(width_px);
        let wide = compact::thinned(compact::svg(&svg), false);
        if width_px <= 1.1 * PHONE_PX {
            return Self { wide, height_px, ..Self::default() };
        }
        let narrow = compact::thinned(compact::svg(&draw(PHONE_PX).svg), true);
        let shares_tips =
            TIP.find_iter(&wide).map(|tip| tip.as_str()).eq(TIP.find_iter(&narrow).map(|tip| tip.as_str()));
        let narrow = if shares_tips { TIP.replace_all(&narrow, "<title>$1</title>").into_owned() } else { narrow };
        Self { wide, height_px, narrow, shares_tips }
    }
}
