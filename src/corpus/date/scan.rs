//! Reads a date in any usual form, in one pass and without allocating.
//!
//! Trying a list of formats in turn would cost a failed parse for each, on every one of millions of timestamps.
//! Instead the value is taken apart into a time, an offset, a month's name and up to three numbers.

use jiff::civil::{Date, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use super::numeric::{DateClues, Numeric};
use super::written::{Unit, Written};
use crate::corpus::batch::Unreadable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

pub(super) enum Reading {
    /// With the order that it shows its column to have, if any.
    Certain(Written, Option<Order>),
    Either {
        day_month: Written,
        month_day: Written,
    },
}

fn certain(written: Option<Written>) -> Result<Reading, Unreadable> {
    written.map(|written| Reading::Certain(written, None)).ok_or(Unreadable::Invalid)
}

/// A year of two digits is `Ambiguous`, since neither its century nor its place in the date is known.
pub(super) fn read(value: &str, column: DateClues) -> Result<Reading, Unreadable> {
    if let Some(number) = Numeric::of(value) {
        return number.read(column).map(|written| Reading::Certain(written, None));
    }
    match DateParts::of(value).map(DateParts::reading) {
        None | Some(Err(Unreadable::Invalid)) => certain(from_rarer_iso(value)),
        Some(reading) => reading,
    }
}

/// Forms such as `20220131T143000Z`, `2022-01-31T14` and `2022-W05-1`.
fn from_rarer_iso(value: &str) -> Option<Written> {
    let Ok(pieces) = Pieces::parse(value) else {
        return ["%G-W%V-%u", "%GW%V%u"].iter().find_map(|format| Written::in_format(format, value));
    };
    let clock = pieces.date().to_datetime(pieces.time()?);
    match (pieces.to_numeric_offset(), pieces.to_time_zone().ok()?) {
        (None, Some(zone)) => Written::instant(zone.to_timestamp(clock).ok()?.as_second()),
        (offset, _) => Some(Written { clock, offset, unit: Unit::Second }),
    }
}

/// An offset alone, such as `+05:30` or `UTC-8`.
pub(super) fn offset(text: &str) -> Option<Offset> {
    let text = text.to_ascii_uppercase();
    let mut scanner = Scanner { rest: text.trim_start_matches("UTC").trim_start_matches("GMT").as_bytes() };
    scanner.offset().filter(|_| scanner.rest.is_empty())
}

#[derive(Clone, Copy, Default)]
struct Number {
    value: i32,
    digits: usize,
}

struct Scanner<'a> {
    rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| test(byte)).count());
        self.rest = rest;
        taken
    }

    /// A run of letters, which may have the accents of a month's name.
    fn word(&mut self) -> &'a [u8] {
        let (all, mut length) = (self.rest, 0);
        loop {
            length += self.take_while(u8::is_ascii_alphabetic).len();
            let Some(rest) = ["ä", "é", "û"].iter().find_map(|letter| self.rest.strip_prefix(letter.as_bytes()))
            else {
                return &all[..length];
            };
            length += self.rest.len() - rest.len();
            self.rest = rest;
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    fn number(&mut self) -> Option<Number> {
        let digits = Some(self.take_while(u8::is_ascii_digit)).filter(|digits| (1..=4).contains(&digits.len()))?;
        Some(Number {
            value: digits.iter().fold(0, |value, digit| 10 * value + i32::from(digit - b'0')),
            digits: digits.len(),
        })
    }

    fn two_digits(&mut self) -> Option<i32> {
        self.number().filter(|number| number.digits == 2).map(|number| number.value)
    }

    fn offset(&mut self) -> Option<Offset> {
        let sign = if self.eat(b'-') { -1 } else { self.eat(b'+').then_some(1)? };
        let (hours, minutes) = match self.number()? {
            Number { value, digits: 4 } => (value / 100, value % 100),
            Number { value, .. } => (value, if self.eat(b':') { self.two_digits()? } else { 0 }),
        };
        Offset::from_seconds(sign * (hours * 3600 + minutes * 60)).ok().filter(|_| hours <= 18 && minutes < 60)
    }
}

#[derive(Default)]
struct DateParts {
    numbers: [Number; 3],
    count: usize,
    month: Option<i32>,
    /// Hours, minutes and seconds, and which is the last one written.
    time: Option<([i32; 3], Unit)>,
    offset: Option<Offset>,
}

impl DateParts {
    fn of(value: &str) -> Option<Self> {
        let (mut parts, mut scanner) = (Self::default(), Scanner { rest: value.as_bytes() });
        while let Some(&byte) = scanner.rest.first() {
            match byte {
                b'0'..=b'9' => parts.take_number(&mut scanner)?,
                b'a' | b'p' if scanner.rest[1..].starts_with(b".m.") => {
                    parts.take_word(&[byte, b'm'])?;
                    scanner.rest = &scanner.rest[4..];
                }
                b'a'..=b'z' | b'A'..=b'Z' => parts.take_word(scanner.word())?,
                b'+' | b'-' if parts.time.is_some() && parts.count > 0 => parts.offset = Some(scanner.offset()?),
                b' ' | b'-' | b'/' | b'.' | b',' | b'_' => scanner.rest = &scanner.rest[1..],
                // Mail and JavaScript add the zone's name as a comment.
                b'(' if parts.offset.is_some() && value.ends_with(')') => break,
                _ => {
                    const SEPARATORS: [&str; 6] = ["\u{a0}", "\u{202f}", "·", "年", "月", "日"];
                    scanner.rest = SEPARATORS.iter().find_map(|mark| scanner.rest.strip_prefix(mark.as_bytes()))?;
                }
            }
        }
        Some(parts)
    }

