//! The hour, weekday, month and year of the date column, as fields.

use crate::study::{Site, Study};

/// Each text is its weekday in New York, where the first was written at 22:00 on the last day of 2021.
const POSTS: &str = "at,text
2022-01-01T03:00Z,fri
2022-01-02T17:00Z,sun
2022-04-04T13:30Z,mon
2022-08-03T06:00Z,wed
,undated
";

fn corpus(more: &str) -> Study {
    Study::of_corpus(&format!("{{path: t.csv, date_column: at, timezone: America/New_York, {more}}}"))
        .file("t.csv", POSTS)
}

fn groups(corpus: &str, by: &str) -> Study {
    let analysis = format!("groups: [{{id: g, corpus: t, by: {by}, measures: [frequency]}}]");
    Study::new(&format!("corpora: {{t: {{path: t.csv, {corpus}}}}}\n{analysis}")).file("t.csv", POSTS)
}

fn names(site: &Site) -> String {
    let groups = site.analysis()["groups"].as_array().unwrap();
    groups.iter().map(|group| group["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn groups_are_in_the_zone_of_the_corpus_and_in_their_natural_order() {
    let by = |field| names(&groups("date_column: at, timezone: America/New_York", field).build());
    assert_eq!(by("at.weekday"), "Monday Wednesday Friday Sunday");
    assert_eq!(by("at.month"), "January April August December");
    assert_eq!(by("AT.Hour"), "2 9 12 22");
    assert_eq!(names(&groups("date_column: at", "at.weekday").build()), "Monday Wednesday Saturday Sunday");
}

#[test]
fn where_takes_names_and_ranges_as_people_type_them() {
    for (test, kept) in [
        ("at.weekday: [Sat, sunday]", "sun=1"),
        ("at.weekday: Mon-Fri", "fri=1 mon=1 wed=1"),
        ("at.weekday: {min: Fri, max: Mon}", "fri=1 mon=1 sun=1"),
        ("at.weekday: {not: [Tues, Wed to Sun]}", "mon=1 undated=1"),
        ("at.hour: {min: 22, max: 2}", "fri=1 wed=1"),
        ("at.hour: 9am-12pm", "mon=1 sun=1"),
        ("at.month: [4, Dec]", "fri=1 mon=1"),
        ("at.year: {max: 2021}", "fri=1"),
        ("at.year: ''", "undated=1"),
    ] {
        let site = corpus(&format!("where: {{{test}}}")).build();
        assert_eq!(site.counts(), kept, "{test}");
        assert!(!site.warnings().contains(&"unmatched-value"), "{test}");
    }
}

#[test]
fn a_part_makes_new_fields_and_is_a_unit_only_when_named() {
    let made = "fields: {day: {from: at.weekday, values: {work: Mon-Fri, rest: Sat-Sun}}}, where: {day: rest}";
    assert_eq!(corpus(made).build().counts(), "sun=1");

    let rows: String = (0..96).map(|hour| format!("2022-01-0{}T{:02}:00Z,word\n", 1 + hour / 24, hour % 24)).collect();
    let unit = |given: &str| {
        let sides = "a: {from: t, where: {date.hour: 0-11}}, b: {from: t, where: {date.hour: 12-23}}";
        let manifest = format!("corpora: {{t: {{path: t.csv{given}}}, {sides}}}\ncomparisons: [{{pair: [a, b]}}]");
        let site = Study::new(&manifest).file("t.csv", format!("date,text\n{rows}")).build();
        site.measure("jsd")["units"][0].as_f64()
    };
    assert_eq!([unit(""), unit(", unit: date.hour")], [Some(48.0), Some(12.0)]);
}

#[test]
fn adjusting_for_a_part_is_adjusting_for_a_column_that_holds_it() {
    let row = |n: usize| {
        let (day, side) = (3 + n % 2, if n % 6 < 3 { "a" } else { "b" });
        format!("2022-01-0{day},d{day},{side},w{day} x{}\n", n % 5)
    };
    let rows: String = (0..48).map(row).collect();
    let table = |adjust: &str| {
        let corpora = "corpora: {a: {path: t.csv, where: {side: a}}, b: {path: t.csv, where: {side: b}}}";
        let manifest = format!("{corpora}\ncomparisons: [{{pair: [a, b], measures: [proportion]{adjust}}}]");
        let site = Study::new(&manifest).file("t.csv", format!("date,day,side,text\n{rows}")).build();
        site.by_term("a-vs-b/proportion.csv", "contribution")
    };
    assert_eq!(table(", adjust: date.weekday"), table(", adjust: day"));
    assert_ne!(table(", adjust: date.weekday"), table(""));
}

#[test]
fn count_writes_a_part_as_a_column_that_is_read_back_in_order() {
    let study = groups("date_column: at, where: {at.year: 2022}", "at.weekday");
    study.run(&["count", "--corpus", "t", "--by", "at.weekday", "-o", "counts.csv"]).exits(0);
    let table = std::fs::read_to_string(study.path("counts.csv")).unwrap();
    assert_eq!(table, "\u{feff}at.weekday,term,count\nMonday,mon,1\nSaturday,fri,1\nSunday,sun,1\nWednesday,wed,1\n");
    assert_eq!(names(&groups("", "at.weekday").file("t.csv", table).build()), "Monday Wednesday Saturday Sunday");
}

#[test]
fn a_column_of_the_same_name_wins() {
    let rows = "at,at.hour,text\n2022-01-01T03:00Z,late,x\n2022-01-01T04:00Z,early,y\n";
    assert_eq!(names(&groups("date_column: at", "at.hour").file("t.csv", rows).build()), "early late");
}

#[test]
fn a_date_too_coarse_for_the_part_is_an_error_at_its_cell() {
    let study = groups("date_column: at", "at.hour").file("t.csv", "at,text\n2022-01-01T03:00Z,x\n2022-01-02,y\n");
    study.fails_at("t.csv:3:1", &["the date `2022-01-02` has no hour", "`at.hour`"]);
}

#[test]
fn check_finds_a_value_or_a_part_that_dates_do_not_have() {
    let problem = |study: Study| study.run(&["check"]).exits(1).stderr;
    assert!(problem(corpus("where: {at.weekday: Munday}")).contains("`Munday` is not a weekday"));
    assert!(problem(corpus("where: {at.hour: {max: 24}}")).contains("`24` is not an hour"));
    assert!(problem(corpus("where: {at.month: {last: 2 months}}")).contains("`last` needs whole dates"));
    assert!(problem(corpus("where: {at.minute: 3}")).contains("the dates give `at.hour`"));
    assert!(problem(groups("", "at.hour")).contains("give the corpus `date_column: at`"));
}
