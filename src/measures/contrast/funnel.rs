//! The funnel plot: each term's score against its uses.

use super::compute::{ContrastRow, TermScores};
use super::present::ContrastView;
use crate::figure::{Axis, AxisKind, Guide, NamedPoint, Plot, Scatter};
use crate::section::{Figure, FigureText};

/// The lines above and below zero that mark a score's usual threshold.
pub struct Threshold {
    pub level: f64,
    pub meaning: &'static str,
}

/// The place in a funnel of a term with these `counts` and this `score`.
pub fn position(counts: [f64; 2], score: f64) -> [f64; 2] {
    [counts[0] + counts[1], score]
}

pub fn figure<S: TermScores>(view: &ContrastView<S>, axis: &str, threshold: Threshold) -> Figure {
    let (context, noun) = (view.context, view.context.noun());
    let (first, second) = (&context.labels[0], &context.labels[1]);
    let point =
        |row: &ContrastRow<S>| NamedPoint { term: context.term(row.term), at: row.position(), tip: view.tip(row) };
    let plot = Plot::Scatter(Scatter {
        x: Axis::new("Uses on both sides together", AxisKind::Log),
        y: Axis::new(axis, AxisKind::Linear),
        cloud: view.contrast.cloud.iter().map(|&(position, _)| position).collect(),
        cloud_meaning: format!("a {noun}"),
        named: view.leaders_in_turn().map(point).collect(),
        directions: Some([first, second].map(|label| format!("Favoured by {label}"))),
        guide: Some((Guide::Levels(vec![-threshold.level, threshold.level]), threshold.meaning.into())),
    });
    let text = FigureText {
        title: context.figure_title(&view.words.title),
        subtitle: vec![format!("{}, from {}", view.words.variant, view.sizes())],
        caption: format!(
            "Each point is a {noun}: the further right, the more it is used, and the further from zero, the surer it \
             is that one side favours it. Those above zero mark {second}, and those below are what it avoids, compared \
             with {first}."
        ),
        ..FigureText::default()
    };
    context.figure(text, plot)
}
