//! What `results.json` holds of a word shift.

use serde_json::{Value, json};

use super::view::PairView;
use crate::json::merged;
use crate::measures::series;
use crate::measures::shift::compute::{Adjusted, NamedSpread, PARTS, PairBar, PairShift};
use crate::measures::shift::kind::ScoreSource;
use crate::section::Context;

/// The sums of a pair's shift, and the evidence for them.
pub fn totals(view: &PairView) -> Value {
    let PairShift { sums, resampled, adjusted, .. } = view.shift;
    let (interval, reassignment) = (view.shift.interval(), view.test().and_then(|test| test.reassignment));
    let has_scores = view.words.scores != ScoreSource::Absent;
    let optional = json!({
        "averages": has_scores.then_some(sums.averages),
        "reference": has_scores.then_some(sums.reference),
        "share_that_differs": (sums.headline != sums.total).then_some(sums.headline),
        "interval": interval,
        "interval_basis": interval.and(*resampled).map(|resampled| resampled.basis),
        "units": resampled.map(|resampled| resampled.units),
        "null_mean": reassignment.map(|own| own.null_mean),
        "studentized": reassignment.and_then(|own| own.studentized.then_some(true)),
        "reassigned": reassignment.map(|_| "units"),
    });
    merged(merged(json!({"total": sums.total}), optional), adjusted.as_ref().map(adjustment).unwrap_or_default())
}

fn adjustment(Adjusted { total, headline, strata, unmatched, split, .. }: &Adjusted) -> Value {
    json!({
        "unadjusted": total,
        "unadjusted_share_that_differs": (headline != total).then_some(headline),
        "parts": split.as_ref().map(|split| PARTS.into_iter().zip(split.sums).collect::<Value>()),
        "shared_strata": strata,
        "unmatched_text": unmatched,
    })
}

pub fn pair(view: &PairView) -> Value {
    let (shift, q_value) = (view.shift, view.q_values());
    let bar = |(index, bar): (usize, &PairBar)| {
        let own = json!({"contribution": bar.row().contribution, "interval": bar.interval, "q": q_value(&bar.term)});
        merged(merged(json!({"term": bar.term.name, "shown_as": bar.term.shown_as()}), own), json!(view.audit(index)))
    };
    let top: Vec<Value> = shift.bars.iter().enumerate().map(bar).collect();
    merged(totals(view), json!({"terms": shift.sums.terms, "top": top, "phrases": shift.phrases}))
}

pub fn spread(context: &Context, spread: &NamedSpread) -> Value {
    let mut top = Vec::new();
    for bar in &spread.bars {
        let peak =
            if context.is_in_time() { json!(bar.row.peak + 1) } else { json!(context.parts.names[bar.row.peak]) };
        top.push(
            json!({"term": bar.name, "shown_as": bar.shown_as(), "contribution": bar.row.contribution, "peak": peak}),
        );
    }
    let steps = spread.steps.as_ref().map(|steps| series::json::lines(context, steps));
    let standing = spread.series().map(|own| series::json::standing(context, own)).unwrap_or_default();
    merged(json!({"total": spread.total, "top": top, "phrases": spread.phrases, "series": steps}), standing)
}

/// Every key that a word shift may have.
pub const RESULT_KEYS: &[&str] = &[
    "total",
    "averages",
    "reference",
    "share_that_differs",
    "interval",
    "interval_basis",
    "units",
    "unadjusted",
    "unadjusted_share_that_differs",
    "parts",
    "shared_strata",
    "unmatched_text",
    "null_mean",
    "studentized",
    "reassigned",
    "terms",
    "top",
    "series",
    "leader",
    "trend",
    "events",
    "phrases",
    "sensitivity",
    "lexicon",
];
