//! The fields that a corpus's date column gives, such as `created_at.weekday`: their names, values and tests.

use std::ops::RangeInclusive;

use jiff::civil::DateTime;

use crate::corpus::date::Precision;
use crate::corpus::field_key;
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::Test;
use crate::wording::shortened;

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Each has its values numbered in their natural order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DatePart {
    Hour,
    Weekday,
    Month,
    Year,
}

/// Whether `name` ends as that of a part does, whatever the corpus.
pub fn names_a_date_part(name: &str) -> bool {
    DatePart::split(name).is_some()
}

impl DatePart {
    /// The column and the part that a name such as `created_at.hour` has.
    pub fn split(name: &str) -> Option<(&str, Self)> {
        let (column, ending) = name.rsplit_once('.')?;
        let mut all = [Self::Hour, Self::Weekday, Self::Month, Self::Year].into_iter();
        Some((column, all.find(|part| part.name() == field_key(ending))?))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Hour => "hour",
            Self::Weekday => "weekday",
            Self::Month => "month",
            Self::Year => "year",
        }
    }

    /// How exact a date must be to have it.
    pub fn precision(self) -> Precision {
        match self {
            Self::Hour => Precision::Time,
            Self::Weekday => Precision::Day,
            Self::Month => Precision::Month,
            Self::Year => Precision::Year,
        }
    }

    pub fn of(self, clock: DateTime) -> i16 {
        match self {
            Self::Hour => clock.hour().into(),
            Self::Weekday => clock.weekday().to_monday_zero_offset().into(),
            Self::Month => i16::from(clock.month()) - 1,
            Self::Year => clock.year(),
        }
    }

    pub fn label(self, value: i16) -> String {
        self.names().get(value as usize).map_or_else(|| value.to_string(), |&name| name.to_owned())
    }

    /// Where a weekday or a month stands among the others. Hours and years sort as the numbers that they are.
    pub fn rank_of(self, label: &str) -> Option<usize> {
        self.names().iter().position(|&name| name == label)
    }

    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Weekday => &WEEKDAYS,
            Self::Month => &MONTHS,
            Self::Hour | Self::Year => &[],
        }
    }

    fn values(self) -> RangeInclusive<i16> {
        match self {
            Self::Hour => 0..=23,
            Self::Weekday => 0..=6,
            Self::Month => 0..=11,
            Self::Year => 0..=9999,
        }
    }

    /// `test` of the field `name`, with the labels that it means in place of what was typed.
    pub fn in_labels(self, name: &Located<String>, test: &Test) -> Result<Test, Diagnostic> {
        let each = |test| self.in_labels(name, test);
        Ok(match test {
            Test::OneOf(typed) => {
                let meant: Result<Vec<_>, _> = typed.iter().map(|typed| self.labels_meant_by(typed)).collect();
                Test::OneOf(meant?.concat())
            }
            Test::Between { min, max } => {
                let end = |typed: &Option<Located<String>>, open: i16| match typed {
                    Some(typed) => self.parse(typed).ok_or_else(|| self.unknown(typed)),
                    None => Ok(open),
                };
                Test::OneOf(self.labels_from(end(min, *self.values().start())?, end(max, *self.values().end())?))
            }
            Test::Matches(_) => test.clone(),
            Test::Not(test) => Test::Not(Box::new(each(test)?)),
            Test::All(tests) => Test::All(tests.iter().map(each).collect::<Result<_, _>>()?),
            Test::Last { .. } => {
                let problem = name.error(format!("`last` needs whole dates, and `{}` is a part of one", name.value));
                return Err(problem.hint("test the date column itself"));
            }
        })
    }

    /// Of a value, a range such as `Mon-Fri`, or the blank of a document without a date.
    fn labels_meant_by(self, typed: &Located<String>) -> Result<Vec<Located<String>>, Diagnostic> {
        if typed.trim().is_empty() {
            return Ok(vec![typed.clone()]);
        }
        let ends = ["-", "–", "..", " to "].into_iter().find_map(|mark| typed.split_once(mark));
        let (first, last) = ends.unwrap_or((typed, typed));
        let (first, last) = self.parse(first).zip(self.parse(last)).ok_or_else(|| self.unknown(typed))?;
        Ok(self.labels_from(first, last))
    }

    /// With both ends. A range may run past midnight, Sunday or December.
    fn labels_from(self, first: i16, last: i16) -> Vec<Located<String>> {
        let wraps = first > last && self != Self::Year;
        let holds =
            |value: &i16| if wraps { *value >= first || *value <= last } else { (first..=last).contains(value) };
        self.values().filter(holds).map(|value| self.label(value).into()).collect()
    }

    fn parse(self, typed: &str) -> Option<i16> {
        const SHORTEST_NAME: usize = 3;
        let typed = typed.trim().trim_end_matches('.').to_lowercase();
        let is_meant = |name: &&str| typed.len() >= SHORTEST_NAME && name.to_lowercase().starts_with(&typed);
        let named = self.names().iter().position(is_meant).map(|index| index as i16);
        let value = match self {
            Self::Hour => hour(&typed),
            // Programs disagree on which day is number 1.
            Self::Weekday => named,
            Self::Month => named.or_else(|| typed.parse::<i16>().ok()?.checked_sub(1)),
            Self::Year => typed.parse().ok(),
        };
        value.filter(|value| self.values().contains(value))
    }

    fn unknown(self, typed: &Located<String>) -> Diagnostic {
        let (noun, hint) = match self {
            Self::Hour => ("an hour", "write 0 to 23 or `9am`, or a range such as `9-17`"),
            Self::Weekday => ("a weekday", "write a name such as `Monday` or `Mon`, or a range such as `Mon-Fri`"),
            Self::Month => ("a month", "write a name such as `March` or `Mar`, 1 to 12, or a range such as `Jun-Aug`"),
            Self::Year => ("a year", "write a number such as 2020, or a range such as `2010-2019`"),
        };
        typed.error(format!("`{}` is not {noun}", shortened(typed, 60))).hint(hint)
    }
}

/// `17`, `17:00` or `5pm`.
fn hour(typed: &str) -> Option<i16> {
    let number = |text: &str| text.trim().trim_end_matches(":00").parse::<i16>().ok();
    let on_a_dial = |text| number(text).filter(|hour| (1..=12).contains(hour)).map(|hour| hour % 12);
    match (typed.strip_suffix("am"), typed.strip_suffix("pm")) {
        (Some(morning), _) => on_a_dial(morning),
        (_, Some(afternoon)) => Some(on_a_dial(afternoon)? + 12),
        (None, None) => number(typed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twelve_is_the_first_hour_of_each_half_of_the_day() {
        let hours = ["12am", "12 PM", "1:00pm", "09", "23:00"].map(|typed| DatePart::Hour.parse(typed));
        assert_eq!(hours, [0, 12, 13, 9, 23].map(Some));
        assert_eq!(["24", "0am", "13pm", "9:30", "-1"].map(|typed| DatePart::Hour.parse(typed)), [None; 5]);
    }
}
