//! The pages of groups: which there are, where they lie, what they may quote and how large they get.

use super::{THREE, by_who};
use crate::study::{Site, Study, assert_near, number};

const ALL: &str = "measures: [jsd, entropy, log_odds, keyness, rank_turbulence, frequency, tf_idf, word_cloud, similarity, \
    {type: typicality, threshold: 0}, complexity]";

fn pages(site: &Site) -> Vec<&str> {
    site.files.keys().filter_map(|name| name.strip_prefix("g/")?.strip_suffix("/index.html")).collect()
}

#[test]
fn against_decides_the_pages_and_their_sides() {
    let build = |against: &str| by_who(THREE, &format!("against: {against}\n  measures: [similarity, jsd]")).build();
    let each = build("each");
    assert_eq!(pages(&each), ["ann-vs-bob", "ann-vs-cy", "ann", "bob-vs-cy", "bob", "cy"]);
    assert!(each.text("g/index.html").contains("href=\"ann-vs-cy/index.html\""));
    assert!(each.text("g/cy/index.html").contains("href=\"../bob-vs-cy/index.html\""));
    assert_near(number(&each.analysis()["pages"]["ann-vs-cy"]["measures"]["jsd"]["total"]), 0.75);
    assert_eq!(build("{group: BOB}").analysis()["pages"]["ann"]["sides"], serde_json::json!(["bob", "ann"]));
    assert_eq!(build("rest").analysis()["pages"]["ann"]["sides"], serde_json::json!(["the rest", "ann"]));
    assert_eq!(pages(&build("none")), [""; 0]);
}

#[test]
fn a_group_without_a_pair_of_its_own_lists_the_shifts_of_its_pairs() {
    let build = |against: &str| by_who(THREE, &format!("against: {against}\n  measures: [jsd]")).build();
    let each = build("each");
    let total = |page: &str| number(&each.analysis()["pages"][page]["measures"]["jsd"]["total"]);
    assert_eq!(each.column("g/cy/jsd.csv", "comparison"), ["cy against ann", "cy against bob"]);
    assert_eq!(each.numbers("g/cy/jsd.csv", "value"), [0.75, total("bob-vs-cy")]);
    assert!(each.text("g/cy/index.html").contains("href=\"../ann-vs-cy/index.html#jsd\""));

    let chosen = build("{group: ann}");
    assert_eq!(chosen.column("g/ann/jsd.csv", "other"), ["bob", "cy"]);
    assert_near(chosen.numbers("g/ann/jsd.csv", "value")[1], 0.75);
}

#[test]
fn a_groups_differences_are_its_value_minus_each_others() {
    let site = by_who("who,text\na,p p\nb,p q\nc,p q r s\n", "against: each\n  measures: [entropy]").build();
    assert_eq!(site.column("g/b/entropy.csv", "comparison"), ["b minus a", "b minus c"]);
    assert_eq!(site.numbers("g/b/entropy.csv", "value"), [1.0, -1.0]);
    let sentence = "The entropy of b minus that of each of 2 other groups is from −1.00 to 1.00 bits.";
    assert_eq!(site.files_with(sentence), ["g/b/index.html"]);
}

#[test]
fn pairs_have_no_pages_where_no_measure_compares_two() {
    let site = by_who(THREE, "against: each\n  measures: [tf_idf]").build();
    assert_eq!(pages(&site), ["ann", "bob", "cy"]);
    assert_eq!(site.files_with("-vs-"), [""; 0]);
}

#[test]
fn a_list_of_corpora_makes_groups_named_by_their_labels() {
    let site =
        Study::new("corpora: {a: {path: a.txt, label: Left}, b: b.txt}\ngroups: [{id: g, corpora: [b, a]}]").build();
    assert_eq!(site.column("g/groups.csv", "group"), ["b", "Left"]);
    assert_eq!(site.numbers("g/groups.csv", "types"), [3.0, 2.0]);
}

