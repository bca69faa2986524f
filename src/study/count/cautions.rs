//! Where a count table may give other totals than the text, or give away more of it than its maker expects.

use super::served::Served;
use super::spelling::reads_back;
use super::table::CountedRows;
use crate::corpus::field_key;
use crate::counts::{Selected, Units, means_document};
use crate::diagnostic::{Diagnostic, Located, Place, Warning, WarningKind};
use crate::settings::{Filter, Test, TextSettings};
use crate::text::{Kept, find_email};
use crate::wording::{self, counted};

pub fn notes(text: &TextSettings, fields: &[Located<String>], columns: &[String]) -> Vec<String> {
    let renamed = fields.iter().zip(columns).filter(|(field, column)| field.value != **column);
    let renamed = renamed.map(|(field, column)| format!("the field `{}` is the column `{column}`", field.value));
    let phrases = (*text.ngrams > 1).then(|| {
        format!(
            "the terms are finished runs of {} words, which may be joined up into passages; read them with no `text` \
             settings but `lowercase`, `language`, `min_count`, `min_units` and `sample`",
            *text.ngrams
        )
    });
    renamed.chain(phrases).collect()
}

/// What a private table keeps back.
pub fn privacy_notes(table: &CountedRows) -> impl Iterator<Item = String> + use<> {
    let terms = table.withheld;
    let withheld = (terms > 0).then(|| {
        format!(
            "opaque names stand for {} that could identify someone, which no other lexicon or word list can match; for \
             public text, set `output: {{private: false}}`",
            counted(terms as f64, "term")
        )
    });
    let is_cut =
        table.distinct_values().any(|value| value.contains("@…") || value.contains('+') && value.contains(" …"));
    let cut = is_cut.then(|| {
        "addresses and numbers in the fields are cut to `name@…` and `+44 …23`, unless `keep` lists `emails`".into()
    });
    withheld.into_iter().chain(cut)
}

/// The analysis or measure `id` has a list that holds a withheld term.
pub fn unserved_list(id: &str) -> Warning {
    let problem = Diagnostic::new(format!("the table cannot serve `{id}`, which lists a term that it withholds"));
    WarningKind::OtherText.of(problem.hint(format!("make a table for it with `--analysis {id}`")))
}

/// `pooled` has the units that the counts were rescaled by, if they were.
pub fn warnings(
    table: &CountedRows,
    selected: &Selected,
    fields: &[Located<String>],
    served: &Served,
    pooled: Option<&Units>,
) -> Vec<Warning> {
    let is_part = selected.tape().source.is_stdin();
    let mut found = vec![
        (WarningKind::OtherText, other_text(served)),
        (WarningKind::OtherText, missing_units(selected, fields, served)),
        (WarningKind::AlteredTerms, altered_terms(table, &served.text)),
        (WarningKind::AddressesShown, addresses(table, &served.text)),
        (WarningKind::PooledCounts, pooled.map(|units| pooled_counts(selected, units))),
    ];
    if is_part {
        found.extend(
            not_additive(selected, fields, &served.text).map(|problem| (WarningKind::NotAdditive, Some(problem))),
        );
    } else {
        found.push((WarningKind::SmallGroups, small_groups(table)));
        found.push((WarningKind::SkippedFiles, skipped_files(selected)));
        found.extend(
            selected.fields.unmatched_values().into_iter().map(|problem| (WarningKind::UnmatchedValue, Some(problem))),
        );
    }
    found.into_iter().filter_map(|(kind, problem)| Some(kind.of(problem?))).collect()
}

fn other_text(served: &Served) -> Option<Diagnostic> {
    let (id, _) = served.others.iter().find(|(_, text)| !served.can_serve(text))?;
    let problem = Diagnostic::new(format!("the table cannot serve `{id}`, whose `text` settings make other terms"));
    Some(problem.hint(format!("make a table for it with `--analysis {id}`")))
}

/// `min_units` is left to the study that reads the table, which has to tell the units apart.
fn missing_units(selected: &Selected, fields: &[Located<String>], served: &Served) -> Option<Diagnostic> {
    let texts = served.others.iter().map(|(_, text)| text);
    let least = [&served.text].into_iter().chain(texts).find_map(|text| text.min_units.as_ref())?;
    let found = || Units::new(std::slice::from_ref(selected), None).ok()?.fields.pop()?;
    let unit = selected.corpus().unit.as_ref().map(|unit| unit.value.clone()).or_else(found);
    // A unit that only an analysis would find may be any of the fields.
    let may_be_it = |field: &Located<String>| unit.as_ref().is_none_or(|unit| field_key(unit) == field_key(field));
    if fields.iter().any(may_be_it) {
        return None;
    }
    let hint = format!("add `--by {}`", unit.as_deref().unwrap_or("document"));
    Some(least.error("the table cannot serve `min_units`, since it does not tell the units apart").hint(hint))
}

