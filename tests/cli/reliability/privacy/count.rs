//! The opaque names of `count`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use super::{PUBLIC, parties, posts, study_of, terms};
use crate::study::{Site, Study, assert_near, number};

const PAIR: &str = "comparisons: [{pair: [red, blue], measures: [jsd]}]";

/// Each term's count, from `count -o -` on `corpus`.
#[track_caller]
fn counts(study: &Study, corpus: &str) -> BTreeMap<String, f64> {
    let rows = study.run(&["count", "-c", corpus, "-o", "-", "--deny-warnings"]).exits(0).stdout;
    let rows: Vec<Value> = rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    let terms: Vec<&str> = rows.iter().map(|row| row["term"].as_str().unwrap()).collect();
    assert!(terms.is_sorted(), "{terms:?}");
    terms.iter().zip(&rows).map(|(&term, row)| (term.to_owned(), number(&row["count"]))).collect()
}

fn is_opaque(term: &str) -> bool {
    term.starts_with("~withheld-")
}

fn opaque(counts: &BTreeMap<String, f64>) -> BTreeSet<&str> {
    counts.keys().map(String::as_str).filter(|term| is_opaque(term)).collect()
}

fn spelt(counts: &BTreeMap<String, f64>) -> String {
    counts.keys().map(String::as_str).filter(|term| !is_opaque(term)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_same_totals(got: &Site, wanted: &Site) {
    for (id, measure) in wanted.analysis()["measures"].as_object().unwrap() {
        assert_near(number(&got.measure(id)["total"]), number(&measure["total"]));
        assert_eq!(got.measure(id)["terms"], measure["terms"], "{id}");
    }
}

#[test]
fn withheld_terms_keep_their_counts_under_names_that_are_the_same_on_each_run() {
    let study = study_of(&[(0, "zork zork 5558675309 ébène"), (1, "5558675309 quux ébène")], PAIR);
    let table = counts(&study, "posts");
    assert_eq!(spelt(&table), "peace want war we ébène");
    let mut hidden: Vec<f64> = opaque(&table).into_iter().map(|term| table[term]).collect();
    hidden.sort_by(f64::total_cmp);
    assert_eq!(hidden, [1.0, 2.0, 2.0]);
    assert_eq!(counts(&study, "posts"), table);
}

#[test]
fn a_name_does_not_follow_from_its_term_or_from_its_place_in_the_alphabet() {
    let names = |secret: &str| counts(&study_of(&[(0, secret)], PAIR), "posts");
    assert!(opaque(&names("zork")).is_disjoint(&opaque(&names("zork we"))));

    // The letters have one to four uses in turn.
    let words: Vec<String> = ('a'..='t').zip(0..).map(|(letter, n)| format!("x{letter} ").repeat(1 + n % 4)).collect();
    let table = names(&words.concat());
    let in_order: Vec<f64> = opaque(&table).into_iter().map(|term| table[term]).collect();
    assert_eq!(in_order.iter().sum::<f64>(), 50.0);
    assert_ne!(in_order, [1.0, 2.0, 3.0, 4.0].repeat(5));
}

#[test]
fn terms_are_spelt_for_standard_input_for_public_text_and_among_few_documents() {
    let study = study_of(&[(0, "zork")], &format!("{PAIR}\n{PUBLIC}"));
    assert_eq!(spelt(&counts(&study, "posts")), "peace want war we zork");
    for setting in ["excerpts: true", "where: {id: {max: 18}}"] {
        study.set_manifest(&parties(PAIR).replace("date_column: year", setting));
        assert_eq!(spelt(&counts(&study, "posts")), "peace want war we zork");
    }
    study.set_manifest(&parties(PAIR).replace(", date_column: year", ""));
    let documents = "{\"text\": \"war\"}\n".repeat(30) + "{\"text\": \"zork\"}";
    let output = study.command(&["count", "-c", "posts", "--stdin", "-o", "-"]).write_stdin(documents).unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("zork"));
}

#[test]
fn a_study_of_the_table_has_the_totals_of_the_text_under_every_setting_and_withholds_the_names() {
    let measures = "[jsd, {type: lexicon, lexicon: afinn}, {type: jsd, id: stems, text: {stem: english}},
      {type: jsd, id: cased, text: {lowercase: false}}, {type: jsd, id: both, text: {lowercase: false, stem: english}},
      {type: jsd, id: plain, text: {drop: [numbers, mentions, capitalized], stop_words: english}},
      {type: entropy, text: {vocabulary: afinn}}]";
    let more = format!("comparisons: [{{pair: [red, blue], measures: {measures}}}]");
    let extra = [(0, "Zork zork Zork's @quux 5558675309 superb ourselves wars"), (1, "5558675309 Plugh 42")];
    let study = study_of(&extra, &more);
    assert_eq!(spelt(&counts(&study, "posts")), "ourselves peace superb want war wars we");
    let from_text = study.build();

    study.run(&["count", "-c", "posts", "--by", "party", "--by", "year", "-o", "t.csv", "--deny-warnings"]).exits(0);
    study.set_manifest(&parties(&more).replace("posts.csv", "t.csv"));
    let from_counts = study.build();
    assert_same_totals(&from_counts, &from_text);
    assert_eq!(
        terms(&from_counts, "red-vs-blue/jsd.csv"),
        "(6 withheld), ourselves, peace, superb, want, war, wars, we"
    );
    assert_eq!(from_counts.files_with("~withheld"), [""; 0]);

    // Counted again, the names keep what they need for those settings.
    study.run(&["count", "-c", "posts", "--by", "party", "--by", "year", "-o", "u.csv"]).exits(0);
    assert_eq!(fs::read(study.path("u.csv")).unwrap(), fs::read(study.path("t.csv")).unwrap());
}

