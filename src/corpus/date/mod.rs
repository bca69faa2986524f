//! Reads a field's values as dates.
//!
//! A time without an offset is in the corpus's zone. The order of day and month comes from the whole column or from
//! `date_format`, and is never assumed. So does what a bare number means.

mod numeric;
mod scan;
#[cfg(test)]
mod tests;
mod written;

use std::ops::Range;

use jiff::fmt::strtime;
use jiff::tz::TimeZone;
use rayon::prelude::*;

use super::batch::{Column, Unreadable};
use super::number::{is_missing, quoted};
use crate::diagnostic::{Diagnostic, Diagnostics, Located, nearest};
use numeric::{DateClues, Numeric};
use scan::{Order, Reading};
use written::Written;
pub use written::clock_at;

/// How a corpus writes its dates, and the zone of its calendar.
#[derive(Clone, Debug)]
pub struct Dates {
    pub zone: TimeZone,
    format: Option<String>,
}

/// How exact a written date is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Year,
    Month,
    Day,
    Time,
}

/// A date's first second, in Unix time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub second: i64,
    pub precision: Precision,
}

/// One batch's dates, before the order of day and month is known.
#[derive(Default)]
struct Unsettled {
    moments: Vec<Result<Moment, Unreadable>>,
    /// The values that could be either way round.
    open: Vec<u32>,
    day_first: bool,
    month_first: bool,
}

/// Whether `value` is a date in a form that needs no `date_format`.
pub fn is_date(value: &str) -> bool {
    !matches!(scan::read(value, DateClues::of(value)), Err(Unreadable::Invalid | Unreadable::Missing))
}

impl Dates {
    /// Checks `date_format` and `timezone`.
    pub fn new(format: Option<&Located<String>>, zone: Option<&Located<String>>) -> Result<Self, Diagnostics> {
        let mut problems = Diagnostics::default();
        let format = format.and_then(|written| problems.keep(checked_format(written)));
        let zone = zone.and_then(|written| problems.keep(time_zone(written))).unwrap_or(TimeZone::UTC);
        problems.or(Self { zone, format })
    }

    /// Each of each column's `values` as a date, in parallel. The columns are all the batches of one field.
    pub fn read(&self, columns: &[&Column]) -> Vec<Vec<Result<Moment, Unreadable>>> {
        let values = columns.par_iter().flat_map_iter(|column| column.values.iter());
        let evidence = values.map(DateClues::of).reduce(DateClues::default, DateClues::with);
        let batches: Vec<Unsettled> = columns.par_iter().map(|column| self.read_alone(column, evidence)).collect();
        let day_first = batches.iter().any(|batch| batch.day_first);
        let is_settled = day_first != batches.iter().any(|batch| batch.month_first);
        let settle = |(mut batch, column): (Unsettled, &&Column)| {
            for &index in batch.open.iter().filter(|_| is_settled) {
                if let Ok(Reading::Either { day_month, month_day }) = self.reading(column.values.get(index), evidence) {
                    batch.moments[index as usize] = self.moment(if day_first { day_month } else { month_day });
                }
            }
            batch.moments
        };
        batches.into_par_iter().zip(columns).map(settle).collect()
    }

    fn read_alone(&self, column: &Column, evidence: DateClues) -> Unsettled {
        let mut batch = Unsettled { moments: Vec::with_capacity(column.values.len()), ..Unsettled::default() };
        for (index, value) in column.values.iter().enumerate() {
            batch.moments.push(self.reading(value, evidence).and_then(|reading| match reading {
                Reading::Certain(written, order) => {
                    batch.day_first |= order == Some(Order::DayFirst);
                    batch.month_first |= order == Some(Order::MonthFirst);
                    self.moment(written)
                }
                Reading::Either { .. } => {
                    batch.open.push(index as u32);
                    Err(Unreadable::Ambiguous)
                }
            }));
        }
        batch
    }

    fn reading(&self, value: &str, evidence: DateClues) -> Result<Reading, Unreadable> {
        if is_missing(value) {
            return Err(Unreadable::Missing);
        }
        let Some(format) = &self.format else { return scan::read(value, evidence) };
        match Written::in_format(format, value) {
            Some(written) => Ok(Reading::Certain(written, None)),
            // A workbook's true dates arrive in ISO form, among those that were typed as text.
            None if !format.starts_with("%Y") && value.get(4..5) == Some("-") => scan::read(value, evidence),
            None => Err(Unreadable::Invalid),
        }
    }

    fn moment(&self, written: Written) -> Result<Moment, Unreadable> {
        let second = written.first_second(&self.zone).ok_or(Unreadable::Invalid)?;
        Ok(Moment { second, precision: written.precision() })
    }

