//! Periods, series and the pages of periods.

use serde_json::json;

use crate::study::{Site, Study, assert_all_near, assert_near, entropy_bits, number};

/// March is empty.
const MONTHS: &str = "\
date,party,text
2022-01-01,red,x x
2022-01-20,blue,x x
2022-02-10,red,x x
2022-02-11,blue,y y
2022-04-10,red,y y
2022-04-11,blue,z z
";

fn build(corpus: &str, timeline: &str, rows: &str) -> Site {
    let manifest = format!(
        "corpora: {{a: {{path: t.csv, date_column: date, {corpus}}}}}\ntimelines: [{{id: t, corpus: a, {timeline}}}]"
    );
    Study::new(&manifest).file("t.csv", rows).build()
}

fn months(keys: &str) -> Site {
    build("", &format!("every: month, {keys}"), MONTHS)
}

fn dated(dates: &[&str]) -> String {
    dates.iter().fold("date,text\n".to_owned(), |rows, date| format!("{rows}{date},word\n"))
}

fn starts(corpus: &str, timeline: &str, dates: &[&str]) -> Vec<String> {
    build(corpus, timeline, &dated(dates)).column("t/periods.csv", "start")
}

/// Each page's two sides and its JSD.
fn pages(site: &Site) -> Vec<(String, f64)> {
    let pages = site.analysis()["pages"].as_object().unwrap().values();
    pages.map(|page| (page["sides"].to_string(), number(&page["measures"]["jsd"]["total"]))).collect()
}

#[test]
fn an_empty_period_keeps_its_row_and_is_a_gap_in_series() {
    let site = months("measures: [entropy]");
    assert_eq!(site.column("t/periods.csv", "period"), ["1", "2", "3", "4"]);
    assert_eq!(site.column("t/periods.csv", "documents"), ["2", "2", "0", "2"]);
    assert_eq!(site.measure("entropy")["series"][0]["values"], json!([0.0, 1.0, null, 1.0]));
}

#[test]
fn a_period_that_the_corpus_covers_in_part_is_marked() {
    assert_eq!(months("").column("t/periods.csv", "partial"), ["false", "false", "false", "true"]);
}

#[test]
fn each_period_starts_on_its_first_day() {
    assert_eq!(starts("", "every: decade", &["1999", "2000"]), ["1990-01-01", "2000-01-01"]);
    assert_eq!(starts("", "every: year", &["1999-12", "2000-01"]), ["1999-01-01", "2000-01-01"]);
    assert_eq!(starts("", "every: quarter", &["2022-03-31", "2022-04-01"]), ["2022-01-01", "2022-04-01"]);
    let days = ["2022-01-05", "2022-01-12"];
    assert_eq!(starts("", "every: 5 days", &days), ["2022-01-05", "2022-01-10"]);
    assert_eq!(starts("", "every: 10 days, start: 2022-01-01", &days), ["2022-01-01", "2022-01-11"]);
}

#[test]
fn weeks_start_on_monday_and_belong_to_their_iso_year() {
    let site = build("", "every: week", &dated(&["2024-12-29", "2024-12-30"]));
    assert_eq!(site.column("t/periods.csv", "start"), ["2024-12-23", "2024-12-30"]);
    let keys: Vec<_> = site.analysis()["pages"].as_object().unwrap().keys().map(|key| key.to_lowercase()).collect();
    assert_eq!(keys, ["2025-w01"]);
}

#[test]
fn days_are_those_of_the_corpus_zone_and_never_the_machines() {
    let dates = ["2022-01-02T03:00:00Z", "2022-01-03T03:00:00Z"];
    assert_eq!(starts("timezone: America/New_York", "every: day", &dates), ["2022-01-01", "2022-01-02"]);
    let study =
        Study::new("corpora: {a: {path: t.csv, date_column: date}}\ntimelines: [{id: t, corpus: a, every: day}]");
    study.write("t.csv", dated(&dates));
    study.command(&["build"]).env("TZ", "America/New_York").assert().success();
    assert_eq!(Site::read(&study.path("_site")).column("t/periods.csv", "start"), ["2022-01-02", "2022-01-03"]);
}

#[test]
fn the_hour_that_clocks_skip_is_no_period() {
    let hours = starts("timezone: America/New_York", "every: hour", &["2022-03-13 01:30", "2022-03-13 03:30"]);
    assert_eq!(hours.iter().map(|start| &start[11..13]).collect::<Vec<_>>(), ["01", "03"]);
}

#[test]
fn segments_are_equal_spans() {
    let study = Study::new("corpora: {a: a.txt}\ntimelines: [{id: t, corpus: a, segments: 3, measures: [entropy]}]");
    let site = study.file("a.txt", "x x x x x x y y p q r s").build();
    assert_all_near(&site.numbers("t/entropy.csv", "value"), &[0.0, 1.0, 2.0]);
}

#[test]
fn the_jsd_of_all_periods_puts_each_term_at_its_peak() {
    let site = months("");
    assert_near(number(&site.measure("jsd")["total"]), entropy_bits(&[3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]) - 2.0 / 3.0);
    let peaks = site.by_term("t/jsd.csv", "peak");
    assert_eq!([peaks["x"], peaks["z"]], [1.0, 4.0]);
    assert_near(site.by_term("t/jsd.csv", "contribution")["x"], 0.5 - 0.5 / 3.0);
}

