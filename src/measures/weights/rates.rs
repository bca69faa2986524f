//! `frequency` in a timeline: the uses per million of terms that the manifest names.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use crate::counts::Counts;
use crate::diagnostic::{Diagnostics, Located, WarningKind};
use crate::measures::measure::{Job, Measure};
use crate::measures::outcome::{Outcome, Results};
use crate::measures::series::{self, Estimate, PlacedValue, SeriesLine, SeriesWords, Subject, ValueSeries};
use crate::section::prose::term;
use crate::section::{Context, Method, Quantity, SectionBody};
use crate::settings::TextSettings;
use crate::tables::{Counted, FoldCounts, Needs};
use crate::uncertainty::{interval, within};
use crate::wording::listed;
use crate::yaml::{Item, Keys};

pub const RATE_FORMULA: &str = r"\text{rate} = 10^6 \, f / n";
const TITLE: &str = "Rate of use";
const MOST_TERMS: usize = 24;

#[derive(Debug, Serialize)]
pub struct ChosenTerms {
    terms: Vec<Located<String>>,
}

struct Rates(ValueSeries);

impl ChosenTerms {
    pub fn read(keys: &mut Keys) -> Option<Self> {
        let terms =
            keys.require("terms", "{type: frequency, terms: [war, peace]}", |item| match item.members().len() {
                1..=MOST_TERMS => item.each(Item::text),
                _ => item.expected(&format!("from 1 to {MOST_TERMS} terms")),
            })?;
        Some(Self { terms })
    }
}

impl Measure for ChosenTerms {
    fn settings(&self) -> Value {
        json!(self)
    }

    fn needs(&self) -> Needs {
        Needs { folds: true, named_terms: self.terms.clone(), ..Needs::default() }
    }

    fn run(&self, job: &Job) -> Result<Results, Diagnostics> {
        let (mut lines, mut warnings, mut folds) = (Vec::new(), Vec::new(), None);
        for typed in &self.terms {
            let words = job.tapes.find_words(typed, &job.settings.text, job.parts.has_count_table())?;
            // A term of several words is counted among the n-grams of its own length.
            let ngrams = words.as_ref().map_or(1, Vec::len).into();
            let counted = job.tables.count(&TextSettings { ngrams, ..job.settings.text.clone() })?;
            let term = match words.as_deref() {
                None => None,
                Some(&[word]) => Some(word),
                Some(words) => counted.table.terms.find_gram(words),
            };
            let count_in = |counts: &Counts| term.map_or(0.0, |term| counts.get(term));
            if counted.parts().iter().all(|counts| count_in(counts) == 0.0) {
                let message = format!("`{}` never occurs in this timeline, so its line is at 0", typed.value);
                let hint = "check its spelling, and that `text` does not take it out";
                warnings.push(WarningKind::AbsentTerm.of(typed.error(message).hint(hint)));
            }
            folds = job.tables.folds(&counted)?;
            let own = SeriesLine::for_each(job.parts, |line| {
                let rate = |part| rate(&counted, folds.as_deref(), part, count_in);
                Ok::<_, Diagnostics>(line.into_par_iter().map(rate).collect())
            })?;
            lines.extend(own.into_iter().map(|line| SeriesLine { term: Some(typed.value.clone()), ..line }));
        }
        let series = ValueSeries::new(Subject::Rate, lines, job.parts, folds.as_deref());
        Ok(job.whole_only(Rates(series)).with_warnings(warnings))
    }
}

/// The rate in one part of the term whose uses `count_in` finds.
fn rate(
    counted: &Counted,
    folds: Option<&FoldCounts>,
    part: usize,
    count_in: impl Fn(&Counts) -> f64,
) -> Option<Estimate> {
    let counts = &counted.parts()[part];
    let (count, tokens) = (count_in(counts), counts.total());
    if tokens <= 0.0 {
        return None;
    }
    let value = 1e6 * count / tokens;
    let mut estimate = Estimate { value, expected: None, interval: None, count, tokens };
    // With no use at all the folds all agree, which is no evidence that the rate is exactly 0.
    if count > 0.0
        && let Some(folded) = folds.and_then(|folds| folds.of(counted, part))
    {
        let without = |fold: &Counts| 1e6 * (count - count_in(fold)) / (tokens - fold.total());
        let deletions = folded.folds.iter().filter(|fold| !fold.is_empty()).map(without).collect();
        estimate.interval = interval(value, &[deletions]).map(|found| within(found, [0.0, 1e6], value));
    }
    Some(estimate)
}

fn quantity(context: &Context) -> Quantity {
    let among = if context.lacks_stop_words() {
        ", without stop words"
    } else if context.lacks_tokens() && *context.settings.text.ngrams == 1 {
        " counted"
    } else {
        ""
    };
    let axis = format!("Uses per million {}{among}", context.nouns());
    Quantity { axis, ..Quantity::plain(TITLE.to_lowercase()) }
}

impl Rates {
    /// Where among `values` each of the first three lines that occur is highest.
    fn peaks(&self, context: &Context, values: &[PlacedValue]) -> String {
        let quantity = quantity(context);
        let peak = |line| series::highest(values.iter().filter(|placed| placed.line_number == line), |own| own.value);
        let in_words = |placed: PlacedValue| {
            let name = term(placed.line.term.as_deref().unwrap_or_default());
            let rate = quantity.amount(placed.estimate.value);
            format!("{name} {} ({rate} per million)", series::place_in_words(context, placed))
        };
        let peaks = (0..self.0.lines.len()).filter_map(peak).filter(|placed| placed.estimate.value > 0.0);
        let peaks = listed(peaks.take(3).map(in_words));
        if peaks.is_empty() {
            return "None of these terms occurs.".into();
        }
        format!("Use peaks for {peaks}{}.", if context.lacks_stop_words() { ", not counting stop words" } else { "" })
    }
}

impl Outcome for Rates {
    fn title(&self, _: &Context) -> String {
        TITLE.into()
    }

    fn finding(&self, context: &Context) -> String {
        series::leaving_partial_aside(context, &self.0, |values| self.peaks(context, values))
    }

    fn body<'a>(&'a self, context: &Context<'a>) -> SectionBody<'a> {
        let words = SeriesWords { quantity: &quantity(context), title: TITLE, scores_some: false };
        SectionBody::of_blocks(vec![series::block(context, &words, &self.0, "")])
    }

    fn method(&self, context: &Context) -> Method {
        let summary = format!(
            "Rates of use are counts per million of the terms that the text settings leave in each {}; a phrase is \
             counted among the runs of its own length.",
            context.part_noun()
        );
        Method { is_resampled: true, ..Method::new(&[RATE_FORMULA], summary, "", &[]) }
    }

    fn json(&self, context: &Context) -> Value {
        json!({"series": series::json(context, &self.0)})
    }

    fn page_json(&self, _: &Context) -> Option<Value> {
        None
    }
}
