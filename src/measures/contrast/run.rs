//! Runs a contrast on a comparison's pair, or on the pairs of an analysis's pages.

use std::sync::Arc;

use super::compute::{AllScores, Contrast};
use super::present::{ContrastKind, PairOutcome};
use crate::counts::Counts;
use crate::diagnostic::Diagnostics;
use crate::math::Entry;
use crate::measures::measure::Job;
use crate::measures::outcome::{Outcome, Results};
use crate::parts::{Page, Shape, SideCounts};

/// `score` scores the terms of a pair. Among many parts, the analysis's own page shows each `against_the_rest`.
pub fn run<K: ContrastKind + Clone, O: Outcome + 'static>(
    job: &Job,
    kind: &K,
    score: impl Fn(&[Entry], [f64; 2]) -> AllScores<K::Scores> + Sync,
    against_the_rest: impl FnOnce() -> Result<O, Diagnostics>,
) -> Result<Results, Diagnostics> {
    if job.parts.line_count() > 1 {
        let problem = job.error("this measure sets each period against the rest, and this timeline has several lines");
        return Err(problem.hint("remove `by` or `corpora`, or list the measure under `groups`").into());
    }
    let (texts, terms) = (job.counted.parts(), job.public_terms()?);
    let of_pair = |counts: [&Counts; 2], table_rows: usize| -> Arc<dyn Outcome> {
        Arc::new(PairOutcome {
            kind: kind.clone(),
            contrast: Contrast::new(counts, &score, &terms, job.top(), table_rows),
        })
    };
    let whole: Arc<dyn Outcome> = match job.parts.shape {
        Shape::Pair => of_pair([&texts[0], &texts[1]], job.max_rows),
        Shape::Sequence | Shape::Set => Arc::new(against_the_rest()?),
    };
    let sides = SideCounts::new(texts, 1, &job.parts.pages.pairs());
    let of_page = |page: &Page| {
        sides
            .with(page.pair()?, |counts| counts.iter().all(|side| !side.is_empty()).then(|| of_pair(counts, job.top())))
    };
    Ok(job.by_page(whole, of_page))
}
