//! What groups and their measures refuse or warn of.

use super::{THREE, by_who};
use crate::study::Study;

#[test]
fn one_group_or_a_missing_field_is_an_error_at_by() {
    by_who("who,text\na,p\na,q\n", "").fails_at("study.yaml:5:7", &["`who` has 1 value", "no groups to compare"]);
    by_who("whom,text\na,p\nb,q\n", "").fails_at("study.yaml:5:7", &["did you mean `whom`"]);
    Study::new("corpora: {a: a.txt}\ngroups: [{corpus: a, by: document}]")
        .fails_at("study.yaml:2:26", &["one document"]);
    Study::new("corpora: {a: a.txt}\ngroups: [{corpus: a}]").fails_at("study.yaml:2:11", &["`by` is missing"]);
}

#[test]
fn a_group_with_no_text_is_left_out_unless_that_leaves_one() {
    let site =
        by_who(&format!("{THREE}di,...\n,lost\n"), "measures: [similarity, tf_idf, typicality, entropy]").build();
    assert_eq!(site.warnings(), ["ungrouped-documents", "empty-groups"]);
    assert_eq!(site.column("g/similarity.csv", "value").len(), 6);
    by_who("who,text\na,p\nb,...\n", "measures: [similarity]").fails_at("study.yaml:6:14", &["the group `b` is empty"]);
}

#[test]
fn a_field_with_a_value_for_each_document_is_doubted_and_then_refused() {
    let rows = |count: usize| format!("who,text\n{}", (0..count).map(|row| format!("{row},p q\n")).collect::<String>());
    assert_eq!(by_who(&rows(20), "against: none").build().warnings(), ["lone-documents"]);
    by_who(&rows(1000), "").fails_at("study.yaml:5:7", &["1,000 values for 1,000 rows", "by: document"]);
}

#[test]
fn reading_ease_is_blank_for_a_count_table_or_chinese_and_an_error_if_demanded() {
    let cases = [
        ("who,term,count\na,p,2\nb,q,1\n", "count table"),
        ("who,text\na,人人生而自由。\nb,他们赋有理性。\n", "English only"),
    ];
    for (rows, why) in cases {
        let site = by_who(rows, "measures: [complexity]").build();
        assert_eq!((site.warnings(), site.numbers("g/complexity.csv", "flesch")), (vec!["no-flesch"], vec![]));
        assert!(site.messages.contains(why));
        by_who(rows, "measures: [{type: complexity, flesch: true}]").fails_at("study.yaml:6:15", &[why]);
    }
}

#[test]
fn edit_distance_refuses_books_and_count_tables() {
    let measures = "measures: [{type: similarity, metric: levenshtein}]";
    by_who(&format!("who,text\na,p\nb,{}\n", "word ".repeat(2000)), measures)
        .fails_at("study.yaml:6:15", &["short texts", "`b`"]);
    by_who("who,term,count\na,p,2\nb,q,1\n", measures).fails_at("study.yaml:6:15", &["needs running text"]);
}

#[test]
fn unknown_names_and_idle_options_are_errors() {
    by_who(THREE, "against: {group: anne}").fails_at("study.yaml:6:20", &["did you mean `ann`"]);
    by_who(THREE, "measures: [{type: log_odds, prior: poled}]").fails_at("study.yaml:6:38", &["did you mean `pooled`"]);
    by_who(THREE, "measures: [{type: similarity, weighting: count}]").fails_at("study.yaml:6:44", &["no effect"]);
}

#[test]
fn a_metric_that_two_groups_settle_in_advance_is_warned_of() {
    assert_eq!(Study::pair("measures: [{type: similarity, metric: cosine}]").build().warnings(), ["two-groups"]);
}

#[test]
fn a_group_whose_rows_are_all_blank_is_named_to_the_author() {
    let site = by_who(&format!("{THREE}dee,\nann,\n"), "measures: [jsd]").build();
    let warnings = site.results["warnings"].as_array().unwrap();
    let messages: Vec<_> =
        warnings.iter().filter(|own| own["code"] == "empty-groups").map(|own| &own["message"]).collect();
    assert_eq!(messages, ["the results leave out 1 group with no text at all"]);
    assert!(site.messages.contains("`dee` is one"));
}
