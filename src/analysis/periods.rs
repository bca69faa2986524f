//! Sorts a timeline's documents into periods and lines.

use std::sync::Arc;

use super::{PeriodReport, Warning, privacy};
use crate::corpus::date::{Moment, Precision};
use crate::counts::{Bins, Calendar, Destination, Division, NO_BIN, PeriodName, Selected, written_date};
use crate::diagnostic::{Diagnostic, Located};
use crate::manifest::{Analysis, Every, Lines, MOST_PERIODS, Periods, Timeline};
use crate::wording;

/// The most lines that a timeline may have.
const MOST_LINES: usize = 60;

/// Where each document of a timeline goes. It holds for every tokenizer, since documents do not depend on one.
pub struct Schedule {
    pub noun: String,
    pub periods: Vec<PeriodReport>,
    pub groups: Vec<String>,
    pub ungrouped: u64,
    calendar: Option<Calendar>,
    /// For each corpus, each document's line; with a calendar, its bin.
    bins: Vec<Bins>,
}

impl Schedule {
    pub fn new(analysis: &Analysis, timeline: &Timeline, corpora: &[Selected]) -> Result<Self, Diagnostic> {
        let (values, lines, ungrouped) = lines(timeline, corpora)?;
        let groups = privacy::public_names(&values, &analysis.text);
        let mut schedule =
            Self { noun: "segment".into(), periods: Vec::new(), groups, ungrouped, calendar: None, bins: lines };
        match *timeline.periods {
            Periods::Segments(count) => schedule.periods = (0..count).map(|index| segment(index, count)).collect(),
            Periods::Every(every) => schedule.date(timeline, every, corpora)?,
        }
        Ok(schedule)
    }

    pub fn lines(&self) -> usize {
        self.groups.len().max(1)
    }

    pub fn divide(&self, corpora: &[Selected]) -> Division {
        let parts = corpora
            .iter()
            .zip(&self.bins)
            .enumerate()
            .map(|(index, (corpus, bins))| corpus.part(index, bins.clone()))
            .collect();
        let (periods, bins) = (self.periods.len() as u32, self.lines() * self.periods.len());
        match self.calendar {
            Some(_) => Division { parts, bins },
            None => Division { parts, bins: self.lines() }
                .rebinned(bins, |member| Destination::Blocks(member.bin * periods..(member.bin + 1) * periods)),
        }
    }

    fn date(&mut self, timeline: &Timeline, every: Every, corpora: &[Selected]) -> Result<(), Diagnostic> {
        self.noun = noun(every);
        let dated =
            corpora.iter().map(|corpus| Dated::new(corpus, every, &self.noun)).collect::<Result<Vec<_>, _>>()?;
        let moments = || dated.iter().flat_map(|dated| dated.moments.iter().map(|&(_, moment)| moment));
        let ends = moments().min_by_key(|moment| moment.second).zip(moments().max_by_key(|moment| moment.second));
        let (first, last) =
            ends.ok_or_else(|| timeline.periods.error("no document has a date").hint("check the corpus's filters"))?;
        let dates = &corpora[0].fields.dates;
        let anchor =
            timeline.start.as_ref().map_or(Ok(first.second), |start| dates.span(start).map(|span| span.start))?;
        let calendar = Calendar::new(every, &dates.zone, [first.second, last.second], anchor);
        let calendar = calendar.ok_or_else(|| too_many(&timeline.periods, &self.noun, &dated))?;
        if calendar.periods() == 1 {
            let message = format!("every document lies in one {}, {}", self.noun, calendar.name(0).label);
            return Err(timeline
                .periods
                .error(message)
                .hint("choose a shorter period, or check `date_column` and the corpus's filters"));
        }
        for (index, (dated, bins)) in dated.iter().zip(&mut self.bins).enumerate() {
            let (lines, mut each) =
                (dated.corpus.part(index, bins.clone()), vec![NO_BIN; dated.corpus.selection.tape.documents]);
            for &(document, moment) in &dated.moments {
                let line = lines.bin_of(document);
                if let Some(period) = calendar.period_of(moment.second).filter(|_| line != NO_BIN) {
                    each[document] = line * calendar.periods() as u32 + period as u32;
                }
            }
            *bins = Bins::Each(Arc::new(each));
        }
        let period =
            |index| PeriodReport { name: calendar.name(index), partial: calendar.is_partial(index, [first, last]) };
        (self.periods, self.calendar) = ((0..calendar.periods()).map(period).collect(), Some(calendar));
        Ok(())
    }