#[test]
fn n_grams_get_opaque_names_too() {
    let table = counts(&study_of(&[(0, "zork"), (1, "we")], &format!("{PAIR}\ntext: {{ngrams: 2}}")), "posts");
    assert_eq!((spelt(&table).as_str(), opaque(&table).len()), ("want peace want war war war we want", 2));
}

#[test]
fn a_term_that_a_timeline_plots_is_spelt() {
    let more = "timelines: [{corpus: posts, every: year, measures: [{type: frequency, terms: [Zork]}]}]";
    assert_eq!(spelt(&counts(&study_of(&[(0, "zork quux")], more), "posts")), "peace want war we zork");
}

#[test]
fn a_withheld_term_that_only_one_measure_excludes_is_a_warning_whose_hint_works() {
    let more = "comparisons: [{pair: [red, blue], measures: [jsd, {type: entropy, text: {exclude: [zork]}}]}]";
    let study = study_of(&[(0, "zork")], more);
    let count = ["count", "-c", "posts", "-o", "-", "--deny-warnings"];
    assert!(study.run(&count).exits(1).stderr.contains("--analysis red-vs-blue/entropy"));
    let rows = study.run(&[&count[..], &["--analysis", "red-vs-blue/entropy"]].concat()).exits(0).stdout;
    assert_eq!(rows.lines().count(), 4);
}

/// `a` and `b` each have words of their own, one that each uses once, and the same long number.
fn two_files() -> Study {
    Study::new("corpora: {a: a.csv, b: b.csv}\ncomparisons: [{pair: [a, b], measures: [jsd]}]")
        .file("a.csv", posts(&[(0, "zork both 5558675309"), (1, "often")]))
        .file("b.csv", posts(&[(0, "quux both 5558675309"), (1, "often"), (2, "often")]))
}

fn build_from_tables(study: &Study) -> Site {
    study.set_manifest("corpora: {a: x.csv, b: y.csv}\ncomparisons: [{pair: [a, b], measures: [jsd]}]");
    study.build()
}

#[test]
fn tables_that_one_study_counts_in_turn_meet_as_the_texts_do() {
    let study = two_files();
    let [a, b] = ["a", "b"].map(|corpus| counts(&study, corpus));
    assert_eq!(spelt(&a), "both often peace want war we");
    assert_eq!((opaque(&a).len(), opaque(&a).intersection(&opaque(&b)).count()), (2, 1));
    let from_text = study.build();
    for (corpus, file) in [("a", "x.csv"), ("b", "y.csv")] {
        study.run(&["count", "-c", corpus, "-o", file]).exits(0);
    }
    let from_tables = build_from_tables(&study);
    assert_same_totals(&from_tables, &from_text);
    assert!(!from_tables.warnings().contains(&"separate-tables"));
}

#[test]
fn tables_that_are_counted_apart_share_no_name_and_get_a_warning() {
    let [first, second] = [("a", "b.csv", "x.csv"), ("b", "a.csv", "y.csv")].map(|(corpus, other, file)| {
        let study = two_files();
        fs::remove_file(study.path(other)).unwrap();
        let run = study.run(&["count", "-c", corpus, "-o", file]).exits(0);
        assert!(run.stderr.contains("warning[separate-tables]") && run.stderr.contains(other), "{}", run.stderr);
        fs::read_to_string(study.path(file)).unwrap()
    });
    let names = |table: &str| -> BTreeSet<String> {
        table.lines().filter_map(|row| row.split(',').next()).filter(|term| is_opaque(term)).map(Into::into).collect()
    };
    assert!(names(&first).len() == 4 && names(&first).is_disjoint(&names(&second)));
    let site = build_from_tables(&Study::new("").file("x.csv", first).file("y.csv", second));
    assert!(site.warnings().contains(&"separate-tables"));
}
