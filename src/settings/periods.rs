//! The length of a timeline's periods.

use super::filter::{Duration, DurationUnit, parse_duration};
use crate::yaml::Item;

/// The most periods that a timeline may have.
pub const MOST_PERIODS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Every {
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
    Decade,
    Days(u16),
}

const NAMED: [(&str, Every); 7] = [
    ("hour", Every::Hour),
    ("day", Every::Day),
    ("week", Every::Week),
    ("month", Every::Month),
    ("quarter", Every::Quarter),
    ("year", Every::Year),
    ("decade", Every::Decade),
];

impl Every {
    pub fn read(item: Item) -> Option<Self> {
        let Some(length) = item.scalar().filter(|text| text.starts_with(|c: char| c.is_ascii_digit())) else {
            return item.choice(&NAMED);
        };
        match parse_duration(length) {
            Some(Duration { count: count @ 1.., unit: DurationUnit::Day }) => Some(Every::Days(count)),
            _ => item.expected("`hour`, `day`, `week`, `month`, `quarter`, `year`, `decade`, or days, as in `14 days`"),
        }
    }

    /// What one period is called.
    pub fn noun(self) -> String {
        let noun = match self {
            Every::Hour => "hour",
            Every::Day | Every::Days(1) => "day",
            Every::Week => "week",
            Every::Month => "month",
            Every::Quarter => "quarter",
            Every::Year => "year",
            Every::Decade => "decade",
            Every::Days(days) => return format!("{days}-day period"),
        };
        noun.to_owned()
    }
}