    /// Each event's position, in order, and a warning for any that lies outside the timeline.
    pub fn events(
        &self,
        timeline: &Timeline,
        corpus: &Selected,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<(f64, String)>, Diagnostic> {
        let mut events = Vec::new();
        for (when, label) in &timeline.events {
            let position = match &self.calendar {
                Some(calendar) => corpus.fields.dates.span(when).map(|span| calendar.position_of(span))?,
                None => when
                    .parse::<f64>()
                    .ok()
                    .map(|segment| segment - 0.5)
                    .filter(|&at| 0.0 <= at && at <= self.periods.len() as f64),
            };
            let [first, last] = [0, self.periods.len() - 1].map(|period| &self.periods[period].name.label);
            let outside = when.error(format!(
                "the event `{label}` is not drawn: it lies outside the timeline, which runs from {first} to {last}"
            ));
            let hint = if self.calendar.is_some() {
                "correct its date, or remove it"
            } else {
                "give the number of its segment, as in `7: The chase`"
            };
            match position {
                Some(position) => events.push((position, label.clone())),
                None => warnings.push(Warning { code: "event-outside", problem: outside.hint(hint) }),
            }
        }
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(events)
    }
}

fn noun(every: Every) -> String {
    match every {
        Every::Hour => "hour",
        Every::Day | Every::Days(1) => "day",
        Every::Week => "week",
        Every::Month => "month",
        Every::Quarter => "quarter",
        Every::Year => "year",
        Every::Decade => "decade",
        Every::Days(days) => return format!("{days}-day period"),
    }
    .to_owned()
}

fn segment(index: usize, count: usize) -> PeriodReport {
    let number = index + 1;
    let name = PeriodName {
        label: format!("Segment {number}"),
        key: format!("segment-{number:00$}", count.ilog10() as usize + 1),
        start: String::new(),
        tick: (number.to_string(), None),
        roundness: [2, 5, 10, 20, 50, 100, 500, 1000]
            .iter()
            .rposition(|round| number.is_multiple_of(*round))
            .map_or(0, |rank| rank as u8 + 1),
    };
    PeriodReport { name, partial: false }
}

/// The groups' values, each corpus's documents by line, and how many documents are in none.
fn lines(timeline: &Timeline, corpora: &[Selected]) -> Result<(Vec<String>, Vec<Bins>, u64), Diagnostic> {
    match &timeline.lines {
        None => Ok((Vec::new(), vec![Bins::All(0)], 0)),
        Some(Lines::Corpora(specs)) => Ok((
            specs.iter().map(|spec| spec.label.clone()).collect(),
            (0..specs.len() as u32).map(Bins::All).collect(),
            0,
        )),
        Some(Lines::By(field)) => {
            let (names, bins, blank) = corpora[0].grouped_by(field, MOST_LINES)?;
            Ok((names, vec![bins], blank))
        }
    }
}

/// A corpus whose selected documents all have dates that are exact enough.
struct Dated<'a> {
    corpus: &'a Selected,
    field: Located<String>,
    moments: Vec<(usize, Moment)>,
}

impl<'a> Dated<'a> {
    fn new(corpus: &'a Selected, every: Every, noun: &str) -> Result<Self, Diagnostic> {
        let field = corpus.fields.corpus.date_column.clone().unwrap_or_else(|| String::new().into());
        let (documents, place) =
            (&corpus.selection.documents, |document| corpus.fields.place_of(document, Some(&field)));
        let read = corpus.fields.moments(&field, documents)?;
        let moments: Vec<_> =
            documents.ones().filter_map(|document| Some((document, *read[document].as_ref().ok()?))).collect();
        if let Some(first) = documents.ones().find(|&document| read[document].is_err()) {
            let others = documents.count_ones(..) - moments.len() - 1;
            let others = if others > 0 { format!(", and nor do {others} more") } else { String::new() };
            let problem =
                Diagnostic::new(format!("this {} has no date in `{}`{others}", corpus.ledger.noun, field.value));
            let hint = format!(
                "fill it in, or leave undated ones out with `where: {{{}: {{min: 1000}}}}` on the corpus",
                field.value
            );
            return Err(problem.at(&place(first)).hint(hint));
        }
        // Spreadsheets drop a time of midnight, so one date without a time proves nothing.
        let needed = match every {
            Every::Hour if moments.iter().all(|(_, moment)| moment.precision < Precision::Time) => Precision::Time,
            Every::Hour | Every::Day | Every::Days(_) | Every::Week => Precision::Day,
            Every::Month | Every::Quarter => Precision::Month,
            Every::Year | Every::Decade => Precision::Year,
        };
        if let Some(&(document, moment)) = moments.iter().find(|(_, moment)| moment.precision < needed) {
            let problem = Diagnostic::new(format!(
                "the date `{}` does not say which {noun} it is in",
                written_date(moment, &corpus.fields.dates.zone)
            ));
            return Err(problem
                .at(&place(document))
                .hint("give a fuller date, or choose a longer period with `every`"));
        }
        Ok(Self { corpus, field, moments })
    }
}

/// Blames the date furthest from the middle one, which is the stray if there is one.
fn too_many(periods: &Located<Periods>, noun: &str, dated: &[Dated]) -> Diagnostic {
    let mut all: Vec<_> = dated
        .iter()
        .flat_map(|dated| dated.moments.iter().map(move |&(document, moment)| (moment, document, dated)))
        .collect();
    all.sort_by_key(|(moment, ..)| moment.second);
    let [first, middle, last] = [0, all.len() / 2, all.len() - 1].map(|index| all[index]);
    let is_early = middle.0.second - first.0.second >= last.0.second - middle.0.second;
    let ((stray, document, dated), (other, ..)) = if is_early { (first, last) } else { (last, first) };
    let written = |moment| written_date(moment, &dated.corpus.fields.dates.zone);
    let limit = wording::counted(MOST_PERIODS as f64, noun);
    let problem = Diagnostic::new(format!(
        "the date `{}` makes a timeline of more than {limit}, reaching to {}",
        written(stray),
        written(other)
    ));
    let bound = if is_early { "min" } else { "max" };
    let hint = format!(
        "correct it, leave it out with `where: {{{}: {{{bound}: DATE}}}}`, or choose a longer period (line {})",
        dated.field.value, periods.place.line
    );
    problem.at(&dated.corpus.fields.place_of(document, Some(&dated.field))).hint(hint)
}
