//! Reads a field's values as numbers, with a decimal point or comma and any usual mark between thousands.
//!
//! Only a value such as `1,234` or `1.234` has two readings. The rest of its column settles which, then the file's
//! format; otherwise it is [`Unreadable::Ambiguous`].

use rayon::prelude::*;

use super::batch::{Column, Unreadable};
use crate::diagnostic::Diagnostic;
use crate::wording::{inert, shortened};

/// What a file's format says about its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Notation {
    /// Comma-separated or typed, so a point is decimal and a comma groups.
    Point,
    /// Separated by semicolons, as spreadsheets do where the comma is decimal. Either mark could be either.
    Local,
    /// A point is decimal unless the column says otherwise.
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Point,
    Comma,
}

/// What one value says by itself.
#[derive(Clone, Debug)]
enum Reading {
    /// With the decimal mark that it shows to be in use, if any.
    Certain(f64, Option<Mark>),
    /// Its one mark may be decimal or group thousands.
    Either {
        mark: Mark,
        decimal: f64,
        grouped: f64,
    },
    Not(Unreadable),
}

/// Each of each column's `values` as a number. The columns are all the batches of one field.
pub fn read(columns: &[&Column]) -> Vec<Vec<Result<f64, Unreadable>>> {
    let readings: Vec<Vec<Reading>> =
        columns.par_iter().map(|column| column.values.iter().map(reading).collect()).collect();
    let evidence = NumberClues::of(readings.iter().flatten());
    let settle = |reading, notation| match reading {
        Reading::Certain(value, _) => Ok(value),
        Reading::Either { mark, decimal, grouped } => evidence
            .is_decimal(mark, notation)
            .map(|is| if is { decimal } else { grouped })
            .ok_or(Unreadable::Ambiguous),
        Reading::Not(problem) => Err(problem),
    };
    let columns = readings.into_iter().zip(columns);
    columns.map(|(readings, column)| readings.into_iter().map(|one| settle(one, column.notation)).collect()).collect()
}

/// The message and remedy for `value`, without a place.
pub fn explain(problem: &Unreadable, value: &str) -> Diagnostic {
    let value = quoted(value);
    match problem {
        Unreadable::Missing => Diagnostic::new("the number is missing").hint("fill it in, or remove the row"),
        Unreadable::Invalid => Diagnostic::new(format!("{value} is not a number"))
            .hint("write it like `1234.5` or `1234,5`, without a unit, or leave the cell empty"),
        Unreadable::Ambiguous => {
            Diagnostic::new(format!("{value} could have decimals or thousands, and no other value settles which"))
                .hint("save the column without marks between thousands, or with a fourth decimal place")
        }
    }
}

/// A cell for a message. A long one may be a document's text, in the wrong column, and is not shown.
pub(super) fn quoted(value: &str) -> String {
    const LONGEST_QUOTED: usize = 40;
    if shortened(value, LONGEST_QUOTED) == value { format!("`{}`", inert(value)) } else { "this cell's text".into() }
}

/// Whether `value` stands for no value, as spreadsheets and statistical programs write that.
pub fn is_missing(value: &str) -> bool {
    const MARKS: &[&str] =
        &["", "-", "--", "–", "—", ".", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n"];
    value.len() <= 4 && MARKS.iter().any(|mark| value.eq_ignore_ascii_case(mark))
}

/// Whether `value` is a number in some notation.
pub(crate) fn is_number(value: &str) -> bool {
    !matches!(reading(value), Reading::Not(_))
}

/// What a whole column shows of its notation.
#[derive(Default)]
struct NumberClues {
    decimal_point: bool,
    decimal_comma: bool,
    small_whole: bool,
    large_whole: bool,
    /// Some value with two readings ends in 0.
    padded: bool,
}

impl NumberClues {
    fn of<'a>(readings: impl Iterator<Item = &'a Reading>) -> Self {
        let mut evidence = Self::default();
        for reading in readings {
            match *reading {
                Reading::Certain(_, Some(Mark::Point)) => evidence.decimal_point = true,
                Reading::Certain(_, Some(Mark::Comma)) => evidence.decimal_comma = true,
                Reading::Certain(value, None) if value.abs() < 1000.0 => evidence.small_whole = true,
                Reading::Certain(..) => evidence.large_whole = true,
                Reading::Either { grouped, .. } => evidence.padded |= grouped % 10.0 == 0.0,
                Reading::Not(_) => {}
            }
        }
        evidence
    }

    fn is_decimal(&self, mark: Mark, notation: Notation) -> Option<bool> {
        // A format that pads `1,230` to three decimals would have padded `12` too.
        let groups = self.padded && self.small_whole && !self.large_whole;
        match (self.decimal_point, self.decimal_comma, notation) {
            (true, true, _) => None,
            (true, false, _) | (false, false, Notation::Point) => Some(mark == Mark::Point),
            // A workbook's true numbers have a point even where those typed as text have a comma.
            (false, true, Notation::Point) if mark == Mark::Point => None,
            (false, true, _) => Some(mark == Mark::Comma),
            (false, false, _) if groups => Some(false),
            (false, false, Notation::Unknown) if mark == Mark::Point => Some(true),
            (false, false, _) => None,
        }
    }
}

