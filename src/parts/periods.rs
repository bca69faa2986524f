//! Sorts the documents on a timeline's lines into periods: by their dates, or into segments of equal length.

use std::sync::Arc;

use super::model::TimelinePeriod;
use crate::corpus::date::{Moment, Precision};
use crate::counts::{Bins, Calendar, NO_BIN, PeriodName, Selected, written_date};
use crate::diagnostic::{Diagnostic, Located, Place};
use crate::settings::{Every, MOST_PERIODS};
use crate::tables::Split;
use crate::wording;

pub struct PeriodSplit {
    /// What one is called.
    pub noun: String,
    pub periods: Vec<TimelinePeriod>,
    /// Segments have neither a zone nor a calendar.
    pub zone: Option<String>,
    pub calendar: Option<Calendar>,
    pub split: Split,
}

/// Cuts each line of `by_line` into `count` segments.
pub fn segments(count: usize, by_line: Split) -> PeriodSplit {
    const ROUND_NUMBERS: [usize; 8] = [2, 5, 10, 20, 50, 100, 500, 1000];
    let digits = count.ilog10() as usize + 1;
    let segment = |number: usize| {
        let roundest = ROUND_NUMBERS.iter().rposition(|&round| number.is_multiple_of(round));
        let name = PeriodName {
            label: format!("Segment {number}"),
            key: format!("segment-{number:0digits$}"),
            start: String::new(),
            tick: (number.to_string(), None),
            roundness: roundest.map_or(0, |rank| rank as u8 + 1),
        };
        TimelinePeriod { name, partial: false }
    };
    PeriodSplit {
        noun: "segment".into(),
        periods: (1..=count).map(segment).collect(),
        zone: None,
        calendar: None,
        split: Split { segments: Some(count), ..by_line },
    }
}

/// Sorts each line of `by_line`, whose corpora are `selected`, by date. The first corpus gives the time zone.
pub fn dated(
    every: &Located<Every>,
    start: Option<&Located<String>>,
    selected: &[Selected],
    by_line: Split,
) -> Result<PeriodSplit, Diagnostic> {
    let noun = every.noun();
    let dated: Vec<Dated> = selected.iter().map(|corpus| Dated::new(corpus, **every)).collect::<Result<_, _>>()?;
    let moments = || dated.iter().flat_map(|dated| dated.moments.iter().map(|&(_, moment)| moment));
    let first = moments().min_by_key(|moment| moment.second);
    let last = moments().max_by_key(|moment| moment.second);
    let (Some(first), Some(last)) = (first, last) else {
        return Err(every.error("no document has a date").hint("check the corpus's filters"));
    };
    let dates = &selected[0].fields.dates;
    let anchor = match start {
        Some(start) => dates.span(start)?.start,
        None => first.second,
    };
    let Some(calendar) = Calendar::new(**every, &dates.zone, [first.second, last.second], anchor) else {
        return Err(too_many(&every.place, &noun, &dated));
    };
    if calendar.periods() == 1 {
        let problem = every.error(format!("every document lies in one {noun}, {}", calendar.name(0).label));
        return Err(problem.hint("choose a shorter period, or check `date_column` and the corpus's filters"));
    }
    let bins = dated.iter().zip(&by_line.bins).map(|(dated, lines)| dated.bins(lines, &calendar)).collect();
    let period =
        |index| TimelinePeriod { name: calendar.name(index), partial: calendar.is_partial(index, [first, last]) };
    let zone = selected[0].corpus().timezone.as_ref().map_or("UTC", |zone| zone.as_str());
    Ok(PeriodSplit {
        noun,
        periods: (0..calendar.periods()).map(period).collect(),
        zone: Some(zone.to_owned()),
        split: Split { bins, bin_count: by_line.bin_count * calendar.periods(), ..by_line },
        calendar: Some(calendar),
    })
}

/// A corpus whose selected documents all have dates that are exact enough.
struct Dated<'a> {
    corpus: &'a Selected,
    field: Located<String>,
    /// Each document's number and date.
    moments: Vec<(usize, Moment)>,
}

