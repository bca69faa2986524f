//! What `results.json` holds of a word shift.

use serde_json::{Value, json};

use crate::json::merged;
use crate::measures::series;
use crate::measures::shift::compute::{NamedSpread, PairBar, PairShift};
use crate::section::Context;

/// The sums of a pair's shift, and the evidence for them.
pub fn totals(context: &Context, shift: &PairShift) -> Value {
    let (sums, resampled, test) = (&shift.sums, shift.resampled, context.evidence.test);
    let always = json!({"total": sums.total, "averages": sums.averages, "reference": sums.reference});
    let optional = json!({
        "share_that_differs": (sums.headline != sums.total).then_some(sums.headline),
        "interval": shift.interval(),
        "interval_basis": shift.interval().and(resampled).map(|resampled| resampled.basis),
        "units": resampled.map(|resampled| resampled.units),
        "p_value": test.map(|test| test.significance.p_value),
        "q_value": test.and_then(|test| test.q_value),
        "null_mean": test.map(|test| test.significance.null_mean),
        "studentized": test.and_then(|test| test.significance.studentized.then_some(true)),
        "reassigned": test.map(|test| test.reassigned),
    });
    merged(always, optional)
}

pub fn pair(context: &Context, shift: &PairShift) -> Value {
    let bar = |(index, bar): (usize, &PairBar)| {
        let own = json!({"term": bar.term.name, "contribution": bar.row().contribution, "interval": bar.interval});
        merged(merged(json!({}), own), json!(context.evidence.audit(index)))
    };
    let top: Vec<Value> = shift.bars.iter().enumerate().map(bar).collect();
    merged(totals(context, shift), json!({"terms": shift.sums.terms, "top": top, "phrases": shift.phrases}))
}

pub fn spread(context: &Context, spread: &NamedSpread) -> Value {
    let mut top = Vec::new();
    for bar in &spread.bars {
        let peak =
            if context.is_in_time() { json!(bar.row.peak + 1) } else { json!(context.parts.names[bar.row.peak]) };
        top.push(json!({"term": bar.name, "contribution": bar.row.contribution, "peak": peak}));
    }
    let steps = spread.steps.as_ref().map(|steps| series::json(context, steps));
    json!({"total": spread.total, "top": top, "phrases": spread.phrases, "series": steps})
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
    "p_value",
    "q_value",
    "null_mean",
    "studentized",
    "reassigned",
    "terms",
    "top",
    "series",
    "phrases",
    "sensitivity",
    "lexicon",
];
