//! Each key of a corpus, by the words that it lets through.

use crate::formats::workbook;
use crate::study::Study;

const POSTS: &str = "\
party,score,date,text
red,1,2022-01-31,one
blue,5,2022-02-01,two
green,10,2022-02-28T23:00:00,three
red,7,2022-03-07,four
";

fn posts(keys: &str) -> String {
    Study::of_corpus(&format!("{{path: t.csv, date_column: date, {keys}}}")).file("t.csv", POSTS).build().counts()
}

#[test]
fn a_path_is_a_file_a_folder_a_glob_or_a_list() {
    let counts = |path| {
        let study = Study::of_corpus(path).file("d/x.txt", "x").file("d/deep/y.md", "y").file("d/.hidden.txt", "z");
        study.build().counts()
    };
    assert_eq!(counts("d"), "x=1 y=1");
    assert_eq!(counts("d/*.txt"), "x=1");
    assert_eq!(counts("[d/x.txt, a.txt, d/*.txt]"), "happy=3 war=1 x=1");
}

#[test]
fn a_label_is_what_readers_see() {
    assert!(Study::of_corpus("{path: a.txt, label: Spring}").build().text("a-vs-b/proportion.svg").contains("Spring"));
}

#[test]
fn documents_are_files_paragraphs_or_lines() {
    for (kind, documents) in [("file", 1), ("paragraph", 2), ("line", 3)] {
        let study = Study::of_corpus(&format!("{{path: a.txt, documents: {kind}}}")).file("a.txt", "x\ny\n\nz\n");
        assert_eq!(study.build().analysis()["corpora"][0]["documents"], documents, "{kind}");
    }
}

#[test]
fn where_tests_values_ranges_and_patterns() {
    assert_eq!(posts("where: {party: red}"), "four=1 one=1");
    assert_eq!(posts("where: {party: [blue, green]}"), "three=1 two=1");
    assert_eq!(posts("where: {party: {not: red}, score: {max: 5}}"), "two=1");
    assert_eq!(posts("where: {score: {min: 7, max: 10}}"), "four=1 three=1");
    assert_eq!(posts("where: {text: {matches: '^t'}}"), "three=1 two=1");
}

#[test]
fn a_latest_date_covers_its_whole_month() {
    assert_eq!(posts("where: {date: {min: 2022-02, max: 2022-02}}"), "three=1 two=1");
}

#[test]
fn last_counts_back_from_the_latest_day_of_the_unfiltered_source() {
    assert_eq!(posts("where: {date: {last: 1 week}}"), "four=1");
    assert_eq!(posts("where: {date: {last: 4 weeks, skip: 1 week}}"), "three=1 two=1");
    assert_eq!(posts("where: {party: {not: red}, date: {last: 8 days}}"), "three=1");
}

#[test]
fn fields_are_made_from_other_fields() {
    let band = "fields: {band: {from: score, values: {low: {max: 6}, high: {min: 7}}}}";
    assert_eq!(posts(&format!("{band}, where: {{band: high}}")), "four=1 three=1");
}

#[test]
fn from_inherits_filters_and_may_replace_settings() {
    let corpora = "{from: red, text_column: note, where: {n: 2}}\n  red: {path: t.csv, where: {party: red}}";
    let study = Study::of_corpus(corpora).file("t.csv", "party,n,text,note\nred,1,p,q\nred,2,r,s\nblue,2,t,u\n");
    assert_eq!(study.build().counts(), "s=1");
}

#[test]
fn names_and_folders_give_fields() {
    let counts = |keys: &str| {
        let study = Study::of_corpus(&format!("{{path: d, {keys}}}"));
        study.file("d/lang=en/1990_ann.txt", "x").file("d/lang=fr/2000_bo.txt", "y").build().counts()
    };
    assert_eq!(counts(r"name_fields: '(?<year>\d+)_', where: {year: {min: 1995}}"), "y=1");
    assert_eq!(counts("where: {lang: en}"), "x=1");
    assert_eq!(counts("where: {file: 2000_bo}"), "y=1");
    assert_eq!(counts("where: {folder: lang=en}"), "x=1");
}

#[test]
fn metadata_matches_files_with_or_without_their_extension() {
    let study = Study::of_corpus("{path: d, metadata: {path: m.csv, key: name, field: file}, where: {party: red}}")
        .file("m.csv", "name,party\nx.txt,red\ny,red\nz,blue\n");
    assert_eq!(study.file("d/x.txt", "x").file("d/y.txt", "y").file("d/z.txt", "z").build().counts(), "x=1 y=1");
}

#[test]
fn several_text_columns_give_a_document_for_each_cell() {
    let build = |more: &str| {
        let study = Study::of_corpus(&format!("{{path: t.xlsx, sheet: Answers, text_column: [best, worst]{more}}}"));
        study.file("t.xlsx", workbook(&[&["Best", " Worst "], &["tea", "rain"], &["cake", ""]])).build()
    };
    assert_eq!(build("").analysis()["corpora"][0]["documents"], 3);
    assert_eq!(build(", where: {column: worst}").counts(), "rain=1");
}

#[test]
fn dots_reach_into_nested_json() {
    let rows = r#"{"post": {"body": "x"}, "by": {"name": "p"}}
{"post": {"body": "y"}, "by": {"name": "q"}}"#;
    let study = Study::of_corpus("{path: t.jsonl, text_column: post.body, where: {by.name: q}}");
    assert_eq!(study.file("t.jsonl", rows).build().counts(), "y=1");
}