#[test]
fn awkward_names_get_safe_and_distinct_folders() {
    let site = by_who("who,text\n../x,p\nCON,q\nSa me,r\nsa-me,s\n<b>,t\n", "").build();
    assert_eq!(pages(&site), ["---x", "-b-", "con_", "sa-me-2", "sa-me"]);
    assert!(!site.text("g/index.html").contains("<b>"));
}

#[test]
fn groups_with_enough_documents_get_p_values() {
    let rows = format!("who,text\n{}", "a,p p q\nb,q q r\nc,r r p\n".repeat(8));
    let site = by_who(&rows, "measures: [jsd]").build();
    assert!(number(&site.analysis()["pages"]["a"]["measures"]["jsd"]["p_value"]) < 0.01);
}

#[test]
fn a_sentence_is_quoted_only_with_excerpts_and_then_has_its_terms_marked() {
    let rows = "who,text\na,\"Dull.\n\nZebras graze &amp; <b> zebras sleep\"\nb,dull dull sleep graze b\n";
    let build = |excerpts: bool, by: &str| {
        let manifest = format!(
            "corpora: {{all: {{path: all.csv, excerpts: {excerpts}}}}}\ngroups:\n- id: g\n  corpus: all\n  by: {by}\n  {ALL}"
        );
        Study::new(&manifest).file("all.csv", rows).build()
    };
    let quoted = "“<mark>Zebras</mark> graze &amp; &lt;b&gt; <mark>zebras</mark> sleep”";
    assert!(build(true, "who").text("g/a/index.html").contains(quoted));
    for site in ["who", "document"].map(|by| build(false, by)) {
        assert_eq!([site.files_with("Zebras"), site.files_with("sleep graze")].concat(), [""; 0]);
    }
}

/// `groups` groups of three documents, on a vocabulary that grows with them.
fn many(groups: usize) -> String {
    let row = |row: usize| {
        let words =
            (1..90).map(|word| format!("the w{} ", (row * 7919 + word * word * (row % groups + 3)) % (word * groups)));
        format!("group {},{}\n", row % groups, words.collect::<String>())
    };
    format!("who,text\n{}", (0..3 * groups).map(row).collect::<String>())
}

#[test]
fn the_page_stays_small_and_says_what_it_leaves_out() {
    for groups in [200, 450] {
        let site = by_who(&many(groups), "against: none").build();
        let page = site.text("g/index.html");
        assert!(page.len() < 430_000, "{} bytes for {groups} groups", page.len());
        assert!(page.contains(&format!("Only the 12 with the most text are shown, of {groups} groups.")));
    }
}

#[test]
fn any_number_of_threads_writes_the_same_bytes() {
    let study = by_who(&many(4), ALL);
    let [one, four] = ["1", "4"].map(|threads| {
        study.command(&["build", "-o", threads]).env("RAYON_NUM_THREADS", threads).assert().success();
        Site::read(&study.path(threads))
    });
    one.assert_same_as(&four);
}

#[test]
fn every_measure_survives_identical_groups_of_one_term() {
    let site = by_who("who,text\na,p\nb,p\nc,p\n", ALL).build();
    assert_eq!(site.numbers("g/log_odds.csv", "z"), [0.0; 3]);
    assert_eq!(
        site.files_with("NaN").iter().filter(|name| name.starts_with("g/") && !name.ends_with(".png")).count(),
        0
    );
}

#[test]
fn the_field_that_makes_the_groups_is_not_their_unit() {
    let rows: String = (0..30).map(|row| format!("{},word{} war\n", row % 5, row % 7)).collect();
    let manifest = "corpora: {all: all.csv}\ngroups: [{corpus: all, by: author, measures: [jsd]}]";
    let site = crate::study::Study::new(manifest).file("all.csv", format!("author,text\n{rows}")).build();
    assert_eq!(site.analysis()["pages"]["0"]["measures"]["jsd"]["units"], serde_json::json!([24, 6]));
}
