//! Says whether a pair's difference is real, in words that the evidence supports.

use super::view::PairView;
use crate::counts::FEWEST_UNITS;
use crate::evidence::{Test, TestMethod};
use crate::measures::shift::compute::Resampled;
use crate::section::{Context, probability};
use crate::uncertainty::{Basis, LEVEL};
use crate::wording::{self, counted, plural};

/// How the finding's sentence ends.
pub fn clause(view: &PairView) -> String {
    let context = view.context;
    let (Some(resampled), Some(resampling)) = (view.shift.resampled, context.resampling) else { return String::new() };
    let Some(test) = view.test() else { return too_few(context, resampled) };
    let is_divergence = view.words.headline.is_divergence();
    let noun = context.unit_noun();
    let variation = if noun.contains(' ') {
        format!("variation between {}", plural(&noun))
    } else {
        format!("{noun}-to-{noun} variation")
    };
    let tails = if is_divergence || test.method != TestMethod::Reassignment { 1.0 } else { 2.0 };
    let how_often = how_often(test.p_value, tails / (resampling.resamples + 1) as f64);
    // Where chance alone gives a good part of the total, the total is judged against that and not against 0.
    let is_offset = |mean: f64| view.words.headline.is_biased() && mean.abs() >= 0.1 * view.shift.sums.headline.abs();
    let typical = match test.reassignment.map(|own| own.null_mean) {
        Some(mean) if is_divergence => format!(" (it typically gives {})", view.like_headline(mean)),
        Some(mean) if is_offset(mean) => format!(" (it typically gives a difference of {})", view.like_headline(mean)),
        Some(_) | None => String::new(),
    };
    format!(", which {variation} alone would give {how_often}{typical}")
}

/// A p-value in words. None below `least` is told apart.
fn how_often(p_value: f64, least: f64) -> String {
    if p_value <= least * (1.0 + 1e-9) {
        format!("one time in {} at most", round_number(1.0 / least))
    } else if p_value >= 0.6 {
        "more often than not".into()
    } else {
        format!("about one time in {}", round_number(1.0 / p_value))
    }
}

fn too_few(context: &Context, resampled: Resampled) -> String {
    const TO_SAY: &str = "to say whether that is more than chance";
    let fewest = resampled.units[0].min(resampled.units[1]);
    if fewest >= FEWEST_UNITS {
        return format!("; too few {} can be set against each other {TO_SAY}", plural(&context.unit_noun()));
    }
    let lacks_units = context.parts.corpora.iter().any(|corpus| corpus.is_count_table && corpus.unit.is_none());
    if resampled.basis == Basis::Nothing && lacks_units {
        return "; a count table without units cannot show whether that is more than chance".into();
    }
    format!("; a side has only {}, too few {TO_SAY}", counted(fewest as f64, &context.unit_noun()))
}

/// `number` to about the precision that a p-value has, and in words while it is small.
fn round_number(number: f64) -> String {
    const WORDS: [&str; 11] = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let step = if number < 25.0 { 1.0 } else { 10f64.powf((number / 2.5).log10().floor()) / 2.0 };
    let rounded = (number / step).round() * step;
    WORDS.get(rounded as usize).map_or_else(|| wording::plain(rounded), |&word| word.to_owned())
}

/// `95% interval −0.223 to 0.022`, labelled if it speaks only of these texts.
pub fn interval(view: &PairView) -> Option<String> {
    let resampled = view.shift.resampled?;
    let [low, high] = resampled.interval?.map(|end| view.like_headline(end));
    let within = if resampled.basis == Basis::WithinTexts { " within these texts" } else { "" };
    Some(format!("95% interval{within} {low} to {high}"))
}

/// The numbers behind the verdict, and what was resampled.
pub fn paragraph(view: &PairView) -> Option<String> {
    let resampled = view.shift.resampled?;
    if view.shift.sums.scale <= 0.0 {
        return None;
    }
    let mut sentences = Vec::new();
    if let Some(interval) = interval(view) {
        let [first, second] = resampled.units.map(|units| wording::plain(units as f64));
        sentences.push(match resampled.basis {
            Basis::Units => format!(
                "The {interval} comes from leaving out {} in turn, of which the sides have {first} and {second}.",
                plural(&view.context.unit_noun())
            ),
            Basis::WithinTexts | Basis::Nothing => format!(
                "The {interval} comes from leaving out stretches of the text in turn, and says nothing of other texts \
                 by the same sources."
            ),
        });
    }
    if let Some(test) = view.test() {
        sentences.extend(of_test(view, test));
        sentences.extend(disagreement(view, test));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn of_test(view: &PairView, test: Test) -> Vec<String> {
    let (context, units) = (view.context, plural(&view.context.unit_noun()));
    let others = if context.page.is_some() { "the other pages' tests" } else { "the study's other tests" };
    let q = test.q_value.map(|q| format!(" (q\u{a0}=\u{a0}{}, allowing for {others})", probability(q)));
    let how = match test.method {
        TestMethod::Reassignment => format!("Reassigning whole {units} to the sides at random"),
        TestMethod::Signs => format!("A test of whether separate sets of {units} agree on the difference"),
        TestMethod::Dispersion => format!("A test by the variation between {units}"),
        TestMethod::Jackknife => "A t-test on the same".into(),
    };
    let mut sentences =
        vec![format!("{how} gives p\u{a0}=\u{a0}{}{}.", probability(test.p_value), q.unwrap_or_default())];
    let Some(reassignment) = test.reassignment else { return sentences };
    if reassignment.studentized {
        sentences.push(format!(
            "One side's {units} are much longer, so each reassignment is measured in its own standard errors."
        ));
    }
    if view.words.headline.is_divergence() {
        let share = wording::percent(reassignment.null_mean / view.shift.sums.headline);
        sentences
            .push(format!("Any two samples differ: random sets of these {units} show {share} of this, on average."));
    } else if view.words.headline.is_biased() {
        sentences.push(format!(
            "Random sets of these sizes differ by {} on average, and it is against that, not 0, that the total is \
             judged.",
            view.quantity().amount(reassignment.null_mean)
        ));
    }
    sentences
}

/// Says why, where the test passes and the interval has room for no difference, or the reverse.
fn disagreement(view: &PairView, test: Test) -> Option<String> {
    let ([low, high], headline) = (view.shift.interval()?, view.words.headline);
    let (has_none, passes) = ((low..=high).contains(&headline.baseline()), test.p_value <= LEVEL);
    let none = if headline.baseline() == 0.0 { "0" } else { "50%" };
    let is_biased = headline.is_biased() || headline.is_divergence() && headline.baseline() == 0.0;
    Some(match (passes, has_none) {
        (true, false) | (false, true) => return None,
        (true, true) => format!(
            "The interval includes {none} although the test passes: the test asks only whether the sides differ at all, \
             and the size of the difference is less sure."
        ),
        (false, false) if is_biased => format!(
            "The interval leaves out {none} although the test does not pass, because even random samples of these sizes differ by this \
             measure."
        ),
        (false, false) => format!(
            "The interval leaves out {none} although the test does not pass: they are worked out in different ways, and \
             can disagree near the line. The verdict follows the test."
        ),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn odds_are_no_more_exact_than_a_p_value_is() {
        assert_eq!(
            [2.4, 9.6, 19.2, 62.5, 333.3, 1000.0].map(super::round_number),
            ["two", "ten", "19", "65", "350", "1,000"]
        );
    }
}
