//! Dates and numbers, one on each line. Whatever the standard parsers read must get their value.

#![no_main]

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use shiftreport::corpus::date::Dates;
use shiftreport::corpus::number::{self, Notation};
use shiftreport::corpus::{Column, Unreadable};
use shiftreport_fuzz::{key, pick, stay_on_this_thread};

libfuzzer_sys::fuzz_target!(|text: &str| {
    stay_on_this_thread();
    let values: Vec<&str> = text.lines().map(str::trim).collect();
    for notation in [Notation::Point, Notation::Local, Notation::Unknown] {
        for (value, number) in values.iter().zip(read(&values, notation, number::read)) {
            match number {
                Ok(number) => assert!(number.is_finite() && value.contains(|c: char| c.is_ascii_digit())),
                Err(problem) => assert!(number::explain(&problem, value).hint.is_some()),
            }
        }
    }
    let first = values.first().map(|&value| key::<String>(value));
    // Suggesting a zone for an unknown name takes longer than all the rest.
    let zone = first.as_ref().filter(|name| TimeZone::get(name).is_ok() || pick(text.as_bytes(), 256) == 0);
    let settings = [(None, None), (first.as_ref(), None), (None, zone)];
    for dates in settings.into_iter().filter_map(|(format, zone)| Dates::new(format, zone).ok()) {
        check_dates(&values, &dates);
    }
    values.into_iter().for_each(check_against_standards);
});

/// Reads `values` as one batch, and as a batch each, which must give the same.
fn read<T: PartialEq + std::fmt::Debug>(
    values: &[&str],
    notation: Notation,
    read: impl Fn(&[&Column]) -> Vec<Vec<Result<T, Unreadable>>>,
) -> Vec<Result<T, Unreadable>> {
    let column = |values: &[&str]| Column { values: values.iter().collect(), codes: Vec::new(), notation };
    let apart: Vec<Column> = values.chunks(1).map(column).collect();
    let whole = read(&[&column(values)]).remove(0);
    assert_eq!(Vec::from_iter(read(&Vec::from_iter(&apart)).into_iter().flatten()), whole);
    whole
}

fn check_dates(values: &[&str], dates: &Dates) {
    for (&value, moment) in values.iter().zip(read(values, Notation::Unknown, |columns| dates.read(columns))) {
        if let Err(problem) = moment {
            assert!(dates.explain(&problem, value).hint.is_some());
        }
        // A bound in the manifest has no column to take a unit from.
        let alone = dates.read(&[&Column::constant(value)]).remove(0).remove(0);
        if let (Ok(moment), Ok(span)) = (alone, dates.span(&key(value))) {
            assert!(span.start == moment.second && span.start <= span.end, "{value}");
        }
    }
}

fn check_against_standards(value: &str) {
    if let Some(expected) = value.parse::<f64>().ok().filter(|number| number.is_finite()) {
        assert_eq!(number::read(&[&Column::constant(value)]), [[Ok(expected)]], "{value}");
    }
    // Years of six digits are left out, and so are offsets beyond any zone's or with seconds.
    let Ok(pieces) = jiff::fmt::temporal::Pieces::parse(value) else { return };
    let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
    let is_usual = (1000..2200).contains(&pieces.date().year()) && value.starts_with(['1', '2']);
    if !is_usual || offset.seconds().abs() > 18 * 3600 || offset.seconds() % 60 != 0 || value.contains('[') {
        return;
    }
    let clock = DateTime::from_parts(pieces.date(), pieces.time().unwrap_or_default());
    let expected = offset.to_timestamp(clock.with().subsec_nanosecond(0).build().unwrap()).map(Timestamp::as_second);
    let found = Dates::new(None, None).unwrap().read(&[&Column::constant(value)]).remove(0).remove(0);
    assert_eq!(found.map(|moment| moment.second).ok(), expected.ok(), "{value}");
}