    /// The message and remedy for `value`, without a place.
    pub fn explain(&self, problem: &Unreadable, value: &str) -> Diagnostic {
        let shown = quoted(value);
        match (problem, &self.format) {
            (Unreadable::Missing, _) => Diagnostic::new("this document has no date")
                .hint("give it one, or leave such documents out with `where`"),
            (_, Some(format)) => Diagnostic::new(format!("{shown} is not a date of the form `{format}`"))
                .hint("correct the date, or `date_format`"),
            (Unreadable::Invalid, None) => Diagnostic::new(format!("{shown} is not a date")).hint(
                "write it like `2022-01-31`, or describe its form with `date_format`, such as `'%d.%m.%Y %H:%M'`",
            ),
            (Unreadable::Ambiguous, None) if let Some(number) = Numeric::of(value) => {
                if number.has_short_year() {
                    return Diagnostic::new(format!("{shown} is ambiguous: it could have a year of two digits")).hint(
                        "set `date_format` to `'%y%m%d'`, `'%d%m%y'` or `'%m%d%y'` for a day, or `'%Y%m'` for a month",
                    );
                }
                Diagnostic::new(format!("{shown} is ambiguous, in a column whose Unix times have another length"))
                    .hint("write all its dates in one form, or set `date_format`, which is `'%s'` for Unix seconds")
            }
            (Unreadable::Ambiguous, None) => {
                let doubt = match scan::read(value, DateClues::default()) {
                    Ok(_) => "could have the day or the month first, and the other dates do not settle which",
                    Err(_) => "has a year of two digits",
                };
                Diagnostic::new(format!("{shown} {doubt}"))
                    .hint(format!("set `date_format` {}", format_examples(value)))
            }
        }
    }

    /// The seconds that a date in the manifest covers: its whole year, month, day, minute or second.
    pub fn span(&self, written: &Located<String>) -> Result<Range<i64>, Diagnostic> {
        let value = written.trim();
        let in_format = self.format.as_ref().and_then(|format| Written::in_format(format, value));
        let date = in_format.or(match scan::read(value, DateClues::of_manifest(value)) {
            Ok(Reading::Certain(date, _)) => Some(date),
            _ => None,
        });
        date.and_then(|date| date.seconds(&self.zone)).ok_or_else(|| {
            written
                .error(format!("{} is not a date, or could be several", quoted(value)))
                .hint("write it like `2022`, `2022-01`, `2022-01-31` or `2022-01-31 14:30`")
        })
    }
}

/// The formats that could be meant by an ambiguous `value`, ready to paste.
fn format_examples(value: &str) -> String {
    let (date, time) = value.split_once(' ').filter(|(_, time)| time.contains(':')).unwrap_or((value, ""));
    let separator = date.chars().find(|c| !c.is_alphanumeric()).unwrap_or('/');
    let year = if date.rsplit(separator).next().is_some_and(|year| year.len() >= 4) { "%Y" } else { "%y" };
    let seconds = if time.matches(':').count() > 1 { ":%S" } else { "" };
    let time = match time {
        "" => String::new(),
        _ if time.ends_with(['m', 'M']) => format!(" %I:%M{seconds} %p"),
        _ => format!(" %H:%M{seconds}"),
    };
    let example = |first, second| format!("`'{first}{separator}{second}{separator}{year}{time}'`");
    if date.contains(char::is_alphabetic) {
        return format!("to a form such as {}", example("%d", "%b"));
    }
    format!("to {} for the day first, or {} for the month", example("%d", "%m"), example("%m", "%d"))
}

/// A format is sound if it reads back a date that it has written.
fn checked_format(written: &Located<String>) -> Result<String, Diagnostic> {
    let sample = jiff::Timestamp::from_second(1_700_000_000).ok().zip(TimeZone::get("Europe/Paris").ok());
    let text =
        sample.and_then(|(instant, zone)| strtime::format(&written.value, &instant.to_zoned_datetime(zone)).ok());
    match text.and_then(|text| Written::in_format(written, &text)) {
        Some(_) => Ok(written.value.clone()),
        None => Err(written.error(format!("`{}` does not describe a date with a year", written.value)).hint(
            "use strftime's codes, as in `'%d/%m/%Y %H:%M'`: %Y or %y year, %m or %b month, %d day, %H hour, %M \
             minute, %S second, %z offset",
        )),
    }
}

fn time_zone(written: &Located<String>) -> Result<TimeZone, Diagnostic> {
    let name = written.trim();
    TimeZone::get(name).ok().or_else(|| scan::offset(name).map(TimeZone::fixed)).ok_or_else(|| {
        let mut zones: Vec<String> = jiff::tz::db().available().map(|zone| zone.to_string()).collect();
        zones.sort();
        let problem = written.error(format!("no time zone is named `{name}`"));
        match nearest(&name.replace(' ', "_"), &zones) {
            Some(near) => problem.hint(format!("did you mean `{near}`?")),
            None => problem.hint("write a name such as `America/New_York`, or an offset such as `+05:30`"),
        }
    })
}
