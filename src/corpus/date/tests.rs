use super::*;
use crate::corpus::tests::{assert_says, key};

fn dates(format: Option<&str>, zone: Option<&str>) -> Dates {
    Dates::new(format.map(key).as_ref(), zone.map(key).as_ref()).unwrap()
}

fn utc(second: i64) -> String {
    jiff::Timestamp::from_second(second).unwrap().to_string()
}

/// Each value is a batch of its own.
fn read(dates: &Dates, values: &[&str]) -> Vec<Result<String, Unreadable>> {
    let columns: Vec<Column> = values.iter().map(|value| Column::constant(value)).collect();
    let moments = dates.read(&columns.iter().collect::<Vec<_>>()).concat();
    moments.into_iter().map(|moment| moment.map(|moment| utc(moment.second))).collect()
}

fn one(dates: &Dates, value: &str) -> Result<String, Unreadable> {
    read(dates, &[value]).remove(0)
}

#[test]
fn every_spelling_of_an_instant_agrees() {
    #[rustfmt::skip]
    let spellings = [
        "2022-01-31T14:30:00Z", "2022-01-31 14:30", "2022-01-31t14:30:00.999z", "2022-01-31T20:00:00+05:30",
        "2022-01-31 09:30:00-0500", "2022-01-31 15:30:00+01", "2022-01-31 14:30:00 UTC", "20220131T143000Z",
        "2022-01-31T15:30:00+01:00[Europe/Paris]", "Mon, 31 Jan 2022 09:30:00 EST",
        "31 Jan 2022 06:30:00 -0800 (PST)", "Mon Jan 31 14:30:00 +0000 2022", "January 31st, 2022 at 2:30 p.m.",
        "Mon Jan 31 2022 15:30:00 GMT+0100 (Central European Standard Time)", "1/31/2022 2:30:00\u{202f}PM",
        "31.01.2022 14:30", "2:30 PM - 31 Jan 2022", "1643639400", "1643639400.25", "1643639400000",
        "1643639400000000", "1.6436394E+09", "202201311430", "20220131143000", "44592.604166667", "44592,604166667",
    ];
    for value in spellings {
        assert_eq!(one(&dates(None, None), value).as_deref(), Ok("2022-01-31T14:30:00Z"), "{value}");
    }
}

#[test]
fn german_and_french_months_are_known() {
    let read = |value| one(&dates(None, None), value).unwrap()[..10].to_owned();
    let written = ["2. März 2020", "24. Dezember 2020", "1 février 2020", "15 août 2020", "décembre 2020"];
    assert_eq!(written.map(read), ["2020-03-02", "2020-12-24", "2020-02-01", "2020-08-15", "2020-12-01"]);
}

#[test]
fn a_date_without_a_time_starts_in_the_corpus_zone() {
    let dates = dates(None, Some("America/New_York"));
    let days =
        ["2022-01-31", "2022/1/31", "20220131", "31-Jan-2022", "Jan. 31, 2022", "44592", "2022-W05-1", "2022年1月31日"];
    let cases = days.map(|day| (day, 1_643_605_200, Precision::Day)).into_iter();
    let months =
        ["2022-07", "July 2022", "07/2022", "7.2022", "202207"].map(|month| (month, 1_656_648_000, Precision::Month));
    let years = ["2022", "2022.0"].map(|year| (year, 1_641_013_200, Precision::Year));
    for (value, second, precision) in cases.chain(months).chain(years) {
        assert_eq!(dates.read(&[&Column::constant(value)]), [[Ok(Moment { second, precision })]], "{value}");
    }
}

#[test]
fn old_dates_midnight_and_clock_changes_have_one_reading() {
    let (plain, new_york) = (dates(None, None), dates(None, Some("america/new_york")));
    assert_eq!(one(&plain, "1790").unwrap(), "1790-01-01T00:00:00Z");
    assert_eq!(one(&plain, "8 Sept 1790 12:05 AM").unwrap(), "1790-09-08T00:05:00Z");
    assert_eq!(one(&plain, "2022-01-31T24:00").unwrap(), "2022-02-01T00:00:00Z");
    assert_eq!(one(&new_york, "2022-03-13 02:30").unwrap(), "2022-03-13T07:30:00Z");
    assert_eq!(one(&new_york, "2022-11-06 01:30").unwrap(), "2022-11-06T05:30:00Z");
    assert_eq!(one(&dates(None, Some("+05:30")), "2022-01-31 5:30").unwrap(), "2022-01-31T00:00:00Z");
}

