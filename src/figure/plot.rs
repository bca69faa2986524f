//! What every kind of plot can do, and which code draws which kind.

use super::canvas::Canvas;
use super::geometry::Span;
use super::palette::Colour;
use super::{Plot, dots, series};

pub trait Draw {
    /// Draws down from `top`, and returns the bottom.
    fn draw(&self, canvas: &mut Canvas, top: f64) -> f64;

    /// Draws a small version within `down`.
    fn thumbnail(&self, canvas: &mut Canvas, down: Span);
}

impl Plot {
    pub(super) fn with_kind<T>(&self, then: impl FnOnce(&dyn Draw) -> T) -> T {
        match self {
            Plot::Shift(graph) => then(graph),
            Plot::Split(graph) => then(graph),
            Plot::Peaks(peaks) => then(peaks),
            Plot::Series(series) if series.periods.in_time => then(series),
            Plot::Series(series) => {
                let (dots, colours) = &series::dots::rows(series);
                then(&dots::Coloured { dots, colours })
            }
            Plot::HeatMap(map) => then(map),
            Plot::GroupMap(map) => then(map),
            Plot::Scatter(scatter) => then(scatter),
            Plot::Diamond(diamond) => then(diamond),
            Plot::Bars(chart) => then(chart),
            Plot::Dendrogram(tree) => then(tree),
            Plot::Clouds(clouds) => then(clouds),
            Plot::Curves(curves) => then(curves),
            Plot::Ratios(ratios) => then(ratios),
            Plot::Multiples(multiples) => then(multiples),
            Plot::Dots(dots) => then(&dots::Coloured { dots, colours: &Colour::LINES[..1] }),
        }
    }
}
