//! Which fields are [parts](DatePart) of a corpus's dates, and each document's value of one.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::date_part::DatePart;
use super::{Fields, calendar};
use crate::corpus::date::{Moment, clock_at};
use crate::corpus::{Column, Source, Unreadable, field_key};
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::Corpus;

/// The part of the corpus's dates that the field `key` is, unless the files have a field of that name.
pub(super) fn date_part(key: &str, corpus: &Corpus, source: &Source) -> Option<DatePart> {
    let (column, part) = DatePart::split(key)?;
    (column == field_key(corpus.date_field()) && !source.has_field(key)).then_some(part)
}

/// The field that has the dates of which `name` is a part.
pub(super) fn dates_of(name: &Located<String>, corpus: &Corpus) -> Located<String> {
    Located::new(corpus.date_field().to_owned(), &name.place)
}

/// For a field that the files lack, and that looks like a part of a date.
pub(super) fn hint_for(name: &str, corpus: &Corpus, source: &Source) -> Option<String> {
    let (column, _) = name.rsplit_once('.').filter(|(column, _)| source.has_field(&field_key(column)))?;
    if field_key(column) == field_key(corpus.date_field()) {
        return Some(format!("the dates give `{column}.hour`, `.weekday`, `.month` and `.year`"));
    }
    DatePart::split(name).map(|_| format!("if `{column}` holds dates, give the corpus `date_column: {column}`"))
}

impl Fields {
    pub(super) fn is_date_part(&self, name: &str) -> bool {
        date_part(&field_key(name), &self.corpus, &self.tape().source).is_some()
    }

    /// One column for the whole tape, in the corpus's zone. It is blank for a document without a date.
    pub(super) fn date_parts(
        &self,
        part: DatePart,
        moments: &[Result<Moment, Unreadable>],
        within: &FixedBitSet,
    ) -> Result<Column, Diagnostic> {
        let mut column = Column { codes: vec![0; self.tape().documents], ..Column::constant("") };
        let mut codes = HashMap::default();
        for document in within.ones() {
            let Ok(moment) = moments[document] else { continue };
            if moment.precision < part.precision() {
                return Err(self.too_coarse(part, moment, document));
            }
            let Some(value) = clock_at(moment.second, &self.dates.zone).map(|clock| part.of(clock)) else { continue };
            column.codes[document] = *codes.entry(value).or_insert_with(|| column.values.push(&part.label(value)));
        }
        Ok(column)
    }

    fn too_coarse(&self, part: DatePart, moment: Moment, document: usize) -> Diagnostic {
        let (field, part, date) = (self.corpus.date_field(), part.name(), calendar::written(moment, &self.dates.zone));
        Diagnostic::new(format!("the date `{date}` has no {part}, which `{field}.{part}` needs"))
            .at(&self.place_of(document, Some(field)))
            .hint("use a coarser part of the date, or leave such documents out first with `where`")
    }
}