#[test]
fn the_whole_column_settles_day_and_month() {
    let dates = dates(None, None);
    let first = |values: &[&str]| read(&dates, values).remove(0);
    assert_eq!(first(&["01/02/2022", "13/02/2022"]).unwrap(), "2022-02-01T00:00:00Z");
    assert_eq!(first(&["01/02/2022", "02/13/2022"]).unwrap(), "2022-01-02T00:00:00Z");
    assert_eq!(first(&["02/02/2022"]).unwrap(), "2022-02-02T00:00:00Z");
    for open in [&["01/02/2022", "2022-02-13"][..], &["01/02/2022", "13/02/2022", "02/13/2022"], &["31/01/22"]] {
        assert_eq!(first(open), Err(Unreadable::Ambiguous), "{open:?}");
    }
}

#[test]
fn a_column_of_unix_times_has_one_unit() {
    let first = |values: &[&str]| read(&dates(None, None), values).remove(0);
    assert_eq!(first(&["1814400000", "1643639400"]).unwrap(), "2027-07-01T00:00:00Z");
    let among_milliseconds = [
        ("1814400000", "1970-01-22T00:00:00Z"),
        ("0", "1970-01-01T00:00:00Z"),
        ("86400000.0", "1970-01-02T00:00:00Z"),
        ("-86400000", "1969-12-31T00:00:00Z"),
        ("31536000000", "1971-01-01T00:00:00Z"),
        ("200101010000", "1976-05-04T23:36:50Z"),
        ("-11644473600000", "1601-01-01T00:00:00Z"),
    ];
    for (value, date) in among_milliseconds {
        assert_eq!(first(&[value, "NA", "2022-01-31", "1643639400000"]).as_deref(), Ok(date), "{value}");
    }
    assert_eq!(first(&["86400", "1643639400"]).unwrap(), "1970-01-02T00:00:00Z");
    assert_eq!(first(&["1814400000000000", "1643639400000000000"]).unwrap(), "1970-01-22T00:00:00Z");
    // One stray value must not send all the others to 1970.
    assert_eq!(first(&["1643639400000", "1643639400", "1643639401"]), Err(Unreadable::Ambiguous));
    // A placeholder for no date does not set the unit.
    assert_eq!(first(&["1643639400", "9999999999999"]).unwrap(), "2022-01-31T14:30:00Z");
    for mixed in [["2022", "1643639400"], ["20220131", "1643639400000"], ["202213311430", "202201311430"]] {
        assert_eq!(first(&mixed), Err(Unreadable::Ambiguous), "{mixed:?}");
    }
}

#[test]
fn six_digits_are_a_month_only_if_their_column_has_no_short_years() {
    let first = |values: &[&str]| read(&dates(None, None), values).remove(0);
    for open in [&["210101"][..], &["210101", "202201"], &["310122"], &["190105"], &["200105", "200131"], &["200101"]] {
        assert_eq!(first(open), Err(Unreadable::Ambiguous), "{open:?}");
    }
    assert_eq!(first(&["200101", "200102"]).unwrap(), "2001-01-01T00:00:00Z");
    assert_eq!(first(&["190105", "189912"]).unwrap(), "1901-05-01T00:00:00Z");
    assert_says(
        &dates(None, None).explain(&Unreadable::Ambiguous, "210101").to_string(),
        "`210101` is ambiguous",
        "'%y%m%d'",
    );
    assert_eq!(one(&dates(Some("%y%m%d"), None), "210101").unwrap(), "2021-01-01T00:00:00Z");
    assert_eq!(["201201", "210101"].map(|bound| dates(None, None).span(&key(bound)).is_ok()), [true, false]);
}

