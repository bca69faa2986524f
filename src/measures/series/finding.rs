//! A series' finding: where it peaks, how its lines stand to each other, or where it changes most.

use super::lines::{Estimate, SeriesLine, Subject, ValueSeries};
use crate::section::{Context, Quantity, imbalance};
use crate::wording::{self, inert, plural};

/// One value, with where it stands.
#[derive(Clone, Copy)]
pub struct PlacedValue<'a> {
    pub line_number: usize,
    pub line: &'a SeriesLine,
    pub position: usize,
    pub estimate: &'a Estimate,
}

impl<'a> PlacedValue<'a> {
    /// Line by line.
    pub fn all(series: &'a ValueSeries) -> Vec<Self> {
        let mut all = Vec::new();
        for (line_number, line) in series.lines.iter().enumerate() {
            for (position, point) in line.points.iter().enumerate() {
                all.extend(point.as_ref().map(|estimate| Self { line_number, line, position, estimate }));
            }
        }
        all
    }
}

/// The first of `values` with the highest `key`.
pub fn highest<'a>(
    values: impl DoubleEndedIterator<Item = &'a PlacedValue<'a>>,
    key: fn(&Estimate) -> f64,
) -> Option<PlacedValue<'a>> {
    values.rev().max_by(|a, b| key(a.estimate).total_cmp(&key(b.estimate))).copied()
}

/// `in 1960`, `for Bush`, or `for Democrats in the 1960s`.
pub fn place_in_words(context: &Context, placed: PlacedValue) -> String {
    let group = placed.line.group_name(context.parts).map(|name| format!("for {} ", inert(name))).unwrap_or_default();
    let preposition = if context.is_in_time() { "in" } else { "for" };
    let article = if context.part_noun() == "decade" { "the " } else { "" };
    format!("{group}{preposition} {article}{}", inert(&context.parts.names[placed.position]))
}

/// The `claim` for the whole periods of `series`, since a partial one is often extreme only because it is small.
pub fn leaving_partial_aside(
    context: &Context,
    series: &ValueSeries,
    claim: impl Fn(&[PlacedValue]) -> String,
) -> String {
    let all = PlacedValue::all(series);
    if all.is_empty() {
        return format!("No {} has text enough for a value.", context.part_noun());
    }
    let is_whole = |placed: &PlacedValue| !context.is_in_time() || !context.parts.periods[placed.position].partial;
    let whole: Vec<PlacedValue> = all.iter().copied().filter(is_whole).collect();
    let of_all = claim(&all);
    if whole.len() < 2 || whole.len() == all.len() {
        return of_all;
    }
    let of_whole = claim(&whole);
    if of_whole == of_all {
        return of_all;
    }
    format!("{}, leaving partial {} aside.", of_whole.trim_end_matches('.'), plural(context.part_noun()))
}

pub fn sentence(context: &Context, quantity: &Quantity, series: &ValueSeries) -> String {
    leaving_partial_aside(context, series, |values| claim(context, quantity, series, values).unwrap_or_default())
}

fn claim(context: &Context, quantity: &Quantity, series: &ValueSeries, values: &[PlacedValue]) -> Option<String> {
    let high = highest(values.iter(), |estimate| estimate.value)?;
    let low = highest(values.iter(), |estimate| -estimate.value)?;
    let range = high.estimate.value - low.estimate.value;
    if range == 0.0 && values.len() > 1 {
        return Some(format!("{} is {} throughout.", quantity.opening(), quantity.amount(high.estimate.value)));
    }
    let number = |value: f64| quantity.number_like(value, if range == 0.0 { value } else { 10.0 * range });
    Some(match series.subject {
        Subject::Level | Subject::Rate | Subject::Rest if values.len() == 1 => format!(
            "{} is {} {}, the only {} with a value.",
            quantity.opening(),
            quantity.amount(high.estimate.value),
            place_in_words(context, high),
            context.part_noun()
        ),
        Subject::Level | Subject::Rate | Subject::Rest => {
            let claim = of_lines(context, quantity, series, values).unwrap_or_else(|| {
                let [most, least] = [high, low].map(|placed| number(placed.estimate.value));
                let [high, low] = [high, low].map(|placed| place_in_words(context, placed));
                let (subject, unit) = (quantity.opening(), quantity.unit_suffix());
                let baseline =
                    if series.subject == Subject::Rest { ", against all the other groups together," } else { "" };
                format!("{subject}{baseline} is highest {high} ({most}{unit}) and lowest {low} ({least})")
            });
            let sizes = values.iter().map(|placed| placed.estimate.tokens);
            if high.estimate.expected.is_some() && imbalance(sizes).is_some() {
                claim + ", though it mostly follows the amount of text, which varies more than twofold."
            } else {
                claim + "."
            }
        }
        Subject::Step | Subject::Gap => {
            let largest = highest(values.iter(), |estimate| estimate.value - estimate.expected.unwrap_or(0.0))?;
            of_differences(context, quantity, series.subject, largest, number)
        }
    })
}

