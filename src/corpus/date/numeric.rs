//! Dates that are written as one number: a year, a spreadsheet's day, digits such as `20220131`, or Unix time.
//!
//! A number's length suggests which it is, but only its column can say. Unix time has one unit in a column, and six
//! digits are a month or a day in all of it.

use jiff::SignedDuration;
use jiff::civil::Time;

use super::written::{Unit, Written};
use crate::corpus::batch::Unreadable;

/// The start of the year 2200. A later number is an id or a placeholder, and says nothing of its column.
const LATEST_SECOND: i64 = 7_258_118_400;

/// The units of Unix time, in parts of a second.
const UNITS: [i64; 4] = [1, 1_000, 1_000_000, 1_000_000_000];

pub(super) struct Numeric<'a> {
    whole: i64,
    /// Of the whole part, with any zeros before it.
    digits: usize,
    fraction: &'a str,
}

/// What the numbers of a column show about all of them.
#[derive(Clone, Copy, Default)]
pub(super) struct DateClues {
    /// How many numbers have the length of a Unix time in each of [`UNITS`].
    unix_times: [usize; UNITS.len()],
    /// Some number is like `202201311430`.
    has_compact_times: bool,
    /// Some six digits are surely like `202201`.
    has_months: bool,
    /// Some are surely like `220131`.
    has_short_years: bool,
}

impl DateClues {
    /// For a date in the manifest, where six digits are a month if they can be.
    pub fn of_manifest(value: &str) -> Self {
        Self { has_months: true, ..Self::of(value) }
    }

    pub fn of(value: &str) -> Self {
        let mut evidence = Self::default();
        let Some(number) = Numeric::of(value) else { return evidence };
        if number.digits == 6 {
            let (is_month, is_day) = (number.calendar().is_some(), number.has_short_year());
            let (century, ending) = (number.whole / 10_000, number.whole % 100);
            evidence.has_short_years = is_day && (!is_month || century > 20);
            // Days that all fall on the 2nd to the 12th, in 2020, are far rarer than months. First days are not.
            evidence.has_months = is_month && (!is_day || century == 20 && ending > 1);
        } else if number.may_be_compact_time() {
            evidence.has_compact_times = number.calendar().is_some();
        } else {
            evidence.unix_times = UNITS.map(|unit| usize::from(number.likely_unit() == Some(unit)));
        }
        evidence
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            unix_times: std::array::from_fn(|unit| self.unix_times[unit] + other.unix_times[unit]),
            has_compact_times: self.has_compact_times || other.has_compact_times,
            has_months: self.has_months || other.has_months,
            has_short_years: self.has_short_years || other.has_short_years,
        }
    }

    /// The unit that most of the column's Unix times suggest, and of several the finest.
    fn per_second(self) -> Option<i64> {
        let (count, unit) = self.unix_times.into_iter().zip(UNITS).max()?;
        (count > 0).then_some(unit)
    }
}

impl<'a> Numeric<'a> {
    pub fn of(value: &'a str) -> Option<Self> {
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let unsigned = value.strip_prefix('-').unwrap_or(value);
        let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
        let fraction = if rest.is_empty() { rest } else { rest.strip_prefix(['.', ','])? };
        if is_digits(fraction) {
            let whole = value[..value.len() - rest.len()].parse().ok()?;
            let number = Self { whole, digits: digits.len(), fraction };
            // `7.2022` is a month.
            return (number.digits > 2 || number.is_whole()).then_some(number);
        }
        // A spreadsheet's `1.64364E+09` has lost its last digits, and is refused.
        let (decimals, _) = fraction.split_once(['e', 'E'])?;
        if decimals.len() < 7 {
            return None;
        }
        let whole = value.parse::<f64>().ok().filter(|number| number.abs() < i64::MAX as f64)? as i64;
        Some(Self { whole, digits: whole.unsigned_abs().to_string().len(), fraction: "" })
    }