#[test]
fn the_format_that_a_hint_offers_reads_the_value() {
    for (value, format) in [("1/2/2022 3:04 PM", "%d/%m/%Y %I:%M %p"), ("01.02.22 15:04:00", "%d.%m.%y %H:%M:%S")] {
        let hint = dates(None, None).explain(&Unreadable::Ambiguous, value).hint.unwrap();
        assert_says(&hint, "set `date_format`", &format!("`'{format}'`"));
        assert_eq!(one(&dates(Some(format), None), value).unwrap(), "2022-02-01T15:04:00Z");
    }
}

#[test]
fn what_is_no_date_is_invalid_or_missing() {
    let dates = dates(None, None);
    for value in [
        "soon",
        "2022-02-30",
        "2022-13",
        "13/13/2022",
        "2022-01-31 25:00",
        "14:30",
        "12",
        "2022.5",
        "Jan 31",
        "2022-01-31 14:30 IST",
        "é",
        "1e400",
    ] {
        assert_eq!(one(&dates, value), Err(Unreadable::Invalid), "{value}");
    }
    assert_eq!(read(&dates, &["", "NA", "NaT"]), vec![Err(Unreadable::Missing); 3]);
}

#[test]
fn a_format_decides_alone_but_lets_iso_dates_through() {
    let read = read(&dates(Some("%m/%Y"), None), &["07/2022", "2022-07-04", "4 July 2022"]);
    assert_eq!(read, [Ok("2022-07-01T00:00:00Z".into()), Ok("2022-07-04T00:00:00Z".into()), Err(Unreadable::Invalid)]);
    assert_eq!(one(&dates(Some("%s"), None), "86400").unwrap(), "1970-01-02T00:00:00Z");
}

#[test]
fn a_format_takes_either_form_of_a_month_and_no_year_without_its_century() {
    for format in ["%d %b %Y", "%d %B %Y"] {
        let read = read(&dates(Some(format), None), &["1 Jun 2022", "1 June 2022", "1 Jun 0022", "1 Jun 22"]);
        let june = |year| Ok(format!("{year}-06-01T00:00:00Z"));
        assert_eq!(read, [june("2022"), june("2022"), june("0022"), Err(Unreadable::Invalid)], "{format}");
    }
}

#[test]
fn a_bad_format_and_a_bad_zone_are_both_reported() {
    let problems = Dates::new(Some(&key("DD/MM/YYYY")), Some(&key("Europe/Pariss"))).unwrap_err().0;
    assert_says(&problems[0].to_string(), "study.yaml:7:3: `DD/MM/YYYY`", "%Y");
    assert_says(&problems[1].to_string(), "study.yaml:7:3", "did you mean `Europe/Paris`?");
}

#[test]
fn a_date_in_the_manifest_covers_its_smallest_unit() {
    let dates = dates(None, Some("America/New_York"));
    let hours = |value| dates.span(&key(value)).map(|span| (span.end - span.start) as f64 / 3600.0).ok();
    let spans = ["2020", "2022-02", "2022-03-13", "2022-03-13 14:30", "01/02/2022"].map(hours);
    assert_eq!(spans, [Some(366.0 * 24.0), Some(28.0 * 24.0), Some(23.0), Some(1.0 / 60.0), None]);
    assert_eq!(utc(dates.span(&key("2022-02")).unwrap().start), "2022-02-01T05:00:00Z");
}

#[test]
fn the_last_day_of_9999_is_a_date_and_a_bound() {
    // From GNU `date`.
    const MIDNIGHT: i64 = 253_402_214_400;
    for (zone, start) in [(None, MIDNIGHT), (Some("America/New_York"), MIDNIGHT + 5 * 3600)] {
        let dates = dates(None, zone);
        let moment = Moment { second: start, precision: Precision::Day };
        assert_eq!(dates.read(&[&Column::constant("31.12.9999")]), [[Ok(moment)]]);
        assert_eq!(dates.span(&key("9999-12-31")), Ok(start..start + 86_400));
        assert_eq!(clock_at(start + 86_399, &dates.zone).unwrap().to_string(), "9999-12-31T23:59:59");
        assert_eq!(clock_at(start + 86_400, &dates.zone), None);
    }
}