#[test]
fn a_count_table_keeps_terms_whole_and_skips_missing_counts() {
    let study = Study::of_corpus("{path: t.csv, term_column: job, count_column: n}");
    let site = study.file("t.csv", "job;n\nBus Drivers;1.234,5\nbus drivers;0,5\nCooks;NA\nNurses;2\n").build();
    assert_eq!(site.counts(), "bus drivers=1235 nurses=2");
    assert_eq!(site.analysis()["corpora"][0]["ledger"]["without_count"], 1);
}

#[test]
fn pooling_by_units_gives_each_the_mean_size() {
    let study = Study::of_corpus("{path: t.csv, unit: who, pool: units}");
    assert_eq!(study.file("t.csv", "who,text\np,x x x x\np,x x x x\nq,y z\n").build().counts(), "x=5 y=2.5 z=2.5");
}

#[test]
fn a_span_rounds_both_ends_down() {
    let study = Study::of_corpus("{path: a.txt, span: [0.3, 0.7]}").file("a.txt", "p q r s t");
    assert_eq!(study.build().counts(), "q=1 r=1");
}

#[test]
fn where_comes_before_duplicates_and_those_before_the_span() {
    let study = Study::of_corpus("{path: t.csv, span: [0, 0.5], drop_duplicates: true, where: {n: 1}}");
    assert_eq!(study.file("t.csv", "n,text\n0,p\n1,p\n1,p\n1,q\n1,r\n1,s\n").build().counts(), "p=1 q=1");
}

#[test]
fn an_encoding_may_be_given_for_some_files() {
    let study = Study::of_corpus("{path: d, encoding: {'old*': latin1}}");
    assert_eq!(study.file("d/old.txt", b"caf\xe9").file("d/new.txt", "café").build().counts(), "café=2");
}

#[test]
fn a_delimiter_and_a_header_row_may_be_given() {
    let study = Study::of_corpus("{path: t.csv, delimiter: '~', header_row: 2}");
    assert_eq!(study.file("t.csv", "Wave~1\nid~text\n1~x, y\n").build().counts(), "x=1 y=1");
}

#[test]
fn a_date_format_settles_day_and_month() {
    let study = Study::of_corpus("{path: t.csv, date_column: d, date_format: '%d/%m/%Y', where: {d: {max: 2022-01}}}");
    assert_eq!(study.file("t.csv", "d,text\n01/02/2022,february\n02/01/2022,january\n").build().counts(), "january=1");
}

#[test]
fn by_joins_the_values_that_where_joins_under_the_commonest_spelling() {
    let ids = ["1478000000000000001", "1478000000000000002"];
    let values = [&["north", "North", "North", "1.0", "1", "007", "7"][..], &ids].concat();
    let rows: String = values.iter().map(|value| format!("{value},x y\n")).collect();
    let manifest = "corpora: {a: t.csv}\ngroups: [{corpus: a, by: g, against: {group: 1.0}, measures: [frequency]}]";
    let site = Study::new(manifest).file("t.csv", format!("g,text\n{rows}")).build();
    assert_eq!(site.column("a-by-g/groups.csv", "group"), ["1", "007", "7", ids[0], ids[1], "North"]);
    assert_eq!(site.numbers("a-by-g/groups.csv", "documents"), [2.0, 1.0, 1.0, 1.0, 1.0, 3.0]);
}

#[test]
fn a_unit_is_one_however_it_is_spelt_in_a_corpus_or_between_two() {
    let build = |first: [&str; 2], second: &str| {
        let rows = |names: &[&str]| {
            let named = names.iter().chain(&["b", "c", "d", "e", "f"]).rev().zip(1..);
            format!("who,text\n{}", named.map(|(name, n)| format!("{name},{}y\n", "x ".repeat(n))).collect::<String>())
        };
        let corpora = "corpora: {a: {path: a.csv, unit: who}, b: {path: b.csv, unit: who}}";
        let study = Study::new(&format!("{corpora}\ncomparisons: [{{pair: [a, b], measures: [entropy]}}]"));
        study.file("a.csv", rows(&first)).file("b.csv", rows(&[second])).build().measure("entropy").clone()
    };
    assert_eq!(build(["Ann", "ann"], "ANN"), build(["Ann", "Ann"], "Ann"));
    assert_ne!(build(["Ann", "Ann"], "Bob"), build(["Ann", "Ann"], "Ann"));
}

#[test]
fn metadata_matches_another_spelling_only_where_none_is_exact() {
    let study = Study::of_corpus("{path: t.csv, metadata: {path: m.csv, field: id}, where: {side: x}}")
        .file("m.csv", "id,side\n1,x\nNorth,x\naB,x\nAb,y\n007,y\n7,x\n");
    study.write("t.csv", "id,text\n1.0,one\nnorth,two\naB,three\nAb,four\n007,five\n7.0,six\n");
    assert_eq!(study.build().counts(), "one=1 six=1 three=1 two=1");
    study.write("t.csv", "id,text\nAB,either\n");
    study.run(&["build"]).exits(1).reports("t.csv:2:1", &["no row for `AB`"]);
    let files = Study::of_corpus("{path: d, metadata: {path: m.csv}, where: {side: x}}").file("d/Ann.txt", "ann");
    assert_eq!(files.file("m.csv", "file,side\nANN.TXT,x\n").build().counts(), "ann=1");
}

#[test]
fn the_files_of_a_date_column_share_its_unit() {
    let study = Study::of_corpus("{path: d, date_column: at, where: {at: 1970-01}}");
    let study = study.file("d/1.csv", "at,text\n1814400000,early\n").file("d/2.csv", "at,text\n1643639400000,late\n");
    assert_eq!(study.build().counts(), "early=1");
}
