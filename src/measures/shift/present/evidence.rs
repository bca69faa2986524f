//! Says whether a pair's difference is real, in words that the evidence supports.

use super::view::PairView;
use crate::counts::FEWEST_UNITS;
use crate::evidence::PermutationTest;
use crate::measures::shift::compute::Resampled;
use crate::parts::Shape;
use crate::section::Context;
use crate::uncertainty::{Basis, Reassigned};
use crate::wording::{self, counted, plural};

pub fn reassigned_noun(context: &Context, test: &PermutationTest) -> String {
    if test.reassigned == Reassigned::Documents { "document".into() } else { context.unit_noun() }
}

/// How the finding's sentence ends.
pub fn clause(view: &PairView) -> String {
    let context = view.context;
    let (Some(resampled), Some(resampling)) = (view.shift.resampled, context.resampling) else { return String::new() };
    let test = match view.test() {
        Some(test) => test,
        // The pages of periods have intervals and no tests, however many units they have.
        None if context.parts.shape == Shape::Sequence => return String::new(),
        None => return too_few(context, resampled),
    };
    let is_divergence = view.words.headline.is_divergence();
    let noun = reassigned_noun(context, &test);
    let variation = if noun.contains(' ') {
        format!("variation between {}", plural(&noun))
    } else {
        format!("{noun}-to-{noun} variation")
    };
    let tails = if is_divergence { 1.0 } else { 2.0 };
    let how_often = how_often(test.significance.p_value, tails / (resampling.resamples + 1) as f64);
    let null_mean = test.significance.null_mean;
    // Where chance alone gives a good part of the total, the total is judged against that and not against 0.
    let is_offset = view.words.headline.is_biased() && null_mean.abs() >= 0.1 * view.shift.sums.headline.abs();
    let typical = if is_divergence {
        format!(" (it typically gives {})", view.like_headline(null_mean))
    } else if is_offset {
        format!(" (it typically gives a difference of {})", view.like_headline(null_mean))
    } else {
        String::new()
    };
    format!(", which {variation} alone would give {how_often}{typical}")
}

/// A p-value in words. The test can give none below `least`.
fn how_often(p_value: f64, least: f64) -> String {
    if p_value <= least * (1.0 + 1e-9) {
        format!("one time in {} at most", round_number(1.0 / p_value))
    } else if p_value >= 0.6 {
        "more often than not".into()
    } else {
        format!("about one time in {}", round_number(1.0 / p_value))
    }
}

fn too_few(context: &Context, resampled: Resampled) -> String {
    let fewest = resampled.units[0].min(resampled.units[1]);
    if fewest >= FEWEST_UNITS {
        return String::new();
    }
    let lacks_units = context.parts.corpora.iter().any(|corpus| corpus.is_count_table && corpus.unit.is_none());
    if resampled.basis == Basis::Nothing && lacks_units {
        return "; a count table without units cannot show whether that is more than chance".into();
    }
    let units = counted(fewest as f64, &context.unit_noun());
    format!("; a side has only {units}, too few to say whether that is more than chance")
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

pub fn p_value(value: f64) -> String {
    wording::plain((value * 1e4).round().max(1.0) / 1e4)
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
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn of_test(view: &PairView, test: PermutationTest) -> Vec<String> {
    let units = plural(&reassigned_noun(view.context, &test));
    let q = test.q_value.map(|q| format!(" (q\u{a0}=\u{a0}{}, allowing for the study's other tests)", p_value(q)));
    let (p, q) = (p_value(test.significance.p_value), q.unwrap_or_default());
    let mut sentences = vec![format!("Reassigning whole {units} to the sides at random gives p\u{a0}=\u{a0}{p}{q}.")];
    if test.significance.studentized {
        sentences.push(format!(
            "One side's {units} are much longer, so each reassignment is measured in its own standard errors."
        ));
    }
    let null_mean = test.significance.null_mean;
    if view.words.headline.is_divergence() {
        let share = wording::percent(null_mean / view.shift.sums.headline);
        sentences
            .push(format!("Any two samples differ: random sets of these {units} show {share} of this, on average."));
    } else if view.words.headline.is_biased() {
        sentences.push(format!(
            "Random sets of these sizes differ by {} on average, and it is against that, not 0, that the total is \
             judged.",
            view.quantity().amount(null_mean)
        ));
    }
    sentences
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