/// How the lines of several groups stand to each other, which matters more than any one of their points.
fn of_lines(context: &Context, quantity: &Quantity, series: &ValueSeries, values: &[PlacedValue]) -> Option<String> {
    let on_line = |line: usize| values.iter().filter(move |placed| placed.line_number == line);
    let mean = |line: usize| {
        let count: f64 = on_line(line).map(|placed| placed.estimate.count).sum();
        let sum: f64 = on_line(line).map(|placed| placed.estimate.value * placed.estimate.count).sum();
        (count > 0.0).then(|| (line, sum / count))
    };
    let mut means: Vec<(usize, f64)> = (0..series.lines.len()).filter_map(mean).collect();
    means.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (&(low, low_mean), &(high, high_mean)) = (means.first()?, means.last()?);
    if low_mean >= high_mean {
        return None;
    }
    let is_above =
        |placed: &PlacedValue| Some(placed.estimate.value > series.lines[low].points[placed.position]?.value);
    let comparisons: Vec<bool> = on_line(high).filter_map(is_above).collect();

    let [high, low] = [high, low].map(|line| inert(series.lines[line].group_name(context.parts).unwrap_or_default()));
    let precision = 10.0 * (high_mean - low_mean);
    let [high_mean, low_mean] = [high_mean, low_mean].map(|mean| quantity.number_like(mean, precision));
    let [most, least] = if means.len() == 2 { ["higher", "lower"] } else { ["highest", "lowest"] };
    let (subject, unit) = (quantity.opening(), quantity.unit_suffix());
    let mut claim =
        format!("{subject} is {most} on average for {high} ({high_mean}{unit}) and {least} for {low} ({low_mean})");
    if !comparisons.is_empty() {
        let above = comparisons.iter().filter(|&&is_above| is_above).count();
        let shared = wording::counted(comparisons.len() as f64, context.part_noun());
        claim += &format!("; {high} is above {low} in {above} of the {shared} in which both have a value");
    }
    Some(claim)
}

/// The step between periods, or the gap between lines, that is `largest` beside what chance would give.
fn of_differences(
    context: &Context,
    quantity: &Quantity,
    subject: Subject,
    largest: PlacedValue,
    number: impl Fn(f64) -> String,
) -> String {
    let Estimate { value, expected, .. } = *largest.estimate;
    let part = context.part_noun();
    let allowing = if expected.is_some() { ", allowing for the amount of text," } else { "" };
    let (nothing, lead) = if subject == Subject::Gap {
        (
            "The groups are never further apart than random draws of their sizes would be.".to_owned(),
            format!("The groups are furthest apart{allowing}"),
        )
    } else {
        (
            format!("No {part} differs from the one before by more than random draws of their sizes would."),
            format!("The largest change from the {part} before{allowing} comes"),
        )
    };
    let against = match expected {
        Some(expected) if value <= expected => return nothing,
        Some(expected) => format!(", against {} for random draws of that size", number(expected)),
        None => String::new(),
    };
    format!("{lead} {}: {}{}{against}.", place_in_words(context, largest), number(value), quantity.unit_suffix())
}