    pub fn read(&self, column: DateClues) -> Result<Written, Unreadable> {
        if let Some(per_second) = column.per_second() {
            // A year or a day among Unix times is likelier than a time early in 1970, but either may be meant.
            let is_recent = |date: Written| (1900..2100).contains(&date.clock.year());
            if self.per_second().is_none() && self.calendar().is_some_and(is_recent) {
                return Err(Unreadable::Ambiguous);
            }
            // A short number may be early in 1970, but a long one has no reading in a coarser unit.
            if self.likely_unit().is_some_and(|own| own > per_second) {
                return Err(Unreadable::Ambiguous);
            }
            return self.unix(per_second);
        }
        let are_months = column.has_months && !column.has_short_years;
        if !are_months && self.has_short_year() {
            return Err(Unreadable::Ambiguous);
        }
        match (self.calendar(), self.per_second()) {
            (Some(date), _) => Ok(date),
            (None, Some(_)) if column.has_compact_times => Err(Unreadable::Ambiguous),
            (None, Some(per_second)) => self.unix(per_second),
            (None, None) => Err(Unreadable::Invalid),
        }
    }

    /// Whether it could be a day such as `220131` or `310122`.
    pub fn has_short_year(&self) -> bool {
        self.digits == 6 && ["%y%m%d", "%d%m%y", "%m%d%y"].iter().any(|format| self.in_format(format).is_some())
    }

    fn is_whole(&self) -> bool {
        self.fraction.bytes().all(|digit| digit == b'0')
    }

    /// As Unix time these would be in 1976 or after 2030.
    fn may_be_compact_time(&self) -> bool {
        matches!(self.digits, 10 | 12) && matches!(self.whole / 10_i64.pow(self.digits as u32 - 2), 19 | 20)
    }

    /// The unit of Unix time that its length suggests.
    fn per_second(&self) -> Option<i64> {
        match self.digits {
            9 | 10 => Some(1),
            12 | 13 => Some(1_000),
            15 | 16 => Some(1_000_000),
            18 | 19 => Some(1_000_000_000),
            _ => None,
        }
    }

    /// That unit, if it gives a date that anyone would mean.
    fn likely_unit(&self) -> Option<i64> {
        self.per_second().filter(|per_second| self.whole / per_second < LATEST_SECOND)
    }

    fn unix(&self, per_second: i64) -> Result<Written, Unreadable> {
        Written::instant(self.whole.div_euclid(per_second)).ok_or(Unreadable::Invalid)
    }

    /// The date that it is, if it is no Unix time.
    fn calendar(&self) -> Option<Written> {
        match self.digits {
            4 => self.in_format("%Y"),
            5 => self.spreadsheet_day(),
            6 => self.in_format("%Y%m"),
            8 => self.in_format("%Y%m%d"),
            10 if self.may_be_compact_time() => self.in_format("%Y%m%d%H"),
            12 if self.may_be_compact_time() => self.in_format("%Y%m%d%H%M"),
            14 => self.in_format("%Y%m%d%H%M%S"),
            _ => None,
        }
    }

    fn in_format(&self, format: &str) -> Option<Written> {
        if self.whole < 0 || !self.is_whole() {
            return None;
        }
        let date = Written::in_format(format, &format!("{:0width$}", self.whole, width = self.digits))?;
        (1000..2200).contains(&date.clock.year()).then_some(date)
    }

    fn spreadsheet_day(&self) -> Option<Written> {
        if self.whole <= 0 {
            return None;
        }
        let seconds = (format!("0.{}", self.fraction).parse::<f64>().ok()? * 86_400.0).round() as i64;
        let epoch = jiff::civil::date(1899, 12, 30).to_datetime(Time::midnight());
        let clock = epoch.checked_add(SignedDuration::from_secs(self.whole * 86_400 + seconds)).ok()?;
        Some(Written { clock, offset: None, unit: if self.is_whole() { Unit::Day } else { Unit::Second } })
    }
}