fn reading(value: &str) -> Reading {
    if is_missing(value) {
        return Reading::Not(Unreadable::Missing);
    }
    let (sign, digits) = signed(value);
    let with = |mark| unsigned(digits, mark).map(|number| sign * number);
    let Some(first_mark) = digits.bytes().find(|byte| b".,".contains(byte)) else {
        return with(Mark::Point).map_or(Reading::Not(Unreadable::Invalid), |number| Reading::Certain(number, None));
    };
    let (mark, other) = if first_mark == b'.' { (Mark::Point, Mark::Comma) } else { (Mark::Comma, Mark::Point) };
    match (with(mark), with(other)) {
        (Some(decimal), Some(grouped)) => Reading::Either { mark, decimal, grouped },
        (Some(number), None) => Reading::Certain(number, Some(mark)),
        (None, Some(number)) => Reading::Certain(number, Some(other)),
        (None, None) => Reading::Not(Unreadable::Invalid),
    }
}

/// Takes off a sign, which accountants also write after the number or as brackets.
fn signed(value: &str) -> (f64, &str) {
    const MINUS: [char; 3] = ['-', '−', '–'];
    let bracketed = || value.strip_prefix('(')?.strip_suffix(')');
    match value.strip_prefix(MINUS).or(value.strip_suffix(MINUS)).or_else(bracketed) {
        Some(digits) => (-1.0, digits),
        None => (1.0, value.strip_prefix('+').unwrap_or(value)),
    }
}

/// The value of `text` if `mark` is the decimal one.
fn unsigned(text: &str, mark: Mark) -> Option<f64> {
    let (decimal, grouping) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let parse =
        |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite() && !text.starts_with(['+', '-']));
    let marks = [grouping, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
    if !text.contains(marks) {
        return if mark == Mark::Point { parse(text) } else { parse(&text.replace(',', ".")) };
    }
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (first, last) = (whole.split(marks).next()?, whole.rsplit(marks).next()?);
    let middle = || whole.split(marks).skip(1).take(whole.matches(marks).count().saturating_sub(1));
    // India groups by two, after the last three.
    let is_grouped = last.len() == 3
        && !first.starts_with('0')
        && [2, 3].iter().any(|&size| (1..=size).contains(&first.len()) && middle().all(|group| group.len() == size));
    let is_valid = is_grouped && is_digits(fraction) && whole.split(marks).all(is_digits);
    is_valid.then(|| parse(&format!("{}.{fraction}", whole.replace(marks, ""))))?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(notation: Notation, values: &[&str]) -> Vec<Result<f64, Unreadable>> {
        read(&[&Column { values: values.iter().collect(), codes: Vec::new(), notation }]).concat()
    }

    #[test]
    fn a_value_with_one_reading_needs_no_column() {
        #[rustfmt::skip]
        let cases = [
            ("12", 12.0), ("+12.0", 12.0), ("12,5", 12.5), (".5", 0.5), ("0,125", 0.125), ("1234,567", 1234.567),
            ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1,234,567", 1_234_567.0), ("12,34,567", 1_234_567.0),
            ("1\u{a0}234,5", 1234.5), ("1'234", 1234.0), ("1.234E+03", 1234.0), ("1,5e-1", 0.15), ("−2.5", -2.5),
            ("(3)", -3.0), ("3.5-", -3.5),
        ];
        for (written, value) in cases {
            assert_eq!(numbers(Notation::Local, &[written]), [Ok(value)], "{written}");
        }
    }

    #[test]
    fn words_units_and_infinities_are_invalid_and_gaps_are_missing() {
        for written in ["ten", "12 kg", "5%", "inf", "1e999", "1,2,3", "1.2.3", "12 34", "e5", "--3", "2022-01", ","] {
            assert_eq!(numbers(Notation::Point, &[written]), [Err(Unreadable::Invalid)], "{written}");
        }
        for written in ["", "-", "NA", "NaN", "null", "#N/A"] {
            assert_eq!(numbers(Notation::Point, &[written]), [Err(Unreadable::Missing)], "{written}");
        }
    }

    #[test]
    fn the_column_settles_three_digits_after_a_mark() {
        let first = |notation, values: &[&str]| numbers(notation, values).remove(0);
        assert_eq!(first(Notation::Local, &["1,234", "2,5"]), Ok(1.234));
        assert_eq!(first(Notation::Local, &["1.234", "2,5"]), Ok(1234.0));
        assert_eq!(first(Notation::Unknown, &["1,234", "1,000,000"]), Ok(1234.0));
        assert_eq!(first(Notation::Local, &["1.234", "5.670", "12"]), Ok(1234.0));
        assert_eq!(first(Notation::Point, &["1,234"]), Ok(1234.0));
        assert_eq!(first(Notation::Point, &["1.230", "12"]), Ok(1.23));
        assert_eq!(first(Notation::Unknown, &["1.234", "12"]), Ok(1.234));
        assert_eq!(first(Notation::Local, &["1.234", "12"]), Err(Unreadable::Ambiguous));
        assert_eq!(first(Notation::Unknown, &["1,234", "1.5", "1,5"]), Err(Unreadable::Ambiguous));
    }

    #[test]
    fn one_batch_settles_another() {
        let [a, b] = ["1,234", "0,5"].map(Column::constant);
        assert_eq!(read(&[&a, &b]), [[Ok(1.234)], [Ok(0.5)]]);
    }
}
