//! The stratum that `adjust` puts each document in.

use super::adjustment::{Adjustment, HeldConstant};
use super::periods;
use crate::counts::{Bins, Labels, Selected};
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::Every;
use crate::strings::Interner;
use crate::tables::{Split, Strata};
use crate::text::value_key;

pub fn strata(adjustment: &Adjustment, pair: &[Selected]) -> Result<Strata, Diagnostic> {
    let (of_document, count) = match &adjustment.by {
        HeldConstant::Field(field) => by_value(field, pair)?,
        HeldConstant::Period(every) => by_period(every, pair)?,
    };
    Ok(Strata { of_document, count, mix: adjustment.mix })
}

/// A blank value is a stratum like any other.
fn by_value(field: &Located<String>, pair: &[Selected]) -> Result<(Vec<Vec<u32>>, usize), Diagnostic> {
    let mut labelled = Vec::new();
    for corpus in pair {
        labelled.push(corpus.fields.labels(field, &corpus.selection.documents)?);
    }
    // Numbered by value, strata are dealt alike whatever the order of the rows.
    let mut values: Vec<_> = labelled.iter().flat_map(|labels| labels.names.iter().map(value_key)).collect();
    values.sort_unstable();
    let mut numbers = Interner::default();
    let blank = numbers.intern("");
    values.iter().for_each(|value| _ = numbers.intern(value));

    let strata = |Labels { names, of_document }: &Labels| {
        let of_label: Vec<u32> = names.iter().map(|name| numbers.intern(&value_key(name))).collect();
        of_document.iter().map(|&label| of_label.get(label as usize).copied().unwrap_or(blank)).collect()
    };
    Ok((labelled.iter().map(strata).collect(), numbers.strings().len()))
}

fn by_period(every: &Located<Every>, pair: &[Selected]) -> Result<(Vec<Vec<u32>>, usize), Diagnostic> {
    let corpora = pair.iter().map(|corpus| corpus.corpus().clone()).collect();
    let one_line = Split { bins: vec![Bins::All(0); 2], bin_count: 1, ..Split::by_corpus(corpora) };
    let Split { bins, bin_count, .. } = periods::dated(every, None, pair, one_line)?.split;
    let strata = |(corpus, bins): (&Selected, Bins)| {
        let portion = corpus.portion(0, bins);
        (0..corpus.tape().documents).map(|document| portion.bin_of(document)).collect()
    };
    Ok((pair.iter().zip(bins).map(strata).collect(), bin_count))
}