#[test]
fn each_period_is_set_against_the_last_one_with_text() {
    let site = months("");
    let steps = [entropy_bits(&[0.75, 0.25]) - 0.5, 0.5];
    assert_all_near(&site.numbers("t/jsd.previous.csv", "value"), &steps);
    assert_all_near(&pages(&site).iter().map(|page| page.1).collect::<Vec<_>>(), &steps);
    for key in site.analysis()["pages"].as_object().unwrap().keys() {
        assert!(site.files.contains_key(&format!("t/{key}/jsd.svg")));
        assert!(site.text("t/index.html").contains(&format!("href=\"{key}/index.html")), "{key} is not linked");
    }
}

#[test]
fn against_chooses_the_other_side_of_each_page() {
    let first = pages(&months("against: first"));
    assert!(first.len() == 2 && first.iter().all(|(sides, _)| sides.contains("Jan")));
    assert_near(first[1].1, 1.0);
    // April against six of x and two of y.
    let rest = pages(&months("against: rest"));
    assert_near(rest[2].1, entropy_bits(&[0.375, 0.375, 0.25]) - entropy_bits(&[0.75, 0.25]) / 2.0 - 0.5);
    assert!(months("against: none").analysis().get("pages").is_none());
}

#[test]
fn by_gives_a_line_for_each_group_and_the_jsd_between_them() {
    let site = months("by: party, measures: [jsd, {type: frequency, terms: [x]}]");
    assert_all_near(&site.numbers("t/jsd.csv", "value"), &[0.0, 1.0, 1.0]);
    let lines = site.measure("frequency")["series"].as_array().unwrap();
    let of = |group: &str| &lines.iter().find(|line| line["group"] == group).unwrap()["values"];
    assert_eq!([of("red"), of("blue")], [&json!([1e6, 1e6, null, 0.0]), &json!([1e6, 0.0, null, 0.0])]);
}

#[test]
fn frequency_follows_words_and_phrases() {
    let site = months("measures: [{type: frequency, terms: [X, y y]}]");
    assert_eq!(site.measure("frequency")["series"][0]["values"], json!([1e6, 5e5, null, 0.0]));
    assert_eq!(site.measure("frequency")["series"][1]["values"], json!([0.0, 5e5, null, 5e5]));
}

#[test]
fn a_sample_takes_the_amount_of_text_out_of_entropy() {
    let rows = "date,text\n2021,p q\n2022,p q r s t u v w\n";
    let entropies = |text| build("", &format!("every: year, measures: [entropy], text: {text}"), rows);
    assert_all_near(&entropies("{}").numbers("t/entropy.csv", "value"), &[1.0, 3.0]);
    assert_all_near(&entropies("{sample: smallest}").numbers("t/entropy.csv", "value"), &[1.0, 1.0]);
}

#[test]
fn a_phrase_stands_for_its_words_while_a_free_word_keeps_its_bar() {
    let rows: String = (0..30).map(|n| format!("2021,a{n} new york b{n}\n2022,c{n} harvest d{n}\n")).collect();
    let build = |more: &str| {
        build("", &format!("every: year, measures: [{{type: jsd, top: 3{more}}}]"), &format!("date,text\n{rows}"))
    };
    let site = build(", phrases: true");
    let rows = site.column("t/jsd.csv", "term").into_iter().zip(site.column("t/jsd.csv", "shown"));
    let shown: Vec<_> = rows.filter(|(_, shown)| shown == "true").map(|(term, _)| term).collect();
    let is_shown = |term: &str| shown.iter().any(|own| own == term);
    assert!(is_shown("new york") && is_shown("harvest") && !is_shown("new") && !is_shown("york"), "{shown:?}");
    assert_eq!(site.measure("jsd")["total"], build("").measure("jsd")["total"]);
}

#[test]
fn events_are_marked_on_every_figure_over_time() {
    let site = months("measures: [jsd, entropy], events: {2022-02-10: Launch}");
    for figure in ["t/jsd.svg", "t/jsd.previous.svg", "t/entropy.svg"] {
        assert!(site.text(figure).contains("Launch"), "{figure}");
    }
}

#[test]
fn periods_have_no_pages_where_no_measure_compares_them() {
    let site = months("measures: [{type: frequency, terms: [x]}]");
    assert_eq!(site.files.keys().filter(|name| name.starts_with("t/2022")).count(), 0);
    assert_eq!(site.files_with("2022-02/"), [""; 0]);
    assert!(site.analysis()["pages"].is_null());
}

#[test]
fn a_term_that_only_a_periods_page_shows_is_not_unseen() {
    let site = months("measures: [{type: entropy, highlight: [y, absent]}]");
    assert!(site.messages.contains("no figure shows `absent`") && !site.messages.contains("`y`"), "{}", site.messages);
}

#[test]
fn a_lone_value_is_neither_highest_nor_lowest() {
    let rows = "date,text\n2021-01-01,happy\n2022-12-31,xyzzy\n";
    let site = build("", "every: year, against: none, measures: [{type: lexicon, lexicon: afinn}]", rows);
    let finding = site.measure("afinn")["finding"].as_str().unwrap();
    assert!(finding.ends_with(" is 3.00 in 2021, the only year with a value."), "{finding}");
}