    fn take_number(&mut self, scanner: &mut Scanner) -> Option<()> {
        let number = scanner.number()?;
        if !scanner.eat(b':') {
            if self.time.is_none()
                && matches!(scanner.rest.trim_ascii_start(), [b'a' | b'A' | b'p' | b'P', b'm' | b'M', ..])
            {
                self.time = Some(([number.value, 0, 0], Unit::Hour));
                return Some(());
            }
            *self.numbers.get_mut(self.count)? = number;
            self.count += 1;
            return Some(());
        }
        let minute = scanner.two_digits()?;
        let (second, unit) = if scanner.eat(b':') { (scanner.two_digits()?, Unit::Second) } else { (0, Unit::Minute) };
        if matches!(scanner.rest, [b'.' | b',', b'0'..=b'9', ..]) && unit == Unit::Second {
            scanner.rest = &scanner.rest[1..];
            scanner.take_while(u8::is_ascii_digit);
        }
        self.time.replace(([number.value, minute, second], unit)).is_none().then_some(())
    }

    fn take_word(&mut self, word: &[u8]) -> Option<()> {
        #[rustfmt::skip]
        const MONTHS: [&str; 12] = [
            "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
            "november", "december",
        ];
        /// German and then French, which are known only in full.
        #[rustfmt::skip]
        const OTHER_MONTHS: [&str; 24] = [
            "januar", "februar", "märz", "april", "mai", "juni", "juli", "august", "september", "oktober", "november",
            "dezember", "janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre", "octobre",
            "novembre", "décembre",
        ];
        const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
        let mut lower = [0; 9];
        let lower = lower.get_mut(..word.len())?;
        lower.iter_mut().zip(word).for_each(|(lower, letter)| *lower = letter.to_ascii_lowercase());
        let lower = &*lower;
        let abbreviates =
            |name: &&str| lower.len() >= 3 && name.as_bytes()[..3] == lower[..3] && name.as_bytes().starts_with(lower);
        let other_month = || OTHER_MONTHS.iter().position(|name| name.as_bytes() == lower).map(|index| index % 12);
        match (lower, zone_hours(lower)) {
            (b"t" | b"st" | b"nd" | b"rd" | b"th" | b"at" | b"of", _) => {}
            (b"am" | b"pm", _) => {
                let ([hour, ..], _) = self.time.as_mut().filter(|([hour, ..], _)| *hour <= 12)?;
                *hour = *hour % 12 + if lower[0] == b'p' { 12 } else { 0 };
            }
            (_, Some(hours)) => self.offset = self.offset.or(Offset::from_hours(hours).ok()),
            _ => match MONTHS.iter().position(abbreviates).or_else(other_month) {
                Some(index) if self.month.is_none() => self.month = Some(index as i32 + 1),
                _ => WEEKDAYS.iter().any(abbreviates).then_some(())?,
            },
        }
        Some(())
    }

    fn reading(self) -> Result<Reading, Unreadable> {
        let is_year = |number: &Number| number.digits == 4;
        let day = |year: &Number, month, day: &Number| self.on(year.value, month, day.value, Unit::Day);
        certain(match (self.month, &self.numbers[..self.count]) {
            (Some(month), [year]) if is_year(year) => self.on(year.value, month, 1, Unit::Month),
            (Some(month), [year, number] | [number, year]) if is_year(year) => day(year, month, number),
            (None, [year, month] | [month, year]) if is_year(year) && month.digits <= 2 => {
                self.on(year.value, month.value, 1, Unit::Month)
            }
            (None, [year, month, number]) if is_year(year) => day(year, month.value, number),
            (None, [first, second, year]) if is_year(year) => {
                match (day(year, second.value, first), day(year, first.value, second)) {
                    (same, _) if first.value == second.value => same,
                    (Some(day_month), Some(month_day)) => return Ok(Reading::Either { day_month, month_day }),
                    (Some(written), None) => return Ok(Reading::Certain(written, Some(Order::DayFirst))),
                    (None, Some(written)) => return Ok(Reading::Certain(written, Some(Order::MonthFirst))),
                    (None, None) => None,
                }
            }
            (Some(_), [_, year]) | (None, [_, _, year]) if year.digits == 2 => return Err(Unreadable::Ambiguous),
            _ => None,
        })
    }

    /// The time of these parts on a given day, which is written down to `unit`.
    fn on(&self, year: i32, month: i32, day: i32, unit: Unit) -> Option<Written> {
        let small = |number: i32| i8::try_from(number).ok();
        let date = Date::new(year.try_into().ok()?, small(month)?, small(day)?).ok()?;
        let (clock, unit) = match self.time {
            None => (date.to_datetime(Time::midnight()), unit),
            Some(_) if unit != Unit::Day => return None,
            Some(([24, 0, 0], unit)) => (date.tomorrow().ok()?.to_datetime(Time::midnight()), unit),
            Some(([hour, minute, second], unit)) => {
                let second = if second == 60 { 59 } else { second };
                (date.to_datetime(Time::new(small(hour)?, small(minute)?, small(second)?, 0).ok()?), unit)
            }
        };
        Some(Written { clock, offset: self.offset.filter(|_| self.time.is_some()), unit })
    }
}

/// The zones that RFC 2822 names. Other abbreviations, such as IST and BST, each stand for several.
fn zone_hours(name: &[u8]) -> Option<i8> {
    match name {
        b"z" | b"ut" | b"utc" | b"gmt" => Some(0),
        b"edt" => Some(-4),
        b"est" | b"cdt" => Some(-5),
        b"cst" | b"mdt" => Some(-6),
        b"mst" | b"pdt" => Some(-7),
        b"pst" => Some(-8),
        _ => None,
    }
}