impl<'a> Dated<'a> {
    fn new(corpus: &'a Selected, every: Every) -> Result<Self, Diagnostic> {
        let field = corpus.corpus().date_column.clone().unwrap_or_else(|| String::new().into());
        let documents = &corpus.selection.documents;
        let read = corpus.fields.moments(&field, documents)?;
        let moments = documents.ones().filter_map(|document| Some((document, *read[document].as_ref().ok()?)));
        let dated = Self { corpus, field, moments: moments.collect() };
        if let Some(first) = documents.ones().find(|&document| read[document].is_err()) {
            return Err(dated.undated(first, documents.count_ones(..) - dated.moments.len() - 1));
        }
        dated.require_precision(every)?;
        Ok(dated)
    }

    fn place_of(&self, document: usize) -> Place {
        self.corpus.fields.place_of(document, Some(&self.field))
    }

    fn written(&self, moment: Moment) -> String {
        written_date(moment, &self.corpus.fields.dates.zone)
    }

    /// The error for the `first` document without a date, which so many `others` follow.
    fn undated(&self, first: usize, others: usize) -> Diagnostic {
        let (noun, field) = (self.corpus.ledger.noun, &self.field.value);
        let others = if others > 0 { format!(", and nor do {others} more") } else { String::new() };
        let hint =
            format!("fill it in, or leave undated ones out with `where: {{{field}: {{min: 1000}}}}` on the corpus");
        Diagnostic::new(format!("this {noun} has no date in `{field}`{others}")).at(&self.place_of(first)).hint(hint)
    }

    fn require_precision(&self, every: Every) -> Result<(), Diagnostic> {
        // Spreadsheets drop a time of midnight, so one date without a time proves nothing.
        let has_no_times = || self.moments.iter().all(|(_, moment)| moment.precision < Precision::Time);
        let needed = match every {
            Every::Hour if has_no_times() => Precision::Time,
            Every::Hour | Every::Day | Every::Days(_) | Every::Week => Precision::Day,
            Every::Month | Every::Quarter => Precision::Month,
            Every::Year | Every::Decade => Precision::Year,
        };
        let Some(&(document, moment)) = self.moments.iter().find(|(_, moment)| moment.precision < needed) else {
            return Ok(());
        };
        let message = format!("the date `{}` does not say which {} it is in", self.written(moment), every.noun());
        let hint = "give a fuller date, or choose a longer period with `every`";
        Err(Diagnostic::new(message).at(&self.place_of(document)).hint(hint))
    }

    /// Each document's part, given its line.
    fn bins(&self, lines: &Bins, calendar: &Calendar) -> Bins {
        let lines = self.corpus.portion(0, lines.clone());
        let mut bins = vec![NO_BIN; self.corpus.tape().documents];
        for &(document, moment) in &self.moments {
            let line = lines.bin_of(document);
            if line != NO_BIN
                && let Some(period) = calendar.period_of(moment.second)
            {
                bins[document] = line * calendar.periods() as u32 + period as u32;
            }
        }
        Bins::Each(Arc::new(bins))
    }
}

/// Blames the date furthest from the middle one, which is the stray if there is one. `every` is at `place`.
fn too_many(place: &Place, noun: &str, corpora: &[Dated]) -> Diagnostic {
    struct DatedDocument<'a> {
        moment: Moment,
        document: usize,
        corpus: &'a Dated<'a>,
    }
    let mut all = Vec::new();
    for corpus in corpora {
        all.extend(corpus.moments.iter().map(|&(document, moment)| DatedDocument { moment, document, corpus }));
    }
    all.sort_by_key(|entry| entry.moment.second);
    let (first, middle, last) = (&all[0], &all[all.len() / 2], &all[all.len() - 1]);
    let is_early = middle.moment.second - first.moment.second >= last.moment.second - middle.moment.second;
    let (stray, other_end, bound) = if is_early { (first, last, "min") } else { (last, first, "max") };
    let message = format!(
        "the date `{}` makes a timeline of more than {}, reaching to {}",
        stray.corpus.written(stray.moment),
        wording::counted(MOST_PERIODS as f64, noun),
        stray.corpus.written(other_end.moment)
    );
    let hint = format!(
        "correct it, leave it out with `where: {{{}: {{{bound}: DATE}}}}`, or choose a longer period (line {})",
        stray.corpus.field.value, place.line
    );
    Diagnostic::new(message).at(&stray.corpus.place_of(stray.document)).hint(hint)
}