fn altered_terms(table: &CountedRows, text: &TextSettings) -> Option<Diagnostic> {
    let altered = table.distinct_terms().filter(|term| !reads_back(term, &text.tokenizing)).count();
    let message = format!("{} will be spelt otherwise when the table is read", counted(altered as f64, "term"));
    let hint = "a table's terms lose the spaces at their ends, and under the `words` tokenizer any character \
                references; keep those out of tokens with `tokenizer` or `remove`";
    (altered > 0).then(|| Diagnostic::new(message).hint(hint))
}

fn addresses(table: &CountedRows, text: &TextSettings) -> Option<Diagnostic> {
    if text.tokenizing.keep.contains(&Kept::Emails) {
        return None;
    }
    let texts = table.distinct_terms().chain(table.distinct_values().map(Into::into));
    let found = texts.filter(|text| find_email(text).is_some()).count();
    let message =
        format!("there is an e-mail address in {} of the table's terms and values", wording::plain(found as f64));
    let hint = r"take them out of the text with `remove: ['\S+@\S+']`, and give `--by` no field that holds them";
    (found > 0).then(|| Diagnostic::new(message).hint(hint))
}

fn pooled_counts(selected: &Selected, units: &Units) -> Diagnostic {
    let unit = units.fields[0].as_deref().unwrap_or("document");
    let message = "`pool: units` has rescaled the counts, which are right only for these groups and `text` settings";
    let hint = format!("to leave the pooling to the study that reads them, add `--by {unit}` and have no blank unit");
    Diagnostic::new(message).at(&selected.corpus().place).hint(hint)
}

/// The settings under which a document's counts depend on the other documents.
fn not_additive(
    selected: &Selected,
    fields: &[Located<String>],
    text: &TextSettings,
) -> impl Iterator<Item = Diagnostic> {
    fn is_relative(test: &Test) -> bool {
        match test {
            Test::Last { .. } => true,
            Test::Not(test) => is_relative(test),
            Test::All(tests) => tests.iter().any(is_relative),
            Test::OneOf(_) | Test::Matches(_) | Test::Between { .. } => false,
        }
    }
    let (corpus, source) = (selected.corpus(), &selected.tape().source);
    let filters = corpus.filters.iter().filter(|filter| match &filter.value {
        Filter::Where { test, .. } => is_relative(test),
        Filter::DropDuplicates | Filter::Span(_) => true,
    });
    let derived = corpus.fields.iter().filter(|field| field.values.iter().any(|(_, test)| is_relative(test)));
    let numbered = fields.iter().filter(|field| means_document(field, corpus, source));
    let settings = filters
        .map(|filter| (filter.value.to_string(), filter.place.clone()))
        .chain(text.phrasing.needs_pool().map(|key| (key.to_owned(), Place::default())))
        .chain(derived.map(|field| (field.key.clone(), field.from.place.clone())))
        .chain(numbered.map(|_| ("--by document".to_owned(), Place::default())));
    settings.map(|(setting, place)| {
        let message = format!("`{setting}` sees only this input, so the counts of several inputs do not add up");
        Diagnostic::new(message).at(&place).hint("if this is one part of a corpus, take that step before dividing it")
    })
}

fn small_groups(table: &CountedRows) -> Option<Diagnostic> {
    const FEWEST_GROUPS: usize = 20;
    const SHORT: f64 = 50.0;
    let small = table.bins.iter().filter(|counts| !counts.is_empty() && counts.total() < SHORT).count();
    let message = format!(
        "{} of the {} have under {SHORT} terms, so few that their wording may be guessed",
        wording::plain(small as f64),
        counted(table.bins.len() as f64, "group")
    );
    let hint = "if the text is private, give `--by` coarser fields, and round dates with `--every`";
    (small >= FEWEST_GROUPS && 2 * small > table.bins.len()).then(|| Diagnostic::new(message).hint(hint))
}

fn skipped_files(selected: &Selected) -> Option<Diagnostic> {
    let (corpus, skipped) = (selected.corpus(), &selected.ledger.skipped_files);
    let (files, first) = (counted(skipped.len() as f64, "file"), skipped.first()?);
    let problem = Diagnostic::new(format!("the table leaves out {files} in no readable format, such as `{first}`"));
    Some(problem.at(&corpus.place).hint("convert any that belong in the corpus to text"))
}
